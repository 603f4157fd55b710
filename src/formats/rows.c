/* A position as plain rows, or as GNU Go and we print it, with row numbers and words around it. */
#include <string.h>

#include "base/text.h"
#include "formats/grid.h"
#include "formats/spelling.h"

enum { LONGEST_ROW = 400, MOST_ROWS = 2 * SP_MAX_SIZE, NO_CELL = ' ', UNKNOWN = '\0' };

#define BLACK_STONES "XxB#@"
#define WHITE_STONES "OoW"
static const char CELLS[] = BLACK_STONES WHITE_STONES "bw.,+-_!";

static const struct {
    const char *characters;
    char cell;
} WIDE_CELLS[] = {
    {"● ⚫ ⬤", 'X'},
    {"○ ⚪ ◯ 〇", 'O'},
    {"· ・ ＋ ➕ ┼ ╋ ┌ ┬ ┐ ├ ┤ └ ┴ ┘ ┏ ┯ ┓ ┠ ┨ ┗ ┷ ┛", '.'},
    {"─ ━ \xef\xb8\x8f " SP_NO_BREAK_SPACE " \xe3\x80\x80", NO_CELL},
};

typedef struct row {
    sp_text cells; /* between the row numbers */
    int number;    /* or 0 */
    int line;
} row;

typedef struct rows {
    row items[MOST_ROWS];
    int count;
} rows;

/* Takes a character, and gives the cell that it stands for. `before` is the byte before it. */
static char take_cell(sp_text *text, char before)
{
    char first = text->data[0];
    size_t length = 1;
    while (length < text->length && length < 4 && (text->data[length] & 0xc0) == 0x80)
        length++;
    sp_text character = {text->data, length};
    *text = (sp_text){text->data + length, text->length - length};
    for (size_t i = 0; length > 1 && i < SP_COUNT(WIDE_CELLS); i++)
        for (sp_text list = sp_text_of(WIDE_CELLS[i].characters); list.length;) {
            sp_text known = sp_take_word(&list);
            if (sp_text_equal(known, character))
                return WIDE_CELLS[i].cell;
        }
    if (length > 1 || !first)
        return UNKNOWN;
    /* Brackets show the last move, and `?` or `!` after a stone is a remark on it. */
    if (strchr(" \t|;\"()[]", first) || (strchr("?!", first) && before && strchr("XOxo", before)))
        return NO_CELL;
    return strchr(CELLS, first) ? first : UNKNOWN;
}

static int take_row_number(sp_text *text)
{
    size_t length = 0;
    while (length < text->length && sp_is_digit(text->data[length]))
        length++;
    int number;
    if (!length || length > 2 || !sp_parse_count(&number, (sp_text){text->data, length}) || !number)
        return 0;
    *text = (sp_text){text->data + length, text->length - length};
    return number;
}

/* A numbered row ends where its number comes again; GNU Go writes the prisoners after that. */
static row row_of(sp_text line, int line_number)
{
    while (sp_take_prefix(&line, ">"))
        line = sp_text_trim(line);
    int number = take_row_number(&line);
    for (size_t i = 0; number && i < line.length; i++)
        if (take_row_number(&(sp_text){line.data + i, line.length - i}) == number)
            line.length = i;
    return (row){line, number, line_number};
}

/* Lenient, so that a row with a slip in it is refused, and not taken for prose and lost. */
static bool looks_like_row(sp_text text)
{
    int cells = 0, others = 0, letters = 0, empties = 0;
    for (char before = 0; text.length && letters < 3; before = text.data[-1]) {
        char first = text.data[0], cell = take_cell(&text, before);
        cells += first == '0' || (cell != UNKNOWN && cell != NO_CELL);
        others += first != '0' && cell == UNKNOWN;
        empties += cell == '.';
        letters += cell == UNKNOWN && sp_is_letter(first);
    }
    return cells >= 2 && cells > others && letters < (empties ? 3 : 2);
}

static bool has_any(sp_text text, const char *characters)
{
    while (*characters && !memchr(text.data, *characters, text.length))
        characters++;
    return *characters;
}

/* If some rows are numbered, only they count. A line of dashes is an edge, unless dashes are empty points. */
static void find_rows(rows *out, sp_text file)
{
    int numbered = 0;
    bool has_dashes_as_points = false;
    out->count = 0;
    for (int line = 1; file.length && out->count < MOST_ROWS; line++) {
        sp_text text = sp_take_line(&file);
        row found = row_of((sp_text){text.data, text.length < LONGEST_ROW ? text.length : LONGEST_ROW}, line);
        if (!looks_like_row(found.cells))
            continue;
        out->items[out->count++] = found;
        numbered += found.number > 0;
        has_dashes_as_points |=
            has_any(found.cells, "-_") && has_any(found.cells, BLACK_STONES WHITE_STONES "bw");
    }
    int kept = 0;
    for (int i = 0; i < out->count; i++)
        if (numbered > 1 ? out->items[i].number > 0
                         : has_dashes_as_points || !sp_grid_is_edge(out->items[i].cells))
            out->items[kept++] = out->items[i];
    out->count = kept;
}

bool sp_rows_are_diagram(sp_text file)
{
    rows found;
    find_rows(&found, file);
    return found.count >= 2;
}

/* A comma is a star point, unless there is one between every two points. */
static size_t drop_separators(char *cells, size_t count)
{
    for (size_t i = 1; i < count; i += 2)
        if (cells[i] != ',' || count < 3)
            return count;
    for (size_t i = 0; i < count; i += 2)
        cells[i / 2] = cells[i];
    return (count + 1) / 2;
}

static bool read_row(sp_grid *grid, const sp_import *import, sp_text text)
{
    char cells[LONGEST_ROW];
    size_t count = 0;
    sp_text rest = text;
    for (char before = 0; rest.length; before = rest.data[-1]) {
        sp_text from = rest;
        char cell = take_cell(&rest, before);
        if (cell == UNKNOWN || (cell == ',' && (!count || cells[count - 1] == ',')))
            return sp_import_fail(
                import, text.data,
                "the diagram has no point or stone at \"%s\"; use X for black, the letter O "
                "for white and . for empty",
                sp_excerpt_of(from).text);
        if (cell != NO_CELL)
            cells[count++] = cell;
    }
    count -= count && cells[count - 1] == ','; /* as after each string of a list */
    if (!sp_find_word(text, " ,"))
        count = drop_separators(cells, count);
    for (size_t i = 0; i < count; i++)
        if (!sp_grid_add_cell(grid, import, text.data, cells[i]))
            return false;
    return sp_grid_end_row(grid, import, text.data);
}

/* The rows of one whole board are evenly spaced, and numbered from 1 up or down if at all. */
static bool check_place(const rows *found, int index, const sp_import *import)
{
    const row *first = found->items, *at = &found->items[index];
    if (index > 1 && at->line - at[-1].line != first[1].line - first->line)
        return sp_import_fail(
            import, at->cells.data,
            "this row stands apart from the rest; send one diagram, with nothing between its rows");
    int due = first->number == 1 ? index + 1 : first->number ? found->count - index : 0;
    return at->number == due ||
           sp_import_fail(import, at->cells.data,
                          "the diagram has %d rows, which its row numbers do not fit; send one whole board",
                          found->count);
}

bool sp_rows_read(sp_import *import)
{
    rows found;
    find_rows(&found, import->source.bytes);
    sp_grid grid = {.height = 0};
    for (int i = 0; i < found.count; i++)
        if (!check_place(&found, i, import) || !read_row(&grid, import, found.items[i].cells))
            return false;
    /* Beside X and O, our own b and w shade empty points. */
    bool is_numbered = found.count && found.items[0].number,
         is_shaded = is_numbered && sp_grid_has_any(&grid, "XO");
    return sp_grid_apply(&grid, import, is_shaded ? BLACK_STONES : BLACK_STONES "b",
                         is_shaded ? WHITE_STONES : WHITE_STONES "w") &&
           (is_numbered || grid.width == grid.height ||
            sp_import_warn(import, "board_not_square", NULL,
                           "the diagram is read as a whole board of %dx%d; is a part of it missing?",
                           grid.width, grid.height));
}
