#include "http/protocol/target.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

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

static bool decode_query_part(char *text, bool keeps_plus, sp_error *err)
{
    char *to = text;
    for (const char *from = text; *from;) {
        int escaped = escaped_byte(from);
        if (*from == '%' && escaped <= 0)
            return sp_fail(err, SP_E_BAD_REQUEST, "the query string has %s",
                           escaped ? "a stray %; write it as %25" : "%00, which no value may hold");
        *to++ = (char)(escaped > 0 ? escaped : *from == '+' && !keeps_plus ? ' ' : *from);
        from += escaped > 0 ? 3 : 1;
    }
    *to = '\0';
    return true;
}

static bool add_parameter(sp_target *target, char *pair, sp_error *err)
{
    char *value = pair, *name = strsep(&value, "=");
    if (!decode_query_part(name, false, err))
        return false;
    bool holds_result = strcmp(name, "result") == 0 || strcmp(name, "override") == 0;
    if (value && !decode_query_part(value, holds_result, err))
        return false;
    sp_parameter parameter = {name, value ? value : ""};
    if (strcmp(name, "format") == 0) {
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
