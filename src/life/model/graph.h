/* A board as the model sees it. Training reads the same graph, so this is the only place that computes it.
 *
 * A node is a chain, a dragon of several chains, or an empty point. It has two views, one for each colour,
 * and every feature and link is stated relative to a view's colour. The graph is therefore the same under
 * rotation, mirroring and a swap of colours, and fits any board size. What Benson's proof has settled is left
 * out: one node for each colour stands for all its unconditionally living chains. */
#ifndef SP_LIFE_GRAPH_H
#define SP_LIFE_GRAPH_H

#include "life/benson.h"

enum {
    SP_VIEW_FEATURES = 13, /* features in one view */
    SP_FEATURE_IDS = 1152, /* every feature is a number below this; 0 is none */
    SP_CHAIN_LISTS = 7,    /* lists of linked views for one chain */
    SP_POINT_LISTS = 5,    /* and for one view of a point */
    SP_PROVED_NODES = 2,   /* the first nodes: Black's proved chains, then White's */
};

/* Chains and then dragons, which count as chains here, come before points. Node n has views 2n and 2n + 1:
 * for a chain its owner's and then the opponent's, and for a point Black's and then White's. */
typedef struct sp_graph {
    int chain_count, point_count;
    int16_t node_at[SP_POINTS]; /* -1 in the frame, and in territory that is secured by proof */
    int16_t *dragon_of;         /* by a chain's node: the node of its dragon, or its own if it is alone */
    uint16_t (*features)[SP_VIEW_FEATURES];
    int list_count;
    int32_t *list_starts; /* list i is links[list_starts[i]] up to links[list_starts[i + 1]] */
    uint16_t *links;      /* views */
} sp_graph;

/* `proofs` is indexed by colour. False when out of memory. */
SP_MUST_USE bool sp_graph_build(sp_graph *out, sp_arena *arena, const sp_board *board,
                                const sp_unconditional proofs[SP_COLORS]);

#endif
