#include "app/games/games.h"

#include <sodium.h>
#include <string.h>

#include "app/games/cache.h"
#include "app/parts.h"
#include "store/games.h"

static bool read_row(sp_game_row *out, const sp_call *call, const char *id, sp_error *err)
{
    const sp_caller *caller = call->caller;
    if (caller->role != SP_ROLE_SEAT)
        return sp_store_read_game(out, call->app->store, call->arena, id, err);
    sp_seat_row seat = {.game = caller->id, .seat = (int)caller->seat};
    return sp_store_read_seated_game(out, &seat, call->app->store, call->arena, err) &&
           sp_caller_check_serial(caller, seat.serial, err) &&
           (strcmp(id, seat.game.text) == 0 || sp_fail(err, SP_E_NOT_FOUND, "the token is for another game"));
}

bool sp_games_find(sp_game_row *out, const sp_call *call, const char *id, sp_error *err)
{
    bool found = read_row(out, call, id, err);
    if (!found && err->code != SP_E_NOT_FOUND)
        return false;
    return (found && sp_caller_sees(call->caller, &out->owner, &out->id)) ||
           sp_fail(err, SP_E_NOT_FOUND, "there is no game with this id that this key or token may see");
}

static bool read_events(sp_events *out, sp_store *store, sp_arena *arena, const sp_id *id, int64_t after,
                        size_t count, sp_error *err)
{
    return sp_store_read_events(out, store, arena, id->text, after, count, err) &&
           (out->count == count ||
            sp_fail(err, SP_E_SYSTEM, "some events of game %s are missing from the store", id->text));
}

static bool catch_up(sp_stored_game *game, const sp_call *call, int64_t version, sp_error *err)
{
    sp_match *match = &game->match;
    sp_events events;
    return read_events(&events, call->app->store, call->arena, &game->row.id, match->version,
                       (size_t)(version - match->version), err) &&
           sp_match_apply_stored(match, events.items, events.count, err);
}

bool sp_games_fold(sp_stored_game *out, const sp_call *call, const sp_game_row *row, sp_error *err)
{
    *out = (sp_stored_game){
        .row = *row, .now = sp_now_ms(), .uptime = sp_uptime_at(&call->app->uptime, sp_steady_us())};
    if (!sp_game_cache_copy(&out->match, call->app->games, &row->id, call->arena, err))
        return false;
    if (out->match.version >= row->version)
        return true;
    if (!catch_up(out, call, row->version, err))
        return false;
    sp_game_cache_keep(call->app->games, &row->id, &out->match);
    return true;
}

bool sp_games_load(sp_stored_game *out, const sp_call *call, const char *id, sp_error *err)
{
    sp_game_row row;
    return sp_games_find(&row, call, id, err) && sp_games_fold(out, call, &row, err);
}

bool sp_games_load_past(sp_stored_game *out, const sp_call *call, const char *id, int64_t version,
                        sp_error *err)
{
    *out = (sp_stored_game){.match = sp_match_empty(call->arena)};
    if (!sp_games_find(&out->row, call, id, err) || !catch_up(out, call, version, err))
        return false;
    sp_games_show_as_stored(out);
    return true;
}

void sp_games_show_as_stored(sp_stored_game *game)
{
    game->now = game->match.updated_at;
    game->uptime = game->match.clocks.uptime;
}

bool sp_games_add_count(sp_stored_game *game, const sp_call *call, sp_error *err)
{
    const sp_match *match = &game->match;
    if (match->phase == SP_PHASE_MARKING) {
        game->score = SP_NEW(call->arena, sp_score, 1);
        return game->score ? sp_match_score(game->score, match, call->arena, err) : sp_fail_memory(err);
    }
    if (match->phase != SP_PHASE_FINISHED || match->finish.is_aborted)
        return true;
    game->ruling = SP_NEW(call->arena, sp_ruling_row, 1);
    return game->ruling
               ? sp_store_read_ruling(game->ruling, call->app->store, call->arena, match->finish.ruling, err)
               : sp_fail_memory(err);
}

bool sp_games_check_estimates(const sp_stored_game *game, const sp_caller *caller, sp_error *err)
{
    return caller->role != SP_ROLE_SEAT || game->match.phase == SP_PHASE_FINISHED ||
           game->match.conditions.estimates ||
           sp_fail(err, SP_E_FORBIDDEN,
                   "a seat's token gets estimates only once the game has ended, or if it was created with "
                   "`\"estimates\": true`");
}

bool sp_games_estimate(sp_estimate *out, sp_stored_game *game, int move_count, sp_arena *arena, sp_error *err)
{
    const sp_match *match = &game->match;
    sp_query query = sp_match_query(match);
    if (move_count < match->state->move_count) {
        sp_game_rewind(match->game, move_count);
    } else if (match->finish.outcome.result.reason == SP_REASON_COUNT) {
        query.dead_source = SP_DEAD_GIVEN;
        query.dead = match->marking.dead;
    }
    return sp_referee_estimate(out, arena, &query, err);
}

bool sp_games_events(sp_game_events *out, const sp_call *call, const sp_stored_game *game, int64_t after,
                     size_t limit, sp_error *err)
{
    size_t left = after < game->match.version ? (size_t)(game->match.version - after) : 0;
    sp_events stored = {0};
    if (left && !read_events(&stored, call->app->store, call->arena, &game->row.id, after,
                             left < limit ? left : limit, err))
        return false;
    *out = (sp_game_events){SP_NEW(call->arena, sp_event, stored.count + 1), stored.count};
    if (!out->items)
        return sp_fail_memory(err);
    for (size_t i = 0; i < stored.count; i++)
        if (!sp_event_decode(&out->items[i], call->arena, stored.items[i], &game->match.origin, err))
            return false;
    return true;
}

bool sp_game_row_is_finished(const sp_game_row *row)
{
    return strcmp(row->phase, sp_phase_names[SP_PHASE_FINISHED]) == 0;
}

bool sp_games_read_ending(sp_event *out, sp_store *store, sp_arena *arena, const sp_game_row *row,
                          sp_error *err)
{
    sp_events last;
    return read_events(&last, store, arena, &row->id, row->version - 1, 1, err) &&
           sp_event_decode(out, arena, last.items[0], NULL, err);
}

bool sp_games_list(sp_game_list *out, const sp_call *call, sp_filter filter, sp_error *err)
{
    filter.owner = sp_caller_scope(call->caller);
    if (!sp_caller_require(call->caller, SP_ROLES_KEYS, "list games", err) ||
        !sp_store_list_games(&out->page, call->app->store, call->arena, &filter, err))
        return false;
    out->endings = SP_NEW(call->arena, sp_event, out->page.count + 1);
    if (!out->endings)
        return sp_fail_memory(err);
    for (size_t i = 0; i < out->page.count; i++) {
        const sp_game_row *row = &out->page.items[i];
        if (sp_game_row_is_finished(row) &&
            !sp_games_read_ending(&out->endings[i], call->app->store, call->arena, row, err))
            return false;
    }
    return true;
}

uint64_t sp_games_fingerprint(sp_text answer)
{
    static const unsigned char NO_SECRET[crypto_shorthash_KEYBYTES] = {0};
    uint64_t hash;
    _Static_assert(sizeof hash == crypto_shorthash_BYTES, "the hash fills the number");
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)answer.data, answer.length, NO_SECRET);
    return hash;
}
