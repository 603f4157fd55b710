/* Which chains a run of ataris captures. A ladder can cross the board, further than the model sees. */
#ifndef SP_LIFE_LADDERS_H
#define SP_LIFE_LADDERS_H

#include "shinpan/board.h"

typedef struct sp_ladders {
    sp_points caught; /* in atari with no escape, or with two liberties and lost to the next move */
    sp_points starts[SP_COLORS]; /* that next move, by the colour that plays it */
} sp_ladders;

/* Reads the chains that have a stone in `wanted`. False when out of memory. */
SP_MUST_USE bool sp_ladders_read(sp_ladders *out, sp_arena *arena, const sp_board *board,
                                 const sp_points *wanted);

#endif
