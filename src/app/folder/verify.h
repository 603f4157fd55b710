/* Verifying a store. These fail as the calls of receipt/verifier.h do. */
#ifndef SP_APP_FOLDER_VERIFY_H
#define SP_APP_FOLDER_VERIFY_H

#include "app/app.h"
#include "receipt/verifier.h"

/* Trusts the signing keys that the store lists. */
SP_MUST_USE bool sp_verifier_trust_store(sp_verifier *verifier, sp_app *app, sp_error *err);
/* Adds its log, and checks that each row and game is as it was signed. */
SP_MUST_USE bool sp_verifier_add_store(sp_verifier *verifier, sp_app *app, sp_error *err);

#endif
