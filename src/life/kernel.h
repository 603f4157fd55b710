/* The model's arithmetic. model.c includes this once for each vector path, with LANES, TARGET and PATH() set.
 *
 * Each lane adds its products one by one in the same order, and nothing is fused, so the width of the vectors
 * cannot change a result. */

#define floats PATH(floats)
#define masks PATH(masks)
typedef float floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t masks __attribute__((vector_size(4 * LANES)));

TARGET static inline floats PATH(positive)(floats values)
{
    return (floats)((masks)values & (values > 0));
}

/* out = in * matrix + bias for TILE rows. The bias is the row after the matrix. */
TARGET static inline void PATH(multiply)(float out[TILE][MOST_WIDTH], float in[TILE][MOST_INPUTS],
                                         const float *matrix, int inputs, int width)
{
    for (int column = 0; column < width; column += 2 * LANES) {
        floats left[TILE], right[TILE];
        const floats *bias = (const floats *)(matrix + inputs * width + column);
#pragma GCC unroll 8
        for (int row = 0; row < TILE; row++) {
            left[row] = bias[0];
            right[row] = bias[1];
        }
        for (int input = 0; input < inputs; input++) {
            const floats *factors = (const floats *)(matrix + input * width + column);
#pragma GCC unroll 8
            for (int row = 0; row < TILE; row++) {
                left[row] += factors[0] * in[row][input];
                right[row] += factors[1] * in[row][input];
            }
        }
#pragma GCC unroll 8
        for (int row = 0; row < TILE; row++) {
            *(floats *)&out[row][column] = left[row];
            *(floats *)&out[row][column + LANES] = right[row];
        }
    }
}

/* Adds up what the views of one list say, and saturates the sum. */
TARGET static inline void PATH(listen)(float *heard, const float *said, const uint16_t *links, const int32_t *list)
{
    floats sums[VIEW / LANES] = {{0}};
    for (int32_t link = list[0]; link < list[1]; link++) {
#pragma GCC unroll 8
        for (int part = 0; part < VIEW / LANES; part++)
            sums[part] += ((const floats *)(said + links[link] * VIEW))[part];
    }
#pragma GCC unroll 8
    for (int part = 0; part < VIEW / LANES; part++)
        ((floats *)heard)[part] = sums[part] / (sums[part] + 1);
}

TARGET static void PATH(update)(const update *job)
{
    int width = job->width, inputs = width + job->lists * VIEW;
    float *first = job->scratch, *second = first + (inputs + 1) * width;
    for (int i = 0; i < (inputs + width + 2) * width; i++)
        first[i] = (float)job->weights[i] * WEIGHT_UNIT;

    alignas(64) float in[TILE][MOST_INPUTS] = {{0}};
    alignas(64) float out[TILE][MOST_WIDTH];
    for (int start = 0; start < job->rows; start += TILE) {
        int rows = sp_min(TILE, job->rows - start);
        float *states = job->states + start * width, *will_say = job->will_say + start * width;
        for (int row = 0; row < rows; row++) {
            for (int at = 0; at < width; at += LANES)
                *(floats *)&in[row][at] = *(floats *)&states[row * width + at];
            for (int list = 0; list < job->lists; list++)
                PATH(listen)(&in[row][width + list * VIEW], job->said, job->links,
                             job->list_starts + (start + row) * job->lists + list);
        }
        PATH(multiply)(out, in, first, inputs, width);
        for (int row = 0; row < rows; row++)
            for (int at = 0; at < width; at += LANES)
                *(floats *)&in[row][at] = PATH(positive)(*(floats *)&out[row][at]);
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
#undef masks
#undef LANES
#undef TARGET
#undef PATH
