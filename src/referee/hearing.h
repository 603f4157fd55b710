/* One adjudication in progress, and its steps. Each step fails only as sp_referee_adjudicate does. */
#ifndef SP_REFEREE_HEARING_H
#define SP_REFEREE_HEARING_H

#include "shinpan/ruling.h"

typedef struct sp_hearing {
    sp_ruling *ruling;
    const sp_case *question;
    sp_arena *arena;
    sp_error *err;
    sp_points claimed[SP_COLORS]; /* each stated claim, as whole chains */
    size_t replay_warnings;       /* how many of the warnings came before any count */
    bool must_play_on;            /* over an unsettled group */
    sp_color claimant;            /* who calls that group dead */
} sp_hearing;

static inline const sp_state *sp_hearing_state(const sp_hearing *hearing)
{
    return hearing->ruling->score.replay.state;
}

/* Keeps the first reason that it is given. */
static inline void sp_call_person(sp_hearing *hearing, const char *reason)
{
    if (!hearing->ruling->needs_person)
        hearing->ruling->needs_person = reason;
}

/* disputes.c: sets the ruling's disputes, and its score's dead stones and assessment. */
SP_MUST_USE bool sp_settle_disputes(sp_hearing *hearing);

/* disputes.c: replaces the score's dead stones with a referee's, and records where they differ. */
SP_MUST_USE bool sp_overrule_disputes(sp_hearing *hearing, const sp_points *dead);

/* audit.c: compares the recorded result with the outcome. `checked` is false if the outcome only repeats it.
 */
SP_MUST_USE bool sp_audit_result(sp_hearing *hearing, bool checked);

/* explain.c: appends a sentence to the explanation. */
SP_MUST_USE bool sp_say(sp_hearing *hearing, const char *format, ...) SP_PRINTF(2, 3);

/* explain.c: sets the dispute's message. */
SP_MUST_USE bool sp_describe_dispute(sp_hearing *hearing, sp_dispute *dispute);

/* explain.c: describes each dispute, and says so. */
SP_MUST_USE bool sp_say_disputes(sp_hearing *hearing);

/* explain.c: the finishing moves, the totals and what is still open. */
SP_MUST_USE bool sp_say_count(sp_hearing *hearing);

/* explain.c: `Black wins by 3.5 points`, `there is no result`; for use inside a sentence. */
sp_sentence sp_result_phrase(sp_result result);

/* explain.c: `white stone at A3`, `black group of 5 stones at D4`. */
sp_sentence sp_group_phrase(const sp_board *board, const sp_points *stones);

#endif
