/* From a caller to a game's actor, and from a decision to what is stored. Neither blocks. */
#ifndef SP_APP_GAMES_CHANGES_H
#define SP_APP_GAMES_CHANGES_H

#include "app/games/games.h"
#include "match/decide.h"

/* The server itself. */
extern const sp_caller sp_service_caller;

/* `color` is the seat that a key acts for, if any. */
sp_actor sp_actor_of(const sp_caller *caller, sp_color color);

/* For a decision that has events, and follows version `based_on`. Fails only for lack of memory. */
SP_MUST_USE bool sp_game_change_of(sp_game_change *out, const sp_game_row *row, int64_t based_on,
                                   const sp_decision *decision, sp_arena *arena, sp_error *err);

#endif
