#include <stdio.h>
#include <string.h>

#include "rules/points.h"

void sp_board_init(sp_board *board, int width, int height)
{
    board->width = (uint8_t)width;
    board->height = (uint8_t)height;
    memset(board->at, SP_EDGE, sizeof board->at);
    for (int y = 0; y < height; y++)
        memset(&board->at[sp_point_at(0, y)], SP_EMPTY, (size_t)width);
}

/* One bit for each of eight cells, set where the cell holds `color`. */
static uint32_t match_eight(const uint8_t *cells, sp_color color)
{
    const uint64_t low_bits = 0x0101010101010101U;
    uint64_t word;
    memcpy(&word, cells, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    word ^= low_bits * color;
    return (uint32_t)(((~(word | word >> 1) & low_bits) * 0x0102040810204080U) >> 56);
}

sp_points sp_board_points(const sp_board *board, sp_color color)
{
    sp_points set = {{0}};
    for (int row = 1; row <= board->height; row++)
        for (int x = 0; x < board->width; x += 8)
            set.rows[row] |= match_eight(&board->at[row * SP_STRIDE + x + 1], color) << (x + 1);
    return set;
}

sp_points sp_board_all(const sp_board *board)
{
    sp_points set = {{0}};
    for (int row = 1; row <= board->height; row++)
        set.rows[row] = ((1U << board->width) - 1) << 1;
    return set;
}

sp_points sp_board_stones(const sp_board *board)
{
    return sp_points_minus(sp_board_all(board), sp_board_points(board, SP_EMPTY));
}

sp_points sp_board_chains(const sp_board *board, const sp_points *seeds)
{
    return sp_points_or(sp_points_flood(*seeds, sp_board_points(board, SP_BLACK)),
                        sp_points_flood(*seeds, sp_board_points(board, SP_WHITE)));
}

sp_points sp_board_contacts(const sp_board *board, sp_points stones)
{
    sp_points black = sp_points_and(stones, sp_board_points(board, SP_BLACK));
    sp_points white = sp_points_minus(stones, black);
    return sp_points_or(sp_points_and(black, sp_points_around(white)),
                        sp_points_and(white, sp_points_around(black)));
}

/* An off-board point keeps its column and row in seven bits each, shifted so that a few negative ones fit. */
enum { FIELD_BITS = 7, FIELD_MASK = (1 << FIELD_BITS) - 1, FIELD_SHIFT = 28 };

static int to_field(int value)
{
    value += FIELD_SHIFT;
    return value < 0 ? 0 : value > FIELD_MASK ? FIELD_MASK : value;
}

sp_point sp_board_point(const sp_board *board, int x, int y)
{
    if (x >= 0 && x < board->width && y >= 0 && y < board->height)
        return sp_point_at(x, y);
    return (sp_point)(SP_OFF_BOARD | to_field(x) << FIELD_BITS | to_field(board->height - y));
}

bool sp_point_parse(sp_point *out, const sp_board *board, sp_text text)
{
    if (text.length != 2 && text.length != 3) {
        *out = SP_PASS;
        return sp_text_is_any_case(text, "pass");
    }
    unsigned letter = (unsigned)(text.data[0] | 0x20) - 'a';
    unsigned first_digit = (unsigned)text.data[1] - '0';
    unsigned last_digit = (unsigned)text.data[text.length - 1] - '0';
    if (letter >= 26)
        return false;
    if (first_digit <= 9 && last_digit <= 9) {
        int row = (int)(last_digit + (unsigned)(text.length - 2) * 10 * first_digit);
        *out = sp_board_point(board, (int)letter - (letter > 'i' - 'a'), board->height - row);
        return letter != 'i' - 'a';
    }
    unsigned second_letter = (unsigned)(text.data[1] | 0x20) - 'a';
    if (text.length != 2 || second_letter >= 26)
        return false;
    bool is_old_pass = sp_text_is_any_case(text, "tt") && board->width <= 19 && board->height <= 19;
    *out = is_old_pass ? SP_PASS : sp_board_point(board, (int)letter, (int)second_letter);
    return true;
}

sp_name sp_point_name(const sp_board *board, sp_point point)
{
    static const char COLUMNS[] = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
    if (point == SP_PASS)
        return (sp_name){"pass"};
    if (sp_point_is_on_board(point)) {
        char column = COLUMNS[sp_point_x(point)];
        int row = board->height - sp_point_y(point);
        return row < 10 ? (sp_name){{column, (char)('0' + row)}}
                        : (sp_name){{column, (char)('0' + row / 10), (char)('0' + row % 10)}};
    }
    int x = (point >> FIELD_BITS & FIELD_MASK) - FIELD_SHIFT;
    sp_name name;
    snprintf(name.text, sizeof name.text, "%c%d", x >= 0 && x < SP_MAX_SIZE ? COLUMNS[x] : '?',
             (point & FIELD_MASK) - FIELD_SHIFT);
    return name;
}

bool sp_color_parse(sp_color *out, sp_text text)
{
    int initial = text.length ? text.data[0] | 0x20 : 0;
    *out = initial == 'b' ? SP_BLACK : SP_WHITE;
    return text.length == 1 ? initial == 'b' || initial == 'w'
                            : sp_text_is_any_case(text, sp_color_name(*out));
}

const char *sp_color_name(sp_color color)
{
    return color == SP_BLACK ? "black" : color == SP_WHITE ? "white" : NULL;
}

const char *sp_color_title(sp_color color)
{
    return color == SP_BLACK ? "Black" : "White";
}
