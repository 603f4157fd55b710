#include "life/benson.h"

#include "rules/points.h"

/* A region is vital to a chain if all its `room`, where the opponent could make a liberty, is next to it. */
static bool has_two_vital_regions(sp_points chain, sp_points regions, sp_points room)
{
    sp_points beside = sp_points_around(chain), touched = sp_points_and(beside, sp_points_and(regions, room));
    if (sp_points_count(&touched) < 2)
        return false;
    sp_points near = sp_points_flood(touched, regions), first;
    sp_points vital = sp_points_minus(near, sp_points_flood(sp_points_minus(room, beside), near));
    return sp_points_take_part(&first, &vital) && sp_points_any(vital);
}

/* The regions walled in by `alive` alone that have at most one point out of its reach: no room for two eyes.
 */
static sp_points secured_by(sp_points alive, sp_points own, sp_points others)
{
    sp_points unproven = sp_points_flood(sp_points_around(sp_points_minus(own, alive)), others);
    sp_points secured = sp_points_minus(others, unproven);
    sp_points interior = sp_points_minus(secured, sp_points_around(alive));
    sp_points roomy = sp_points_flood(interior, secured), region;
    while (sp_points_take_part(&region, &roomy)) {
        sp_points inside = sp_points_and(region, interior);
        if (sp_points_count(&inside) > 1)
            secured = sp_points_minus(secured, region);
    }
    return secured;
}

/* The parts of `others` in which every empty point touches `own`. Only these can be vital. */
static sp_points small_regions(sp_points own, sp_points others, sp_points empty)
{
    return sp_points_minus(others, sp_points_flood(sp_points_minus(empty, sp_points_around(own)), others));
}

bool sp_benson_may_contradict(const sp_board *board, sp_color color, const sp_points *dead)
{
    sp_points own = sp_board_points(board, color), empty = sp_board_points(board, SP_EMPTY);
    sp_points small = small_regions(own, sp_points_minus(sp_board_all(board), own), empty);
    sp_points eyes = sp_points_and(sp_points_around(sp_points_and(own, *dead)), sp_points_and(small, empty));
    return sp_points_count(&eyes) >= 2 || sp_points_any(sp_points_minus(small, sp_points_or(empty, *dead)));
}

static sp_unconditional prove(const sp_board *board, sp_color color, bool suicide)
{
    sp_points own = sp_board_points(board, color);
    sp_points empty = sp_board_points(board, SP_EMPTY);
    sp_points others = sp_points_minus(sp_board_all(board), own);

    sp_points regions = small_regions(own, others, empty), room = suicide ? others : empty;
    sp_points alive = sp_points_flood(sp_points_around(regions), own), lost, chain;

    /* Chains short of two vital regions drop out, and take with them the regions that they border. */
    do {
        for (sp_points rest = alive; sp_points_take_part(&chain, &rest);)
            if (!has_two_vital_regions(chain, regions, room))
                alive = sp_points_minus(alive, chain);
        lost = sp_points_flood(sp_points_around(sp_points_minus(own, alive)), regions);
        regions = sp_points_minus(regions, lost);
    } while (sp_points_any(lost));
    if (!sp_points_any(alive))
        return (sp_unconditional){alive, alive};
    return (sp_unconditional){alive, secured_by(alive, own, others)};
}

sp_unconditional sp_benson(const sp_board *board, sp_color color)
{
    return prove(board, color, false);
}

sp_unconditional sp_benson_under(const sp_board *board, sp_color color, const sp_rules *rules)
{
    return prove(board, color, rules->suicide);
}
