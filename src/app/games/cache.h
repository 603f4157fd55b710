/* Folded games, kept so that move 300 costs no more than move 3. The store alone is the truth: each use names
 * the version that it has just read there, and events never change, so catching up is all that it takes. */
#ifndef SP_APP_GAME_CACHE_H
#define SP_APP_GAME_CACHE_H

#include "match/match.h"
#include "store/store.h"

typedef struct sp_game_cache sp_game_cache;

/* NULL when out of memory. */
sp_game_cache *sp_game_cache_new(sp_store *store);
/* NULL is harmless. */
void sp_game_cache_free(sp_game_cache *cache);

/* Drops every game without blocking, since the database may have been put back to an earlier state. */
void sp_game_cache_forget(sp_game_cache *cache);

/* The game `id` at `version` or later. On success the caller has it to itself, and other games wait too, so
 * it must soon call sp_game_cache_release. `arena` is only for reading the store. */
SP_MUST_USE bool sp_game_cache_take(const sp_match **out, sp_game_cache *cache, const sp_id *id,
                                    int64_t version, sp_arena *arena, sp_error *err);
/* The same after `change` was committed, which saves reading its events back. */
SP_MUST_USE bool sp_game_cache_take_changed(const sp_match **out, sp_game_cache *cache,
                                            const sp_game_change *change, sp_arena *arena, sp_error *err);
/* Drops the game if it is finished, and sweeps. */
void sp_game_cache_release(sp_game_cache *cache, const sp_id *id);

/* Drops, from the next small part of the cache, the games that nobody has used for a minute. */
void sp_game_cache_sweep(sp_game_cache *cache, int64_t now_us);

/* Brings any match up to exactly `version`, with no cache. */
SP_MUST_USE bool sp_game_fold(sp_match *match, sp_store *store, const sp_id *id, int64_t version,
                              sp_arena *arena, sp_error *err);

#endif
