/* The moves of a local fight, with its ko rule, and a guess at which are worth reading first. */
#include "base/numbers.h"
#include "life/search/fight.h"

typedef struct chain {
    sp_spots stones, liberties;
    int liberty_count;
} chain;

/* One situation, seen by its mover. */
typedef struct view {
    const sp_fight *fight;
    const sp_site *site;
    const sp_situation *now;
    const sp_glance *glance;
    sp_spots empty;
    sp_spots loose;     /* stones that may yet be captured and that bear on the target */
    sp_spots eye_space; /* where the defender could still have an eye */
    sp_spots beside_target;
    const chain *chain_at[SP_MOST_SPOTS];
    chain chains[SP_MOST_SPOTS];
} view;

/* What a stone would do. */
typedef struct stone_effect {
    sp_spots joined, liberties, captured;
    sp_spots rescued, ataris; /* own stones that were in atari; enemy stones that now are */
    int own_chains;           /* loose ones beside it */
    bool immortal;
} stone_effect;

static void find_chains(view *seen)
{
    int count = 0;
    for (int side = 0; side < SP_SIDES_OF_FIGHT; side++) {
        for (sp_spots rest = seen->loose & seen->now->stones[side]; rest; count++) {
            sp_patch patch = sp_site_flood(seen->site, sp_spots_first(rest), rest);
            rest &= ~patch.spots;
            seen->chains[count] =
                (chain){patch.spots, patch.around & seen->empty, sp_spots_count(patch.around & seen->empty)};
            SP_EACH_SPOT(stone, patch.spots)
            seen->chain_at[stone] = &seen->chains[count];
            if (side == SP_DEFENDER && (patch.spots & seen->fight->target))
                seen->beside_target |= patch.around;
        }
    }
}

static stone_effect effect_of(const view *seen, int spot)
{
    int mover = seen->now->mover;
    sp_spots stone = sp_spot(spot), beside = seen->site->beside[spot];
    stone_effect made = {.joined = stone, .liberties = beside & seen->empty};
    made.immortal = (seen->glance->reach[mover] & stone) != 0;
    for (sp_spots rest = beside & seen->loose; rest;) {
        const chain *next = seen->chain_at[__builtin_ctzll(rest)];
        sp_spots left = next->liberties & ~stone;
        rest &= ~next->stones;
        if (next->stones & seen->now->stones[mover]) {
            made.joined |= next->stones;
            made.liberties |= left;
            made.rescued |= left ? 0 : next->stones;
            made.own_chains++;
        } else if (!left) {
            made.captured |= next->stones;
        } else {
            made.ataris |= sp_spots_several(left) ? 0 : next->stones;
        }
    }
    if (made.captured) {
        made.liberties |= sp_site_around(seen->site, made.joined) & made.captured;
        made.immortal |= (made.captured & seen->site->large) != 0;
    }
    return made;
}

static bool is_self_atari(const stone_effect *made)
{
    return !made->immortal && !made->captured && !sp_spots_several(made->liberties);
}

static void remove_stones(sp_situation *after, const sp_site *site, int owner, sp_spots stones)
{
    after->stones[owner] &= ~stones;
    after->stones[!owner] |= stones & site->large;
}

static sp_situation turn_over(const sp_fight *fight, const sp_situation *now)
{
    sp_situation after = *now;
    after.mover = !now->mover;
    if (!fight->pass_for_ko)
        after.banned[now->mover] = 0;
    return after;
}

/* False if the move is illegal. */
static bool play(sp_situation *after, const view *seen, sp_spots stone, const stone_effect *made)
{
    const sp_fight *fight = seen->fight;
    int mover = seen->now->mover;
    *after = turn_over(fight, seen->now);
    after->stones[mover] |= stone;
    after->banned[SP_ATTACKER] &= ~stone;
    after->banned[SP_DEFENDER] &= ~stone;
    if (!made->immortal && !made->liberties) {
        remove_stones(after, seen->site, mover, made->joined);
        return fight->suicide && made->joined != stone;
    }
    remove_stones(after, seen->site, !mover, made->captured);
    if (made->immortal || made->joined != stone || made->liberties != made->captured ||
        sp_spots_several(made->captured))
        return true;
    after->banned[!mover] |= made->captured;
    return !(seen->now->banned[mover] & stone) || (mover == fight->ko_master && after->threats-- > 0);
}

/* The defender gains most by finishing an eye, and either side by playing where eyes could be divided.
 *
 *     . a . O X      a touches two points of eye space, and would finish both as eyes.
 *     O O O O X */
static int merit_for_eyes(const view *seen, int spot)
{
    int merit = 0;
    SP_EACH_SPOT(eye, seen->site->beside[spot] & seen->eye_space)
    {
        bool finishes = !(seen->site->beside[eye] & ~seen->now->stones[SP_DEFENDER] & ~sp_spot(spot));
        merit += finishes && seen->now->mover == SP_DEFENDER ? MERIT_URGENT : MERIT_SLIGHT;
    }
    return merit;
}

/* Ordinary Go sense, which decides only the order of reading. */
static int merit_of(const view *seen, int spot, const stone_effect *made)
{
    sp_spots stone = sp_spot(spot), beside = seen->site->beside[spot];
    bool self_atari = is_self_atari(made), fills_eye = !(beside & ~seen->now->stones[seen->now->mover]);
    int urgent = (made->captured != 0) + (made->rescued && !self_atari) + made->immortal +
                 (made->own_chains > 1) - self_atari;
    int useful = (made->ataris != 0) + (made->own_chains > 0) + ((seen->beside_target & stone) != 0) -
                 fills_eye - self_atari;
    int slight = sp_spots_count(beside & seen->empty) +
                 (made->immortal ? 0 : sp_min(sp_spots_count(made->liberties), 4) / 2);
    return MERIT_URGENT * urgent + MERIT_USEFUL * useful + MERIT_SLIGHT * slight + merit_for_eyes(seen, spot);
}

/* The chain for which `spot` is a liberty and nothing more, lying against immortal enemy stones; or NULL. Its
 * owner gains nothing there, and the enemy loses nothing by filling such liberties in a fixed order.
 *
 *     . . O a X      Only Black plays at a or b, and only at a.
 *     O O O b X */
static const chain *owner_of_outside_liberty(const view *seen, int spot)
{
    const sp_glance *glance = seen->glance;
    sp_spots stone = sp_spot(spot), beside = seen->site->beside[spot];
    if (!(beside & seen->loose))
        return NULL;
    const chain *first = seen->chain_at[__builtin_ctzll(beside & seen->loose)];
    int owner = (first->stones & seen->now->stones[SP_DEFENDER]) != 0;
    bool outside = !(beside & ~first->stones & ~glance->immortal[!owner]) &&
                   (glance->reach[!owner] & stone) && !(glance->reach[owner] & stone);
    return outside ? first : NULL;
}

/* The content side may always pass. The other does so only to lift a ko ban. */
static int add_passes(sp_candidate *candidates, const sp_fight *fight, const sp_situation *now)
{
    int mover = now->mover, count = 0;

    sp_candidate pass = {.after = turn_over(fight, now), .spot = SP_PASSING};
    SP_EACH_SPOT(ko, now->banned[mover])
    {
        candidates[count] = pass;
        candidates[count++].after.banned[mover] &= ~sp_spot(ko);
    }
    if (!count && mover == sp_fight_content_side(fight, now))
        candidates[count++] = pass;
    return count;
}

int sp_fight_candidates(sp_candidate candidates[SP_MOST_CANDIDATES], const sp_fight *fight,
                        const sp_situation *now, const sp_glance *glance)
{
    const sp_site *site = fight->site;
    sp_spots immortal = glance->immortal[SP_ATTACKER] | glance->immortal[SP_DEFENDER];
    sp_spots zone = sp_site_flood(site, fight->target, site->all & ~immortal).spots;
    view seen;
    seen.fight = fight;
    seen.site = site;
    seen.now = now;
    seen.glance = glance;
    seen.empty = site->all & ~now->stones[SP_ATTACKER] & ~now->stones[SP_DEFENDER];
    seen.loose = zone & ~seen.empty;
    seen.eye_space = zone & ~glance->reach[SP_ATTACKER] & ~now->stones[SP_DEFENDER];
    seen.beside_target = 0;
    find_chains(&seen);

    int count = 0;
    sp_spots being_filled = 0;
    SP_EACH_SPOT(spot, zone & seen.empty)
    {
        const chain *owner = owner_of_outside_liberty(&seen, (int)spot);
        if (owner && (owner->stones & (being_filled | now->stones[now->mover])))
            continue;
        being_filled |= owner ? owner->stones : 0;
        stone_effect made = effect_of(&seen, (int)spot);
        if (!play(&candidates[count].after, &seen, sp_spot(spot), &made))
            continue;
        candidates[count].spot = (int)spot;
        candidates[count].self_atari = is_self_atari(&made);
        candidates[count++].merit = merit_of(&seen, (int)spot, &made);
    }
    return count + add_passes(candidates + count, fight, now);
}
