#include "system/pool.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

struct sp_pool {
    sp_pool_options options;
    pthread_mutex_t lock;
    pthread_cond_t work_arrived;
    sp_jobs queue;
    sp_pool_load load;
    bool ending;
    pthread_t threads[];
};

void sp_jobs_add(sp_jobs *jobs, sp_job *job)
{
    job->next = NULL;
    *(jobs->first ? &jobs->last->next : &jobs->first) = job;
    jobs->last = job;
}

sp_job *sp_jobs_take(sp_jobs *jobs)
{
    sp_job *job = jobs->first;
    if (job)
        jobs->first = job->next;
    return job;
}

/* Called with the lock held. If no thread can be started, those that there are do the work. */
static void add_thread(sp_pool *pool, void *(*start)(void *))
{
    if (pool->load.threads < pool->options.most_threads && !pool->ending &&
        pthread_create(&pool->threads[pool->load.threads], NULL, start, pool) == 0)
        pool->load.threads++;
}

static void *work(void *argument)
{
    sp_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (pool->queue.first || !pool->ending) {
        sp_job *job = sp_jobs_take(&pool->queue);
        if (!job) {
            pthread_cond_wait(&pool->work_arrived, &pool->lock);
            continue;
        }
        pool->load.queued--;
        /* Workers start their own spare, since a thread inherits the priority of the one that starts it. */
        if (++pool->load.running == pool->load.threads)
            add_thread(pool, work);
        pthread_mutex_unlock(&pool->lock);
        job->run(job);
        pthread_mutex_lock(&pool->lock);
        pool->load.running--;
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void *work_first(void *argument)
{
    const sp_pool *pool = argument;
    pthread_setname_np(pthread_self(), pool->options.name);
    /* On Linux, niceness belongs to the thread. */
    id_t self = (id_t)gettid();
    setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + pool->options.niceness);
    return work(argument);
}

bool sp_pool_new(sp_pool **out, sp_pool_options options, sp_error *err)
{
    sp_pool *pool = calloc(1, sizeof *pool + (size_t)options.most_threads * sizeof(pthread_t));
    if (!pool)
        return sp_fail_memory(err);
    pool->options = options;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_arrived, NULL);
    pthread_mutex_lock(&pool->lock);
    add_thread(pool, work_first);
    bool started = pool->load.threads > 0;
    pthread_mutex_unlock(&pool->lock);
    if (!started) {
        sp_pool_free(pool);
        return sp_fail(err, SP_E_SYSTEM, "cannot start a thread");
    }
    *out = pool;
    return true;
}

void sp_pool_finish(sp_pool *pool)
{
    if (!pool || pool->ending)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->ending = true;
    pthread_cond_broadcast(&pool->work_arrived);
    int count = pool->load.threads;
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < count; i++)
        pthread_join(pool->threads[i], NULL);
}

void sp_pool_free(sp_pool *pool)
{
    if (!pool)
        return;
    sp_pool_finish(pool);
    pthread_cond_destroy(&pool->work_arrived);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

static bool enqueue(sp_pool *pool, sp_job *job, int most_queued)
{
    pthread_mutex_lock(&pool->lock);
    bool has_room = pool->load.queued < most_queued;
    if (has_room) {
        sp_jobs_add(&pool->queue, job);
        pool->load.queued++;
    }
    pthread_mutex_unlock(&pool->lock);
    if (has_room)
        pthread_cond_signal(&pool->work_arrived);
    return has_room;
}

bool sp_pool_offer(sp_pool *pool, sp_job *job)
{
    return enqueue(pool, job, pool->options.most_queued);
}

void sp_pool_push(sp_pool *pool, sp_job *job)
{
    enqueue(pool, job, INT_MAX);
}

sp_pool_load sp_pool_load_of(sp_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    sp_pool_load load = pool->load;
    pthread_mutex_unlock(&pool->lock);
    return load;
}
