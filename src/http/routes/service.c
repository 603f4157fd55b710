/* The routes about the server itself. */
#include "app/app.h"
#include "base/embedded.h"
#include "http/protocol/route.h"

static bool say_ok(sp_request *request, sp_error *err)
{
    (void)err;
    sp_buf_add_string(&request->reply.body, "{\"status\":\"ok\"}\n");
    return true;
}

static bool get_readiness(sp_request *request, sp_error *err)
{
    if (!sp_request_check_capacity(request, err))
        return false;
    if (sp_app_ready(request->app, err))
        return say_ok(request, err);
    err->code = SP_E_STORE_UNAVAILABLE; /* probes expect a 503, whatever the cause */
    return false;
}

static bool get_metrics(sp_request *request, sp_error *err)
{
    (void)err;
    request->reply.content_type = "text/plain; version=0.0.4; charset=utf-8";
    sp_reply_metrics(request);
    return true;
}

static bool get_openapi(sp_request *request, sp_error *err)
{
    (void)err;
    sp_text file = sp_embedded_text(sp_embedded_find(sp_program_files, sp_text_of("api/openapi.yaml")));
    /* Browsers show this type, and would only download application/yaml. */
    request->reply.content_type = "text/plain; charset=utf-8";
    sp_buf_add(&request->reply.body, file.data, file.length);
    return true;
}

const sp_route sp_service_routes[] = {
    {"GET", "/healthz", SP_ACCESS_OPEN, 0, SP_LANE_NETWORK, say_ok, 0},
    {"GET", "/readyz", SP_ACCESS_OPEN, 0, SP_LANE_STORE, get_readiness, 0},
    {"GET", "/metrics", SP_ACCESS_METRICS, 0, SP_LANE_NETWORK, get_metrics, 0},
    {"GET", "/openapi.yaml", SP_ACCESS_OPEN, 0, SP_LANE_NETWORK, get_openapi, 0},
    {0},
};
