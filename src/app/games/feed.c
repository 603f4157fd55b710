#include "app/games/feed.h"

#include "app/parts.h"

/* Rulings are read one at a time, since one can be a hundred times the usual size. */
static bool complete_item(sp_feed_item *item, sp_ruling_row *ruling, sp_store *store, sp_arena *arena,
                          sp_error *err)
{
    const sp_feed_row *row = item->row;
    item->ruling = row->ruling.text[0] ? ruling : NULL;
    if (item->ruling)
        return sp_store_read_ruling(ruling, store, arena, row->ruling.text, err);
    sp_game_origin origin;
    return sp_event_decode_start(&item->board, &origin, row->opening, err) &&
           sp_event_decode(&item->event, arena, row->event, &origin, err);
}

bool sp_games_read_feed(int64_t *after, const sp_call *call, size_t limit, sp_feed_taker *take, void *context,
                        sp_error *err)
{
    sp_filter filter = {.owner = sp_caller_scope(call->caller), .after = *after, .limit = limit};
    sp_feed_page page;
    if (!sp_caller_require(call->caller, SP_ROLES_KEYS, "read the feed", err) ||
        !sp_store_read_feed(&page, call->app->store, call->arena, &filter, err))
        return false;
    sp_arena *scratch = sp_arena_new(SP_ARENA_LIMIT);
    bool fine = scratch || sp_fail_memory(err), has_room = true;
    for (size_t i = 0; fine && has_room && i < page.count; i++) {
        sp_ruling_row ruling;
        sp_feed_item item = {.row = &page.items[i]};
        fine = complete_item(&item, &ruling, call->app->store, scratch, err);
        has_room = fine && take(context, &item);
        *after = item.row->place;
        sp_arena_reset(scratch);
    }
    sp_arena_free(scratch);
    return fine;
}
