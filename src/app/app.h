/* The stored use cases' common ground: the data folder, callers and ids.
 * Calls are safe from many threads. Those that can fail wait on the database, unless they say not. */
#ifndef SP_APP_APP_H
#define SP_APP_APP_H

#include "store/store.h"
#include "system/clock.h"

typedef struct sp_app sp_app;

typedef enum sp_app_use {
    SP_APP_SERVE,  /* sets up a new store, migrates, needs the key files, and locks a SQLite folder */
    SP_APP_SET_UP, /* sets up a new store and migrates; this and those below work beside a running server */
    SP_APP_EDIT,   /* migrates a store that exists */
    SP_APP_READ,   /* changes nothing */
} sp_app_use;

typedef struct sp_app_options {
    const char *folder;
    const char *database; /* a postgresql:// URL, or NULL for SQLite in `folder` */
    sp_app_use use;
    /* Unless NULL, gets what the operator should know, from any thread. */
    void (*warn)(void *context, const char *message);
    void *warn_context;
} sp_app_options;

/* Fails with a message for the operator: another server has the folder, a key file is missing, the schema is
 * newer than the program, the database cannot be reached. */
SP_MUST_USE bool sp_app_open(sp_app **out, const sp_app_options *options, sp_error *err);
/* No other call may be running. NULL is harmless. */
void sp_app_close(sp_app *app);

/* The path of the admin key if this start made it, for the caller to announce; else NULL. */
const char *sp_app_new_admin_key_file(const sp_app *app);

/* Whether the database answers and rulings can be signed. */
SP_MUST_USE bool sp_app_ready(sp_app *app, sp_error *err);

/* True for SQLite, where authentication takes microseconds and may run on a thread that must not wait. */
bool sp_app_is_local(const sp_app *app);

/* A new UUID, version 7. */
sp_id sp_id_new(void);

/* ---- Callers ---- */

/* One bit each, so that a route can name a set. */
typedef enum sp_role {
    SP_ROLE_NONE = 0,
    SP_ROLE_ADMIN = 1,
    SP_ROLE_REFEREE = 2,
    SP_ROLE_CLIENT = 4,
    SP_ROLE_AUDITOR = 8,
    SP_ROLE_SEAT = 16,         /* a seat token, not a key */
    SP_ROLE_SERVICE = 32,      /* the server itself, when time has run out */
    SP_ROLE_RULING_TOKEN = 64, /* reads one ruling and its corrections */
} sp_role;

enum {
    SP_ROLES_KEYS = SP_ROLE_ADMIN | SP_ROLE_REFEREE | SP_ROLE_CLIENT | SP_ROLE_AUDITOR,
    SP_ROLES_READ_ALL = SP_ROLE_ADMIN | SP_ROLE_REFEREE | SP_ROLE_AUDITOR,
    SP_ROLES_CREATE = SP_ROLE_ADMIN | SP_ROLE_REFEREE | SP_ROLE_CLIENT,
    SP_ROLES_OVERRIDE = SP_ROLE_ADMIN | SP_ROLE_REFEREE,
};

/* The players' seats have the values of their colours. */
typedef enum sp_seat { SP_SEAT_NONE, SP_SEAT_BLACK, SP_SEAT_WHITE, SP_SEAT_SPECTATOR } sp_seat;

/* Zeroed is nobody. Holds no secret. */
typedef struct sp_caller {
    sp_role role;
    sp_id id;        /* the key's id; for a token, the game's or the ruling's */
    sp_seat seat;    /* only with SP_ROLE_SEAT */
    uint32_t serial; /* of that seat's token */
    sp_id owner; /* of what a key creates: its own id, or that of the first key of those that it replaces */
} sp_caller;

/* What every use case is given. Its answer lives in `arena`. */
typedef struct sp_call {
    sp_app *app;
    const sp_caller *caller;
    sp_arena *arena;
} sp_call;

/* `admin`, `referee`, `client`, `auditor`, `seat`, `service`; NULL for none. */
const char *sp_role_name(sp_role role);

/* The role of a key, by its name; SP_ROLE_NONE for any other text. */
sp_role sp_role_of_key(sp_text name);

/* Fails with SP_E_FORBIDDEN unless the caller has one of `roles`. `action` follows "to": "manage keys". */
SP_MUST_USE bool sp_caller_require(const sp_caller *caller, unsigned roles, const char *action,
                                   sp_error *err);

/* Who holds `secret`, a key or a seat token. A revocation or replacement counts at once, in every process.
 * Fails with SP_E_UNAUTHORIZED. If the caller `goes_to_game`, whether a seat's token has been replaced is
 * left to sp_games_find, which saves a round trip. */
SP_MUST_USE bool sp_app_authenticate(sp_caller *out, sp_app *app, sp_text secret, bool goes_to_game,
                                     sp_error *err);

/* Fails with SP_E_UNAUTHORIZED unless a seat's token has the serial in force. */
SP_MUST_USE bool sp_caller_check_serial(const sp_caller *caller, int64_t in_force, sp_error *err);

/* Fails with SP_E_UNAUTHORIZED if the key has been revoked, or the token replaced, since it was
 * authenticated. Fills in the `owner`. */
SP_MUST_USE bool sp_app_check_caller(sp_app *app, sp_caller *caller, sp_error *err);

/* Whether `caller` may read what `owner` owns. `game` is the game that it is or belongs to, or
 * empty. Answer SP_E_NOT_FOUND if not. */
bool sp_caller_sees(const sp_caller *caller, const sp_id *owner, const sp_id *game);

/* The `owner` filter of this caller's lists: its `owner`, or NULL if it reads all. */
const char *sp_caller_scope(const sp_caller *caller);

typedef struct sp_token {
    char text[128];
} sp_token;

/* The token of one seat of a game: derived from the key file and `serial`, which is 0 for the first. */
sp_token sp_app_seat_token(const sp_app *app, const sp_id *game, sp_seat seat, uint32_t serial);

/* Always the same too. */
sp_token sp_app_ruling_token(const sp_app *app, const sp_id *ruling);

/* A keyed hash of `message` for other short-lived tickets; `purpose` keeps the uses apart. */
sp_digest sp_app_mac(const sp_app *app, const char *purpose, sp_text message);

/* The retry of a request whose Idempotency-Key is `key`; zeroed if `key.data` is NULL. `parts` are what must
 * be the same in a retry (path, query, body). Does not block. Fails with SP_E_BAD_VALUE for a bad key. */
SP_MUST_USE bool sp_app_retry(sp_retry *out, const sp_app *app, const sp_caller *caller, sp_text key,
                              const sp_text *parts, size_t part_count, sp_error *err);

enum { SP_MAX_LABEL = 256 }; /* bytes */

/* Fails with SP_E_LIMIT if the reference or a name, id or rank is longer. Does not block. */
SP_MUST_USE bool sp_app_check_labels(const char *reference, const sp_personal *personal, sp_error *err);

#endif
