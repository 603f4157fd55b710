/* Group commit. One thread takes whatever has queued and writes it in one transaction, so the slower the
 * disk, the larger the batch. */
#include <errno.h>
#include <semaphore.h>

#include "store/parts.h"
#include "system/clock.h"

/* A commit costs as much CPU as signing and writing several rulings. */
enum { LONGEST_GATHERING_US = 4000 };

/* On the stack of the thread that waits for it. */
typedef struct waiter {
    sp_queued_change job;
    sem_t done;
} waiter;

typedef struct transaction {
    sp_store *store;
    sp_queued_change *first, *end;
    bool checks_first;
} transaction;

static bool write_jobs(sp_db *db, void *context, sp_error *err)
{
    const transaction *jobs = context;
    sp_head head = {0};
    for (sp_queued_change *job = jobs->first; job != jobs->end; job = job->next)
        if (!sp_change_write(job, &head, jobs->store, db, jobs->checks_first, err))
            return false;
    int64_t last_with_rival = 0;
    if (head.is_read && !sp_index_find_last_conflict(&last_with_rival, db, err))
        return false;
    for (sp_queued_change *job = jobs->first; job != jobs->end; job = job->next)
        if (job->change->ruling)
            job->change->ruling->may_have_rivals = job->change->ruling->row.sequence <= last_with_rival;
    return true;
}

static bool attempt(transaction jobs, sp_error *err)
{
    if (sp_store_write(jobs.store, write_jobs, &jobs, err))
        return true;
    for (sp_queued_change *job = jobs.first; job != jobs.end; job = job->next) {
        job->is_refused = true;
        job->refusal = *err;
    }
    return false;
}

static bool is_outage(const sp_error *err)
{
    return err->code == SP_E_STORE_UNAVAILABLE || err->code == SP_E_STORE_FULL;
}

/* Clashes are rare and each check is a round trip, so the first attempt makes none. The last keeps one bad
 * job from failing its neighbours. */
static void commit_batch(sp_store *store, sp_queued_change *first)
{
    sp_error err;
    if (attempt((transaction){store, first, NULL, false}, &err) || is_outage(&err))
        return;
    if (attempt((transaction){store, first, NULL, true}, &err) || is_outage(&err) || !first->next)
        return;
    for (sp_queued_change *job = first; job; job = job->next)
        attempt((transaction){store, job, job->next, true}, &err);
}

static void tell_of_last_ruling(const sp_queued_change *job)
{
    const sp_ruling_change *last = NULL;
    for (; job; job = job->next)
        if (job->change->ruling && !job->is_refused && !job->earlier.found)
            last = job->change->ruling;
    if (last && last->stored)
        last->stored(last->context);
}

static void tell_of(sp_store *store, const sp_change *change)
{
    const sp_game_change *game = change->game;
    if (game)
        sp_store_tell_watcher(store, game->id.text, game->based_on + (int64_t)game->events.count);
    if (game || change->ruling)
        sp_store_tell_watcher(store, game ? game->owner.text : change->ruling->row.owner.text, 0);
    if (change->seat)
        sp_store_tell_watcher(store, change->seat->game.text, 0);
}

static void release(sp_queued_change *job)
{
    for (sp_queued_change *next; job; job = next) {
        next = job->next;
        sem_post(&((waiter *)job)->done);
    }
}

/* NULL once the store is stopping. */
static sp_queued_change *take_queue(sp_store *store)
{
    pthread_mutex_lock(&store->queue_lock);
    while (!store->first_job && !store->stopping)
        pthread_cond_wait(&store->queued, &store->queue_lock);
    struct timespec deadline = sp_steady_after(LONGEST_GATHERING_US);
    while (!store->has_urgent_job && !store->stopping &&
           pthread_cond_clockwait(&store->queued, &store->queue_lock, CLOCK_MONOTONIC, &deadline) == 0)
        continue;
    sp_queued_change *first = store->first_job;
    store->has_urgent_job = false;
    store->first_job = store->last_job = NULL;
    pthread_mutex_unlock(&store->queue_lock);
    return first;
}

static void tidy(sp_store *store)
{
    pthread_mutex_lock(&store->writer_lock);
    if (store->writer && store->writer->driver->tidy)
        store->writer->driver->tidy(store->writer);
    pthread_mutex_unlock(&store->writer_lock);
}

void *sp_store_commit_queued(void *store)
{
    for (sp_queued_change *first; (first = take_queue(store));) {
        commit_batch(store, first);
        tell_of_last_ruling(first);
        release(first);
        tidy(store);
    }
    return NULL;
}

static void enqueue(sp_store *store, sp_queued_change *job)
{
    pthread_mutex_lock(&store->queue_lock);
    bool is_news = !store->has_urgent_job && (!store->first_job || !job->change->may_wait);
    store->has_urgent_job |= !job->change->may_wait;
    *(store->last_job ? &store->last_job->next : &store->first_job) = job;
    store->last_job = job;
    pthread_mutex_unlock(&store->queue_lock);
    if (is_news)
        pthread_cond_signal(&store->queued);
}

bool sp_store_commit(sp_earlier *earlier, sp_store *store, sp_arena *arena, const sp_change *change,
                     sp_error *err)
{
    *earlier = (sp_earlier){0};
    if (!store->has_committer)
        return sp_fail(err, SP_E_SYSTEM, "the store was opened only for reading");
    waiter self = {.job = {.change = change, .arena = arena}};
    if (change->ruling)
        self.job.given = change->ruling->row.personal;
    sem_init(&self.done, 0, 0);
    enqueue(store, &self.job);
    while (sem_wait(&self.done) != 0 && errno == EINTR)
        continue;
    sem_destroy(&self.done);
    if (self.job.is_refused) {
        *err = self.job.refusal;
        return false;
    }
    *earlier = self.job.earlier;
    /* Here, and not on the thread that all changes wait for. */
    if (!earlier->found)
        tell_of(store, change);
    return true;
}
