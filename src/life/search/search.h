/* Exact local reading: can a group be captured however it is defended? See docs/adjudication.md. */
#ifndef SP_LIFE_SEARCH_H
#define SP_LIFE_SEARCH_H

#include "shinpan/life.h"
#include "shinpan/record.h"

enum { SP_LONGEST_VARIATION = 48 };

typedef struct sp_life_problem {
    const sp_board *board;
    const sp_rules *rules;
    sp_points target; /* whole chains of one colour */
    /* Whole chains of both colours that are believed to live, in seki or not; any of `target` are ignored.
     * The search still reads out those that have no eyes or liberties away from the fight. */
    sp_points safe;
    int budget; /* nodes */
    bool wants_variations;
    bool ignores_seki;     /* life in seki is then SP_ALIVE, which saves the longest proof */
    int most_empty_points; /* a larger site is not read; 0 for the most that can be */
} sp_life_problem;

/* Alternate moves, passes included. */
typedef struct sp_variation {
    sp_move moves[SP_LONGEST_VARIATION];
    int count;
} sp_variation;

typedef struct sp_life_answer {
    bool known; /* false if the group is not enclosed or the budget ran out; only `nodes` is then set */
    /* Dead even if its owner starts; alive or seki even if the opponent starts; else unsettled. */
    sp_status status;
    bool by_ko; /* unsettled because threats elsewhere would decide a ko, as in bent four under area rules */
    sp_points stones; /* the chains of the target that have this status: its largest, and usually all */
    int nodes;        /* spent; at most the budget */
    /* If wanted: best play when the opponent starts (unless dead) and when the owner does (unless it lives).
     */
    sp_variation attack, defence;
} sp_life_answer;

/* Whether the target lies in a site that is small enough to be read. */
bool sp_life_is_enclosed(const sp_life_problem *problem);

/* The same problem always gives the same answer. Fails only for lack of memory. */
SP_MUST_USE bool sp_life_search(sp_life_answer *out, const sp_life_problem *problem, sp_error *err);

/* Revises what was believed of the answer's stones. Unsettled ones stay in or out of the dead list. */
void sp_life_adopt(bool *dead, int *confidence, const sp_life_answer *answer);

#endif
