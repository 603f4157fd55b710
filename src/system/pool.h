/* Threads that run queued jobs. Each party has a queue of its own, and the one with the fewest jobs running
 * goes next, so that no party waits behind another's backlog. */
#ifndef SP_SYSTEM_POOL_H
#define SP_SYSTEM_POOL_H

#include "base/codes.h"

/* Lies inside whatever the job works on, so queueing never allocates. */
typedef struct sp_job {
    struct sp_job *next;
    void (*run)(struct sp_job *job);
} sp_job;

/* The `type` whose `member` is at `pointer`. */
#define SP_OWNER_OF(pointer, type, member) ((type *)(void *)(((char *)(pointer)) - offsetof(type, member)))

/* Zeroed is empty. Has no lock of its own. */
typedef struct sp_jobs {
    sp_job *first, *last;
} sp_jobs;

void sp_jobs_add(sp_jobs *jobs, sp_job *job);
/* NULL if there is none. */
sp_job *sp_jobs_take(sp_jobs *jobs);

typedef struct sp_pool sp_pool;

typedef struct sp_pool_options {
    const char *name;  /* of its threads; at most 15 bytes */
    int most_threads;  /* started as they are needed */
    int spare_threads; /* besides those, for parties that have nothing running: a job cannot be interrupted */
    int niceness;      /* added to that of the process */
    /* For jobs that mostly wait: a party runs only as many at once as take this much CPU between them, to
     * judge by its recent ones. 0 is no limit. */
    int64_t party_cpu_us;
} sp_pool_options;

/* Whose queue a job joins. */
typedef struct sp_party {
    uint64_t name;    /* well mixed, such as a hash */
    int most_running; /* 0 for no limit but the pool's */
} sp_party;

typedef struct sp_pool_load {
    int threads, running, queued;
    int64_t wait_us; /* the longest that a party with nothing running has now waited */
} sp_pool_load;

SP_MUST_USE bool sp_pool_new(sp_pool **out, sp_pool_options options, sp_error *err);
/* Runs what is queued, then ends the threads. Pools that queue jobs for each other must all finish before any
 * is freed. NULL is harmless. */
void sp_pool_finish(sp_pool *pool);
/* Finishes the pool, if that has not been done, and frees it. NULL is harmless. */
void sp_pool_free(sp_pool *pool);

/* Queues `job` behind the party's others. The caller bounds how many there are. */
void sp_pool_push_for(sp_pool *pool, sp_party party, sp_job *job);
/* The same for the program's own work, which is one party. */
void sp_pool_push(sp_pool *pool, sp_job *job);

sp_pool_load sp_pool_load_of(sp_pool *pool);

#endif
