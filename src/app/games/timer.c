#include "app/games/timer.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "app/games/command.h"
#include "app/parts.h"
#include "base/hash.h"
#include "store/games.h"
#include "system/pool.h"

enum {
    PULSE_MS = 100,
    /* A heartbeat is a write to disk, and a crash gives players back the time since the last. Other servers
     * wait for one before they rule, so it quickens as a deadline nears. */
    SLOW_BEAT_MS = 400,
    NEAR_MS = 1000,
    DUE_A_ROUND = 1024,
    FLAG_THREADS = 32, /* each waits for its commit, so that many share one */
    MARKING_NICENESS = 5,
    REPORT_EVERY_US = 60000000,
};

typedef struct sweep sweep;

typedef struct due_job {
    sp_job job;
    sweep *sweep;
    sp_due_game game;
} due_job;

/* Rounds of due games of one kind. Markings are apart, since judging one may take a second. */
struct sweep {
    sp_timer *timer;
    sp_pool *pool;
    sp_due_filter filter;
    bool was_full; /* the last round */
    _Atomic size_t pending;
    sp_due_game games[DUE_A_ROUND];
};

struct sp_timer {
    sp_app *app;
    sp_id server;
    int64_t beaten_at, revoked_keys;
    _Atomic int64_t next_report_us;
    _Atomic bool is_stopping;
    bool has_thread;
    pthread_t thread;
    sem_t stop;
    sweep flags, markings;
};

static void report(sp_timer *timer, const char *subject, const sp_error *fault)
{
    if (sp_steady_us() < timer->next_report_us)
        return;
    timer->next_report_us = sp_steady_us() + REPORT_EVERY_US;
    sp_app_warn(timer->app, "cannot keep the time of %s: %s", subject, fault->message);
}

static bool expire(const sweep *round, const sp_due_game *game, sp_arena *arena, sp_error *err)
{
    sp_app *app = round->timer->app;
    sp_game_command command = {.call = {app, &sp_service_caller, arena},
                               .action = {.type = SP_ACTION_EXPIRE},
                               .has_arrived = true,
                               .arrived = game->deadline};
    if (!sp_game_command_load(&command, game->id.text, err) || !sp_game_command_decide(&command, err) ||
        (command.decision.event_count && !sp_game_command_commit(&command, err)))
        return err->code == SP_E_STALE; /* another server, or a move, got in first */
    if (command.decision.ruling && app->games_options.count_ruling)
        app->games_options.count_ruling(app->games_options.context, command.decision.ruling->outcome.certain);
    return true;
}

static void run_due_job(sp_job *job)
{
    due_job *due = SP_OWNER_OF(job, due_job, job);
    sweep *round = due->sweep;
    sp_arena *arena = round->timer->is_stopping ? NULL : sp_arena_new(SP_ARENA_LIMIT);
    sp_error err;
    if (arena && !expire(round, &due->game, arena, &err))
        report(round->timer, due->game.id.text, &err);
    sp_arena_free(arena);
    free(due);
    round->pending--;
}

static bool queue_due_game(sweep *round, const sp_due_game *game, sp_error *err)
{
    due_job *due = malloc(sizeof *due);
    if (!due)
        return sp_fail_memory(err);
    *due = (due_job){{.run = run_due_job}, round, *game};
    round->pending++;
    sp_pool_push_for(round->pool, (sp_party){.name = sp_hash(0, sp_text_of(game->owner.text))}, &due->job);
    return true;
}

/* A round goes on from the last, so that neither one owner's backlog nor games that keep failing hide the
 * rest. Once all is done it starts over, for those that failed or were held. */
static bool start_round(sweep *round, int64_t settled, const char *held, sp_error *err)
{
    size_t count;
    if (!round->pending && !round->was_full)
        round->filter.after = 0;
    round->filter.until = settled;
    if (!sp_store_list_due(round->games, &count, round->timer->app->store, round->filter, err))
        return false;
    round->was_full = count == DUE_A_ROUND;
    for (const sp_due_game *game = round->games; game < round->games + count; game++) {
        round->filter.after = game->deadline;
        if (!sp_is_held(held, game->id.text, game->deadline) && !queue_due_game(round, game, err))
            return false;
    }
    return true;
}

/* The moves held are read after what is settled, so that none falls between the two. */
static bool start_rounds(sp_timer *timer, const sp_pulse *pulse, sp_error *err)
{
    sp_buf held = {0};
    int64_t own = sp_uptime_settle(&held, &timer->app->uptime, sp_steady_us());
    int64_t settled = own < pulse->settled ? own : pulse->settled;
    bool fine = pulse->next_deadline > settled ||
                ((!held.failed || sp_fail_memory(err)) &&
                 sp_store_read_held(&held, timer->app->store, &timer->server, err) &&
                 start_round(&timer->flags, settled, held.data, err) &&
                 start_round(&timer->markings, settled, held.data, err));
    sp_buf_free(&held);
    return fine;
}

static bool beat(sp_timer *timer, bool is_last, sp_error *err)
{
    sp_uptime *uptime = &timer->app->uptime;
    sp_buf held = {0};
    int64_t settled = is_last ? INT64_MAX : sp_uptime_settle(&held, uptime, sp_steady_us());
    timer->beaten_at = sp_uptime_at(uptime, sp_steady_us());
    sp_heartbeat heartbeat = {timer->server, timer->beaten_at, settled, held.data};
    bool is_stored =
        (!held.failed || sp_fail_memory(err)) && sp_store_commit(&(sp_earlier){0}, timer->app->store, NULL,
                                                                 &(sp_change){.heartbeat = &heartbeat}, err);
    sp_buf_free(&held);
    return is_stored;
}

static bool take_pulse(sp_pulse *out, sp_timer *timer, sp_error *err)
{
    sp_app *app = timer->app;
    if (!sp_store_read_pulse(out, app->store, &timer->server, err))
        return false;
    sp_uptime_follow(&app->uptime, out->uptime, !out->next_deadline, sp_steady_us());
    /* The command line revokes keys too, and it has no other way to tell a server on SQLite. */
    if (out->revoked_keys != timer->revoked_keys)
        app->games_options.watcher(app->games_options.context, NULL, 0);
    timer->revoked_keys = out->revoked_keys;
    return true;
}

static bool tend(sp_timer *timer, sp_error *err)
{
    sp_pulse pulse;
    if (!take_pulse(&pulse, timer, err))
        return false;
    if (!pulse.next_deadline)
        return true;
    int64_t now = sp_uptime_at(&timer->app->uptime, sp_steady_us());
    if (pulse.next_deadline <= now && !start_rounds(timer, &pulse, err))
        return false;
    bool is_waited_for = pulse.settled != INT64_MAX && pulse.next_deadline - now < NEAR_MS;
    bool is_due = now - timer->beaten_at >= SLOW_BEAT_MS || now - pulse.uptime >= SLOW_BEAT_MS;
    return !(is_waited_for || is_due) || beat(timer, false, err);
}

static bool is_told_to_stop(sp_timer *timer)
{
    struct timespec wake = sp_steady_after(PULSE_MS * 1000);
    (void)sem_clockwait(&timer->stop, CLOCK_MONOTONIC, &wake);
    return timer->is_stopping;
}

static void *keep_time(void *context)
{
    sp_timer *timer = context;
    sp_error err;
    while (!is_told_to_stop(timer))
        if (!tend(timer, &err))
            report(timer, "games", &err);
    return NULL;
}

static bool open_sweep(sweep *round, sp_timer *timer, sp_pool_options options, sp_error *err)
{
    round->timer = timer;
    round->filter = (sp_due_filter){.is_marking = round == &timer->markings, .limit = DUE_A_ROUND};
    return sp_pool_new(&round->pool, options, err);
}

bool sp_timer_start(sp_timer **out, sp_app *app, sp_error *err)
{
    sp_timer *timer = *out = calloc(1, sizeof *timer);
    if (!timer)
        return sp_fail_memory(err);
    timer->app = app;
    /* A folder has one server at a time, which need not wait to learn that the one before is dead. */
    timer->server = app->is_local ? (sp_id){"local"} : sp_id_new();
    sem_init(&timer->stop, 0, 0);
    sp_pulse pulse;
    if (!take_pulse(&pulse, timer, err) || (!app->is_local && !beat(timer, false, err)) ||
        !open_sweep(&timer->flags, timer, (sp_pool_options){.name = "flags", .most_threads = FLAG_THREADS},
                    err) ||
        !open_sweep(
            &timer->markings, timer,
            (sp_pool_options){
                .name = "markings", .most_threads = 2, .spare_threads = 1, .niceness = MARKING_NICENESS},
            err))
        return false;
    int cause = pthread_create(&timer->thread, NULL, keep_time, timer);
    timer->has_thread = cause == 0;
    if (timer->has_thread)
        pthread_setname_np(timer->thread, "timer");
    return timer->has_thread || sp_fail(err, SP_E_SYSTEM, "cannot start a thread: %s", strerror(cause));
}

void sp_timer_stop(sp_timer *timer)
{
    if (!timer)
        return;
    timer->is_stopping = true;
    sem_post(&timer->stop);
    if (timer->has_thread)
        pthread_join(timer->thread, NULL);
    sp_pool_free(timer->flags.pool);
    sp_pool_free(timer->markings.pool);
    sp_error ignored; /* it is then as after a crash */
    if (timer->has_thread && (timer->beaten_at || !timer->app->is_local))
        (void)beat(timer, true, &ignored);
    sem_destroy(&timer->stop);
    free(timer);
}
