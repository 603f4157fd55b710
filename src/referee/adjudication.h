/* One adjudication in progress, and its steps. Each step fails only as sp_referee_adjudicate does. */
#ifndef SP_REFEREE_ADJUDICATION_H
#define SP_REFEREE_ADJUDICATION_H

#include "referee/doubts/doubts.h"
#include "referee/scoring.h"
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

/* explain.c: the dead stones, the finishing moves and the totals. */
SP_MUST_USE bool sp_say_count(sp_adjudication *task);

/* explain.c: the doubts that could change the winner. */
SP_MUST_USE bool sp_say_doubts(sp_adjudication *task);

/* priority.c: sets `needs_person` and `priority`, once all else is known. */
void sp_rank_ruling(sp_ruling *ruling);

#endif
