/* Every stone that is not dead is taken to live. So a group that has no room for two eyes, even with all the
 * neutral points that it can reach, and that leans on an enemy group in the same state, must be in seki. */
#include "rules/seki.h"

enum {
    LARGEST_SINGLE_EYE = 6, /* the rabbity six */
    ROOM_FOR_EYES = 5, /* so many neutral points clear of the enemy are open ground, not shared liberties */
};

static sp_points touching(sp_points set, sp_points within)
{
    return sp_points_and(sp_points_around(set), within);
}

void sp_divide(sp_division *out, const sp_board *board, const sp_points *dead)
{
    *out = (sp_division){.dead = *dead};
    sp_points open = sp_board_all(board), reached[SP_COLORS];
    SP_EACH_COLOR (color) {
        out->alive[color] = sp_points_minus(sp_board_points(board, color), *dead);
        open = sp_points_minus(open, out->alive[color]);
    }
    SP_EACH_COLOR (color)
        reached[color] = sp_points_flood(sp_points_around(out->alive[color]), open);
    SP_EACH_COLOR (color)
        out->enclosed[color] = sp_points_minus(reached[color], reached[sp_opponent(color)]);
    out->neutral = sp_points_minus(open, sp_points_xor(reached[SP_BLACK], reached[SP_WHITE]));
}

sp_points sp_loose_points(const sp_division *division)
{
    sp_points between = touching(division->alive[SP_BLACK], sp_points_around(division->alive[SP_WHITE]));
    return sp_points_minus(division->neutral, between);
}

/* The points of `room` at which a part of `walls` has its only liberty and can join another part. Each is
 * filled as it is found, since that may leave the joined parts with one liberty in turn. */
static sp_points forced_connections(sp_points walls, sp_points room, const sp_points *dead)
{
    sp_points filled = {{0}}, chain;
    for (sp_points rest = walls; sp_points_take_part(&chain, &rest);) {
        for (;;) {
            sp_points liberties = touching(chain, room);
            sp_point only = sp_points_first(&liberties);
            if (!only || sp_points_next(&liberties, only) || sp_points_has(dead, only))
                break;
            sp_points joined = touching(liberties, sp_points_minus(walls, chain));
            if (!sp_points_any(joined))
                break;
            sp_points_add(&filled, only);
            sp_points_add(&walls, only);
            sp_points_remove(&room, only);
            chain = sp_points_flood(liberties, walls);
            rest = sp_points_minus(rest, chain);
        }
    }
    return filled;
}

static bool is_split(sp_points set)
{
    sp_points part;
    return sp_points_take_part(&part, &set) && sp_points_any(set);
}

/* Whether the owner of one enclosed space can divide it into two eyes. */
static bool holds_two_eyes(sp_points space, const sp_points *dead)
{
    int size = sp_points_count(&space);
    if (size < 3 || size > LARGEST_SINGLE_EYE)
        return size >= 3;
    sp_points empty = sp_points_minus(space, *dead);
    if (sp_points_count(&empty) > 4)
        return true;
    SP_EACH_POINT (point, &empty)
        if (is_split(sp_points_minus(space, sp_points_of(point))))
            return true;
    return false;
}

static bool has_room_to_live(const sp_division *division, sp_points group, sp_color color)
{
    sp_points room = sp_points_and(group, division->enclosed[color]);
    if (sp_points_count(&room) > 2 * LARGEST_SINGLE_EYE)
        return true;
    sp_points open = sp_points_minus(sp_points_and(group, division->neutral),
                                     sp_points_around(division->alive[sp_opponent(color)]));
    if (sp_points_count(&open) >= ROOM_FOR_EYES)
        return true;
    room = sp_points_minus(room, forced_connections(sp_points_minus(group, room), room, &division->dead));
    sp_points space;
    return sp_points_take_part(&space, &room) &&
           (sp_points_any(room) || holds_two_eyes(space, &division->dead));
}

sp_points sp_cramped_groups(const sp_division *division, sp_color color)
{
    sp_points reach =
        sp_points_or(sp_points_or(division->alive[color], division->enclosed[color]), division->neutral);
    sp_points cramped = {{0}}, group;
    while (sp_points_take_part(&group, &reach))
        if (sp_points_meet(group, division->alive[color]) && !has_room_to_live(division, group, color))
            cramped = sp_points_or(cramped, group);
    return cramped;
}

sp_points sp_find_seki(const sp_division *division)
{
    sp_points cramped[SP_COLORS], seki = {{0}};
    SP_EACH_COLOR (color) {
        cramped[color] = sp_cramped_groups(division, color);
        if (!sp_points_any(cramped[color]))
            return seki;
    }
    SP_EACH_COLOR (color) {
        sp_points enemy = sp_points_around(cramped[sp_opponent(color)]);
        seki = sp_points_or(seki, sp_points_flood(enemy, cramped[color]));
    }
    return sp_points_minus(seki, division->neutral);
}

sp_points sp_find_false_eyes(const sp_division *division, sp_color color)
{
    sp_points walls = sp_points_or(division->alive[color], division->neutral);
    return forced_connections(walls, division->enclosed[color], &division->dead);
}
