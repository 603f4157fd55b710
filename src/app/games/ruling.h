/* The signed ruling that ends a stored game. */
#ifndef SP_APP_GAME_RULING_H
#define SP_APP_GAME_RULING_H

#include "app/app.h"
#include "shinpan/buffer.h"
#include "shinpan/ruling.h"

typedef struct sp_game_ending {
    sp_id ruling_id; /* from sp_id_new, so that the last event can name it */
    const sp_caller *caller;
    const sp_case *question;
    const sp_ruling *ruling; /* sp_referee_adjudicate's answer to `question` */
} sp_game_ending;

/* As sp_store_commit of `change`, and in the same transaction issues the ruling. Its receipt has the hash of
 * all the game's events, those of `change` included; its owner, reference and players are the game's. */
SP_MUST_USE bool sp_app_commit_ending(sp_earlier *earlier, sp_app *app, sp_arena *arena,
                                      const sp_game_change *change, const sp_retry *retry,
                                      const sp_game_ending *ending, sp_error *err);

/* Appends the ruling `id` as GET /v1/rulings/{id} answers it (following put.h), for a caller who has been
 * found to see its game. Fails with SP_E_NOT_FOUND. */
SP_MUST_USE bool sp_app_put_ruling(sp_buf *out, const char *key, sp_app *app, sp_arena *arena,
                                   const sp_id *id, sp_error *err);

#endif
