/* A ruling that is ready to be signed and stored. */
#ifndef SP_APP_RULINGS_DRAFT_H
#define SP_APP_RULINGS_DRAFT_H

#include "app/app.h"
#include "receipt/payload.h"

/* It points into itself, so it must stay where it is. */
typedef struct sp_unsigned_ruling {
    sp_ruling_change change; /* for sp_store_commit */
    sp_call call;
    sp_draft draft;
} sp_unsigned_ruling;

/* Fills in the issuer and hashes of `provenance` from the caller and `personal`. Does not block. */
SP_MUST_USE bool sp_rulings_draft(sp_unsigned_ruling *out, const sp_call *call, sp_provenance provenance,
                                  const sp_personal *personal, const sp_case *question,
                                  const sp_ruling *ruling, sp_error *err);

typedef struct sp_signed_ruling {
    sp_ruling_row row;
    sp_payload payload;
} sp_signed_ruling;

/* The same for a ruling that repeats the decision of `earlier`, which sp_ruling_recall has made `recalled`.
 */
SP_MUST_USE bool sp_rulings_carry_over(sp_unsigned_ruling *out, const sp_call *call, sp_provenance provenance,
                                       const sp_personal *personal, const sp_signed_ruling *earlier,
                                       const sp_ruling *recalled, sp_error *err);

#endif
