#include "shinpan/diagram.h"

#include <stdlib.h>

typedef struct legend {
    char mark;
    const char *meaning;
} legend;

static const legend LEGENDS[] = {
    {'X', "Black"},
    {'O', "White"},
    {'x', "dead black"},
    {'o', "dead white"},
    {'+', "Black's point"},
    {'-', "White's point"},
    {'b', "leans to Black"},
    {'w', "leans to White"},
    {'?', "after a stone in question"},
    {')', "after the last move"},
    {'!', "illegal move"},
};

/* The ownership, out of 100, from which a point is shown as a side's, and as leaning to it. */
enum { OWNED = 75, LEANING = 30 };

static char shade_mark(int ownership)
{
    if (abs(ownership) < LEANING)
        return '.';
    return (abs(ownership) < OWNED ? "bw" : "+-")[ownership < 0];
}

static char point_mark(const sp_diagram *diagram, sp_point point)
{
    sp_color color = diagram->board.at[point];
    if (color)
        return (sp_points_has(&diagram->dead, point) ? " xo" : " XO")[color];
    if (point == diagram->illegal.point)
        return '!';
    if (diagram->ownership)
        return shade_mark(diagram->ownership[point]);
    if (sp_points_has(&diagram->territory[SP_BLACK], point))
        return '+';
    return sp_points_has(&diagram->territory[SP_WHITE], point) ? '-' : '.';
}

static char mark_after(const sp_diagram *diagram, sp_point point)
{
    if (!diagram->board.at[point])
        return ' ';
    if (point == diagram->illegal.point)
        return '!';
    if (sp_points_has(&diagram->disputed, point))
        return '?';
    return point == diagram->last_move ? ')' : ' ';
}

static void write_columns(sp_buf *out, const sp_board *board)
{
    sp_buf_add_string(out, "  ");
    for (int x = 0; x < board->width; x++)
        sp_buf_add(out, (char[]){' ', sp_point_name(board, sp_point_at(x, 0)).text[0]}, 2);
    sp_buf_add_char(out, '\n');
}

void sp_diagram_write_text(sp_buf *out, const sp_diagram *diagram)
{
    const sp_board *board = &diagram->board;
    bool is_used[128] = {['X'] = true, ['O'] = true};
    write_columns(out, board);
    for (int y = 0; y < board->height; y++) {
        sp_buf_format(out, "%2d ", board->height - y);
        for (int x = 0; x < board->width; x++) {
            char marks[] = {point_mark(diagram, sp_point_at(x, y)), mark_after(diagram, sp_point_at(x, y))};
            is_used[(int)marks[0]] = is_used[(int)marks[1]] = true;
            sp_buf_add(out, marks, sizeof marks);
        }
        sp_buf_add_int(out, board->height - y);
        sp_buf_add_char(out, '\n');
    }
    write_columns(out, board);
    for (size_t i = 0; i < SP_COUNT(LEGENDS); i++)
        if (is_used[(int)LEGENDS[i].mark])
            sp_buf_format(out, "%s%c %s", i ? ", " : "", LEGENDS[i].mark, LEGENDS[i].meaning);
    sp_buf_add_char(out, '\n');
}
