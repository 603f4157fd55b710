/* The routes of stored games. */
#include <inttypes.h>
#include <stdio.h>

#include "app/games/games.h"
#include "http/routes/retry.h"
#include "system/clock.h"

static sp_game_call call_of(sp_request *request)
{
    return (sp_game_call){.app = request->app,
                          .caller = request->caller,
                          .id = request->path_values[0],
                          .input = &request->input,
                          .arena = request->arena,
                          .out = &request->reply.body,
                          .evidence = &request->reply.evidence};
}

static bool tag_reply(sp_request *request, sp_error *err)
{
    return sp_reply_etag(request, err, "%016" PRIx64,
                         sp_games_fingerprint(sp_buf_text(&request->reply.body)));
}

static bool take_step(sp_request *request, sp_error *err);

static bool follow_job(sp_request *request, sp_error *err)
{
    const sp_game_job *job = request->state;
    if (job->need != SP_GAME_DONE)
        return sp_continue_on(request, job->need == SP_GAME_NEEDS_STORE ? SP_LANE_STORE : SP_LANE_COMPUTE,
                              take_step);
    if (job->issued)
        sp_request_count_ruling(request, job->issued->outcome.certain);
    if (request->path_values[0])
        return tag_reply(request, err);
    request->reply.status = 201;
    return sp_reply_header(request, err, "Location", "/v1/games/%s", job->id.text);
}

static bool take_step(sp_request *request, sp_error *err)
{
    return sp_game_job_step(request->state, err) && follow_job(request, err);
}

static bool post_game(sp_request *request, sp_error *err)
{
    sp_game_call call = call_of(request);
    sp_retry retry;
    sp_game_job *job;
    if (!sp_request_retry(&retry, request, err) || !sp_games_create(&job, &call, &retry, err))
        return false;
    request->state = job;
    return follow_job(request, err);
}

static bool act(sp_request *request, sp_action_type type, sp_error *err)
{
    sp_game_call call = call_of(request);
    sp_retry retry;
    sp_game_job *job;
    if (!sp_request_retry(&retry, request, err) || !sp_games_act(&job, &call, type, &retry, err))
        return false;
    request->state = job;
    return follow_job(request, err);
}

#define COMMAND_STEP(name, type)                         \
    static bool name(sp_request *request, sp_error *err) \
    {                                                    \
        return act(request, type, err);                  \
    }
COMMAND_STEP(post_move, SP_ACTION_MOVE)
COMMAND_STEP(post_undo, SP_ACTION_UNDO)
COMMAND_STEP(delete_undo, SP_ACTION_DECLINE_UNDO)
COMMAND_STEP(put_dead, SP_ACTION_MARK)
COMMAND_STEP(post_accept, SP_ACTION_ACCEPT)
COMMAND_STEP(post_resume, SP_ACTION_RESUME)
COMMAND_STEP(post_resign, SP_ACTION_RESIGN)
COMMAND_STEP(post_adjudicate, SP_ACTION_ADJUDICATE)
COMMAND_STEP(post_end, SP_ACTION_END)

static bool get_games(sp_request *request, sp_error *err)
{
    sp_game_call call = call_of(request);
    return sp_games_list(&call, err);
}

static bool get_game(sp_request *request, sp_error *err)
{
    sp_game_call call = call_of(request);
    return sp_games_read(&call, request->format, err) && tag_reply(request, err);
}

static bool get_sgf(sp_request *request, sp_error *err)
{
    request->format = SP_FORMAT_SGF;
    return get_game(request, err);
}

static bool get_svg(sp_request *request, sp_error *err)
{
    request->format = SP_FORMAT_SVG;
    return get_game(request, err);
}

static bool post_ticket(sp_request *request, sp_error *err)
{
    sp_game_call call = call_of(request);
    return sp_games_issue_ticket(&call, sp_now_ms(), err);
}

static bool read_feed(sp_buf *out, sp_feed *feed, sp_arena *arena, sp_error *err)
{
    sp_caller caller = sp_caller_of_tag(feed->owner);
    sp_game_call call = {.app = feed->app, .caller = &caller, .id = feed->topic, .arena = arena, .out = out};
    sp_game_watch watch = {.after = feed->after};
    if (!sp_games_feed(&watch, &call, err))
        return false;
    feed->after = watch.after;
    feed->more = watch.more;
    feed->ended = watch.ended;
    return true;
}

static bool start_stream(sp_request *request, const sp_game_call *call, int64_t after, sp_error *err)
{
    /* A browser reconnects to its first URL, so the header wins over the parameter. */
    const char *last_id = sp_request_header(request, "Last-Event-ID");
    if (last_id && *last_id && (!sp_text_to_int(&after, sp_text_trim(sp_text_of(last_id))) || after < 0))
        return sp_fail(err, SP_E_BAD_VALUE, "Last-Event-ID must be the `id` of an event of this game");
    sp_game_watch watch = {.after = after};
    if (!sp_games_watch(&watch, call, err))
        return false;
    if (watch.ended) {
        request->reply.status = 204; /* the one answer that stops an EventSource from reconnecting */
        return true;
    }
    sp_feed feed = {.app = request->app, .after = after};
    snprintf(feed.topic, sizeof feed.topic, "%s", call->id);
    snprintf(feed.owner, sizeof feed.owner, "%s", sp_caller_tag_of(call->caller).text);
    return sp_reply_stream(request, &feed, read_feed, err);
}

static bool get_events(sp_request *request, sp_error *err)
{
    enum { LARGEST_PAGE = 1000 };
    sp_game_call call = call_of(request);
    sp_fields fields;
    const char *ticket = NULL;
    int64_t after = 0;
    int limit = LARGEST_PAGE;
    if (!sp_fields_read(&fields, request->arena, &request->input, SP_NAMES("after", "limit", "ticket"),
                        err) ||
        !sp_json_string(&ticket, sp_field(&fields, "ticket"), SIZE_MAX, err) ||
        !sp_json_int64(&after, sp_field(&fields, "after"), 0, INT32_MAX, err) ||
        !sp_json_int(&limit, sp_field(&fields, "limit"), 1, LARGEST_PAGE, err))
        return false;
    sp_caller holder;
    if (!call.caller) {
        if (!ticket)
            return sp_fail(err, SP_E_UNAUTHORIZED,
                           "send `Authorization: Bearer` with a key or token, or a `ticket`");
        if (!sp_games_redeem_ticket(&holder, request->app, call.id, ticket, sp_now_ms(), err))
            return false;
        call.caller = &holder;
    }
    return request->format == SP_FORMAT_EVENTS ? start_stream(request, &call, after, err)
                                               : sp_games_history(&call, after, limit, err);
}

const sp_route sp_game_routes[] = {
    {"POST", "/v1/games", SP_ACCESS_BEARER, SP_MAX_BODY, SP_LANE_NETWORK, post_game, 0},
    {"GET", "/v1/games", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_games, 0},
    {"GET", "/v1/games/{id}", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_game, SP_OFFER_DIAGRAMS},
    {"GET", "/v1/games/{id}.sgf", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_sgf, SP_OFFER(SP_FORMAT_SGF)},
    {"GET", "/v1/games/{id}.svg", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_svg, SP_OFFER(SP_FORMAT_SVG)},
    {"GET", "/v1/games/{id}/events", SP_ACCESS_OWN, 0, SP_LANE_STORE, get_events, SP_OFFER(SP_FORMAT_EVENTS)},
    {"POST", "/v1/games/{id}/tickets", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_ticket, 0},
    {"POST", "/v1/games/{id}/moves", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_move, 0},
    {"POST", "/v1/games/{id}/undo", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_undo, 0},
    {"DELETE", "/v1/games/{id}/undo", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, delete_undo, 0},
    {"PUT", "/v1/games/{id}/dead", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, put_dead, 0},
    {"POST", "/v1/games/{id}/accept", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_accept, 0},
    {"POST", "/v1/games/{id}/resume", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_resume, 0},
    {"POST", "/v1/games/{id}/resign", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_resign, 0},
    {"POST", "/v1/games/{id}/adjudicate", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_adjudicate, 0},
    {"POST", "/v1/games/{id}/end", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_end, 0},
    {0},
};
