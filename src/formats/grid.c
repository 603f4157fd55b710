#include "formats/grid.h"

#include <string.h>

#include "formats/spelling.h"

enum { LONGEST_NAME = 40 };

bool sp_grid_add_cell(sp_grid *grid, const sp_import *import, const char *where, char cell)
{
    if (grid->column == SP_MAX_SIZE || grid->height == SP_MAX_SIZE)
        return sp_import_fail(import, where, "the diagram has more than %d lines", SP_MAX_SIZE);
    grid->cells[grid->height][grid->column++] = cell;
    return true;
}

bool sp_grid_end_row(sp_grid *grid, const sp_import *import, const char *where)
{
    if (!grid->column || (grid->height && grid->column != grid->width))
        return sp_import_fail(import, where, "this row of the diagram has %d points, but the first has %d",
                              grid->column, grid->width);
    grid->width = grid->column;
    grid->column = 0;
    grid->height++;
    return true;
}

bool sp_grid_has_any(const sp_grid *grid, const char *cells)
{
    while (*cells && !memchr(grid->cells, *cells, sizeof grid->cells))
        cells++;
    return *cells;
}

bool sp_grid_is_edge(sp_text line)
{
    size_t dashes = 0;
    for (size_t i = 0; i < line.length; i++) {
        if (!line.data[i] || !strchr("-=_+| \t", line.data[i]))
            return false;
        dashes += strchr("-=_", line.data[i]) != NULL;
    }
    return dashes > 0;
}

/* Finds the next `label` in `*rest`, and leaves `*rest` at what follows it and any `:` or `is`. */
static bool find_label(sp_text *rest, const char *label)
{
    const char *found = sp_find_word(*rest, label), *end = rest->data + rest->length;
    if (!found)
        return false;
    *rest = (sp_text){found + strlen(label), (size_t)(end - found) - strlen(label)};
    while (sp_take_prefix(rest, " ") || sp_take_prefix(rest, ":") || sp_take_prefix(rest, "=") ||
           sp_take_prefix(rest, "is ") || sp_take_prefix(rest, "of "))
        ;
    return true;
}

/* The first number that follows `label`, as it is written; empty if there is none. */
static sp_text find_number(sp_text text, const char *label)
{
    int hundredths;
    while (find_label(&text, label)) {
        sp_text after = text;
        if (sp_take_hundredths(&hundredths, &after))
            return (sp_text){text.data, text.length - after.length};
    }
    return sp_text_of(NULL);
}

/* The number that stands before the first `label`, as in `6.5 komi`; empty if there is none. */
static sp_text find_number_before(sp_text text, const char *label)
{
    const char *end = sp_find_word(text, label);
    if (!end || end == text.data || *--end != ' ')
        return sp_text_of(NULL);
    const char *start = end;
    while (start > text.data && (unsigned char)start[-1] > ' ' && start[-1] != '(')
        start--;
    sp_text number = {start, (size_t)(end - start)}, rest = number;
    return sp_take_hundredths(&(int){0}, &rest) && !rest.length ? number : sp_text_of(NULL);
}

/* Each number follows its word, as in `komi 0.5 handicap 2`, or each comes first: `0.5 komi 2 handicap`. */
static bool read_komi_and_handicap(const sp_import *import, sp_text text)
{
    sp_text komi = find_number(text, "komi"), handicap = find_number(text, "handicap");
    sp_text before_komi = find_number_before(text, "komi");
    sp_text before_handicap = find_number_before(text, "handicap");
    bool both_come_first = before_komi.length && before_handicap.length && !(komi.length && handicap.length);
    if (both_come_first || (!komi.length && before_komi.data != handicap.data))
        komi = before_komi;
    if (both_come_first || (!handicap.length && before_handicap.data != komi.data))
        handicap = before_handicap;
    const char *komi_text, *handicap_text;
    return sp_import_text(&komi_text, import, komi) && sp_import_komi(import, komi_text) &&
           sp_import_text(&handicap_text, import, handicap) && sp_import_handicap(import, handicap_text);
}

/* The numbers after `first`, and after `second` from there on. */
static bool find_pair(int *a, int *b, sp_text text, const char *first, const char *second)
{
    sp_text number = find_number(text, first);
    if (!sp_parse_count(a, number))
        return false;
    const char *after = number.data + number.length;
    return sp_parse_count(b,
                          find_number((sp_text){after, (size_t)(text.data + text.length - after)}, second));
}

/* As GNU Go prints them, or as we do. The row of our count serves only if it is about the board as drawn. */
static void read_captures(sp_record *record, sp_text text)
{
    int black, white;
    bool counts_as_drawn = !sp_find_word(text, "finishing") && !sp_find_word(text, "pass stones");
    if (!find_pair(&white, &black, text, "(O) has captured", "(X) has captured") &&
        !find_pair(&black, &white, text, "Black has captured", "White") &&
        !(counts_as_drawn && find_pair(&black, &white, text, "  prisoners  ", " ")))
        return;
    if (black < 0 || white < 0 || black > SP_MOST_CAPTURES || white > SP_MOST_CAPTURES)
        return;
    record->has_captures = true;
    record->captures[SP_BLACK] = black;
    record->captures[SP_WHITE] = white;
}

/* `Japanese rules` or `rules: Japanese`. Names of two letters are left alone, for the sake of `ko rules`. */
static void read_rules(sp_record *record, sp_text text)
{
    sp_text before = {0};
    while (text.length && !record->has_rules) {
        for (sp_text line = sp_take_line(&text); line.length && !record->has_rules;) {
            sp_text word = sp_take_word(&line), rest = word;
            if (sp_take_prefix(&rest, "rules")) {
                sp_text name = sp_text_is(rest, ":") ? sp_text_trim(line) : before;
                name.length = name.length < LONGEST_NAME ? name.length : LONGEST_NAME;
                record->has_rules = name.length > 2 && sp_rules_parse(&record->rules, name);
            }
            before = sp_text_is_any_case(word, "Zealand") ? sp_text_of("New Zealand") : word;
        }
    }
}

bool sp_grid_apply(const sp_grid *grid, const sp_import *import, const char *black, const char *white)
{
    sp_record *record = import->record;
    sp_text text = import->source.bytes;
    /* A diagram is a request's `board` in another spelling, and has its defaults. */
    sp_record_init(record, grid->width, grid->height);
    record->is_position = true;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            record->board.at[sp_point_at(x, y)] = strchr(black, grid->cells[y][x])   ? SP_BLACK
                                                  : strchr(white, grid->cells[y][x]) ? SP_WHITE
                                                                                     : SP_EMPTY;
    read_captures(record, text);
    read_rules(record, text);
    return read_komi_and_handicap(import, text);
}
