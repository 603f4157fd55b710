#include "app/games/uptime.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Nearly every move is stored within this, so the list of those that are not stays short. */
enum { SETTLING_MS = 50 };

static int64_t microseconds(const sp_uptime *uptime, int64_t steady_us)
{
    int64_t free_running = steady_us + uptime->offset_us;
    return free_running < uptime->most_us ? free_running : uptime->most_us;
}

int64_t sp_uptime_at(sp_uptime *uptime, int64_t steady_us)
{
    pthread_mutex_lock(&uptime->lock);
    int64_t now = microseconds(uptime, steady_us);
    pthread_mutex_unlock(&uptime->lock);
    return now > 0 ? now / 1000 : 0;
}

void sp_uptime_follow(sp_uptime *uptime, int64_t stored, bool is_idle, int64_t steady_us)
{
    pthread_mutex_lock(&uptime->lock);
    int64_t own = microseconds(uptime, steady_us);
    bool stands_still = is_idle || uptime->is_retired || uptime->is_store_full;
    uptime->offset_us = (stands_still || own < stored * 1000 ? stored * 1000 : own) - steady_us;
    uptime->most_us = (stored + SP_UPTIME_LEAD_MS) * 1000;
    pthread_mutex_unlock(&uptime->lock);
}

int64_t sp_uptime_hold(sp_uptime *uptime, sp_hold *hold, const char *game, int64_t steady_us)
{
    pthread_mutex_lock(&uptime->lock);
    *hold = (sp_hold){.game = game, .arrived = microseconds(uptime, steady_us) / 1000};
    LIST_INSERT_HEAD(&uptime->holds, hold, link);
    pthread_mutex_unlock(&uptime->lock);
    return hold->arrived;
}

void sp_uptime_release(sp_uptime *uptime, sp_hold *hold)
{
    if (!hold->game)
        return;
    pthread_mutex_lock(&uptime->lock);
    LIST_REMOVE(hold, link);
    hold->game = NULL;
    pthread_mutex_unlock(&uptime->lock);
}

int64_t sp_uptime_settle(sp_buf *held, sp_uptime *uptime, int64_t steady_us)
{
    pthread_mutex_lock(&uptime->lock);
    int64_t settled = microseconds(uptime, steady_us) / 1000 - SETTLING_MS;
    for (const sp_hold *hold = LIST_FIRST(&uptime->holds); hold; hold = LIST_NEXT(hold, link))
        if (hold->arrived < settled)
            sp_buf_format(held, " %.40s:%" PRId64, hold->game, hold->arrived);
    pthread_mutex_unlock(&uptime->lock);
    return settled;
}

bool sp_is_held(const char *held, const char *game, int64_t deadline)
{
    size_t length = strlen(game);
    for (const char *at = held ? strstr(held, game) : NULL; at; at = strstr(at + length, game))
        if (at[length] == ':' && strtoll(at + length + 1, NULL, 10) < deadline)
            return true;
    return false;
}
