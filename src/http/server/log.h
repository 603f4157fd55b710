/* The server's log: JSON lines on standard error. A thread of its own writes them, so that a slow reader of
 * the log slows no request. */
#ifndef SP_HTTP_LOG_H
#define SP_HTTP_LOG_H

#include "base/codes.h"
#include "shinpan/buffer.h"

typedef struct sp_log sp_log;

SP_MUST_USE bool sp_log_open(sp_log **out, sp_error *err);
/* Writes what is left, unless nobody reads it. NULL is harmless. */
void sp_log_close(sp_log *log);

/* Starts a line with its time and level, for the caller to add members to with put.h and then end. Other
 * threads wait in between. */
sp_buf *sp_log_begin(sp_log *log, const char *level);
void sp_log_end(sp_log *log);

/* A line with a `message`. */
void sp_log_say(sp_log *log, const char *level, const char *format, ...) SP_PRINTF(3, 4);

/* How many lines were dropped because the log was not read. */
int64_t sp_log_dropped(sp_log *log);

#endif
