/* One request and its reply, as the server sees them: admitted (admission.c), received (exchange.c), worked
 * on (steps.c) and answered (reply.c). */
#ifndef SP_HTTP_EXCHANGE_H
#define SP_HTTP_EXCHANGE_H

#include <string.h>

#include "http/server/client.h"
#include "http/server/sender.h"

/* Above this a body is checked before it is read and is parsed off the network thread, and bodies and replies
 * count against the server's memory. */
enum { SP_LARGE_BYTES = 64 * 1024 };

typedef enum sp_exchange_phase {
    SP_EXCHANGE_NEW,       /* the request line has come */
    SP_EXCHANGE_VETTING,   /* its key is being checked before its body is read */
    SP_EXCHANGE_RECEIVING, /* the body is coming */
    SP_EXCHANGE_WORKING,
} sp_exchange_phase;

/* Lives in its request's arena. While its connection is suspended, it belongs to the lane that works on it.
 */
typedef struct sp_exchange {
    sp_request request;
    sp_server *server;
    sp_client *client;
    sp_exchange_phase phase;
    int64_t started_us;

    /* What was asked */
    char *raw_target;
    const char *method, *path;
    size_t route_index;
    char id[65];
    sp_sender sender;
    sp_payer payer; /* follows the bearer even before that is checked: a false one gets no further */
    bool is_preflight, has_bad_framing;
    bool uploads_much; /* its body is worth refusing unread */
    sp_text bearer;    /* until it has been checked; empty if none is needed */
    sp_caller caller;
    sp_buf body;
    size_t received;

    /* What it has taken from the server's budgets */
    _Atomic size_t kept_bytes, held_bytes; /* all that it has in memory, and the part that is charged */
    size_t kept_arena_bytes;
    _Atomic bool is_overdrawn; /* a step kept more than its caller may */
    bool is_in_progress, is_computing;

    /* The work */
    sp_step *next;
    sp_lane lane; /* of `next` */
    struct sp_spread *spread;
    sp_job job;
    int64_t worked_since_us, queued_us;
    bool failed;
    sp_error error;
    sp_watch *watch;
} sp_exchange;

static inline sp_exchange *sp_exchange_of(const sp_request *request)
{
    return SP_OWNER_OF(request, sp_exchange, request);
}

static inline bool sp_exchange_reads(const sp_exchange *exchange)
{
    return strcmp(exchange->request.route->method, "GET") == 0;
}

/* Whether it may change stored data. */
static inline bool sp_exchange_stores(const sp_exchange *exchange)
{
    return !sp_exchange_reads(exchange) && exchange->request.route->access != SP_ACCESS_SCORING;
}

/* libmicrohttpd's callbacks for a request line, for each part of a request, and for its end. */
void *sp_exchange_begin(void *unused, const char *target, struct MHD_Connection *connection);
enum MHD_Result sp_exchange_advance(void *unused, struct MHD_Connection *connection, const char *path,
                                    const char *method, const char *version, const char *upload,
                                    size_t *upload_length, void **context);
void sp_exchange_end(void *unused, struct MHD_Connection *connection, void **context,
                     enum MHD_RequestTerminationCode why);

/* Decides all that the request line and headers can: the route, format, size and need of a key. */
SP_MUST_USE bool sp_exchange_admit(sp_exchange *exchange, const char *version, sp_error *err);
/* Fails with SP_E_TOO_LARGE if the route takes no body of this length. */
SP_MUST_USE bool sp_exchange_check_length(const sp_exchange *exchange, uint64_t length, sp_error *err);
/* Checks `bearer` and its rate limit. Blocks. */
SP_MUST_USE bool sp_exchange_authenticate(sp_request *request, sp_error *err);

/* Counts more bytes in memory against its payer, once they are many. Safe from many threads. */
SP_MUST_USE bool sp_exchange_keep(sp_exchange *exchange, size_t bytes, sp_error *err);
/* Gives back all that it has taken from the budgets. */
void sp_exchange_give_back(sp_exchange *exchange);

/* On the loop's thread: runs `step` and those that follow it. True if they are done; false if they have gone
 * to another lane, and the connection is suspended until they are. */
bool sp_exchange_run(sp_exchange *exchange, sp_lane lane, sp_step *step);

/* Queues the reply, or the problem, and logs it. */
enum MHD_Result sp_exchange_answer(sp_exchange *exchange);
/* Queues a problem that needs no memory of ours. */
enum MHD_Result sp_answer_no_memory(struct MHD_Connection *connection);

#endif
