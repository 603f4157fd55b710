/* What a route is: a row, and steps that turn a request into a reply. No step sees a socket. */
#ifndef SP_HTTP_ROUTE_H
#define SP_HTTP_ROUTE_H

#include "wire/answer.h"

typedef struct sp_request sp_request;
typedef struct sp_streams sp_streams;

/* Fills in `request->reply`, or names a next step with sp_continue_on. False answers with the problem `err`,
 * dropping the reply's body and ETag. Two steps of one request never run at once. */
typedef bool sp_step(sp_request *request, sp_error *err);

/* Where a step runs. */
typedef enum sp_lane {
    SP_LANE_NETWORK, /* under about a millisecond, and never blocking. A large body moves to the next lane */
    SP_LANE_COMPUTE, /* a thread a core, at low priority; a caller past its share of the queue gets 503 */
    SP_LANE_STORE,   /* many threads, which may block on the database but should compute little */
} sp_lane;

typedef enum sp_access {
    SP_ACCESS_OPEN,
    SP_ACCESS_SCORING, /* open to direct requests on loopback or with --open-scoring; else any key */
    SP_ACCESS_METRICS, /* the same, whatever --open-scoring says */
    SP_ACCESS_BEARER,  /* a key or seat token; `caller` is set, and the use case checks what it may do */
    SP_ACCESS_OWN, /* the same if the request has a bearer; if not, `caller` is NULL and the step decides */
} sp_access;

#define SP_OFFER(format) (1U << (format))
#define SP_OFFER_DIAGRAMS (SP_OFFER(SP_FORMAT_TEXT) | SP_OFFER(SP_FORMAT_SVG) | SP_OFFER(SP_FORMAT_SGF))

typedef struct sp_route {
    const char *method; /* HEAD is routed as GET */
    /* As in api/openapi.yaml: `/v1/games/{id}/moves`, `/v1/games/{id}.sgf`. A `{name}` with no suffix never
     * matches a dot, so the order of rows does not matter. */
    const char *path;
    sp_access access;
    size_t max_body;
    sp_lane lane; /* of the first step */
    sp_step *step;
    unsigned offers; /* the formats, besides JSON, that Accept and `?format=` may choose */
} sp_route;

enum { SP_SMALL_BODY = 16 * 1024, SP_PATH_VALUES = 2, SP_REPLY_HEADERS = 8, SP_TOPIC_SIZE = 64 };

/* Each area's rows, in its own file, ended by a zeroed row and listed in routes.c. */
extern const sp_route sp_scoring_routes[], sp_service_routes[], sp_ruling_routes[], sp_key_routes[],
    sp_game_routes[], sp_event_routes[], sp_page_routes[];

typedef struct sp_reply {
    int status;               /* starts as 200 */
    const char *content_type; /* NULL for that of `request->format` */
    sp_buf body;              /* the server checks `failed`, and ends JSON with a newline if it has none */
    sp_buf evidence;          /* members for the problem, should a step fail; written with put.h */
    const char *etag;         /* set by sp_reply_etag */
    sp_parameter headers[SP_REPLY_HEADERS];
    size_t header_count;
} sp_reply;

struct sp_request {
    sp_arena *arena; /* lives until the reply has been queued, as does all that is pointed to here */
    struct sp_app *app;
    const struct sp_caller *caller; /* NULL unless a bearer was checked */
    sp_streams *streams;
    const sp_route *route;
    const char *path_values[SP_PATH_VALUES]; /* decoded; letters, digits, `-`, `_` and `.` only */
    /* The body, with a NUL after it, and the query string: decoded, and without
     * `format`. Pass it to sp_fields_read or sp_query_read, which refuse unknown and repeated names. */
    sp_input input;
    const char *accept; /* all of its lines, or NULL; `format` is what it chose among the route's offers */
    sp_format format;
    bool is_encrypted;
    bool goes_to_game;                    /* as for sp_app_authenticate; set by sp_route_arrived */
    void *state;                          /* for one step to leave something to the next */
    void (*release)(sp_request *request); /* if set, frees what `state` holds, however the request ends */
    sp_reply reply;
};

/* The value of a request header, whatever the name's letter case; or NULL. */
const char *sp_request_header(const sp_request *request, const char *name);

/* For `return sp_continue_on(...)`: once this step has returned, `next` runs on `lane`. Asking for
 * SP_LANE_NETWORK, or for the lane that it is on, runs it at once on the same thread. */
bool sp_continue_on(sp_request *request, sp_lane lane, sp_step *next);

/* The same, but first `each` runs for every index below `count`, on all compute threads at once. It may read
 * the request, but must keep off its arena and reply. */
typedef void sp_item_step(const sp_request *request, size_t index);
SP_MUST_USE bool sp_continue_with_each(sp_request *request, size_t count, sp_item_step *each, sp_step *next,
                                       sp_error *err);
/* For `each`: counts bytes that it keeps outside the arena against the caller's share of memory. Past that,
 * the server starts no more items, and answers 503 without running `next`. */
void sp_request_keep(const sp_request *request, size_t bytes);

/* Adds a header, which is also sent with a problem. `name` is static, and the value has no control bytes.
 * Cache-Control (`no-store`) and Content-Security-Policy (nothing allowed) have defaults that this replaces.
 */
SP_MUST_USE bool sp_reply_header(sp_request *request, sp_error *err, const char *name, const char *format,
                                 ...) SP_PRINTF(4, 5);

/* Sets the ETag, without its quotes; the server adds the format to it. A 200 to a GET whose If-None-Match has
 * it becomes a 304. */
SP_MUST_USE bool sp_reply_etag(sp_request *request, sp_error *err, const char *format, ...) SP_PRINTF(3, 4);

/* These count a ruling that was issued, and a game that was scored, for /metrics. */
void sp_request_count_ruling(sp_request *request, bool certain);
void sp_request_count_score(const sp_request *request, bool certain);
/* Writes the server's counters as the body, in Prometheus' text format. */
void sp_reply_metrics(sp_request *request);
/* Whether work is waiting for a compute thread, so that saving CPU is worth more than answering at once. */
bool sp_request_finds_cores_busy(const sp_request *request);
/* Fails with SP_E_BUSY if the server would not soon take on more work from this caller. */
SP_MUST_USE bool sp_request_check_capacity(const sp_request *request, sp_error *err);

/* Server-Sent Events. A watcher holds no more than this, so that thousands are cheap. */
typedef struct sp_stream {
    struct sp_app *app;
    char topic[SP_TOPIC_SIZE];
    char owner[64]; /* names who is watching, whose share of the streams this one counts against */
    int64_t after;  /* the reader's own: the last event that it wrote */
    bool more;      /* set by the reader, to be called again once `out` has been sent */
    bool ended;     /* set by the reader, to close the stream once `out` has been sent */
} sp_stream;

/* Appends the events that the watcher lacks (`id: ...\ndata: ...\n\n`), if any, and about 64 kB at most. Runs
 * on the store lane: at the start, and after each wake, but only once all that it wrote before has been sent.
 * `arena` lasts for this call. False closes the stream, and the client reconnects. */
typedef bool sp_stream_reader(sp_buf *out, sp_stream *stream, sp_arena *arena, sp_error *err);

/* Makes the reply a stream, which starts with any `reply.body`; `stream` is copied. The server sends
 * heartbeats and drops a watcher that does not read. Fails with SP_E_BUSY at the owner's share of watchers.
 */
SP_MUST_USE bool sp_reply_stream(sp_request *request, const sp_stream *stream, sp_stream_reader *read,
                                 sp_error *err);

/* Has the readers of every watcher of `topic` (NULL: of every topic) run again. Call it after the commit,
 * from any thread. It never blocks for long, and no wake is lost to a watcher that is just starting. */
void sp_streams_wake(sp_streams *streams, const char *topic);

#endif
