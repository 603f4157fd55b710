#include "life/model/network.h"

#include <stdalign.h>
#include <string.h>
#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#include "base/numbers.h"

enum {
#ifdef __wasm_simd128__
    TILE = 4, /* a WebAssembly engine keeps some registers for itself */
#else
    TILE = 6, /* rows multiplied at once: twelve sums and their operands fit AVX2's sixteen registers */
#endif
    NODE = 2 * SP_VIEW,
    MOST_INPUTS = NODE + SP_CHAIN_LISTS * SP_VIEW,
    WEIGHT_BITS = 12,
};
_Static_assert(1 << WEIGHT_BITS == SP_WEIGHT_ONE && 2 * SP_CLAIMS == SP_VIEW, "as the kernel assumes");

/* One run. Each array has room for a tile more than the graph needs. */
typedef struct run {
    const sp_weights *weights;
    const sp_graph *graph;
    int16_t *states;
    int16_t *said; /* the positive part of each state; at the end, the claims */
} run;

/* ADD_PRODUCTS adds to each 32-bit lane of `sums` the products of the two 16-bit halves of `a` and `b`. PACK
 * makes each lane of `even` and `odd` into those halves, or the nearest number that fits. */
#define LANES 4
#define TARGET
#define PATH(name) name##_baseline
#if defined(__x86_64__)
#define PACK_BY(mm, type, even, odd)                                 \
    mm##_packs_epi32(mm##_unpacklo_epi32((type)(even), (type)(odd)), \
                     mm##_unpackhi_epi32((type)(even), (type)(odd)))
#define PACK(even, odd) PACK_BY(_mm, __m128i, even, odd)
#define ADD_PRODUCTS(sums, a, b) ((sums) + (words)_mm_madd_epi16((__m128i)(a), (__m128i)(b)))
#elif defined(__aarch64__)
#define PACK(even, odd)                                                          \
    vqmovn_high_s32(vqmovn_s32(vzip1q_s32((int32x4_t)(even), (int32x4_t)(odd))), \
                    vzip2q_s32((int32x4_t)(even), (int32x4_t)(odd)))
#define ADD_PRODUCTS(sums, a, b)                                                                       \
    ((sums) + (words)vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)(a)), vget_low_s16((int16x8_t)(b))), \
                                vmull_high_s16((int16x8_t)(a), (int16x8_t)(b))))
#elif defined(__wasm_simd128__)
#define PACK(even, odd)                                                                    \
    wasm_i16x8_narrow_i32x4(wasm_i32x4_shuffle((v128_t)(even), (v128_t)(odd), 0, 4, 1, 5), \
                            wasm_i32x4_shuffle((v128_t)(even), (v128_t)(odd), 2, 6, 3, 7))
#define ADD_PRODUCTS(sums, a, b) ((sums) + (words)wasm_i32x4_dot_i16x8((v128_t)(a), (v128_t)(b)))
#else
#define CHOOSE(mask, yes, no) (((mask) & (yes)) | (~(mask) & (no)))
#define FIT(value) \
    (words) CHOOSE((value) > INT16_MAX, INT16_MAX, CHOOSE((value) < INT16_MIN, INT16_MIN, value))
#define PACK(even, odd) ((0xffff & FIT(even)) | FIT(odd) << 16)
#define ADD_PRODUCTS(sums, a, b) ((sums) + (words)(EVEN(a) * EVEN(b)) + (words)(ODD(a) * ODD(b)))
#endif
#include "life/model/kernel.h"

#ifdef __x86_64__
#define LANES 8
#define TARGET __attribute__((target("avx2")))
#define PATH(name) name##_avx2
#define PACK(even, odd) PACK_BY(_mm256, __m256i, even, odd)
#define ADD_PRODUCTS(sums, a, b) ((sums) + (words)_mm256_madd_epi16((__m256i)(a), (__m256i)(b)))
#include "life/model/kernel.h" /* NOLINT(readability-duplicate-include) */

#define LANES 16
#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vnni")))
#define PATH(name) name##_avx512
#define PACK(even, odd) PACK_BY(_mm512, __m512i, even, odd)
#define ADD_PRODUCTS(sums, a, b) (words) _mm512_dpwssd_epi32((__m512i)(sums), (__m512i)(a), (__m512i)(b))
#include "life/model/kernel.h" /* NOLINT(readability-duplicate-include) */

static void (*const RUN[])(const run *) = {run_baseline, run_avx2, run_avx512};

sp_vector_path sp_best_vector_path(void)
{
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq"))
        return SP_VECTOR_AVX512;
    return __builtin_cpu_supports("avx2") ? SP_VECTOR_AVX2 : SP_VECTOR_BASELINE;
}
#else
static void (*const RUN[])(const run *) = {run_baseline};

sp_vector_path sp_best_vector_path(void)
{
    return SP_VECTOR_BASELINE;
}
#endif

const sp_claims *sp_network_run(sp_arena *arena, const sp_graph *graph, sp_vector_path path)
{
    size_t numbers = (size_t)(graph->chain_count + graph->point_count + TILE) * NODE;
    char *bytes = sp_arena_alloc(arena, 2 * numbers * sizeof(int16_t) + 64, 1);
    if (!bytes)
        return NULL;
    /* On a cache line, since a vector that straddles two costs double. */
    int16_t *states = (int16_t *)(bytes + (-(uintptr_t)bytes & 63));
    RUN[path](&(run){sp_trained_weights(), graph, states, states + numbers});
    return (const sp_claims *)(states + numbers);
}
