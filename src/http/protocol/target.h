/* A request's target, split first and decoded afterwards. libmicrohttpd does it the other way round, so that
 * `%2F` would become a separator and `%00` the end. */
#ifndef SP_HTTP_TARGET_H
#define SP_HTTP_TARGET_H

#include "wire/read/fields.h"

enum { SP_MOST_PARAMETERS = 64 };

typedef struct sp_target {
    const char
        *path; /* decoded: only letters, digits, `-`, `_`, `.` and the slashes that were sent as such */
    sp_parameter *parameters;
    size_t parameter_count;
    const char *format; /* that parameter, which is not among the others; or NULL */
} sp_target;

/* Decodes `raw` in place. A `+` in the query is a space, except in a result. Fails with SP_E_NOT_FOUND for a
 * path that no route could have, SP_E_BAD_REQUEST or SP_E_LIMIT. */
SP_MUST_USE bool sp_target_read(sp_target *out, sp_arena *arena, char *raw, sp_error *err);

#endif
