/* Every threshold of `life`. Budgets are in nodes and never in time, so that every machine answers alike.
 * `make accuracy` shows what a change here does. */
#ifndef SP_LIFE_TUNING_H
#define SP_LIFE_TUNING_H

enum {
    /* Confidence, in percent. Only a proof gives 100. */
    MOST_CONFIDENCE = 99, /* the model's best, and that of a search, which takes its walls from the model */
    SURE_CONFIDENCE = 98, /* a chain below this is read out, and grouped apart from surer neighbours */
    UNSETTLED_CONFIDENCE = 60, /* whoever starts decides; the model only knows how players tend to count it */
    EVEN_CONFIDENCE = 50,      /* a verdict that was turned round to fit its neighbours */

    /* What is searched. */
    NODES_A_BOARD = 6000,
    NODES_AN_UNSURE_GROUP = 2000,
    NODES_A_CHECK = 300,      /* for a small enclosed group that the model is sure of */
    BEYOND_DOUBT = 4,         /* log-odds; a chain past this is not even checked */
    ENCLOSED_LIBERTIES = 6,   /* nor is a group with more */
    CONTESTED_OWNERSHIP = 50, /* a point that is less than half anybody's is contested */
    FEW_CONTESTED = 30,       /* with more, and one in so many of the board, it is the middle game */
    CONTESTED_SHARE = 8,
    OPEN_SHARE = 6,    /* so it is if one point in so many is open ground, */
    MIDGAME_SWING = 5, /* and who moves first makes so many half-points of difference */

    /* The site of a search. */
    MOST_EMPTY_POINTS = 40, /* a larger one is never solved within these budgets */
    ROOMY = 7,              /* an eye space that is a sure life, whatever is in it */
    ROOMY_BARE = 4,         /* the same with no enemy stone in it, near enough for a wall */
    RIVAL_STONES = 3,       /* so many enemy stones in a wall's eye space are read, not taken for dead */
    LARGE_CHAIN = 8,        /* no killing shape has so many stones, so whoever captures such a chain lives */
    MOST_EYES_TESTED = 6,   /* points; a region with more is not worth testing for false eyes */

    /* The solver. */
    KO_THREATS = 2,           /* enough to win a two-stage ko */
    DEEPEST_PROOF = 100,      /* moves; this bounds the stack */
    MERIT_URGENT = 15,        /* the order of reading: a capture, a rescue, a link to safety, an eye */
    MERIT_USEFUL = 7,         /* an atari, a liberty of the target, a solid move */
    MERIT_SLIGHT = 4,         /* each bit of room */
    MERIT_OF_HINT = 15,       /* for the move that refuted a sibling */
    CANDIDATES_PER_NODE = 12, /* a situation with more moves is charged more, so that nodes follow time */
    TRIVIAL_REFUTATION = 2,   /* the size of a proof that is one move and a verdict; a line leaves it out */
};

/* The model's outlook. */
#define PROVED_ALIVE 30.0F  /* log-odds */
#define SETTLED_SPREAD 0.6F /* points; a lead known this well shows who gets the last neutral point */

#endif
