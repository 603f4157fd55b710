#include "http/server/streams.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "system/clock.h"

enum { BUCKETS = 4096, SEND_BLOCK = 512, SOCKET_BUFFER = 16 * 1024, STOPPING_PATIENCE_US = 1000000 };
enum {
    CROWD = 64,             /* a caller's watchers past this many are served after other work */
    UNCOUNTED_BYTES = 4096, /* of events that wait to be sent */
    ROUSED_BY_EACH = 2,     /* of a crowd, by a wake and then by each reader that it starts */
    SHARING_A_READ = 64,
};

static const char HEARTBEAT[] = ":\n\n";

/* The state says who may touch the stream and the output. A suspended connection cannot close, so a watch is
 * never freed under its reader. */
typedef enum watch_state {
    SENDING, /* the loop */
    WAITING, /* suspended: whoever holds the lock */
    READING, /* suspended: the reader's job, and then the job that resumes it */
} watch_state;

/* The watchers of one topic. */
typedef struct audience {
    char topic[SP_TOPIC_SIZE];
    size_t size;
    uint64_t wakes;
    TAILQ_HEAD(, sp_watch) waiting[2]; /* by `is_in_crowd`; those that have missed a wake come first */
    LIST_ENTRY(audience) link;
} audience;

/* A lock of its own keeps a crowd's readers, which may be slow to get a core back, from other topics. */
typedef struct bucket {
    pthread_mutex_t lock; /* of the audiences, and their watches' `state` and `wakes_seen` */
    LIST_HEAD(, audience) audiences;
} bucket;

struct sp_watch {
    sp_streams *streams;
    bucket *bucket;
    sp_client *client;
    sp_stream stream;
    audience *audience;
    sp_stream_reader *read;
    sp_payer payer;
    bool is_in_crowd;
    sp_party party;
    watch_state state;
    uint64_t wakes_seen;
    int64_t held_bytes;
    sp_buf out;
    size_t sent;
    int64_t sent_us;
    sp_job job;
    TAILQ_ENTRY(sp_watch) link; /* while it is WAITING */
};

struct sp_streams {
    sp_server *server;
    bucket buckets[BUCKETS];
};

bool sp_streams_new(sp_streams **out, sp_server *server, sp_error *err)
{
    sp_streams *streams = *out = calloc(1, sizeof *streams);
    if (!streams)
        return sp_fail_memory(err);
    streams->server = server;
    for (size_t i = 0; i < BUCKETS; i++)
        pthread_mutex_init(&streams->buckets[i].lock, NULL);
    return true;
}

void sp_streams_free(sp_streams *streams)
{
    for (size_t i = 0; streams && i < BUCKETS; i++)
        pthread_mutex_destroy(&streams->buckets[i].lock);
    free(streams);
}

static bucket *bucket_of(sp_streams *streams, const char *topic)
{
    return &streams->buckets[sp_hash(0, sp_text_of(topic)) % BUCKETS];
}

/* With the lock held. */
static audience *find_audience(const bucket *place, const char *topic)
{
    audience *found = LIST_FIRST(&place->audiences);
    while (found && strcmp(found->topic, topic) != 0)
        found = LIST_NEXT(found, link);
    return found;
}

/* False for lack of memory. The watch starts one wake behind, so that it reads at once. */
static bool join_audience(sp_watch *watch)
{
    watch->bucket = bucket_of(watch->streams, watch->stream.topic);
    pthread_mutex_lock(&watch->bucket->lock);
    audience *joined = find_audience(watch->bucket, watch->stream.topic);
    if (!joined && (joined = calloc(1, sizeof *joined))) {
        memcpy(joined->topic, watch->stream.topic, sizeof joined->topic);
        TAILQ_INIT(&joined->waiting[false]);
        TAILQ_INIT(&joined->waiting[true]);
        LIST_INSERT_HEAD(&watch->bucket->audiences, joined, link);
    }
    if (joined) {
        joined->size++;
        watch->audience = joined;
        watch->wakes_seen = joined->wakes - 1;
    }
    pthread_mutex_unlock(&watch->bucket->lock);
    return joined;
}

static void leave_audience(sp_watch *watch)
{
    pthread_mutex_lock(&watch->bucket->lock);
    if (--watch->audience->size == 0) {
        LIST_REMOVE(watch->audience, link);
        free(watch->audience);
    }
    pthread_mutex_unlock(&watch->bucket->lock);
}

bool sp_watch_new(sp_watch **out, sp_streams *streams, sp_payer payer, const sp_stream *stream,
                  sp_stream_reader *read, sp_error *err)
{
    sp_server *server = streams->server;
    if (!sp_budget_take(&server->watchers, payer, 1, err))
        return false;
    sp_watch *watch = malloc(sizeof *watch);
    if (watch)
        *watch = (sp_watch){.streams = streams, .stream = *stream, .read = read, .payer = payer};
    if (!watch || !join_audience(watch)) {
        free(watch);
        sp_budget_give_back(&server->watchers, payer, 1);
        return sp_fail_memory(err);
    }
    watch->is_in_crowd =
        server->settings.caller_percent < 100 && sp_budget_held_by(&server->watchers, payer.caller) > CROWD;
    watch->party = (watch->is_in_crowd ? sp_party_of_crowd : sp_party_of_reads)(server, payer);
    watch->stream.app = server->app;
    *out = watch;
    return true;
}

static bool hold_output(sp_watch *watch, sp_error *err)
{
    int64_t length = (int64_t)watch->out.length;
    if (length <= UNCOUNTED_BYTES)
        return true;
    if (!sp_budget_take(&watch->streams->server->bytes, watch->payer, length, err))
        return false;
    watch->held_bytes = length;
    return true;
}

static void free_output(sp_watch *watch)
{
    sp_buf_free(&watch->out);
    sp_budget_give_back(&watch->streams->server->bytes, watch->payer, watch->held_bytes);
    watch->held_bytes = 0;
    watch->sent = 0;
}

void sp_watch_free(sp_watch *watch)
{
    leave_audience(watch);
    free_output(watch);
    sp_budget_give_back(&watch->streams->server->watchers, watch->payer, 1);
    free(watch);
}

static void resume_sending(sp_job *job)
{
    sp_watch *watch = SP_OWNER_OF(job, sp_watch, job);
    pthread_mutex_lock(&watch->bucket->lock);
    watch->state = SENDING;
    pthread_mutex_unlock(&watch->bucket->lock);
    watch->sent_us = sp_steady_us();
    MHD_resume_connection(watch->client->connection);
}

static void send_output(sp_watch *watch)
{
    watch->job.run = resume_sending;
    (watch->is_in_crowd ? sp_client_post_in_bulk : sp_client_post)(watch->client, &watch->job);
}

static void read_events(sp_job *job);

/* These three need the lock. The first is for a suspended watch that has nothing to send. */
static void wait_or_read(sp_watch *watch)
{
    audience *own = watch->audience;
    watch->state = watch->wakes_seen != own->wakes || watch->stream.more ? READING : WAITING;
    if (watch->state == WAITING) {
        TAILQ_INSERT_TAIL(&own->waiting[watch->is_in_crowd], watch, link);
        return;
    }
    watch->stream.more = false;
    watch->job.run = read_events;
    const sp_server *server = watch->streams->server;
    sp_pool_push_for(watch->is_in_crowd ? server->bulk : server->store, watch->party, &watch->job);
}

static void rouse(audience *woken, bool of_crowd, size_t most)
{
    for (sp_watch *watch;
         most-- && (watch = TAILQ_FIRST(&woken->waiting[of_crowd])) && watch->wakes_seen != woken->wakes;) {
        TAILQ_REMOVE(&woken->waiting[of_crowd], watch, link);
        wait_or_read(watch);
    }
}

/* A move's reply waits for this, so a crowd is left to rouse itself. */
static void wake(audience *woken)
{
    woken->wakes++;
    rouse(woken, false, SIZE_MAX);
    rouse(woken, true, ROUSED_BY_EACH);
}

/* Takes out of the waiting crowd those that would read just what `reader` is about to. Needs the lock. */
static sp_jobs take_companions(const sp_watch *reader)
{
    audience *own = reader->audience;
    sp_jobs companions = {0};
    for (int count = 1; reader->is_in_crowd && count < SHARING_A_READ; count++) {
        sp_watch *other = TAILQ_FIRST(&own->waiting[true]);
        if (!other || other->wakes_seen == own->wakes || other->read != reader->read ||
            other->stream.after != reader->stream.after ||
            strcmp(other->stream.owner, reader->stream.owner) != 0)
            break;
        TAILQ_REMOVE(&own->waiting[true], other, link);
        other->state = READING;
        other->wakes_seen = own->wakes;
        sp_jobs_add(&companions, &other->job);
    }
    return companions;
}

static void finish_reading(sp_watch *watch, bool is_read)
{
    sp_error err;
    if (!is_read || watch->out.failed || !hold_output(watch, &err)) {
        sp_buf_free(&watch->out);
        watch->stream.ended = true;
    }
    if (watch->out.length || watch->stream.ended) {
        send_output(watch);
        return;
    }
    sp_buf_free(&watch->out);
    pthread_mutex_lock(&watch->bucket->lock);
    wait_or_read(watch);
    pthread_mutex_unlock(&watch->bucket->lock);
}

static void read_events(sp_job *job)
{
    sp_watch *watch = SP_OWNER_OF(job, sp_watch, job);
    pthread_mutex_lock(&watch->bucket->lock);
    watch->wakes_seen = watch->audience->wakes;
    sp_jobs companions = take_companions(watch);
    rouse(watch->audience, true, ROUSED_BY_EACH);
    pthread_mutex_unlock(&watch->bucket->lock);
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_error err;
    bool is_read = arena && watch->read(&watch->out, &watch->stream, arena, &err) && !watch->out.failed;
    sp_arena_free(arena);
    while ((job = sp_jobs_take(&companions))) {
        sp_watch *other = SP_OWNER_OF(job, sp_watch, job);
        other->stream = watch->stream;
        sp_buf_add(&other->out, watch->out.data, watch->out.length);
        finish_reading(other, is_read);
    }
    finish_reading(watch, is_read);
}

/* NULL is every topic. */
static void wake_in(bucket *place, const char *topic)
{
    pthread_mutex_lock(&place->lock);
    for (audience *each = LIST_FIRST(&place->audiences); each; each = LIST_NEXT(each, link))
        if (!topic || strcmp(each->topic, topic) == 0)
            wake(each);
    pthread_mutex_unlock(&place->lock);
}

void sp_streams_wake(sp_streams *streams, const char *topic)
{
    if (topic)
        wake_in(bucket_of(streams, topic), topic);
    for (size_t i = 0; !topic && i < BUCKETS; i++)
        wake_in(&streams->buckets[i], NULL);
}

/* libmicrohttpd calls this whenever the socket has taken all that it was given. */
static ssize_t supply(void *context, uint64_t position, char *buffer, size_t room)
{
    (void)position;
    sp_watch *watch = context;
    size_t length = watch->out.length - watch->sent;
    if (length) {
        length = length < room ? length : room;
        memcpy(buffer, watch->out.data + watch->sent, length);
        watch->sent += length;
        watch->sent_us = sp_steady_us();
        return (ssize_t)length;
    }
    free_output(watch);
    if (watch->stream.ended || watch->streams->server->stage != SP_STAGE_SERVING)
        return MHD_CONTENT_READER_END_OF_STREAM;
    MHD_suspend_connection(watch->client->connection);
    pthread_mutex_lock(&watch->bucket->lock);
    wait_or_read(watch);
    pthread_mutex_unlock(&watch->bucket->lock);
    return 0;
}

struct MHD_Response *sp_watch_start(sp_watch *watch, sp_client *client, sp_buf *opening)
{
    /* The kernel would otherwise hold megabytes for a watcher that does not read, and hide it for as long. */
    setsockopt(client->fd, SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BUFFER}, sizeof(int));
    client->watch = watch;
    watch->client = client;
    watch->out = *opening;
    *opening = (sp_buf){0};
    watch->sent_us = sp_steady_us();
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, SEND_BLOCK, supply, watch, NULL);
}

bool sp_watch_tend(sp_watch *watch, int64_t now_us)
{
    const sp_server *server = watch->streams->server;
    const sp_settings *settings = &server->settings;
    bool is_stopping = server->stage != SP_STAGE_SERVING;
    int64_t silence = now_us - watch->sent_us;
    bool is_due = is_stopping || silence >= settings->heartbeat_us;
    bool is_stalled = silence > (is_stopping ? STOPPING_PATIENCE_US : settings->timeout_us);
    if (!is_due && !is_stalled)
        return true;
    pthread_mutex_lock(&watch->bucket->lock);
    watch_state state = watch->state;
    if (state == WAITING && is_due) {
        TAILQ_REMOVE(&watch->audience->waiting[watch->is_in_crowd], watch, link);
        watch->state = READING;
    }
    pthread_mutex_unlock(&watch->bucket->lock);
    if (state == WAITING && is_due) {
        /* The first write to a client that has left would still succeed. */
        watch->stream.ended = sp_client_has_left(watch->client);
        sp_buf_add_string(&watch->out, HEARTBEAT);
        send_output(watch);
    }
    return state != SENDING || !is_stalled;
}
