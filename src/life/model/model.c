#include "life/model/model.h"

#include <assert.h>
#include <stdalign.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "base/embedded.h"
#include "base/numbers.h"
#include "shinpan/life.h"

enum {
    VIEW = 32, /* numbers in one view of a node */
    PAIRS = VIEW / 2,
    ROUNDS = 10,
    TILE = 6, /* rows multiplied at once: twelve sums and their operands fit AVX2's sixteen registers */
    MOST_WIDTH = 2 * VIEW,
    MOST_INPUTS = MOST_WIDTH + SP_CHAIN_LISTS * VIEW,
    CHAIN_WEIGHTS = (MOST_INPUTS + MOST_WIDTH + 2) * MOST_WIDTH,
    POINT_WEIGHTS = (VIEW + SP_POINT_LISTS * VIEW + VIEW + 2) * VIEW,
};

#define WEIGHT_UNIT (1.0F / 4096)
#define INPUT_SCALE 512.0F /* a matrix's inputs are rounded to multiples of one over this */

/* The file that tools/train/network.py writes. */
typedef struct weights {
    char version[64];
    int16_t embedding[SP_FEATURE_IDS][VIEW];
    struct {
        int16_t chains[CHAIN_WEIGHTS], points[POINT_WEIGHTS];
    } rounds[ROUNDS];
    int16_t chain_heads[2][2 * VIEW], chain_biases[2], point_head[VIEW];
} weights;

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weights are stored little-endian");

/* One round for the chains, or for the views of the points: two layers on a row's state and on what its lists
 * said, added to the state. */
typedef struct update {
    const int16_t *weights;
    int rows, width, lists;
    const int32_t *list_starts;
    const uint16_t *links;
    const float *said; /* by every view, after the last round */
    float *states, *will_say;
} update;

/* ADD_PRODUCTS adds to each 32-bit lane of `sums` the products of the two 16-bit halves of `a` and `b`. */
#define LANES 4
#define TARGET
#define PATH(name) name##_baseline
#ifdef __x86_64__
#define ADD_PRODUCTS(sums, a, b) \
    (ints) _mm_add_epi32((__m128i)(sums), _mm_madd_epi16((__m128i)(a), (__m128i)(b)))
#else
#define LOW_HALF(word) ((((word)&0xffff) ^ 0x8000) - 0x8000)
#define ADD_PRODUCTS(sums, a, b) ((sums) + LOW_HALF(a) * LOW_HALF(b) + ((a) >> 16) * ((b) >> 16))
#endif
#include "life/model/kernel.h"

#ifdef __x86_64__
#define LANES 8
#define TARGET __attribute__((target("avx2")))
#define PATH(name) name##_avx2
#define ADD_PRODUCTS(sums, a, b) \
    (ints) _mm256_add_epi32((__m256i)(sums), _mm256_madd_epi16((__m256i)(a), (__m256i)(b)))
#include "life/model/kernel.h" /* NOLINT(readability-duplicate-include) */

#define LANES 16
#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vnni")))
#define PATH(name) name##_avx512
#define ADD_PRODUCTS(sums, a, b) (ints) _mm512_dpwssd_epi32((__m512i)(sums), (__m512i)(a), (__m512i)(b))
#include "life/model/kernel.h" /* NOLINT(readability-duplicate-include) */

static void (*const UPDATE[])(const update *) = {update_baseline, update_avx2, update_avx512};

sp_vector_path sp_best_vector_path(void)
{
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq"))
        return SP_VECTOR_AVX512;
    return __builtin_cpu_supports("avx2") ? SP_VECTOR_AVX2 : SP_VECTOR_BASELINE;
}
#else
static void (*const UPDATE[])(const update *) = {update_baseline};

sp_vector_path sp_best_vector_path(void)
{
    return SP_VECTOR_BASELINE;
}
#endif

static const weights *trained_weights(void)
{
    const sp_embedded *file = sp_embedded_find(sp_library_files, sp_text_of("src/life/model/model.bin"));
    assert(file && sp_embedded_text(file).length == sizeof(weights));
    return (const weights *)file->bytes;
}

const char *sp_model_version(void)
{
    return trained_weights()->version;
}

/* Starts on a cache line, since a vector that straddles two costs double. */
static float *reserve_floats(sp_arena *arena, size_t count)
{
    char *bytes = sp_arena_reserve(arena, count * sizeof(float) + 64, 1);
    return bytes ? (float *)(bytes + (-(uintptr_t)bytes & 63)) : NULL;
}

static void embed(float *restrict state, float *restrict said, const weights *model, const uint16_t *features)
{
    int32_t sums[VIEW] = {0};
    for (int feature = 0; feature < SP_VIEW_FEATURES; feature++)
        for (int i = 0; i < VIEW; i++)
            sums[i] += model->embedding[features[feature]][i];
    for (int i = 0; i < VIEW; i++) {
        state[i] = (float)sums[i] * WEIGHT_UNIT;
        said[i] = (float)sp_max(sums[i], 0) * WEIGHT_UNIT;
    }
}

static float weigh(const float *state, const int16_t *head, int width)
{
    float sums[4] = {0};
    for (int i = 0; i < width; i += 4)
        for (int lane = 0; lane < 4; lane++)
            sums[lane] += state[i + lane] * (float)head[i + lane];
    return (sums[0] + sums[1] + sums[2] + sums[3]) * WEIGHT_UNIT;
}

static sp_prediction predict(const weights *model, const float *state, bool is_chain)
{
    if (!is_chain)
        return (sp_prediction){0, weigh(state, model->point_head, VIEW) -
                                      weigh(state + VIEW, model->point_head, VIEW)};
    return (sp_prediction){
        weigh(state, model->chain_heads[0], 2 * VIEW) + (float)model->chain_biases[0] * WEIGHT_UNIT,
        weigh(state, model->chain_heads[1], 2 * VIEW) + (float)model->chain_biases[1] * WEIGHT_UNIT};
}

sp_prediction *sp_model_run(sp_arena *arena, const sp_graph *graph, sp_vector_path path)
{
    const weights *model = trained_weights();
    int nodes = graph->chain_count + graph->point_count;
    size_t numbers = (size_t)nodes * 2 * VIEW, first_point = (size_t)graph->chain_count * 2 * VIEW;
    sp_prediction *predictions = SP_NEW(arena, sp_prediction, (size_t)nodes);
    float *states = reserve_floats(arena, 3 * numbers);
    if (!predictions || !states)
        return NULL;
    float *said[2] = {states + numbers, states + 2 * numbers};
    for (int view = 0; view < 2 * nodes; view++)
        embed(states + view * VIEW, said[0] + view * VIEW, model, graph->features[view]);
    for (int round = 0; round < ROUNDS; round++) {
        float *before = said[round % 2], *after = said[1 - round % 2];
        UPDATE[path](&(update){model->rounds[round].chains, graph->chain_count, 2 * VIEW, SP_CHAIN_LISTS,
                               graph->list_starts, graph->links, before, states, after});
        UPDATE[path](&(update){model->rounds[round].points, 2 * graph->point_count, VIEW, SP_POINT_LISTS,
                               graph->list_starts + graph->chain_count * SP_CHAIN_LISTS, graph->links, before,
                               states + first_point, after + first_point});
    }
    for (int node = 0; node < nodes; node++)
        predictions[node] = predict(model, states + node * 2 * VIEW, node < graph->chain_count);
    return predictions;
}

float sp_probability(float log_odds)
{
    /* e^x as (1 + x/256)^256, which is within 2% wherever the probability is not already past 95%. */
    float odds = 1 + (log_odds < -20 || log_odds > 20 ? 20 : log_odds < 0 ? -log_odds : log_odds) / 256;
    for (int i = 0; i < 8; i++)
        odds *= odds;
    return (log_odds < 0 ? 1 : odds) / (odds + 1);
}
