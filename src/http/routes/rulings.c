/* Rulings and the log. */
#include <inttypes.h>

#include "app/rulings/petition.h"
#include "app/rulings/rulings.h"
#include "http/routes/retry.h"

static bool answer(sp_request *request, sp_error *err)
{
    const sp_petition *petition = request->state;
    if (!petition->is_dry_run) {
        request->reply.status = 201;
        if (!sp_reply_header(request, err, "Location", "/v1/rulings/%s", petition->ruling.id.text))
            return false;
    }
    if (request->format != SP_FORMAT_JSON)
        return sp_answer_write(&request->reply.body, &petition->answer, request->format, err);
    sp_petition_put(&request->reply.body, petition);
    return true;
}

static bool issue(sp_request *request, sp_error *err)
{
    sp_petition *petition = request->state;
    if (!sp_petition_issue(petition, err))
        return false;
    if (!petition->is_retry)
        sp_request_count_ruling(request, petition->answer.ruling.outcome.certain);
    return answer(request, err);
}

static bool decide(sp_request *request, sp_error *err)
{
    sp_petition *petition = request->state;
    if (!sp_petition_decide(petition, err))
        return false;
    return petition->is_dry_run || petition->is_retry ? answer(request, err)
                                                      : sp_continue_on(request, SP_LANE_STORE, issue);
}

/* Only JSON is stored, so the retry of a request for a diagram is decided again. */
static bool look_up(sp_request *request, sp_error *err)
{
    sp_petition *petition = request->state;
    if (!sp_petition_look_up(petition, err))
        return false;
    return petition->is_retry && request->format == SP_FORMAT_JSON
               ? answer(request, err)
               : sp_continue_on(request, SP_LANE_COMPUTE, decide);
}

static bool post_ruling(sp_request *request, sp_error *err)
{
    sp_petition *petition = request->state = SP_NEW(request->arena, sp_petition, 1);
    if (!petition)
        return sp_fail_memory(err);
    petition->app = request->app;
    petition->arena = request->arena;
    petition->caller = request->caller;
    petition->input = request->input;
    if (!sp_request_retry(&petition->retry, request, err) || !sp_petition_read(petition, err))
        return false;
    return sp_petition_needs_look_up(petition) ? sp_continue_on(request, SP_LANE_STORE, look_up)
                                               : sp_continue_on(request, SP_LANE_COMPUTE, decide);
}

static bool takes_no_fields(const sp_request *request, sp_error *err)
{
    sp_fields fields;
    return sp_fields_read(&fields, request->arena, &request->input, NULL, err);
}

static bool get_ruling(sp_request *request, sp_error *err)
{
    sp_ruling_row ruling;
    if (!takes_no_fields(request, err) || !sp_rulings_read(&ruling, request->app, request->arena,
                                                           request->caller, request->path_values[0], err))
        return false;
    if (request->format == SP_FORMAT_SGF)
        return sp_rulings_write_sgf(&request->reply.body, request->arena, &ruling, err);
    sp_put_stored_ruling(&request->reply.body, NULL, &ruling);
    return true;
}

static bool get_original(sp_request *request, sp_error *err)
{
    sp_text file;
    if (!takes_no_fields(request, err) ||
        !sp_rulings_read_original(&file, request->app, request->arena, request->caller,
                                  request->path_values[0], err))
        return false;
    request->reply.content_type = "application/octet-stream";
    sp_buf_add(&request->reply.body, file.data, file.length);
    return true;
}

/* For the formats that have nowhere else to say that more follows. */
static bool tell_next(sp_request *request, int64_t next, sp_error *err)
{
    return !next || sp_reply_header(request, err, "Shinpan-Next", "%" PRId64, next);
}

static bool list_rulings(sp_request *request, sp_error *err)
{
    int64_t next;
    return sp_rulings_list(&request->reply.body, &next, request->app, request->arena, request->caller,
                           &request->input, request->format == SP_FORMAT_CSV, err) &&
           tell_next(request, next, err);
}

static bool get_log(sp_request *request, sp_error *err)
{
    int64_t next;
    return sp_rulings_log(&request->reply.body, &next, request->app, request->arena, request->caller,
                          &request->input, request->format == SP_FORMAT_TEXT, err) &&
           tell_next(request, next, err);
}

const sp_route sp_ruling_routes[] = {
    {"POST", "/v1/rulings", SP_ACCESS_BEARER, SP_MAX_BODY, SP_LANE_NETWORK, post_ruling, SP_OFFER_DIAGRAMS},
    {"GET", "/v1/rulings", SP_ACCESS_BEARER, 0, SP_LANE_STORE, list_rulings, SP_OFFER(SP_FORMAT_CSV)},
    {"GET", "/v1/rulings/{id}", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_ruling, SP_OFFER(SP_FORMAT_SGF)},
    {"GET", "/v1/rulings/{id}/original", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_original, 0},
    {"GET", "/v1/log", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_log, SP_OFFER(SP_FORMAT_TEXT)},
    {0},
};
