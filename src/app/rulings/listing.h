/* A ruling as a row of the CSV. The cells that never change are stored with it, so that an export reads no
 * receipt or report; a release that changes them needs a migration that empties the tables of 0003. */
#ifndef SP_APP_RULINGS_LISTING_H
#define SP_APP_RULINGS_LISTING_H

#include "app/app.h"
#include "receipt/payload.h"

/* `needs_person` may be NULL. Fails only for lack of memory. */
SP_MUST_USE bool sp_listing_of(sp_listing *out, sp_arena *arena, const sp_provenance *provenance,
                               const sp_terms *terms, sp_outcome outcome, const char *needs_person,
                               sp_error *err);
/* The same from what was stored. */
SP_MUST_USE bool sp_listing_of_signed(sp_listing *out, sp_arena *arena, const sp_payload *payload,
                                      sp_text report, sp_error *err);

/* Before serving: lets the filters find the rulings that an earlier release stored. */
SP_MUST_USE bool sp_rulings_index(sp_app *app, sp_error *err);

extern const char sp_listing_header[];
/* `ruling` needs only what sp_filter.only_summaries reads. */
void sp_listing_add_row(sp_buf *out, const sp_ruling_row *ruling);

#endif
