/* Finds dead stones that would live in seki, because the chain around them ran out of liberties to take them
 * with. */
#ifndef SP_FINISH_STANDOFF_H
#define SP_FINISH_STANDOFF_H

#include "finish/choices.h"

/* The liberty of the guarded chain at `stone` after whose loss it could no longer capture some dead stones,
 * or any liberty if it cannot even now. SP_PASS if there is none. Adds the moves that it tries to `work`.
 *
 *     X . X n O      With White at n, Black at a would be self-atari.
 *     X X X X O      So Black must play a first, and then capture.
 *     o o X X O
 *     . o a X O */
sp_point sp_find_standoff(sp_tactics_board *board, int64_t *work, sp_point stone);

#endif
