/* The site is all that the target reaches without crossing a wall. A safe chain is a wall only if it would
 * stand whatever happened in the site; one that shares its fate, as in a seki or a capturing race, is read
 * too. */
#include "life/search/site.h"

#include "rules/points.h"

typedef struct layout {
    const sp_board *board;
    sp_points all, empty, stones[SP_COLORS];
    sp_points walls[SP_COLORS]; /* may include the territory behind a chain that is read */
    sp_points fight;
    sp_points outside; /* neither wall nor fight */
} layout;

static int count_of(sp_points set)
{
    return sp_points_count(&set);
}

/* Whether `space` is an eye only if enemy stones that fill much of it are dead. They may be dead only if the
 * wall lives, which may be so only if the target is dead, as in a seki of three groups.
 *
 *     . x . O . X .      Were either black group taken for dead, White would
 *     x x O O O X X      have an eye there, and could kill the other. */
static bool holds_rival(const layout *map, sp_points space, sp_color opponent)
{
    return count_of(sp_points_and(space, map->stones[opponent])) >= RIVAL_STONES &&
           count_of(sp_points_and(space, map->empty)) < ROOMY;
}

/* The stones and space that hang together with `chain` outside the fight. False if they have no two eyes. */
static bool lives_apart(sp_points *side, const layout *map, sp_points chain, sp_color color)
{
    sp_color opponent = sp_opponent(color);
    sp_points contested = sp_points_around(map->walls[opponent]);
    sp_points private = sp_points_minus(map->outside, contested);
    *side = sp_points_flood(chain, sp_points_or(map->walls[color], private));
    if (sp_points_any(sp_points_minus(sp_points_and(*side, map->walls[color]), map->stones[color])))
        return true;
    sp_points beside_neutral = sp_points_around(sp_points_and(map->outside, contested));
    sp_points rest = sp_points_and(*side, private), space;
    int eyes = 0;
    while (eyes < 2 && sp_points_take_part(&space, &rest)) {
        int size = sp_points_count(&space);
        if (holds_rival(map, space, opponent))
            continue;
        if (sp_points_meet(space, beside_neutral))
            eyes += size >= ROOMY ? 2 : size >= 3;
        else
            eyes += size >= (sp_points_meet(space, map->stones[opponent]) ? ROOMY : ROOMY_BARE) ? 2 : 1;
    }
    return eyes >= 2;
}

static sp_points walls_beside_fight(const layout *map, sp_color color)
{
    return sp_points_flood(sp_points_around(map->fight),
                           sp_points_and(map->walls[color], map->stones[color]));
}

static bool open_dependent_walls(layout *map, sp_color color)
{
    bool opened = false;
    sp_points rest = walls_beside_fight(map, color), chain, side;
    while (sp_points_take_part(&chain, &rest)) {
        if (!lives_apart(&side, map, chain, color)) {
            map->walls[color] = sp_points_minus(map->walls[color], side);
            opened = true;
        }
        rest = sp_points_minus(rest, side);
    }
    return opened;
}

/* A chain that the fight can put in atari has to be answered for. A large territory behind it stays shut.
 *
 *     . o . X . O      The black pair has one liberty outside the fight for the corner,
 *     o o o X O O      so it is read with the corner, and is no wall.
 *     X X X O O . */
static bool open_weak_walls(layout *map, sp_color color)
{
    bool opened = false;
    sp_points rest = walls_beside_fight(map, color), chain;
    while (sp_points_take_part(&chain, &rest)) {
        sp_points around = sp_points_around(chain);
        sp_points liberties = sp_points_minus(sp_points_and(around, map->empty), map->fight);
        if (sp_points_count(&liberties) >= 2)
            continue;
        sp_points behind = sp_points_minus(sp_points_flood(around, map->outside), liberties);
        map->walls[color] = sp_points_minus(map->walls[color], sp_points_or(chain, liberties));
        if (sp_points_count(&behind) >= ROOMY)
            map->walls[color] = sp_points_or(map->walls[color], behind);
        opened = true;
    }
    return opened;
}

static bool find_walls(layout *map, const sp_life_problem *problem)
{
    *map = (layout){.board = problem->board, .all = sp_board_all(problem->board)};
    map->empty = sp_board_points(problem->board, SP_EMPTY);
    SP_EACH_COLOR (color) {
        map->stones[color] = sp_board_points(problem->board, color);
        map->walls[color] =
            sp_points_and(map->stones[color], sp_points_minus(problem->safe, problem->target));
    }
    do {
        sp_points open = sp_points_minus(map->all, sp_points_or(map->walls[SP_BLACK], map->walls[SP_WHITE]));
        map->fight = sp_points_flood(problem->target, open);
        map->outside = sp_points_minus(open, map->fight);
        if (count_of(sp_points_and(map->fight, map->empty)) >
            (problem->most_empty_points ? problem->most_empty_points : MOST_EMPTY_POINTS))
            return false;
    } while (open_dependent_walls(map, SP_BLACK) || open_dependent_walls(map, SP_WHITE) ||
             open_weak_walls(map, SP_BLACK) || open_weak_walls(map, SP_WHITE));
    return true;
}

static bool number_spots(sp_site *site, uint8_t *spot_at, const layout *map)
{
    int count = 0;
    sp_points singles = map->fight, chain;
    SP_EACH_COLOR (color) {
        for (sp_points rest = sp_points_and(map->fight, map->stones[color]);
             sp_points_take_part(&chain, &rest);) {
            if (sp_points_count(&chain) < LARGE_CHAIN)
                continue;
            if (count == SP_MOST_SPOTS)
                return false;
            SP_EACH_POINT (stone, &chain)
                spot_at[stone] = (uint8_t)count;
            site->large |= sp_spot(count);
            site->points[count++] = sp_points_first(&chain);
            singles = sp_points_minus(singles, chain);
        }
    }
    if (count + sp_points_count(&singles) > SP_MOST_SPOTS)
        return false;
    SP_EACH_POINT (point, &singles) {
        spot_at[point] = (uint8_t)count;
        site->points[count++] = point;
    }
    return true;
}

bool sp_site_find(sp_site *out, const sp_life_problem *problem)
{
    layout map;
    uint8_t spot_at[SP_POINTS];
    *out = (sp_site){0};
    if (!find_walls(&map, problem) || !number_spots(out, spot_at, &map))
        return false;
    sp_color defender = problem->board->at[sp_points_first(&problem->target)];
    SP_EACH_POINT (point, &map.fight) {
        sp_spots spot = sp_spot(spot_at[point]);
        out->all |= spot;
        if (map.board->at[point] != SP_EMPTY)
            out->stones[map.board->at[point] == defender] |= spot;
        SP_EACH_NEIGHBOR (neighbor, point) {
            if (sp_points_has(&map.fight, neighbor))
                out->beside[spot_at[point]] |= sp_spot(spot_at[neighbor]) & ~spot;
            else if (map.board->at[neighbor] != SP_EDGE)
                out->anchors[sp_points_has(&map.walls[defender], neighbor)] |= spot;
        }
    }
    /* A captured large chain turns into a safe stone of its captor. */
    for (int side = 0; side < SP_SIDES_OF_FIGHT; side++)
        out->anchors[side] |= out->large & out->stones[!side];
    return true;
}

sp_spots sp_site_spots(const sp_site *site, const sp_points *points)
{
    sp_spots spots = 0;
    SP_EACH_SPOT(spot, site->all)
    spots |= (sp_spots)sp_points_has(points, site->points[spot]) << spot;
    return spots;
}
