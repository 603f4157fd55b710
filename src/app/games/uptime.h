/* The time that games are played in: milliseconds during which some server could take a move. It follows the
 * steady clock, so the wall clock cannot move it, and it keeps close to what the store last confirmed, so it
 * stands still while the servers are down or frozen, or the database is away.
 *
 * Safe from many threads; no call blocks for long. `steady_us` is sp_steady_us, or a test's own. */
#ifndef SP_APP_GAMES_UPTIME_H
#define SP_APP_GAMES_UPTIME_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

/* The most that an outage can cost a player. */
enum { SP_UPTIME_LEAD_MS = 1000 };

/* A move that has arrived and is not yet stored. Zeroed holds nothing. */
typedef struct sp_hold {
    LIST_ENTRY(sp_hold) link;
    bool is_held;
    int64_t settled; /* it cannot beat a deadline up to here */
} sp_hold;

typedef struct sp_uptime {
    pthread_mutex_t lock;
    int64_t offset_us, most_us;
    LIST_HEAD(, sp_hold) holds;
} sp_uptime;

#define SP_UPTIME_INITIALIZER ((sp_uptime){.lock = PTHREAD_MUTEX_INITIALIZER})

int64_t sp_uptime_at(sp_uptime *uptime, int64_t steady_us);

/* Takes in the latest uptime that any server has stored. While `is_idle`, no game has a deadline and nothing
 * is being stored, so every server stays at that. */
void sp_uptime_follow(sp_uptime *uptime, int64_t stored, bool is_idle, int64_t steady_us);

/* Returns the uptime, and keeps every later deadline from being enforced until `hold` is released. */
int64_t sp_uptime_hold(sp_uptime *uptime, sp_hold *hold, int64_t steady_us);
/* Says which deadline the move is racing, or 0 for none, so that earlier ones need not wait for it. */
void sp_uptime_narrow(sp_uptime *uptime, sp_hold *hold, int64_t deadline);
/* Harmless if it is not held. */
void sp_uptime_release(sp_uptime *uptime, sp_hold *hold);

/* The latest deadline that no move in this server can still beat. */
int64_t sp_uptime_settled(sp_uptime *uptime, int64_t steady_us);

#endif
