/* The thread that keeps uptime going, and acts on the games whose time has run out. Every server has one, and
 * the store lets only one of them end a game. */
#ifndef SP_APP_GAMES_TIMER_H
#define SP_APP_GAMES_TIMER_H

#include "app/app.h"

typedef struct sp_timer sp_timer;

/* Sets `*out` even if it fails. */
SP_MUST_USE bool sp_timer_start(sp_timer **out, sp_app *app, sp_error *err);
/* Stores the uptime one last time, and frees the timer. NULL is harmless. */
void sp_timer_stop(sp_timer *timer);

#endif
