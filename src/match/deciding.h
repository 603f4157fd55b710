/* What the parts of sp_match_decide share. */
#ifndef SP_MATCH_DECIDING_H
#define SP_MATCH_DECIDING_H

#include "match/decide.h"

typedef struct sp_deciding {
    sp_decision *decision;
    const sp_match *match; /* NULL while the game is being created */
    const sp_action *action;
    sp_arena *arena;
    sp_error *err;
} sp_deciding;

/* Adds an event by the command's actor, for the caller to fill in. */
sp_event *sp_emit(const sp_deciding *task, sp_event_type type);

/* Refuses the command with SP_E_WRONG_PHASE, saying that `deed` is not possible now. */
bool sp_refuse_in_phase(const sp_deciding *task, const char *deed);

/* clocking.c */

/* Gives a decision that has events its standing, and those their clocks. While the game is being created,
 * `match` has only its `state`. */
void sp_conclude(const sp_deciding *task, const sp_match *match);
/* Whether the command came once the game's deadline had passed; and the refusal for that. */
bool sp_is_overdue(const sp_deciding *task);
bool sp_refuse_as_overdue(const sp_deciding *task);

/* ending.c: from the stop of play to the ruling. */

/* The game so far as a question for the referee; NULL for lack of memory, with the error set. */
sp_case *sp_question_so_far(const sp_deciding *task);
/* Follows the last move of `question` with what it brings about: marking, the end of the game, or nothing. */
bool sp_decide_sequel(const sp_deciding *task, sp_case *question, bool play_stops);

bool sp_decide_mark(const sp_deciding *task);
bool sp_decide_accept(const sp_deciding *task);
bool sp_decide_resume(const sp_deciding *task);
bool sp_decide_adjudicate(const sp_deciding *task);
bool sp_decide_resign(const sp_deciding *task);
bool sp_decide_end(const sp_deciding *task);
bool sp_decide_expire(const sp_deciding *task);

#endif
