/* A ruling as the API answers it, against its receipt. */
#ifndef SP_RECEIPT_ANSWER_H
#define SP_RECEIPT_ANSWER_H

#include "receipt/payload.h"

/* The members that a receipt could not vouch for, as a list for a sentence. Zeroed is empty. */
typedef struct sp_unchecked {
    char names[1024];
} sp_unchecked;

/* Adds `name`, unless it is there. */
void sp_unchecked_add(sp_unchecked *unchecked, const char *name);

/* Checks each member that is signed or follows from what is, and adds the others to `unchecked`. The answer
 * may have been printed anew, and may have lost or gained members. Fails with SP_E_NOT_VERIFIED and a phrase.
 */
SP_MUST_USE bool sp_answer_check(sp_unchecked *unchecked, sp_json answer, const sp_payload *payload,
                                 sp_arena *arena, sp_error *err);

#endif
