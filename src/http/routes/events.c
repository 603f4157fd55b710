/* A stored game's events: as a list, as a stream, and the tickets that open the stream to a browser. */
#include <inttypes.h>
#include <stdio.h>

#include "app/games/tickets.h"
#include "http/routes/call.h"
#include "wire/stored/games.h"
#include "wire/stored/pages.h"
#include "json/put.h"

enum { LARGEST_PAGE = 1000, EVENTS_A_READ = 256 };

static bool post_ticket(sp_request *request, sp_error *err)
{
    sp_call call = sp_request_call(request);
    sp_buf *out = &request->reply.body;
    sp_ticket ticket;
    if (!sp_request_has_no_fields(request, err) ||
        !sp_games_issue_ticket(&ticket, &call, request->path_values[0], sp_now_ms(), err))
        return false;
    sp_put_object(out, NULL);
    sp_put_string(out, "ticket", ticket.text);
    sp_put_string(out, "expires_at", sp_timestamp_of(ticket.expires_at).text);
    sp_put_object_end(out);
    return true;
}

static bool read_feed(sp_buf *out, sp_feed *feed, sp_arena *arena, sp_error *err)
{
    sp_caller caller;
    sp_call call = {feed->app, &caller, arena};
    sp_game_row row;
    sp_stored_game game;
    sp_game_events events;
    if (!sp_caller_of_tag(&caller, call.app, feed->owner, err) ||
        !sp_games_find(&row, &call, feed->topic, err))
        return false;
    feed->more = false;
    feed->ended = sp_game_row_is_finished(&row);
    if (feed->after >= row.version)
        return true;
    if (!sp_games_fold(&game, &call, &row, err) || !sp_games_add_count(&game, &call, err) ||
        !sp_games_events(&events, &call, &game, feed->after, EVENTS_A_READ, err))
        return false;
    sp_put_event_stream(out, &game, feed->after, &events);
    feed->after += (int64_t)events.count;
    feed->more = feed->after < game.match.version;
    feed->ended = !feed->more && game.match.phase == SP_PHASE_FINISHED;
    return true;
}

static bool start_stream(sp_request *request, const sp_call *call, sp_stored_game *game, int64_t after,
                         sp_error *err)
{
    /* A browser reconnects to its first URL, so the header wins over the parameter. */
    const char *last_id = sp_request_header(request, "Last-Event-ID");
    if (last_id && *last_id && (!sp_text_to_int(&after, sp_text_trim(sp_text_of(last_id))) || after < 0))
        return sp_fail(err, SP_E_BAD_VALUE, "Last-Event-ID must be the `id` of an event of this game");
    if (after > game->match.version) {
        if (sp_games_add_count(game, call, err))
            sp_put_game(&request->reply.evidence, "state", game);
        return sp_fail(err, SP_E_STALE, "the game has only %d events, so there is none after %" PRId64,
                       game->match.version, after);
    }
    if (after == game->match.version && game->match.phase == SP_PHASE_FINISHED) {
        request->reply.status = 204; /* the one answer that stops an EventSource from reconnecting */
        return true;
    }
    sp_feed feed = {.app = request->app, .after = after};
    snprintf(feed.topic, sizeof feed.topic, "%s", game->row.id.text);
    snprintf(feed.owner, sizeof feed.owner, "%s", sp_caller_tag_of(call->caller).text);
    return sp_reply_stream(request, &feed, read_feed, err);
}

static bool get_events(sp_request *request, sp_error *err)
{
    const char *id = request->path_values[0], *ticket = NULL;
    sp_fields fields;
    sp_filter page;
    if (!sp_page_read(&page, &fields, request->arena, &request->input, SP_NAMES("after", "limit", "ticket"),
                      (sp_page_size){LARGEST_PAGE, LARGEST_PAGE}, err) ||
        !sp_json_string(&ticket, sp_field(&fields, "ticket"), SIZE_MAX, err))
        return false;
    if (!request->caller && !ticket)
        return sp_fail(err, SP_E_UNAUTHORIZED,
                       "send `Authorization: Bearer` with a key or token, or a `ticket`");
    sp_caller holder;
    sp_call call = {request->app, request->caller ? request->caller : &holder, request->arena};
    sp_stored_game game;
    sp_game_events events;
    if ((!request->caller && !sp_games_redeem_ticket(&holder, request->app, id, ticket, sp_now_ms(), err)) ||
        !sp_games_load(&game, &call, id, err))
        return false;
    if (request->format == SP_FORMAT_EVENTS)
        return start_stream(request, &call, &game, page.after, err);
    if (!sp_games_events(&events, &call, &game, page.after, page.limit, err))
        return false;
    sp_put_event_page(&request->reply.body, &game, page.after, &events);
    return true;
}

const sp_route sp_event_routes[] = {
    {"GET", "/v1/games/{id}/events", SP_ACCESS_OWN, 0, SP_LANE_STORE, get_events, SP_OFFER(SP_FORMAT_EVENTS)},
    {"POST", "/v1/games/{id}/tickets", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_ticket, 0},
    {0},
};
