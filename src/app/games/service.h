/* Starting and stopping what a server needs for stored games. */
#ifndef SP_APP_GAMES_SERVICE_H
#define SP_APP_GAMES_SERVICE_H

#include "app/games/options.h"

/* Makes `app` ready for the use cases of games, completes any from an older release, and starts the timer. */
SP_MUST_USE bool sp_games_serve(sp_app *app, const sp_games_options *options, sp_error *err);
/* Call it once the server takes no more requests. From then on the clocks run only while another does. */
void sp_games_retire(sp_app *app);
/* No use case may be running. Harmless if the games were not started. */
void sp_games_stop(sp_app *app);

#endif
