#include "cli/crew.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "system/pool.h"

/* Enough that one slow game does not leave the other threads idle. */
enum { DESKS_A_THREAD = 32 };

typedef struct desk {
    sp_job job;
    sp_crew *crew;
    sp_found_game game;
    sp_buf body;
    sp_error failure;
    sp_arena *arena;
    sp_judged judged;
    bool is_done;
} desk;

/* Game number n, from 0, has desk n modulo their count. */
struct sp_crew {
    sp_pool *pool;
    sp_printer *printer;
    pthread_mutex_t lock;
    pthread_cond_t has_room;
    size_t added, printed, desk_count;
    desk desks[];
};

/* Whoever finishes the earliest game prints it and those after it that are done. */
static void work(sp_job *job)
{
    desk *own = SP_OWNER_OF(job, desk, job);
    sp_crew *crew = own->crew;
    sp_judge_game(&own->judged, own->arena, &own->game, crew->printer->style);
    pthread_mutex_lock(&crew->lock);
    own->is_done = true;
    for (desk *next; (next = &crew->desks[crew->printed % crew->desk_count])->is_done; crew->printed++) {
        sp_printer_add(crew->printer, &next->judged, next->game.input.body.length);
        next->is_done = false;
    }
    /* A program that sends one line at a time is waiting for this answer. */
    if (crew->printed == crew->added)
        fflush(stdout);
    if (crew->added - crew->printed <= crew->desk_count / 2)
        pthread_cond_signal(&crew->has_room);
    pthread_mutex_unlock(&crew->lock);
}

bool sp_crew_new(sp_crew **out, int threads, sp_printer *printer, sp_error *err)
{
    size_t desk_count = (size_t)threads * DESKS_A_THREAD;
    sp_crew *crew = calloc(1, sizeof *crew + desk_count * sizeof(desk));
    if (!crew)
        return sp_fail_memory(err);
    if (!sp_pool_new(&crew->pool, (sp_pool_options){"judge", threads, (int)desk_count, 0}, err)) {
        free(crew);
        return false;
    }
    crew->printer = printer;
    crew->desk_count = desk_count;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->has_room, NULL);
    *out = crew;
    return true;
}

static bool lay_out(desk *free_desk, const sp_found_game *game)
{
    enum { LARGEST_KEPT = 256 * 1024 };
    if (free_desk->body.capacity > LARGEST_KEPT)
        sp_buf_free(&free_desk->body);
    sp_buf_truncate(&free_desk->body, 0);
    sp_buf_add(&free_desk->body, game->input.body.data, game->input.body.length);
    free_desk->game = *game;
    free_desk->game.input.body = sp_buf_text(&free_desk->body);
    if (game->failure) {
        free_desk->failure = *game->failure;
        free_desk->game.failure = &free_desk->failure;
    }
    if (!free_desk->arena)
        free_desk->arena = sp_arena_new(SP_ARENA_LIMIT);
    return free_desk->arena && !free_desk->body.failed;
}

bool sp_crew_add(sp_crew *crew, const sp_found_game *game, sp_error *err)
{
    if (ferror(stdout))
        return sp_fail(err, SP_E_SYSTEM, "cannot write to standard output");
    pthread_mutex_lock(&crew->lock);
    while (crew->added - crew->printed == crew->desk_count)
        pthread_cond_wait(&crew->has_room, &crew->lock);
    desk *free_desk = &crew->desks[crew->added++ % crew->desk_count];
    pthread_mutex_unlock(&crew->lock);
    if (!lay_out(free_desk, game))
        return sp_fail_memory(err);
    free_desk->crew = crew;
    free_desk->job.run = work;
    sp_pool_push(crew->pool, &free_desk->job);
    return true;
}

void sp_crew_finish(sp_crew *crew)
{
    if (!crew)
        return;
    sp_pool_free(crew->pool);
    for (size_t i = 0; i < crew->desk_count; i++) {
        sp_buf_free(&crew->desks[i].body);
        sp_arena_free(crew->desks[i].arena);
        sp_judged_free(&crew->desks[i].judged);
    }
    pthread_cond_destroy(&crew->has_room);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}
