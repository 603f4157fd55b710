/* Reading stored games. All calls are safe from many threads and processes, and may block on the database. */
#ifndef SP_APP_GAMES_GAMES_H
#define SP_APP_GAMES_GAMES_H

#include "app/app.h"
#include "match/match.h"
#include "shinpan/estimate.h"
#include "shinpan/report.h"

/* A game at one version: the call's own copy. */
typedef struct sp_stored_game {
    sp_game_row row;
    sp_match match;
    int64_t now, uptime; /* the moment that its clocks are shown at */
    /* Set by sp_games_add_count, or NULL: */
    sp_score *score;       /* under the marks as they stand, while they can change */
    sp_ruling_row *ruling; /* that stands. Its count is never made again, so no upgrade can change it */
} sp_stored_game;

/* Fails with SP_E_NOT_FOUND also if the caller may not see the game, and with SP_E_UNAUTHORIZED for a token
 * that has been replaced. */
SP_MUST_USE bool sp_games_find(sp_game_row *out, const sp_call *call, const char *id, sp_error *err);
/* The game of `row`, at its version or later. */
SP_MUST_USE bool sp_games_fold(sp_stored_game *out, const sp_call *call, const sp_game_row *row,
                               sp_error *err);
/* Both of those. */
SP_MUST_USE bool sp_games_load(sp_stored_game *out, const sp_call *call, const char *id, sp_error *err);
/* The game as it was at exactly `version`. */
SP_MUST_USE bool sp_games_load_past(sp_stored_game *out, const sp_call *call, const char *id, int64_t version,
                                    sp_error *err);
/* Has its clocks shown as of its last event. */
void sp_games_show_as_stored(sp_stored_game *game);
/* Blocks only for a finished game. */
SP_MUST_USE bool sp_games_add_count(sp_stored_game *game, const sp_call *call, sp_error *err);

/* Fails with SP_E_FORBIDDEN for a seat's token while the game goes on, unless it was created with estimates.
 * Does not block. */
SP_MUST_USE bool sp_games_check_estimates(const sp_stored_game *game, const sp_caller *caller, sp_error *err);
/* Of the game after `move_count` moves, to which it is rewound. Does not block, but takes milliseconds. */
SP_MUST_USE bool sp_games_estimate(sp_estimate *out, sp_stored_game *game, int move_count, sp_arena *arena,
                                   sp_error *err);

/* What a diagram or a record shows of the game after `move_count` moves, to which it is rewound. */
SP_MUST_USE bool sp_games_report(sp_report *out, sp_stored_game *game, int move_count, sp_arena *arena,
                                 sp_error *err);

typedef struct sp_game_events {
    sp_event *items;
    size_t count;
} sp_game_events;

/* At most `limit` events after event number `after`, none of them later than `game`. */
SP_MUST_USE bool sp_games_events(sp_game_events *out, const sp_call *call, const sp_stored_game *game,
                                 int64_t after, size_t limit, sp_error *err);

/* The last event of a finished game, which has the ending that stands. */
SP_MUST_USE bool sp_games_read_ending(sp_event *out, sp_store *store, sp_arena *arena, const sp_game_row *row,
                                      sp_error *err);

typedef struct sp_game_list {
    sp_game_page page;
    sp_event *endings; /* of each game that is finished */
} sp_game_list;

/* Of the games that the caller may see. */
SP_MUST_USE bool sp_games_list(sp_game_list *out, const sp_call *call, sp_filter filter, sp_error *err);

bool sp_game_row_is_finished(const sp_game_row *row);

/* A short hash of an answer, for its ETag. The version would not do: names can be erased with no new event.
 * Does not block. */
uint64_t sp_games_fingerprint(sp_text answer);

#endif
