#include "app/games/cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"

/* A game's id picks its bucket, whose games together may have the moves of one of the longest. */
enum { BUCKETS = 512, GAMES_A_BUCKET = 8, MOVES_A_BUCKET = SP_MAX_MOVES };

/* A match without its history of boards, which is ten times the size and is replayed in microseconds. */
typedef struct kept_game {
    sp_id id;
    sp_match match;
    sp_opening played;
    sp_move moves[];
} kept_game;

typedef struct bucket {
    pthread_mutex_t lock;
    kept_game *games[GAMES_A_BUCKET]; /* the most recently used first; NULL if unused */
} bucket;

struct sp_game_cache {
    bucket buckets[BUCKETS];
};

sp_game_cache *sp_game_cache_new(void)
{
    sp_game_cache *cache = calloc(1, sizeof *cache);
    for (size_t i = 0; cache && i < BUCKETS; i++)
        pthread_mutex_init(&cache->buckets[i].lock, NULL);
    return cache;
}

static void trim(bucket *held, int most_moves)
{
    int moves = 0;
    for (kept_game **game = held->games; game < held->games + GAMES_A_BUCKET; game++) {
        moves += *game ? (*game)->played.move_count : 0;
        if (moves > most_moves) {
            free(*game);
            *game = NULL;
        }
    }
}

void sp_game_cache_forget(sp_game_cache *cache)
{
    for (bucket *held = cache->buckets; held < cache->buckets + BUCKETS; held++) {
        pthread_mutex_lock(&held->lock);
        trim(held, -1);
        pthread_mutex_unlock(&held->lock);
    }
}

void sp_game_cache_free(sp_game_cache *cache)
{
    for (size_t i = 0; cache && i < BUCKETS; i++) {
        trim(&cache->buckets[i], -1);
        pthread_mutex_destroy(&cache->buckets[i].lock);
    }
    free(cache);
}

static bucket *bucket_of(sp_game_cache *cache, const sp_id *id)
{
    uint64_t hash = 0;
    for (const char *c = id->text; *c; c++)
        hash = hash * 131 + (unsigned char)*c;
    return &cache->buckets[sp_mix(hash) % BUCKETS];
}

static bool is_game(const kept_game *game, const sp_id *id)
{
    return game && strcmp(game->id.text, id->text) == 0;
}

/* The game's place; failing that an unused one, or the one used least recently. */
static size_t place_of(const bucket *held, const sp_id *id)
{
    size_t place = GAMES_A_BUCKET - 1;
    for (size_t i = 0; i < GAMES_A_BUCKET && !is_game(held->games[place], id); i++)
        if (!held->games[i] || is_game(held->games[i], id))
            place = i;
    return place;
}

static void bring_forward(bucket *held, size_t place)
{
    kept_game *game = held->games[place];
    for (; place; place--)
        held->games[place] = held->games[place - 1];
    held->games[0] = game;
}

static size_t size_with(int moves)
{
    return sizeof(kept_game) + (size_t)moves * sizeof(sp_move);
}

bool sp_game_cache_copy(sp_match *out, sp_game_cache *cache, const sp_id *id, sp_arena *arena, sp_error *err)
{
    bucket *held = bucket_of(cache, id);
    kept_game *copy = NULL;
    pthread_mutex_lock(&held->lock);
    size_t place = place_of(held, id);
    if (is_game(held->games[place], id)) {
        size_t size = size_with(held->games[place]->played.move_count);
        copy = sp_arena_reserve(arena, size, 1);
        if (copy)
            memcpy(copy, held->games[place], size);
        bring_forward(held, place);
    }
    pthread_mutex_unlock(&held->lock);
    *out = copy ? copy->match : sp_match_empty(arena);
    if (!copy)
        return true;
    out->arena = arena;
    copy->played.moves = copy->moves;
    return sp_match_set_game(out, &copy->played, err);
}

void sp_game_cache_keep(sp_game_cache *cache, const sp_id *id, const sp_match *match)
{
    const sp_state *state = match->state;
    kept_game *spare = match->phase == SP_PHASE_FINISHED ? NULL : malloc(size_with(state->move_count));
    if (spare) {
        *spare = (kept_game){*id, *match, {*state->terms, NULL, state->move_count}};
        memcpy(spare->moves, state->moves, (size_t)state->move_count * sizeof(sp_move));
    }
    bucket *held = bucket_of(cache, id);
    pthread_mutex_lock(&held->lock);
    size_t place = place_of(held, id);
    kept_game *old = held->games[place];
    if (is_game(old, id) ? old->match.version < match->version : spare != NULL) {
        held->games[place] = spare;
        spare = old;
        bring_forward(held, place);
        trim(held, MOVES_A_BUCKET);
    }
    pthread_mutex_unlock(&held->lock);
    free(spare);
}
