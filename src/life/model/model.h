/* The learned model: a small graph network (docs/detection.md), trained by tools/train. */
#ifndef SP_LIFE_MODEL_H
#define SP_LIFE_MODEL_H

#include "life/model/graph.h"

/* Log-odds for one node. */
typedef struct sp_prediction {
    float alive; /* a chain's: that players who stop here count it alive */
    float kept;  /* that it ends as its owner's (for a point, Black's) if play goes on */
} sp_prediction;

/* Every path gives the same bits; they differ in speed alone. */
typedef enum sp_vector_path { SP_VECTOR_BASELINE, SP_VECTOR_AVX2, SP_VECTOR_AVX512 } sp_vector_path;

/* The widest path that this processor runs. It runs the narrower ones too. */
sp_vector_path sp_best_vector_path(void);

/* One prediction for each node of `graph`. NULL when out of memory. */
sp_prediction *sp_model_run(sp_arena *arena, const sp_graph *graph, sp_vector_path path);

/* Log-odds as a probability, without the maths library, whose last digits differ between machines. */
float sp_probability(float log_odds);

#endif
