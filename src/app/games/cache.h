/* Folded games, kept so that move 300 costs little more than move 3. The store alone is the truth: events
 * never change, so a copy from here only has to catch up with it. Safe from many threads; no call blocks for
 * long. */
#ifndef SP_APP_GAMES_CACHE_H
#define SP_APP_GAMES_CACHE_H

#include "base/id.h"
#include "match/match.h"

typedef struct sp_game_cache sp_game_cache;

/* Past `most_bytes` it drops the games that were used least recently. NULL when out of memory. */
sp_game_cache *sp_game_cache_new(size_t most_bytes);
/* NULL is harmless. */
void sp_game_cache_free(sp_game_cache *cache);

/* Drops every game, since the database may have been put back to an earlier state. */
void sp_game_cache_forget(sp_game_cache *cache);

/* The caller's own copy in `arena`, which is empty if the game is not kept. Fails only for lack of memory. */
SP_MUST_USE bool sp_game_cache_copy(sp_match *out, sp_game_cache *cache, const sp_id *id, sp_arena *arena,
                                    sp_error *err);
/* Keeps a copy, unless it has a later one. A finished game is dropped instead. */
void sp_game_cache_keep(sp_game_cache *cache, const sp_id *id, const sp_match *match);

#endif
