#include "http/server/exchange.h"

#include "http/routes/call.h"
#include "http/server/streams.h"
#include "system/clock.h"

enum { MOST_DISCARDED = 4 * SP_MAX_BODY };

static void name_request(sp_exchange *exchange)
{
    uint64_t number = exchange->server->next_request++;
    for (int i = 16; i--; number >>= 4)
        exchange->id[i] = "0123456789abcdef"[number & 15];
}

static void return_arena(sp_roster *roster, sp_arena *arena)
{
    if (roster->spare_arena || !arena) {
        sp_arena_free(arena);
        return;
    }
    sp_arena_reset(arena);
    roster->spare_arena = arena;
}

void *sp_exchange_begin(void *unused, const char *target, struct MHD_Connection *connection)
{
    (void)unused;
    sp_client *client = sp_client_of(connection);
    int64_t now = sp_steady_us();
    sp_client_begin(client, SP_CLIENT_SENDING, now);
    sp_roster *roster = client->roster;
    sp_arena *arena = roster->spare_arena ? roster->spare_arena : sp_arena_new(SP_ARENA_LIMIT);
    roster->spare_arena = NULL;
    sp_exchange *exchange = arena ? SP_NEW(arena, sp_exchange, 1) : NULL;
    char *raw_target = exchange ? sp_arena_copy(arena, sp_text_of(target)) : NULL;
    if (!raw_target) {
        return_arena(roster, arena);
        return NULL;
    }
    exchange->server = client->server;
    exchange->client = client;
    exchange->started_us = now;
    exchange->raw_target = raw_target;
    exchange->route_index = SP_NO_ROUTE;
    exchange->sender.address = client->address;
    exchange->request.arena = arena;
    exchange->request.app = client->server->app;
    exchange->request.streams = client->server->streams;
    exchange->request.is_encrypted = client->server->settings.tls_cert != NULL;
    exchange->request.reply.status = MHD_HTTP_OK;
    name_request(exchange);
    return exchange;
}

static void release_body(sp_exchange *exchange)
{
    sp_buf_free(&exchange->body);
    sp_exchange_give_back(exchange);
}

static void free_exchange(sp_exchange *exchange)
{
    if (exchange->request.release)
        exchange->request.release(&exchange->request);
    release_body(exchange);
    if (exchange->watch)
        sp_watch_free(exchange->watch);
    sp_buf_free(&exchange->request.reply.body);
    sp_buf_free(&exchange->request.reply.evidence);
    return_arena(exchange->client->roster, exchange->request.arena);
}

/* Only the bytes of the reply outlive this, however slowly the client takes them. */
static enum MHD_Result answer(sp_exchange *exchange, void **context)
{
    enum MHD_Result queued = sp_exchange_answer(exchange);
    free_exchange(exchange);
    *context = NULL;
    return queued;
}

void sp_exchange_end(void *unused, struct MHD_Connection *connection, void **context,
                     enum MHD_RequestTerminationCode why)
{
    (void)unused, (void)why;
    sp_client *client = sp_client_of(connection);
    if (*context)
        free_exchange(*context);
    *context = NULL;
    sp_budget_give_back(&client->server->bytes, client->payer, (int64_t)client->held_bytes);
    client->held_bytes = 0;
    sp_client_begin(client, SP_CLIENT_IDLE, sp_steady_us());
}

static bool keep_upload(sp_exchange *exchange, sp_text upload, sp_error *err)
{
    if (!sp_exchange_check_length(exchange, exchange->received, err) ||
        !sp_exchange_keep(exchange, upload.length, err))
        return false;
    sp_buf_add(&exchange->body, upload.data, upload.length);
    return !exchange->body.failed || sp_fail_memory(err);
}

/* libmicrohttpd waits for an edge after each short read, and so misses a close that came with the last bytes.
 * Shutting the socket for reading, which changes nothing at its end, makes that edge. */
static void notice_close(int fd)
{
    if (recv(fd, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) == 0)
        shutdown(fd, SHUT_RD);
}

/* No reply can be queued while a body is arriving, so after a refusal the rest is discarded. */
static enum MHD_Result receive(sp_exchange *exchange, sp_text upload)
{
    exchange->received += upload.length;
    sp_client_allow_for(exchange->client, upload.length);
    if (!exchange->failed && !keep_upload(exchange, upload, &exchange->error)) {
        exchange->failed = true;
        release_body(exchange);
    }
    if (exchange->received > SP_LARGE_BYTES)
        notice_close(exchange->client->fd);
    return exchange->received <= MOST_DISCARDED ? MHD_YES : MHD_NO;
}

/* Answering before the body has been read closes the connection, so only a large upload is refused early.
 * That also keeps a client that waits for `100 Continue` from sending it. */
static enum MHD_Result expect_body(sp_exchange *exchange, void **context)
{
    exchange->phase = SP_EXCHANGE_RECEIVING;
    if (!exchange->failed || !(exchange->uploads_much || exchange->has_bad_framing))
        return MHD_YES;
    exchange->client->lingers = true;
    return answer(exchange, context);
}

static bool start_route(sp_request *request, sp_error *err)
{
    sp_exchange *exchange = sp_exchange_of(request);
    if (exchange->bearer.length && !sp_exchange_authenticate(request, err))
        return false;
    const sp_route *route = request->route;
    /* Such a reply is sent even past its caller's share, so that has to be checked before. */
    if (sp_exchange_stores(exchange) && route->max_body > SP_LARGE_BYTES &&
        !sp_budget_check(&exchange->server->bytes, exchange->payer, 0, err))
        return false;
    bool is_heavy = route->lane == SP_LANE_NETWORK && request->input.body.length > SP_SMALL_BODY;
    return sp_continue_on(request, is_heavy ? SP_LANE_COMPUTE : route->lane, route->step);
}

static enum MHD_Result work(sp_exchange *exchange, void **context)
{
    exchange->phase = SP_EXCHANGE_WORKING;
    exchange->request.input.body = sp_buf_text(&exchange->body);
    if (exchange->failed || exchange->is_preflight)
        return answer(exchange, context);
    sp_route_arrived(&exchange->request);
    bool is_done =
        sp_exchange_run(exchange, exchange->bearer.length ? SP_LANE_STORE : SP_LANE_NETWORK, start_route);
    return is_done ? answer(exchange, context) : MHD_YES;
}

enum MHD_Result sp_exchange_advance(void *unused, struct MHD_Connection *connection, const char *path,
                                    const char *method, const char *version, const char *upload,
                                    size_t *upload_length, void **context)
{
    (void)unused, (void)path;
    sp_exchange *exchange = *context;
    if (!exchange) {
        sp_client_of(connection)->lingers = true;
        return sp_answer_no_memory(connection);
    }
    if (exchange->phase == SP_EXCHANGE_VETTING || exchange->phase == SP_EXCHANGE_WORKING)
        MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT,
                                  sp_idle_seconds(exchange->server));
    switch (exchange->phase) {
    case SP_EXCHANGE_NEW:
        exchange->method = method;
        exchange->failed = !sp_exchange_admit(exchange, version, &exchange->error);
        exchange->phase = SP_EXCHANGE_VETTING;
        if (!exchange->failed && exchange->uploads_much && exchange->bearer.length &&
            !sp_exchange_run(exchange, SP_LANE_STORE, sp_exchange_authenticate))
            return MHD_YES;
        return expect_body(exchange, context);
    case SP_EXCHANGE_VETTING:
        sp_client_begin(exchange->client, SP_CLIENT_SENDING, sp_steady_us());
        return expect_body(exchange, context);
    case SP_EXCHANGE_RECEIVING:
        if (*upload_length) {
            sp_text part = {upload, *upload_length};
            *upload_length = 0;
            return receive(exchange, part);
        }
        return work(exchange, context);
    case SP_EXCHANGE_WORKING:
        break;
    }
    return answer(exchange, context);
}
