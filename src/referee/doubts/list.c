/* The list of doubts, and the one place where it is decided whether a winner is certain. */
#include "referee/doubts/doubts.h"

bool sp_doubt_add(sp_doubts *doubts, sp_arena *arena, sp_error *err, sp_doubt doubt, const char *format, ...)
{
    for (size_t i = 0; i < doubts->count && sp_points_any(doubt.points); i++) {
        const sp_doubt *known = &doubts->items[i];
        if (known->code == doubt.code && sp_points_equal(known->points, doubt.points) &&
            sp_result_lead(known->result) == sp_result_lead(doubt.result))
            return true;
    }
    va_list arguments;
    va_start(arguments, format);
    doubt.message = sp_arena_vformat(arena, format, arguments);
    va_end(arguments);
    sp_doubt *items = sp_arena_grow(arena, doubts->items, doubts->count, sizeof *items);
    if (!doubt.message || !items)
        return sp_fail_memory(err);
    items[doubts->count++] = doubt;
    doubts->items = items;
    return true;
}

/* The half-points that the doubt would take from the winner. */
static int cost_of(const sp_doubt *doubt, sp_result result)
{
    if (doubt->result.reason != SP_REASON_COUNT || result.reason != SP_REASON_COUNT)
        return 0;
    int gain = sp_result_lead(doubt->result) - sp_result_lead(result);
    return result.winner == SP_BLACK ? -gain : gain;
}

static bool goes_before(const sp_doubt *a, const sp_doubt *b, sp_result result)
{
    if (sp_result_is_stated(a->result) != sp_result_is_stated(b->result))
        return !sp_result_is_stated(a->result);
    return a->decisive != b->decisive ? a->decisive : cost_of(a, result) > cost_of(b, result);
}

/* Not qsort, whose order among equals differs between C libraries. */
static void sort_gravest_first(sp_doubts *doubts, sp_result result)
{
    for (size_t i = 1; i < doubts->count; i++) {
        sp_doubt moved = doubts->items[i];
        size_t at = i;
        for (; at && goes_before(&moved, &doubts->items[at - 1], result); at--)
            doubts->items[at] = doubts->items[at - 1];
        doubts->items[at] = moved;
    }
}

/* Adds up the sorted doubts until the margin is gone, and marks those that it took. Two doubts about the same
 * points are two readings of one place, so only the graver counts. */
static bool overturn_together(sp_doubts *doubts, sp_result result, bool marks_them)
{
    sp_points taken = {{0}};
    int cost = 0;
    for (sp_doubt *doubt = doubts->items; doubt < doubts->items + doubts->count; doubt++) {
        if (cost_of(doubt, result) <= 0 || sp_points_meet(doubt->points, taken))
            continue;
        taken = sp_points_or(taken, doubt->points);
        doubt->decisive = marks_them;
        cost += cost_of(doubt, result);
        if (cost >= result.margin)
            return true;
    }
    return false;
}

bool sp_doubts_weigh(sp_doubts *doubts, sp_result result)
{
    if (!doubts->count)
        return true;
    for (sp_doubt *doubt = doubts->items; doubt < doubts->items + doubts->count; doubt++) {
        bool draws_differ = (doubt->result.reason == SP_REASON_COUNT) != (result.reason == SP_REASON_COUNT);
        doubt->decisive = !sp_result_is_stated(doubt->result) || doubt->result.winner != result.winner ||
                          (!result.winner && draws_differ);
    }
    sort_gravest_first(doubts, result);
    if (!doubts->items[0].decisive && overturn_together(doubts, result, false)) {
        overturn_together(doubts, result, true);
        sort_gravest_first(doubts, result);
    }
    return !doubts->items[0].decisive;
}

const char *sp_doubt_code_name(sp_doubt_code code)
{
    static const char *const NAMES[] = {
        [SP_DOUBT_GROUP] = "group",
        [SP_DOUBT_REMAINING_MOVE] = "remaining_move",
        [SP_DOUBT_OPEN_BORDER] = "open_border",
        [SP_DOUBT_UNFINISHED] = "unfinished",
        [SP_DOUBT_KOMI] = "komi",
        [SP_DOUBT_RULES] = "rules",
        [SP_DOUBT_CAPTURES] = "captures",
        [SP_DOUBT_RECORDED_END] = "recorded_end",
        [SP_DOUBT_ILLEGAL_MOVE] = "illegal_move",
    };
    return NAMES[code];
}
