#include "http/protocol/target.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "wire/read/form.h"

/* The byte that the escape at `at` stands for, or -1 if no escape starts there. */
static int escaped_byte(const char *at)
{
    if (at[0] != '%' || !isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
        return -1;
    return (int)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
}

static bool decode_path(char *path)
{
    char *to = path;
    for (const char *from = path; *from;) {
        int escaped = escaped_byte(from);
        int c = escaped < 0 ? (unsigned char)*from : escaped;
        if (!isalnum(c) && c != '-' && c != '_' && c != '.' && *from != '/')
            return false;
        *to++ = (char)c;
        from += escaped < 0 ? 1 : 3;
    }
    /* One slash at the end is forgiven. */
    to[to - path > 1 && to[-1] == '/' ? -1 : 0] = '\0';
    return true;
}

static bool add_parameter(sp_target *target, char *pair, sp_error *err)
{
    sp_parameter parameter;
    if (!sp_form_read_pair(&parameter, pair, err))
        return false;
    if (strcmp(parameter.name, "format") == 0) {
        if (target->format)
            return sp_fail(err, SP_E_BAD_VALUE, "`format` is given twice");
        target->format = parameter.value;
        return true;
    }
    if (target->parameter_count == SP_MOST_PARAMETERS)
        return sp_fail(err, SP_E_LIMIT, "a query string may have at most %d parameters", SP_MOST_PARAMETERS);
    target->parameters[target->parameter_count++] = parameter;
    return true;
}

/* A proxy may send `http://host/path`. */
static char *without_authority(char *path)
{
    char *scheme_end = path[0] == '/' ? NULL : strstr(path, "://");
    return scheme_end ? strchrnul(scheme_end + strlen("://"), '/') : path;
}

bool sp_target_read(sp_target *out, sp_arena *arena, char *raw, sp_error *err)
{
    char *query = raw, *path = without_authority(strsep(&query, "?"));
    *out = (sp_target){0};
    if (!decode_path(path))
        return sp_fail(err, SP_E_NOT_FOUND, "the path has a character that no route or id has");
    out->path = path;
    if (!query)
        return true;
    out->parameters = sp_arena_reserve(arena, SP_MOST_PARAMETERS, sizeof *out->parameters);
    if (!out->parameters)
        return sp_fail_memory(err);
    for (char *pair; (pair = strsep(&query, "&"));)
        if (*pair && !add_parameter(out, pair, err))
            return false;
    return true;
}
