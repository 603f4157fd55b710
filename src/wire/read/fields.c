#include "wire/read/fields.h"

#include <stdio.h>
#include <string.h>

#include "formats/charset.h"
#include "wire/read/form.h"

const char *sp_input_charset(const sp_input *input)
{
    for (size_t i = 0; i < input->parameter_count; i++)
        if (strcmp(input->parameters[i].name, "charset") == 0)
            return input->parameters[i].value;
    return NULL;
}

bool sp_input_narrow(sp_input *out, sp_arena *arena, const sp_input *input, sp_error *err)
{
    *out = *input;
    out->is_utf8 |= sp_charset_is_unicode(input->body, sp_input_charset(input));
    return sp_charset_prepare(&out->body, arena, sp_input_charset(input), err);
}

bool sp_input_parse(sp_json *out, sp_arena *arena, const sp_input *input, sp_error *err)
{
    if (sp_json_parse(out, arena, input->body, err))
        return true;
    if (err->line && input->first_line)
        err->line += input->first_line - 1;
    return false;
}

static sp_json parameter_named(const sp_fields *fields, const char *name)
{
    for (size_t i = 0; i < fields->parameter_count; i++)
        if (strcmp(sp_json_name(fields->parameters[i]), name) == 0)
            return fields->parameters[i];
    return (sp_json){0};
}

bool sp_fields_complete(sp_fields *fields, sp_arena *arena, const sp_input *input, sp_names known,
                        sp_error *err)
{
    if (!sp_json_check_object(fields->body, known, err))
        return false;
    if (!input->parameter_count)
        return true;
    sp_json *values = SP_NEW(arena, sp_json, input->parameter_count);
    if (!values)
        return sp_fail_memory(err);
    fields->parameters = values;
    for (size_t i = 0; i < input->parameter_count; i++) {
        const sp_parameter *parameter = &input->parameters[i];
        if (!sp_json_of_parameter(&values[i], arena, parameter->name, parameter->value, err) ||
            !sp_json_check_name(values[i], known, err))
            return false;
        if (parameter_named(fields, parameter->name).node)
            return sp_json_fail(err, SP_E_BAD_VALUE, values[i], "is given twice");
        fields->parameter_count++;
    }
    return true;
}

bool sp_fields_read(sp_fields *out, sp_arena *arena, const sp_input *input, sp_names known, sp_error *err)
{
    *out = (sp_fields){0};
    sp_input *plain = &out->input;
    if (!sp_input_narrow(plain, arena, input, err) || !sp_form_unpack(plain, arena, err))
        return false;
    input = plain;
    if (sp_text_trim(input->body).length) {
        if (!sp_json_starts_object(input->body))
            return sp_fail(err, SP_E_BAD_JSON,
                           "the body must be a JSON object in UTF-8, which starts with {");
        if (!sp_input_parse(&out->body, arena, input, err))
            return false;
    }
    return sp_fields_complete(out, arena, input, known, err);
}

sp_json sp_field(const sp_fields *fields, const char *name)
{
    sp_json parameter = parameter_named(fields, name);
    return parameter.node ? parameter : sp_json_member(fields->body, name);
}

bool sp_field_is_given(const sp_fields *fields, const char *name)
{
    return sp_json_is_given(sp_field(fields, name));
}

bool sp_field_required(sp_json *out, const sp_fields *fields, const char *name, sp_error *err)
{
    *out = sp_field(fields, name);
    if (sp_json_is_given(*out))
        return true;
    sp_error_set(err, SP_E_BAD_VALUE, "`%s` is required", name);
    snprintf(err->pointer, sizeof err->pointer, "/%s", name);
    return false;
}

bool sp_field_structured(sp_json *out, const sp_fields *fields, const char *name, sp_arena *arena,
                         sp_error *err)
{
    *out = sp_field(fields, name);
    return sp_json_expand_parameter(out, arena, err);
}
