/* The listening socket. One thread accepts for every loop, which spreads connections evenly and lets the port
 * be held exclusively. */
#ifndef SP_HTTP_ACCEPTOR_H
#define SP_HTTP_ACCEPTOR_H

#include "http/server/server.h"

/* Binds the port, and sets `server->acceptor`, `on_loopback` and the port that was picked. */
SP_MUST_USE bool sp_acceptor_open(sp_server *server, sp_error *err);
/* NULL is harmless. */
void sp_acceptor_close(sp_acceptor *acceptor);

/* Hands connections to the loops until `stop_fd` can be read, and then stops listening. */
void sp_acceptor_run(sp_acceptor *acceptor, int stop_fd);

/* Has each loop check its deadlines; sp_acceptor_run does so twice a second. False if none has a client. */
bool sp_acceptor_tick(const sp_acceptor *acceptor);

#endif
