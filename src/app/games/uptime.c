#include "app/games/uptime.h"

#include <stddef.h>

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
    uptime->offset_us = (is_idle || own < stored * 1000 ? stored * 1000 : own) - steady_us;
    uptime->most_us = (stored + SP_UPTIME_LEAD_MS) * 1000;
    pthread_mutex_unlock(&uptime->lock);
}

int64_t sp_uptime_hold(sp_uptime *uptime, sp_hold *hold, int64_t steady_us)
{
    pthread_mutex_lock(&uptime->lock);
    int64_t arrived = microseconds(uptime, steady_us) / 1000;
    *hold = (sp_hold){.is_held = true, .settled = arrived};
    LIST_INSERT_HEAD(&uptime->holds, hold, link);
    pthread_mutex_unlock(&uptime->lock);
    return arrived;
}

void sp_uptime_narrow(sp_uptime *uptime, sp_hold *hold, int64_t deadline)
{
    pthread_mutex_lock(&uptime->lock);
    hold->settled = deadline ? deadline - 1 : INT64_MAX;
    pthread_mutex_unlock(&uptime->lock);
}

void sp_uptime_release(sp_uptime *uptime, sp_hold *hold)
{
    if (!hold->is_held)
        return;
    pthread_mutex_lock(&uptime->lock);
    LIST_REMOVE(hold, link);
    hold->is_held = false;
    pthread_mutex_unlock(&uptime->lock);
}

int64_t sp_uptime_settled(sp_uptime *uptime, int64_t steady_us)
{
    pthread_mutex_lock(&uptime->lock);
    int64_t settled = microseconds(uptime, steady_us) / 1000;
    for (const sp_hold *hold = LIST_FIRST(&uptime->holds); hold; hold = LIST_NEXT(hold, link))
        settled = hold->settled < settled ? hold->settled : settled;
    pthread_mutex_unlock(&uptime->lock);
    return settled;
}
