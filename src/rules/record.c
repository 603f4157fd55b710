#include "shinpan/record.h"

bool sp_warn(sp_warnings *warnings, sp_arena *arena, sp_error *err, const char *code, const sp_points *points,
             const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = sp_arena_vformat(arena, format, arguments);
    va_end(arguments);
    sp_warning *items = sp_arena_grow(arena, warnings->items, warnings->count, sizeof *items);
    if (!message || !items)
        return sp_fail_memory(err);
    items[warnings->count++] = (sp_warning){code, message, points ? *points : (sp_points){{0}}};
    warnings->items = items;
    return true;
}

bool sp_warnings_append(sp_warnings *warnings, sp_arena *arena, const sp_warnings *more, sp_error *err)
{
    for (size_t i = 0; i < more->count; i++) {
        const sp_warning *warning = &more->items[i];
        if (!sp_warn(warnings, arena, err, warning->code, &warning->points, "%s", warning->message))
            return false;
    }
    return true;
}

void sp_record_init(sp_record *record, int width, int height)
{
    *record = (sp_record){0};
    sp_board_init(&record->board, width, height);
}

bool sp_record_add_move(sp_record *record, sp_arena *arena, sp_move move, sp_error *err)
{
    /* Two sizes are enough: the first holds nearly every real game. */
    enum { USUAL_MOVES = 512 };
    if (record->move_count == SP_MAX_MOVES)
        return sp_fail(err, SP_E_LIMIT, "a game may have at most %d moves", SP_MAX_MOVES);
    if (record->move_count == 0 || record->move_count == USUAL_MOVES) {
        sp_move *moves =
            sp_arena_reserve(arena, record->move_count ? SP_MAX_MOVES : USUAL_MOVES, sizeof move);
        if (!moves)
            return sp_fail_memory(err);
        for (size_t i = 0; i < record->move_count; i++)
            moves[i] = record->moves[i];
        record->moves = moves;
    }
    record->moves[record->move_count++] = move;
    return true;
}
