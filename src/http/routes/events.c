/* A stored game's events and a key's feed, each as a list and as a stream; and the tickets that open a game's
 * stream to a browser. */
#include <inttypes.h>
#include <stdio.h>

#include "app/games/options.h"
#include "app/games/tickets.h"
#include "http/routes/call.h"
#include "wire/stored/games.h"
#include "wire/stored/pages.h"
#include "json/put.h"

enum { LARGEST_PAGE = 1000, EVENTS_A_READ = 256, STREAM_BYTES = 64 * 1024, PAGE_BYTES = 1024 * 1024 };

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

/* A browser reconnects to its first URL, so the header wins over the parameter. */
static bool read_last_id(int64_t *after, const sp_request *request, sp_error *err)
{
    const char *last_id = sp_request_header(request, "Last-Event-ID");
    return !last_id || !*last_id ||
           (sp_text_to_int(after, sp_text_trim(sp_text_of(last_id))) && *after >= 0) ||
           sp_fail(err, SP_E_BAD_VALUE, "Last-Event-ID must be the `id` of a message of this stream");
}

static bool reply_with_stream(sp_request *request, const sp_caller *caller, const char *topic, int64_t after,
                              sp_stream_reader *read, sp_error *err)
{
    sp_stream stream = {.app = request->app, .after = after};
    snprintf(stream.topic, sizeof stream.topic, "%s", topic);
    snprintf(stream.owner, sizeof stream.owner, "%s", sp_caller_tag_of(caller).text);
    return sp_reply_stream(request, &stream, read, err);
}

static bool read_game_stream(sp_buf *out, sp_stream *stream, sp_arena *arena, sp_error *err)
{
    sp_caller caller;
    sp_call call = {stream->app, &caller, arena};
    sp_game_row row;
    sp_stored_game game;
    sp_game_events events;
    if (!sp_caller_of_tag(&caller, call.app, stream->owner, err) ||
        !sp_games_find(&row, &call, stream->topic, err))
        return false;
    stream->more = false;
    stream->ended = sp_game_row_is_finished(&row);
    if (stream->after >= row.version)
        return true;
    if (!sp_games_fold(&game, &call, &row, err) || !sp_games_add_count(&game, &call, err) ||
        !sp_games_events(&events, &call, &game, stream->after, EVENTS_A_READ, err))
        return false;
    sp_put_event_stream(out, &game, stream->after, &events);
    stream->after += (int64_t)events.count;
    stream->more = stream->after < game.match.version;
    stream->ended = !stream->more && game.match.phase == SP_PHASE_FINISHED;
    return true;
}

static bool start_stream(sp_request *request, const sp_call *call, sp_stored_game *game, int64_t after,
                         sp_error *err)
{
    if (!read_last_id(&after, request, err))
        return false;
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
    return reply_with_stream(request, call->caller, game->row.id.text, after, read_game_stream, err);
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

static bool put_streamed_item(void *out, const sp_feed_item *item)
{
    sp_buf_format(out, "id: %" PRId64 "\ndata: ", item->row->place);
    sp_put_feed_item(out, item);
    sp_buf_add_string(out, "\n\n");
    return ((sp_buf *)out)->length < STREAM_BYTES;
}

static bool read_feed_stream(sp_buf *out, sp_stream *stream, sp_arena *arena, sp_error *err)
{
    sp_caller caller;
    int64_t before = stream->after;
    if (!sp_caller_of_tag(&caller, stream->app, stream->owner, err) ||
        !sp_games_read_feed(&stream->after, &(sp_call){stream->app, &caller, arena}, EVENTS_A_READ,
                            put_streamed_item, out, err))
        return false;
    stream->more = out->length >= STREAM_BYTES || stream->after - before >= EVENTS_A_READ;
    return true;
}

static bool put_listed_item(void *out, const sp_feed_item *item)
{
    sp_put_feed_item(out, item);
    return ((sp_buf *)out)->length < PAGE_BYTES;
}

static bool get_feed(sp_request *request, sp_error *err)
{
    sp_call call = sp_request_call(request);
    sp_buf *out = &request->reply.body;
    sp_fields fields;
    sp_filter page;
    if (!sp_page_read(&page, &fields, request->arena, &request->input, SP_NAMES("after", "limit"),
                      (sp_page_size){LARGEST_PAGE, LARGEST_PAGE}, err))
        return false;
    if (request->format == SP_FORMAT_EVENTS) {
        const char *owner = sp_caller_scope(call.caller);
        /* Reading no items checks the caller and the cursor. */
        return read_last_id(&page.after, request, err) &&
               sp_games_read_feed(&page.after, &call, 0, put_streamed_item, out, err) &&
               reply_with_stream(request, call.caller, owner ? owner : SP_EVERY_OWNER, page.after,
                                 read_feed_stream, err);
    }
    sp_put_page(out);
    if (!sp_games_read_feed(&page.after, &call, page.limit, put_listed_item, out, err))
        return false;
    sp_put_array_end(out);
    sp_put_int(out, "next", page.after);
    sp_put_object_end(out);
    return true;
}

const sp_route sp_event_routes[] = {
    {"GET", "/v1/events", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_feed, SP_OFFER(SP_FORMAT_EVENTS)},
    {"GET", "/v1/games/{id}/events", SP_ACCESS_OWN, 0, SP_LANE_STORE, get_events, SP_OFFER(SP_FORMAT_EVENTS)},
    {"POST", "/v1/games/{id}/tickets", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_ticket, 0},
    {0},
};
