/* Small arithmetic that C leaves out. */
#ifndef SP_BASE_NUMBERS_H
#define SP_BASE_NUMBERS_H

#include <stdint.h>

/* For the few functions on the path of every move, which the compiler would otherwise call. */
#define SP_ALWAYS_INLINE inline __attribute__((always_inline))

static inline int sp_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int sp_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int64_t sp_min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t sp_max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Spreads the bits of `value` (the finaliser of SplitMix64). */
static inline uint64_t sp_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

/* The next number of a seeded sequence. Not for secrets. */
static inline uint64_t sp_random(uint64_t *state)
{
    return sp_mix(*state += 0x9e3779b97f4a7c15U);
}

#endif
