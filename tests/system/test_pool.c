#include <semaphore.h>

#include "support/support.h"
#include "system/clock.h"
#include "system/pool.h"

static sem_t started, released;
static _Atomic int finished;

static void wait_for_release(sp_job *job)
{
    (void)job;
    sem_post(&started);
    sem_wait(&released);
    finished++;
}

static void grows_to_its_limit_then_queues_then_refuses(void **state)
{
    (void)state;
    enum { THREADS = 5, QUEUED = 2 };
    sem_init(&started, 0, 0);
    sem_init(&released, 0, 0);
    sp_pool *pool;
    assert_true(sp_pool_new(&pool, (sp_pool_options){"test", THREADS, QUEUED, 0}, &(sp_error){0}));
    assert_int_equal(sp_pool_load_of(pool).threads, 1);
    sp_job jobs[THREADS + QUEUED + 1];
    for (size_t i = 0; i < SP_COUNT(jobs); i++) {
        jobs[i].run = wait_for_release;
        assert_int_equal(sp_pool_offer(pool, &jobs[i]), i < THREADS + QUEUED);
        if (i < THREADS)
            sem_wait(&started);
    }
    sp_pool_push(pool, &jobs[THREADS + QUEUED]);
    assert_int_equal(sp_pool_load_of(pool).threads, THREADS);
    assert_int_equal(sp_pool_load_of(pool).queued, QUEUED + 1);
    for (size_t i = 0; i < SP_COUNT(jobs); i++)
        sem_post(&released);
    sp_pool_free(pool);
    assert_int_equal(finished, SP_COUNT(jobs));
}

static void spells_timestamps(void **state)
{
    (void)state;
    assert_string_equal(sp_timestamp_of(1709210096007).text, "2024-02-29T12:34:56.007Z");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grows_to_its_limit_then_queues_then_refuses),
        cmocka_unit_test(spells_timestamps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
