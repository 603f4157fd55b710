#include "support/readings.h"

#include <string.h>

#include "rules/points.h"
#include "shinpan/formats.h"

static void add_points(sp_buf *out, const char *label, const sp_board *board, sp_points points)
{
    if (sp_points_any(points))
        sp_buf_format(out, " %s", label);
    SP_EACH_POINT (point, &points)
        sp_buf_format(out, " %s", sp_point_name(board, point).text);
}

static void add_terms(sp_buf *out, const sp_record *record)
{
    static const char *const PLACEMENTS[] = {[SP_PLACE_FIXED] = "",
                                             [SP_PLACE_FIXED_GTP] = " gtp",
                                             [SP_PLACE_FREE] = " free",
                                             [SP_PLACE_FIXED_FOX] = " fox"};
    const sp_board *board = &record->board;
    sp_buf_format(out, "%dx%d", board->width, board->height);
    if (record->has_rules)
        sp_buf_format(out, " %s", record->rules.preset);
    const sp_rule_option *option;
    for (size_t i = 0; record->has_rules && (option = sp_rules_option(i)); i++)
        if (sp_rules_get(&record->rules, i) !=
            sp_rules_get(sp_rules_find(sp_text_of(record->rules.preset)), i))
            sp_buf_format(out, " %s=%s", option->name, option->values[sp_rules_get(&record->rules, i)]);
    if (record->has_komi)
        sp_buf_format(out, " komi %s", sp_half_points_name(record->komi).text);
    if (record->has_other_komi)
        sp_buf_format(out, " or %s", sp_half_points_name(record->other_komi).text);
    if (record->handicap)
        sp_buf_format(out, " handicap %d%s", record->handicap,
                      record->handicap > 1 ? PLACEMENTS[record->placement] : "");
    SP_EACH_COLOR (color)
        add_points(out, sp_color_name(color), board, sp_board_points(board, color));
    if (record->has_captures)
        sp_buf_format(out, " captures %d %d", record->captures[SP_BLACK], record->captures[SP_WHITE]);
    if (record->to_play)
        sp_buf_format(out, " first %c", sp_color_title(record->to_play)[0]);
}

const char *summary_of(const sp_record *record)
{
    const sp_board *board = &record->board;
    sp_buf out = {0};
    add_terms(&out, record);
    sp_buf_add_string(&out, " |");
    for (const sp_move *move = record->moves; move != record->moves + record->move_count; move++)
        sp_buf_format(&out, "%s%s %s", move->after_omitted_pass ? " -" : "",
                      move->color == SP_BLACK   ? " B"
                      : move->color == SP_WHITE ? " W"
                                                : "",
                      sp_point_name(board, move->point).text);
    for (const sp_edit *edit = record->edits.items;
         record->edits.count && edit != record->edits.items + record->edits.count; edit++)
        sp_buf_format(&out, " (%d A%c %s)", edit->after_move, "EBW"[edit->color],
                      sp_point_name(board, edit->point).text);
    sp_buf_add_string(&out, " |");
    if (sp_result_is_stated(record->result))
        sp_buf_format(&out, " %s", sp_result_name(record->result).text);
    sp_buf_add_string(&out, record->has_dead ? " marked" : "");
    add_points(&out, "dead", board, record->dead);
    add_points(&out, "TB", board, record->territory[SP_BLACK]);
    add_points(&out, "TW", board, record->territory[SP_WHITE]);
    sp_buf_add_string(&out, " |");
    for (size_t i = 0; i < record->warnings.count; i++)
        sp_buf_format(&out, " %s", record->warnings.items[i].code);
    while (out.data[out.length - 1] == '|')
        sp_buf_truncate(&out, out.length - 2);
    const char *summary = sp_arena_copy(test_arena(), sp_buf_text(&out));
    sp_buf_free(&out);
    return summary;
}

void assert_read_as_wanted(const reading_case *row, bool is_read, const sp_record *record,
                           const sp_error *err)
{
    const char *got = is_read ? summary_of(record) : sp_arena_format(test_arena(), "!%s", err->message);
    if (is_read || row->wanted[0] != '!' || strncmp(got, row->wanted, strlen(row->wanted)) != 0)
        assert_string_equal(got, row->wanted);
}

void reads_as_wanted(void **state)
{
    const reading_case *row = *state;
    sp_record record;
    sp_error err;
    bool is_read = sp_record_read(&record, test_arena(),
                                  (sp_source){.bytes = sp_text_of(row->file), .first_line = 1}, NULL, &err);
    assert_read_as_wanted(row, is_read, &record, &err);
}
