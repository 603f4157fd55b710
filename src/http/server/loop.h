/* A network thread: one libmicrohttpd daemon, its connections and their deadlines. Every call to the daemon
 * is made on this thread; other threads post jobs to it. */
#ifndef SP_HTTP_LOOP_H
#define SP_HTTP_LOOP_H

#include "http/server/address.h"
#include "http/server/server.h"

SP_MUST_USE bool sp_loop_start(sp_loop **out, sp_server *server, sp_error *err);
/* Ends a loop that has no clients. NULL is harmless. */
void sp_loop_free(sp_loop *loop);

/* These three are safe from any thread. The loop owns `fd` from here on. */
void sp_loop_adopt(sp_loop *loop, int fd, const sp_socket_address *peer);
/* Has the loop check its deadlines, which it never does unasked. */
void sp_loop_tick(sp_loop *loop);
/* How many clients it has. */
int sp_loop_load(const sp_loop *loop);

#endif
