/* Files give each move a colour, but disagree on how to write a handicap and leave out passes. */
#include <string.h>

#include "base/numbers.h"
#include "formats/import.h"
#include "rules/points.h"

static bool is_black_stone(const sp_record *record, size_t index)
{
    return index < record->move_count && record->moves[index].color == SP_BLACK &&
           record->moves[index].point != SP_PASS;
}

static bool is_white_pass(const sp_record *record, size_t index)
{
    return index < record->move_count && record->moves[index].color == SP_WHITE &&
           record->moves[index].point == SP_PASS;
}

static bool correct_handicap(const sp_import *import, int stones)
{
    int stated = import->record->handicap;
    import->record->handicap = (stones < 2) && stated > 1 ? 0 : stones;
    return stated == stones ||
           sp_import_warn(
               import, "handicap_differs", NULL,
               "the record gives a handicap of %d, but Black starts with %d stone%s, so %d is used; "
               "pass `handicap` to change that",
               stated, stones, stones == 1 ? "" : "s", import->record->handicap);
}

/* Black moves first although there is a handicap, so the first moves are its stones. Some programs have White
 * pass between them. */
static bool take_leading_moves(const sp_import *import)
{
    sp_record *record = import->record;
    size_t next = 0;
    int stones = 0;
    while (stones < record->handicap) {
        next += stones && is_white_pass(record, next) && is_black_stone(record, next + 1);
        if (!is_black_stone(record, next))
            break;
        record->moves[stones++] = record->moves[next++];
    }
    size_t passes = next - (size_t)stones;
    memmove(&record->moves[stones], &record->moves[next], (record->move_count - next) * sizeof(sp_move));
    record->move_count -= passes;
    for (size_t i = 0; i < record->edits.count; i++) {
        int *after = &record->edits.items[i].after_move;
        *after = (size_t)*after >= next ? *after - (int)passes : sp_min(*after, stones);
    }
    record->placement = SP_PLACE_FREE;
    bool is_still_placing = record->move_count == (size_t)stones;
    return (is_still_placing || correct_handicap(import, stones)) &&
           (!passes ||
            sp_import_warn(import, "handicap_passes_dropped", NULL,
                           "White's passes between Black's %d handicap stones are not counted as moves",
                           stones));
}

static bool settle_handicap(const sp_import *import)
{
    sp_record *record = import->record;
    if (!record->handicap || record->is_position || !record->move_count)
        return true;
    sp_points black = sp_board_points(&record->board, SP_BLACK);
    if (sp_points_any(sp_board_points(&record->board, SP_WHITE)))
        return true;
    if (record->moves[0].color == SP_WHITE)
        return !sp_points_any(black) || correct_handicap(import, sp_points_count(&black));
    return record->handicap < 2 || sp_points_any(black) || take_leading_moves(import);
}

static bool mark_omitted_passes(const sp_import *import, size_t first)
{
    sp_record *record = import->record;
    size_t omitted = 0, earliest = 0, edit = 0;
    int passes_in_a_row = 0;
    for (size_t i = first; i < record->move_count; i++) {
        sp_move *move = &record->moves[i];
        bool follows_edit = false;
        for (; edit < record->edits.count && (size_t)record->edits.items[edit].after_move <= i; edit++)
            follows_edit = (size_t)record->edits.items[edit].after_move == i;
        passes_in_a_row = follows_edit ? 0 : passes_in_a_row;
        move->after_omitted_pass = i && !follows_edit && move->color == move[-1].color && passes_in_a_row < 2;
        passes_in_a_row = move->point == SP_PASS ? passes_in_a_row + 1 + move->after_omitted_pass : 0;
        if (move->after_omitted_pass && !omitted++)
            earliest = i;
    }
    return !omitted || sp_import_warn(import, "pass_assumed", NULL,
                                      "%s moves twice running at move %zu, so a pass is assumed there%s",
                                      sp_color_title(record->moves[earliest].color), earliest + 1,
                                      omitted > 1 ? " and at later such places" : "");
}

bool sp_settle_turns(sp_import *import)
{
    sp_record *record = import->record;
    if (!settle_handicap(import))
        return false;
    if (!record->move_count)
        return true;
    bool places_stones = record->placement == SP_PLACE_FREE && record->handicap >= 2;
    sp_color first = record->moves[0].color;
    if (record->to_play || (first == SP_WHITE && record->handicap < 2))
        record->to_play = first;
    return mark_omitted_passes(import, places_stones ? (size_t)record->handicap : 0);
}
