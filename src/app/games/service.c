#include "app/games/service.h"

#include "app/games/cache.h"
#include "app/games/timer.h"
#include "app/games/upgrade.h"
#include "app/parts.h"

static void pass_on_notice(void *context, const char *id, int64_t version)
{
    const sp_app *app = context;
    const sp_games_options *options = &app->games_options;
    if (!id)
        sp_game_cache_forget(app->games);
    options->watcher(options->context, id, version);
    if (id && !version)
        options->watcher(options->context, SP_EVERY_OWNER, 0);
}

bool sp_games_serve(sp_app *app, const sp_games_options *options, sp_error *err)
{
    app->games_options = *options;
    app->uptime = SP_UPTIME_INITIALIZER;
    app->games = sp_game_cache_new(options->cache_bytes);
    if (!app->games)
        return sp_fail_memory(err);
    sp_store_watch(app->store, pass_on_notice, app);
    return sp_games_upgrade(app, err) && sp_timer_start(&app->timer, app, err);
}

void sp_games_retire(sp_app *app)
{
    app->uptime.is_retired = true;
}

void sp_games_stop(sp_app *app)
{
    sp_timer_stop(app->timer);
    sp_store_watch(app->store, NULL, NULL);
    sp_game_cache_free(app->games);
    app->timer = NULL;
    app->games = NULL;
}
