/* What the use cases share. */
#ifndef SP_APP_PARTS_H
#define SP_APP_PARTS_H

#include <pthread.h>

#include "app/access/keys.h"
#include "app/games/options.h"
#include "app/games/uptime.h"
#include "system/files.h"

/* The files of a data folder. */
#define SP_DATABASE_FILE "shinpan.db"
#define SP_ADMIN_KEY_FILE "admin.key"
#define SP_SIGNING_KEY_FILE "signing.key"
#define SP_SECRET_KEY_FILE "secret.key"
#define SP_FOUNDING_FILE "being-set-up"
#define SP_BACKUP_FILE "backup.txt"
#define SP_SIGNED_FILE "last-signed.txt"
#define SP_REVOKED_FILE "revoked-keys.txt"
#define SP_MOVED_FILE "moved-to-postgresql"

struct sp_app {
    char *folder;
    sp_store *store;
    bool is_local;
    int folder_lock; /* or -1 */
    sp_path new_admin_key_file;
    sp_digest secret; /* behind seat tokens, retries and the personal data */
    pthread_mutex_t signer_lock;
    sp_signer signer; /* the last that was used */
    struct {
        char kid[48];
        int64_t sequence;
    } last_signed; /* as this folder knows it; under `signer_lock` */
    void (*warn)(void *context, const char *message);
    void *warn_context;
    /* Set by sp_games_serve: */
    sp_games_options games_options;
    struct sp_game_cache *games;
    sp_uptime uptime;
    struct sp_timer *timer;
};

/* ---- folder/files.c ---- */

bool sp_app_has_file(const sp_app *app, const char *name);
void sp_app_warn(const sp_app *app, const char *format, ...) SP_PRINTF(2, 3);

/* Keeps servers off a SQLite folder until `app` is closed. */
SP_MUST_USE bool sp_app_lock_folder(sp_app *app, sp_error *err);

/* ---- keyring.c: the key files ---- */

/* Gives a new store its key files and first keys; leaves any other alone. */
SP_MUST_USE bool sp_keyring_found(sp_app *app, sp_error *err);
/* Reads the secret, checks that it is this store's, and unlocks the personal data. */
SP_MUST_USE bool sp_keyring_unlock(sp_app *app, sp_error *err);
/* The key that signs now. Fails unless this folder has it. */
SP_MUST_USE bool sp_keyring_in_force(sp_public_key *out, sp_app *app, sp_error *err);
/* The key `kid`, from the file if it is not the last that was used: another process may have rotated it. */
SP_MUST_USE bool sp_keyring_signer(sp_signer *out, sp_app *app, const char *kid, sp_error *err);

/* ---- restore.c: noticing that the database has been put back to an earlier state ---- */

/* Before serving: checks the key files, unlocks the personal data, and mends and reports what a restore has
 * undone. */
SP_MUST_USE bool sp_restore_mend(sp_app *app, sp_error *err);
/* Fails with SP_E_STORE_UNAVAILABLE if the key `kid` is known to have signed a ruling with this sequence. */
SP_MUST_USE bool sp_restore_check_unsigned(sp_app *app, const char *kid, int64_t sequence, sp_error *err);
/* The same for the next ruling of the store. */
SP_MUST_USE bool sp_restore_check_log(sp_app *app, const char *kid, sp_error *err);
/* These keep notes beside the key files, which a restore of the database leaves alone. */
void sp_restore_note_signed(sp_app *app, int64_t sequence);
void sp_restore_note_revoked(const sp_app *app, const sp_id *key);

/* ---- callers.c ---- */

/* The text of the key with this id and secret. */
sp_token sp_key_text(const sp_id *id, const sp_digest *secret);
sp_id sp_key_id_new(void);
/* The id and hash of the key `text`; the rest is zeroed. False if it does not look like a key. */
SP_MUST_USE bool sp_key_row_of(sp_key_row *out, sp_text text);

#endif
