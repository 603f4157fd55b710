/* Runs a request's steps, each on its lane. */
#include "http/server/exchange.h"
#include "system/clock.h"

enum { LONGEST_WAIT_US = 30000000, SLICE_US = 2000 };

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

static void resume(sp_job *job)
{
    MHD_resume_connection(SP_OWNER_OF(job, sp_exchange, job)->client->connection);
}

static void refuse_as_busy(sp_exchange *exchange, const char *why)
{
    exchange->failed = true;
    sp_error_set(&exchange->error, SP_E_BUSY, "%s; try again shortly", why);
}

static void run_queued(sp_job *job);

/* True if the lane took the exchange, which must then be left alone. */
static bool hand_over(sp_exchange *exchange)
{
    sp_server *server = exchange->server;
    exchange->job.run = run_queued;
    exchange->queued_us = sp_steady_us();
    if (sp_pool_offer(exchange->lane == SP_LANE_COMPUTE ? server->compute : server->store, &exchange->job))
        return true;
    refuse_as_busy(exchange, "the server's queue is full");
    return false;
}

static void start_helpers(sp_exchange *exchange)
{
    sp_spread *spread = exchange->spread;
    sp_pool *pool = exchange->server->compute;
    for (int i = 0, count = spread->helper_count; i < count; i++)
        sp_pool_push(pool, &spread->helpers[i].job);
}

/* Runs the steps that belong on `here`. False if the rest have gone elsewhere. */
static bool run_steps(sp_exchange *exchange, sp_lane here)
{
    while (exchange->next && !exchange->failed) {
        if (exchange->lane != SP_LANE_NETWORK && exchange->lane != here)
            return !hand_over(exchange);
        if (exchange->spread) {
            start_helpers(exchange);
            return false;
        }
        sp_step *step = exchange->next;
        exchange->next = NULL;
        exchange->failed = !step(&exchange->request, &exchange->error);
    }
    return true;
}

static void run_on_worker(sp_exchange *exchange, sp_lane here)
{
    if (exchange->server->stage == SP_STAGE_ABANDONING)
        refuse_as_busy(exchange, "the server is stopping");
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
    run_on_worker(exchange, exchange->lane);
}

bool sp_exchange_run(sp_exchange *exchange, sp_lane lane, sp_step *step)
{
    sp_client *client = exchange->client;
    sp_continue_on(&exchange->request, lane, step);
    if (run_steps(exchange, SP_LANE_NETWORK))
        return true;
    /* The lane may have finished already, but only this thread resumes, and only after this returns. */
    MHD_suspend_connection(client->connection);
    sp_client_begin(client, SP_CLIENT_SERVED, sp_steady_us());
    return false;
}

/* Works for one slice and then queues again, so that a long batch delays nobody else by much. */
static void help(sp_job *job)
{
    sp_exchange *exchange = SP_OWNER_OF(job, helper, job)->exchange;
    sp_spread *spread = exchange->spread;
    int64_t slice_end = sp_steady_us() + SLICE_US;
    for (size_t index;
         exchange->server->stage != SP_STAGE_ABANDONING && (index = spread->taken++) < spread->count;) {
        spread->step(&exchange->request, index);
        if (sp_steady_us() > slice_end) {
            sp_pool_push(exchange->server->compute, job);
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
