/* Every threshold of `referee`. `make accuracy` shows what a change here does. */
#ifndef SP_REFEREE_TUNING_H
#define SP_REFEREE_TUNING_H

#include "life/tuning.h"

enum {
    /* Doubts about groups. Confidence is in percent. */
    DOUBTFUL_BELOW = 95,
    DECISIVE_SITE_POINTS =
        12, /* a group on which the winner depends is read if its site has no more empty points */
    SOUND_LIBERTIES = 3, /* unless it has two eyes, each walled by chains with so many liberties */
    RACING_STONES = 5,   /* a smaller dead chain is a killing shape or a stray, and no rival */
    DECISIVE_NODES_BY_AREA =
        54000, /* over the board's points, where the model is sure: a large board has many such groups */
    LARGEST_KILLING_SHAPE = 6, /* the rabbity six */
    NODES_FOR_DOUBTS = 6000,

    /* Doubts about borders. Ownership runs to 100. */
    SETTLED_OWNERSHIP = 60, /* a point that is held less is still anybody's */
    ABANDONED_SHARE = 7,    /* one point in so many still open means that the game stopped in the middle */
    WIDEST_GAP = 4,         /* stones that close one side's ground */
    MOST_GAPS = 4,          /* that are named */

    /* Doubts about play. */
    POSSIBLE_GAIN = 8,   /* ownership by which the model differs from the count; less is noise */
    LIKELY_GAIN = 45,    /* from here a point is at stake whatever the model's lead says */
    FAIR_CHANCE = 30,    /* thousandths; a gain that is less likely raises no doubt */
    LEAD_SLACK = 3,      /* half-points by which that lead may be out on a settled board */
    MOST_PER_STAKE = 10, /* points that it may fear for each that the owners show at stake */
    CLOSE_MARGIN = 5,    /* half-points; a game that was passed with a wider margin is not finished to see, */
    HINT_OF_GAIN = 25,   /* nor is one in which the model expects less, in hundredths of a point */

    /* Disputes. */
    OBJECTING_CONFIDENCE = 90, /* from here the model alone objects to an agreed list */
    MOST_EVIDENT_LOOSE = 2,    /* a list is reviewed if more neutral points lie clear of either colour, */
    MOST_EVIDENT_EYE = 1,      /* or if the dead stones of a colour enclose more points */
    NODES_A_RULING = 120000,
    NODES_A_DISPUTE = 60000,
    NODES_A_SURE_DISPUTE = 25000, /* where search would only add the line of play */
    NODES_UNCONTESTED = 3000,
    MOST_SEARCHES = 32,
    SHORTEST_LONG_CYCLE = 4, /* eternal life */

    /* The audit and the explanation. */
    FAR_MARGIN =
        40, /* half-points between the recorded margin and the recount, past which a person should look */
    MOST_SPOKEN_DOUBTS = 6,
    MOST_RECOUNTS = 160,
    MOST_GROUPS_NAMED = 3,
    MOST_SPOKEN_DISPUTES = 12,
    MOST_SPOKEN_POINTS = 8,
};

/* The estimate. */
#define HANDICAP_STONE 13.0F  /* points: twice a fair komi */
#define EDGE_A_STONE 0.02F    /* of each open point, for each stone of handicap */
#define MOST_STONES_OF_EDGE 9 /* a larger handicap adds no more edge */
#define PRICE_OF_SAFETY 0.1F  /* of each open point, which a clear leader gives up, */
#define MOST_FOR_SAFETY 1.2F  /* up to so many spreads; from 2.7, more komi could favour Black */
#define NEVER_SURE 0.001      /* the least chance that an estimate leaves either side */
#define LADDER_WINS 0.99      /* in Capture Go, for a mover who can start one that works */

#endif
