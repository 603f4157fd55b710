#include "rounds.h"

#include <immintrin.h>
#include <stdalign.h>
#include <string.h>

enum { HALF = VIEW / 2, MOST_WIDTH = 2 * VIEW, MOST_INPUTS = MOST_WIDTH + SP_CHAIN_LISTS * VIEW, BAND = 8 };

typedef float floats __attribute__((vector_size(64), aligned(4), may_alias));
typedef uint32_t words __attribute__((vector_size(64), aligned(2), may_alias));
typedef uint32_t pair __attribute__((may_alias)); /* of bfloats */

/* The states that a round hears, or their gradients. The points' may be of another round than the chains'. */
typedef struct hearing {
    const bfloat *states;
    float *gradients;
    int first_point_view, points_later; /* by so many numbers */
} hearing;

/* Links are read several at a time, or each load would wait to learn where the last store goes. */
typedef struct bundle {
    int32_t numbers[BUNDLE], slots[BUNDLE];
} bundle;

WIDE static inline bundle bundle_at(const rounds_rows *rows, int first, int first_point_view,
                                    int points_later)
{
    bundle links;
#pragma GCC unroll 8
    for (int i = 0; i < BUNDLE; i++) {
        int view = rows->views[first + i];
        links.numbers[i] = view * VIEW + (points_later & -(view >= first_point_view));
        links.slots[i] = rows->slots[first + i];
    }
    return links;
}

WIDE static inline floats widen(const bfloat *half)
{
    return (floats)((words)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)half)) << 16);
}

WIDE static inline void narrow(bfloat *view, floats low, floats high)
{
    *(words *)view = (words)_mm512_cvtne2ps_pbh(high, low);
}

WIDE static inline floats where_positive(floats values, floats signs)
{
    return _mm512_maskz_mov_ps(_mm512_cmp_ps_mask(signs, (floats){0}, _CMP_GT_OQ), values);
}

/* out = start + left * right. Row r of `left` has its pair k at r * row_step + k * pair_step. `start` is NULL
 * for zero, and has `start_step` between its rows. Meanwhile it fetches memory from `soon`, for the next
 * tile. */
WIDE __attribute__((always_inline)) static inline void
multiply(float *out, const float *start, int start_step, const bfloat *left, int row_step, int pair_step,
         const bfloat *right, int rows, int pairs, int columns, const bfloat *soon)
{
    for (int column = 0; column < columns; column += VIEW) {
        for (int top = 0; top < rows; top += BAND) {
            floats sums[BAND][2];
#pragma GCC unroll 16
            for (int i = 0; i < 2 * BAND; i++)
                sums[i / 2][i % 2] =
                    start ? *(const floats *)&start[(top + i / 2) * start_step + column + i % 2 * HALF]
                          : (floats){0};
            for (int k = 0; k < pairs; k++) {
                __builtin_prefetch(soon += HALF, 0, 2);
                const words *factors = (const words *)&right[2 * (k * columns + column)];
#pragma GCC unroll 8
                for (int row = 0; row < BAND; row++) {
                    words both = (words){0} + ((const pair *)left)[(top + row) * row_step + k * pair_step];
                    sums[row][0] = _mm512_dpbf16_ps(sums[row][0], (__m512bh)both, (__m512bh)factors[0]);
                    sums[row][1] = _mm512_dpbf16_ps(sums[row][1], (__m512bh)both, (__m512bh)factors[1]);
                }
            }
#pragma GCC unroll 16
            for (int i = 0; i < 2 * BAND; i++)
                *(floats *)&out[(top + i / 2) * columns + column + i % 2 * HALF] = sums[i / 2][i % 2];
        }
    }
}

/* Fills in what each row of a tile hears. The sums keep even and odd numbers apart, as a word holds them. */
WIDE static inline void listen(bfloat *inputs, const rounds_rows *rows, int tile, const hearing *heard,
                               int width, int lists)
{
    alignas(64) floats sums[TILE * SP_CHAIN_LISTS + 1][2];
    memset(sums, 0, sizeof *sums * (TILE * (size_t)lists + 1));
    for (int first = rows->tile_starts[tile]; first < rows->tile_starts[tile + 1]; first += BUNDLE) {
        bundle links = bundle_at(rows, first, heard->first_point_view, heard->points_later);
#pragma GCC unroll 8
        for (int i = 0; i < BUNDLE; i++) {
            words said =
                (words)_mm512_max_epi16(_mm512_loadu_si512(heard->states + links.numbers[i]), (__m512i){0});
            sums[links.slots[i]][0] += (floats)(said << 16);
            sums[links.slots[i]][1] += (floats)(said & 0xffff0000);
        }
    }
    for (int row = 0; row < TILE; row++) {
        for (int list = 0; list < lists; list++) {
            const floats *sum = sums[row * lists + list];
            words even = (words)(sum[0] * _mm512_rcp14_ps(sum[0] + 1)) + 0x8000;
            words odd = (words)(sum[1] * _mm512_rcp14_ps(sum[1] + 1)) + 0x8000;
            *(words *)&inputs[row * (width + lists * VIEW) + width + list * VIEW] =
                even >> 16 | (odd & 0xffff0000);
        }
    }
}

WIDE __attribute__((always_inline)) static inline void update(bfloat *after, const bfloat *before,
                                                              const rounds_rows *rows,
                                                              const rounds_layer layers[2],
                                                              const hearing *heard, int width, int lists)
{
    int count = width + lists * VIEW;
    alignas(64) float out[TILE * MOST_WIDTH];
    for (int tile = 0; tile < rows->count / TILE; tile++, before += TILE * width, after += TILE * width) {
        bfloat *inputs = layers[0].inputs + tile * TILE * count,
               *hidden = layers[1].inputs + tile * TILE * width;
        for (int row = 0; row < TILE; row++)
            memcpy(inputs + row * count, before + row * width, sizeof *before * (size_t)width);
        listen(inputs, rows, tile, heard, width, lists);
        multiply(out, layers[0].bias, 0, inputs, count / 2, 1, layers[0].matrix, TILE, count / 2, width,
                 inputs + TILE * count);
        for (int at = 0; at < TILE * width; at += VIEW)
            narrow(hidden + at, _mm512_max_ps(*(floats *)&out[at], (floats){0}),
                   _mm512_max_ps(*(floats *)&out[at + HALF], (floats){0}));
        multiply(out, layers[1].bias, 0, hidden, width / 2, 1, layers[1].matrix, TILE, width / 2, width,
                 hidden + TILE * width);
        for (int at = 0; at < TILE * width; at += VIEW)
            narrow(after + at, *(floats *)&out[at] + widen(before + at),
                   *(floats *)&out[at + HALF] + widen(before + at + HALF));
    }
}

WIDE void rounds_forward(bfloat *states, int views, int rounds, const rounds_rows rows[2],
                         const rounds_layer (*layers)[2][2], const float *embedding, const uint16_t *features)
{
    for (int view = 0; view < views; view++) {
        floats low = {0}, high = {0};
        for (int i = 0; i < SP_VIEW_FEATURES; i++, features++) {
            low += *(const floats *)&embedding[*features * VIEW];
            high += *(const floats *)&embedding[*features * VIEW + HALF];
        }
        narrow(states + view * VIEW, low, high);
    }
    int points = rows[1].first_view;
    for (int round = 0; round < rounds; round++, states += views * VIEW) {
        bfloat *next = states + views * VIEW;
        update(next, states, &rows[0], layers[round][0], &(hearing){states, NULL, points, 0}, 2 * VIEW,
               SP_CHAIN_LISTS);
        update(next + points * VIEW, states + points * VIEW, &rows[1], layers[round][1],
               &(hearing){next, NULL, points, -views * VIEW}, VIEW, SP_POINT_LISTS);
    }
}

/* Interleaves each two rows of a tile, so that a product can run down its columns. */
WIDE static inline void pair_rows(bfloat *paired, const bfloat *tile, int columns)
{
    for (int row = 0; row < TILE; row += 2)
        for (int at = row * columns; at < (row + 1) * columns; at += HALF, paired += VIEW)
            *(words *)paired = (words)widen(tile + at) >> 16 | (words)widen(tile + at + columns);
}

/* From the gradient of a layer's outputs for one tile, adds to that of its weights and finds that of its
 * inputs.
 */
WIDE __attribute__((always_inline)) static inline void
learn(float *of_inputs, const float *of_outputs, const rounds_layer *layer, int tile, int count, int width)
{
    alignas(64) bfloat outputs[TILE * MOST_WIDTH], paired_outputs[TILE * MOST_WIDTH],
        paired_inputs[TILE * MOST_INPUTS];
    for (int column = 0; column < width; column += VIEW) {
        floats low = {0}, high = {0};
        for (int at = column; at < TILE * width; at += width) {
            low += *(const floats *)&of_outputs[at];
            high += *(const floats *)&of_outputs[at + HALF];
            narrow(outputs + at, *(const floats *)&of_outputs[at], *(const floats *)&of_outputs[at + HALF]);
        }
        *(floats *)&layer->bias_gradient[column] += low;
        *(floats *)&layer->bias_gradient[column + HALF] += high;
    }
    pair_rows(paired_outputs, outputs, width);
    pair_rows(paired_inputs, layer->inputs + tile * TILE * count, count);
    multiply(layer->matrix_gradient, layer->matrix_gradient, width, paired_inputs, 1, count, paired_outputs,
             count, TILE / 2, width, layer->inputs + (tile + 1) * TILE * count);
    multiply(of_inputs, NULL, 0, outputs, width / 2, 1, layer->back, TILE, width / 2, count,
             layer->inputs + (tile + 1) * TILE * count);
}

/* The reverse of `listen`. */
WIDE static inline void answer(const hearing *heard, const float *of_inputs, const bfloat *inputs,
                               const rounds_rows *rows, int tile, int width, int lists)
{
    alignas(64) floats of_sums[(TILE * SP_CHAIN_LISTS + 1) * 2];
    for (int row = 0; row < TILE; row++) {
        for (int half = 0; half < 2 * lists; half++) {
            int at = row * (width + lists * VIEW) + width + half * HALF;
            floats slack = 1 - widen(inputs + at);
            of_sums[row * 2 * lists + half] = *(const floats *)&of_inputs[at] * slack * slack;
        }
    }
    of_sums[TILE * lists * 2] = of_sums[TILE * lists * 2 + 1] = (floats){0};
    for (int first = rows->tile_starts[tile]; first < rows->tile_starts[tile + 1]; first += BUNDLE) {
        bundle links = bundle_at(rows, first, heard->first_point_view, heard->points_later);
#pragma GCC unroll 8
        for (int i = 0; i < BUNDLE; i++) {
            floats *of_said = (floats *)(heard->gradients + links.numbers[i]);
            of_said[0] += of_sums[2 * links.slots[i]];
            of_said[1] += of_sums[2 * links.slots[i] + 1];
        }
    }
}

/* Moves the gradient of what `count` numbers of `states` said into that of the numbers themselves. */
WIDE static inline void absorb(float *of_states, float *of_said, const bfloat *states, int count)
{
    for (int at = 0; at < count; at += HALF) {
        *(floats *)&of_states[at] += where_positive(*(floats *)&of_said[at], widen(states + at));
        *(floats *)&of_said[at] = (floats){0};
        __builtin_prefetch(states + count + at, 0, 2);
        __builtin_prefetch(of_states + count + at, 0, 2);
        __builtin_prefetch(of_said + count + at, 0, 2);
    }
}

WIDE __attribute__((always_inline)) static inline void undo(float *of_states, float *of_said,
                                                            const bfloat *after, const rounds_rows *rows,
                                                            const rounds_layer layers[2],
                                                            const hearing *heard, int width, int lists)
{
    int count = width + lists * VIEW;
    alignas(64) float of_hidden[TILE * MOST_WIDTH], of_inputs[TILE * MOST_INPUTS];
    for (int tile = 0; tile < rows->count / TILE; tile++) {
        int first = rows->first_view * VIEW + tile * TILE * width;
        const bfloat *inputs = layers[0].inputs + tile * TILE * count;
        absorb(of_states + first, of_said + first, after + first, TILE * width);
        learn(of_hidden, of_states + first, &layers[1], tile, width, width);
        for (int at = 0; at < TILE * width; at += HALF)
            *(floats *)&of_hidden[at] =
                where_positive(*(floats *)&of_hidden[at], widen(layers[1].inputs + tile * TILE * width + at));
        learn(of_inputs, of_hidden, &layers[0], tile, count, width);
        for (int row = 0; row < TILE; row++)
            for (int at = 0; at < width; at += HALF)
                *(floats *)&of_states[first + row * width + at] += *(floats *)&of_inputs[row * count + at];
        answer(heard, of_inputs, inputs, rows, tile, width, lists);
    }
}

WIDE void rounds_backward(float *gradients, const bfloat *states, int views, int rounds,
                          const rounds_rows rows[2], const rounds_layer (*layers)[2][2],
                          float *embedding_gradient, const uint16_t *features)
{
    int numbers = views * VIEW, points = rows[1].first_view;
    float *of_said[2] = {gradients + numbers, gradients + 2 * numbers};
    for (int round = rounds - 1; round >= 0; round--) {
        const bfloat *after = states + (round + 1) * numbers;
        float *earlier = of_said[round % 2], *later = of_said[1 - round % 2];
        undo(gradients, later, after, &rows[1], layers[round][1],
             &(hearing){NULL, later, points, (int)(earlier - later)}, VIEW, SP_POINT_LISTS);
        undo(gradients, later, after, &rows[0], layers[round][0], &(hearing){NULL, earlier, points, 0},
             2 * VIEW, SP_CHAIN_LISTS);
    }
    absorb(gradients, of_said[0], states, numbers);
    for (int view = 0; view < views; view++) {
        for (int i = 0; i < SP_VIEW_FEATURES; i++, features++) {
            *(floats *)&embedding_gradient[*features * VIEW] += *(floats *)&gradients[view * VIEW];
            *(floats *)&embedding_gradient[*features * VIEW + HALF] +=
                *(floats *)&gradients[view * VIEW + HALF];
        }
    }
}
