#include "system/pool.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/resource.h>
#include <unistd.h>

#include "system/clock.h"

enum {
    /* A party takes any free queue among the few that its name points to. Only if other parties are using all
     * of those does it share one. */
    QUEUES = 4096,
    QUEUES_A_NAME = 8,
    COST_MEMORY = 8,    /* jobs, in the moving average */
    STRANGERS_JOBS = 8, /* run at once until their cost is known */
};

typedef struct party_queue {
    sp_party party;
    sp_jobs jobs;
    int running;
    int64_t cost_us;  /* of one job */
    int64_t since_us; /* when it last joined the line */
    TAILQ_ENTRY(party_queue) link;
} party_queue;

/* Each has a semaphore of its own, since signalling a condition can wait for a thread of low priority. */
typedef struct worker {
    sp_pool *pool;
    pthread_t thread;
    sem_t wake;
    struct worker *idle_longer;
} worker;

struct sp_pool {
    sp_pool_options options;
    pthread_mutex_t lock;
    worker *idle;                   /* the last to finish, whose memory is still in the caches, works next */
    TAILQ_HEAD(, party_queue) line; /* the queues that have jobs */
    sp_pool_load load;
    bool ending;
    int waking; /* workers that have been woken or started, and have yet to look for a job */
    party_queue queues[QUEUES];
    worker workers[];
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

/* From here to `wake`, the lock is held. */

static party_queue *queue_of(sp_pool *pool, uint64_t name)
{
    party_queue *choices = &pool->queues[name % (QUEUES / QUEUES_A_NAME) * QUEUES_A_NAME], *unused = NULL;
    for (party_queue *queue = choices; queue < choices + QUEUES_A_NAME; queue++) {
        if (queue->party.name == name)
            return queue;
        if (!queue->jobs.first && !queue->running && (!unused || queue->since_us < unused->since_us))
            unused = queue;
    }
    if (!unused)
        return &choices[name / QUEUES % QUEUES_A_NAME];
    *unused = (party_queue){.party.name = name, .cost_us = pool->options.party_cpu_us / STRANGERS_JOBS};
    return unused;
}

static void join_line(sp_pool *pool, party_queue *queue)
{
    queue->since_us = sp_steady_us();
    TAILQ_INSERT_TAIL(&pool->line, queue, link);
}

static bool may_start(const sp_pool *pool, const party_queue *queue)
{
    int most = queue->party.most_running;
    return !queue->running ||
           (pool->load.running < pool->options.most_threads && (!most || queue->running < most) &&
            queue->running * queue->cost_us <= pool->options.party_cpu_us);
}

/* Passes over only queues that have a job running, so no more than there are threads. */
static party_queue *next_queue(const sp_pool *pool)
{
    party_queue *best = NULL;
    for (party_queue *queue = TAILQ_FIRST(&pool->line); queue; queue = TAILQ_NEXT(queue, link)) {
        if (!queue->running)
            return queue;
        if (may_start(pool, queue) && (!best || queue->running < best->running))
            best = queue;
    }
    return best;
}

static sp_job *start_job(sp_pool *pool, party_queue *queue)
{
    sp_job *job = sp_jobs_take(&queue->jobs);
    TAILQ_REMOVE(&pool->line, queue, link);
    if (queue->jobs.first)
        join_line(pool, queue);
    queue->running++;
    pool->load.running++;
    pool->load.queued--;
    return job;
}

/* NULL if there is none. */
static worker *take_idle(sp_pool *pool)
{
    worker *taken = pool->idle;
    if (taken) {
        pool->idle = taken->idle_longer;
        pool->waking++;
    }
    return taken;
}

/* If no thread can be started, those that there are do the work. */
static void add_thread(sp_pool *pool, void *(*start)(void *))
{
    if (pool->load.threads == pool->options.most_threads + pool->options.spare_threads || pool->ending)
        return;
    worker *added = &pool->workers[pool->load.threads];
    added->pool = pool;
    sem_init(&added->wake, 0, 0);
    bool has_started = pthread_create(&added->thread, NULL, start, added) == 0;
    pool->load.threads += has_started;
    pool->waking += has_started;
}

static void wait_for_work(worker *self)
{
    sp_pool *pool = self->pool;
    self->idle_longer = pool->idle;
    pool->idle = self;
    pthread_mutex_unlock(&pool->lock);
    while (sem_wait(&self->wake) != 0)
        continue;
    pthread_mutex_lock(&pool->lock);
    pool->waking--;
}

/* Best without the lock, since the one that wakes may take this thread's core. NULL is harmless. */
static void wake(worker *woken)
{
    if (woken)
        sem_post(&woken->wake);
}

/* One worker is woken at a time, and wakes the next only if jobs are still left by then. */
static void *work(void *argument)
{
    worker *self = argument;
    sp_pool *pool = self->pool;
    int64_t cpu_us = 0;
    pthread_mutex_lock(&pool->lock);
    pool->waking--;
    for (party_queue *queue; (queue = next_queue(pool)) || !pool->ending;) {
        if (!queue) {
            wait_for_work(self);
            continue;
        }
        sp_job *job = start_job(pool, queue);
        worker *woken = !pool->waking && next_queue(pool) ? take_idle(pool) : NULL;
        /* Workers start their own spare, since a thread inherits the priority of the one that starts it. */
        if (pool->load.running == pool->load.threads)
            add_thread(pool, work);
        pthread_mutex_unlock(&pool->lock);
        wake(woken);
        job->run(job);
        int64_t cpu_before_us = cpu_us;
        cpu_us = pool->options.party_cpu_us ? sp_thread_cpu_us() : 0;
        pthread_mutex_lock(&pool->lock);
        queue->cost_us += (cpu_us - cpu_before_us - queue->cost_us) / COST_MEMORY;
        queue->running--;
        pool->load.running--;
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void *work_first(void *argument)
{
    const sp_pool *pool = ((worker *)argument)->pool;
    pthread_setname_np(pthread_self(), pool->options.name);
    /* On Linux, niceness belongs to the thread. */
    id_t self = (id_t)gettid();
    setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + pool->options.niceness);
    return work(argument);
}

bool sp_pool_new(sp_pool **out, sp_pool_options options, sp_error *err)
{
    size_t threads = (size_t)options.most_threads + (size_t)options.spare_threads;
    sp_pool *pool = calloc(1, sizeof *pool + threads * sizeof(worker));
    if (!pool)
        return sp_fail_memory(err);
    pool->options = options;
    TAILQ_INIT(&pool->line);
    pthread_mutex_init(&pool->lock, NULL);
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
    while (pool->idle)
        wake(take_idle(pool));
    int count = pool->load.threads;
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < count; i++) {
        pthread_join(pool->workers[i].thread, NULL);
        sem_destroy(&pool->workers[i].wake);
    }
}

void sp_pool_free(sp_pool *pool)
{
    if (!pool)
        return;
    sp_pool_finish(pool);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void sp_pool_push_for(sp_pool *pool, sp_party party, sp_job *job)
{
    pthread_mutex_lock(&pool->lock);
    party_queue *queue = queue_of(pool, party.name);
    queue->party.most_running = party.most_running;
    if (!queue->jobs.first)
        join_line(pool, queue);
    sp_jobs_add(&queue->jobs, job);
    pool->load.queued++;
    worker *woken = may_start(pool, queue) && !pool->waking ? take_idle(pool) : NULL;
    pthread_mutex_unlock(&pool->lock);
    wake(woken);
}

void sp_pool_push(sp_pool *pool, sp_job *job)
{
    sp_pool_push_for(pool, (sp_party){0}, job);
}

sp_pool_load sp_pool_load_of(sp_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    sp_pool_load load = pool->load;
    const party_queue *next = next_queue(pool);
    load.wait_us = next && !next->running ? sp_steady_us() - next->since_us : 0;
    pthread_mutex_unlock(&pool->lock);
    return load;
}
