#include "shinpan/record.h"

#include "rules/warnings.h"

bool sp_warnings_append(sp_warnings *warnings, sp_arena *arena, const sp_warnings *more, sp_error *err)
{
    for (size_t i = 0; i < more->count; i++) {
        sp_warning copy = more->items[i];
        copy.message = copy.message ? sp_arena_copy(arena, sp_text_of(copy.message)) : NULL;
        sp_warning *items = sp_arena_grow(arena, warnings->items, warnings->count, sizeof *items);
        if (!items || !copy.message ||
            (copy.unquoted && !(copy.unquoted = sp_arena_copy(arena, sp_text_of(copy.unquoted)))))
            return sp_fail_memory(err);
        items[warnings->count++] = copy;
        warnings->items = items;
    }
    return true;
}

bool sp_warn(sp_warnings *warnings, sp_arena *arena, sp_error *err, const char *code, const sp_points *points,
             const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sp_warning warning = {.code = code, .message = sp_arena_vformat(arena, format, arguments)};
    va_end(arguments);
    warning.points = points ? *points : warning.points;
    return sp_warnings_append(warnings, arena, &(sp_warnings){&warning, 1}, err);
}

void sp_warnings_unquote(sp_warnings *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        if (warnings->items[i].unquoted)
            warnings->items[i].message = warnings->items[i].unquoted;
}

static void drop_warnings(sp_warnings *warnings, sp_topic about)
{
    size_t kept = 0;
    for (size_t i = 0; i < warnings->count; i++)
        if (warnings->items[i].about != about)
            warnings->items[kept++] = warnings->items[i];
    warnings->count = kept;
}

sp_rules sp_record_rules(const sp_record *record)
{
    if (record->has_rules || record->has_options || record->has_defaults)
        return record->rules;
    return *(record->from_file ? sp_rules_for_komi(record->has_komi ? record->komi : 0) : sp_rules_default());
}

void sp_record_choose_komi(sp_record *record, int komi)
{
    record->has_komi = true;
    record->komi = komi;
    record->has_other_komi = false;
    drop_warnings(&record->warnings, SP_ABOUT_KOMI);
}

void sp_record_choose_rules(sp_record *record, const sp_rules *rules)
{
    record->has_rules = true;
    record->rules_are_chosen |= !record->has_defaults; /* else the komi stays what was assumed */
    record->rules = *rules;
    drop_warnings(&record->warnings, SP_ABOUT_RULES);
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

bool sp_record_add_edit(sp_record *record, sp_arena *arena, sp_point point, sp_color color, sp_error *err)
{
    sp_edits *edits = &record->edits;
    if (edits->count == SP_MAX_EDITS)
        return sp_fail(err, SP_E_LIMIT, "at most %d stones may be added or removed between moves",
                       SP_MAX_EDITS);
    sp_edit *items = sp_arena_grow(arena, edits->items, edits->count, sizeof *items);
    if (!items)
        return sp_fail_memory(err);
    items[edits->count++] = (sp_edit){(int)record->move_count, point, (uint8_t)color};
    edits->items = items;
    return true;
}
