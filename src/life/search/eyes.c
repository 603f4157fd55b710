/* Verdicts that need no reading: stones that can never be captured, and regions with no room for two eyes. */
#include "life/search/fight.h"

/* Benson's unconditional life on the site's graph, where anchored stones live from the start. */
static sp_spots two_eyed(const sp_fight *fight, const sp_situation *now, int side, sp_spots anchored)
{
    const sp_site *site = fight->site;
    sp_spots own = now->stones[side], others = site->all & ~own, empty = others & ~now->stones[!side];
    sp_spots alive = own & ~anchored;
    if (!alive)
        return 0;
    sp_spots exposed = (empty & ~sp_site_around(site, alive)) | site->anchors[!side];
    sp_spots rest = others & ~sp_site_flood(site, exposed, others).spots;
    if (!sp_spots_several(rest & empty))
        return 0;
    sp_patch eyes[SP_MOST_SPOTS];
    int count = 0;
    for (; rest; rest &= ~eyes[count++].spots)
        eyes[count] = sp_site_flood(site, sp_spots_first(rest), rest);
    for (int before = -1; before != count && count >= 2;) {
        before = count;
        for (rest = alive; rest;) {
            sp_patch chain = sp_site_flood(site, sp_spots_first(rest), rest);
            rest &= ~chain.spots;
            int vital = 0;
            for (int i = 0; i < count; i++)
                vital += (eyes[i].spots & chain.around) &&
                         !(eyes[i].spots & (fight->suicide ? others : empty) & ~chain.around);
            if (vital < 2)
                alive &= ~chain.spots;
        }
        for (int i = count - 1; i >= 0; i--)
            if (eyes[i].around & own & ~alive & ~anchored)
                eyes[i] = eyes[--count];
    }
    return count >= 2 ? alive : 0;
}

static bool is_at_most_one_eye(const sp_site *site, sp_spots points)
{
    sp_spots others = points & (points - 1);
    return !others || (!sp_spots_several(others) && (site->beside[__builtin_ctzll(points)] & others));
}

/* Whether `side` could not live in `region`, which immortal enemy stones enclose, even with every move. The
 * enemy can fill each point that it reaches, so only the others can be eyes. One of those is false if some
 * part of the region has no second one. */
static bool is_hopeless(const sp_site *site, const sp_situation *now, const sp_glance *glance, int side,
                        sp_spots region)
{
    if (region & (site->anchors[side] | glance->immortal[side]))
        return false;
    if (!(region & now->stones[side]) && (region & glance->reach[!side]))
        return true; /* bare territory: the wall is safe, so it is not invaded */
    sp_spots eyes = region & ~glance->reach[!side] & ~now->stones[side];
    if (sp_spots_count(eyes) > MOST_EYES_TESTED)
        return false;
    for (sp_spots before = 0; before != eyes && !is_at_most_one_eye(site, eyes);) {
        before = eyes;
        for (sp_spots rest = region & ~eyes; rest;) {
            sp_patch part = sp_site_flood(site, sp_spots_first(rest), rest);
            rest &= ~part.spots;
            if (!sp_spots_several(part.around & before) && (part.spots & glance->reach[!side]))
                eyes &= ~part.around;
        }
    }
    return is_at_most_one_eye(site, eyes);
}

/* The members of `points` that `side` holds for good, as immortal stones or as territory. */
static sp_spots secured(const sp_site *site, const sp_situation *now, const sp_glance *glance, int side,
                        sp_spots points)
{
    sp_spots held = points & glance->immortal[side];
    for (sp_spots rest = glance->reach[side] ? points & ~held : 0; rest;) {
        sp_spots region =
            sp_site_flood(site, sp_spots_first(rest), site->all & ~glance->immortal[side]).spots;
        rest &= ~region;
        if (is_hopeless(site, now, glance, !side, region))
            held |= points & region;
    }
    return held;
}

static void find_immortal(sp_glance *glance, const sp_fight *fight, const sp_situation *now, int side)
{
    const sp_site *site = fight->site;
    sp_patch anchored = sp_site_flood(site, site->anchors[side], now->stones[side]);
    sp_spots living = two_eyed(fight, now, side, anchored.spots);
    glance->immortal[side] = anchored.spots | living;
    glance->reach[side] = site->anchors[side] | anchored.around | sp_site_around(site, living);
}

/* Whether a chain of the target has a link to immortal stones for each move that the attacker has first, and
 * one more. */
static bool can_link_up(const sp_fight *fight, const sp_situation *now, const sp_glance *glance)
{
    sp_spots links = glance->reach[SP_DEFENDER] & ~now->stones[SP_ATTACKER] & ~now->stones[SP_DEFENDER];
    for (sp_spots rest = links ? fight->target & now->stones[SP_DEFENDER] : 0; rest;) {
        sp_patch chain = sp_site_flood(fight->site, sp_spots_first(rest), now->stones[SP_DEFENDER]);
        rest &= ~chain.spots;
        if (now->mover == SP_DEFENDER ? chain.around & links : sp_spots_several(chain.around & links))
            return true;
    }
    return false;
}

sp_glance sp_fight_glance(const sp_fight *fight, const sp_situation *now)
{
    const sp_site *site = fight->site;
    sp_glance glance = {.winner = SP_DEFENDER};
    find_immortal(&glance, fight, now, SP_DEFENDER);
    find_immortal(&glance, fight, now, SP_ATTACKER);
    if ((fight->target & glance.immortal[SP_DEFENDER]) || can_link_up(fight, now, &glance) ||
        secured(site, now, &glance, SP_DEFENDER, fight->target & ~now->stones[SP_DEFENDER]))
        return glance;
    glance.winner =
        secured(site, now, &glance, SP_ATTACKER, fight->target) == fight->target ? SP_ATTACKER : SP_UNDECIDED;
    return glance;
}
