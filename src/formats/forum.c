/* A position as Sensei's Library and the forums draw it:
 *
 *     $$W A title; W says who plays 1
 *     $$ -----------
 *     $$ | . X O , |
 *     $$ | 1 X O a |
 *     $$ -----------
 */
#include <string.h>

#include "formats/grid.h"
#include "formats/spelling.h"

/* Stones, plain and then with a circle, square, triangle or cross. A small letter labels an empty point. */
#define BLACK_STONES "XB#YZ"
#define WHITE_STONES "OW@QP"
static const char CELLS[] = BLACK_STONES WHITE_STONES ".,+CSTMabcdefghijklmnopqrstuvwxyz0123456789";

/* Takes what follows the next `$$`, which may stand where curl has removed a line break. */
static bool take_part(sp_text *out, sp_text *rest)
{
    const char *mark = rest->length ? memmem(rest->data, rest->length, "$$", 2) : NULL;
    if (!mark)
        return false;
    const char *start = mark + 2, *stop = start, *end = rest->data + rest->length;
    while (stop < end && *stop != '\n' && *stop != '\r' &&
           !(*stop == '$' && stop + 1 < end && stop[1] == '$'))
        stop++;
    *out = (sp_text){start, (size_t)(stop - start)};
    *rest = (sp_text){stop, (size_t)(end - stop)};
    return true;
}

/* Without the white space at its ends, or the tag that closes a diagram in a forum post. */
static sp_text content_of(sp_text part)
{
    const char *tag = sp_find_word(part, "[/");
    part = sp_text_trim((sp_text){part.data, tag ? (size_t)(tag - part.data) : part.length});
    while (sp_take_prefix(&part, SP_NO_BREAK_SPACE))
        part = sp_text_trim(part);
    return part;
}

bool sp_forum_is_diagram(sp_text file)
{
    sp_text part;
    int parts = 0;
    while (parts < 3 && take_part(&part, &file))
        parts++;
    return parts == 3;
}

static bool refuse_part_of_board(const sp_import *import, const char *where)
{
    return sp_import_fail(import, where,
                          "the diagram shows only part of a board; draw all of it, with `|` at both ends of "
                          "each row and `---` above and below");
}

static bool read_row(sp_grid *grid, const sp_import *import, sp_text row)
{
    if (row.length < 2 || row.data[0] != '|' || row.data[row.length - 1] != '|')
        return refuse_part_of_board(import, row.data);
    for (sp_text rest = {row.data + 1, row.length - 2}; (rest = sp_text_trim(rest)).length;) {
        if (sp_take_prefix(&rest, SP_NO_BREAK_SPACE))
            continue;
        if (!rest.data[0] || !strchr(CELLS, rest.data[0]))
            return sp_import_fail(import, row.data, "the diagram has no point or stone at \"%s\"",
                                  sp_excerpt_of(rest).text);
        if (!sp_grid_add_cell(grid, import, row.data, rest.data[0]))
            return false;
        rest = (sp_text){rest.data + 1, rest.length - 1};
    }
    return sp_grid_end_row(grid, import, row.data);
}

/* The numbered stones are moves, from 1 to 0 for the tenth. One that the title places, as in `4 at 1`, cannot
 * be left out. */
static bool read_moves(const sp_grid *grid, const sp_import *import, sp_text title)
{
    sp_color color = title.length && title.data[0] == 'W' ? SP_WHITE : SP_BLACK;
    import->record->to_play = color == SP_WHITE ? SP_WHITE : SP_EMPTY;
    const char *cells = &grid->cells[0][0], *end = cells + sizeof grid->cells;
    for (const char *number = "1234567890"; *number; number++, color = sp_opponent(color)) {
        const char *cell = memchr(cells, *number, sizeof grid->cells);
        bool is_in_title = sp_find_word(title, (char[]){*number, ' ', 'a', 't', ' ', '\0'});
        if (cell ? memchr(cell + 1, *number, (size_t)(end - cell - 1)) != NULL
                 : is_in_title || sp_grid_has_any(grid, number))
            return sp_import_fail(import, title.data,
                                  "the diagram must show move %c exactly once; or draw the position after "
                                  "the moves, with no numbers",
                                  *number);
        int index = cell ? (int)(cell - cells) : 0;
        if (cell && !sp_import_add_move(import, color, sp_point_at(index % SP_MAX_SIZE, index / SP_MAX_SIZE)))
            return false;
    }
    return true;
}

bool sp_forum_read(sp_import *import)
{
    sp_grid grid = {.height = 0};
    sp_text rest = import->source.bytes, title = {rest.data, 0}, part;
    int edges = 0;
    while (take_part(&part, &rest)) {
        sp_text content = content_of(part);
        bool is_edge = sp_grid_is_edge(content), is_row = content.length && content.data[0] == '|';
        if (edges == 2 && (is_edge || is_row))
            return sp_import_fail(import, part.data, "a second diagram starts here; send one at a time");
        if (!edges && is_row && !is_edge)
            return refuse_part_of_board(import, part.data);
        if (is_edge)
            edges++;
        else if (!edges)
            title = part;
        else if (edges == 1 && content.length && !read_row(&grid, import, content))
            return false;
    }
    if (edges < 2 || !grid.height)
        return refuse_part_of_board(import, title.data);
    /* A side that has no stones in capitals was typed in small letters. */
    const char *black = sp_grid_has_any(&grid, BLACK_STONES) ? BLACK_STONES : "x";
    const char *white = sp_grid_has_any(&grid, WHITE_STONES) ? WHITE_STONES : "o";
    return sp_grid_apply(&grid, import, black, white) && read_moves(&grid, import, title);
}
