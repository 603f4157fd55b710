/* Hashing short names into tables. */
#ifndef SP_BASE_HASH_H
#define SP_BASE_HASH_H

#include "base/numbers.h"
#include "shinpan/base.h"

static inline uint64_t sp_hash(uint64_t seed, sp_text text)
{
    for (size_t i = 0; i < text.length; i++)
        seed = sp_mix(seed + (unsigned char)text.data[i]);
    return seed;
}

#endif
