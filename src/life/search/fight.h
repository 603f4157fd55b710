/* The game that a search plays in its site: who has won, and which moves there are.
 *
 * The defender wins by keeping any one point of the target, as a stone or as territory. So stones whose
 * capture lets their owner play there for good, as in a snapback or a nakade, are not dead. */
#ifndef SP_LIFE_SEARCH_FIGHT_H
#define SP_LIFE_SEARCH_FIGHT_H

#include "life/search/site.h"

enum {
    SP_UNDECIDED = -1,
    SP_PASSING = SP_MOST_SPOTS, /* in place of a spot */
    SP_MOST_CANDIDATES = SP_MOST_SPOTS + 1,
};

typedef struct sp_fight {
    const sp_site *site;
    sp_spots target;
    bool needs_two_eyes; /* a standoff or a cycle, which otherwise saves the defender, then does not */
    bool pass_for_ko;    /* a ko ban lasts until a pass is made for it, and not for one move */
    bool suicide;
    int ko_master; /* the side that has the situation's threats */
} sp_fight;

typedef struct sp_situation {
    sp_spots stones[SP_SIDES_OF_FIGHT];
    sp_spots banned[SP_SIDES_OF_FIGHT]; /* kos that this side may not retake */
    int mover;
    int threats; /* each lets the ko master retake at once */
} sp_situation;

/* What can be seen in a situation at a glance, without reading. */
typedef struct sp_glance {
    int winner;                           /* a side, or SP_UNDECIDED */
    sp_spots immortal[SP_SIDES_OF_FIGHT]; /* stones that can never be captured */
    sp_spots reach[SP_SIDES_OF_FIGHT];    /* where a new stone would be immortal too */
} sp_glance;

typedef struct sp_candidate {
    sp_situation after;
    int spot;
    int merit; /* a guess at its merit, for the order of reading */
    bool self_atari;
} sp_candidate;

sp_glance sp_fight_glance(const sp_fight *fight, const sp_situation *now);

/* Lists the mover's moves, leaving out only those that another is sure to match. Returns how many. */
int sp_fight_candidates(sp_candidate candidates[SP_MOST_CANDIDATES], const sp_fight *fight,
                        const sp_situation *now, const sp_glance *glance);

/* The side that would win if both passed. */
static inline int sp_fight_content_side(const sp_fight *fight, const sp_situation *now)
{
    return !fight->needs_two_eyes && (now->stones[SP_DEFENDER] & fight->target) ? SP_DEFENDER : SP_ATTACKER;
}

#endif
