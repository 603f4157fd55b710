/* Positions that real games seldom reach, such as sekis, nakade and one-eyed dragons, labelled by exact
 * search. */
#include "bridge.h"
#include "life/search/search.h"
#include "rules/position.h"

enum { BUDGET = 4000, PROBLEM_BUDGET = 30000, PLAYOUTS = 24, FEWEST_STARVED = 8, MOST_EYE_POINTS = 14 };

/* A board and what is known of its stones. Those in neither set are unknown. */
typedef struct puzzle {
    sp_board board;
    sp_points alive, dead, seki;
    uint64_t seed;
} puzzle;

static int below(puzzle *p, int count)
{
    return (int)(sp_random(&p->seed) % (uint64_t)count);
}

static sp_point any_of(puzzle *p, sp_points set)
{
    sp_point point = sp_points_first(&set);
    for (int skip = point ? below(p, sp_points_count(&set)) : 0; skip; skip--)
        point = sp_points_next(&set, point);
    return point;
}

static sp_points largest_chain(const sp_board *board, sp_points stones)
{
    sp_points black = sp_points_largest_part(sp_points_and(stones, sp_board_points(board, SP_BLACK)));
    sp_points white = sp_points_largest_part(sp_points_and(stones, sp_board_points(board, SP_WHITE)));
    return sp_points_count(&white) > sp_points_count(&black) ? white : black;
}

/* Reads out the chains of `unread`, largest first. One that is unsettled becomes unknown, and one that is too
 * hard keeps its label. False if a large one is unsettled, since players would not stop there. */
static bool read_out(puzzle *p, sp_points unread)
{
    sp_points seki_partners = {{0}};
    while (sp_points_any(unread)) {
        sp_points chain = largest_chain(&p->board, unread);
        unread = sp_points_minus(unread, chain);
        sp_life_problem problem = {.board = &p->board,
                                   .rules = sp_rules_for_komi(0),
                                   .target = chain,
                                   .safe = p->alive,
                                   .budget = BUDGET};
        sp_life_answer reading;
        sp_error err;
        if (!sp_life_search(&reading, &problem, &err) || !reading.known)
            continue;
        if (reading.status == SP_UNSETTLED && sp_points_count(&chain) > 3)
            return false;
        p->alive = sp_points_minus(p->alive, chain);
        p->dead = sp_points_minus(p->dead, chain);
        sp_points beside = sp_points_around(chain), enemies = sp_board_chains(&p->board, &beside);
        enemies = sp_points_minus(enemies, chain);
        if (reading.status == SP_DEAD && !sp_points_meet(chain, seki_partners)) {
            p->dead = sp_points_minus(sp_points_or(p->dead, chain), enemies);
            p->alive = sp_points_or(p->alive, enemies);
            unread = sp_points_minus(unread, enemies);
        } else if (reading.status == SP_ALIVE || reading.status == SP_SEKI) {
            p->alive = sp_points_or(p->alive, chain);
        }
        if (reading.status == SP_SEKI) {
            p->seki = sp_points_or(p->seki, chain);
            seki_partners = sp_points_or(seki_partners, enemies);
        }
    }
    return true;
}

static puzzle puzzle_of(int width, int height, const uint8_t *grid, const uint8_t *labels, int seed)
{
    puzzle p = {.board = bridge_board(width, height, grid), .seed = (uint64_t)seed};
    for (int i = 0; i < width * height; i++) {
        if (grid[i] && labels[i] != BRIDGE_UNKNOWN)
            sp_points_add(labels[i] == BRIDGE_DEAD ? &p.dead : &p.alive, sp_point_at(i % width, i / width));
        if (labels[i] == BRIDGE_SEKI)
            sp_points_add(&p.seki, sp_point_at(i % width, i / width));
    }
    return p;
}

static void hand_back(uint8_t *grid, uint8_t *labels, const puzzle *p)
{
    bridge_grid(grid, &p->board);
    for (int i = 0; i < p->board.width * p->board.height; i++) {
        sp_point point = sp_point_at(i % p->board.width, i / p->board.width);
        labels[i] = sp_points_has(&p->dead, point)     ? BRIDGE_DEAD
                    : !sp_points_has(&p->alive, point) ? BRIDGE_UNKNOWN
                    : sp_points_has(&p->seki, point)   ? BRIDGE_SEKI
                                                       : BRIDGE_ALIVE;
    }
}

int bridge_fate(const uint8_t *grid, const uint8_t *labels, int width, int height)
{
    static const int FATES[] = {[SP_ALIVE] = BRIDGE_ALIVE,
                                [SP_DEAD] = BRIDGE_DEAD,
                                [SP_SEKI] = BRIDGE_SEKI,
                                [SP_UNSETTLED] = BRIDGE_UNSETTLED};
    puzzle p = puzzle_of(width, height, grid, labels, 0);
    sp_life_problem problem = {.board = &p.board,
                               .rules = sp_rules_for_komi(0),
                               .target = sp_board_chains(&p.board, &p.dead),
                               .safe = sp_board_chains(&p.board, &p.alive),
                               .budget = PROBLEM_BUDGET};
    sp_life_answer reading;
    sp_error err;
    if (!sp_points_any(p.dead) || !sp_life_search(&reading, &problem, &err) || !reading.known ||
        reading.by_ko || sp_points_any(sp_points_minus(p.dead, reading.stones)))
        return BRIDGE_UNKNOWN;
    return FATES[reading.status];
}

static sp_points short_of_liberties(const sp_board *board, sp_points stones, int most)
{
    sp_points found = {{0}}, chain, empty = sp_board_points(board, SP_EMPTY);
    SP_EACH_COLOR (color) {
        for (sp_points rest = sp_points_and(stones, sp_board_points(board, color));
             sp_points_take_part(&chain, &rest);) {
            sp_points liberties = sp_points_and(sp_points_around(chain), empty);
            if (sp_points_count(&liberties) <= most)
                found = sp_points_or(found, chain);
        }
    }
    return found;
}

/* A group of middling size, with few enough liberties that one stone may decide its life. */
static sp_points pick_group(puzzle *p, int most_liberties)
{
    sp_points empty = sp_board_points(&p->board, SP_EMPTY);
    for (int attempt = 0; attempt < 20; attempt++) {
        sp_points kind = sp_points_any(p->seki) ? p->seki : below(p, 3) ? p->alive : p->dead;
        sp_point stone = any_of(p, sp_points_and(kind, sp_points_around(empty)));
        kind = sp_points_and(kind, sp_board_points(&p->board, p->board.at[stone]));
        sp_points reach = sp_points_or(kind, sp_points_and(sp_points_around(kind), empty));
        reach = sp_points_flood(sp_points_of(stone), reach);
        sp_points group = sp_points_and(reach, kind), liberties = sp_points_minus(reach, kind);
        if (sp_points_count(&group) >= 4 && sp_points_count(&liberties) <= most_liberties)
            return group;
    }
    return (sp_points){{0}};
}

bool bridge_vary(uint8_t *grid, uint8_t *labels, int width, int height, int seed)
{
    puzzle p = puzzle_of(width, height, grid, labels, seed);
    sp_points group = pick_group(&p, 9), all = sp_board_all(&p.board), changed = {{0}};
    if (!sp_points_any(group))
        return false;
    sp_color color = p.board.at[sp_points_first(&group)];
    sp_points liberties = sp_points_and(sp_points_around(group), sp_board_points(&p.board, SP_EMPTY));
    sp_points nearby = sp_points_and(sp_points_around(liberties), all);
    for (int edits = 1 + below(&p, 5); edits; edits--) {
        sp_point point = any_of(&p, below(&p, 2) ? liberties : nearby);
        sp_board edited = p.board;
        edited.at[point] = (uint8_t)(below(&p, 2) ? sp_opponent(color) : below(&p, 3) ? SP_EMPTY : color);
        if (edited.at[point] != p.board.at[point] && !sp_points_any(short_of_liberties(&edited, all, 0))) {
            p.board = edited;
            sp_points_add(&changed, point);
        }
    }
    /* The group and what lies in it lose their labels; the walls are read out only where they look weak. */
    sp_points zone =
        sp_points_or(sp_points_or(group, changed), sp_points_or(sp_points_around(group), nearby));
    zone = sp_points_or(zone, p.seki);
    sp_points walls = sp_points_minus(p.alive, sp_points_or(p.seki, sp_points_or(group, changed)));
    p.seki = (sp_points){{0}};
    p.alive = sp_board_chains(&p.board, &walls);
    sp_points touched = sp_board_chains(&p.board, &zone);
    p.dead = sp_points_minus(p.dead, sp_points_or(touched, changed));
    sp_points unread =
        sp_points_or(sp_points_minus(touched, p.alive), short_of_liberties(&p.board, touched, 3));
    if (!sp_points_any(changed) || !read_out(&p, unread))
        return false;
    sp_points unknown = sp_points_minus(touched, sp_points_or(p.alive, p.dead));
    hand_back(grid, labels, &p);
    return sp_points_count(&unknown) <= 3;
}

/* Changes one point, unless that leaves a chain with no liberty. */
static void try_edit(puzzle *p, sp_point point, sp_color color)
{
    sp_board edited = p->board;
    edited.at[point] = (uint8_t)color;
    if (point && !sp_points_any(short_of_liberties(&edited, sp_board_all(&edited), 0)))
        p->board = edited;
}

bool bridge_strain(uint8_t *grid, uint8_t *labels, int width, int height, int seed)
{
    puzzle p = puzzle_of(width, height, grid, labels, seed);
    p.seki = below(&p, 2) ? p.seki : (sp_points){{0}};
    sp_points group = pick_group(&p, 20), all = sp_board_all(&p.board);
    if (!sp_points_any(group))
        return false;
    sp_color color = p.board.at[sp_points_first(&group)];
    sp_color helped = sp_points_meet(group, p.alive) ? sp_opponent(color) : color;
    for (int edits = 1 + below(&p, 7); edits; edits--) {
        sp_points liberties = sp_points_and(sp_points_around(group), sp_board_points(&p.board, SP_EMPTY));
        sp_point point =
            any_of(&p, below(&p, 3) ? sp_points_and(sp_points_around(liberties), all) : liberties);
        try_edit(&p, point, p.board.at[point] && below(&p, 2) ? SP_EMPTY : helped);
        group = sp_points_flood(sp_points_or(group, liberties), sp_board_points(&p.board, color));
    }
    hand_back(grid, labels, &p);
    return true;
}

/* Fills points of `eyes`, or makes them false. Then it may open some room, outside or in. */
static void starve_group(puzzle *p, sp_points stones, sp_points eyes, sp_color color)
{
    sp_points walls = sp_points_and(p->alive, sp_board_points(&p->board, sp_opponent(color)));
    sp_points exposed = sp_points_and(stones, sp_points_around(walls));
    for (int edits = sp_max(sp_points_count(&eyes) - 1 - below(p, 6), below(p, 3)); edits; edits--) {
        sp_point corner = any_of(p, sp_points_and(exposed, sp_points_diagonal(eyes)));
        sp_point eye = any_of(p, sp_points_and(eyes, sp_points_around(sp_board_points(&p->board, color))));
        if (corner && !below(p, 4)) {
            try_edit(p, corner, sp_opponent(color));
        } else if (eye) {
            try_edit(p, eye, below(p, 8) ? color : sp_opponent(color));
            sp_points_remove(&eyes, eye);
        }
    }
    for (int edits = below(p, 5) - 1; edits > 0; edits--)
        try_edit(p, any_of(p, below(p, 2) ? exposed : sp_points_and(walls, sp_points_around(stones))),
                 SP_EMPTY);
}

bool bridge_starve(uint8_t *grid, uint8_t *labels, int width, int height, int seed)
{
    puzzle p = puzzle_of(width, height, grid, labels, seed);
    sp_color color = below(&p, 2) ? SP_BLACK : SP_WHITE;
    sp_points own = sp_points_and(p.alive, sp_board_points(&p.board, color));
    sp_points space = sp_points_minus(sp_board_all(&p.board), p.alive), group;
    sp_points territory =
        sp_points_minus(space, sp_points_flood(sp_points_around(sp_points_minus(p.alive, own)), space));
    sp_points reach = sp_points_or(sp_points_or(own, territory), sp_points_and(sp_points_around(own), space));
    bool starved = false;
    while (sp_points_take_part(&group, &reach)) {
        sp_points stones = sp_points_and(group, own), eyes = sp_points_and(group, territory);
        if (sp_points_count(&stones) >= FEWEST_STARVED && sp_points_count(&eyes) <= MOST_EYE_POINTS) {
            starve_group(&p, stones, eyes, color);
            starved = true;
        }
    }
    hand_back(grid, labels, &p);
    return starved;
}

bool bridge_mend(uint8_t *grid, uint8_t *labels, int width, int height, int seed)
{
    puzzle p = puzzle_of(width, height, grid, labels, seed);
    sp_points smothered = short_of_liberties(&p.board, sp_board_all(&p.board), 0);
    SP_EACH_POINT (stone, &smothered)
        p.board.at[stone] = SP_EMPTY;
    hand_back(grid, labels, &p);
    return true;
}

/* A move that fills no eye and puts no two stones in atari, so that a playout leaves sekis standing. */
static bool try_sensible_move(sp_position *position, sp_point point, sp_color color)
{
    int friends = 0, enemy_diagonals = 0, edges = 0;
    for (int side = 0; side < 4; side++) {
        friends += (position->board.at[point + SP_SIDES[side]] & color) != 0;
        enemy_diagonals += position->board.at[point + SP_DIAGONALS[side]] == sp_opponent(color);
        edges |= position->board.at[point + SP_DIAGONALS[side]] == SP_EDGE;
    }
    if (friends == 4 && enemy_diagonals + edges < 2)
        return false;
    sp_position after = *position;
    sp_point liberties[2];
    int captured = sp_position_play(&after, point, color, NULL);
    if (after.board.at[point] != color || (!captured && after.size[after.chain[point]] > 2 &&
                                           sp_position_liberties(liberties, 2, &after, point) < 2))
        return false;
    *position = after;
    return true;
}

/* Plays at random until both sides pass or `moves` are made. Returns how many were. */
static int play_at_random(puzzle *p, sp_position *position, int moves)
{
    sp_color color = below(p, 2) ? SP_BLACK : SP_WHITE;
    int made = 0;
    for (int passes = 0; passes < 2 && made < moves; made++, color = sp_opponent(color)) {
        sp_points untried = sp_board_points(&position->board, SP_EMPTY);
        sp_point point;
        while ((point = any_of(p, untried)) && !try_sensible_move(position, point, color))
            sp_points_remove(&untried, point);
        passes = point ? 0 : passes + 1;
    }
    return made;
}

bool bridge_scramble(uint8_t *grid, uint8_t *labels, int width, int height, int seed)
{
    puzzle p = puzzle_of(width, height, grid, labels, seed);
    sp_position position;
    sp_position_init(&position, &p.board);
    sp_points empty = sp_board_points(&p.board, SP_EMPTY);
    play_at_random(&p, &position, sp_points_count(&empty) * (70 + below(&p, 60)) / 100);
    p.board = position.board;

    /* Stones that every playout agrees on give the search its walls. */
    sp_points stones = p.alive = p.dead = sp_board_stones(&p.board);
    for (int playout = 0; playout < PLAYOUTS; playout++) {
        sp_position end = position;
        play_at_random(&p, &end, width * height);
        SP_EACH_POINT (stone, &stones)
            sp_points_remove(end.board.at[stone] == p.board.at[stone] ? &p.dead : &p.alive, stone);
    }
    sp_points unsafe = sp_points_minus(stones, p.alive), spared = sp_points_minus(stones, p.dead);
    p.alive = sp_points_minus(stones, sp_board_chains(&p.board, &unsafe));
    p.dead = sp_points_minus(stones, sp_board_chains(&p.board, &spared));
    sp_points proved = sp_points_or(sp_benson(&p.board, SP_BLACK).alive, sp_benson(&p.board, SP_WHITE).alive);
    sp_points unknown = sp_points_minus(stones, sp_points_or(p.alive, p.dead));
    if (3 * sp_points_count(&unknown) > sp_points_count(&stones) ||
        !read_out(&p, sp_points_minus(sp_points_minus(stones, proved), p.dead)))
        return false;
    unknown = sp_points_minus(stones, sp_points_or(p.alive, p.dead));
    hand_back(grid, labels, &p);
    return sp_points_count(&unknown) <= 4;
}
