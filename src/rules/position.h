/* A board that knows its chains, for playing moves quickly. It has no history and judges no ko.
 * A plain value: a search copies it to try a move. */
#ifndef SP_RULES_POSITION_H
#define SP_RULES_POSITION_H

#include "base/numbers.h"
#include "rules/points.h"

typedef struct sp_position {
    sp_board board;
    uint64_t hash;             /* of the stones alone */
    sp_point chain[SP_POINTS]; /* the stone that names this stone's chain; 0 where there is no stone */
    sp_point next[SP_POINTS];  /* a ring through each chain */
    /* By the chain's name: */
    uint16_t size[SP_POINTS];
    uint16_t
        breaths[SP_POINTS]; /* pairs of a stone and an empty neighbour; 0 exactly when there is no liberty */
} sp_position;

/* NOLINTBEGIN(bugprone-macro-parentheses): declares its first argument. */
#define SP_EACH_STONE(stone, position, member)                            \
    for (sp_point stone##_first = (member), stone = stone##_first; stone; \
         stone = (position)->next[stone] == stone##_first ? 0 : (position)->next[stone])
/* NOLINTEND(bugprone-macro-parentheses) */

static inline uint64_t sp_stone_hash(sp_point point, sp_color color)
{
    return sp_mix((uint64_t)point * 4 + color);
}

/* A stone of a chain that has no liberty, which no position may hold; or SP_PASS. */
sp_point sp_board_smothered_stone(const sp_board *board);

void sp_position_init(sp_position *position, const sp_board *board);

/* Puts a stone on an empty point and takes off what it captures or, in a suicide, its own chain (which leaves
 * `point` empty). Returns how many stones came off, and lists them in `removed` unless that is NULL. */
int sp_position_play(sp_position *position, sp_point point, sp_color color, sp_point *removed);

/* The chains that such a stone would take off, by name; returns how many (up to 4). Sets `*suicide` if they
 * are its own, which may then be none. */
int sp_position_preview(sp_point chains[4], bool *suicide, const sp_position *position, sp_point point,
                        sp_color color);

/* Lists the liberties of the chain at `stone`, stopping at `most`. Returns how many it listed. */
int sp_position_liberties(sp_point *liberties, int most, const sp_position *position, sp_point stone);

#endif
