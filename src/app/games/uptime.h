/* The time that games are played in: milliseconds during which some server could take a move. It follows the
 * steady clock, so the wall clock cannot move it, and it keeps close to what the store last confirmed, so it
 * stands still while the servers are down or frozen, or the database is away.
 *
 * Safe from many threads; no call blocks for long. `steady_us` is sp_steady_us, or a test's own. */
#ifndef SP_APP_GAMES_UPTIME_H
#define SP_APP_GAMES_UPTIME_H

#include <pthread.h>
#include <sys/queue.h>

#include "shinpan/buffer.h"

/* The most that an outage can cost a player. */
enum { SP_UPTIME_LEAD_MS = 1000 };

/* A command that has arrived and is not yet stored. Zeroed holds nothing. */
typedef struct sp_hold {
    LIST_ENTRY(sp_hold) link;
    const char *game; /* its id */
    int64_t arrived;
} sp_hold;

typedef struct sp_uptime {
    pthread_mutex_t lock;
    int64_t offset_us, most_us;
    LIST_HEAD(, sp_hold) holds;
    /* Either means that this server takes no moves, though it may well be able to store a heartbeat. */
    _Atomic bool is_retired, is_store_full;
} sp_uptime;

#define SP_UPTIME_INITIALIZER ((sp_uptime){.lock = PTHREAD_MUTEX_INITIALIZER})

int64_t sp_uptime_at(sp_uptime *uptime, int64_t steady_us);

/* Takes in the latest uptime that any server has stored. While `is_idle`, no game has a deadline and nothing
 * is being stored, so every server stays at that. So does one that takes no moves. */
void sp_uptime_follow(sp_uptime *uptime, int64_t stored, bool is_idle, int64_t steady_us);

/* Returns the uptime, and keeps any later deadline of `game` from being enforced until `hold` is released.
 * The id must last until then, and have no space or colon. */
int64_t sp_uptime_hold(sp_uptime *uptime, sp_hold *hold, const char *game, int64_t steady_us);
/* Harmless if it is not held. */
void sp_uptime_release(sp_uptime *uptime, sp_hold *hold);

/* Returns a recent uptime, and appends to `held` the commands that arrived before it and are still held. Such
 * texts can be joined. */
int64_t sp_uptime_settle(sp_buf *held, sp_uptime *uptime, int64_t steady_us);
/* Whether `held`, which may be NULL, has a command that came in time for this deadline. */
bool sp_is_held(const char *held, const char *game, int64_t deadline);

#endif
