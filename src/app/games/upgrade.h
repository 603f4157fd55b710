/* The part of migrating to schema 2 that SQL cannot do. */
#ifndef SP_APP_GAMES_UPGRADE_H
#define SP_APP_GAMES_UPGRADE_H

#include "app/app.h"

/* Notes whom each older game waits for, and gives one whose ruling was superseded the event that says so. It
 * can be cut short, or run by several servers at once. */
SP_MUST_USE bool sp_games_upgrade(sp_app *app, sp_error *err);

#endif
