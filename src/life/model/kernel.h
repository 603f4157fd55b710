/* The network's arithmetic. network.c includes this once for each vector path, with LANES, TARGET, PATH(),
 * ADD_PRODUCTS() and PACK() set.
 *
 * All of it is in integers but one division, which every processor rounds alike, so neither the processor nor
 * the width of its vectors can change a result. A 32-bit word holds an even-numbered and an odd-numbered
 * value. */

#define floats PATH(floats)
#define ints PATH(ints)
#define words PATH(words)
#define shorts PATH(shorts)
typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
/* In two steps, since GCC 14 for arm64 crashes on an argument whose type got both attributes at once. */
typedef uint32_t PATH(aligned_words) __attribute__((vector_size(4 * LANES), may_alias));
typedef PATH(aligned_words) words __attribute__((aligned(2)));
typedef int16_t shorts __attribute__((vector_size(4 * LANES), aligned(2), may_alias));
#define EVEN(pairs) ((ints)((words)(pairs) << 16) >> 16)
#define ODD(pairs) ((ints)(pairs) >> 16)
#define PARTS (SP_VIEW / 2 / LANES) /* vectors in a view */

TARGET static inline words PATH(positive)(words pairs)
{
    return pairs & ~(words)((shorts)pairs >> 15);
}

/* One layer for a tile of rows: out = in * matrix + bias + base, where `base` may be NULL. For each pair of
 * inputs and each SP_VIEW outputs, the matrix has the words of the even outputs and then those of the odd. */
TARGET static SP_ALWAYS_INLINE void PATH(apply)(int16_t *out, const int16_t *layer, const int16_t *in,
                                                int inputs, int width, const int16_t *base, bool rectifies)
{
    typedef uint32_t pair __attribute__((may_alias));
    for (int column = 0; column < width; column += 2 * LANES) {
        const int16_t *factors = layer + column + column / SP_VIEW * SP_VIEW;
        words bias = *(const words *)&layer[inputs * width + column], even[TILE], odd[TILE];
#pragma GCC unroll 8
        for (int row = 0; row < TILE; row++) {
            even[row] = (words)(EVEN(bias) * SP_WEIGHT_ONE + SP_WEIGHT_ONE / 2);
            odd[row] = (words)(ODD(bias) * SP_WEIGHT_ONE + SP_WEIGHT_ONE / 2);
        }
        for (int at = 0; at < inputs; at += 2, factors += 2 * width) {
#pragma GCC unroll 8
            for (int row = 0; row < TILE; row++) {
                words both = (words){0} + *(const pair *)&in[row * inputs + at];
                even[row] = ADD_PRODUCTS(even[row], both, *(const words *)factors);
                odd[row] = ADD_PRODUCTS(odd[row], both, *(const words *)&factors[SP_VIEW]);
            }
        }
#pragma GCC unroll 8
        for (int row = 0; row < TILE; row++) {
            words added = base ? *(const words *)&base[row * width + column] : (words){0};
            ints evens = ((ints)even[row] >> WEIGHT_BITS) + EVEN(added);
            ints odds = ((ints)odd[row] >> WEIGHT_BITS) + ODD(added);
            words both = (words)PACK(evens, odds);
            *(words *)&out[row * width + column] = rectifies ? PATH(positive)(both) : both;
        }
    }
}

/* x / (x + 1): tells none from one from two, and makes many alike. */
TARGET static inline words PATH(saturate)(words sums)
{
    floats rest = SP_STATE_ONE * SP_STATE_ONE / __builtin_convertvector((ints)sums + SP_STATE_ONE, floats);
    return (words) __builtin_convertvector(SP_STATE_ONE + 0.5F - rest, ints);
}

/* Adds up what the views of one list say. A sum that has once passed INT16_MAX counts as UINT16_MAX. */
TARGET static inline void PATH(listen)(int16_t *heard, const run *job, const int32_t *list)
{
    typedef uint16_t halves __attribute__((vector_size(4 * LANES), aligned(2), may_alias));
    /* Under AddressSanitizer, GCC 14 stores to these as if they were aligned, whatever their type says. */
    alignas(64) halves sums[PARTS] = {{0}}, passed[PARTS] = {{0}};
    for (int32_t link = list[0]; link < list[1]; link++) {
        const halves *said = (const halves *)&job->said[job->graph->links[link] * SP_VIEW];
#pragma GCC unroll 8
        for (int part = 0; part < PARTS; part++)
            passed[part] |= sums[part] += said[part];
    }
#pragma GCC unroll 8
    for (int part = 0; part < PARTS; part++) {
        words both = (words)sums[part] | (words)((shorts)passed[part] >> 15);
        ((words *)heard)[part] = PATH(saturate)(both & 0xffff) | PATH(saturate)(both >> 16) << 16;
    }
}

TARGET static inline void PATH(speak)(const run *job, int first, int end)
{
    for (int at = first; at < end; at += 2 * LANES)
        *(words *)&job->said[at] = PATH(positive)(*(const words *)&job->states[at]);
}

/* One round for the chains, or for the views of the points, which start at number `first` of the states: two
 * layers on a row's state and on what its lists say, added to the state. */
TARGET static SP_ALWAYS_INLINE void PATH(update)(const run *job, const int16_t *layers,
                                                 const int32_t *list_starts, int first, int rows, int width,
                                                 int lists)
{
    int inputs = width + lists * SP_VIEW;
    alignas(64) int16_t in[TILE * MOST_INPUTS] = {0}, hidden[TILE * NODE], out[TILE * NODE];
    for (int top = 0; top < rows; top += TILE) {
        int16_t *states = job->states + first + top * width;
        int count = sp_min(TILE, rows - top);
        for (int row = 0; row < count; row++) {
            memcpy(&in[row * inputs], &states[row * width], sizeof *in * (size_t)width);
            for (int list = 0; list < lists; list++)
                PATH(listen)(&in[row * inputs + width + list * SP_VIEW], job, list_starts++);
        }
        PATH(apply)(hidden, layers, in, inputs, width, NULL, true);
        PATH(apply)(out, layers + SP_LAYER(inputs, width), hidden, width, width, states, false);
        for (int row = 0; row < count; row++)
            memcpy(&states[row * width], &out[row * width], sizeof *out * (size_t)width);
    }
    PATH(speak)(job, first, first + rows * width);
}

TARGET static inline void PATH(embed)(int16_t *state, const sp_weights *weights, const uint16_t *features)
{
    enum { STEP = SP_WEIGHT_ONE / SP_STATE_ONE };
    for (int part = 0; part < PARTS; part++) {
        ints even = (ints){0} + STEP / 2, odd = even;
        for (int feature = 0; feature < SP_VIEW_FEATURES; feature++) {
            words row = ((const words *)weights->embedding[features[feature]])[part];
            even += EVEN(row);
            odd += ODD(row);
        }
        ((words *)state)[part] = (words)PACK(even / STEP, odd / STEP);
    }
}

TARGET static void PATH(run)(const run *job)
{
    const sp_graph *graph = job->graph;
    const sp_weights *weights = job->weights;
    int chains = graph->chain_count, nodes = chains + graph->point_count;
    for (int view = 0; view < 2 * nodes; view++)
        PATH(embed)(&job->states[view * SP_VIEW], weights, graph->features[view]);
    PATH(speak)(job, 0, nodes * NODE);
    for (int round = 0; round < SP_ROUNDS; round++) {
        PATH(update)(job, weights->rounds[round].chains, graph->list_starts, 0, chains, NODE, SP_CHAIN_LISTS);
        PATH(update)
        (job, weights->rounds[round].points, graph->list_starts + chains * SP_CHAIN_LISTS, chains * NODE,
         2 * graph->point_count, SP_VIEW, SP_POINT_LISTS);
    }
    /* The last tile of chains runs over into the points, whose own tiles then put that right. */
    for (int node = 0; node < nodes; node = node < chains ? sp_min(node + TILE, chains) : node + TILE) {
        const int16_t *head = node < chains ? weights->chain_head : weights->point_head;
        int16_t *claims = &job->said[node * SP_VIEW];
        PATH(apply)(claims, head, &job->states[node * NODE], NODE, SP_VIEW, NULL, false);
    }
}

#undef floats
#undef ints
#undef words
#undef shorts
#undef EVEN
#undef ODD
#undef PARTS
#undef LANES
#undef TARGET
#undef PATH
#undef ADD_PRODUCTS
#undef PACK
