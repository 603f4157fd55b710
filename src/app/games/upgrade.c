#include "app/games/upgrade.h"

#include "app/games/changes.h"
#include "app/games/correction.h"
#include "app/parts.h"
#include "receipt/payload.h"
#include "store/games.h"

enum { GAMES_A_COMMIT = 500 };

static bool catch_up_with_appeals(const sp_stored_game *game, const sp_call *call, sp_error *err)
{
    sp_store *store = call->app->store;
    sp_ruling_row shown, current;
    sp_payload payload;
    sp_game_change change;
    if (!sp_store_read_ruling(&shown, store, call->arena, game->match.finish.ruling, err))
        return false;
    if (!shown.current.text[0])
        return true;
    if (!sp_store_read_ruling(&current, store, call->arena, shown.current.text, err) ||
        !sp_payload_of_receipt(&payload, call->arena, current.receipt, err) ||
        !sp_games_draft_correction(&change, call, &game->row.id, &current.id,
                                   (sp_outcome){payload.outcome, payload.certain, SP_EMPTY}, payload.dead,
                                   err))
        return false;
    change.based_on = game->match.version;
    return sp_store_commit(&(sp_earlier){0}, store, call->arena, &(sp_change){.game = &change}, err) ||
           err->code == SP_E_STALE;
}

static bool complete(sp_game_row *row, const sp_call *call, sp_error *err)
{
    sp_stored_game game;
    if (!sp_games_fold(&game, call, row, err))
        return false;
    sp_standing standing = sp_match_standing(&game.match);
    row->waiting = standing.waiting;
    row->needs_referee = standing.needs_referee;
    return standing.phase != SP_PHASE_FINISHED || catch_up_with_appeals(&game, call, err);
}

/* One damaged game must not keep the server from starting. Reading it reports the damage. */
static bool is_damage(const sp_error *err)
{
    return err->code == SP_E_SYSTEM || err->code == SP_E_NOT_FOUND || err->code == SP_E_NOT_VERIFIED;
}

static bool complete_some(sp_game_page *page, const sp_call *call, sp_arena *arena, sp_error *err)
{
    sp_arena_reset(arena);
    if (!sp_store_list_incomplete(page, call->app->store, arena, GAMES_A_COMMIT, err))
        return false;
    for (size_t i = 0; i < page->count; i++) {
        sp_arena_reset(call->arena);
        if (!complete(&page->items[i], call, err) && !is_damage(err))
            return false;
    }
    return !page->count || sp_store_complete(call->app->store, page, err);
}

bool sp_games_upgrade(sp_app *app, sp_error *err)
{
    sp_call call = {app, &sp_service_caller, sp_arena_new(SP_ARENA_LIMIT)};
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_game_page page = {.next = 1};
    bool fine = (call.arena && arena) || sp_fail_memory(err);
    while (fine && page.next)
        fine = complete_some(&page, &call, arena, err);
    sp_arena_free(arena);
    sp_arena_free(call.arena);
    return fine;
}
