/* Something that all callers draw on, such as memory or streams, and of which none may take all.
 *
 * A caller may hold a fixed share of what the others leave. At one half, the first greedy caller gets 1/2,
 * the second 1/4 and the third 1/8, so there is room for a newcomer however large the whole is. An address
 * has a larger share for all its callers together, since tokens are easy to come by. */
#ifndef SP_HTTP_BUDGET_H
#define SP_HTTP_BUDGET_H

#include <pthread.h>
#include <sys/queue.h>

#include "base/codes.h"

/* Whom something is charged to, as hashes with a secret seed. 0 is nobody. */
typedef struct sp_payer {
    uint64_t caller; /* the key or seat token, or without one the address */
    uint64_t address;
} sp_payer;

enum { SP_BUDGET_BUCKETS = 4096 };

/* Safe from many threads. */
typedef struct sp_budget {
    const char *unit; /* for messages: "watchers" */
    int64_t capacity;
    int share_percent;
    _Atomic int64_t held;
    pthread_mutex_t lock;
    LIST_HEAD(sp_holdings, sp_holding) buckets[SP_BUDGET_BUCKETS];
} sp_budget;

/* `budget` is zeroed. It needs no freeing once all has been given back. */
void sp_budget_open(sp_budget *budget, const char *unit, int64_t capacity, int share_percent);

/* Fails with SP_E_BUSY, taking nothing, if the amount would pass the capacity or one of the payer's shares.
 */
SP_MUST_USE bool sp_budget_take(sp_budget *budget, sp_payer payer, int64_t amount, sp_error *err);
/* Fails as that would, but never takes. */
SP_MUST_USE bool sp_budget_check(sp_budget *budget, sp_payer payer, int64_t amount, sp_error *err);
/* Takes regardless of the limits. False for lack of memory. */
SP_MUST_USE bool sp_budget_overdraw(sp_budget *budget, sp_payer payer, int64_t amount);
void sp_budget_give_back(sp_budget *budget, sp_payer payer, int64_t amount);

int64_t sp_budget_held_by(sp_budget *budget, uint64_t caller);

#endif
