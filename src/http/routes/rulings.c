/* Rulings and the log. */
#include <inttypes.h>

#include "http/routes/call.h"
#include "shinpan/formats.h"
#include "wire/stored/link.h"
#include "wire/stored/pages.h"
#include "wire/stored/rulings.h"

typedef struct posted_ruling {
    sp_issuing issuing;
    sp_fields fields;
} posted_ruling;

static sp_issuing *issuing_of(const sp_request *request)
{
    return &((posted_ruling *)request->state)->issuing;
}

static bool answer(sp_request *request, sp_error *err)
{
    const sp_issuing *issuing = issuing_of(request);
    sp_buf *body = &request->reply.body;
    if (!issuing->request.is_dry_run) {
        request->reply.status = 201;
        if (!sp_reply_header(request, err, "Location", "/v1/rulings/%s", issuing->row.id.text))
            return false;
    }
    if (request->format != SP_FORMAT_JSON)
        return sp_report_write(
            body, &(sp_report){.ruling = &issuing->ruling, .record = &issuing->question.query.record},
            sp_report_format_of(request->format), err);
    if (issuing->request.is_dry_run)
        sp_put_dry_run(body, issuing);
    else
        sp_put_issued_ruling(body, NULL, &issuing->row, &issuing->token);
    return true;
}

static bool commit(sp_request *request, sp_error *err)
{
    sp_issuing *issuing = issuing_of(request);
    if (!sp_issuing_commit(issuing, sp_request_finds_cores_busy(request), err))
        return false;
    if (!issuing->is_retry)
        sp_request_count_ruling(request, issuing->ruling.outcome.certain);
    return answer(request, err);
}

static bool decide(sp_request *request, sp_error *err)
{
    posted_ruling *posted = request->state;
    sp_issuing *issuing = &posted->issuing;
    const sp_case *appealed = issuing->request.supersedes ? &issuing->appealed.payload.question : NULL;
    if (!sp_case_of_fields(&issuing->question, &posted->fields, appealed, request->arena, err))
        return false;
    issuing->original = posted->fields.file;
    return sp_issuing_decide(issuing, err) && (issuing->request.is_dry_run || issuing->is_retry
                                                   ? answer(request, err)
                                                   : sp_continue_on(request, SP_LANE_STORE, commit));
}

/* The retry of a request for a diagram reads its game again, for what is not signed, such as the event. */
static bool look_up(sp_request *request, sp_error *err)
{
    return sp_issuing_look_up(issuing_of(request), err) &&
           (issuing_of(request)->is_retry && request->format == SP_FORMAT_JSON
                ? answer(request, err)
                : sp_continue_on(request, SP_LANE_COMPUTE, decide));
}

static bool post_ruling(sp_request *request, sp_error *err)
{
    posted_ruling *posted = request->state = SP_NEW(request->arena, posted_ruling, 1);
    if (!posted)
        return sp_fail_memory(err);
    sp_ruling_request *asked = &posted->issuing.request;
    posted->issuing.call = sp_request_call(request);
    return sp_request_retry(&asked->retry, request, err) &&
           sp_ruling_request_read(asked, &posted->fields, request->arena, &request->input, err) &&
           sp_issuing_check(&posted->issuing, err) &&
           sp_continue_on(request, asked->retry.stated || asked->supersedes ? SP_LANE_STORE : SP_LANE_NETWORK,
                          look_up);
}

static bool get_ruling(sp_request *request, sp_error *err)
{
    sp_call call = sp_request_call(request);
    sp_ruling_row ruling;
    sp_record record;
    if (!sp_request_has_no_fields(request, err) ||
        !sp_rulings_read(&ruling, &call, request->path_values[0], err))
        return false;
    if (request->format == SP_FORMAT_JSON)
        sp_put_stored_ruling(&request->reply.body, NULL, &ruling);
    else if (sp_rulings_record(&record, request->arena, &ruling, err))
        sp_sgf_write(&request->reply.body, &record);
    else
        return false;
    return true;
}

static bool get_original(sp_request *request, sp_error *err)
{
    sp_call call = sp_request_call(request);
    sp_text file;
    if (!sp_request_has_no_fields(request, err) ||
        !sp_rulings_read_original(&file, &call, request->path_values[0], err))
        return false;
    request->reply.content_type = "application/octet-stream";
    sp_buf_add(&request->reply.body, file.data, file.length);
    return true;
}

/* Where the caller reached the service. A proxy that adds TLS says so. */
static const char *own_address(const sp_request *request)
{
    const char *host = sp_request_header(request, "Host");
    const char *scheme = sp_request_header(request, "X-Forwarded-Proto");
    bool is_secure = request->is_encrypted || sp_text_is_any_case(sp_text_of(scheme), "https");
    return host ? sp_arena_format(request->arena, "http%s://%s/", is_secure ? "s" : "", host) : NULL;
}

static bool get_link(sp_request *request, sp_error *err)
{
    sp_call call = sp_request_call(request);
    sp_ruling_link link = {.page = own_address(request)};
    return sp_rulings_share(&link.token, &link.ruling, &call, request->path_values[0], err) &&
           sp_link_read_page(&link, request->arena, &request->input, err) &&
           sp_link_write(&request->reply.body, &link, request->format, request->arena, err);
}

/* The header is for the formats that have nowhere else to say that more follows. */
static bool send_list(sp_request *request, sp_ruling_list *list, sp_error *err)
{
    sp_call call = sp_request_call(request);
    if (!sp_rulings_list(list, &call, err))
        return false;
    if (request->format == SP_FORMAT_JSON)
        sp_put_page_end(&request->reply.body, list->filter.after);
    return !list->filter.after ||
           sp_reply_header(request, err, "Shinpan-Next", "%" PRId64, list->filter.after);
}

static bool list_rulings(sp_request *request, sp_error *err)
{
    sp_ruling_list list;
    return sp_ruling_list_start(&list, &request->reply.body, request->format, request->arena, &request->input,
                                err) &&
           send_list(request, &list, err);
}

static bool get_log(sp_request *request, sp_error *err)
{
    sp_ruling_list list;
    return sp_log_list_start(&list, &request->reply.body, request->format, request->arena, &request->input,
                             err) &&
           send_list(request, &list, err);
}

const sp_route sp_ruling_routes[] = {
    {"POST", "/v1/rulings", SP_ACCESS_BEARER, SP_MAX_BODY, SP_LANE_NETWORK, post_ruling, SP_OFFER_DIAGRAMS},
    {"GET", "/v1/rulings", SP_ACCESS_BEARER, 0, SP_LANE_STORE, list_rulings, SP_OFFER(SP_FORMAT_CSV)},
    {"GET", "/v1/rulings/{id}", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_ruling, SP_OFFER(SP_FORMAT_SGF)},
    {"GET", "/v1/rulings/{id}/original", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_original, 0},
    {"GET", "/v1/rulings/{id}/link", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_link, SP_OFFER(SP_FORMAT_SVG)},
    {"GET", "/v1/log", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_log, SP_OFFER(SP_FORMAT_TEXT)},
    {0},
};
