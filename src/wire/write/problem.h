/* What each error code means to a caller, and its RFC 9457 form. */
#ifndef SP_WIRE_PROBLEM_H
#define SP_WIRE_PROBLEM_H

#include "base/codes.h"
#include "shinpan/buffer.h"

typedef struct sp_problem {
    const char *name; /* the stable `code` */
    const char *title;
    int http_status, exit_status;
} sp_problem;

const sp_problem *sp_problem_of(sp_code code);

/* The members of the problem object, for a caller who opens and closes it and may add others. */
void sp_put_problem_members(sp_buf *out, const sp_error *err);

#endif
