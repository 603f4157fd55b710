#include "app/games/command.h"

#include <stdio.h>

#include "app/games/cache.h"
#include "app/parts.h"
#include "app/players.h"
#include "app/rulings/draft.h"

/* Each lost race is another command's success, so this many in a row means that someone is flooding. */
enum { MOST_LOST_RACES = 32 };

static bool take_earlier(sp_game_command *command, const sp_earlier *earlier, sp_error *err)
{
    command->is_retry = earlier->found;
    return !earlier->found ||
           sp_games_load_past(&command->game, &command->call, earlier->id.text, earlier->version, err);
}

void sp_game_command_hold(sp_game_command *command, const char *id)
{
    command->has_arrived = true;
    command->arrived = sp_uptime_hold(&command->call.app->uptime, &command->hold, id, sp_steady_us());
}

void sp_game_command_release(sp_game_command *command)
{
    sp_uptime_release(&command->call.app->uptime, &command->hold);
}

bool sp_game_command_load(sp_game_command *command, const char *id, sp_error *err)
{
    const sp_call *call = &command->call;
    if (!sp_games_load(&command->game, call, id, err))
        return false;
    if (call->caller->seat == SP_SEAT_SPECTATOR || call->caller->role == SP_ROLE_AUDITOR)
        return sp_fail(err, SP_E_FORBIDDEN, "spectators and auditors may only read a game");
    /* Looked for only now that the state is fixed: had the first request made that state, it would be found.
     */
    sp_earlier earlier = {.id = command->game.row.id};
    if (!sp_store_find_command(&earlier.version, call->app->store, command->game.row.number, &command->retry,
                               err))
        return false;
    earlier.found = earlier.version;
    return take_earlier(command, &earlier, err);
}

/* Completes an action whose actor has only the colour that the request names. */
static bool complete_action(sp_game_command *command, sp_error *err)
{
    sp_action *action = &command->action;
    sp_color named = action->actor.color;
    action->actor = sp_actor_of(command->call.caller, named);
    action->at = sp_now_ms();
    action->uptime = sp_uptime_at(&command->call.app->uptime, sp_steady_us());
    action->arrived = command->has_arrived ? command->arrived : action->uptime;
    return named == SP_EMPTY || named == action->actor.color ||
           sp_fail(err, SP_E_FORBIDDEN, "this token is %s's, and cannot act for %s",
                   sp_color_title(action->actor.color), sp_color_title(named));
}

bool sp_game_command_decide(sp_game_command *command, sp_error *err)
{
    return complete_action(command, err) && sp_match_decide(&command->decision, &command->game.match,
                                                            &command->action, command->call.arena, err);
}

bool sp_game_command_create(sp_game_command *command, sp_new_game *game, sp_error *err)
{
    const sp_call *call = &command->call;
    sp_game_row *row = &command->game.row;
    *row = (sp_game_row){.id = sp_id_new(),
                         .owner = call->caller->owner,
                         .reference = game->reference,
                         .personal = sp_personal_of(game->query.record.players)};
    row->personal.original = game->original;
    command->game.match = sp_match_empty(call->arena);
    return sp_caller_require(call->caller, SP_ROLES_CREATE, "create games", err) &&
           sp_app_check_labels(row->reference, &row->personal, err) && complete_action(command, err) &&
           sp_match_open(&command->decision, &game->warnings, &game->query, &game->conditions,
                         &command->action, call->arena, err);
}

/* The receipt has the hash of all the game's events, those of `change` included. */
static bool draft_ruling(sp_unsigned_ruling *out, const sp_game_command *command,
                         const sp_game_change *change, sp_id id, sp_error *err)
{
    const sp_call *call = &command->call;
    sp_events before = {0};
    if (change->based_on && !sp_store_read_events(&before, call->app->store, call->arena, change->id.text, 0,
                                                  (size_t)change->based_on, err))
        return false;
    sp_provenance provenance = {
        .id = id,
        .owner = change->owner,
        .reference = change->reference,
        .game = change->id,
        .event_count = (int64_t)(before.count + change->events.count),
        .events_hash =
            sp_sha256_of_pieces(before.items, before.count, change->events.items, change->events.count),
    };
    return sp_rulings_draft(out, call, provenance, &(sp_personal){0}, command->decision.question,
                            command->decision.ruling, err);
}

static bool store_decision(sp_earlier *earlier, sp_game_command *command, sp_error *err)
{
    const sp_call *call = &command->call;
    sp_decision *decision = &command->decision;
    sp_id ruling_id = decision->ruling ? sp_id_new() : (sp_id){{0}};
    snprintf(decision->events[decision->event_count - 1].ruling, SP_EVENT_ID_SIZE, "%s", ruling_id.text);
    sp_game_change game;
    sp_unsigned_ruling ruling;
    sp_change change = {.game = &game, .ruling = decision->ruling ? &ruling.change : NULL};
    if (!sp_game_change_of(&game, &command->game.row, command->game.match.version, decision, call->arena,
                           err))
        return false;
    *(game.based_on ? &game.retry : &change.retry) = command->retry;
    return (!decision->ruling || draft_ruling(&ruling, command, &game, ruling_id, err)) &&
           sp_store_commit(earlier, call->app->store, call->arena, &change, err);
}

bool sp_game_command_commit(sp_game_command *command, sp_error *err)
{
    sp_earlier earlier;
    bool is_stored = store_decision(&earlier, command, err);
    if (is_stored || err->code == SP_E_STORE_FULL)
        command->call.app->uptime.is_store_full = !is_stored;
    if (!is_stored) {
        if (err->code == SP_E_STALE && ++command->lost_races == MOST_LOST_RACES)
            sp_error_set(err, SP_E_BUSY, "the game is changing too fast for this command; send it again");
        return false;
    }
    if (earlier.found)
        return take_earlier(command, &earlier, err);
    for (size_t i = 0; i < command->decision.event_count; i++)
        if (!sp_match_apply(&command->game.match, &command->decision.events[i], err))
            return false;
    sp_games_show_as_stored(&command->game);
    sp_game_cache_keep(command->call.app->games, &command->game.row.id, &command->game.match);
    return true;
}
