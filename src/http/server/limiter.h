/* Rate limits, in constant memory. */
#ifndef SP_HTTP_LIMITER_H
#define SP_HTTP_LIMITER_H

#include <stdatomic.h>

#include "shinpan/base.h"

enum { SP_BURST_SECONDS = 5, SP_LIMITER_SLOTS = 1 << 16 };

/* Zeroed, with a random `seed`, is ready. Callers whose names hash alike share one allowance; the secret seed
 * keeps anyone from arranging that. */
typedef struct sp_limiter {
    uint64_t seed;
    _Atomic int64_t paid_until_ns[SP_LIMITER_SLOTS];
} sp_limiter;

/* Counts a request by `who`, who may make `per_second` of them and SP_BURST_SECONDS' worth at once. False,
 * counting nothing, if that is one too many. Safe from many threads. */
SP_MUST_USE bool sp_limiter_admit(sp_limiter *limiter, sp_text who, int64_t per_second, int64_t now_us);

#endif
