/* The model's arithmetic. model.c includes this once for each vector path, with LANES, TARGET, PATH() and
 * ADD_PRODUCTS() set.
 *
 * Products are of 16-bit integers, and so exact. Everything else is done lane by lane in the same order, with
 * nothing fused, so the width of the vectors cannot change a result. */

#define floats PATH(floats)
#define ints PATH(ints)
typedef float floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(4 * LANES), aligned(2), may_alias));

TARGET static inline floats PATH(positive)(floats values)
{
    return (floats)((ints)values & (values > 0));
}

TARGET static inline ints PATH(to_16_bits)(floats values)
{
    ints whole = __builtin_convertvector(values * INPUT_SCALE, ints);
    ints high = whole > INT16_MAX, low = whole < -INT16_MAX;
    return (whole & ~(high | low)) | (INT16_MAX & high) | (-INT16_MAX & low);
}

/* Stores one view's numbers as pairs: number i in the low half of a word, and number i + PAIRS in the high.
 */
TARGET static inline void PATH(pair_up)(int32_t *pairs, const floats *view)
{
    for (int part = 0; part < PAIRS / LANES; part++)
        ((ints *)pairs)[part] =
            (PATH(to_16_bits)(view[part]) & 0xffff) | PATH(to_16_bits)(view[part + PAIRS / LANES]) * 0x10000;
}

/* out = in * matrix + bias for TILE rows. The bias follows the matrix; returns what follows the bias. */
TARGET static inline const int16_t *PATH(multiply)(float out[TILE][MOST_WIDTH],
                                                   int32_t in[TILE][MOST_INPUTS / 2], const int16_t *matrix,
                                                   int inputs, int width)
{
    const int16_t *bias = matrix + inputs * width;
    for (int column = 0; column < width; column += 2 * LANES) {
        ints left[TILE] = {{0}}, right[TILE] = {{0}};
        for (int pair = 0; pair < inputs / 2; pair++) {
            const ints *factors = (const ints *)(matrix + 2 * (pair * width + column));
#pragma GCC unroll 8
            for (int row = 0; row < TILE; row++) {
                ints both = (ints){0} + in[row][pair];
                left[row] = ADD_PRODUCTS(left[row], both, factors[0]);
                right[row] = ADD_PRODUCTS(right[row], both, factors[1]);
            }
        }
        floats biases[2];
        for (int i = 0; i < 2 * LANES; i++)
            ((float *)biases)[i] = (float)bias[column + i] * WEIGHT_UNIT;
#pragma GCC unroll 8
        for (int row = 0; row < TILE; row++) {
            floats *sums = (floats *)&out[row][column];
            sums[0] = __builtin_convertvector(left[row], floats) * (WEIGHT_UNIT / INPUT_SCALE) + biases[0];
            sums[1] = __builtin_convertvector(right[row], floats) * (WEIGHT_UNIT / INPUT_SCALE) + biases[1];
        }
    }
    return bias + width;
}

/* Adds up what the views of one list say, and saturates the sum, which then fits 16 bits as it is. */
TARGET static inline void PATH(listen)(int32_t *pairs, const float *said, const uint16_t *links,
                                       const int32_t *list)
{
    floats sums[VIEW / LANES] = {{0}};
    for (int32_t link = list[0]; link < list[1]; link++) {
#pragma GCC unroll 8
        for (int part = 0; part < VIEW / LANES; part++)
            sums[part] += ((const floats *)(said + links[link] * VIEW))[part];
    }
#pragma GCC unroll 8
    for (int part = 0; part < PAIRS / LANES; part++) {
        floats low = sums[part], high = sums[part + PAIRS / LANES];
        ((ints *)pairs)[part] = __builtin_convertvector(low * INPUT_SCALE / (low + 1) + 0.5F, ints) |
                                __builtin_convertvector(high * INPUT_SCALE / (high + 1) + 0.5F, ints) << 16;
    }
}

TARGET static void PATH(update)(const update *job)
{
    int width = job->width;
    alignas(64) int32_t in[TILE][MOST_INPUTS / 2] = {{0}};
    alignas(64) float out[TILE][MOST_WIDTH];
    for (int start = 0; start < job->rows; start += TILE) {
        int rows = sp_min(TILE, job->rows - start);
        float *states = job->states + start * width, *will_say = job->will_say + start * width;
        for (int row = 0; row < rows; row++) {
            for (int at = 0; at < width; at += VIEW)
                PATH(pair_up)(&in[row][at / 2], (floats *)&states[row * width + at]);
            const int32_t *lists = job->list_starts + (start + row) * job->lists;
            for (int list = 0; list < job->lists; list++)
                PATH(listen)(&in[row][width / 2 + list * PAIRS], job->said, job->links, lists + list);
        }
        const int16_t *second = PATH(multiply)(out, in, job->weights, width + job->lists * VIEW, width);
        for (int row = 0; row < rows; row++) {
            for (int at = 0; at < width; at += LANES)
                *(floats *)&out[row][at] = PATH(positive)(*(floats *)&out[row][at]);
            for (int at = 0; at < width; at += VIEW)
                PATH(pair_up)(&in[row][at / 2], (floats *)&out[row][at]);
        }
        PATH(multiply)(out, in, second, width, width);
        for (int row = 0; row < rows; row++) {
            for (int at = 0; at < width; at += LANES) {
                floats state = *(floats *)&states[row * width + at] += *(floats *)&out[row][at];
                *(floats *)&will_say[row * width + at] = PATH(positive)(state);
            }
        }
    }
}

#undef floats
#undef ints
#undef LANES
#undef TARGET
#undef PATH
#undef ADD_PRODUCTS
