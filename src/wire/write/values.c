/* The writers of values.h. */
#include <string.h>

#include "wire/values.h"
#include "json/put.h"

void sp_put_color(sp_buf *out, const char *key, sp_color color)
{
    sp_put_string(out, key, sp_color_name(color));
}

void sp_put_point(sp_buf *out, const char *key, const sp_board *board, sp_point point)
{
    sp_put_string(out, key, sp_point_name(board, point).text);
}

void sp_put_points(sp_buf *out, const char *key, const sp_board *board, const sp_points *points)
{
    sp_put_array(out, key);
    SP_EACH_POINT (point, points)
        sp_put_point(out, NULL, board, point);
    sp_put_array_end(out);
}

void sp_put_moves(sp_buf *out, const char *key, const sp_board *board, const sp_move *moves, size_t count)
{
    /* Every reply of a stored game lists all its moves, so they are written in one piece. */
    enum { LONGEST_MOVE = sizeof "[\"B\",\"\"]," + sizeof(sp_name) };
    char *at = sp_put_room(out, key, count * LONGEST_MOVE + 2);
    if (!at)
        return;
    *at++ = '[';
    for (size_t i = 0; i < count; i++) {
        at = mempcpy(at, moves[i].color == SP_BLACK ? "[\"B\",\"" : "[\"W\",\"", 6);
        sp_name name = sp_point_name(board, moves[i].point);
        for (const char *c = name.text; *c; c++)
            *at++ = *c;
        at = mempcpy(at, "\"],", 3);
    }
    at -= count > 0;
    *at++ = ']';
    sp_buf_truncate(out, (size_t)(at - out->data));
}

static void put_rows(sp_buf *out, const char *key, const sp_board *board, const char *symbols)
{
    int width = board->width, height = board->height;
    char *at = sp_put_room(out, key, (size_t)height * (width + strlen(",\"\"")) + 1);
    if (!at)
        return;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = &board->at[sp_point_at(0, y)];
        *at++ = y ? ',' : '[';
        *at++ = '"';
        for (int x = 0; x < width; x++)
            *at++ = symbols[row[x]];
        *at++ = '"';
    }
    *at = ']';
}

void sp_put_board(sp_buf *out, const char *key, const sp_board *board)
{
    put_rows(out, key, board, ".XO");
}

void sp_put_ownership(sp_buf *out, const char *key, const sp_board *board, const sp_points owned[SP_COLORS])
{
    sp_board owners = *board;
    for (int y = 0; y < board->height; y++) {
        for (int x = 0; x < board->width; x++) {
            sp_point point = sp_point_at(x, y);
            owners.at[point] = (uint8_t)(sp_points_has(&owned[SP_BLACK], point) * SP_BLACK +
                                         sp_points_has(&owned[SP_WHITE], point) * SP_WHITE);
        }
    }
    put_rows(out, key, &owners, ".BW.");
}

void sp_put_captures(sp_buf *out, const char *key, const int captures[SP_COLORS])
{
    sp_put_object(out, key);
    SP_EACH_COLOR (color)
        sp_put_int(out, sp_color_name(color), captures[color]);
    sp_put_object_end(out);
}

void sp_put_penalty_points(sp_buf *out, const char *key, const int points[SP_COLORS])
{
    if (!points[SP_BLACK] && !points[SP_WHITE])
        return;
    sp_put_object(out, key);
    SP_EACH_COLOR (color)
        sp_put_fraction(out, sp_color_name(color), points[color], 2);
    sp_put_object_end(out);
}

void sp_put_rules(sp_buf *out, const char *key, const sp_rules *rules)
{
    sp_put_object(out, key);
    sp_put_string(out, "preset", rules->preset);
    const sp_rule_option *option;
    for (size_t i = 0; (option = sp_rules_option(i)); i++) {
        int value = sp_rules_get(rules, i);
        if (option->is_flag)
            sp_put_bool(out, option->name, value);
        else
            sp_put_string(out, option->name, option->values[value]);
    }
    sp_put_object_end(out);
}

void sp_put_players(sp_buf *out, const char *key, const sp_player players[SP_COLORS])
{
    sp_put_object(out, key);
    SP_EACH_COLOR (color) {
        sp_put_object(out, sp_color_name(color));
        sp_put_string(out, "name", players[color].name);
        sp_put_string(out, "id", players[color].id);
        sp_put_string(out, "rank", players[color].rank);
        sp_put_object_end(out);
    }
    sp_put_object_end(out);
}

void sp_put_warnings(sp_buf *out, const char *key, const sp_board *board, const sp_warnings *warnings)
{
    sp_put_array(out, key);
    for (size_t i = 0; i < warnings->count; i++) {
        sp_put_object(out, NULL);
        sp_put_string(out, "code", warnings->items[i].code);
        sp_put_string(out, "message", warnings->items[i].message);
        sp_put_points(out, "points", board, &warnings->items[i].points);
        sp_put_object_end(out);
    }
    sp_put_array_end(out);
}

void sp_put_result_members(sp_buf *out, sp_result result)
{
    sp_put_string(out, "result", sp_result_name(result).text);
    sp_put_color(out, "winner", result.winner);
    if (sp_result_has_margin(result))
        sp_put_fraction(out, "margin", result.margin, 2);
    else
        sp_put_null(out, "margin");
}
