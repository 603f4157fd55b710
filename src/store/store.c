/* Opening and closing a store, with its threads. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "store/parts.h"

enum { RELISTEN_MS = 250 };
enum { POSTGRESQL_READERS = 8 }; /* each is a process there, and a server allows 100 by default */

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

static bool start_reading(sp_store *store, sp_error *err)
{
    sp_db *db = NULL;
    bool is_current =
        sp_db_open(&db, store->target, SP_STORE_READ, err) && sp_db_migrate(db, SP_STORE_READ, err);
    sp_db_close(db);
    return is_current || (err->code == SP_E_CONFLICT && !sp_store_is_postgresql(store->target) &&
                          sp_stand_in_make(store, err));
}

static bool start(sp_store *store, sp_error *err)
{
    if (!store->target)
        return sp_fail_memory(err);
    if (sodium_init() < 0)
        return sp_fail(err, SP_E_SYSTEM, "libsodium cannot start");
    if (store->mode == SP_STORE_READ)
        return start_reading(store, err);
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
        .watcher_lock = PTHREAD_RWLOCK_INITIALIZER,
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
    sp_stand_in_remove(store);
    free(store->target);
    sodium_memzero(store, sizeof *store);
    free(store);
}
