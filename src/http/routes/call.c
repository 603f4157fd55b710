#include "http/routes/call.h"

sp_call sp_request_call(const sp_request *request)
{
    return (sp_call){request->app, request->caller, request->arena};
}

bool sp_request_has_no_fields(const sp_request *request, sp_error *err)
{
    return sp_fields_read(&(sp_fields){0}, request->arena, &request->input, NULL, err);
}

bool sp_request_retry(sp_retry *out, const sp_request *request, sp_error *err)
{
    const char *key = sp_request_header(request, "Idempotency-Key");
    *out = (sp_retry){0};
    if (!key)
        return true;
    const sp_input *input = &request->input;
    sp_text *parts = SP_NEW(request->arena, sp_text, 3 + SP_PATH_VALUES + 2 * input->parameter_count);
    if (!parts)
        return sp_fail_memory(err);
    size_t count = 0;
    parts[count++] = sp_text_of(request->route->method);
    parts[count++] = sp_text_of(request->route->path);
    parts[count++] = input->body;
    for (size_t i = 0; i < SP_PATH_VALUES; i++)
        parts[count++] = sp_text_of(request->path_values[i]);
    for (size_t i = 0; i < input->parameter_count; i++) {
        parts[count++] = sp_text_of(input->parameters[i].name);
        parts[count++] = sp_text_of(input->parameters[i].value);
    }
    return sp_app_retry(out, request->app, request->caller, sp_text_of(key), parts, count, err);
}
