#include "wire/read/game.h"

#include "formats/import.h"
#include "wire/values.h"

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
    if (record->is_position)
        return sp_json_fail(err, SP_E_BAD_SETUP, blamed, "says %dx%d, but the position is %dx%d", empty.width,
                            empty.height, record->board.width, record->board.height);
    sp_points edited = {{0}};
    for (size_t i = 0; i < record->edits.count; i++)
        sp_points_add(&edited, record->edits.items[i].point);
    SP_EACH_COLOR (color) {
        sp_points stones = sp_board_points(&record->board, color);
        if (!lies_within(&edited, &empty) || !lies_within(&stones, &empty) ||
            !lies_within(&record->territory[color], &empty) || !lies_within(&record->dead, &empty))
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

/* A string that is not plain rows may be a diagram with edges or coordinates. */
static bool read_rows(sp_board *out, sp_json rows, const overlay *read)
{
    if (sp_json_board(out, rows, read->err))
        return true;
    sp_record diagram;
    sp_source source = {sp_json_text(rows), 1, .is_utf8 = true};
    if (!sp_record_read(&diagram, read->arena, source, NULL, &(sp_error){0}) || !diagram.is_position ||
        diagram.move_count || diagram.warnings.count)
        return false;
    *out = diagram.board;
    return true;
}

static bool read_board(sp_record *record, const overlay *read)
{
    sp_json size, rows;
    sp_board sized = record->board, drawn = record->board;
    if (!structured_field(&size, read, "size") || !sp_json_size(&sized, size, read->err) ||
        !structured_field(&rows, read, "board") || !read_rows(&drawn, rows, read))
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
    bool is_drawn = sp_field_is_given(read->fields, "board") || (record->is_position && !record->from_file);
    if (!is_drawn)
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
    sp_json captures, prisoners = sp_field(read->fields, "prisoners");
    if (sp_json_is_given(prisoners) && sp_field_is_given(read->fields, "captures"))
        return sp_json_fail(read->err, SP_E_BAD_VALUE, prisoners,
                            "is another name for `captures`; give only one");
    if (!structured_field(&captures, read, sp_json_is_given(prisoners) ? "prisoners" : "captures") ||
        !sp_json_check_object(captures, SP_NAMES("black", "white"), read->err))
        return false;
    record->has_captures |= sp_json_is_given(captures);
    SP_EACH_COLOR (color)
        if (!sp_json_int(&record->captures[color], sp_json_member(captures, sp_color_name(color)), 0,
                         SP_MOST_CAPTURES, read->err))
            return false;
    return true;
}

static bool read_komi_and_rules(sp_record *record, const overlay *read)
{
    sp_json komi_value = sp_field(read->fields, "komi"), rules_value;
    int komi = 0;
    if (!sp_json_half_points(&komi, komi_value, read->err) || !structured_field(&rules_value, read, "rules"))
        return false;
    if (sp_json_is_given(komi_value))
        sp_record_choose_komi(record, komi);
    if (!sp_json_is_given(rules_value))
        return true;
    sp_rules rules = sp_record_rules(record);
    if (!sp_json_rules(&rules, rules_value, read->err))
        return false;
    if (sp_json_type_of(rules_value) != SP_JSON_OBJECT ||
        sp_json_is_given(sp_json_member(rules_value, "preset"))) {
        sp_record_choose_rules(record, &rules);
        return true;
    }
    /* Options alone choose no preset, so whatever else was assumed stays in doubt. */
    record->rules = rules;
    record->has_options = true;
    record->has_scoring |= sp_json_is_given(sp_json_member(rules_value, "scoring"));
    return true;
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
    if (sp_field_is_given(read->fields, "moves"))
        record->edits = (sp_edits){0};
    if (!structured_field(&moves, read, "moves") || !read_moves(record, read, moves) ||
        !sp_json_int(&until, sp_field(read->fields, "until"), 0, SP_MAX_MOVES, read->err))
        return false;
    /* A record's marks belong to its own last position. */
    if (sp_json_is_given(moves) || (size_t)until < record->move_count)
        record->has_dead = false;
    if ((size_t)until < record->move_count) {
        record->move_count = (size_t)until;
        record->result = (sp_result){0};
        record->has_unread_result = false;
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
