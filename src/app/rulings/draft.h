/* A ruling that is ready to be signed and stored. */
#ifndef SP_APP_DRAFT_H
#define SP_APP_DRAFT_H

#include "receipt/payload.h"

/* It points into itself, so it must stay where it is. */
typedef struct sp_draft {
    sp_ruling_change change; /* for sp_store_commit */
    sp_app *app;
    sp_arena *arena;
    sp_text members; /* of the payload, after its link */
} sp_draft;

/* Fills in the issuer and hashes of `particulars` from `caller` and `personal`. Does not block. */
SP_MUST_USE bool sp_draft_write(sp_draft *out, sp_app *app, sp_arena *arena, const sp_caller *caller,
                                sp_particulars particulars, const sp_personal *personal,
                                const sp_case *question, const sp_ruling *ruling, sp_error *err);

#endif
