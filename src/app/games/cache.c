#include "app/games/cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "base/hash.h"

enum { BYTES_A_BUCKET = 4096 }; /* about one game's */

/* A match without its history of boards, which is ten times the size and is replayed in microseconds. */
typedef struct kept_game {
    LIST_ENTRY(kept_game) in_bucket;
    TAILQ_ENTRY(kept_game) by_use;
    size_t size;
    sp_id id;
    sp_match match;
    sp_opening played;
    sp_clock clock_after[]; /* and then the moves */
} kept_game;

typedef LIST_HEAD(, kept_game) game_list;

struct sp_game_cache {
    pthread_mutex_t lock;
    TAILQ_HEAD(, kept_game) by_use; /* the least recently used first */
    size_t bytes, most_bytes, bucket_count;
    game_list buckets[];
};

sp_game_cache *sp_game_cache_new(size_t most_bytes)
{
    size_t bucket_count = most_bytes / BYTES_A_BUCKET + 1;
    sp_game_cache *cache = calloc(1, sizeof *cache + bucket_count * sizeof(game_list));
    if (!cache)
        return NULL;
    pthread_mutex_init(&cache->lock, NULL);
    TAILQ_INIT(&cache->by_use);
    cache->most_bytes = most_bytes;
    cache->bucket_count = bucket_count;
    return cache;
}

static void drop(sp_game_cache *cache, kept_game *game)
{
    LIST_REMOVE(game, in_bucket);
    TAILQ_REMOVE(&cache->by_use, game, by_use);
    cache->bytes -= game->size;
    free(game);
}

static void trim(sp_game_cache *cache, size_t most_bytes)
{
    for (kept_game *game = TAILQ_FIRST(&cache->by_use), *next; game && cache->bytes > most_bytes;
         game = next) {
        next = TAILQ_NEXT(game, by_use);
        drop(cache, game);
    }
}

void sp_game_cache_forget(sp_game_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    trim(cache, 0);
    pthread_mutex_unlock(&cache->lock);
}

void sp_game_cache_free(sp_game_cache *cache)
{
    if (!cache)
        return;
    trim(cache, 0);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static game_list *bucket_of(sp_game_cache *cache, const sp_id *id)
{
    return &cache->buckets[sp_hash(0, sp_text_of(id->text)) % cache->bucket_count];
}

static kept_game *find(const game_list *bucket, const sp_id *id)
{
    kept_game *game = LIST_FIRST(bucket);
    while (game && strcmp(game->id.text, id->text) != 0)
        game = LIST_NEXT(game, in_bucket);
    return game;
}

static sp_move *moves_of(kept_game *game)
{
    return (sp_move *)(game->clock_after + game->match.timed_moves);
}

bool sp_game_cache_copy(sp_match *out, sp_game_cache *cache, const sp_id *id, sp_arena *arena, sp_error *err)
{
    game_list *bucket = bucket_of(cache, id);
    pthread_mutex_lock(&cache->lock);
    kept_game *game = find(bucket, id), *copy = game ? sp_arena_reserve(arena, game->size, 1) : NULL;
    if (copy) {
        memcpy(copy, game, game->size);
        TAILQ_REMOVE(&cache->by_use, game, by_use);
        TAILQ_INSERT_TAIL(&cache->by_use, game, by_use);
    }
    pthread_mutex_unlock(&cache->lock);
    *out = copy ? copy->match : sp_match_empty(arena);
    if (!copy)
        return true;
    out->arena = arena;
    out->clock_after = copy->clock_after;
    out->clock_room = out->timed_moves;
    copy->played.moves = moves_of(copy);
    return sp_match_set_game(out, &copy->played, err);
}

/* NULL for lack of memory. */
static kept_game *copy_of(const sp_id *id, const sp_match *match)
{
    const sp_state *state = match->state;
    size_t clocks = (size_t)match->timed_moves * sizeof(sp_clock),
           moves = (size_t)state->move_count * sizeof(sp_move);
    size_t size = sizeof(kept_game) + clocks + moves;
    kept_game *game = malloc(size);
    if (!game)
        return NULL;
    *game = (kept_game){.size = size,
                        .id = *id,
                        .match = *match,
                        .played = {.terms = *state->terms, .move_count = state->move_count}};
    if (clocks)
        memcpy(game->clock_after, match->clock_after, clocks);
    memcpy(moves_of(game), state->moves, moves);
    return game;
}

void sp_game_cache_keep(sp_game_cache *cache, const sp_id *id, const sp_match *match)
{
    kept_game *game = match->phase == SP_PHASE_FINISHED ? NULL : copy_of(id, match);
    game_list *bucket = bucket_of(cache, id);
    pthread_mutex_lock(&cache->lock);
    kept_game *old = find(bucket, id);
    bool is_later = !old || old->match.version < match->version;
    if (old && is_later)
        drop(cache, old);
    if (game && is_later) {
        LIST_INSERT_HEAD(bucket, game, in_bucket);
        TAILQ_INSERT_TAIL(&cache->by_use, game, by_use);
        cache->bytes += game->size;
        trim(cache, cache->most_bytes);
    }
    pthread_mutex_unlock(&cache->lock);
    if (!is_later)
        free(game);
}
