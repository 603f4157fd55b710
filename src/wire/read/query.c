#include "wire/read/query.h"

#include <stdio.h>
#include <string.h>

#include "shinpan/formats.h"
#include "wire/read/ogs.h"
#include "wire/values.h"
#include "json/scan.h"

enum { DEFAULT_SIZE = 19, MOST_NAMES = 64, MOST_CAPTURES = 100000 };

const char *const sp_query_fields[] = {"rules",      "size",    "komi",     "handicap", "placement", "setup",
                                       "board",      "to_play", "captures", "moves",    "dead",      "finish",
                                       "on_illegal", "result",  "sgf",      "charset",  "until",     NULL};
const char *const sp_case_fields[] = {"claims",   "declared", "illegal_move_penalty",
                                      "override", "players",  NULL};

/* One game being decoded. */
typedef struct reading {
    sp_fields *fields;
    sp_arena *arena;
    sp_error *err;
    sp_input source;        /* with its body in UTF-8 */
    sp_text unparsed_moves; /* the body's array of moves, if it was left out of the tree */
} reading;

/* A field that may have parts, which a parameter then gives as JSON. */
static bool structured_field(sp_json *out, const reading *read, const char *name)
{
    *out = sp_field(read->fields, name);
    return sp_json_expand_parameter(out, read->arena, read->err);
}

static bool read_record_file(sp_record *out, const reading *read, const sp_input *input)
{
    read->fields->file = input->body;
    sp_source source = {input->body, input->first_line ? input->first_line : 1};
    return sp_record_read(out, read->arena, source, sp_input_charset(input), read->err);
}

static bool read_embedded_record(sp_record *out, const reading *read, sp_json sgf)
{
    if (!sp_json_string(&read->fields->file.data, sgf, SP_MAX_BODY, read->err))
        return false;
    read->fields->file = sp_json_text(sgf);
    /* JSON has already decoded the text, whatever the record says of itself. */
    if (sp_record_read(out, read->arena, (sp_source){read->fields->file, 1}, "UTF-8", read->err))
        return true;
    snprintf(read->err->pointer, sizeof read->err->pointer, "/sgf");
    return false;
}

static bool describes_game(const sp_fields *fields)
{
    for (sp_names name = SP_NAMES("size", "moves", "board", "setup", "sgf"); *name; name++)
        if (sp_json_is_given(sp_field(fields, *name)))
            return true;
    return false;
}

/* Nearly all of a game is its moves, and a tree of them costs as much as replaying them; so they are left as
 * text. Anything amiss is met again by a parse of the whole, which can say where it is. */
static bool parse_body(sp_json *out, reading *read)
{
    sp_json_list moves;
    sp_text text = read->source.body;
    if (sp_json_find_list(&moves, read->arena, text, "moves", 0, read->err) && moves.count &&
        sp_json_parse_around(out, read->arena, text, &moves, read->err) && !sp_ogs_is_record(*out)) {
        read->unparsed_moves = moves.whole;
        return true;
    }
    return sp_input_parse(out, read->arena, &read->source, read->err);
}

/* Collects the fields, and reads the record that they are laid over. */
static bool read_source(sp_record *out, reading *read, const sp_input *input, sp_names known)
{
    sp_fields *fields = read->fields;
    sp_json body = {0};
    if (!sp_input_narrow(&read->source, read->arena, input, read->err) ||
        (sp_json_starts_object(read->source.body) && !parse_body(&body, read)))
        return false;
    if (sp_json_type_of(sp_json_member(body, "games")) == SP_JSON_ARRAY)
        return sp_fail(read->err, SP_E_SEVERAL_GAMES, "`games` makes this a batch; send it to a batch route");
    bool is_ogs = body.node && sp_ogs_is_record(body);
    *fields = is_ogs ? (sp_fields){.file = input->body} : (sp_fields){.body = body};
    if (!sp_fields_complete(fields, read->arena, input, known, read->err))
        return false;
    if (is_ogs)
        return sp_ogs_read(out, read->arena, body, read->err);
    if (sp_json_is_given(sp_field(fields, "sgf")))
        return read_embedded_record(out, read, sp_field(fields, "sgf"));
    if (!body.node && sp_text_trim(input->body).length)
        return read_record_file(out, read, input);
    fields->from_base = input->base && !describes_game(fields);
    if (fields->from_base)
        *out = *input->base;
    else
        sp_record_init(out, DEFAULT_SIZE, DEFAULT_SIZE);
    return fields->from_base || body.node || describes_game(fields) ||
           sp_fail(read->err, SP_E_BAD_RECORD, "the input is empty; send a record file or a JSON game");
}

static bool same_size(const sp_board *a, const sp_board *b)
{
    return a->width == b->width && a->height == b->height;
}

static bool lies_within(const sp_points *points, const sp_board *board)
{
    SP_EACH_POINT (point, points)
        if (board->at[point] == SP_EDGE)
            return false;
    return true;
}

/* Puts a record that states the wrong size, or none, on the `empty` board. Files count from the top left. */
static bool resize(sp_record *record, sp_board empty, sp_json blamed, sp_error *err)
{
    if (same_size(&record->board, &empty))
        return true;
    SP_EACH_COLOR (color) {
        sp_points stones = sp_board_points(&record->board, color);
        if (!lies_within(&stones, &empty) || !lies_within(&record->territory[color], &empty) ||
            !lies_within(&record->dead, &empty))
            return sp_json_fail(err, SP_E_BAD_SETUP, blamed, "is too small for the record's stones or marks");
        SP_EACH_POINT (stone, &stones)
            empty.at[stone] = (uint8_t)color;
    }
    for (size_t i = 0; i < record->move_count; i++) {
        sp_point *point = &record->moves[i].point;
        if (sp_point_is_on_board(*point))
            *point = sp_board_point(&empty, sp_point_x(*point), sp_point_y(*point));
        else if (*point != SP_PASS)
            return sp_json_fail(err, SP_E_BAD_SETUP, blamed,
                                "cannot change a record whose move %zu is off its own board; correct the "
                                "size in the file",
                                i + 1);
    }
    record->board = empty;
    return true;
}

static bool read_board(sp_record *record, const reading *read)
{
    sp_json size, rows;
    sp_board sized = record->board, drawn = record->board;
    if (!structured_field(&size, read, "size") || !sp_json_size(&sized, size, read->err) ||
        !structured_field(&rows, read, "board") || !sp_json_board(&drawn, rows, read->err))
        return false;
    if (!sp_json_is_given(rows))
        return resize(record, sized, size, read->err);
    if (sp_json_is_given(size) && !same_size(&sized, &drawn))
        return sp_json_fail(read->err, SP_E_BAD_SETUP, rows, "is %dx%d, but `size` says %dx%d", drawn.width,
                            drawn.height, sized.width, sized.height);
    if (record->from_file && !same_size(&record->board, &drawn))
        return sp_json_fail(read->err, SP_E_BAD_SETUP, rows, "is %dx%d, but the record is %dx%d", drawn.width,
                            drawn.height, record->board.width, record->board.height);
    record->board = drawn;
    record->is_position = true;
    return true;
}

static bool read_setup(sp_record *record, const reading *read)
{
    sp_json setup;
    sp_board *board = &record->board;
    if (!structured_field(&setup, read, "setup") ||
        !sp_json_check_object(setup, SP_NAMES("black", "white"), read->err))
        return false;
    if (!sp_json_is_given(setup))
        return true;
    if (!sp_json_is_given(sp_field(read->fields, "board")))
        sp_board_init(board, board->width, board->height);
    SP_EACH_COLOR (color) {
        sp_json list = sp_json_member(setup, sp_color_name(color));
        sp_points stones = {{0}};
        if (!sp_json_points(&stones, list, board, read->err))
            return false;
        SP_EACH_POINT (stone, &stones) {
            if (board->at[stone] == sp_opponent(color))
                return sp_json_fail(read->err, SP_E_BAD_SETUP, list, "has %s, which already holds a %s stone",
                                    sp_point_name(board, stone).text, sp_color_name(sp_opponent(color)));
            board->at[stone] = (uint8_t)color;
        }
    }
    return true;
}

static bool read_captures(sp_record *record, const reading *read)
{
    sp_json captures;
    if (!structured_field(&captures, read, "captures") ||
        !sp_json_check_object(captures, SP_NAMES("black", "white"), read->err))
        return false;
    record->has_captures |= sp_json_is_given(captures);
    SP_EACH_COLOR (color)
        if (!sp_json_int(&record->captures[color], sp_json_member(captures, sp_color_name(color)), 0,
                         MOST_CAPTURES, read->err))
            return false;
    return true;
}

/* What a reader assumed about a field no longer matters once the caller has stated it. */
static void drop_warnings_about(sp_warnings *warnings, const char *prefix)
{
    size_t kept = 0;
    for (size_t i = 0; i < warnings->count; i++)
        if (strncmp(warnings->items[i].code, prefix, strlen(prefix)) != 0)
            warnings->items[kept++] = warnings->items[i];
    warnings->count = kept;
}

static bool read_komi_and_rules(sp_record *record, const reading *read)
{
    sp_json komi = sp_field(read->fields, "komi"), rules;
    if (!sp_json_half_points(&record->komi, komi, read->err) || !structured_field(&rules, read, "rules"))
        return false;
    if (sp_json_is_given(komi)) {
        record->has_komi = true;
        drop_warnings_about(&record->warnings, "komi_");
    }
    if (!sp_json_is_given(rules))
        return true;
    if (!record->has_rules)
        record->rules = *(record->from_file ? sp_rules_for_komi(record->has_komi ? record->komi : 0)
                                            : sp_rules_default());
    record->has_rules = true;
    drop_warnings_about(&record->warnings, "rules_");
    return sp_json_rules(&record->rules, rules, read->err);
}

static bool read_start(sp_record *record, const reading *read)
{
    int placement = (int)record->placement;
    bool is_read = sp_json_int(&record->handicap, sp_field(read->fields, "handicap"), 0,
                               SP_MAX_SIZE * SP_MAX_SIZE, read->err) &&
                   sp_json_choice(&placement, sp_field(read->fields, "placement"),
                                  SP_NAMES("fixed", "fixed-gtp", "free"), read->err) &&
                   sp_json_color(&record->to_play, sp_field(read->fields, "to_play"), read->err);
    record->placement = (sp_placement)placement;
    return is_read;
}

static bool read_moves(sp_record *record, const reading *read, sp_json moves)
{
    if (!read->unparsed_moves.length || moves.root != read->fields->body.root)
        return sp_json_moves(record, moves, read->arena, read->err);
    sp_json whole;
    return sp_read_plain_moves(record, read->unparsed_moves, read->arena) ||
           (sp_input_parse(&whole, read->arena, &read->source, read->err) &&
            sp_json_moves(record, sp_json_member(whole, "moves"), read->arena, read->err));
}

static bool read_play(sp_record *record, const reading *read)
{
    sp_json moves;
    int until = SP_MAX_MOVES;
    if (!structured_field(&moves, read, "moves") || !read_moves(record, read, moves) ||
        !sp_json_int(&until, sp_field(read->fields, "until"), 0, SP_MAX_MOVES, read->err))
        return false;
    /* A record's marks belong to its own last position. */
    if (sp_json_is_given(moves) || (size_t)until < record->move_count)
        record->has_dead = false;
    if ((size_t)until < record->move_count) {
        record->move_count = (size_t)until;
        record->result = (sp_result){0};
    }
    return sp_json_result(&record->result, sp_field(read->fields, "result"), read->err);
}

static bool read_dead(sp_query *query, const reading *read)
{
    sp_json dead;
    if (!structured_field(&dead, read, "dead"))
        return false;
    sp_text word = sp_text_trim(sp_json_text(dead));
    query->dead_source = !sp_json_is_given(dead)             ? SP_DEAD_DEFAULT
                         : sp_text_is_any_case(word, "auto") ? SP_DEAD_DETECTED
                                                             : SP_DEAD_GIVEN;
    return query->dead_source != SP_DEAD_GIVEN || sp_text_is_any_case(word, "none") ||
           sp_json_points(&query->dead, dead, &query->record.board, read->err);
}

static bool read_treatment(sp_query *query, const reading *read)
{
    sp_json finish_value = sp_field(read->fields, "finish");
    bool finish = false;
    int on_illegal = 0;
    if (!sp_json_bool(&finish, finish_value, read->err) ||
        !sp_json_choice(&on_illegal, sp_field(read->fields, "on_illegal"), SP_NAMES("stop", "continue"),
                        read->err))
        return false;
    query->finish = !sp_json_is_given(finish_value) ? SP_UNSTATED : finish ? SP_YES : SP_NO;
    query->continue_after_illegal = on_illegal;
    return true;
}

static bool read_query(sp_query *out, reading *read, const sp_input *input, sp_names more, sp_names extra)
{
    const char *known[MOST_NAMES + 1] = {NULL};
    const sp_names lists[] = {sp_query_fields, more, extra};
    for (size_t list = 0, count = 0; list < SP_COUNT(lists); list++)
        for (sp_names name = lists[list]; name && *name && count < MOST_NAMES; name++)
            known[count++] = *name;

    *out = (sp_query){0};
    sp_record *record = &out->record;
    sp_json players;
    return read_source(record, read, input, known) && read_board(record, read) && read_setup(record, read) &&
           read_captures(record, read) && read_komi_and_rules(record, read) && read_start(record, read) &&
           read_play(record, read) && read_dead(out, read) && read_treatment(out, read) &&
           structured_field(&players, read, "players") &&
           sp_json_players(record->players, players, read->arena, read->err);
}

bool sp_query_read(sp_query *out, sp_fields *fields, sp_arena *arena, const sp_input *input, sp_names extra,
                   sp_error *err)
{
    return read_query(out, &(reading){.fields = fields, .arena = arena, .err = err}, input, NULL, extra);
}

static bool read_claims(sp_case *question, const reading *read)
{
    sp_json claims;
    if (!structured_field(&claims, read, "claims") ||
        !sp_json_check_object(claims, SP_NAMES("black", "white"), read->err))
        return false;
    SP_EACH_COLOR (color) {
        sp_json claim = sp_json_member(claims, sp_color_name(color));
        if (!sp_json_check_object(claim, SP_NAMES("dead"), read->err) ||
            !sp_json_dead_list(&question->claims[color], sp_json_member(claim, "dead"),
                               &question->query.record.board, read->err))
            return false;
    }
    return true;
}

static bool read_declared(sp_case *question, const reading *read)
{
    sp_json declared;
    if (!structured_field(&declared, read, "declared") ||
        !sp_json_check_object(declared, SP_NAMES("reason", "winner"), read->err))
        return false;
    return !sp_json_is_given(declared) ||
           sp_json_declared(&question->declared, sp_json_member(declared, "reason"),
                            sp_json_member(declared, "winner"), read->err);
}

static bool read_penalty(sp_case *question, const reading *read)
{
    sp_json value = sp_field(read->fields, "illegal_move_penalty");
    int penalty = 0;
    bool is_read = sp_json_choice(&penalty, value, SP_NAMES("forfeit", "pass"), read->err);
    question->has_penalty = sp_json_is_given(value);
    question->penalty = (sp_penalty)penalty;
    return is_read;
}

static bool read_override(sp_case *question, const reading *read)
{
    sp_json override;
    return structured_field(&override, read, "override") &&
           sp_json_override(&question->override_dead, &question->override_result, override,
                            &question->query.record.board, read->err);
}

bool sp_case_read(sp_case *out, sp_fields *fields, sp_arena *arena, const sp_input *input, sp_names extra,
                  sp_error *err)
{
    reading read = {.fields = fields, .arena = arena, .err = err};
    *out = (sp_case){0};
    return read_query(&out->query, &read, input, sp_case_fields, extra) && read_claims(out, &read) &&
           read_declared(out, &read) && read_penalty(out, &read) && read_override(out, &read);
}
