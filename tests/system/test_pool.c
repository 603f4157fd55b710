#include <sched.h>
#include <semaphore.h>

#include "support/support.h"
#include "system/clock.h"
#include "system/pool.h"

typedef struct task {
    sp_job job;
    char name;
    int64_t cpu_us; /* to use up once it is released */
    sem_t released;
} task;

static sem_t started;
static _Atomic char last_started;
static _Atomic int finished;

static void wait_for_release(sp_job *job)
{
    task *own = SP_OWNER_OF(job, task, job);
    last_started = own->name;
    sem_post(&started);
    sem_wait(&own->released);
    for (int64_t end = sp_thread_cpu_us() + own->cpu_us; sp_thread_cpu_us() < end;) {
    }
    finished++;
}

static sp_pool *pool_of(sp_pool_options options)
{
    sem_init(&started, 0, 0);
    finished = 0;
    options.name = "test";
    sp_pool *pool;
    assert_true(sp_pool_new(&pool, options, &(sp_error){0}));
    return pool;
}

/* The party is the letter. */
static void push(sp_pool *pool, task *tasks, const char *names, int most_running)
{
    for (size_t i = 0; names[i]; i++) {
        tasks[i].job.run = wait_for_release;
        tasks[i].name = names[i];
        sem_init(&tasks[i].released, 0, 0);
        sp_pool_push_for(pool, (sp_party){(uint64_t)names[i], most_running}, &tasks[i].job);
    }
}

static char await_starts(int count)
{
    while (count--)
        sem_wait(&started);
    return last_started;
}

static void finish(sp_pool *pool, task *tasks, int count)
{
    for (int i = 0; i < count; i++)
        sem_post(&tasks[i].released);
    sp_pool_free(pool);
    assert_int_equal(finished, count);
}

static void grows_to_its_limit_and_then_queues(void **state)
{
    (void)state;
    sp_pool *pool = pool_of((sp_pool_options){.most_threads = 5});
    assert_int_equal(sp_pool_load_of(pool).threads, 1);
    task tasks[7] = {0};
    push(pool, tasks, "aaaaaaa", 0);
    await_starts(5);
    assert_int_equal(sp_pool_load_of(pool).threads, 5);
    assert_int_equal(sp_pool_load_of(pool).queued, 2);
    finish(pool, tasks, SP_COUNT(tasks));
}

static void parties_take_turns(void **state)
{
    (void)state;
    sp_pool *pool = pool_of((sp_pool_options){.most_threads = 1});
    task tasks[7] = {0};
    push(pool, tasks, "a", 0);
    await_starts(1);
    push(pool, tasks + 1, "aaabbc", 0);
    static const int TURNS[] = {0, 1, 4, 6, 2, 5, 3};
    for (size_t i = 1; i < SP_COUNT(TURNS); i++) {
        sem_post(&tasks[TURNS[i - 1]].released);
        assert_int_equal(await_starts(1), tasks[TURNS[i]].name);
    }
    finish(pool, tasks, SP_COUNT(tasks));
}

static void spare_threads_are_for_parties_with_nothing_running(void **state)
{
    (void)state;
    sp_pool *pool = pool_of((sp_pool_options){.most_threads = 2, .spare_threads = 2});
    task tasks[5] = {0};
    push(pool, tasks, "aaaa", 0);
    await_starts(2);
    push(pool, tasks + 4, "b", 0);
    assert_int_equal(await_starts(1), 'b');
    assert_int_equal(sp_pool_load_of(pool).running, 3);
    assert_int_equal(sp_pool_load_of(pool).wait_us, 0);
    finish(pool, tasks, SP_COUNT(tasks));
}

static void a_party_keeps_to_its_own_limit(void **state)
{
    (void)state;
    sp_pool *pool = pool_of((sp_pool_options){.most_threads = 9});
    task tasks[7] = {0};
    push(pool, tasks, "aaaa", 2);
    push(pool, tasks + 4, "bbb", 0);
    await_starts(5);
    assert_int_equal(sp_pool_load_of(pool).queued, 2);
    finish(pool, tasks, SP_COUNT(tasks));
}

static void a_party_whose_jobs_are_costly_runs_fewer_at_once(void **state)
{
    (void)state;
    sp_pool *pool = pool_of((sp_pool_options){.most_threads = 9, .party_cpu_us = 800});
    task tasks[7] = {{.cpu_us = 20000}};
    push(pool, tasks, "a", 0);
    sem_post(&tasks[0].released);
    await_starts(1);
    while (sp_pool_load_of(pool).running)
        sched_yield();
    push(pool, tasks + 1, "aaabbb", 0);
    await_starts(1 + 3);
    assert_int_equal(sp_pool_load_of(pool).queued, 2);
    finish(pool, tasks, SP_COUNT(tasks));
}

static void spells_timestamps(void **state)
{
    (void)state;
    assert_string_equal(sp_timestamp_of(1709210096007).text, "2024-02-29T12:34:56.007Z");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grows_to_its_limit_and_then_queues),
        cmocka_unit_test(parties_take_turns),
        cmocka_unit_test(spare_threads_are_for_parties_with_nothing_running),
        cmocka_unit_test(a_party_keeps_to_its_own_limit),
        cmocka_unit_test(a_party_whose_jobs_are_costly_runs_fewer_at_once),
        cmocka_unit_test(spells_timestamps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
