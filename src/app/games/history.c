/* A stored game's events: as a list, as a live feed, and the tickets that open the feed to a browser. */
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/games/state.h"
#include "system/clock.h"
#include "wire/match.h"
#include "json/put.h"

enum { EVENTS_A_FEED = 256, TICKET_SECONDS = 60, TICKET_MAC_BYTES = 16 };

static bool put_event_members(const sp_game_call *call, sp_text bytes, int64_t version, const sp_match *match,
                              sp_error *err)
{
    sp_event event;
    if (!sp_event_decode(&event, call->arena, bytes, err))
        return false;
    sp_put_event_members(call->out, &event, version, match->state->board);
    sp_put_string(call->out, "at", sp_timestamp_of(event.at).text);
    return true;
}

/* At most `limit` events, none of them later than `match`. */
static bool read_events(sp_events *out, const sp_game_call *call, const sp_match *match, int64_t after,
                        int limit, sp_error *err)
{
    int64_t count = match->version - after < limit ? match->version - after : limit;
    *out = (sp_events){0};
    return count <= 0 || sp_store_read_events(out, sp_app_store(call->app), call->arena, call->id, after,
                                              (size_t)count, err);
}

static bool put_history(const sp_game_call *call, const sp_match *match, int64_t after, int limit,
                        sp_error *err)
{
    sp_events events;
    if (!read_events(&events, call, match, after, limit, err))
        return false;
    sp_put_object(call->out, NULL);
    sp_put_array(call->out, "items");
    for (size_t i = 0; i < events.count; i++) {
        sp_put_object(call->out, NULL);
        if (!put_event_members(call, events.items[i], ++after, match, err))
            return false;
        sp_put_object_end(call->out);
    }
    sp_put_array_end(call->out);
    if (after < match->version)
        sp_put_int(call->out, "next", after);
    else
        sp_put_null(call->out, "next");
    sp_put_object_end(call->out);
    return true;
}

bool sp_games_history(const sp_game_call *call, int64_t after, int limit, sp_error *err)
{
    sp_game_cache *cache = sp_games_cache(call->app);
    sp_game_row row;
    const sp_match *match;
    if (!sp_game_find(&row, call, err) ||
        !sp_game_cache_take(&match, cache, &row.id, row.version, call->arena, err))
        return false;
    bool written = put_history(call, match, after, limit, err);
    sp_game_cache_release(cache, &row.id);
    return written;
}

static bool has_seen_the_end(const sp_game_row *row, int64_t after)
{
    return after >= row->version && strcmp(row->phase, sp_phase_names[SP_PHASE_FINISHED]) == 0;
}

bool sp_games_watch(sp_game_watch *watch, const sp_game_call *call, sp_error *err)
{
    sp_game_row row;
    if (!sp_game_find(&row, call, err))
        return false;
    watch->ended = has_seen_the_end(&row, watch->after);
    if (watch->after <= row.version)
        return true;
    return sp_game_put_current_state(call->evidence, "state", call, &row, err) &&
           sp_fail(err, SP_E_STALE, "the game has only %" PRId64 " events, so there is none after %" PRId64,
                   row.version, watch->after);
}

/* Only the latest event has the state: a watcher that is catching up has no use for the ones between, and
 * they would cost the square of the game's length. */
static bool put_feed(sp_game_watch *watch, const sp_game_call *call, const sp_game_row *row,
                     const sp_match *match, sp_error *err)
{
    sp_events events;
    if (!read_events(&events, call, match, watch->after, EVENTS_A_FEED, err))
        return false;
    for (size_t i = 0; i < events.count; i++) {
        sp_buf_format(call->out, "id: %" PRId64 "\ndata: {", ++watch->after);
        if (!put_event_members(call, events.items[i], watch->after, match, err) ||
            (watch->after == match->version && !sp_game_put_state(call->out, "state", call, row, match, err)))
            return false;
        sp_buf_add_string(call->out, "}\n\n");
    }
    watch->more = events.count && watch->after < match->version;
    watch->ended = watch->after == match->version && match->phase == SP_PHASE_FINISHED;
    return true;
}

bool sp_games_feed(sp_game_watch *watch, const sp_game_call *call, sp_error *err)
{
    sp_game_cache *cache = sp_games_cache(call->app);
    sp_game_row row;
    const sp_match *match;
    if (!sp_app_check_caller(call->app, call->caller, err) || !sp_game_find(&row, call, err))
        return false;
    *watch = (sp_game_watch){watch->after, false, has_seen_the_end(&row, watch->after)};
    if (watch->after >= row.version)
        return true;
    if (!sp_game_cache_take(&match, cache, &row.id, row.version, call->arena, err))
        return false;
    bool written = put_feed(watch, call, &row, match, err);
    sp_game_cache_release(cache, &row.id);
    return written;
}

sp_caller_tag sp_caller_tag_of(const sp_caller *caller)
{
    sp_caller_tag tag;
    snprintf(tag.text, sizeof tag.text, "%c%c%s", 'A' + caller->role, 'A' + caller->seat, caller->id.text);
    return tag;
}

sp_caller sp_caller_of_tag(const char *tag)
{
    sp_caller caller = {.role = (sp_role)(tag[0] - 'A'), .seat = (sp_seat)(tag[1] - 'A')};
    snprintf(caller.id.text, sizeof caller.id.text, "%.*s", (int)sizeof caller.id.text - 1, tag + 2);
    return caller;
}

/* A ticket is `EXPIRY.TAG.MAC`. It is not stored, so any process can check it. */
typedef struct ticket {
    char text[128];
} ticket;

static ticket ticket_of(sp_app *app, const char *game, const char *tag, int64_t expiry)
{
    char message[256], mac[2 * TICKET_MAC_BYTES + 1];
    snprintf(message, sizeof message, "%" PRId64 " %s %s", expiry, tag, game);
    sp_digest digest = sp_app_mac(app, "events ticket", sp_text_of(message));
    sodium_bin2hex(mac, sizeof mac, digest.bytes, TICKET_MAC_BYTES);
    ticket made = {{0}};
    snprintf(made.text, sizeof made.text, "%" PRId64 ".%s.%s", expiry, tag, mac);
    return made;
}

bool sp_games_issue_ticket(const sp_game_call *call, int64_t now, sp_error *err)
{
    sp_fields fields;
    sp_game_row row;
    if (!sp_fields_read(&fields, call->arena, call->input, NULL, err) || !sp_game_find(&row, call, err))
        return false;
    int64_t expiry = now + (int64_t)TICKET_SECONDS * 1000;
    sp_put_object(call->out, NULL);
    sp_put_string(call->out, "ticket",
                  ticket_of(call->app, row.id.text, sp_caller_tag_of(call->caller).text, expiry).text);
    sp_put_string(call->out, "expires_at", sp_timestamp_of(expiry).text);
    sp_put_object_end(call->out);
    return true;
}

bool sp_games_redeem_ticket(sp_caller *out, sp_app *app, const char *game, const char *text, int64_t now,
                            sp_error *err)
{
    ticket given = {{0}};
    sp_caller_tag tag = {{0}};
    char *rest;
    snprintf(given.text, sizeof given.text, "%s", text);
    int64_t expiry = strtoll(given.text, &rest, 10);
    if (*rest == '.')
        snprintf(tag.text, sizeof tag.text, "%.*s", (int)strcspn(rest + 1, "."), rest + 1);
    ticket genuine = ticket_of(app, game, tag.text, expiry);
    if (sodium_memcmp(given.text, genuine.text, sizeof given.text) != 0)
        return sp_fail(err, SP_E_UNAUTHORIZED, "this is not a ticket for this game");
    if (now > expiry)
        return sp_fail(err, SP_E_UNAUTHORIZED, "the ticket has expired; ask for another");
    *out = sp_caller_of_tag(tag.text);
    return sp_app_check_caller(app, out, err);
}
