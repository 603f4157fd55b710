/* The stateless routes. */
#include <stdatomic.h>

#include "http/protocol/route.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

/* Listing every violation can make a reply fifty times the size of its request. */
enum { MOST_BATCH_REPLY_MIB = 64 };

static void count_answer(const sp_request *request, const sp_answer *answer)
{
    if (answer->task == SP_TASK_SCORE)
        sp_request_count_score(request, answer->ruling.score.certain);
}

static bool decide_game(sp_request *request, sp_error *err)
{
    sp_answer *answer = request->state;
    if (!sp_answer_decide(answer, request->arena, err)) {
        sp_answer_put_evidence(&request->reply.evidence, answer, err);
        return false;
    }
    count_answer(request, answer);
    return sp_answer_write(&request->reply.body, answer, request->format, err);
}

static bool read_game(sp_request *request, sp_task task, sp_error *err)
{
    sp_answer *answer = request->state = sp_arena_reserve(request->arena, 1, sizeof *answer);
    if (!answer)
        return sp_fail_memory(err);
    return sp_answer_read(answer, request->arena, task, &request->input, err) &&
           sp_continue_on(request, sp_answer_is_slow(answer) ? SP_LANE_COMPUTE : SP_LANE_NETWORK,
                          decide_game);
}

static bool post_validate(sp_request *request, sp_error *err)
{
    return read_game(request, SP_TASK_VALIDATE, err);
}

static bool post_score(sp_request *request, sp_error *err)
{
    return read_game(request, SP_TASK_SCORE, err);
}

static bool post_adjudicate(sp_request *request, sp_error *err)
{
    return read_game(request, SP_TASK_ADJUDICATE, err);
}

static bool post_estimate(sp_request *request, sp_error *err)
{
    return read_game(request, SP_TASK_ESTIMATE, err);
}

typedef struct batch {
    sp_task task;
    sp_input *games;
    size_t count;
    sp_buf *results;
    _Atomic size_t result_bytes;
} batch;

static bool has_outgrown(const batch *all)
{
    return all->result_bytes > (size_t)MOST_BATCH_REPLY_MIB << 20;
}

static void answer_one(const sp_request *request, size_t index)
{
    batch *all = request->state;
    if (has_outgrown(all))
        return;
    sp_buf *result = &all->results[index];
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_answer answer;
    sp_error err = {.code = SP_E_NO_MEMORY};
    if (arena && sp_answer_game(result, &answer, arena, all->task, &all->games[index], SP_FORMAT_JSON, &err))
        count_answer(request, &answer);
    else if (err.code == SP_E_NO_MEMORY)
        result->failed = true; /* the server's fault and not the game's, so the batch fails */
    else
        sp_answer_write_problem(result, &answer, &err);
    all->result_bytes += result->length;
    sp_request_keep(request, result->length);
    sp_arena_free(arena);
}

static void free_results(sp_request *request)
{
    batch *all = request->state;
    for (size_t i = 0; i < all->count; i++)
        sp_buf_free(&all->results[i]);
}

static bool gather_results(sp_request *request, sp_error *err)
{
    batch *all = request->state;
    sp_buf *body = &request->reply.body;
    if (has_outgrown(all))
        return sp_fail(err, SP_E_LIMIT, "the results may be at most %d MiB; send fewer games at once",
                       MOST_BATCH_REPLY_MIB);
    sp_put_object(body, NULL);
    sp_put_array(body, "results");
    for (size_t i = 0; i < all->count; i++) {
        body->failed |= all->results[i].failed;
        sp_put_raw(body, NULL, sp_text_trim(sp_buf_text(&all->results[i])));
        sp_buf_free(&all->results[i]);
    }
    sp_put_array_end(body);
    sp_put_object_end(body);
    return true;
}

static bool read_batch(sp_request *request, sp_task task, sp_error *err)
{
    batch *all = request->state = SP_NEW(request->arena, batch, 1);
    if (!all)
        return sp_fail_memory(err);
    all->task = task;
    sp_input only_parameters = request->input;
    only_parameters.body = (sp_text){0};
    if (!sp_fields_read(&(sp_fields){0}, request->arena, &only_parameters, sp_query_fields, err) ||
        !sp_batch_split(&all->games, &all->count, request->arena, &request->input, SP_MAX_BATCH, err))
        return false;
    all->results = SP_NEW(request->arena, sp_buf, all->count + 1);
    if (!all->results)
        return sp_fail_memory(err);
    request->release = free_results;
    return sp_continue_with_each(request, all->count, answer_one, gather_results, err);
}

static bool post_batch_validate(sp_request *request, sp_error *err)
{
    return read_batch(request, SP_TASK_VALIDATE, err);
}

static bool post_batch_score(sp_request *request, sp_error *err)
{
    return read_batch(request, SP_TASK_SCORE, err);
}

static bool post_batch_estimate(sp_request *request, sp_error *err)
{
    return read_batch(request, SP_TASK_ESTIMATE, err);
}

static bool get_rules(sp_request *request, sp_error *err)
{
    if (!sp_fields_read(&(sp_fields){0}, request->arena, &request->input, NULL, err))
        return false;
    sp_put_presets(&request->reply.body, NULL);
    return true;
}

const sp_route sp_scoring_routes[] = {
    {"POST", "/v1/validate", SP_ACCESS_SCORING, SP_MAX_BODY, SP_LANE_NETWORK, post_validate,
     SP_OFFER_DIAGRAMS},
    {"POST", "/v1/score", SP_ACCESS_SCORING, SP_MAX_BODY, SP_LANE_NETWORK, post_score, SP_OFFER_DIAGRAMS},
    {"POST", "/v1/adjudicate", SP_ACCESS_SCORING, SP_MAX_BODY, SP_LANE_NETWORK, post_adjudicate,
     SP_OFFER_DIAGRAMS},
    {"POST", "/v1/estimate", SP_ACCESS_SCORING, SP_MAX_BODY, SP_LANE_NETWORK, post_estimate,
     SP_OFFER(SP_FORMAT_TEXT) | SP_OFFER(SP_FORMAT_SVG)},
    {"POST", "/v1/batch/validate", SP_ACCESS_SCORING, SP_MAX_BODY, SP_LANE_COMPUTE, post_batch_validate, 0},
    {"POST", "/v1/batch/score", SP_ACCESS_SCORING, SP_MAX_BODY, SP_LANE_COMPUTE, post_batch_score, 0},
    {"POST", "/v1/batch/estimate", SP_ACCESS_SCORING, SP_MAX_BODY, SP_LANE_COMPUTE, post_batch_estimate, 0},
    {"GET", "/v1/rules", SP_ACCESS_SCORING, 0, SP_LANE_NETWORK, get_rules, 0},
    {0},
};
