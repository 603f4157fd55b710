/* Issuing a ruling, in steps that either compute or wait on the database, so that each can have its kind of
 * thread: check, look up, decide, commit. */
#ifndef SP_APP_RULINGS_ISSUE_H
#define SP_APP_RULINGS_ISSUE_H

#include "app/rulings/draft.h"

/* All of a request but its question. NULL states nothing. */
typedef struct sp_ruling_request {
    const char *reference, *supersedes, *grounds;
    const char *expected; /* the only result that may be signed, as sp_result_name spells it */
    bool is_dry_run;
    bool overrides, penalises;
    bool only_relabels; /* an appeal that names the players or the reference, and nothing of the game */
    sp_retry retry;
} sp_ruling_request;

/* Set the first two members and zero the rest. */
typedef struct sp_issuing {
    sp_call call;
    sp_ruling_request request;
    sp_signed_ruling appealed; /* once it is looked up; an appeal is laid over its question */
    sp_case question;          /* set by the caller before deciding, as is `original` */
    sp_text original;          /* the file that the game came in, or empty */
    sp_ruling ruling;          /* once it is decided */
    sp_unsigned_ruling drafted;
    bool is_retry;     /* an earlier request has issued `row` */
    sp_ruling_row row; /* once it is committed, or found to have been */
    sp_token token;    /* of that row */
} sp_issuing;

/* Whether the caller may make the request. */
SP_MUST_USE bool sp_issuing_check(sp_issuing *issuing, sp_error *err);
/* Finds the first answer to a retry, and the ruling that an appeal is against. Blocks only for those. */
SP_MUST_USE bool sp_issuing_look_up(sp_issuing *issuing, sp_error *err);
/* Asks the referee, which may take milliseconds. A retry, or an appeal that only relabels, recalls what was
 * signed instead. */
SP_MUST_USE bool sp_issuing_decide(sp_issuing *issuing, sp_error *err);
/* Signs and stores the ruling. Blocks. Not for a dry run. */
SP_MUST_USE bool sp_issuing_commit(sp_issuing *issuing, bool may_wait, sp_error *err);

/* The findings that a decided appeal carries over, as JSON members; empty if it was judged. */
sp_text sp_issuing_carried_findings(const sp_issuing *issuing);

#endif
