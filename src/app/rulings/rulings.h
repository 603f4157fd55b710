/* Reading stored rulings and the log. The writers follow json/put.h. */
#ifndef SP_APP_RULINGS_H
#define SP_APP_RULINGS_H

#include "app/app.h"
#include "shinpan/buffer.h"
#include "wire/read/fields.h"

/* Fails with SP_E_NOT_FOUND, also for a ruling that the caller may not see. */
SP_MUST_USE bool sp_rulings_read(sp_ruling_row *out, sp_app *app, sp_arena *arena, const sp_caller *caller,
                                 const char *id, sp_error *err);

/* The file that was ruled on. Fails with SP_E_NOT_FOUND also if there was none, or it has been erased. */
SP_MUST_USE bool sp_rulings_read_original(sp_text *out, sp_app *app, sp_arena *arena, const sp_caller *caller,
                                          const char *id, sp_error *err);

void sp_put_stored_ruling(sp_buf *out, const char *key, const sp_ruling_row *ruling);

/* The game as it was signed, with the outcome and the dead stones. */
SP_MUST_USE bool sp_rulings_write_sgf(sp_buf *out, sp_arena *arena, const sp_ruling_row *ruling,
                                      sp_error *err);

/* These two write the page that `input` asks for, and set `*next` as the store does. */
SP_MUST_USE bool sp_rulings_list(sp_buf *out, int64_t *next, sp_app *app, sp_arena *arena,
                                 const sp_caller *caller, const sp_input *input, bool as_csv, sp_error *err);
SP_MUST_USE bool sp_rulings_log(sp_buf *out, int64_t *next, sp_app *app, sp_arena *arena,
                                const sp_caller *caller, const sp_input *input, bool as_lines, sp_error *err);

#endif
