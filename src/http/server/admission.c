/* What a request's line and headers decide: who asks, for which route, and whether they may. */
#include <string.h>
#include <strings.h>

#include "http/protocol/negotiate.h"
#include "http/protocol/target.h"
#include "http/server/exchange.h"

static void adopt_request_id(sp_exchange *exchange, const char *id)
{
    static const char ALLOWED[] = "-_.0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t length = id ? strlen(id) : 0;
    if (length && length < sizeof exchange->id && strspn(id, ALLOWED) == length)
        memcpy(exchange->id, id, length + 1);
}

/* A proxy that frames the body differently from this server could be made to smuggle a request. */
static bool read_framing(int64_t *length, sp_exchange *exchange, const sp_headers *seen, sp_error *err)
{
    const char *stated = seen->values[SP_HEADER_CONTENT_LENGTH],
               *coding = seen->values[SP_HEADER_TRANSFER_ENCODING];
    exchange->has_bad_framing = seen->has_spaced_name || seen->repeated[SP_HEADER_CONTENT_LENGTH] ||
                                seen->repeated[SP_HEADER_TRANSFER_ENCODING] ||
                                (coding && (stated || strcasecmp(coding, "chunked") != 0));
    if (stated && !sp_text_to_int(length, sp_text_trim(sp_text_of(stated))))
        *length = INT64_MAX;
    exchange->uploads_much =
        coding || *length > SP_LARGE_BYTES || (*length && seen->values[SP_HEADER_EXPECT]);
    return !exchange->has_bad_framing || sp_fail(err, SP_E_BAD_REQUEST,
                                                 "send either one Content-Length or Transfer-Encoding: "
                                                 "chunked, and no space in a header's name");
}

static bool check_encoding(sp_request *request, const char *listed, sp_error *err)
{
    for (sp_text coding; sp_take_listed(&coding, &listed);)
        if (coding.length && !sp_text_is_any_case(coding, "identity"))
            return sp_reply_header(request, err, "Accept-Encoding", "identity") &&
                   sp_fail(err, SP_E_UNSUPPORTED_ENCODING,
                           "Content-Encoding is not supported; send the body as it is, without that header");
    return true;
}

static bool refuse_unrouted(sp_exchange *exchange, const sp_routing *routing, sp_error *err)
{
    if (routing->allowed[0])
        return sp_reply_header(&exchange->request, err, "Allow", "%s", routing->allowed) &&
               sp_fail(err, SP_E_METHOD_NOT_ALLOWED, "this path takes %s, not %.16s", routing->allowed,
                       exchange->method);
    const char *nearest = sp_route_nearest(exchange->path);
    return nearest ? sp_fail(err, SP_E_NOT_FOUND, "there is no such route; did you mean %s?", nearest)
                   : sp_fail(err, SP_E_NOT_FOUND, "there is no such route; /openapi.yaml lists them all");
}

static bool answer_options(sp_exchange *exchange, const char *allowed, sp_error *err)
{
    sp_request *request = &exchange->request;
    exchange->is_preflight = true;
    request->reply.status = MHD_HTTP_NO_CONTENT;
    return sp_reply_header(request, err, "Allow", "%s", allowed) &&
           (!exchange->sender.origin ||
            (sp_reply_header(request, err, "Access-Control-Allow-Methods", "%s", allowed) &&
             sp_reply_header(request, err, "Access-Control-Allow-Headers",
                             "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, "
                             "X-Request-Id") &&
             sp_reply_header(request, err, "Access-Control-Max-Age", "7200")));
}

static bool find_route(sp_exchange *exchange, const sp_headers *seen, sp_error *err)
{
    sp_request *request = &exchange->request;
    sp_target target;
    if (!sp_target_read(&target, request->arena, exchange->raw_target, err))
        return false;
    exchange->path = target.path;
    sp_routing routing = sp_route_find(exchange->method, target.path);
    if (!routing.route && routing.allowed[0] && strcmp(exchange->method, "OPTIONS") == 0)
        return answer_options(exchange, routing.allowed, err);
    if (!routing.route)
        return refuse_unrouted(exchange, &routing, err);
    exchange->route_index = routing.index;
    request->route = routing.route;
    request->input.parameters = target.parameters;
    request->input.parameter_count = target.parameter_count;
    for (size_t i = 0; i < SP_PATH_VALUES && routing.values[i].length; i++) {
        request->path_values[i] = sp_arena_copy(request->arena, routing.values[i]);
        if (!request->path_values[i])
            return sp_fail_memory(err);
    }
    request->accept = seen->values[SP_HEADER_ACCEPT];
    return sp_negotiate(&request->format, routing.route->offers, target.format, request->accept, err);
}

static bool needs_key(const sp_exchange *exchange, bool has_header)
{
    const sp_sender *sender = &exchange->sender;
    switch (exchange->request.route->access) {
    case SP_ACCESS_OPEN:
        return false;
    case SP_ACCESS_SCORING:
        return exchange->server->settings.open_scoring ? sender->is_intruding_page
                                                       : sender->why_indirect != NULL;
    case SP_ACCESS_METRICS:
        return sender->why_indirect;
    case SP_ACCESS_OWN:
        return has_header;
    case SP_ACCESS_BEARER:
        break;
    }
    return true;
}

static bool read_bearer(sp_exchange *exchange, const sp_headers *seen, sp_error *err)
{
    static const char SCHEME[] = "Bearer ";
    const char *value = seen->values[SP_HEADER_AUTHORIZATION];
    if (!needs_key(exchange, value != NULL))
        return true;
    if (value && !seen->repeated[SP_HEADER_AUTHORIZATION] && strncasecmp(value, SCHEME, strlen(SCHEME)) == 0)
        exchange->bearer = sp_text_trim(sp_text_of(value + strlen(SCHEME)));
    sp_access access = exchange->request.route->access;
    bool is_for_distance = access == SP_ACCESS_SCORING || access == SP_ACCESS_METRICS;
    return exchange->bearer.length ||
           sp_fail(
               err, SP_E_UNAUTHORIZED,
               "send one header `Authorization: Bearer KEY`; the first key is in admin.key, in the server's "
               "data folder%s%s",
               is_for_distance ? ". This request needs one since " : "",
               is_for_distance ? exchange->sender.why_indirect : "");
}

static bool check_rate(sp_exchange *exchange, sp_rate rate, sp_text who, const char *kind, sp_error *err)
{
    return !rate.per_second || (!exchange->sender.why_indirect && !rate.is_stated) ||
           sp_limiter_admit(&exchange->server->limiter, who, rate.per_second, exchange->started_us) ||
           sp_fail(err, SP_E_RATE_LIMITED, "one %s may make at most %d requests a second", kind,
                   (int)rate.per_second);
}

static bool check_address_rate(sp_exchange *exchange, sp_error *err)
{
    return check_rate(exchange, exchange->server->settings.address_rate,
                      sp_address_party(&exchange->sender.address), "address", err);
}

bool sp_exchange_check_length(const sp_exchange *exchange, uint64_t length, sp_error *err)
{
    size_t most = exchange->request.route ? exchange->request.route->max_body : 0;
    return length <= most ||
           sp_fail(err, SP_E_TOO_LARGE, "the body may be at most %zu bytes on this route", most);
}

bool sp_exchange_admit(sp_exchange *exchange, const char *version, sp_error *err)
{
    sp_headers seen;
    bool is_read = sp_headers_read(&seen, exchange->request.arena, exchange->client->connection);
    adopt_request_id(exchange, seen.values[SP_HEADER_REQUEST_ID]);
    exchange->sender = sp_sender_of(exchange->server, &exchange->client->address, &seen, version);
    int64_t length = 0;
    bool is_sound = read_framing(&length, exchange, &seen, err) && (is_read || sp_fail_memory(err)) &&
                    find_route(exchange, &seen, err) &&
                    check_encoding(&exchange->request, seen.values[SP_HEADER_CONTENT_ENCODING], err) &&
                    (exchange->is_preflight || read_bearer(exchange, &seen, err)) &&
                    sp_exchange_check_length(exchange, (uint64_t)length, err);
    exchange->payer = sp_payer_of(exchange->server, exchange->bearer, &exchange->sender.address);
    /* A request with a key counts against the key, so that callers behind one address do not share a limit.
     */
    return ((is_sound && exchange->bearer.length) || check_address_rate(exchange, err)) && is_sound;
}

bool sp_exchange_authenticate(sp_request *request, sp_error *err)
{
    sp_exchange *exchange = sp_exchange_of(request);
    sp_caller *caller = &exchange->caller;
    sp_text bearer = exchange->bearer;
    exchange->bearer = (sp_text){0};
    if (!sp_app_authenticate(caller, request->app, bearer, request->goes_to_game, err)) {
        check_address_rate(exchange, err);
        return false;
    }
    request->caller = caller;
    sp_access access = request->route->access;
    if (!(caller->role & SP_ROLES_KEYS) && (access == SP_ACCESS_SCORING || access == SP_ACCESS_METRICS))
        return sp_fail(err, SP_E_FORBIDDEN, "a token reaches only its own game or ruling; use a key");
    return check_rate(exchange, exchange->server->settings.key_rate, bearer, "key", err);
}
