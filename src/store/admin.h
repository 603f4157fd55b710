/* The store as its operator sees it: opening, keys, the log, erasure and copies. See store.h for what holds
 * for every call. */
#ifndef SP_STORE_ADMIN_H
#define SP_STORE_ADMIN_H

#include "store/store.h"

typedef enum sp_store_mode {
    SP_STORE_CREATE, /* makes the database if it is missing, and migrates */
    SP_STORE_WRITE,  /* migrates a database that exists */
    SP_STORE_READ,   /* an older SQLite file is left as it is, and read through a migrated copy */
} sp_store_mode;

/* `target` is a postgresql:// URL or the path of a SQLite file. Fails if the schema is newer than the program
 * or was made by other migrations. */
SP_MUST_USE bool sp_store_open(sp_store **out, const char *target, sp_store_mode mode, sp_error *err);
/* No other call may be running. NULL is harmless. */
void sp_store_close(sp_store *store);

bool sp_store_is_postgresql(const char *target);

/* Sets the key of the personal data, before the store is shared between threads. Without it, reads leave
 * personal data out, and it can be neither written nor erased. */
void sp_store_unlock(sp_store *store, const sp_digest *secret);

/* Where the database is, whether every page of a small one is sound, and whether all of it is. */
typedef enum sp_inspection { SP_INSPECT_FILES, SP_INSPECT_QUICKLY, SP_INSPECT_ALL } sp_inspection;

/* Fails with SP_E_STORE_UNAVAILABLE if the store is damaged or cannot be written to. Once any call has met
 * damage, nothing more is written, since what is acknowledged must be safe. */
SP_MUST_USE bool sp_store_inspect(sp_store *store, sp_inspection depth, sp_error *err);

/* ---- Access keys ---- */

typedef struct sp_key_row {
    sp_id id;
    sp_digest hash;
    char role[16];
    char name[128];                 /* may be empty */
    int64_t created_at, revoked_at; /* 0 if it is not revoked */
    sp_id replaces;                 /* or empty */
    sp_id owner;                    /* the first key of its line; reads give its own id if it replaces none */
} sp_key_row;

/* These two fail with SP_E_NOT_FOUND. Revoking a key again changes nothing. */
SP_MUST_USE bool sp_store_read_key(sp_key_row *out, sp_store *store, const char *id, sp_error *err);
SP_MUST_USE bool sp_store_revoke_key(sp_store *store, const char *id, int64_t at, sp_error *err);
/* Oldest first. */
SP_MUST_USE bool sp_store_list_keys(sp_key_row **out, size_t *count, sp_store *store, sp_arena *arena,
                                    sp_error *err);

/* ---- Signing keys: only their public halves are stored. ---- */

typedef struct sp_signer_row {
    char kid[48];
    uint8_t public_key[32];
    int64_t first_sequence; /* it signs from this ruling until the next key's first */
} sp_signer_row;

/* Oldest first; the last is in force. */
SP_MUST_USE bool sp_store_list_signers(sp_signer_row **out, size_t *count, sp_store *store, sp_arena *arena,
                                       sp_error *err);
/* Puts `signer` in force from the next ruling, which sets its `first_sequence`. */
SP_MUST_USE bool sp_store_add_signer(sp_store *store, sp_signer_row *signer, sp_error *err);

/* ---- A new store ---- */

typedef struct sp_founding {
    sp_key_row admin;
    sp_signer_row signer;
    sp_digest secret_check; /* tells the store's own secret from any other */
} sp_founding;

/* If the store has never been founded, calls `found` and stores what it makes. Of processes that start
 * together only one calls it, and the others wait. */
SP_MUST_USE bool sp_store_found(sp_store *store,
                                bool (*found)(sp_founding *out, void *context, sp_error *err), void *context,
                                sp_error *err);
SP_MUST_USE bool sp_store_read_secret_check(sp_digest *out, sp_store *store, sp_error *err);

/* ---- The log ---- */

/* 0 if there is no ruling. */
SP_MUST_USE bool sp_store_last_sequence(int64_t *out, sp_store *store, sp_error *err);

/* Up to `limit` rulings after the sequence `after`, with only `sequence` and `receipt` filled in. */
SP_MUST_USE bool sp_store_read_log(sp_ruling_page *out, sp_store *store, sp_arena *arena, int64_t after,
                                   size_t limit, sp_error *err);

/* ---- Erasure ---- */

typedef struct sp_erased {
    int64_t rulings, games;
} sp_erased;

typedef struct sp_mentions {
    bool in_grounds, in_original;
} sp_mentions;

typedef struct sp_erasing {
    const char *player; /* a name or id */
    /* Unless NULL, looks for the player in the free text of a game or ruling of other players. */
    bool (*find)(sp_mentions *out, sp_arena *arena, const sp_personal *personal, const char *player,
                 sp_error *err);
} sp_erasing;

/* Wherever a player has this name or id, removes that player's name, id and rank, and the free text that may
 * repeat them: the original file and the grounds. Elsewhere it removes the free text that mentions the
 * player. Returns once no copy is left in a SQLite file or its WAL; if a backup holds that up it fails with
 * SP_E_BUSY, and calling it again finishes the job. */
SP_MUST_USE bool sp_store_erase(sp_erased *out, sp_store *store, const sp_erasing *asked, sp_error *err);

/* ---- Copies of a SQLite store, as of one instant ---- */

/* Writes a new file. */
SP_MUST_USE bool sp_store_back_up(sp_store *store, const char *path, sp_error *err);
/* Fills `to` in one transaction. Fails with SP_E_CONFLICT if it has been founded. */
SP_MUST_USE bool sp_store_copy(sp_store *to, sp_store *from, sp_error *err);

#endif
