#include "wire/read/game.h"

#include <string.h>

#include "wire/values.h"

enum { MOST_CAPTURES = 100000 };

typedef struct overlay {
    const sp_fields *fields;
    sp_arena *arena;
    sp_error *err;
} overlay;

static bool structured_field(sp_json *out, const overlay *read, const char *name)
{
    return sp_field_structured(out, read->fields, name, read->arena, read->err);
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

static bool read_board(sp_record *record, const overlay *read)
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

static bool read_setup(sp_record *record, const overlay *read)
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

static bool read_captures(sp_record *record, const overlay *read)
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

static bool read_komi_and_rules(sp_record *record, const overlay *read)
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

static bool read_start(sp_record *record, const overlay *read)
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

static bool read_moves(sp_record *record, const overlay *read, sp_json moves)
{
    if (!read->fields->unparsed_moves.length || moves.root != read->fields->body.root)
        return sp_json_moves(record, moves, read->arena, read->err);
    sp_json whole;
    return sp_read_plain_moves(record, read->fields->unparsed_moves, read->arena) ||
           (sp_input_parse(&whole, read->arena, &read->fields->input, read->err) &&
            sp_json_moves(record, sp_json_member(whole, "moves"), read->arena, read->err));
}

static bool read_play(sp_record *record, const overlay *read)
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
    return true;
}

bool sp_record_lay_fields(sp_record *record, const sp_fields *fields, sp_arena *arena, sp_error *err)
{
    const overlay *read = &(overlay){fields, arena, err};
    sp_json players;
    return read_board(record, read) && read_setup(record, read) && read_captures(record, read) &&
           read_komi_and_rules(record, read) && read_start(record, read) && read_play(record, read) &&
           structured_field(&players, read, "players") &&
           sp_json_players(record->players, players, arena, err);
}
