/* shinpan/board.h: colours, points, sets of points and boards. All are plain values. */
#ifndef SHINPAN_BOARD_H
#define SHINPAN_BOARD_H

#include "shinpan/base.h"

typedef enum sp_color { SP_EMPTY, SP_BLACK, SP_WHITE, SP_EDGE } sp_color;

enum {
    SP_COLORS = 3, /* the length of an array indexed by SP_BLACK and SP_WHITE */
    SP_MAX_SIZE = 25,
    SP_STRIDE = 32,
    SP_ROWS = SP_MAX_SIZE + 3,
    SP_POINTS = SP_ROWS * SP_STRIDE, /* the length of an array indexed by point */
};

/* A place in a grid that has a frame of SP_EDGE around the board, so that p - 1, p + 1, p - SP_STRIDE and
 * p + SP_STRIDE can always be read. Rising order is reading order, from the top left. */
typedef uint16_t sp_point;

enum {
    SP_PASS = 0,           /* also "no point" */
    SP_OFF_BOARD = 0x8000, /* set in a point that was named but is not on the board; never an index */
};

typedef struct sp_board {
    uint8_t width, height;
    uint8_t at[SP_POINTS]; /* sp_color */
} sp_board;

/* Bit x + 1 of row y + 1 stands for the point (x, y). Zeroed is empty. */
typedef struct sp_points {
    uint32_t rows[SP_ROWS];
} sp_points;

/* A short string returned by value. */
typedef struct sp_name {
    char text[16];
} sp_name;

static inline sp_color sp_opponent(sp_color color)
{
    return (sp_color)(color ^ 3U);
}

/* x runs from the left and y from the top, both from 0. If it may be off the board, use sp_board_point. */
static inline sp_point sp_point_at(int x, int y)
{
    return (sp_point)((y + 1) * SP_STRIDE + x + 1);
}

static inline int sp_point_x(sp_point point)
{
    return point % SP_STRIDE - 1;
}

static inline int sp_point_y(sp_point point)
{
    return point / SP_STRIDE - 1;
}

static inline bool sp_point_is_on_board(sp_point point)
{
    return point != SP_PASS && point < SP_OFF_BOARD;
}

/* A set holds only points of a board: these three pass over SP_PASS and SP_OFF_BOARD. */
static inline bool sp_points_has(const sp_points *set, sp_point point)
{
    return point < SP_POINTS && ((set->rows[point / SP_STRIDE] >> (point % SP_STRIDE)) & 1U);
}

static inline void sp_points_add(sp_points *set, sp_point point)
{
    if (point != SP_PASS && point < SP_POINTS)
        set->rows[point / SP_STRIDE] |= 1U << (point % SP_STRIDE);
}

static inline void sp_points_remove(sp_points *set, sp_point point)
{
    if (point < SP_POINTS)
        set->rows[point / SP_STRIDE] &= ~(1U << (point % SP_STRIDE));
}

/* The first member after `point`, or SP_PASS. */
static inline sp_point sp_points_next(const sp_points *set, sp_point point)
{
    int row = point / SP_STRIDE;
    uint32_t rest = set->rows[row] & (~1U << (point % SP_STRIDE));
    while (!rest) {
        if (++row == SP_ROWS)
            return SP_PASS;
        rest = set->rows[row];
    }
    return (sp_point)(row * SP_STRIDE + __builtin_ctz(rest));
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare their first argument. */
#define SP_EACH_POINT(point, set) \
    for (sp_point point = sp_points_next((set), SP_PASS); point; point = sp_points_next((set), point))
#define SP_EACH_COLOR(color) for (sp_color color = SP_BLACK; color <= SP_WHITE; color = (sp_color)(color + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

SP_API int sp_points_count(const sp_points *set);

/* An empty board. Both sides must be 1 to SP_MAX_SIZE. */
SP_API void sp_board_init(sp_board *board, int width, int height);
/* The points that hold `color`, which may be SP_EMPTY. */
SP_API sp_points sp_board_points(const sp_board *board, sp_color color);
/* All the stones of the chains that have a stone in `seeds`. */
SP_API sp_points sp_board_chains(const sp_board *board, const sp_points *seeds);

/* The point (x, y) of this board, or an SP_OFF_BOARD point that remembers its name. x and y are -99 to 99. */
SP_API sp_point sp_board_point(const sp_board *board, int x, int y);
/* Reads GTP (`D4`), SGF (`dp`) or `pass`, in any letter case. False if `text` is none of them; a point
 * outside the board is read, as SP_OFF_BOARD. */
SP_API SP_MUST_USE bool sp_point_parse(sp_point *out, const sp_board *board, sp_text text);
/* The GTP name, or `pass`. */
SP_API sp_name sp_point_name(const sp_board *board, sp_point point);

/* Reads `black`, `white`, `b` or `w`, in any letter case. */
SP_API SP_MUST_USE bool sp_color_parse(sp_color *out, sp_text text);
/* `black` or `white`; NULL for anything else. */
SP_API const char *sp_color_name(sp_color color);
/* `Black` or `White`, for sentences. */
SP_API const char *sp_color_title(sp_color color);

#endif
