/* Copies of a store: its log, a backup, and the move to PostgreSQL. */
#ifndef SP_APP_COPIES_H
#define SP_APP_COPIES_H

#include <stdio.h>

#include "app/app.h"

/* Writes the receipts after ruling `after`, one a line. */
SP_MUST_USE bool sp_app_export(FILE *out, sp_app *app, int64_t after, sp_error *err);

/* Makes `folder`, which must be new or empty, a data folder with a SQLite store as of one instant. */
SP_MUST_USE bool sp_app_back_up(sp_app *app, const char *folder, sp_error *err);

/* Copies a SQLite store, whose server must have stopped, into the empty database at `url`. Its folder then
 * serves only with that database. */
SP_MUST_USE bool sp_app_move(sp_app *app, const char *url, sp_error *err);

#endif
