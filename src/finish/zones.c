#include "finish/zones.h"

#include "finish/moves.h"

static bool is_guarded_with(const sp_tactics_board *board, sp_point stone, int liberties)
{
    return sp_is_guarded(board, stone) && sp_liberties_at(board, stone) == liberties;
}

/* Connects every guarded chain that is in atari, so that its neighbours are judged on what is left of them.
 */
static void connect_ataris(sp_tactics_board *board, const sp_points *stones)
{
    for (bool has_played = true; has_played;) {
        has_played = false;
        SP_EACH_POINT (stone, stones)
            if (is_guarded_with(board, stone, 1))
                has_played |=
                    sp_tactics_play(board, sp_chain_first_liberty(board, stone), board->board.at[stone]);
    }
}

/* The stones of `color` that could be captured if the opponent had all the neutral points.
 *
 *     . X . x x n O      With White at n, the marked pair is in atari.
 *     . X O O O O O */
static sp_points fragile_stones(const sp_endgame *endgame, sp_color color)
{
    sp_tactics_board *board = &endgame->tactics->board;
    const sp_points *alive = &endgame->division.alive[color];
    int trail_length = board->trail_length;
    sp_points walls = sp_points_minus(endgame->division.neutral, endgame->division.dead), fragile = {{0}},
              chain;
    SP_EACH_POINT (point, &walls)
        sp_tactics_wall_off(board, point, color);
    SP_EACH_POINT (stone, alive)
        if (is_guarded_with(board, stone, 0) || is_guarded_with(board, stone, 1))
            sp_points_add(&fragile, stone);
    connect_ataris(board, alive);
    for (sp_points rest = sp_points_minus(*alive, fragile); sp_points_take_part(&chain, &rest);) {
        sp_point stone = sp_points_first(&chain);
        if (sp_is_guarded(board, stone) &&
            (sp_liberties_at(board, stone) <= 1 ||
             sp_tactics_attack(endgame->tactics, stone, SP_READ_FROM_MEMORY).move))
            fragile = sp_points_or(fragile, chain);
    }
    sp_tactics_undo(board, trail_length);
    return fragile;
}

void sp_zoning_start(sp_zoning *out, const sp_endgame *endgame, const sp_points *threatened)
{
    const sp_division *division = &endgame->division;
    sp_tactics_board *board = &endgame->tactics->board;
    *out = (sp_zoning){.endgame = endgame, .left = sp_points_or(division->neutral, *threatened)};
    SP_EACH_COLOR (color) {
        const sp_points *alive = &division->alive[color];
        out->fragile[color] =
            sp_points_or(fragile_stones(endgame, color), sp_points_and(*threatened, *alive));
        SP_EACH_POINT (stone, alive)
            sp_tactics_flag(board, stone, SP_STURDY,
                            sp_is_guarded(board, stone) && !sp_points_has(&out->fragile[color], stone));
    }
    out->dame = sp_dame(endgame, &division->neutral);
    SP_EACH_COLOR (color) {
        sp_points inner = sp_points_and(sp_points_around(out->fragile[color]), division->enclosed[color]);
        out->links[color] = sp_points_or(sp_points_or(out->fragile[color], inner),
                                         sp_points_minus(division->neutral, out->dame));
    }
}

/* Spreads through both colours' links. Fragile stones of opposite colours that only touch stay apart. */
static sp_points linked_to(const sp_zoning *zoning, sp_points points)
{
    for (sp_points before = {{0}}; !sp_points_equal(before, points);) {
        before = points;
        SP_EACH_COLOR (color)
            points = sp_points_or(points, sp_points_flood(points, zoning->links[color]));
    }
    return points;
}

/* Adds the stones beside the empty points of `core`, and those one step further through territory. */
static sp_points with_surroundings(const sp_endgame *endgame, sp_points core)
{
    const sp_division *division = &endgame->division;
    const sp_board *board = &endgame->tactics->board.board;
    sp_points territory = sp_points_or(division->enclosed[SP_BLACK], division->enclosed[SP_WHITE]);
    sp_points near = sp_points_around(sp_points_minus(core, sp_board_stones(board)));
    near = sp_points_or(near, sp_points_around(sp_points_and(near, territory)));
    return sp_points_or(core, sp_points_minus(sp_points_and(near, sp_board_all(board)), division->neutral));
}

bool sp_zoning_next(sp_points *zone, sp_zoning *zoning)
{
    sp_points fragile = sp_points_or(zoning->fragile[SP_BLACK], zoning->fragile[SP_WHITE]);
    sp_points key_points = sp_points_minus(zoning->left, zoning->dame), core;
    if (sp_points_any(key_points))
        core = sp_points_of(sp_points_first(&key_points));
    else if (sp_points_take_part(&core, &zoning->left))
        core = sp_points_or(core, sp_points_and(sp_points_around(core), fragile));
    else
        return false;
    core = linked_to(zoning, core);
    /* A dame takes a liberty from the chains on both sides, so it may lie in two zones. */
    core = sp_points_or(core, sp_points_flood(sp_points_around(sp_points_and(core, fragile)), zoning->dame));
    zoning->left = sp_points_minus(zoning->left, core);
    *zone = with_surroundings(zoning->endgame, core);
    return true;
}
