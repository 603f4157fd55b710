/* What route.h lets a step ask of the server. */
#include <string.h>

#include "http/protocol/negotiate.h"
#include "http/server/exchange.h"
#include "http/server/streams.h"

const char *sp_request_header(const sp_request *request, const char *name)
{
    return MHD_lookup_connection_value(sp_exchange_of(request)->client->connection, MHD_HEADER_KIND, name);
}

bool sp_reply_header(sp_request *request, sp_error *err, const char *name, const char *format, ...)
{
    sp_reply *reply = &request->reply;
    va_list arguments;
    va_start(arguments, format);
    const char *value = sp_arena_vformat(request->arena, format, arguments);
    va_end(arguments);
    if (!value)
        return sp_fail_memory(err);
    if (reply->header_count == SP_REPLY_HEADERS || !*value || strpbrk(value, "\r\n"))
        return sp_fail(err, SP_E_SYSTEM, "cannot add the header %s", name);
    reply->headers[reply->header_count++] = (sp_parameter){name, value};
    return true;
}

bool sp_reply_etag(sp_request *request, sp_error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *tag = sp_arena_vformat(request->arena, format, arguments);
    va_end(arguments);
    bool is_json = request->format == SP_FORMAT_JSON;
    request->reply.etag = tag ? sp_arena_format(request->arena, "\"%s%s%s\"", tag, is_json ? "" : "-",
                                                is_json ? "" : sp_format_name(request->format))
                              : NULL;
    return request->reply.etag || sp_fail_memory(err);
}

bool sp_reply_stream(sp_request *request, const sp_stream *stream, sp_stream_reader *read, sp_error *err)
{
    sp_exchange *exchange = sp_exchange_of(request);
    /* Not the request's own payer: one token can buy any number of tickets. */
    sp_payer payer = sp_payer_of(exchange->server, sp_text_of(stream->owner), &exchange->sender.address);
    request->format = SP_FORMAT_EVENTS;
    /* nginx would otherwise hold the events back. */
    return sp_reply_header(request, err, "X-Accel-Buffering", "no") &&
           sp_watch_new(&exchange->watch, request->streams, payer, stream, read, err);
}

void sp_request_count_ruling(sp_request *request, bool certain)
{
    sp_exchange_of(request)->server->metrics.rulings[certain]++;
}

void sp_request_count_score(const sp_request *request, bool certain)
{
    sp_exchange_of(request)->server->metrics.scores[certain]++;
}

void sp_reply_metrics(sp_request *request)
{
    sp_metrics_write(&request->reply.body, sp_exchange_of(request)->server);
}

bool sp_request_finds_cores_busy(const sp_request *request)
{
    return sp_pool_load_of(sp_exchange_of(request)->server->compute).queued > 0;
}

bool sp_request_check_capacity(const sp_request *request, sp_error *err)
{
    enum { LONGEST_READY_WAIT_US = 2000000 };
    const sp_exchange *exchange = sp_exchange_of(request);
    sp_server *server = exchange->server;
    if (server->stage != SP_STAGE_SERVING)
        return sp_fail(err, SP_E_BUSY, "the server is stopping");
    if (sp_pool_load_of(server->compute).wait_us > LONGEST_READY_WAIT_US ||
        sp_pool_load_of(server->store).wait_us > LONGEST_READY_WAIT_US)
        return sp_fail(err, SP_E_BUSY,
                       "the server is overloaded: a caller's first request waits for seconds");
    return sp_budget_check(&server->computing, exchange->payer, 1, err);
}

void sp_request_keep(const sp_request *request, size_t bytes)
{
    sp_exchange *exchange = sp_exchange_of(request);
    if (!sp_exchange_keep(exchange, bytes, &(sp_error){0}))
        exchange->is_overdrawn = true;
}
