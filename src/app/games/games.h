/* The use cases of stored games, from a request's input to its answer's bytes. All are safe from many threads
 * and processes. They block on the database unless they say otherwise. */
#ifndef SP_APP_GAMES_H
#define SP_APP_GAMES_H

#include "app/app.h"
#include "match/decide.h"
#include "wire/answer.h"

/* Makes `app` ready for the calls below. `watcher` hears of every change, as for sp_store_watch. */
SP_MUST_USE bool sp_games_start(sp_app *app, sp_watcher *watcher, void *context, sp_error *err);
/* No call below may be running. Harmless if the games were not started. */
void sp_games_stop(sp_app *app);

/* One request. */
typedef struct sp_game_call {
    sp_app *app;
    const sp_caller *caller;
    const char *id; /* of the game; NULL for a list or a new game */
    const sp_input *input;
    sp_arena *arena;
    sp_buf *out;
    sp_buf *evidence; /* on failure, members for the problem: the current `state`, a `violation` */
} sp_game_call;

/* ---- Changes. Each is a few steps, so that the caller can keep reading of life and death off the threads
 * that wait for the database, and the other way round. ---- */

typedef enum sp_game_need { SP_GAME_DONE, SP_GAME_NEEDS_STORE, SP_GAME_NEEDS_COMPUTE } sp_game_need;

typedef struct sp_game_job {
    sp_game_need need;       /* of the next step */
    sp_id id;                /* of the game; once done, `out` has its state */
    const sp_ruling *issued; /* once done, the ruling that this very call issued, or NULL */
} sp_game_job;

/* Both only prepare a job, in the call's arena, and do not block. Creating reads the input at once. */
SP_MUST_USE bool sp_games_create(sp_game_job **out, const sp_game_call *call, const sp_retry *retry,
                                 sp_error *err);
SP_MUST_USE bool sp_games_act(sp_game_job **out, const sp_game_call *call, sp_action_type type,
                              const sp_retry *retry, sp_error *err);
/* Takes the next step. */
SP_MUST_USE bool sp_game_job_step(sp_game_job *job, sp_error *err);

/* ---- Reading ---- */

/* The state as JSON, or the game as text, SVG or SGF. These three take `move`, to stop after that move. */
SP_MUST_USE bool sp_games_read(const sp_game_call *call, sp_format format, sp_error *err);
SP_MUST_USE bool sp_games_list(const sp_game_call *call, sp_error *err);

/* A short hash of an answer, for its ETag. The version would not do: names can be erased, and a ruling can be
 * superseded, with no new event. Does not block. */
uint64_t sp_games_fingerprint(sp_text answer);

/* ---- History ---- */

/* A page of the events after event number `after`. */
SP_MUST_USE bool sp_games_history(const sp_game_call *call, int64_t after, int limit, sp_error *err);

/* Where a watcher stands. */
typedef struct sp_game_watch {
    int64_t after; /* the last event that it has */
    bool more;     /* there are further events already */
    bool ended;    /* there will never be another */
} sp_game_watch;

/* Checks that the caller may watch from `watch->after`, and sets `ended`. */
SP_MUST_USE bool sp_games_watch(sp_game_watch *watch, const sp_game_call *call, sp_error *err);
/* Appends the next events as Server-Sent Events, the latest one with the state. Fails with SP_E_UNAUTHORIZED
 * once the caller's key has been revoked. */
SP_MUST_USE bool sp_games_feed(sp_game_watch *watch, const sp_game_call *call, sp_error *err);

/* A caller in a few letters, digits, dots and hyphens, with no secret; and back, for text that came from it.
 */
typedef struct sp_caller_tag {
    char text[48];
} sp_caller_tag;
sp_caller_tag sp_caller_tag_of(const sp_caller *caller);
sp_caller sp_caller_of_tag(const char *tag);

/* A browser's EventSource cannot send a header, so it puts a ticket in its URL. A ticket opens one game's
 * events and nothing else, and only for a minute. */
SP_MUST_USE bool sp_games_issue_ticket(const sp_game_call *call, int64_t now, sp_error *err);
/* The caller that the ticket was issued to. Fails with SP_E_UNAUTHORIZED. */
SP_MUST_USE bool sp_games_redeem_ticket(sp_caller *out, sp_app *app, const char *game, const char *ticket,
                                        int64_t now, sp_error *err);

#endif
