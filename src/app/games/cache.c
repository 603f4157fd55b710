#include "app/games/cache.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "system/clock.h"

/* A game's id picks its shelf. The shelf's lock guards its games, so nothing needs a reference count. */
enum { SHELVES = 512, GAMES_A_SHELF = 8, MOVES_A_SHELF = SP_MAX_MOVES, IDLE_US = 60000000 };

typedef struct entry {
    sp_id id;
    unsigned era;
    int64_t used_us;
    sp_match *match; /* in its own arena; NULL in an unused entry */
} entry;

typedef struct shelf {
    pthread_mutex_t lock;
    entry entries[GAMES_A_SHELF]; /* the most recently used first */
} shelf;

struct sp_game_cache {
    sp_store *store;
    atomic_uint era, next_to_sweep;
    shelf shelves[SHELVES];
};

sp_game_cache *sp_game_cache_new(sp_store *store)
{
    sp_game_cache *cache = calloc(1, sizeof *cache);
    if (!cache)
        return NULL;
    cache->store = store;
    for (size_t i = 0; i < SHELVES; i++)
        pthread_mutex_init(&cache->shelves[i].lock, NULL);
    return cache;
}

static void drop(entry *held)
{
    if (held->match)
        sp_arena_free(held->match->arena);
    *held = (entry){0};
}

void sp_game_cache_free(sp_game_cache *cache)
{
    for (size_t i = 0; cache && i < SHELVES; i++) {
        for (size_t place = 0; place < GAMES_A_SHELF; place++)
            drop(&cache->shelves[i].entries[place]);
        pthread_mutex_destroy(&cache->shelves[i].lock);
    }
    free(cache);
}

void sp_game_cache_forget(sp_game_cache *cache)
{
    atomic_fetch_add(&cache->era, 1);
}

static shelf *shelf_of(sp_game_cache *cache, const sp_id *id)
{
    uint64_t hash = 0;
    for (const char *c = id->text; *c; c++)
        hash = hash * 131 + (unsigned char)*c;
    return &cache->shelves[sp_mix(hash) % SHELVES];
}

/* Moves the game's entry to the front; failing that an unused one, or the one used least recently. */
static entry *bring_forward(shelf *games, const sp_id *id)
{
    size_t place = GAMES_A_SHELF - 1;
    for (size_t i = 0; i < GAMES_A_SHELF; i++) {
        bool is_the_game = strcmp(games->entries[i].id.text, id->text) == 0;
        if (is_the_game || !games->entries[i].match)
            place = i;
        if (is_the_game)
            break;
    }
    entry found = games->entries[place];
    memmove(games->entries + 1, games->entries, place * sizeof found);
    games->entries[0] = found;
    return games->entries;
}

static bool start_afresh(entry *held, const sp_id *id, unsigned era, sp_error *err)
{
    drop(held);
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_match *match = arena ? SP_NEW(arena, sp_match, 1) : NULL;
    if (!match) {
        sp_arena_free(arena);
        return sp_fail_memory(err);
    }
    *match = sp_match_empty(arena);
    held->id = *id;
    held->era = era;
    held->match = match;
    return true;
}

/* Memory grows with moves, so a few very long games push the others out. */
static void trim(shelf *games)
{
    int moves = 0;
    for (entry *held = games->entries; held < games->entries + GAMES_A_SHELF; held++) {
        moves += held->match ? held->match->state->move_count : 0;
        if (moves > MOVES_A_SHELF)
            drop(held);
    }
}

static bool apply_all(sp_match *match, const sp_events *events, sp_error *err)
{
    sp_event event;
    for (size_t i = 0; i < events->count; i++)
        if (!sp_match_apply_stored(&event, match, events->items[i], err))
            return false;
    return true;
}

bool sp_game_fold(sp_match *match, sp_store *store, const sp_id *id, int64_t version, sp_arena *arena,
                  sp_error *err)
{
    if (match->version >= version)
        return true;
    sp_events events;
    size_t missing = (size_t)(version - match->version);
    if (!sp_store_read_events(&events, store, arena, id->text, match->version, missing, err))
        return false;
    if (events.count != missing)
        return sp_fail(err, SP_E_SYSTEM, "some events of game %s are missing from the store", id->text);
    return apply_all(match, &events, err);
}

bool sp_game_cache_take_changed(const sp_match **out, sp_game_cache *cache, const sp_game_change *change,
                                sp_arena *arena, sp_error *err)
{
    shelf *games = shelf_of(cache, &change->id);
    unsigned era = atomic_load(&cache->era);
    pthread_mutex_lock(&games->lock);
    entry *held = bring_forward(games, &change->id);
    bool is_usable = held->match && held->era == era && strcmp(held->id.text, change->id.text) == 0;
    bool folded =
        (is_usable || start_afresh(held, &change->id, era, err)) &&
        (held->match->version != change->based_on || apply_all(held->match, &change->events, err)) &&
        sp_game_fold(held->match, cache->store, &change->id, change->based_on + (int64_t)change->events.count,
                     arena, err);
    if (!folded) {
        drop(held);
        pthread_mutex_unlock(&games->lock);
        return false;
    }
    trim(games);
    *out = held->match;
    return true;
}

bool sp_game_cache_take(const sp_match **out, sp_game_cache *cache, const sp_id *id, int64_t version,
                        sp_arena *arena, sp_error *err)
{
    return sp_game_cache_take_changed(out, cache, &(sp_game_change){.id = *id, .based_on = version}, arena,
                                      err);
}

void sp_game_cache_sweep(sp_game_cache *cache, int64_t now_us)
{
    shelf *games = &cache->shelves[atomic_fetch_add(&cache->next_to_sweep, 1) % SHELVES];
    if (pthread_mutex_trylock(&games->lock) != 0)
        return;
    for (entry *held = games->entries; held < games->entries + GAMES_A_SHELF; held++)
        if (held->match && now_us - held->used_us > IDLE_US)
            drop(held);
    pthread_mutex_unlock(&games->lock);
}

void sp_game_cache_release(sp_game_cache *cache, const sp_id *id)
{
    shelf *games = shelf_of(cache, id);
    int64_t now_us = sp_steady_us();
    games->entries[0].used_us = now_us;
    if (games->entries[0].match->phase == SP_PHASE_FINISHED)
        drop(games->entries);
    pthread_mutex_unlock(&games->lock);
    sp_game_cache_sweep(cache, now_us);
}
