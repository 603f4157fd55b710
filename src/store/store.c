/* A store's connections and threads. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

#include "store/parts.h"

enum { READER_WAIT_SECONDS = 5, RELISTEN_MS = 250 };
enum { POSTGRESQL_READERS = 8 }; /* each is a process there, and a server allows 100 by default */

/* Replaces a connection that is missing or has been lost. */
static bool refresh(sp_db **db, const sp_store *store, sp_store_mode mode, sp_error *err)
{
    if (*db && (*db)->driver->is_alive(*db))
        return true;
    sp_db_close(*db);
    *db = NULL;
    return sp_db_open(db, store->target, mode, err);
}

/* `*out` is NULL if the reader has yet to be connected. */
static bool borrow_reader(sp_db **out, sp_store *store, sp_error *err)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += READER_WAIT_SECONDS;
    pthread_mutex_lock(&store->readers_lock);
    int waited = 0;
    while (store->lent_count == store->reader_limit && waited != ETIMEDOUT)
        waited =
            pthread_cond_clockwait(&store->reader_returned, &store->readers_lock, CLOCK_MONOTONIC, &deadline);
    bool lent = store->lent_count < store->reader_limit;
    *out = lent && store->idle_count ? store->idle_readers[--store->idle_count] : NULL;
    store->lent_count += lent;
    pthread_mutex_unlock(&store->readers_lock);
    return lent || sp_fail(err, SP_E_STORE_UNAVAILABLE, "the database is not answering; try again shortly");
}

static void return_reader(sp_store *store, sp_db *db)
{
    if (db)
        sp_arena_reset(db->scratch);
    pthread_mutex_lock(&store->readers_lock);
    if (db)
        store->idle_readers[store->idle_count++] = db;
    store->lent_count--;
    pthread_cond_signal(&store->reader_returned);
    pthread_mutex_unlock(&store->readers_lock);
}

bool sp_store_read(sp_store *store, sp_db_work *work, void *context, sp_error *err)
{
    sp_db *db;
    if (!borrow_reader(&db, store, err))
        return false;
    bool done = refresh(&db, store, SP_STORE_READ, err) && work(db, context, err);
    return_reader(store, db);
    return done;
}

typedef struct question {
    const sp_statement *statement;
    sp_row_reader *read;
    void *context;
    sp_arena *arena; /* if set, the rows are collected into `context` */
} question;

static bool ask(sp_db *db, void *context, sp_error *err)
{
    const question *q = context;
    return q->arena ? sp_db_query(q->context, db, q->arena, q->statement, err)
                    : sp_db_each_row(db, q->statement, q->read, q->context, err);
}

bool sp_store_query(sp_rows *out, sp_store *store, sp_arena *arena, const sp_statement *statement,
                    sp_error *err)
{
    return sp_store_read(store, ask, &(question){statement, NULL, out, arena}, err);
}

bool sp_store_each_row(sp_store *store, const sp_statement *statement, sp_row_reader *read, void *context,
                       sp_error *err)
{
    return sp_store_read(store, ask, &(question){statement, read, context, NULL}, err);
}

bool sp_store_with_writer(sp_store *store, sp_db_work *work, void *context, sp_error *err)
{
    pthread_mutex_lock(&store->writer_lock);
    bool done = refresh(&store->writer, store, store->mode, err) && work(store->writer, context, err);
    if (store->writer)
        sp_arena_reset(store->writer->scratch);
    pthread_mutex_unlock(&store->writer_lock);
    return done;
}

typedef struct task {
    sp_db_work *work;
    void *context;
} task;

static bool in_transaction(sp_db *db, void *context, sp_error *err)
{
    const task *inner = context;
    return sp_db_transaction(db, inner->work, inner->context, err);
}

bool sp_store_write(sp_store *store, sp_db_work *work, void *context, sp_error *err)
{
    return sp_store_with_writer(store, in_transaction, &(task){work, context}, err);
}

void sp_store_watch(sp_store *store, sp_watcher *watcher, void *context)
{
    pthread_mutex_lock(&store->watcher_lock);
    store->watcher = watcher;
    store->watcher_context = context;
    pthread_mutex_unlock(&store->watcher_lock);
}

void sp_store_tell_watcher(void *store, const char *game, int64_t version)
{
    sp_store *self = store;
    pthread_mutex_lock(&self->watcher_lock);
    if (self->watcher)
        self->watcher(self->watcher_context, game, version);
    pthread_mutex_unlock(&self->watcher_lock);
}

static void *keep_listening(void *context)
{
    sp_store *store = context;
    struct pollfd stop = {.fd = store->stop_listening, .events = POLLIN};
    do {
        sp_db *db;
        sp_error ignored; /* requests report the outage */
        if (sp_db_open(&db, store->target, SP_STORE_READ, &ignored)) {
            db->driver->listen(db, stop.fd, sp_store_tell_watcher, store);
            sp_db_close(db);
        }
    } while (poll(&stop, 1, RELISTEN_MS) <= 0);
    return NULL;
}

/* The thread takes no signals: they are the program's, and a file-size limit must fail only the write. */
static bool start_thread(pthread_t *out, const char *name, void *(*body)(void *), sp_store *store,
                         sp_error *err)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int cause = pthread_create(out, NULL, body, store);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (cause == 0)
        pthread_setname_np(*out, name);
    return cause == 0 || sp_fail(err, SP_E_SYSTEM, "cannot start a thread: %s", strerror(cause));
}

static bool start_listener(sp_store *store, sp_error *err)
{
    store->stop_listening = eventfd(0, EFD_CLOEXEC);
    if (store->stop_listening < 0)
        return sp_fail(err, SP_E_SYSTEM, "cannot make an eventfd: %s", strerror(errno));
    if (start_thread(&store->listener, "listener", keep_listening, store, err))
        return true;
    close(store->stop_listening);
    store->stop_listening = -1;
    return false;
}

static bool migrate(sp_db *db, void *context, sp_error *err)
{
    return sp_db_migrate(db, ((const sp_store *)context)->mode, err);
}

static bool start(sp_store *store, sp_error *err)
{
    if (!store->target)
        return sp_fail_memory(err);
    if (sodium_init() < 0)
        return sp_fail(err, SP_E_SYSTEM, "libsodium cannot start");
    if (store->mode == SP_STORE_READ)
        return sp_store_read(store, migrate, store, err);
    if (!sp_store_with_writer(store, migrate, store, err))
        return false;
    bool listens = store->writer->driver->listen != NULL;
    store->has_committer = start_thread(&store->committer, "committer", sp_store_commit_queued, store, err);
    return store->has_committer && (!listens || start_listener(store, err));
}

bool sp_store_open(sp_store **out, const char *target, sp_store_mode mode, sp_error *err)
{
    sp_store *store = malloc(sizeof *store);
    if (!store)
        return sp_fail_memory(err);
    *store = (sp_store){
        .target = strdup(target),
        .mode = mode,
        .reader_limit = sp_store_is_postgresql(target) ? POSTGRESQL_READERS : SP_MOST_READERS,
        .readers_lock = PTHREAD_MUTEX_INITIALIZER,
        .reader_returned = PTHREAD_COND_INITIALIZER,
        .writer_lock = PTHREAD_MUTEX_INITIALIZER,
        .queue_lock = PTHREAD_MUTEX_INITIALIZER,
        .queued = PTHREAD_COND_INITIALIZER,
        .watcher_lock = PTHREAD_MUTEX_INITIALIZER,
        .stop_listening = -1,
    };
    if (!start(store, err)) {
        sp_store_close(store);
        return false;
    }
    *out = store;
    return true;
}

static void stop_threads(sp_store *store)
{
    pthread_mutex_lock(&store->queue_lock);
    store->stopping = true;
    pthread_cond_signal(&store->queued);
    pthread_mutex_unlock(&store->queue_lock);
    if (store->has_committer)
        pthread_join(store->committer, NULL);
    if (store->stop_listening >= 0) {
        eventfd_write(store->stop_listening, 1);
        pthread_join(store->listener, NULL);
        close(store->stop_listening);
    }
}

void sp_store_close(sp_store *store)
{
    if (!store)
        return;
    stop_threads(store);
    for (size_t i = 0; i < store->idle_count; i++)
        sp_db_close(store->idle_readers[i]);
    sp_db_close(store->writer); /* last, so that SQLite folds its WAL into the file */
    free(store->target);
    sodium_memzero(store, sizeof *store);
    free(store);
}
