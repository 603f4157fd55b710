#include "cli/workers.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "system/pool.h"

/* Enough that one slow game does not leave the other threads idle. */
enum { SLOTS_A_THREAD = 32 };

typedef struct slot {
    sp_job job;
    sp_workers *workers;
    sp_found_game game;
    sp_buf body;
    sp_error failure;
    sp_arena *arena;
    sp_judged judged;
    bool is_done;
} slot;

/* Game number n, from 0, has slot n modulo their count. */
struct sp_workers {
    sp_pool *pool;
    sp_printer *printer;
    pthread_mutex_t lock;
    pthread_cond_t has_room;
    size_t added, printed, slot_count;
    slot slots[];
};

/* Whoever finishes the earliest game prints it and those after it that are done. */
static void work(sp_job *job)
{
    slot *own = SP_OWNER_OF(job, slot, job);
    sp_workers *workers = own->workers;
    sp_judge_game(&own->judged, own->arena, &own->game, workers->printer->style);
    pthread_mutex_lock(&workers->lock);
    own->is_done = true;
    for (slot *next; (next = &workers->slots[workers->printed % workers->slot_count])->is_done;
         workers->printed++) {
        sp_printer_add(workers->printer, &next->judged, next->game.input.body.length);
        next->is_done = false;
    }
    /* A program that sends one line at a time is waiting for this answer. */
    if (workers->printed == workers->added)
        fflush(stdout);
    if (workers->added - workers->printed <= workers->slot_count / 2)
        pthread_cond_signal(&workers->has_room);
    pthread_mutex_unlock(&workers->lock);
}

bool sp_workers_new(sp_workers **out, int threads, sp_printer *printer, sp_error *err)
{
    size_t slot_count = (size_t)threads * SLOTS_A_THREAD;
    sp_workers *workers = calloc(1, sizeof *workers + slot_count * sizeof(slot));
    if (!workers)
        return sp_fail_memory(err);
    if (!sp_pool_new(&workers->pool, (sp_pool_options){.name = "judge", .most_threads = threads}, err)) {
        free(workers);
        return false;
    }
    workers->printer = printer;
    workers->slot_count = slot_count;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->has_room, NULL);
    *out = workers;
    return true;
}

static bool lay_out(slot *free_slot, const sp_found_game *game)
{
    enum { LARGEST_KEPT = 256 * 1024 };
    if (free_slot->body.capacity > LARGEST_KEPT)
        sp_buf_free(&free_slot->body);
    sp_buf_truncate(&free_slot->body, 0);
    sp_buf_add(&free_slot->body, game->input.body.data, game->input.body.length);
    free_slot->game = *game;
    free_slot->game.input.body = sp_buf_text(&free_slot->body);
    if (game->failure) {
        free_slot->failure = *game->failure;
        free_slot->game.failure = &free_slot->failure;
    }
    if (!free_slot->arena)
        free_slot->arena = sp_arena_new(SP_ARENA_LIMIT);
    return free_slot->arena && !free_slot->body.failed;
}

bool sp_workers_add(sp_workers *workers, const sp_found_game *game, sp_error *err)
{
    if (ferror(stdout))
        return sp_fail(err, SP_E_SYSTEM, "cannot write to standard output");
    pthread_mutex_lock(&workers->lock);
    while (workers->added - workers->printed == workers->slot_count)
        pthread_cond_wait(&workers->has_room, &workers->lock);
    slot *free_slot = &workers->slots[workers->added++ % workers->slot_count];
    pthread_mutex_unlock(&workers->lock);
    if (!lay_out(free_slot, game))
        return sp_fail_memory(err);
    free_slot->workers = workers;
    free_slot->job.run = work;
    sp_pool_push(workers->pool, &free_slot->job);
    return true;
}

void sp_workers_finish(sp_workers *workers)
{
    if (!workers)
        return;
    sp_pool_free(workers->pool);
    for (size_t i = 0; i < workers->slot_count; i++) {
        sp_buf_free(&workers->slots[i].body);
        sp_arena_free(workers->slots[i].arena);
        sp_judged_free(&workers->slots[i].judged);
    }
    pthread_cond_destroy(&workers->has_room);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}
