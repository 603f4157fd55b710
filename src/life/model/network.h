/* Runs the graph network, in 16-bit integers. */
#ifndef SP_LIFE_NETWORK_H
#define SP_LIFE_NETWORK_H

#include "life/model/weights.h"

/* What a node's two views claim, with SP_STATE_ONE for one. */
typedef struct sp_claims {
    int16_t views[2][SP_CLAIMS];
} sp_claims;

/* Every path gives the same bits; they differ in speed alone. */
typedef enum sp_vector_path { SP_VECTOR_BASELINE, SP_VECTOR_AVX2, SP_VECTOR_AVX512 } sp_vector_path;

/* The widest path that this processor runs. It runs the narrower ones too. */
sp_vector_path sp_best_vector_path(void);

/* The claims of each node of `graph`. NULL when out of memory. */
const sp_claims *sp_network_run(sp_arena *arena, const sp_graph *graph, sp_vector_path path);

#endif
