/* A network thread: one libmicrohttpd daemon, its connections and their deadlines. Every call to the daemon
 * is made on this thread; other threads post jobs to it. */
#ifndef SP_HTTP_LOOP_H
#define SP_HTTP_LOOP_H

#include <microhttpd.h>
#include <sys/queue.h>

#include "http/server/address.h"
#include "http/server/server.h"

typedef struct sp_watch sp_watch;

typedef enum sp_activity {
    SP_CLIENT_IDLE,      /* before or between requests */
    SP_CLIENT_SENDING,   /* its request */
    SP_CLIENT_SERVED,    /* suspended while a lane works for it */
    SP_CLIENT_RECEIVING, /* its reply */
    SP_CLIENT_WATCHING,  /* a stream, for as long as the connection lasts */
    SP_CLIENT_DROPPED,
} sp_activity;

/* A connection. Belongs to its loop's thread. */
typedef struct sp_client {
    sp_loop *loop;
    sp_server *server;
    struct MHD_Connection *connection;
    int fd;
    sp_socket_address socket_address;
    sp_address address;
    sp_activity activity;
    int64_t since_us, deadline_us;
    bool lingers;      /* it was answered before all of its body was read */
    size_t held_bytes; /* of a large reply, until it has been sent */
    sp_watch *watch;   /* while it watches */
    sp_job arrival;
    TAILQ_ENTRY(sp_client) link;
} sp_client;

SP_MUST_USE bool sp_loop_start(sp_loop **out, sp_server *server, sp_error *err);

/* Ends a loop that has no clients. NULL is harmless. */
void sp_loop_free(sp_loop *loop);

/* These four are safe from any thread. The loop owns `fd` from here on. */
void sp_loop_adopt(sp_loop *loop, int fd, const sp_socket_address *peer);
void sp_loop_post(sp_loop *loop, sp_job *job);
/* Has the loop check its deadlines, which it never does unasked. */
void sp_loop_tick(sp_loop *loop);
/* How many clients it has. */
int sp_loop_load(const sp_loop *loop);

/* An arena for one request; NULL for lack of memory. The loop keeps one between requests. */
sp_arena *sp_loop_take_arena(sp_loop *loop);
void sp_loop_return_arena(sp_loop *loop, sp_arena *arena);

sp_client *sp_client_of(struct MHD_Connection *connection);
/* Starts the clock of an activity. */
void sp_client_begin(sp_client *client, sp_activity activity, int64_t now_us);
/* Extends the deadline by the time that the slowest tolerated link needs for `bytes`. */
void sp_client_allow_for(sp_client *client, size_t bytes);

#endif
