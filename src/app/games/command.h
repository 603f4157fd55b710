/* Changing a stored game, in steps that either compute or wait on the database: load, decide, commit. Nothing
 * is locked meanwhile; if another command gets in first, the store refuses the events and this one starts
 * again. */
#ifndef SP_APP_GAMES_COMMAND_H
#define SP_APP_GAMES_COMMAND_H

#include "app/games/changes.h"
#include "app/games/uptime.h"

/* Set the first two members and zero the rest. */
typedef struct sp_game_command {
    sp_call call;
    sp_retry retry;
    sp_stored_game game; /* as it was loaded, and after the commit as it then is */
    sp_action action; /* set by the caller before deciding; its actor needs only the colour that was named */
    sp_decision decision;
    bool is_retry; /* an earlier request did it, and `game` is as that left it */
    int lost_races;
    bool has_arrived; /* at the uptime `arrived`; if not, it counts from when it is decided */
    int64_t arrived;
    sp_hold hold;
} sp_game_command;

/* For a command that would stop a clock, as soon as it arrives: no deadline that it met is enforced until it
 * is released, which it must be. They need only `call.app`, and do not block. */
void sp_game_command_hold(sp_game_command *command, const char *id);
void sp_game_command_release(sp_game_command *command);

/* Fails as sp_games_find does, or with SP_E_FORBIDDEN. */
SP_MUST_USE bool sp_game_command_load(sp_game_command *command, const char *id, sp_error *err);
/* Does not block, but see sp_action_is_slow. Fails as sp_match_decide does. */
SP_MUST_USE bool sp_game_command_decide(sp_game_command *command, sp_error *err);
/* For a decision that has events. Fails with SP_E_STALE if the command must be loaded again. */
SP_MUST_USE bool sp_game_command_commit(sp_game_command *command, sp_error *err);

typedef struct sp_new_game {
    sp_query query;
    sp_conditions conditions;
    const char *reference; /* or NULL */
    sp_text original;      /* the file that it came in, or empty */
    sp_warnings warnings;  /* set by deciding: the defaults and repairs */
} sp_new_game;

/* In place of loading and deciding, for a game that is to be created. Does not block, but a game that has
 * stopped may take milliseconds. */
SP_MUST_USE bool sp_game_command_create(sp_game_command *command, sp_new_game *game, sp_error *err);

#endif
