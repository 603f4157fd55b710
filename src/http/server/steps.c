/* Runs a request's steps, each on its lane. */
#include "http/server/exchange.h"
#include "system/clock.h"

enum {
    LONGEST_WAIT_US = 30000000,
    SLICE_US = 2000, /* of a batch on a compute thread, and of all steps on a network thread */
    TRIFLE_US = 40,  /* a step this short costs the network thread little more than handing it over would */
    /* Some clients close their side as soon as they have sent, and still read. They get what is quick. */
    PRESUMED_PRESENT_US = 250000,
    UNCOUNTED_ARENA_BYTES = 256 * 1024,
};

typedef struct helper {
    sp_job job;
    sp_exchange *exchange;
} helper;

/* Items that several threads work through. */
typedef struct sp_spread {
    sp_item_step *step;
    size_t count;
    _Atomic size_t taken;
    _Atomic int working;
    int helper_count;
    helper helpers[];
} sp_spread;

bool sp_continue_on(sp_request *request, sp_lane lane, sp_step *next)
{
    sp_exchange *exchange = sp_exchange_of(request);
    exchange->next = next;
    exchange->lane = lane;
    return true;
}

bool sp_exchange_keep(sp_exchange *exchange, size_t bytes, sp_error *err)
{
    size_t before = atomic_fetch_add(&exchange->kept_bytes, bytes);
    if (before + bytes <= SP_LARGE_BYTES)
        return true;
    if (before <= SP_LARGE_BYTES)
        bytes += before;
    if (!sp_budget_take(&exchange->server->bytes, exchange->payer, (int64_t)bytes, err))
        return false;
    exchange->held_bytes += bytes;
    return true;
}

static bool keep_arena(sp_exchange *exchange, sp_error *err)
{
    size_t used = sp_arena_used(exchange->request.arena), more = used - exchange->kept_arena_bytes;
    if (used <= UNCOUNTED_ARENA_BYTES)
        return true;
    exchange->kept_arena_bytes = used;
    return sp_exchange_keep(exchange, more, err);
}

/* Takes or gives back the exchange's one place in `budget`. */
static bool set_place(bool *has_place, bool wanted, sp_budget *budget, sp_exchange *exchange)
{
    if (*has_place && !wanted)
        sp_budget_give_back(budget, exchange->payer, 1);
    *has_place = wanted && (*has_place || sp_budget_take(budget, exchange->payer, 1, &exchange->error));
    return *has_place == wanted;
}

void sp_exchange_give_back(sp_exchange *exchange)
{
    sp_server *server = exchange->server;
    set_place(&exchange->is_in_progress, false, &server->requests, exchange);
    set_place(&exchange->is_computing, false, &server->computing, exchange);
    sp_budget_give_back(&server->bytes, exchange->payer, (int64_t)exchange->held_bytes);
    exchange->held_bytes = 0;
}

static void resume(sp_job *job)
{
    MHD_resume_connection(SP_OWNER_OF(job, sp_exchange, job)->client->connection);
}

static void refuse_as_busy(sp_exchange *exchange, const char *why)
{
    exchange->failed = !sp_fail(&exchange->error, SP_E_BUSY, "%s; try again shortly", why);
}

static void run_queued(sp_job *job);

static void queue_for_store(sp_exchange *exchange)
{
    sp_server *server = exchange->server;
    const sp_request *request = &exchange->request;
    sp_payer payer = exchange->payer;
    if (sp_exchange_reads(exchange)) {
        bool is_list = request->route->access == SP_ACCESS_BEARER && !request->path_values[0];
        sp_pool_push_for(is_list ? server->bulk : server->store, sp_party_of_reads(server, payer),
                         &exchange->job);
        return;
    }
    bool is_large = sp_exchange_stores(exchange) && exchange->body.length > SP_SMALL_BODY;
    sp_pool_push_for(server->store, is_large ? sp_party_of_large_changes(payer) : sp_party_of_work(payer),
                     &exchange->job);
}

/* True if the lane took the exchange, which must then be left alone. A step that is light enough for the
 * network thread goes to the compute threads, and needs no place in their queue. */
static bool hand_over(sp_exchange *exchange)
{
    sp_server *server = exchange->server;
    exchange->failed = !set_place(&exchange->is_in_progress, true, &server->requests, exchange) ||
                       !set_place(&exchange->is_computing, exchange->lane == SP_LANE_COMPUTE,
                                  &server->computing, exchange) ||
                       !keep_arena(exchange, &exchange->error);
    if (exchange->failed)
        return false;
    exchange->job.run = run_queued;
    exchange->queued_us = sp_steady_us();
    if (exchange->lane == SP_LANE_STORE)
        queue_for_store(exchange);
    else
        sp_pool_push_for(server->compute, sp_party_of_work(exchange->payer), &exchange->job);
    return true;
}

/* As hand_over. */
static bool start_helpers(sp_exchange *exchange)
{
    exchange->failed = !keep_arena(exchange, &exchange->error);
    if (exchange->failed)
        return false;
    sp_spread *spread = exchange->spread;
    sp_pool *pool = exchange->server->compute;
    sp_party party = sp_party_of_batches(exchange->payer);
    for (int i = 0, count = spread->helper_count; i < count; i++)
        sp_pool_push_for(pool, party, &spread->helpers[i].job);
    return true;
}

/* Runs the steps that belong on `here`. False if the rest have gone elsewhere. */
static bool run_steps(sp_exchange *exchange, sp_lane here)
{
    while (exchange->next && !exchange->failed) {
        bool lacks_place = exchange->lane == SP_LANE_COMPUTE && !exchange->is_computing;
        if (lacks_place || (exchange->lane != SP_LANE_NETWORK && exchange->lane != here))
            return !hand_over(exchange);
        if (exchange->spread)
            return !start_helpers(exchange);
        sp_step *step = exchange->next;
        exchange->next = NULL;
        exchange->failed = !step(&exchange->request, &exchange->error);
    }
    return true;
}

static bool is_forsaken(const sp_exchange *exchange)
{
    return sp_steady_us() - exchange->worked_since_us > PRESUMED_PRESENT_US &&
           sp_client_has_left(exchange->client);
}

static bool is_cut_short(const sp_exchange *exchange)
{
    return exchange->is_overdrawn || exchange->server->stage == SP_STAGE_ABANDONING;
}

static void run_on_worker(sp_exchange *exchange, sp_lane here)
{
    /* A change that has only to be stored costs less than the doubt whether it was. */
    bool may_be_dropped = here == SP_LANE_COMPUTE || !sp_exchange_stores(exchange);
    if (is_cut_short(exchange))
        refuse_as_busy(exchange, exchange->is_overdrawn
                                     ? "this caller's results take more than its share of memory"
                                     : "the server is stopping");
    else if (may_be_dropped && is_forsaken(exchange))
        exchange->failed =
            !sp_fail(&exchange->error, SP_E_BAD_REQUEST,
                     "the client closed its side of the connection before the answer was ready");
    if (!run_steps(exchange, here))
        return;
    exchange->job.run = resume;
    sp_client_post(exchange->client, &exchange->job);
}

static void run_queued(sp_job *job)
{
    sp_exchange *exchange = SP_OWNER_OF(job, sp_exchange, job);
    if (sp_steady_us() - exchange->queued_us > LONGEST_WAIT_US)
        refuse_as_busy(exchange, "the request waited too long for its turn");
    run_on_worker(exchange, exchange->lane == SP_LANE_STORE ? SP_LANE_STORE : SP_LANE_COMPUTE);
}

bool sp_exchange_run(sp_exchange *exchange, sp_lane lane, sp_step *step)
{
    sp_client *client = exchange->client;
    sp_continue_on(&exchange->request, lane, step);
    int64_t started_us = exchange->worked_since_us = sp_steady_us();
    /* Light steps in their hundreds would keep the loop from other callers as long as a heavy one. */
    bool must_wait = client->roster->worked_us > SLICE_US && exchange->body.length;
    bool is_done = must_wait ? !hand_over(exchange) : run_steps(exchange, SP_LANE_NETWORK);
    int64_t now_us = sp_steady_us();
    if (now_us - started_us > TRIFLE_US)
        client->roster->worked_us += now_us - started_us;
    if (is_done)
        return true;
    /* libmicrohttpd reads from a resumed connection before it asks for the reply, and drops a client that has
     * closed its sending side. It asks first if the connection has a timeout of its own, which from 1.0
     * cannot be set once it is suspended. sp_exchange_advance puts the usual one back. */
    MHD_set_connection_option(client->connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
    /* The lane may have finished already, but only this thread resumes, and only after this returns. */
    MHD_suspend_connection(client->connection);
    sp_client_begin(client, SP_CLIENT_SERVED, now_us);
    return false;
}

/* Works for one slice and then queues again, so that a long batch delays nobody else by much. */
static void help(sp_job *job)
{
    sp_exchange *exchange = SP_OWNER_OF(job, helper, job)->exchange;
    sp_spread *spread = exchange->spread;
    int64_t slice_end = sp_steady_us() + SLICE_US;
    bool is_wanted = !is_forsaken(exchange);
    for (size_t index; is_wanted && !is_cut_short(exchange) && (index = spread->taken++) < spread->count;) {
        spread->step(&exchange->request, index);
        if (sp_steady_us() > slice_end) {
            sp_pool_push_for(exchange->server->compute, sp_party_of_batches(exchange->payer), job);
            return;
        }
    }
    if (--spread->working > 0)
        return;
    exchange->spread = NULL;
    run_on_worker(exchange, SP_LANE_COMPUTE);
}

bool sp_continue_with_each(sp_request *request, size_t count, sp_item_step *each, sp_step *next,
                           sp_error *err)
{
    sp_exchange *exchange = sp_exchange_of(request);
    size_t threads = (size_t)exchange->server->settings.threads;
    int helper_count = (int)(count < threads ? count : threads);
    if (helper_count) {
        sp_spread *spread = sp_arena_alloc(request->arena, 1, sizeof *spread + helper_count * sizeof(helper));
        if (!spread)
            return sp_fail_memory(err);
        spread->step = each;
        spread->count = count;
        spread->working = spread->helper_count = helper_count;
        for (int i = 0; i < helper_count; i++)
            spread->helpers[i] = (helper){{.run = help}, exchange};
        exchange->spread = spread;
    }
    return sp_continue_on(request, SP_LANE_COMPUTE, next);
}
