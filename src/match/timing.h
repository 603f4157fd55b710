/* Time controls, and what time does to a player's clock. All times are milliseconds. */
#ifndef SP_MATCH_TIMING_H
#define SP_MATCH_TIMING_H

#include "shinpan/board.h"

/* These numbers are stored, so they can never change. */
typedef enum sp_time_system {
    SP_TIME_NONE,
    SP_TIME_ABSOLUTE,
    SP_TIME_SIMPLE,
    SP_TIME_FISCHER,
    SP_TIME_BYOYOMI,
    SP_TIME_CANADIAN,
} sp_time_system;

#define SP_LONGEST_TIME ((int64_t)366 * 24 * 3600 * 1000)
enum { SP_MOST_PERIODS = 1000 }; /* or stones */

/* What a system does not use is 0. */
typedef struct sp_time_control {
    sp_time_system system;
    int64_t main, period, increment, max;
    int count; /* of byo-yomi periods, or of stones in a Canadian period */
} sp_time_control;

/* What one player has left. Main time runs first. */
typedef struct sp_clock {
    int64_t main, period;
    int count;
} sp_clock;

/* All of a game's time, at one moment of the service's uptime. */
typedef struct sp_clocks {
    bool are_kept; /* false, with the rest zeroed, if nothing in the game is timed */
    sp_time_system system;
    sp_color running;
    bool has_deadline;
    int64_t uptime;
    int64_t left; /* of the turn, the wait for the first move, or marking; kept through a pause */
    sp_clock of[SP_COLORS];
} sp_clocks;

sp_clock sp_clock_at_start(const sp_time_control *control);
/* How long the player may think before the flag falls. */
int64_t sp_clock_allows(sp_clock clock, const sp_time_control *control);
/* With the increment, the new period or the stone that a move earns. */
sp_clock sp_clock_after_move(sp_clock clock, const sp_time_control *control);

/* The clocks at a later uptime. They stop at the deadline, and never run backwards. */
sp_clocks sp_clocks_at(sp_clocks clocks, const sp_time_control *control, int64_t uptime);
/* In uptime, or 0 if there is none. */
int64_t sp_clocks_deadline(const sp_clocks *clocks);

#endif
