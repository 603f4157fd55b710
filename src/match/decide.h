/* What a command does to a stored game. Deciding is pure: it yields events or a refusal, and changes nothing.
 */
#ifndef SP_MATCH_DECIDE_H
#define SP_MATCH_DECIDE_H

#include "match/match.h"

typedef enum sp_action_type {
    SP_ACTION_MOVE,
    SP_ACTION_UNDO,
    SP_ACTION_DECLINE_UNDO,
    SP_ACTION_MARK,
    SP_ACTION_ACCEPT,
    SP_ACTION_RESUME,
    SP_ACTION_RESIGN,
    SP_ACTION_ADJUDICATE,
    SP_ACTION_END,
    SP_ACTION_PAUSE,
    SP_ACTION_UNPAUSE,
    SP_ACTION_EXPIRE, /* the service acts on a deadline, if `arrived` has reached one */
} sp_action_type;

/* A command. Zeroed fields state nothing. */
typedef struct sp_action {
    sp_action_type type;
    sp_actor actor;
    int64_t at;              /* the time of day, which is only recorded */
    int64_t arrived, uptime; /* in uptime: when it came, and when it is being decided */
    int version;             /* the one that the caller saw */
    sp_point point;          /* move */
    int move_number;         /* move; for an undo, the move to go back to */
    sp_dead_list dead;       /* mark and accept; for adjudicate, a referee's own list */
    sp_result result;        /* end; for adjudicate, a referee's own result */
    sp_result expected;      /* end and adjudicate: refuse to do anything but rule so */
    bool aborts;             /* end, in place of a result */
} sp_action;

typedef struct sp_decision {
    sp_event events[3];
    size_t event_count;    /* 0 if the command has been carried out already, as when it is resent */
    sp_standing standing;  /* after the events */
    sp_game_origin origin; /* of the game, for encoding them */
    /* Unless NULL, the last event finishes the game on this ruling, and the caller gives it the ruling's id.
     */
    const sp_case *question;
    const sp_ruling *ruling;
    /* Only after SP_E_ILLEGAL_MOVE: the move, and a board of the right size for its name. */
    sp_violation violation;
    const sp_board *board;
} sp_decision;

/* The first events of a game that starts from `query`, which must be legal. Of `action` it takes the actor
 * and the times. `*warnings` gets the defaults and repairs. All of the answer lives in `arena`. Fails as
 * sp_referee_score does. */
SP_MUST_USE bool sp_match_open(sp_decision *out, sp_warnings *warnings, const sp_query *query,
                               const sp_conditions *conditions, const sp_action *action, sp_arena *arena,
                               sp_error *err);

/* The answer lives in `arena`, and its question points into `match`. Refusals: SP_E_STALE, SP_E_WRONG_PHASE,
 * SP_E_CONFLICT, SP_E_ILLEGAL_MOVE, SP_E_FORBIDDEN, SP_E_BAD_VALUE, SP_E_BAD_DEAD and SP_E_LIMIT. */
SP_MUST_USE bool sp_match_decide(sp_decision *out, const sp_match *match, const sp_action *action,
                                 sp_arena *arena, sp_error *err);

/* Whether deciding may run the model or a search, which take milliseconds and not microseconds. */
bool sp_action_is_slow(const sp_action *action, const sp_match *match);

#endif
