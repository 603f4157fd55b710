#include "referee/shape.h"

#include "referee/tuning.h"
#include "rules/seki.h"

sp_points sp_dead_in_races(const sp_board *board, const sp_points *dead, sp_color color)
{
    sp_points empty = sp_board_points(board, SP_EMPTY), rivals = {{0}}, chain;
    for (sp_points rest = sp_points_and(*dead, sp_board_points(board, color));
         sp_points_take_part(&chain, &rest);) {
        sp_points liberties = sp_points_and(sp_points_around(chain), empty);
        if (sp_points_count(&chain) >= RACING_STONES && sp_points_count(&liberties) >= 2)
            rivals = sp_points_or(rivals, chain);
    }
    if (!sp_points_any(rivals))
        return rivals;
    sp_points others = sp_points_minus(*dead, rivals);
    sp_division division;
    sp_divide(&division, board, &others);
    return sp_points_flood(sp_points_around(sp_cramped_groups(&division, sp_opponent(color))), rivals);
}

static bool is_sound_eye(const sp_board *board, sp_points space, sp_points other_chains)
{
    sp_points empty = sp_board_points(board, SP_EMPTY), wall;
    sp_points inside = sp_points_minus(space, empty);
    for (sp_points rest = sp_points_flood(sp_points_around(space), other_chains);
         sp_points_take_part(&wall, &rest);) {
        sp_points liberties = sp_points_and(sp_points_around(wall), empty);
        if (sp_points_count(&liberties) < SOUND_LIBERTIES)
            return false;
    }
    return sp_points_count(&inside) < RIVAL_STONES;
}

bool sp_has_two_sound_eyes(const sp_board *board, const sp_points *owned, const sp_points *dead,
                           const sp_points *chain)
{
    sp_points living = sp_points_and(*owned, sp_points_minus(sp_board_stones(board), *dead)), space;
    sp_points rest = sp_points_flood(sp_points_around(*chain), sp_points_minus(*owned, living));
    int eyes = 0;
    while (eyes < 2 && sp_points_take_part(&space, &rest))
        eyes += is_sound_eye(board, space, sp_points_minus(living, *chain));
    return eyes == 2;
}

/* A chain that is left on though it is dead can still reach its friends over a neutral point, and so seem to
 * have their eyes. It has no liberty in their territory, and few elsewhere. */
static bool has_stranded_chain(const sp_division *division, sp_color color)
{
    sp_points rest = division->alive[color], chain;
    rest = sp_points_minus(rest, sp_points_flood(sp_points_around(division->enclosed[color]), rest));
    while (sp_points_take_part(&chain, &rest)) {
        sp_points liberties = sp_points_and(sp_points_around(chain), division->neutral);
        sp_points friends = sp_points_minus(division->alive[color], chain);
        sp_points links = sp_points_and(liberties, sp_points_around(friends));
        if (sp_points_count(&links) < 2)
            return true;
    }
    return false;
}

static bool might_live(const sp_board *board, const sp_division *listed, sp_color color)
{
    sp_points others = sp_points_minus(listed->dead, sp_board_points(board, color));
    if (sp_points_equal(others, listed->dead))
        return false;
    sp_division revived;
    sp_divide(&revived, board, &others);
    sp_points eyes = sp_points_minus(revived.enclosed[color], listed->enclosed[color]);
    return sp_points_count(&eyes) > MOST_EVIDENT_EYE ||
           sp_points_any(sp_dead_in_races(board, &listed->dead, color));
}

bool sp_list_is_evident(const sp_board *board, const sp_points *dead)
{
    sp_division division;
    sp_divide(&division, board, dead);
    sp_points loose = sp_loose_points(&division);
    if (sp_points_count(&loose) > MOST_EVIDENT_LOOSE || sp_points_meet(*dead, division.neutral))
        return false;
    SP_EACH_COLOR (color)
        if (has_stranded_chain(&division, color) || sp_points_any(sp_cramped_groups(&division, color)) ||
            might_live(board, &division, color))
            return false;
    return true;
}
