/* What every GTP command is given. */
#ifndef SP_GTP_CALL_H
#define SP_GTP_CALL_H

#include "gtp/session.h"

/* One command being carried out. */
typedef struct sp_gtp_call {
    sp_gtp *session;
    char **arguments;
    size_t count;
    sp_buf *out;
    sp_error *err; /* its message is the protocol's error text */
} sp_gtp_call;

static inline bool sp_gtp_fail_syntax(const sp_gtp_call *call)
{
    return sp_fail(call->err, SP_E_BAD_VALUE, "syntax error");
}

/* The points in reading order, with spaces between. */
static inline void sp_gtp_add_vertices(sp_buf *out, const sp_board *board, const sp_points *points)
{
    const char *separator = "";
    SP_EACH_POINT (point, points) {
        sp_buf_format(out, "%s%s", separator, sp_point_name(board, point).text);
        separator = " ";
    }
}

#endif
