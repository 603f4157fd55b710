/* Set algebra on points. Whole rows move at once, which the compiler turns into vector code. */
#ifndef SP_RULES_POINTS_H
#define SP_RULES_POINTS_H

#include "shinpan/board.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): declares its first argument. */
#define SP_EACH_NEIGHBOR(neighbor, point)   \
    for (int neighbor##_side = 0, neighbor; \
         neighbor##_side < 4 && (neighbor = (point) + SP_SIDES[neighbor##_side], true); neighbor##_side++)
/* NOLINTEND(bugprone-macro-parentheses) */

static const int SP_SIDES[4] = {-SP_STRIDE, -1, 1, SP_STRIDE};
static const int SP_DIAGONALS[4] = {-SP_STRIDE - 1, -SP_STRIDE + 1, SP_STRIDE - 1, SP_STRIDE + 1};

static inline sp_points sp_points_of(sp_point point)
{
    sp_points set = {{0}};
    sp_points_add(&set, point);
    return set;
}

static inline sp_points sp_points_or(sp_points a, sp_points b)
{
    for (int row = 0; row < SP_ROWS; row++)
        a.rows[row] |= b.rows[row];
    return a;
}

static inline sp_points sp_points_and(sp_points a, sp_points b)
{
    for (int row = 0; row < SP_ROWS; row++)
        a.rows[row] &= b.rows[row];
    return a;
}

static inline sp_points sp_points_xor(sp_points a, sp_points b)
{
    for (int row = 0; row < SP_ROWS; row++)
        a.rows[row] ^= b.rows[row];
    return a;
}

static inline sp_points sp_points_minus(sp_points a, sp_points b)
{
    for (int row = 0; row < SP_ROWS; row++)
        a.rows[row] &= ~b.rows[row];
    return a;
}

static inline bool sp_points_any(sp_points set)
{
    uint32_t any = 0;
    for (int row = 0; row < SP_ROWS; row++)
        any |= set.rows[row];
    return any != 0;
}

static inline bool sp_points_meet(sp_points a, sp_points b)
{
    return sp_points_any(sp_points_and(a, b));
}

static inline bool sp_points_equal(sp_points a, sp_points b)
{
    return !sp_points_any(sp_points_xor(a, b));
}

/* The first member in reading order, or SP_PASS. */
static inline sp_point sp_points_first(const sp_points *set)
{
    return sp_points_next(set, SP_PASS);
}

/* Every point next to a member. It may spill over the edge, so intersect it with points of the board. */
static inline sp_points sp_points_around(sp_points set)
{
    sp_points around = {{0}};
    for (int row = 1; row < SP_ROWS - 1; row++)
        around.rows[row] = set.rows[row] << 1 | set.rows[row] >> 1 | set.rows[row - 1] | set.rows[row + 1];
    return around;
}

/* Every point diagonal to a member. It may spill over the edge too. */
static inline sp_points sp_points_diagonal(sp_points set)
{
    sp_points diagonal = {{0}};
    for (int row = 1; row < SP_ROWS - 1; row++) {
        uint32_t beside = set.rows[row - 1] | set.rows[row + 1];
        diagonal.rows[row] = beside << 1 | beside >> 1;
    }
    return diagonal;
}

/* The members of `within` that a path inside `within` joins to a member of `seeds`. */
sp_points sp_points_flood(sp_points seeds, sp_points within);

/* Moves the connected part of `*rest` that has its first member to `*part`. False once `*rest` is empty. */
bool sp_points_take_part(sp_points *part, sp_points *rest);

/* The connected part of `set` with the most members; of equals, the first. */
sp_points sp_points_largest_part(sp_points set);

/* The members of `stones` that touch a member of the other colour. */
sp_points sp_board_contacts(const sp_board *board, sp_points stones);

/* Every point of the board. */
sp_points sp_board_all(const sp_board *board);

/* The stones of both colours. */
sp_points sp_board_stones(const sp_board *board);

#endif
