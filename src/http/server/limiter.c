#include "http/server/limiter.h"

#include "base/hash.h"

enum { SECOND_NS = 1000000000 };

/* The generic cell rate algorithm: each request pays for a slice of time, and may pay only so far ahead. */
bool sp_limiter_admit(sp_limiter *limiter, sp_text who, int64_t per_second, int64_t now_us)
{
    _Atomic int64_t *slot = &limiter->paid_until_ns[sp_hash(limiter->seed, who) % SP_LIMITER_SLOTS];
    int64_t now = now_us * 1000, paid_until = atomic_load(slot), next;
    do {
        next = (paid_until > now ? paid_until : now) + SECOND_NS / per_second;
        if (next - now > (int64_t)SP_BURST_SECONDS * SECOND_NS)
            return false;
    } while (!atomic_compare_exchange_weak(slot, &paid_until, next));
    return true;
}
