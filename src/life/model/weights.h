/* The layout of model.bin, which tools/train/network.py writes. */
#ifndef SP_LIFE_WEIGHTS_H
#define SP_LIFE_WEIGHTS_H

#include "life/model/graph.h"

enum {
    SP_VIEW = 32, /* numbers in one view of a node */
    SP_ROUNDS = 12,
    SP_WEIGHT_ONE = 4096, /* how a weight of one is stored */
    SP_STATE_ONE = 256,   /* and a state of one */
};

/* What one view claims at the end, for its colour. The numbers from SP_POOLED on are pooled over the board.
 */
enum { SP_IF_FIRST, SP_IF_SECOND, SP_IF_STOPPED, SP_EXTRA_POINTS, SP_POOLED, SP_CLAIMS = 16 };

enum { SP_SUMMARY = SP_CLAIMS - SP_POOLED + 4 /* numbers that describe the board for one colour */ };

/* What the board says for the side to move. */
enum { SP_CORRECTION, SP_PLAY_SPREAD, SP_NEAR_SPREAD, SP_FAR_SPREAD, SP_FAR_ODDS, SP_FAR_GAIN, SP_VERDICTS };

/* A layer is a matrix and then a bias. A round has two layers for chains, and two for the views of points. */
#define SP_LAYER(inputs, outputs) (((inputs) + 1) * (outputs))
#define SP_ROUND(width, lists) (SP_LAYER((width) + (lists)*SP_VIEW, width) + SP_LAYER(width, width))

typedef struct sp_weights {
    char version[64];
    int16_t embedding[SP_FEATURE_IDS][SP_VIEW];
    struct {
        int16_t chains[SP_ROUND(2 * SP_VIEW, SP_CHAIN_LISTS)], points[SP_ROUND(SP_VIEW, SP_POINT_LISTS)];
    } rounds[SP_ROUNDS];
    /* From a node's two views to the claims of both. */
    int16_t chain_head[SP_LAYER(2 * SP_VIEW, 2 * SP_CLAIMS)],
        point_head[SP_LAYER(2 * SP_VIEW, 2 * SP_CLAIMS)];
    /* The layers above are in the order of kernel.h, and their biases are stored as states. These two have
     * a plain row of weights for each input, and one for the bias. */
    int16_t board_hidden[SP_LAYER(2 * SP_SUMMARY, SP_VIEW)], board_head[SP_LAYER(SP_VIEW, SP_VERDICTS)];
} sp_weights;

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weights are stored little-endian");

const sp_weights *sp_trained_weights(void);

#endif
