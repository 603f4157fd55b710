#include "wire/stored/pages.h"

#include "json/put.h"

/* A flag with no value is true. */
static bool is_left_empty(const sp_parameter *parameter, sp_names known)
{
    return !*parameter->value && sp_names_find(known, parameter->name) >= 0 &&
           sp_names_find(SP_NAMES("current", "needs_referee", "needs_person", "conflicting"),
                         parameter->name) < 0;
}

bool sp_page_read(sp_filter *out, sp_fields *fields, sp_arena *arena, const sp_input *input, sp_names known,
                  sp_page_size size, sp_error *err)
{
    sp_parameter *kept = SP_NEW(arena, sp_parameter, input->parameter_count + 1);
    if (!kept)
        return sp_fail_memory(err);
    sp_input given = {.body = input->body, .parameters = kept};
    for (size_t i = 0; i < input->parameter_count; i++)
        if (!is_left_empty(&input->parameters[i], known))
            kept[given.parameter_count++] = input->parameters[i];
    *out = (sp_filter){0};
    int order = 0;
    bool is_read = sp_fields_read(fields, arena, &given, known, err) &&
                   sp_json_choice(&order, sp_field(fields, "order"), SP_NAMES("oldest", "newest"), err) &&
                   sp_json_int64(&out->after, sp_field(fields, "after"), 0, INT64_MAX, err) &&
                   sp_json_int(&size.usual, sp_field(fields, "limit"), 1, size.largest, err);
    out->limit = (size_t)size.usual;
    out->newest_first = order;
    return is_read;
}

void sp_put_page(sp_buf *out)
{
    sp_put_object(out, NULL);
    sp_put_array(out, "items");
}

void sp_put_page_end(sp_buf *out, int64_t next)
{
    sp_put_array_end(out);
    if (next)
        sp_put_int(out, "next", next);
    else
        sp_put_null(out, "next");
    sp_put_object_end(out);
}
