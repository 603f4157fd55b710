/* The readers of values.h for what lies on a board: colours, points, rows and sizes. */
#include <string.h>

#include "wire/read/lists.h"
#include "wire/values.h"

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

bool sp_json_point(sp_point *out, sp_json value, const sp_board *board, sp_error *err)
{
    return !sp_json_is_given(value) ||
           sp_read_listed_point(out, sp_text_trim(sp_json_text(value)), value, board, err);
}

static bool add_point(sp_points *points, sp_text word, sp_json value, const sp_board *board, sp_error *err)
{
    sp_point point;
    if (!sp_read_listed_point(&point, word, value, board, err))
        return false;
    if (!sp_point_is_on_board(point))
        return sp_json_fail(err, SP_E_BAD_POINT, value, "has \"%.*s\", which is not on a %dx%d board",
                            sp_quoted_length(word), word.data, board->width, board->height);
    sp_points_add(points, point);
    return true;
}

bool sp_json_points(sp_points *out, sp_json value, const sp_board *board, sp_error *err)
{
    if (!sp_json_is_given(value))
        return true;
    if (!sp_json_check_list(value, "[\"A1\", \"B2\"]", err))
        return false;
    sp_points points = {{0}};
    SP_EACH_ITEM (item, value)
        if (!add_point(&points, sp_text_trim(sp_json_text(item)), item, board, err))
            return false;
    const char *list = sp_json_text(value).data;
    for (sp_text word; (word = sp_take_list_word(&list)).length;)
        if (!add_point(&points, word, value, board, err))
            return false;
    *out = points;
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
    if (!sp_json_check_list(value, "[\".XO\", \".XO\", \".XO\"]", err))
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
