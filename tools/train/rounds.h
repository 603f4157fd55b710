/* The network's rounds, forwards and backwards, for a batch of graphs. PyTorch does the rest of training, but
 * would spend most of its time here moving small rows about. Needs AVX-512 with bfloat16. */
#ifndef SP_TRAIN_ROUNDS_H
#define SP_TRAIN_ROUNDS_H

#include "life/model/graph.h"

#define WIDE __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,avx512bf16")))

enum {
    VIEW = 32,
    TILE = 32, /* rows taken at once; a batch has whole tiles of chains and of points' views */
    BUNDLE =
        4, /* links taken at once; a tile has whole bundles, padded with links to the list after its last */
};

typedef uint16_t bfloat;

/* The links of a batch's chains, or of its points' views. network.py has the same two structures. */
typedef struct rounds_rows {
    int32_t count, first_view;
    const int32_t *tile_starts; /* into the next two */
    const int32_t *views;
    const uint16_t *slots; /* the list that hears each view, counted from the start of the tile */
} rounds_rows;

/* One round for one kind of row. A matrix has each two rows interleaved; `back` is that of its transpose. */
typedef struct rounds_layer {
    const bfloat *matrix, *back;
    const float *bias;
    float *matrix_gradient, *bias_gradient;
    bfloat *inputs; /* kept from the forward pass */
} rounds_layer;

/* `states` has room for all views before the first round and after each; `rows` and each round's `layers` are
 * the chains' and then the points'. */
SP_API void rounds_forward(bfloat *states, int views, int rounds, const rounds_rows rows[2],
                           const rounds_layer (*layers)[2][2], const float *embedding,
                           const uint16_t *features);

/* `gradients` has that of the last states, followed by zeroed room for two more. Adds to the weights'
 * gradients.
 */
SP_API void rounds_backward(float *gradients, const bfloat *states, int views, int rounds,
                            const rounds_rows rows[2], const rounds_layer (*layers)[2][2],
                            float *embedding_gradient, const uint16_t *features);

#endif
