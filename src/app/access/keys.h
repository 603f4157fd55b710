/* Managing access keys and the signing key, and erasing a player. */
#ifndef SP_APP_KEYS_H
#define SP_APP_KEYS_H

#include "app/app.h"
#include "receipt/signature.h"
#include "store/admin.h"

/* Whoever can run a command on the data folder. */
extern const sp_caller sp_operator;

typedef struct sp_new_key {
    sp_key_row row;
    sp_token secret; /* shown this once, or again to a retry */
} sp_new_key;

typedef struct sp_key_request {
    const char *role;
    const char *name;     /* a note of whose key it is, or NULL */
    const char *replaces; /* the id of a key whose games and rulings it is to own too, or NULL */
    sp_retry retry;
} sp_key_request;

/* Fails with SP_E_BAD_VALUE for a bad role, name or id. */
SP_MUST_USE bool sp_keys_create(sp_new_key *out, sp_app *app, const sp_caller *caller,
                                const sp_key_request *request, sp_error *err);
SP_MUST_USE bool sp_keys_list(sp_key_row **out, size_t *count, sp_app *app, sp_arena *arena,
                              const sp_caller *caller, sp_error *err);
SP_MUST_USE bool sp_keys_read_own(sp_key_row *out, sp_app *app, const sp_caller *caller, sp_error *err);
SP_MUST_USE bool sp_keys_revoke(sp_key_row *out, sp_app *app, const sp_caller *caller, const char *id,
                                sp_error *err);

typedef struct sp_rotation {
    char kid[48];
    int64_t first_sequence;
} sp_rotation;

/* Replaces the signing key, even a lost one. Servers that share the folder pick the new one up. */
SP_MUST_USE bool sp_keys_rotate(sp_rotation *out, sp_app *app, sp_error *err);

/* Every key that has signed for the store, oldest first. */
SP_MUST_USE bool sp_keyring_public_keys(sp_key_set *out, sp_app *app, sp_arena *arena, sp_error *err);

/* As sp_store_erase. */
SP_MUST_USE bool sp_app_erase(sp_erased *out, sp_app *app, const sp_caller *caller, const char *player,
                              sp_error *err);

#endif
