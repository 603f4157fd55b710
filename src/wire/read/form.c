#include "wire/read/form.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FIELDS = 64 };

static bool decode(char *text, bool keeps_plus, sp_error *err)
{
    char *to = text;
    for (const char *from = text; *from; to++) {
        if (*from != '%') {
            *to = *from == '+' && !keeps_plus ? ' ' : *from;
            from++;
            continue;
        }
        if (!isxdigit((unsigned char)from[1]) || !isxdigit((unsigned char)from[2]))
            return sp_fail(err, SP_E_BAD_REQUEST, "a parameter has a stray %%; write it as %%25");
        *to = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
        if (!*to)
            return sp_fail(err, SP_E_BAD_REQUEST, "a parameter has %%00, which no value may hold");
        from += 3;
    }
    *to = '\0';
    return true;
}

bool sp_form_read_pair(sp_parameter *out, char *pair, sp_error *err)
{
    char *value = pair, *name = strsep(&value, "=");
    *out = (sp_parameter){name, value ? value : ""};
    return decode(name, false, err) &&
           (!value || decode(value,
                             strcmp(name, "result") == 0 || strcmp(name, "override") == 0 ||
                                 strcmp(name, "expect") == 0,
                             err));
}

bool sp_form_starts(sp_text body)
{
    size_t length = 0;
    while (length < body.length && (islower((unsigned char)body.data[length]) || body.data[length] == '_'))
        length++;
    return length >= 2 && length < body.length && body.data[length] == '=';
}

/* `curl -d "sgf=$(cat game.sgf)"` encodes nothing, so such a record runs to its last parenthesis. */
static bool take_unencoded_record(sp_parameter *out, char **rest)
{
    static const char START[] = "sgf=(;";
    if (strncmp(*rest, START, strlen(START)) != 0)
        return false;
    const char *close = strrchr(*rest, ')');
    *out = (sp_parameter){"sgf", strchr(*rest, '(')};
    *rest = close ? strchr(close, '&') : NULL;
    if (*rest)
        *(*rest)++ = '\0';
    return true;
}

bool sp_form_unpack(sp_input *input, sp_arena *arena, sp_error *err)
{
    if (!sp_form_starts(input->body))
        return true;
    if (memchr(input->body.data, '\0', input->body.length))
        return sp_fail(err, SP_E_BAD_REQUEST, "the form has a NUL, which no value may hold");
    size_t count = input->parameter_count, most = count + MOST_FIELDS;
    sp_parameter *parameters = SP_NEW(arena, sp_parameter, most);
    char *rest = sp_arena_copy(arena, sp_text_trim(input->body));
    if (!parameters || !rest)
        return sp_fail_memory(err);
    for (size_t i = 0; i < count; i++)
        parameters[i] = input->parameters[i];
    while (rest && *(rest += strspn(rest, "&"))) {
        if (count == most)
            return sp_fail(err, SP_E_LIMIT, "a form may have at most %d fields", MOST_FIELDS);
        sp_parameter *field = &parameters[count++];
        if (!take_unencoded_record(field, &rest) && !sp_form_read_pair(field, strsep(&rest, "&"), err))
            return false;
    }
    *input = (sp_input){.body = sp_text_of(""), .parameters = parameters, .parameter_count = count};
    return true;
}
