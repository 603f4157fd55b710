/* Turns what a request's steps left behind into an HTTP response and a line in the log. */
#include <string.h>
#include <strings.h>

#include "http/protocol/negotiate.h"
#include "http/server/exchange.h"
#include "http/server/streams.h"
#include "system/clock.h"
#include "wire/write/problem.h"
#include "json/put.h"

static const char PROBLEM_TYPE[] = "application/problem+json";

static void write_problem(sp_exchange *exchange)
{
    sp_reply *reply = &exchange->request.reply;
    sp_error told = exchange->error;
    /* These name files and hosts, which are the operator's business. */
    if (told.code == SP_E_SYSTEM || told.code == SP_E_STORE_UNAVAILABLE || told.code == SP_E_STORE_FULL)
        sp_error_set(&told, told.code, "try again later; the server's log has the cause under the id %s",
                     exchange->id);
    sp_buf_free(&reply->body);
    sp_put_object(&reply->body, NULL);
    sp_put_problem_members(&reply->body, &told);
    if (!reply->evidence.failed)
        sp_put_raw(&reply->body, NULL, sp_buf_text(&reply->evidence));
    sp_buf_add_string(&reply->body, "}\n");
    reply->status = sp_problem_of(told.code)->http_status;
    reply->content_type = PROBLEM_TYPE;
    reply->etag = NULL;
}

static bool is_fresh(const sp_exchange *exchange)
{
    const sp_request *request = &exchange->request;
    const char *etag = request->reply.etag;
    if (!etag || !sp_exchange_reads(exchange))
        return false;
    const char *held = sp_request_header(request, "If-None-Match");
    return held && (strstr(held, etag) || strcmp(held, "*") == 0);
}

/* A slow reader keeps a large reply in memory for long. The reply to a stored change is never withheld. */
static bool hold_reply(sp_exchange *exchange, sp_error *err)
{
    sp_budget *bytes = &exchange->server->bytes;
    const sp_reply *reply = &exchange->request.reply;
    if (reply->body.length <= SP_LARGE_BYTES)
        return true;
    sp_exchange_give_back(exchange);
    int64_t length = (int64_t)reply->body.length;
    if (!exchange->failed && sp_exchange_stores(exchange)
            ? !(sp_budget_overdraw(bytes, exchange->payer, length) || sp_fail_memory(err))
            : !sp_budget_take(bytes, exchange->payer, length, err))
        return false;
    exchange->client->payer = exchange->payer;
    exchange->client->held_bytes = reply->body.length;
    return true;
}

static void settle_reply(sp_exchange *exchange)
{
    sp_request *request = &exchange->request;
    sp_reply *reply = &request->reply;
    if (!reply->content_type && request->format == SP_FORMAT_JSON && reply->body.length &&
        reply->body.data[reply->body.length - 1] != '\n')
        sp_buf_add_char(&reply->body, '\n');
    if (exchange->failed ? reply->evidence.failed : reply->body.failed)
        exchange->failed = !sp_fail_memory(&exchange->error);
    if (exchange->failed)
        write_problem(exchange);
    else if (reply->status == MHD_HTTP_OK && is_fresh(exchange))
        reply->status = MHD_HTTP_NOT_MODIFIED;
    if (!exchange->watch && !hold_reply(exchange, &exchange->error)) {
        exchange->failed = true;
        sp_buf_free(&reply->evidence);
        write_problem(exchange);
    }
    /* A 304 keeps its body, of which libmicrohttpd sends only the length: any other would be wrong. */
    if (reply->status == MHD_HTTP_NO_CONTENT)
        sp_buf_free(&reply->body);
    else if (!reply->content_type)
        reply->content_type = sp_format_content_type(request->format);
}

/* A NULL value adds nothing. */
static bool add_header(struct MHD_Response *response, const char *name, const char *value)
{
    return !value || MHD_add_response_header(response, name, value) == MHD_YES;
}

static bool add_default(struct MHD_Response *response, const sp_reply *reply, const char *name,
                        const char *value)
{
    for (size_t i = 0; i < reply->header_count; i++)
        if (strcasecmp(reply->headers[i].name, name) == 0)
            return true;
    return add_header(response, name, value);
}

static const char *varies_with(const sp_exchange *exchange)
{
    bool negotiates = exchange->request.route && exchange->request.route->offers;
    if (exchange->server->settings.cors_origins)
        return negotiates ? "Accept, Origin" : "Origin";
    return negotiates ? "Accept" : NULL;
}

static enum MHD_Result list_name(void *names, enum MHD_ValueKind kind, const char *name, const char *value)
{
    (void)kind, (void)value;
    sp_buf_format(names, "%s%s", ((sp_buf *)names)->length ? ", " : "", name);
    return MHD_YES;
}

/* Lets a page from `origin` read the response, with every header that it has so far. */
static bool open_to(struct MHD_Response *response, const char *origin)
{
    sp_buf names = {0};
    MHD_get_response_headers(response, list_name, &names);
    bool is_added = !names.failed && add_header(response, "Access-Control-Expose-Headers", names.data);
    sp_buf_free(&names);
    return is_added && add_header(response, "Access-Control-Allow-Origin", origin);
}

static bool add_headers(struct MHD_Response *response, const sp_exchange *exchange)
{
    const sp_reply *reply = &exchange->request.reply;
    int status = reply->status;
    bool is_passing = status == MHD_HTTP_SERVICE_UNAVAILABLE || status == MHD_HTTP_TOO_MANY_REQUESTS;
    bool closes = exchange->server->stage != SP_STAGE_SERVING || exchange->client->watch;
    /* A browser runs nothing in JSON that it may not sniff. */
    bool could_run = reply->content_type && !strstr(reply->content_type, "json");
    for (size_t i = 0; i < reply->header_count; i++)
        if (!add_header(response, reply->headers[i].name, reply->headers[i].value))
            return false;
    return add_header(response, "Content-Type", reply->content_type) &&
           add_header(response, "X-Request-Id", exchange->id) &&
           add_default(response, reply, "X-Content-Type-Options", "nosniff") &&
           add_default(response, reply, "Cache-Control", reply->etag ? "private, no-cache" : "no-store") &&
           add_default(response, reply, "Content-Security-Policy", could_run ? "default-src 'none'" : NULL) &&
           add_default(response, reply, "Retry-After", is_passing ? "1" : NULL) &&
           add_header(response, "WWW-Authenticate", status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL) &&
           add_header(response, "ETag", reply->etag) && add_header(response, "Vary", varies_with(exchange)) &&
           (!exchange->sender.origin || open_to(response, exchange->sender.origin)) &&
           add_header(response, "Connection", closes ? "close" : NULL);
}

static struct MHD_Response *make_response(sp_exchange *exchange, int64_t now)
{
    sp_client *client = exchange->client;
    sp_buf *body = &exchange->request.reply.body;
    if (body->failed)
        return NULL;
    if (exchange->watch && !exchange->failed) {
        sp_watch *watch = exchange->watch;
        exchange->watch = NULL;
        sp_client_begin(client, SP_CLIENT_WATCHING, now);
        return sp_watch_start(watch, client, body);
    }
    sp_client_begin(client, SP_CLIENT_RECEIVING, now);
    if (client->held_bytes)
        sp_client_allow_for(client, client->held_bytes);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body->length, body->data, MHD_RESPMEM_MUST_FREE);
    if (response)
        *body = (sp_buf){0};
    return response;
}

static const char *log_name_of(sp_role role)
{
    return role & SP_ROLES_KEYS ? "key_id" : role == SP_ROLE_SEAT ? "seat_of" : "token_of";
}

/* A secret can be in the query string, or by mistake in a path that was refused; so neither is logged. */
static void log_request(const sp_exchange *exchange, size_t reply_bytes, int64_t elapsed_us)
{
    const sp_request *request = &exchange->request;
    bool is_our_fault = request->reply.status >= MHD_HTTP_INTERNAL_SERVER_ERROR;
    if (exchange->server->settings.quiet && !is_our_fault)
        return;
    sp_buf *line = sp_log_begin(exchange->server->log, is_our_fault ? "error" : "info");
    sp_put_string(line, "id", exchange->id);
    sp_put_string(line, "address", exchange->sender.address.text);
    sp_put_text(line, "method", (sp_text){exchange->method, strnlen(exchange->method, 16)});
    sp_put_string(line, "path",
                  !exchange->failed ? exchange->path
                  : request->route  ? request->route->path
                                    : NULL);
    sp_put_int(line, "status", request->reply.status);
    sp_put_int(line, "bytes", (int64_t)reply_bytes);
    sp_put_int(line, "duration_us", elapsed_us);
    if (request->caller)
        sp_put_string(line, log_name_of(request->caller->role), request->caller->id.text);
    if (exchange->failed)
        sp_put_string(line, "code", sp_problem_of(exchange->error.code)->name);
    if (exchange->failed && is_our_fault)
        sp_put_string(line, "detail", exchange->error.message);
    sp_log_end(exchange->server->log);
}

static enum MHD_Result queue(struct MHD_Connection *connection, int status, struct MHD_Response *response)
{
    enum MHD_Result queued = MHD_queue_response(connection, (unsigned)status, response);
    MHD_destroy_response(response);
    return queued;
}

enum MHD_Result sp_answer_no_memory(struct MHD_Connection *connection)
{
    static const char BODY[] = "{\"type\":\"urn:shinpan:problem:no_memory\",\"title\":\"Out of memory\","
                               "\"status\":500,\"code\":\"no_memory\",\"detail\":\"out of memory\"}\n";
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(BODY), (void *)BODY, MHD_RESPMEM_PERSISTENT);
    if (!response)
        return MHD_NO;
    add_header(response, "Content-Type", PROBLEM_TYPE);
    add_header(response, "Connection", "close");
    return queue(connection, MHD_HTTP_INTERNAL_SERVER_ERROR, response);
}

enum MHD_Result sp_exchange_answer(sp_exchange *exchange)
{
    sp_reply *reply = &exchange->request.reply;
    settle_reply(exchange);
    size_t reply_bytes = reply->status == MHD_HTTP_NOT_MODIFIED ? 0 : reply->body.length;
    int64_t now = sp_steady_us();
    struct MHD_Response *response = make_response(exchange, now);
    bool is_whole = response && add_headers(response, exchange);
    if (!is_whole) {
        MHD_destroy_response(response);
        exchange->failed = !sp_fail_memory(&exchange->error);
        reply->status = MHD_HTTP_INTERNAL_SERVER_ERROR;
    }
    sp_metrics_count_request(&exchange->server->metrics.routes[exchange->route_index], reply->status,
                             now - exchange->started_us);
    log_request(exchange, reply_bytes, now - exchange->started_us);
    struct MHD_Connection *connection = exchange->client->connection;
    return is_whole ? queue(connection, reply->status, response) : sp_answer_no_memory(connection);
}
