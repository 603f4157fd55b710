/* One adjudication in progress, and its steps. Each step fails only as sp_referee_adjudicate does. */
#ifndef SP_REFEREE_ADJUDICATION_H
#define SP_REFEREE_ADJUDICATION_H

#include "referee/counting.h"
#include "referee/scoring.h"
#include "referee/tuning.h"
#include "shinpan/ruling.h"

typedef struct sp_adjudication {
    sp_ruling *ruling;
    const sp_case *question;
    sp_arena *arena;
    sp_error *err;
    sp_validation replay;
    sp_marks marks;               /* as the disputes leave them */
    sp_points claimed[SP_COLORS]; /* each stated claim, as whole chains */
    bool must_play_on;            /* over an unsettled group */
    sp_color claimant;            /* who calls that group dead */
} sp_adjudication;

static inline const sp_state *sp_final_state(const sp_adjudication *task)
{
    return task->replay.state;
}

/* Keeps the first reason that it is given. */
static inline void sp_call_person(sp_adjudication *task, const char *reason)
{
    if (!task->ruling->needs_person)
        task->ruling->needs_person = reason;
}

/* disputes.c: sets the ruling's disputes, and the marks. */
SP_MUST_USE bool sp_settle_disputes(sp_adjudication *task);

/* disputes.c: replaces the marks with a referee's, and records where they differ. */
SP_MUST_USE bool sp_overrule_disputes(sp_adjudication *task, const sp_points *dead);

/* audit.c: compares the recorded result with the outcome. `checked` is false if the outcome only repeats it.
 */
SP_MUST_USE bool sp_audit_result(sp_adjudication *task, bool checked);

/* explain.c: appends a sentence to the explanation. */
SP_MUST_USE bool sp_say(sp_adjudication *task, const char *format, ...) SP_PRINTF(2, 3);

/* explain.c: sets the dispute's message. */
SP_MUST_USE bool sp_describe_dispute(sp_adjudication *task, sp_dispute *dispute);

/* explain.c: describes each dispute, and says so. */
SP_MUST_USE bool sp_say_disputes(sp_adjudication *task);

/* explain.c: the finishing moves, the totals and what is still open. */
SP_MUST_USE bool sp_say_count(sp_adjudication *task);

/* explain.c: `Black wins by 3.5 points`, `there is no result`; for use inside a sentence. */
sp_sentence sp_result_phrase(sp_result result);

/* explain.c: `white stone at A3`, `black group of 5 stones at D4`. */
sp_sentence sp_group_phrase(const sp_board *board, const sp_points *stones);

#endif
