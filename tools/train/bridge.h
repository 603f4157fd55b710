/* The calls that training makes into the library. */
#ifndef SP_TRAIN_BRIDGE_H
#define SP_TRAIN_BRIDGE_H

#include "rounds.h"

sp_board bridge_board(int width, int height, const uint8_t *grid);
void bridge_grid(uint8_t *grid, const sp_board *board);

/* Many graphs as one. The caller zeroes the arrays, and batches.py has the same structure. */
typedef struct bridge_batch {
    int32_t chains, points; /* nodes, with padding */
    uint16_t (*features)[SP_VIEW_FEATURES];
    int32_t *tile_starts[2], *views[2]; /* as in rounds_rows, for chains and for points */
    uint16_t *slots[2];
    int32_t *position_of; /* by node; left alone for padding and for proved chains */
    bool *is_white;       /* by node */
    int32_t *node_at;     /* by point of the grids; -1 where proof has settled it */
    float *proved_leads;  /* by position: Black's lead in those points */
} bridge_batch;

/* Joins `count` grids, which follow one another. `sizes` has the height and width of each. */
SP_API bool bridge_join(bridge_batch *batch, int count, const uint8_t (*sizes)[2], const uint8_t *grids);

/* Given the first of `grids`, fills in one more after each move. A move is a grid index, or -1 to pass. */
SP_API void bridge_replay(uint8_t *grids, int width, int height, int first_color, const int16_t *moves,
                          int count);

/* Black's lead in half-points, without komi or prisoners, with the area owners and the stones in seki. */
SP_API int bridge_count(uint8_t *owners, uint8_t *seki, int width, int height, const uint8_t *grid,
                        const uint8_t *dead, const char *rules);

/* KataGo's input planes for `count` grids, each with its side to move. */
SP_API bool bridge_teacher_planes(uint8_t *planes, int count, int width, int height, const uint8_t *grids,
                                  const uint8_t *movers);

/* Scales and shifts each channel of `rows` points, and cuts the results down to bytes. */
SP_API void bridge_teacher_rectify(uint8_t *out, const float *in, int rows, int channels, const float *scales,
                                   const float *biases);

enum { BRIDGE_UNKNOWN, BRIDGE_ALIVE, BRIDGE_DEAD, BRIDGE_SEKI, BRIDGE_UNSETTLED };

/* The fate of the stones labelled dead, among those labelled alive. Unknown if they do not share one, or a ko
 * decides it. */
SP_API int bridge_fate(const uint8_t *grid, const uint8_t *labels, int width, int height);

/* The rest change a grid and its labels in place, and are false if the result is of no use. */

/* Changes a few points around one group, and labels it afresh. */
SP_API bool bridge_vary(uint8_t *grid, uint8_t *labels, int width, int height, int seed);

/* Harms a living group or helps a dead one by a few points. The labels are then out of date. */
SP_API bool bridge_strain(uint8_t *grid, uint8_t *labels, int width, int height, int seed);

/* Takes eye space from the large living groups that have little, until each may have one eye or two. */
SP_API bool bridge_starve(uint8_t *grid, uint8_t *labels, int width, int height, int seed);

/* Takes off the chains that have no liberty. */
SP_API bool bridge_mend(uint8_t *grid, uint8_t *labels, int width, int height, int seed);

/* Plays on at random until most points are filled, and labels every stone. */
SP_API bool bridge_scramble(uint8_t *grid, uint8_t *labels, int width, int height, int seed);

#endif
