/* The Go Text Protocol, version 2: one line in, one response out. */
#ifndef SP_GTP_COMMANDS_H
#define SP_GTP_COMMANDS_H

#include "gtp/session.h"

/* Appends the response to `line`, with the blank line that ends it; nothing if `line` holds no command. */
void sp_gtp_respond(sp_buf *out, sp_gtp *session, sp_text line);

#endif
