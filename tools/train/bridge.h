/* The calls that training makes into the library. */
#ifndef SP_TRAIN_BRIDGE_H
#define SP_TRAIN_BRIDGE_H

#include "shinpan/board.h"

sp_board bridge_board(int width, int height, const uint8_t *grid);
void bridge_grid(uint8_t *grid, const sp_board *board);

/* The model's graph of a grid; `counts` gets the numbers of chains, points and lists. */
SP_API bool bridge_graph(int32_t counts[3], int16_t *node_at, uint16_t *features, int32_t *list_starts,
                         uint16_t *links, int width, int height, const uint8_t *grid);

/* Given the first of `grids`, fills in one more after each move. A move is a grid index, or -1 to pass. */
SP_API void bridge_replay(uint8_t *grids, int width, int height, int first_color, const int16_t *moves,
                          int count);

/* Black's lead in half-points, without komi or prisoners, with the area owners and the stones in seki. */
SP_API int bridge_count(uint8_t *owners, uint8_t *seki, int width, int height, const uint8_t *grid,
                        const uint8_t *dead, const char *rules);

/* The rest change a grid and its labels in place, and are false if the result is of no use. */
enum { BRIDGE_UNKNOWN, BRIDGE_ALIVE, BRIDGE_DEAD, BRIDGE_SEKI };

/* Corrects the labels of the `wanted` stones by search. */
SP_API bool bridge_read_out(uint8_t *grid, uint8_t *labels, int width, int height, const uint8_t *wanted);

/* Changes a few points around one group, and labels it afresh. */
SP_API bool bridge_vary(uint8_t *grid, uint8_t *labels, int width, int height, int seed);

/* Takes a few groups to the edge of life and death, as the built model sees it, and leaves them unknown. */
SP_API bool bridge_strain(uint8_t *grid, uint8_t *labels, int width, int height, int seed);

/* Plays on at random until most points are filled, and labels every stone. */
SP_API bool bridge_scramble(uint8_t *grid, uint8_t *labels, int width, int height, int seed);

#endif
