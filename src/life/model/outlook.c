/* From what each node claims to owners and leads. tools/train/network.py does the same in training. */
#include "life/model/outlook.h"

#include <math.h> /* for sqrtf, fabsf and floorf alone, which are exact everywhere */

#include "life/model/network.h"
#include "life/tuning.h"
#include "rules/points.h"
#include "shinpan/count.h"

#define EXTRA_UNIT (1.0F / 64)

/* What is known of one node. Arrays of two are Black's and then White's. */
typedef struct node_facts {
    int size;
    bool is_white;
    float kept[2]; /* from 1 if that side, moving first, ends up with the node, to -1 */
    float alive;
} node_facts;

static float clamp(float value, float limit)
{
    return value > limit ? limit : value < -limit ? -limit : value;
}

static float exponential(float power)
{
    float small = clamp(power, 30) / 64, value = 1 + small * (1 + small / 2 * (1 + small / 3));
    for (int i = 0; i < 6; i++)
        value *= value;
    return value;
}

float sp_probability(float log_odds)
{
    float odds = exponential(fabsf(log_odds));
    return (log_odds < 0 ? 1 : odds) / (odds + 1);
}

int8_t sp_ownership_of(float share)
{
    int percent = (int)clamp(100 * share, 99);
    return (int8_t)(percent ? percent : (share > 0) - (share < 0));
}

static float claim(const sp_claims *claims, int view, int which)
{
    return (float)claims->views[view][which] / SP_STATE_ONE;
}

static void read_claims(node_facts *nodes, const sp_claims *claims, const sp_graph *graph,
                        const sp_board *board)
{
    sp_points all = sp_board_all(board);
    SP_EACH_POINT (point, &all) {
        int node = graph->node_at[point];
        if (node < SP_PROVED_NODES)
            continue;
        nodes[node].size++;
        if (board->at[point] == SP_WHITE)
            nodes[node].is_white = nodes[graph->dragon_of[node]].is_white = true;
    }
    for (int node = SP_PROVED_NODES; node < graph->chain_count + graph->point_count; node++) {
        /* How players count a chain is learnt from few hard games, so how it fares in play has an equal say.
         */
        nodes[node].alive = claim(&claims[node], 0, SP_IF_STOPPED) / 2;
        for (int side = 0; side < 2; side++) {
            int view = side ^ nodes[node].is_white;
            float odds = claim(&claims[node], view, SP_IF_FIRST) - claim(&claims[node], !view, SP_IF_SECOND);
            nodes[node].kept[side] = 2 * sp_probability(odds) - 1;
            nodes[node].alive += (view ? -odds : odds) / 4;
        }
    }
}

/* Describes the board for one side, and returns its lead in the points that are not proved. Square roots of
 * sums keep the largest item in sight, and the numbers in range on any board. */
static float summarise(float summary[SP_SUMMARY], int side, const node_facts *nodes, const sp_claims *claims,
                       int count)
{
    float lead = 0, sums[SP_SUMMARY] = {0}, *facts = sums + SP_CLAIMS - SP_POOLED;
    for (int node = SP_PROVED_NODES; node < count; node++) {
        int view = side ^ nodes[node].is_white;
        float size = (float)nodes[node].size, kept = nodes[node].kept[side];
        float doubt = size * (1 - kept * kept), swing = size * fabsf(kept + nodes[node].kept[!side]);
        lead += size * kept + claim(&claims[node], view, SP_EXTRA_POINTS) * EXTRA_UNIT;
        for (int i = 0; i < SP_CLAIMS - SP_POOLED; i++) {
            float pooled = claim(&claims[node], view, SP_POOLED + i);
            sums[i] += pooled * (pooled + fabsf(pooled)) / 2;
        }
        facts[0] += doubt;
        facts[1] += size * doubt / 16;
        facts[2] += swing;
        facts[3] += swing * swing / 16;
    }
    for (int i = 0; i < SP_SUMMARY; i++)
        summary[i] = sqrtf(sqrtf(sums[i] + 0.01F));
    return lead;
}

static void apply(float *out, const int16_t *layer, const float *in, int inputs, int outputs)
{
    for (int column = 0; column < outputs; column++)
        out[column] = (float)layer[inputs * outputs + column] / SP_WEIGHT_ONE;
    for (int row = 0; row < inputs; row++)
        for (int column = 0; column < outputs; column++)
            out[column] += in[row] * (float)layer[row * outputs + column] / SP_WEIGHT_ONE;
}

/* `summaries` has the mover's and then the opponent's. Adds to `board_lead`. */
static void weigh_board(sp_prospect *prospect, float lead, const float summaries[2 * SP_SUMMARY])
{
    const sp_weights *weights = sp_trained_weights();
    float hidden[SP_VIEW], verdicts[SP_VERDICTS];
    apply(hidden, weights->board_hidden, summaries, 2 * SP_SUMMARY, SP_VIEW);
    for (int i = 0; i < SP_VIEW; i++)
        hidden[i] = hidden[i] > 0 ? hidden[i] : 0;
    apply(verdicts, weights->board_head, hidden, SP_VIEW, SP_VERDICTS);
    prospect->board_lead += (prospect->mover == SP_BLACK ? 1.0F : -1.0F) * (lead + verdicts[SP_CORRECTION]);
    prospect->play_spread = exponential(verdicts[SP_PLAY_SPREAD]);
    prospect->near_spread = exponential(verdicts[SP_NEAR_SPREAD]);
    prospect->far_spread = exponential(verdicts[SP_FAR_SPREAD] + 1);
    prospect->far_chance = sp_probability(verdicts[SP_FAR_ODDS] - 1);
    prospect->far_gain = verdicts[SP_FAR_GAIN] * prospect->far_spread;
}

static void mark_proofs(sp_outlook *out, const sp_board *board, const sp_unconditional proofs[SP_COLORS])
{
    SP_EACH_COLOR (owner) {
        sp_points owned = sp_points_or(proofs[owner].alive, proofs[owner].secured);
        SP_EACH_POINT (point, &owned) {
            out->alive[point] = board->at[point] == owner ? PROVED_ALIVE : -PROVED_ALIVE;
            SP_EACH_COLOR (mover) {
                out->if_first[mover].ownership[point] = owner == SP_BLACK ? 100 : -100;
                out->if_first[mover].board_lead += owner == SP_BLACK ? 1 : -1;
            }
        }
    }
}

static void mark_nodes(sp_outlook *out, const node_facts *nodes, const sp_graph *graph, const sp_board *board)
{
    sp_points all = sp_board_all(board);
    SP_EACH_POINT (point, &all) {
        int node = graph->node_at[point];
        if (node < SP_PROVED_NODES)
            continue;
        out->if_first[SP_BLACK].ownership[point] = sp_ownership_of(nodes[node].kept[0]);
        out->if_first[SP_WHITE].ownership[point] = sp_ownership_of(-nodes[node].kept[1]);
        if (board->at[point] != SP_EMPTY)
            out->alive[point] = nodes[node].alive;
    }
}

const sp_outlook *sp_outlook_of(sp_arena *arena, const sp_board *board,
                                const sp_unconditional proofs[SP_COLORS])
{
    sp_graph graph;
    if (!sp_graph_build(&graph, arena, board, proofs))
        return NULL;
    int count = graph.chain_count + graph.point_count;
    const sp_claims *claims = sp_network_run(arena, &graph, sp_best_vector_path());
    node_facts *nodes = SP_NEW(arena, node_facts, (size_t)count);
    sp_outlook *out = SP_NEW(arena, sp_outlook, 1);
    if (!claims || !nodes || !out)
        return NULL;
    read_claims(nodes, claims, &graph, board);
    mark_proofs(out, board, proofs);
    mark_nodes(out, nodes, &graph, board);
    float leads[2], summaries[3 * SP_SUMMARY]; /* Black's, White's and Black's again */
    for (int side = 0; side < 2; side++)
        leads[side] = summarise(summaries + side * SP_SUMMARY, side, nodes, claims, count);
    for (int i = 0; i < SP_SUMMARY; i++)
        summaries[2 * SP_SUMMARY + i] = summaries[i];
    SP_EACH_COLOR (mover) {
        sp_prospect *prospect = &out->if_first[mover];
        prospect->mover = mover;
        weigh_board(prospect, leads[mover == SP_WHITE], summaries + (mover == SP_WHITE) * SP_SUMMARY);
        prospect->board_lead = clamp(prospect->board_lead, (float)(board->width * board->height));
    }
    return out;
}

/* By area the mover gains a point if it also moves last, and so half a point on average. Without a seki the
 * lead is odd or even as the board's area is, which near the end tells the two cases apart. */
static float area_lead(const sp_prospect *prospect, const sp_board *board)
{
    float lead = prospect->board_lead + (prospect->mover == SP_BLACK ? 0.5F : -0.5F);
    float parity = (float)(board->width * board->height % 2);
    float to_nearest = 2 * floorf((lead - parity) / 2 + 0.5F) + parity - lead;
    float pull = fabsf(to_nearest) <= 0.5F ? to_nearest : (to_nearest > 0 ? 1.0F : -1.0F) - to_nearest;
    return clamp(prospect->near_spread < SETTLED_SPREAD ? lead + pull : lead,
                 (float)(board->width * board->height));
}

static int stones_played(const sp_state *state, sp_color color)
{
    sp_points stones = sp_board_points(state->board, color);
    return sp_points_count(&stones) + state->captures[sp_opponent(color)];
}

float sp_prospect_lead(const sp_prospect *prospect, const sp_state *state)
{
    const sp_terms *terms = state->terms;
    float komi = (float)(terms->komi + terms->penalty_points[SP_BLACK] - terms->penalty_points[SP_WHITE]) / 2;
    if (terms->rules.scoring != SP_SCORING_TERRITORY)
        return area_lead(prospect, state->board) - komi - (float)sp_handicap_compensation(terms);
    int extra_stones = stones_played(state, SP_BLACK) - stones_played(state, SP_WHITE);
    if (!terms->rules.pass_stones)
        return prospect->board_lead - komi - (float)extra_stones;
    /* Every turn then costs a point, and White has the last. */
    extra_stones += state->passes[SP_BLACK] - state->passes[SP_WHITE] - (prospect->mover == SP_WHITE);
    return area_lead(prospect, state->board) - komi - (float)extra_stones;
}

float sp_prospect_chance_of_gain(const sp_prospect *prospect, float points)
{
    return (1 - prospect->far_chance) * sp_probability(-points / prospect->near_spread) +
           prospect->far_chance * sp_probability((prospect->far_gain - points) / prospect->far_spread);
}
