/* A connection, and the deadline of what it is doing. */
#ifndef SP_HTTP_CLIENT_H
#define SP_HTTP_CLIENT_H

#include <microhttpd.h>
#include <pthread.h>
#include <sys/queue.h>

#include "http/server/address.h"
#include "http/server/server.h"

/* Longer than the 60 s of common proxies, so that they close first and never send into a closing socket. */
enum { SP_KEEP_ALIVE_US = 75000000 };

/* libmicrohttpd's own timeout, which comes after every deadline of ours. */
static inline unsigned sp_idle_seconds(const sp_server *server)
{
    return (unsigned)((SP_KEEP_ALIVE_US + server->settings.timeout_us) / 1000000);
}

typedef struct sp_watch sp_watch;

typedef enum sp_activity {
    SP_CLIENT_IDLE,      /* before or between requests */
    SP_CLIENT_SENDING,   /* its request */
    SP_CLIENT_SERVED,    /* suspended while a lane works for it */
    SP_CLIENT_RECEIVING, /* its reply */
    SP_CLIENT_WATCHING,  /* a stream, for as long as the connection lasts */
    SP_CLIENT_DROPPED,
} sp_activity;

/* The clients of one loop, and what they share. Only the mail is for other threads. */
typedef struct sp_roster {
    TAILQ_HEAD(, sp_client) clients; /* the one whose activity began first is first */
    int ordinary_count;              /* neither watching nor dropped */
    sp_arena *spare_arena;           /* kept between requests */
    int64_t worked_us;               /* on steps, since the loop last looked at its sockets */
    int wake_fd;
    pthread_mutex_t mail_lock;
    sp_jobs mail, bulk_mail;
} sp_roster;

/* Belongs to its loop's thread. */
typedef struct sp_client {
    sp_roster *roster;
    sp_server *server;
    struct MHD_Connection *connection;
    int fd;
    sp_socket_address socket_address;
    sp_address address;
    sp_activity activity;
    int64_t since_us, deadline_us;
    bool lingers;        /* it was answered before all of its body was read */
    uint64_t charged_to; /* the address that pays for the connection, while it is an ordinary one */
    sp_payer payer;      /* of `held_bytes` */
    size_t held_bytes;   /* of a large reply, until it has been sent */
    sp_watch *watch;     /* while it watches */
    sp_job arrival;
    TAILQ_ENTRY(sp_client) link;
} sp_client;

sp_client *sp_client_of(struct MHD_Connection *connection);
/* Whether it counts against --max-connections. */
bool sp_client_is_ordinary(const sp_client *client);
/* Starts the clock of an activity. */
void sp_client_begin(sp_client *client, sp_activity activity, int64_t now_us);
/* Stops counting it as an ordinary connection of its address. */
void sp_client_discharge(sp_client *client);
/* Extends the deadline by the time that the slowest tolerated link needs for `bytes`. */
void sp_client_allow_for(sp_client *client, size_t bytes);

/* Has the client's loop run `job`. Safe from any thread. */
void sp_client_post(const sp_client *client, sp_job *job);
/* The same for a job that comes in thousands: the loop runs a few at a time, between its other work. */
void sp_client_post_in_bulk(const sp_client *client, sp_job *job);

/* Whether it has closed its side, which libmicrohttpd does not see while the connection is suspended. Safe
 * from the thread that it is suspended for. */
bool sp_client_has_left(const sp_client *client);

#endif
