/* Lending a store's connections: many that read, and one that writes. */
#include <errno.h>
#include <string.h>
#include <time.h>

#include "store/parts.h"
#include "system/clock.h"

enum { READER_WAIT_US = 5000000 };

bool sp_store_is_postgresql(const char *target)
{
    return strncmp(target, "postgresql://", 13) == 0 || strncmp(target, "postgres://", 11) == 0;
}

bool sp_db_open(sp_db **out, const char *target, sp_store_mode mode, sp_error *err)
{
    const sp_driver *driver = sp_store_is_postgresql(target) ? &sp_postgresql_driver : &sp_sqlite_driver;
    sp_db *db;
    if (!driver->connect(&db, target, mode, err))
        return false;
    db->driver = driver;
    db->scratch = sp_arena_new(SP_ARENA_LIMIT);
    if (!db->scratch) {
        sp_db_close(db);
        return sp_fail_memory(err);
    }
    *out = db;
    return true;
}

/* Replaces a connection that is missing or has been lost. */
static bool refresh(sp_db **db, const sp_store *store, sp_store_mode mode, sp_error *err)
{
    if (*db && (*db)->driver->is_alive(*db))
        return true;
    sp_db_close(*db);
    *db = NULL;
    return sp_db_open(db, store->stand_in.text[0] ? store->stand_in.text : store->target, mode, err);
}

/* `*out` is NULL if the reader has yet to be connected. */
static bool borrow_reader(sp_db **out, sp_store *store, sp_error *err)
{
    struct timespec deadline = sp_steady_after(READER_WAIT_US);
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

static void finish_work(sp_store *store, sp_db *db)
{
    if (!db)
        return;
    sp_arena_reset(db->scratch);
    if (db->has_met_damage)
        store->is_damaged = true;
}

static void return_reader(sp_store *store, sp_db *db)
{
    finish_work(store, db);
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

static bool check_sound(const sp_store *store, sp_error *err)
{
    return !store->is_damaged || sp_fail(err, SP_E_STORE_UNAVAILABLE,
                                         "the database is damaged or its files are gone, so nothing more is "
                                         "stored; run `shinpan verify`, and restore a backup");
}

bool sp_store_with_writer(sp_store *store, sp_db_work *work, void *context, sp_error *err)
{
    if (!check_sound(store, err))
        return false;
    pthread_mutex_lock(&store->writer_lock);
    bool done = refresh(&store->writer, store, store->mode, err) && work(store->writer, context, err);
    store->has_lost_writer = !done && err->code == SP_E_STORE_UNAVAILABLE;
    finish_work(store, store->writer);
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

static bool inspect(sp_db *db, void *depth, sp_error *err)
{
    return !db->driver->inspect || db->driver->inspect(db, *(sp_inspection *)depth, err);
}

static bool do_nothing(sp_db *db, void *context, sp_error *err)
{
    (void)db, (void)context, (void)err;
    return true;
}

/* An empty transaction takes the lock of every writer, so it is tried only after a write has failed. */
bool sp_store_inspect(sp_store *store, sp_inspection depth, sp_error *err)
{
    return sp_store_read(store, inspect, &depth, err) && check_sound(store, err) &&
           (!store->has_lost_writer || sp_store_write(store, do_nothing, NULL, err));
}

void sp_store_watch(sp_store *store, sp_watcher *watcher, void *context)
{
    pthread_rwlock_wrlock(&store->watcher_lock);
    store->watcher = watcher;
    store->watcher_context = context;
    pthread_rwlock_unlock(&store->watcher_lock);
}

void sp_store_tell_watcher(void *store, const char *id, int64_t version)
{
    sp_store *self = store;
    pthread_rwlock_rdlock(&self->watcher_lock);
    if (self->watcher)
        self->watcher(self->watcher_context, id, version);
    pthread_rwlock_unlock(&self->watcher_lock);
}
