/* The model's verdicts by node, for callers that have yet to move to outlook.h. */
#ifndef SP_LIFE_MODEL_H
#define SP_LIFE_MODEL_H

#include "life/model/network.h"
#include "life/model/outlook.h"

/* Log-odds for one node. */
typedef struct sp_prediction {
    float alive; /* a chain's: that players who stop here count it alive */
    float kept;  /* that it ends as its owner's (for a point, Black's) if play goes on */
} sp_prediction;

/* One prediction for each node of `graph`. NULL when out of memory. */
static inline sp_prediction *sp_model_run(sp_arena *arena, const sp_graph *graph, sp_vector_path path)
{
    int count = graph->chain_count + graph->point_count;
    const sp_claims *claims = sp_network_run(arena, graph, path);
    sp_prediction *predictions = claims ? SP_NEW(arena, sp_prediction, (size_t)count) : NULL;
    for (int node = 0; predictions && node < count; node++) {
        const int16_t *own = claims[node].views[0], *other = claims[node].views[1];
        int kept = own[SP_IF_FIRST] + own[SP_IF_SECOND] - other[SP_IF_FIRST] - other[SP_IF_SECOND];
        predictions[node] =
            (sp_prediction){(float)own[SP_IF_STOPPED] / SP_STATE_ONE, (float)kept / 2 / SP_STATE_ONE};
    }
    return predictions;
}

#endif
