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

static sp_actor actor_of_key(const sp_caller *caller, sp_color color)
{
    sp_actor actor = {caller->role & SP_ROLES_OVERRIDE ? SP_AS_REFEREE : SP_AS_HOST, color, ""};
    snprintf(actor.key, sizeof actor.key, "%s", caller->id.text);
    return actor;
}

/* Completes an actor that has only the colour that the request names. */
static bool identify(sp_actor *actor, const sp_caller *caller, sp_error *err)
{
    if (caller->role != SP_ROLE_SEAT) {
        *actor = actor_of_key(caller, actor->color);
        return true;
    }
    sp_color own = (sp_color)caller->seat;
    if (actor->color != SP_EMPTY && actor->color != own)
        return sp_fail(err, SP_E_FORBIDDEN, "this token is %s's, and cannot act for %s", sp_color_title(own),
                       sp_color_title(actor->color));
    *actor = (sp_actor){SP_AS_SEAT, own, ""};
    return true;
}

bool sp_game_command_decide(sp_game_command *command, sp_error *err)
{
    command->action.at = sp_now_ms();
    return identify(&command->action.actor, command->call.caller, err) &&
           sp_match_decide(&command->decision, &command->game.match, &command->action, command->call.arena,
                           err);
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
    command->action = (sp_action){.actor = actor_of_key(call->caller, SP_EMPTY), .at = sp_now_ms()};
    return sp_caller_require(call->caller, SP_ROLES_CREATE, "create games", err) &&
           sp_app_check_labels(row->reference, &row->personal, err) &&
           sp_match_open(&command->decision, &game->warnings, &game->query, &command->action.actor,
                         command->action.at, call->arena, err);
}

static bool encode_events(sp_events *out, const sp_decision *decision, sp_arena *arena, sp_error *err)
{
    sp_text *items = SP_NEW(arena, sp_text, decision->event_count);
    sp_buf bytes = {0};
    bool encoded = items;
    for (size_t i = 0; encoded && i < decision->event_count; i++) {
        sp_buf_truncate(&bytes, 0);
        sp_event_encode(&bytes, &decision->events[i]);
        items[i] = (sp_text){sp_arena_copy(arena, sp_buf_text(&bytes)), bytes.length};
        encoded = items[i].data && !bytes.failed;
    }
    sp_buf_free(&bytes);
    *out = (sp_events){items, decision->event_count};
    return encoded || sp_fail_memory(err);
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
    const sp_game_row *row = &command->game.row;
    sp_decision *decision = &command->decision;
    sp_id ruling_id = decision->ruling ? sp_id_new() : (sp_id){{0}};
    snprintf(decision->events[decision->event_count - 1].ruling, SP_EVENT_ID_SIZE, "%s", ruling_id.text);
    sp_game_change game = {.id = row->id,
                           .based_on = command->game.match.version,
                           .phase = sp_phase_names[decision->phase],
                           .at = command->action.at,
                           .owner = row->owner,
                           .reference = row->reference,
                           .personal = row->personal};
    sp_unsigned_ruling ruling;
    sp_change change = {.game = &game, .ruling = decision->ruling ? &ruling.change : NULL};
    *(game.based_on ? &game.retry : &change.retry) = command->retry;
    return encode_events(&game.events, decision, call->arena, err) &&
           (!decision->ruling || draft_ruling(&ruling, command, &game, ruling_id, err)) &&
           sp_store_commit(earlier, call->app->store, call->arena, &change, err);
}

bool sp_game_command_commit(sp_game_command *command, sp_error *err)
{
    sp_earlier earlier;
    if (!store_decision(&earlier, command, err)) {
        if (err->code == SP_E_STALE && ++command->lost_races == MOST_LOST_RACES)
            sp_error_set(err, SP_E_BUSY, "the game is changing too fast for this command; send it again");
        return false;
    }
    if (earlier.found)
        return take_earlier(command, &earlier, err);
    for (size_t i = 0; i < command->decision.event_count; i++)
        if (!sp_match_apply(&command->game.match, &command->decision.events[i], err))
            return false;
    sp_game_cache_keep(command->call.app->games, &command->game.row.id, &command->game.match);
    return true;
}
