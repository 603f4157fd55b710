#include "life/benson.h"

#include "rules/points.h"

/* A chain needs two vital regions, and each takes a point; a checkerboard has the most of either. */
enum { MOST_REGIONS = (SP_MAX_SIZE * SP_MAX_SIZE + 1) / 2 };

/* A connected part of the points that `color` does not hold, with all its empty points next to `color`. */
typedef struct small_region {
    sp_points room; /* where the opponent could make a liberty */
    sp_points border;
} small_region;

static bool has_two_vital_regions(sp_points chain, const small_region *regions, int count)
{
    sp_points beside = sp_points_around(chain);
    int vital = 0;
    for (int i = 0; i < count && vital < 2; i++)
        vital += sp_points_has(&beside, sp_points_first(&regions[i].room)) &&
                 !sp_points_any(sp_points_minus(regions[i].room, beside));
    return vital == 2;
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

    small_region regions[MOST_REGIONS];
    int count = 0;
    sp_points rest = small_regions(own, others, empty), part, alive = {{0}};
    while (sp_points_take_part(&part, &rest)) {
        regions[count] = (small_region){suicide ? part : sp_points_and(part, empty),
                                        sp_points_and(sp_points_around(part), own)};
        alive = sp_points_or(alive, regions[count++].border);
    }
    alive = sp_points_flood(alive, own);

    /* Chains short of two vital regions drop out, and take with them the regions that they border. */
    for (int before = -1; before != count;) {
        before = count;
        for (rest = alive; sp_points_take_part(&part, &rest);)
            if (!has_two_vital_regions(part, regions, count))
                alive = sp_points_minus(alive, part);
        for (int i = count - 1; i >= 0; i--)
            if (sp_points_any(sp_points_minus(regions[i].border, alive)))
                regions[i] = regions[--count];
    }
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
