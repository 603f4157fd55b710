#include "rules/points.h"

int sp_points_count(const sp_points *set)
{
    /* Sums bits in parallel; the baseline x86-64 has no instruction for it. */
    uint32_t total = 0;
    for (int row = 0; row < SP_ROWS; row++) {
        uint32_t bits = set->rows[row];
        bits -= (bits >> 1) & 0x55555555U;
        bits = (bits & 0x33333333U) + ((bits >> 2) & 0x33333333U);
        bits = (bits + (bits >> 4)) & 0x0f0f0f0fU;
        total += bits;
    }
    total = (total & 0x00ff00ffU) + ((total >> 8) & 0x00ff00ffU);
    return (int)((total & 0xffffU) + (total >> 16));
}

/* The runs of `within` that hold a bit of `seeds`. */
static uint32_t fill_runs(uint32_t seeds, uint32_t within)
{
    /* A carry runs up through each seeded run; doubling shifts run down. */
    seeds |= ((within + seeds) ^ within) & within;
    for (int shift = 1; shift < SP_STRIDE; shift *= 2) {
        seeds |= (seeds >> shift) & within;
        within &= within >> shift;
    }
    return seeds;
}

/* Spreads `set` through `within`, starting with the rows whose bits are in `pending`. */
static void spread(sp_points *set, const sp_points *within, uint32_t pending)
{
    while (pending) {
        int row = __builtin_ctz(pending);
        pending &= pending - 1;
        uint32_t filled = set->rows[row] = fill_runs(set->rows[row], within->rows[row]);
        uint32_t above = filled & within->rows[row - 1] & ~set->rows[row - 1];
        uint32_t below = filled & within->rows[row + 1] & ~set->rows[row + 1];
        set->rows[row - 1] |= above;
        set->rows[row + 1] |= below;
        pending |= (uint32_t)(above != 0) << (row - 1) | (uint32_t)(below != 0) << (row + 1);
    }
}

sp_points sp_points_flood(sp_points seeds, sp_points within)
{
    sp_points set = sp_points_and(seeds, within);
    uint32_t pending = 0;
    for (int row = 1; row <= SP_MAX_SIZE; row++)
        pending |= (uint32_t)(set.rows[row] != 0) << row;
    spread(&set, &within, pending);
    return set;
}

bool sp_points_take_part(sp_points *part, sp_points *rest)
{
    sp_point first = sp_points_first(rest);
    if (!first)
        return false;
    *part = sp_points_of(first);
    spread(part, rest, 1U << (first / SP_STRIDE));
    *rest = sp_points_minus(*rest, *part);
    return true;
}

sp_points sp_points_largest_part(sp_points set)
{
    sp_points largest = {{0}}, part;
    while (sp_points_take_part(&part, &set))
        if (sp_points_count(&part) > sp_points_count(&largest))
            largest = part;
    return largest;
}
