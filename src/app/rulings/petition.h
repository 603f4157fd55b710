/* A request for a ruling, in steps that either compute or wait on the database, so that each can have its
 * kind of thread: read, look up (if needed), decide, issue. */
#ifndef SP_APP_PETITION_H
#define SP_APP_PETITION_H

#include "app/rulings/draft.h"
#include "wire/answer.h"

/* Set the first five members and zero the rest. What they point to must outlive it. */
typedef struct sp_petition {
    sp_app *app;
    sp_arena *arena;
    const sp_caller *caller;
    sp_input input;
    sp_retry retry;

    bool is_dry_run;
    bool is_retry;        /* an earlier request has issued `ruling` */
    sp_ruling_row ruling; /* once it is issued, or found to have been */
    sp_answer answer;     /* once it is decided */

    sp_fields fields;
    const char *reference, *supersedes, *grounds;
    sp_payload appealed;
    sp_draft draft;
} sp_petition;

/* Decodes the request, and checks that the caller may make it. */
SP_MUST_USE bool sp_petition_read(sp_petition *petition, sp_error *err);

bool sp_petition_needs_look_up(const sp_petition *petition);
/* Finds the first answer to a retry, and the ruling that an appeal is against. Blocks. */
SP_MUST_USE bool sp_petition_look_up(sp_petition *petition, sp_error *err);

/* Asks the referee. May take milliseconds. */
SP_MUST_USE bool sp_petition_decide(sp_petition *petition, sp_error *err);

/* Signs and stores the ruling. Blocks. Not for a dry run. */
SP_MUST_USE bool sp_petition_issue(sp_petition *petition, sp_error *err);

/* The JSON answer: the first one for a retry, and one with no id or receipt for a dry run. */
void sp_petition_put(sp_buf *out, const sp_petition *petition);

#endif
