/* What lets stored games run by themselves: uptime and deadlines, seat tokens, and the feed. See store.h for
 * what holds for every call. */
#ifndef SP_STORE_GAMES_H
#define SP_STORE_GAMES_H

#include "shinpan/buffer.h"
#include "store/store.h"

/* ---- Uptime: the milliseconds during which some server has been running clocks. ---- */

typedef struct sp_heartbeat {
    sp_id server;
    int64_t uptime;
    int64_t settled;  /* it is done with every move that arrived before this, */
    const char *held; /* but for these; may be NULL */
} sp_heartbeat;

/* What a server keeps looking at. */
typedef struct sp_pulse {
    int64_t uptime;        /* the latest that any server has stored */
    int64_t settled;       /* the least of the other servers that are alive; INT64_MAX if there is none */
    int64_t next_deadline; /* of any game, or 0 */
    int64_t revoked_keys;
} sp_pulse;

SP_MUST_USE bool sp_store_read_pulse(sp_pulse *out, sp_store *store, const sp_id *server, sp_error *err);

/* Appends the `held` of the other servers. */
SP_MUST_USE bool sp_store_read_held(sp_buf *out, sp_store *store, const sp_id *server, sp_error *err);

typedef struct sp_due_game {
    sp_id id, owner;
    int64_t deadline;
} sp_due_game;

typedef struct sp_due_filter {
    int64_t after, until; /* after < deadline <= until */
    bool is_marking;
    size_t limit;
} sp_due_filter;

/* The earliest first. `out` has room for the limit. */
SP_MUST_USE bool sp_store_list_due(sp_due_game *out, size_t *count, sp_store *store, sp_due_filter filter,
                                   sp_error *err);

/* ---- Seat tokens ---- */

typedef struct sp_seat_row {
    sp_id game;
    int seat;
    int64_t serial; /* of the token in force; 0 until the first is replaced */
} sp_seat_row;

/* Fills in the serial. */
SP_MUST_USE bool sp_store_read_seat(sp_seat_row *row, sp_store *store, sp_error *err);

/* That and sp_store_read_game of `seat->game`, in one statement. */
SP_MUST_USE bool sp_store_read_seated_game(sp_game_row *out, sp_seat_row *seat, sp_store *store,
                                           sp_arena *arena, sp_error *err);

/* ---- The feed: every event and ruling, in the order of commits. ---- */

typedef struct sp_feed_row {
    int64_t place; /* the cursor */
    sp_id ruling;  /* if it is empty, the rest is set */
    sp_id game;
    const char *reference;
    sp_personal personal;
    int64_t version;
    sp_text event;
    sp_text opening; /* the first 128 bytes of the game's first event */
} sp_feed_row;

typedef struct sp_feed_page {
    sp_feed_row *items;
    size_t count;
} sp_feed_page;

/* Uses the filter's `owner`, `after` and `limit`. Fails with SP_E_STALE if `after` is no cursor of this
 * store. */
SP_MUST_USE bool sp_store_read_feed(sp_feed_page *out, sp_store *store, sp_arena *arena,
                                    const sp_filter *filter, sp_error *err);

/* ---- Games from before schema 2, whose rows lack what only their events can tell. ---- */

/* The first `limit` that are left. */
SP_MUST_USE bool sp_store_list_incomplete(sp_game_page *out, sp_store *store, sp_arena *arena, size_t limit,
                                          sp_error *err);
/* Stores `waiting` and `needs_referee`, unless the game has changed since, and indexes the players' seats. */
SP_MUST_USE bool sp_store_complete(sp_store *store, const sp_game_page *games, sp_error *err);

#endif
