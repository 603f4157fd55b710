/* Games to count and to finish: from a diagram, or at random. */
#ifndef SP_TESTS_GAMES_H
#define SP_TESTS_GAMES_H

#include "shinpan/count.h"
#include "support/support.h"

/* Replays `record`, failing the test at an illegal move. */
sp_game *game_of(sp_arena *arena, const sp_record *record);

/* Plays a move for the side to move, failing the test unless it is legal. */
void play_legally(sp_game *game, sp_point point);

/* Both counts of the game as it stands. */
sp_counts counts_of(const sp_game *game, sp_points dead);

/* A legal point of `among` for the side to move, at random; SP_PASS if there is none. */
sp_point random_legal_point(uint64_t *seed, const sp_game *game, sp_points among);

/* Each chain with a chance of one in `odds`. */
sp_points random_chains(uint64_t *seed, const sp_board *board, unsigned odds);

#endif
