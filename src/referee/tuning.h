/* Every threshold of `referee`. `make accuracy` shows what a change here does. */
#ifndef SP_REFEREE_TUNING_H
#define SP_REFEREE_TUNING_H

#include "life/tuning.h"

enum {
    /* Certainty. Confidence is in percent, and lean runs to 100. */
    DOUBTFUL_BELOW = 95,
    SETTLED_LEAN = 60, /* a point that leans less is still anybody's */
    FIRM_LEAN = 90,
    NOISE_IN_LEAN = 8,
    ABANDONED_SHARE = 7, /* one point in so many still open means that the game stopped in the middle */

    /* Disputes. */
    OBJECTING_CONFIDENCE = 90, /* from here the model alone objects to an agreed list */
    NODES_A_RULING = 120000,
    NODES_A_DISPUTE = 60000,
    NODES_A_SURE_DISPUTE = 25000, /* where search would only add the line of play */
    NODES_UNCONTESTED = 8000,
    MOST_SEARCHES = 32,
    SHORTEST_LONG_CYCLE = 4, /* eternal life */

    /* The audit and the explanation. */
    MOST_RECOUNTS = 160,
    MOST_GROUPS_NAMED = 3,
    MOST_SPOKEN_DISPUTES = 12,
    MOST_SPOKEN_POINTS = 8,
};

#endif
