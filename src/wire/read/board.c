/* The readers of values.h for what lies on a board: colours, points, moves, rows and sizes. */
#include <string.h>

#include "wire/values.h"

enum { LONGEST_QUOTE = 24 };

static bool is_separator(char c)
{
    return c == ' ' || c == ',' || c == ';' || (c >= '\t' && c <= '\r');
}

/* Takes the next word off a list that ends in a NUL. The word is empty at the end. */
static sp_text take_word(const char **list)
{
    const char *start = *list;
    while (is_separator(*start))
        start++;
    const char *end = start;
    while (*end && !is_separator(*end))
        end++;
    *list = end;
    return (sp_text){start, (size_t)(end - start)};
}

static int quoted_length(sp_text word)
{
    return word.length < LONGEST_QUOTE ? (int)word.length : LONGEST_QUOTE;
}

bool sp_json_color(sp_color *out, sp_json value, sp_error *err)
{
    sp_color color;
    if (!sp_json_is_given(value))
        return true;
    if (!sp_color_parse(&color, sp_text_trim(sp_json_text(value))))
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be black or white");
    *out = color;
    return true;
}

static bool read_point(sp_point *out, sp_text word, sp_json value, const sp_board *board, sp_error *err)
{
    if (sp_point_parse(out, board, word))
        return true;
    if (sp_json_type_of(value) != SP_JSON_STRING || !word.length)
        return sp_json_fail(err, SP_E_BAD_POINT, value, "must be a point, such as \"D4\"");
    bool uses_column_i = (word.data[0] | 0x20) == 'i' && word.length <= 3;
    return sp_json_fail(err, SP_E_BAD_POINT, value, "has \"%.*s\", which is not a point; %s",
                        quoted_length(word), word.data,
                        uses_column_i ? "columns skip the letter I" : "write D4 (GTP), dp (SGF) or pass");
}

bool sp_json_point(sp_point *out, sp_json value, const sp_board *board, sp_error *err)
{
    return !sp_json_is_given(value) || read_point(out, sp_text_trim(sp_json_text(value)), value, board, err);
}

static bool add_point(sp_points *points, sp_text word, sp_json value, const sp_board *board, sp_error *err)
{
    sp_point point;
    if (!read_point(&point, word, value, board, err))
        return false;
    if (!sp_point_is_on_board(point))
        return sp_json_fail(err, SP_E_BAD_POINT, value, "has \"%.*s\", which is not on a %dx%d board",
                            quoted_length(word), word.data, board->width, board->height);
    sp_points_add(points, point);
    return true;
}

static bool check_list(sp_json value, const char *example, sp_error *err)
{
    return sp_json_type_of(value) == SP_JSON_ARRAY || sp_json_type_of(value) == SP_JSON_STRING ||
           sp_json_fail(err, SP_E_BAD_VALUE, value, "must be a list, such as %s", example);
}

bool sp_json_points(sp_points *out, sp_json value, const sp_board *board, sp_error *err)
{
    if (!sp_json_is_given(value))
        return true;
    if (!check_list(value, "[\"A1\", \"B2\"]", err))
        return false;
    sp_points points = {{0}};
    SP_EACH_ITEM (item, value)
        if (!add_point(&points, sp_text_trim(sp_json_text(item)), item, board, err))
            return false;
    const char *list = sp_json_text(value).data;
    for (sp_text word; (word = take_word(&list)).length;)
        if (!add_point(&points, word, value, board, err))
            return false;
    *out = points;
    return true;
}

/* Takes a point off `list`, with the colour before it if there is one. */
static bool take_move(sp_move *out, const char **list, sp_json value, const sp_board *board, sp_error *err)
{
    sp_text word = take_word(list);
    sp_color color;
    *out = (sp_move){0};
    if (sp_point_parse(&out->point, board, word))
        return true;
    if (sp_color_parse(&color, word)) {
        out->color = (uint8_t)color;
        word = take_word(list);
    }
    return read_point(&out->point, word, value, board, err);
}

static bool is_used_up(const char *list)
{
    return !take_word(&list).length;
}

static bool read_move(sp_move *out, sp_json item, const sp_board *board, sp_error *err)
{
    if (sp_json_type_of(item) == SP_JSON_STRING) {
        const char *list = sp_json_text(item).data;
        return take_move(out, &list, item, board, err) &&
               (is_used_up(list) || sp_json_fail(err, SP_E_BAD_POINT, item, "must be a single move"));
    }
    sp_json color_value = sp_json_first(item), point_value = sp_json_next(color_value);
    if (sp_json_type_of(item) != SP_JSON_ARRAY || !sp_json_is_given(point_value) ||
        sp_json_next(point_value).node)
        return sp_json_fail(err, SP_E_BAD_VALUE, item, "must be a move, such as \"Q16\" or [\"B\", \"Q16\"]");
    sp_color color = SP_EMPTY;
    bool is_read = sp_json_color(&color, color_value, err);
    *out = (sp_move){.color = (uint8_t)color};
    return is_read && sp_json_point(&out->point, point_value, board, err);
}

static bool read_moves(sp_record *record, sp_json value, sp_arena *arena, sp_error *err)
{
    sp_move move;
    SP_EACH_ITEM (item, value)
        if (!read_move(&move, item, &record->board, err) || !sp_record_add_move(record, arena, move, err))
            return false;
    for (const char *list = sp_json_text(value).data; !is_used_up(list);)
        if (!take_move(&move, &list, value, &record->board, err) ||
            !sp_record_add_move(record, arena, move, err))
            return false;
    return true;
}

bool sp_json_moves(sp_record *record, sp_json value, sp_arena *arena, sp_error *err)
{
    if (!sp_json_is_given(value))
        return true;
    if (!check_list(value, "[\"Q16\", \"D4\", \"pass\"]", err))
        return false;
    record->move_count = 0;
    if (read_moves(record, value, arena, err))
        return true;
    err->move_number = (int)record->move_count + 1;
    return false;
}

/* These walk well-formed JSON, whose closing quotes and bracket stop them. */
static bool take_mark(const char **at, char mark)
{
    while (**at == ',' || (unsigned char)**at <= ' ')
        ++*at;
    bool is_there = **at == mark;
    *at += is_there;
    return is_there;
}

static sp_text take_quoted(const char **at)
{
    if (!take_mark(at, '"'))
        return (sp_text){"", 0};
    const char *start = *at, *end = start;
    while (*end != '"')
        end++;
    *at = end + 1;
    return (sp_text){start, (size_t)(end - start)};
}

bool sp_read_plain_moves(sp_record *record, sp_text array, sp_arena *arena)
{
    sp_error err;
    record->move_count = 0;
    for (const char *at = array.data + 1; !take_mark(&at, ']');) {
        bool is_pair = take_mark(&at, '[');
        sp_color color = SP_EMPTY;
        sp_point point;
        if ((is_pair && !sp_color_parse(&color, take_quoted(&at))) ||
            !sp_point_parse(&point, &record->board, take_quoted(&at)) || (is_pair && !take_mark(&at, ']')) ||
            !sp_record_add_move(record, arena, (sp_move){point, (uint8_t)color, false}, &err))
            return false;
    }
    return true;
}

typedef struct grid {
    uint8_t cells[SP_MAX_SIZE][SP_MAX_SIZE];
    int width, height;
} grid;

static sp_color color_of_symbol(char symbol)
{
    if (strchr("XxBb", symbol))
        return SP_BLACK;
    if (strchr("OoWw", symbol))
        return SP_WHITE;
    return strchr(".+", symbol) ? SP_EMPTY : SP_EDGE;
}

static bool add_row(grid *rows, sp_text row, sp_json value, sp_error *err)
{
    int width = 0;
    for (size_t i = 0; i < row.length; i++) {
        if (row.data[i] == ' ' || row.data[i] == '\t')
            continue;
        sp_color color = color_of_symbol(row.data[i]);
        if (color == SP_EDGE)
            return sp_json_fail(err, SP_E_BAD_VALUE, value,
                                "has \"%c\" in row %d from the top; use X for black, the letter O for white "
                                "and . for empty",
                                row.data[i], rows->height + 1);
        if (width == SP_MAX_SIZE || rows->height == SP_MAX_SIZE)
            return sp_json_fail(err, SP_E_BAD_VALUE, value, "makes a board of more than %d lines",
                                SP_MAX_SIZE);
        rows->cells[rows->height][width++] = (uint8_t)color;
    }
    if (!width)
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be a row, such as \".XO..\"");
    if (rows->height && width != rows->width)
        return sp_json_fail(err, SP_E_BAD_VALUE, value,
                            "has %d points in row %d from the top, but %d in the first", width,
                            rows->height + 1, rows->width);
    rows->width = width;
    rows->height++;
    return true;
}

bool sp_json_board(sp_board *out, sp_json value, sp_error *err)
{
    if (!sp_json_is_given(value))
        return true;
    if (!check_list(value, "[\".XO\", \".XO\", \".XO\"]", err))
        return false;
    grid rows = {.height = 0};
    SP_EACH_ITEM (item, value)
        if (!add_row(&rows, sp_text_trim(sp_json_text(item)), item, err))
            return false;
    for (const char *rest = sp_json_text(value).data; *rest;) {
        size_t length = strcspn(rest, "/,\r\n");
        sp_text row = sp_text_trim((sp_text){rest, length});
        if (row.length && !add_row(&rows, row, value, err))
            return false;
        rest += length + (rest[length] != '\0');
    }
    if (!rows.height)
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must have at least one row");
    sp_board_init(out, rows.width, rows.height);
    for (int y = 0; y < rows.height; y++)
        memcpy(&out->at[sp_point_at(0, y)], rows.cells[y], (size_t)rows.width);
    return true;
}

static bool read_sides(int64_t *width, int64_t *height, sp_json value, sp_error *err)
{
    sp_text text = sp_json_text(value);
    size_t cut = strcspn(text.data, "xX,:");
    if (cut < text.length)
        return sp_text_to_int(width, sp_text_trim((sp_text){text.data, cut})) &&
               sp_text_to_int(height, sp_text_trim(sp_text_of(text.data + cut + 1)));
    bool is_pair = sp_json_type_of(value) == SP_JSON_ARRAY && sp_json_count(value) == 2;
    sp_json first = is_pair ? sp_json_first(value) : value;
    return sp_json_int64(width, first, 1, SP_MAX_SIZE, err) &&
           sp_json_int64(height, is_pair ? sp_json_next(first) : first, 1, SP_MAX_SIZE, err);
}

bool sp_json_size(sp_board *out, sp_json value, sp_error *err)
{
    if (!sp_json_is_given(value))
        return true;
    int64_t width = 0, height = 0;
    if (!read_sides(&width, &height, value, err) || width < 1 || width > SP_MAX_SIZE || height < 1 ||
        height > SP_MAX_SIZE)
        return sp_json_fail(err, SP_E_BAD_VALUE, value,
                            "must be a whole number from 1 to %d, or [width, height]", SP_MAX_SIZE);
    sp_board_init(out, (int)width, (int)height);
    return true;
}
