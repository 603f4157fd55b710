/* What is stored, as named operations on SQLite or PostgreSQL. It knows ids and bytes, and nothing of Go.
 *
 * Every call blocks, is safe from many threads, and holds across processes. Results live in the arena that
 * the call is given, and strings and texts in them end with a NUL. Any call can fail with
 * SP_E_STORE_UNAVAILABLE, SP_E_STORE_FULL, SP_E_NO_MEMORY or SP_E_SYSTEM. */
#ifndef SP_STORE_STORE_H
#define SP_STORE_STORE_H

#include "base/codes.h"
#include "base/id.h"

typedef struct sp_store sp_store;

/* ---- Personal data: kept apart from events and receipts, so that it can be erased. ---- */

/* NULL where unknown or erased. */
typedef struct sp_person {
    const char *name, *id, *rank;
} sp_person;

typedef struct sp_personal {
    sp_person black, white;
    const char *grounds; /* of an appeal or a penalty */
    sp_text original;    /* the uploaded file; left empty by reads, see sp_store_read_original */
    bool is_damaged;     /* set by a read that found the stored bytes altered, and so left them out */
} sp_personal;

/* Takes each name, id and rank that `personal` lacks from `earlier`, by the same player if the colours have
 * been swapped. Does not block. */
void sp_personal_complete(sp_personal *personal, const sp_personal *earlier);

/* ---- Games: a listing row, and events numbered from 1 that never change. ---- */

typedef struct sp_game_row {
    int64_t number; /* the cursor: rises in the order of commits */
    sp_id id;
    sp_id owner;     /* the key that created it, or the first of those that it replaces */
    int64_t version; /* how many events it has */
    const char *phase;
    unsigned waiting; /* the players that it waits for: 1 for Black, 2 for White */
    bool needs_referee;
    const char *reference;          /* or NULL */
    int64_t created_at, updated_at; /* milliseconds since 1970 */
    sp_personal personal;
} sp_game_row;

/* The bytes of consecutive events. They must name no player. */
typedef struct sp_events {
    const sp_text *items;
    size_t count;
} sp_events;

/* Fails with SP_E_NOT_FOUND. */
SP_MUST_USE bool sp_store_read_game(sp_game_row *out, sp_store *store, sp_arena *arena, const char *id,
                                    sp_error *err);

/* Events `after` + 1 onwards, at most `limit` of them (0: all). An unknown game has none. */
SP_MUST_USE bool sp_store_read_events(sp_events *out, sp_store *store, sp_arena *arena, const char *game,
                                      int64_t after, size_t limit, sp_error *err);

/* ---- Rulings: numbered from 1 with no gap, and never changed. ---- */

/* A ruling that stands for the same reference and players as another, and has a different result. */
typedef struct sp_rival {
    int64_t sequence;
    sp_id id, owner;
} sp_rival;

typedef struct sp_ruling_row {
    int64_t sequence;
    sp_id id;
    sp_id owner;
    int64_t issued_at;     /* milliseconds since 1970; falls only if the clock was put back by seconds */
    const char *reference; /* or NULL */
    sp_id game, supersedes;
    sp_text receipt;
    sp_text report; /* the answer's JSON, without what this row holds */
    sp_personal personal;
    sp_id superseded_by, current; /* the next correction and the last; both empty if there is none */
    sp_text cells;                /* of its listing; empty if it has none */
    bool has_false_summary;       /* a CSV would lack it, or give it another id, time or correction */
    sp_rival *rivals;             /* oldest first */
    size_t rival_count;
} sp_ruling_row;

/* What lists need to know of a ruling's outcome. */
typedef struct sp_listing {
    sp_text cells; /* kept for sp_filter.only_summaries */
    bool needs_person;
    /* Two rulings are rivals if they differ in either. With no `winner` it has no rival, and with no `result`
     * only the winner counts. */
    const char *winner, *result;
} sp_listing;

/* Fails with SP_E_NOT_FOUND. */
SP_MUST_USE bool sp_store_read_ruling(sp_ruling_row *out, sp_store *store, sp_arena *arena, const char *id,
                                      sp_error *err);

/* Of a ruling that has just been committed. Other reads fill these in by themselves. */
SP_MUST_USE bool sp_store_read_rivals(sp_ruling_row *ruling, sp_store *store, sp_arena *arena, sp_error *err);

/* Whether `later` is `earlier`, or one of the corrections that come after it. */
SP_MUST_USE bool sp_store_ruling_follows(bool *out, sp_store *store, sp_arena *arena, const sp_id *later,
                                         const sp_id *earlier, sp_error *err);

/* Files the rulings that an earlier release stored. Until then no filter but `game` finds them, and no ruling
 * can be added. Needs the secret key. */
typedef bool sp_lister(sp_listing *out, sp_arena *arena, const sp_ruling_row *ruling, sp_error *err);
SP_MUST_USE bool sp_store_index_rulings(sp_store *store, sp_lister *list, sp_error *err);

typedef enum sp_stored_kind { SP_STORED_RULING, SP_STORED_GAME } sp_stored_kind;

/* The file of the ruling with this sequence, or the game with this number. Empty if none is kept. */
SP_MUST_USE bool sp_store_read_original(sp_text *out, sp_store *store, sp_arena *arena, sp_stored_kind kind,
                                        int64_t number, sp_error *err);

/* ---- Lists ---- */

typedef enum sp_wish { SP_EITHER, SP_WITH, SP_WITHOUT } sp_wish;

/* Zeroed fields do not filter. */
typedef struct sp_filter {
    const char *owner;
    const char *reference;
    const char *player;   /* the exact name or id of either player */
    const char *phase;    /* games only */
    const char *game;     /* rulings only */
    int64_t since, until; /* rulings only: since <= issued_at < until */
    int64_t after;        /* a game's number or a ruling's sequence */
    size_t limit;         /* at least 1 */
    bool newest_first;    /* `after` then counts down, and 0 starts with the newest */
    /* Games only: */
    const char *waiting_for; /* a player's exact name or id */
    bool needs_referee, needs_no_referee;
    /* Rulings only: */
    const char *reference_prefix;
    const char *player_name; /* words, all of which one player's name has (words.h) */
    int64_t sequence;
    sp_wish needs_person, conflicting; /* with an `owner`, only its own rulings count as rivals */
    bool only_current;
    bool only_summaries; /* reads just `sequence`, `id`, `issued_at`, `personal`, `superseded_by`, `cells` and
                            the rivals */
} sp_filter;

/* `next` is the `after` of the following page, or 0 on the last. A page of large rulings may be short. */
typedef struct sp_game_page {
    sp_game_row *items;
    size_t count;
    int64_t next;
} sp_game_page;

typedef struct sp_ruling_page {
    sp_ruling_row *items;
    size_t count;
    int64_t next;
} sp_ruling_page;

SP_MUST_USE bool sp_store_list_games(sp_game_page *out, sp_store *store, sp_arena *arena,
                                     const sp_filter *filter, sp_error *err);
SP_MUST_USE bool sp_store_list_rulings(sp_ruling_page *out, sp_store *store, sp_arena *arena,
                                       const sp_filter *filter, sp_error *err);

/* ---- Retries. No reply is stored: the first answer is rebuilt from what the request made. ---- */

/* An Idempotency-Key, from sp_app_retry. Zeroed means that the request has none. */
typedef struct sp_retry {
    bool stated;
    sp_digest key, request;
} sp_retry;

/* What the first request with that key made. */
typedef struct sp_earlier {
    bool found;
    sp_id id;        /* the game if the change created one, else the ruling or key */
    int64_t version; /* the new game's version after the change, or the seat's serial */
} sp_earlier;

/* Finds nothing for a zeroed `retry`. Fails with SP_E_IDEMPOTENCY_MISMATCH if the request differs. */
SP_MUST_USE bool sp_store_find_earlier(sp_earlier *out, sp_store *store, const sp_retry *retry,
                                       sp_error *err);

/* The same for a command to the game with this number: the version that it left the game at, or 0. Of two
 * commands that race, one is stale, and finds the other here once it has read the game again. */
SP_MUST_USE bool sp_store_find_command(int64_t *version, sp_store *store, int64_t game, const sp_retry *retry,
                                       sp_error *err);

/* ---- Changes ---- */

typedef struct sp_game_change {
    sp_id id;
    int64_t based_on; /* the version that the events follow; 0 creates the game */
    sp_events events; /* at least one */
    sp_retry retry;   /* of a command; that of a creation is the whole change's */
    int64_t at;
    sp_id owner;
    /* After the events, as in sp_game_row. */
    const char *phase;
    unsigned waiting;
    bool needs_referee;
    int64_t deadline; /* in uptime (games.h), or 0 */
    bool is_routine;  /* known to change neither `phase` nor `needs_referee`, and to remove no deadline */
    /* Only read when the game is created. */
    const char *reference;
    sp_personal personal;
} sp_game_change;

/* Where a ruling stands in the log. */
typedef struct sp_link {
    int64_t sequence, issued_at;
    sp_digest prev;  /* SHA-256 of the receipt before; zeros for the first */
    const char *kid; /* the signing key in force */
    int64_t setback; /* the milliseconds by which `issued_at` is before that of the ruling before, or 0 */
} sp_link;

typedef struct sp_ruling_change {
    /* The commit fills in `sequence`, `issued_at` and `receipt`, and any name, id or rank that is left out:
     * from the ruling that this one supersedes, or else from its game. */
    sp_ruling_row row;
    sp_listing listing;
    bool may_have_rivals; /* set by the commit; if not, sp_store_read_rivals would find none */
    /* Makes the receipt, inside the transaction and on another thread; may be called more than once. */
    bool (*seal)(sp_text *receipt, void *context, const sp_link *link, sp_error *err);
    /* Unless NULL, called for the last ruling of a transaction once that is on disk. */
    void (*stored)(void *context);
    void *context;
} sp_ruling_change;

typedef struct sp_change {
    const sp_game_change *game;           /* or NULL */
    sp_ruling_change *ruling;             /* or NULL */
    const struct sp_key_row *key;         /* a new access key (admin.h), or NULL */
    const struct sp_seat_row *seat;       /* a seat's new token (games.h), or NULL */
    const struct sp_heartbeat *heartbeat; /* or NULL */
    sp_retry retry;
    bool may_wait; /* a few milliseconds, for others to share its transaction */
} sp_change;

/* Writes all of `change` or none, and returns once it is on disk. Changes that wait at the same time share
 * one transaction. If the retry key was already used for the same request, it writes nothing, succeeds and
 * sets `earlier->found`. Otherwise fails with SP_E_IDEMPOTENCY_MISMATCH, SP_E_STALE (the game is not at
 * `based_on`) or SP_E_SUPERSEDED. After SP_E_STORE_UNAVAILABLE the change may or may not have been stored. */
SP_MUST_USE bool sp_store_commit(sp_earlier *earlier, sp_store *store, sp_arena *arena,
                                 const sp_change *change, sp_error *err);

/* ---- Watching ---- */

/* Says that a game has reached `version`, through this process or another. With a `version` of 0, `id` is an
 * owner whose feed has grown, or a game that has a new token. A NULL `id` says that notices may have been
 * lost, so anything may have changed. Notices can repeat and arrive out of order. It is called on many
 * threads at once, and must neither block nor call the store. */
typedef void sp_watcher(void *context, const char *id, int64_t version);

/* Sets the one watcher. NULL removes it, and returns only when no call to it is running. */
void sp_store_watch(sp_store *store, sp_watcher *watcher, void *context);

#endif
