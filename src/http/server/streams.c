#include "http/server/streams.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "http/protocol/hash.h"
#include "system/clock.h"

enum { BUCKETS = 4096, SEND_BLOCK = 512, SOCKET_BUFFER = 16 * 1024, STOPPING_PATIENCE_US = 1000000 };
enum {
    CROWD = 64,             /* a caller's watchers past this many are served after other work */
    UNCOUNTED_BYTES = 4096, /* of events that wait to be sent */
};

static const char HEARTBEAT[] = ":\n\n";

/* The state says who may touch the feed and the output. A suspended connection cannot close, so a watch is
 * never freed under its reader. */
typedef enum watch_state {
    SENDING, /* the loop */
    WAITING, /* suspended: whoever holds the lock */
    READING, /* suspended: the reader's job, and then the job that resumes it */
} watch_state;

struct sp_watch {
    sp_streams *streams;
    sp_client *client;
    sp_feed feed;
    char topic[sizeof(((sp_feed *)NULL)->topic)]; /* a copy, since wakes look at it while the reader runs */
    sp_feed_reader *read;
    sp_payer payer;
    bool is_in_crowd;
    sp_party party;
    watch_state state;
    bool is_woken;
    int64_t held_bytes;
    sp_buf out;
    size_t sent;
    int64_t sent_us;
    sp_job job;
    LIST_ENTRY(sp_watch) link;
};

LIST_HEAD(watch_list, sp_watch);

struct sp_streams {
    sp_server *server;
    pthread_mutex_t lock; /* of the lists, and each watch's `state` and `is_woken` */
    struct watch_list buckets[BUCKETS];
};

bool sp_streams_new(sp_streams **out, sp_server *server, sp_error *err)
{
    sp_streams *streams = *out = calloc(1, sizeof *streams);
    if (!streams)
        return sp_fail_memory(err);
    streams->server = server;
    pthread_mutex_init(&streams->lock, NULL);
    return true;
}

void sp_streams_free(sp_streams *streams)
{
    if (streams)
        pthread_mutex_destroy(&streams->lock);
    free(streams);
}

static struct watch_list *bucket_of(sp_streams *streams, const char *topic)
{
    return &streams->buckets[sp_hash(0, sp_text_of(topic)) % BUCKETS];
}

bool sp_watch_new(sp_watch **out, sp_streams *streams, sp_payer payer, const sp_feed *feed,
                  sp_feed_reader *read, sp_error *err)
{
    sp_server *server = streams->server;
    sp_watch *watch = malloc(sizeof *watch);
    if (!watch)
        return sp_fail_memory(err);
    if (!sp_budget_take(&server->watchers, payer, 1, err)) {
        free(watch);
        return false;
    }
    *watch = (sp_watch){.streams = streams, .feed = *feed, .read = read, .payer = payer, .is_woken = true};
    watch->is_in_crowd =
        server->settings.caller_percent < 100 && sp_budget_held_by(&server->watchers, payer.caller) > CROWD;
    watch->party = (watch->is_in_crowd ? sp_party_of_crowd : sp_party_of_reads)(server, payer);
    watch->feed.app = server->app;
    memcpy(watch->topic, feed->topic, sizeof watch->topic - 1);
    pthread_mutex_lock(&streams->lock);
    LIST_INSERT_HEAD(bucket_of(streams, watch->topic), watch, link);
    pthread_mutex_unlock(&streams->lock);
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
    sp_streams *streams = watch->streams;
    pthread_mutex_lock(&streams->lock);
    LIST_REMOVE(watch, link);
    pthread_mutex_unlock(&streams->lock);
    free_output(watch);
    sp_budget_give_back(&streams->server->watchers, watch->payer, 1);
    free(watch);
}

static void resume_sending(sp_job *job)
{
    sp_watch *watch = SP_OWNER_OF(job, sp_watch, job);
    pthread_mutex_lock(&watch->streams->lock);
    watch->state = SENDING;
    pthread_mutex_unlock(&watch->streams->lock);
    watch->sent_us = sp_steady_us();
    MHD_resume_connection(watch->client->connection);
}

static void send_output(sp_watch *watch)
{
    watch->job.run = resume_sending;
    (watch->is_in_crowd ? sp_client_post_in_bulk : sp_client_post)(watch->client, &watch->job);
}

static void read_feed(sp_job *job);

/* Called with the lock held, for a suspended watch that has nothing to send. */
static void wait_or_read(sp_watch *watch)
{
    watch->state = watch->is_woken || watch->feed.more ? READING : WAITING;
    if (watch->state == WAITING)
        return;
    watch->is_woken = watch->feed.more = false;
    watch->job.run = read_feed;
    sp_pool_push_for(watch->streams->server->store, watch->party, &watch->job);
}

static void read_feed(sp_job *job)
{
    sp_watch *watch = SP_OWNER_OF(job, sp_watch, job);
    sp_streams *streams = watch->streams;
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_error err;
    if (!arena || !watch->read(&watch->out, &watch->feed, arena, &err) || watch->out.failed ||
        !hold_output(watch, &err)) {
        sp_buf_free(&watch->out);
        watch->feed.ended = true;
    }
    sp_arena_free(arena);
    if (watch->out.length || watch->feed.ended) {
        send_output(watch);
        return;
    }
    sp_buf_free(&watch->out);
    pthread_mutex_lock(&streams->lock);
    wait_or_read(watch);
    pthread_mutex_unlock(&streams->lock);
}

static void wake_bucket(struct watch_list *bucket, const char *topic)
{
    for (sp_watch *watch = LIST_FIRST(bucket); watch; watch = LIST_NEXT(watch, link)) {
        if (topic && strcmp(watch->topic, topic) != 0)
            continue;
        watch->is_woken = true;
        if (watch->state == WAITING)
            wait_or_read(watch);
    }
}

void sp_streams_wake(sp_streams *streams, const char *topic)
{
    pthread_mutex_lock(&streams->lock);
    if (topic)
        wake_bucket(bucket_of(streams, topic), topic);
    for (size_t i = 0; !topic && i < BUCKETS; i++)
        wake_bucket(&streams->buckets[i], NULL);
    pthread_mutex_unlock(&streams->lock);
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
    if (watch->feed.ended || watch->streams->server->stage != SP_STAGE_SERVING)
        return MHD_CONTENT_READER_END_OF_STREAM;
    MHD_suspend_connection(watch->client->connection);
    pthread_mutex_lock(&watch->streams->lock);
    wait_or_read(watch);
    pthread_mutex_unlock(&watch->streams->lock);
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
    pthread_mutex_lock(&watch->streams->lock);
    watch_state state = watch->state;
    if (state == WAITING && is_due)
        watch->state = READING;
    pthread_mutex_unlock(&watch->streams->lock);
    if (state == WAITING && is_due) {
        /* The first write to a client that has left would still succeed. */
        watch->feed.ended = sp_client_has_left(watch->client);
        sp_buf_add_string(&watch->out, HEARTBEAT);
        send_output(watch);
    }
    return state != SENDING || !is_stalled;
}
