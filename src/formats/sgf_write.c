#include "base/text.h"
#include "base/utf8.h"
#include "formats/sgf_extras.h"
#include "rules/points.h"

enum { MOVES_A_LINE = 12, POINTS_A_LINE = 18 };

/* `[` needs no escape, but with one no name can pass for a move, even to a careless reader. */
static const char *escape(char c)
{
    return c == '\\' ? "\\\\" : c == ']' ? "\\]" : c == '[' ? "\\[" : NULL;
}

static void write_text(sp_buf *out, const char *name, const char *text)
{
    if (!text)
        return;
    sp_buf_add_string(out, name);
    sp_buf_add_char(out, '[');
    sp_utf8_add_line(out, sp_text_of(text), escape);
    sp_buf_add_char(out, ']');
}

/* `zz` is off every board. */
static void write_point(sp_buf *out, sp_point point)
{
    char value[] = {'[', (char)('a' + sp_point_x(point)), (char)('a' + sp_point_y(point)), ']', '\0'};
    sp_buf_add_string(out, point == SP_PASS ? "[]" : point >= SP_OFF_BOARD ? "[zz]" : value);
}

static void write_points(sp_buf *out, const char *name, sp_points points)
{
    int written = 0;
    SP_EACH_POINT (point, &points) {
        if (written % POINTS_A_LINE == 0)
            sp_buf_add_char(out, '\n');
        if (!written++)
            sp_buf_add_string(out, name);
        write_point(out, point);
    }
}

static void write_seconds(sp_buf *out, const char *name, int64_t ms)
{
    sp_buf_format(out, "%s[", name);
    sp_buf_add_fraction(out, ms, 1000);
    sp_buf_add_char(out, ']');
}

static void write_time_left(sp_buf *out, sp_color color, sp_time_left left)
{
    if (left.ms < 0)
        return;
    write_seconds(out, color == SP_BLACK ? "BL" : "WL", left.ms);
    if (left.count)
        sp_buf_format(out, "%s[%d]", color == SP_BLACK ? "OB" : "OW", left.count);
}

static bool is_set_up(const sp_record *record)
{
    return record->is_position || sp_points_any(sp_board_stones(&record->board));
}

static int free_stones(const sp_record *record)
{
    return record->placement == SP_PLACE_FREE && record->handicap >= 2 && !is_set_up(record)
               ? record->handicap
               : 0;
}

static void write_info(sp_buf *out, const sp_record *record)
{
    const sp_board *board = &record->board;
    sp_buf_format(out, "(;FF[4]GM[1]CA[UTF-8]AP[" SP_SGF_APPLICATION_NAME ":" SP_VERSION "]SZ[%d",
                  board->width);
    if (board->height != board->width)
        sp_buf_format(out, ":%d", board->height);
    sp_buf_add_string(out, "]\n");
    write_text(out, "RU", record->has_rules ? record->rules.sgf_name : NULL);
    if (record->has_komi)
        write_text(out, "KM", sp_half_points_name(record->komi).text);
    /* HA[0] keeps a setup from being taken for a handicap. */
    if (record->handicap || is_set_up(record))
        sp_buf_format(out, "HA[%d]", record->handicap);
    if (sp_result_is_stated(record->result))
        write_text(out, "RE", sp_result_name(record->result).text);
    write_text(out, "PB", record->players[SP_BLACK].name);
    write_text(out, "BR", record->players[SP_BLACK].rank);
    write_text(out, "PW", record->players[SP_WHITE].name);
    write_text(out, "WR", record->players[SP_WHITE].rank);
    write_text(out, "EV", record->event);
    write_text(out, "DT", record->date);
    if (record->has_time)
        write_seconds(out, "TM", record->main_time_ms);
    write_text(out, "OT", record->overtime);
    sp_sgf_extras_write(out, record);
}

static void write_setup(sp_buf *out, const sp_record *record)
{
    /* Other programs place no stones for HA, so fixed ones are spelt out. */
    sp_points black;
    if (is_set_up(record) || free_stones(record) ||
        !sp_handicap_points(&black, &record->board, record->handicap, record->placement))
        black = sp_board_points(&record->board, SP_BLACK);
    write_points(out, "AB", black);
    write_points(out, "AW", sp_board_points(&record->board, SP_WHITE));
    if (record->to_play && !free_stones(record))
        sp_buf_add_string(out, record->to_play == SP_BLACK ? "PL[B]" : "PL[W]");
}

/* Writes the edits after move `number` as a node, and steps `*next` past them. A point's last edit stands. */
static void write_edits(sp_buf *out, const sp_edits *edits, size_t *next, size_t number)
{
    if (*next == edits->count || (size_t)edits->items[*next].after_move != number)
        return;
    sp_points set[SP_COLORS] = {{{0}}};
    for (; *next < edits->count && (size_t)edits->items[*next].after_move == number; ++*next) {
        const sp_edit *edit = &edits->items[*next];
        for (int color = SP_EMPTY; color < SP_COLORS; color++)
            sp_points_remove(&set[color], edit->point);
        sp_points_add(&set[edit->color], edit->point);
    }
    sp_buf_add_char(out, ';');
    write_points(out, "AE", set[SP_EMPTY]);
    write_points(out, "AB", set[SP_BLACK]);
    write_points(out, "AW", set[SP_WHITE]);
}

static void write_moves(sp_buf *out, const sp_record *record)
{
    size_t placed = (size_t)free_stones(record), edit = 0;
    sp_color turn = record->to_play ? record->to_play : record->handicap >= 2 ? SP_WHITE : SP_BLACK;
    for (size_t i = 0; i < record->move_count; i++) {
        sp_move move = record->moves[i];
        sp_color color = move.color ? (sp_color)move.color : i < placed ? SP_BLACK : turn;
        if (i % MOVES_A_LINE == 0)
            sp_buf_add_char(out, '\n');
        sp_buf_add(out, color == SP_BLACK ? ";B" : ";W", 2);
        write_point(out, move.point);
        if (i < record->time_left_count)
            write_time_left(out, color, record->time_left[i]);
        write_edits(out, &record->edits, &edit, i + 1);
        turn = sp_opponent(color);
    }
}

static void write_marks(sp_buf *out, const sp_record *record)
{
    write_points(out, "TB", record->territory[SP_BLACK]);
    write_points(out, "TW", record->territory[SP_WHITE]);
    write_points(out, "XD", record->dead);
    if (!sp_points_any(sp_points_or(record->dead,
                                    sp_points_or(record->territory[SP_BLACK], record->territory[SP_WHITE]))))
        sp_buf_add_string(out, "XD[]");
}

void sp_sgf_write(sp_buf *out, const sp_record *record)
{
    write_info(out, record);
    write_setup(out, record);
    write_moves(out, record);
    if (record->has_dead)
        write_marks(out, record);
    sp_buf_add_string(out, ")\n");
}
