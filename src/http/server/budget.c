#include "http/server/budget.h"

#include <inttypes.h>
#include <stdlib.h>

/* Exists while its amount is not 0. */
typedef struct sp_holding {
    uint64_t holder;
    int64_t amount;
    LIST_ENTRY(sp_holding) link;
} sp_holding;

void sp_budget_open(sp_budget *budget, const char *unit, int64_t capacity, int share_percent)
{
    budget->unit = unit;
    budget->capacity = capacity;
    budget->share_percent = share_percent;
    pthread_mutex_init(&budget->lock, NULL);
}

static sp_holding *holding_of(const sp_budget *budget, uint64_t holder)
{
    sp_holding *holding = LIST_FIRST(&budget->buckets[holder % SP_BUDGET_BUCKETS]);
    while (holding && holding->holder != holder)
        holding = LIST_NEXT(holding, link);
    return holding;
}

static int64_t amount_of(const sp_budget *budget, uint64_t holder)
{
    const sp_holding *holding = holding_of(budget, holder);
    return holding ? holding->amount : 0;
}

/* False for lack of memory, which cannot happen to a holder that has something. */
static bool adjust(sp_budget *budget, uint64_t holder, int64_t change)
{
    if (!holder || !change)
        return true;
    sp_holding *holding = holding_of(budget, holder);
    if (!holding) {
        holding = calloc(1, sizeof *holding);
        if (!holding)
            return false;
        holding->holder = holder;
        LIST_INSERT_HEAD(&budget->buckets[holder % SP_BUDGET_BUCKETS], holding, link);
    }
    holding->amount += change;
    if (!holding->amount) {
        LIST_REMOVE(holding, link);
        free(holding);
    }
    return true;
}

static bool charge(sp_budget *budget, sp_payer payer, int64_t amount)
{
    if (!adjust(budget, payer.caller, amount))
        return false;
    if (!adjust(budget, payer.address, amount)) {
        adjust(budget, payer.caller, -amount);
        return false;
    }
    budget->held += amount;
    return true;
}

static bool check_share(const sp_budget *budget, uint64_t holder, int percent, int64_t amount,
                        const char *who, sp_error *err)
{
    int64_t own = amount_of(budget, holder), left_by_others = budget->capacity - (budget->held - own);
    int64_t share = (left_by_others * percent + 99) / 100;
    return !holder || own + amount <= share ||
           sp_fail(err, SP_E_BUSY, "this %s is at its share of %" PRId64 " %s; try again when it has fewer",
                   who, share, budget->unit);
}

static bool check(const sp_budget *budget, sp_payer payer, int64_t amount, sp_error *err)
{
    if (budget->held + amount > budget->capacity)
        return sp_fail(err, SP_E_BUSY, "the server is at its limit of %" PRId64 " %s; try again shortly",
                       budget->capacity, budget->unit);
    return check_share(budget, payer.caller, budget->share_percent, amount, "caller", err) &&
           check_share(budget, payer.address, (budget->share_percent + 100) / 2, amount, "address", err);
}

bool sp_budget_take(sp_budget *budget, sp_payer payer, int64_t amount, sp_error *err)
{
    pthread_mutex_lock(&budget->lock);
    bool is_taken =
        check(budget, payer, amount, err) && (charge(budget, payer, amount) || sp_fail_memory(err));
    pthread_mutex_unlock(&budget->lock);
    return is_taken;
}

bool sp_budget_check(sp_budget *budget, sp_payer payer, int64_t amount, sp_error *err)
{
    pthread_mutex_lock(&budget->lock);
    bool has_room = check(budget, payer, amount, err);
    pthread_mutex_unlock(&budget->lock);
    return has_room;
}

bool sp_budget_overdraw(sp_budget *budget, sp_payer payer, int64_t amount)
{
    pthread_mutex_lock(&budget->lock);
    bool is_taken = charge(budget, payer, amount);
    pthread_mutex_unlock(&budget->lock);
    return is_taken;
}

void sp_budget_give_back(sp_budget *budget, sp_payer payer, int64_t amount)
{
    if (!amount)
        return;
    pthread_mutex_lock(&budget->lock);
    charge(budget, payer, -amount);
    pthread_mutex_unlock(&budget->lock);
}

int64_t sp_budget_held_by(sp_budget *budget, uint64_t caller)
{
    pthread_mutex_lock(&budget->lock);
    int64_t amount = amount_of(budget, caller);
    pthread_mutex_unlock(&budget->lock);
    return amount;
}
