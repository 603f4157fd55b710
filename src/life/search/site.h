/* The part of the board that a search reads, as a graph of at most 64 spots, so that a set is one word. */
#ifndef SP_LIFE_SEARCH_SITE_H
#define SP_LIFE_SEARCH_SITE_H

#include "life/search/search.h"
#include "life/tuning.h"

enum { SP_ATTACKER, SP_DEFENDER, SP_SIDES_OF_FIGHT };

enum { SP_MOST_SPOTS = 64 }; /* a spot is a point, or a whole chain of LARGE_CHAIN stones or more */

typedef uint64_t sp_spots;

/* NOLINTBEGIN(bugprone-macro-parentheses): declares its first argument. */
#define SP_EACH_SPOT(spot, set)                                                                          \
    for (sp_spots spot##_rest = (set), spot; spot##_rest && (spot = __builtin_ctzll(spot##_rest), true); \
         spot##_rest &= spot##_rest - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct sp_site {
    sp_point points[SP_MOST_SPOTS]; /* of a large chain, its first stone */
    sp_spots beside[SP_MOST_SPOTS];
    sp_spots all, large;
    sp_spots stones[SP_SIDES_OF_FIGHT];
    sp_spots anchors[SP_SIDES_OF_FIGHT]; /* where a stone of that side joins its safe stones */
} sp_site;

/* Draws the site around the problem's target. False if it does not fit. */
bool sp_site_find(sp_site *out, const sp_life_problem *problem);

/* The spots that stand for `points`, which are whole chains. */
sp_spots sp_site_spots(const sp_site *site, const sp_points *points);

static inline sp_spots sp_spot(sp_spots number)
{
    return (sp_spots)1 << number;
}

static inline sp_spots sp_spots_first(sp_spots set)
{
    return set & -set;
}

static inline bool sp_spots_several(sp_spots set)
{
    return (set & (set - 1)) != 0;
}

static inline int sp_spots_count(sp_spots set)
{
    /* The sets that are counted are small, and the baseline x86-64 has no instruction for it. */
    int count = 0;
    for (; set; set &= set - 1)
        count++;
    return count;
}

static inline sp_spots sp_site_around(const sp_site *site, sp_spots set)
{
    sp_spots around = 0;
    SP_EACH_SPOT(spot, set)
    around |= site->beside[spot];
    return around;
}

/* Some connected spots, and every spot next to one of them. */
typedef struct sp_patch {
    sp_spots spots, around;
} sp_patch;

/* The members of `within` that a path inside `within` joins to a member of `seeds`. */
static inline sp_patch sp_site_flood(const sp_site *site, sp_spots seeds, sp_spots within)
{
    sp_patch patch = {0};
    for (sp_spots fresh = seeds & within; fresh; fresh = patch.around & within & ~patch.spots) {
        patch.spots |= fresh;
        patch.around |= sp_site_around(site, fresh);
    }
    return patch;
}

#endif
