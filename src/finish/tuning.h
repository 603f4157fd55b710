/* Every threshold of `finish`. Work is in moves tried and never in time, so that every machine answers alike.
 * `make accuracy` shows what a change here does. */
#ifndef SP_FINISH_TUNING_H
#define SP_FINISH_TUNING_H

enum {
    /* What can be finished. */
    LITTLE_GROUND = 4,  /* so many open points can always be played out, */
    MIDGAME_SHARE = 10, /* and so can one in so many of the board, */
    GAP_SHARE = 50,     /* or one side's ground behind a gap, and one more for so many points of the board */
    MOST_ZONES = 64,
    MOST_FINISHING_MOVES = 200,
    MOST_ATTEMPTS = 3, /* each reserves the links that the one before lost */

    /* Budgets. Each doubling of MOVE_WORK gives about 0.1% more exact professional results. */
    PLAN_WORK = 0,        /* to rank a zone, beyond playing it out once for each side */
    MOVE_WORK = 4000,     /* to weigh it at the start, and to choose a move in it */
    OVERRUN_WORK = 30000, /* past a budget, before even the first line is dropped */
    READING_WORK = 1000,  /* to find how one chain is captured */
    SEARCH_WORK = 200000, /* in all; from here on, zones are played out without search */
    MOST_WORK = 400000,   /* in all; from here on, the board is given up as unfinished */

    /* What other steps cost, in moves tried. */
    TURN_WORK = 400,
    DIVISION_WORK = 12,
    RANKING_WORK = 4,
    LOOK_UP_WORK = 4,

    /* The search of a zone. */
    DEEPEST_CHOICE = 8,   /* moves; later ones are only the likeliest */
    FULLY_READ_MOVES = 2, /* after these only ataris are read; a third gains nothing */
    LONGEST_PLAY = 60,
    MOST_PROTECTIONS_TRIED = 4,
    MOST_FILLS_TRIED = 6,
    RACE_PENALTY = 1,      /* points, for letting a capturing race arise */
    HOPELESS_PENALTY = 10, /* and a threat that nothing meets; the owner would have seen either coming */

    /* Tactics. */
    MOST_LIBERTIES_READ = 5, /* a chain with more is safe */
    WEAK_LIBERTIES = 3,      /* a chain with more falls only in a race */
    RECENT_MOVES = 3,        /* a chain beside one of these is in the fight */
    LONGEST_LINE = 24,
    LONGEST_APPROACH = 10, /* moves in a row that taking dead stones may need */
    ROOM_TO_ESCAPE = 3,    /* liberties, with which an extension is tried before any other answer is listed */

    /* The order in which an attack is answered. A move's own liberties, up to six, are added to most. */
    TRY_CAPTURE = 30,
    TRY_ATTACKERS_POINT = 22, /* and a counter-attack that is quick enough, less its victim's liberties */
    TRY_LIBERTY = 20,
    TRY_BESIDE_ATTACK = 11,
    TRY_NEARBY = 10,
    TRY_HELPER = 8,
    TRY_LAST = 5,
};

#endif
