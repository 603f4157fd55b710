/* What the use cases of stored games share: finding a game, and writing its state. */
#ifndef SP_APP_GAME_STATE_H
#define SP_APP_GAME_STATE_H

#include "app/games/cache.h"
#include "app/games/games.h"

sp_game_cache *sp_games_cache(sp_app *app);

/* The row of the call's game. Fails with SP_E_NOT_FOUND also if the caller may not see it. */
SP_MUST_USE bool sp_game_find(sp_game_row *out, const sp_game_call *call, sp_error *err);

/* The members of a game's state. Of `row`, it uses only the id, the reference and the players. */
SP_MUST_USE bool sp_game_put_state_members(sp_buf *out, const sp_game_call *call, const sp_game_row *row,
                                           const sp_match *match, sp_error *err);
/* The same as one value. On failure it writes nothing. */
bool sp_game_put_state(sp_buf *out, const char *key, const sp_game_call *call, const sp_game_row *row,
                       const sp_match *match, sp_error *err);
/* The same from the cache, at the row's version or later. */
bool sp_game_put_current_state(sp_buf *out, const char *key, const sp_game_call *call, const sp_game_row *row,
                               sp_error *err);

#endif
