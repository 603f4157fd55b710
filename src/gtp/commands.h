/* The Go Text Protocol, version 2: one line in, one response out. */
#ifndef SP_GTP_COMMANDS_H
#define SP_GTP_COMMANDS_H

#include "gtp/session.h"

/* Appends the response to `line`, with the blank line that ends it; nothing if `line` holds no command. */
void sp_gtp_respond(sp_buf *out, sp_gtp *session, sp_text line);

/* One command being carried out. */
typedef struct sp_gtp_call {
    sp_gtp *session;
    char **arguments;
    size_t count;
    sp_buf *out;
    sp_error *err; /* its message is the protocol's error text */
} sp_gtp_call;

/* In setup.c: the commands that change the game. */
bool sp_gtp_boardsize(const sp_gtp_call *call);
bool sp_gtp_clear_board(const sp_gtp_call *call);
bool sp_gtp_komi(const sp_gtp_call *call);
bool sp_gtp_rules(const sp_gtp_call *call);
bool sp_gtp_scoring_system(const sp_gtp_call *call);
bool sp_gtp_fixed_handicap(const sp_gtp_call *call);
bool sp_gtp_set_free_handicap(const sp_gtp_call *call);
bool sp_gtp_loadsgf(const sp_gtp_call *call);

/* In verdicts.c: the commands that count it. */
bool sp_gtp_final_score(const sp_gtp_call *call);
bool sp_gtp_final_status(const sp_gtp_call *call);
bool sp_gtp_final_status_list(const sp_gtp_call *call);

static inline bool sp_gtp_fail_syntax(const sp_gtp_call *call)
{
    return sp_fail(call->err, SP_E_BAD_VALUE, "syntax error");
}

/* The points in reading order, with spaces between. */
void sp_gtp_add_vertices(sp_buf *out, const sp_board *board, const sp_points *points);

#endif
