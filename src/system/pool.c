#include "system/pool.h"

#include <pthread.h>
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

struct sp_pool {
    sp_pool_options options;
    pthread_mutex_t lock;
    pthread_cond_t work_arrived;
    TAILQ_HEAD(, party_queue) line; /* the queues that have jobs */
    sp_pool_load load;
    bool ending;
    bool is_waking; /* an idle thread has been signalled */
    party_queue queues[QUEUES];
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

/* From here to `work`, the lock is held. */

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

/* Whether to signal an idle thread for a queue that could start a job. */
static bool needs_thread(sp_pool *pool, const party_queue *queue)
{
    bool is_needed = queue->jobs.first && pool->load.running < pool->load.threads && may_start(pool, queue);
    pool->is_waking |= is_needed;
    return is_needed;
}

/* If no thread can be started, those that there are do the work. */
static void add_thread(sp_pool *pool, void *(*start)(void *))
{
    if (pool->load.threads < pool->options.most_threads + pool->options.spare_threads && !pool->ending &&
        pthread_create(&pool->threads[pool->load.threads], NULL, start, pool) == 0)
        pool->load.threads++;
}

static void *work(void *argument)
{
    sp_pool *pool = argument;
    int64_t cpu_us = 0;
    pthread_mutex_lock(&pool->lock);
    pool->is_waking = false;
    for (party_queue *queue; (queue = next_queue(pool)) || !pool->ending;) {
        if (!queue) {
            pthread_cond_wait(&pool->work_arrived, &pool->lock);
            pool->is_waking = false;
            continue;
        }
        sp_job *job = start_job(pool, queue);
        /* Workers start their own spare, since a thread inherits the priority of the one that starts it. */
        if (pool->load.running == pool->load.threads)
            add_thread(pool, work);
        /* A party whose jobs have become cheaper may run more, though none has been pushed. */
        else if (!pool->is_waking && needs_thread(pool, queue))
            pthread_cond_signal(&pool->work_arrived);
        pthread_mutex_unlock(&pool->lock);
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
    const sp_pool *pool = argument;
    pthread_setname_np(pthread_self(), pool->options.name);
    /* On Linux, niceness belongs to the thread. */
    id_t self = (id_t)gettid();
    setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + pool->options.niceness);
    return work(argument);
}

bool sp_pool_new(sp_pool **out, sp_pool_options options, sp_error *err)
{
    size_t threads = (size_t)options.most_threads + (size_t)options.spare_threads;
    sp_pool *pool = calloc(1, sizeof *pool + threads * sizeof(pthread_t));
    if (!pool)
        return sp_fail_memory(err);
    pool->options = options;
    TAILQ_INIT(&pool->line);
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

void sp_pool_push_for(sp_pool *pool, sp_party party, sp_job *job)
{
    pthread_mutex_lock(&pool->lock);
    party_queue *queue = queue_of(pool, party.name);
    queue->party.most_running = party.most_running;
    if (!queue->jobs.first)
        join_line(pool, queue);
    sp_jobs_add(&queue->jobs, job);
    pool->load.queued++;
    bool wakes = needs_thread(pool, queue);
    pthread_mutex_unlock(&pool->lock);
    if (wakes)
        pthread_cond_signal(&pool->work_arrived);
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
