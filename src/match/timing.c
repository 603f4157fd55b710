#include "match/timing.h"

#include "base/numbers.h"

sp_clock sp_clock_at_start(const sp_time_control *control)
{
    return (sp_clock){control->main, control->period, control->count};
}

int64_t sp_clock_allows(sp_clock clock, const sp_time_control *control)
{
    int spare_periods = control->system == SP_TIME_BYOYOMI && clock.count ? clock.count - 1 : 0;
    return clock.main + clock.period + spare_periods * control->period;
}

static sp_clock spend(sp_clock clock, const sp_time_control *control, int64_t spent)
{
    int64_t of_main = sp_min64(spent, clock.main);
    clock.main -= of_main;
    clock.period -= spent - of_main;
    while (control->system == SP_TIME_BYOYOMI && clock.period <= 0 && clock.count && --clock.count)
        clock.period += control->period;
    return clock;
}

sp_clock sp_clock_after_move(sp_clock clock, const sp_time_control *control)
{
    switch (control->system) {
    case SP_TIME_FISCHER:
        clock.main = sp_min64(clock.main + control->increment, control->max ? control->max : INT64_MAX);
        break;
    case SP_TIME_SIMPLE:
    case SP_TIME_BYOYOMI:
        clock.period = control->period;
        break;
    case SP_TIME_CANADIAN:
        /* The move during which main time ran out is the first stone of the period. */
        if (clock.main == 0 && --clock.count == 0)
            clock = (sp_clock){0, control->period, control->count};
        break;
    case SP_TIME_NONE:
    case SP_TIME_ABSOLUTE:
        break;
    }
    return clock;
}

sp_clocks sp_clocks_at(sp_clocks clocks, const sp_time_control *control, int64_t uptime)
{
    if (!clocks.are_kept || uptime <= clocks.uptime)
        return clocks;
    int64_t spent = clocks.has_deadline ? sp_min64(uptime - clocks.uptime, clocks.left) : 0;
    if (clocks.running != SP_EMPTY)
        clocks.of[clocks.running] = spend(clocks.of[clocks.running], control, spent);
    clocks.left -= spent;
    clocks.uptime = uptime;
    return clocks;
}

int64_t sp_clocks_deadline(const sp_clocks *clocks)
{
    return clocks->has_deadline ? clocks->uptime + clocks->left : 0;
}
