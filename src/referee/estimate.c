/* The model's outlook for the side to move, in the terms of one game. docs/estimate.md has the figures. */
#include "shinpan/estimate.h"

#include <math.h> /* for round alone, which is exact everywhere */
#include <string.h>

#include "base/numbers.h"
#include "life/model/ladders.h"
#include "life/model/outlook.h"
#include "referee/scoring.h"
#include "referee/tuning.h"
#include "rules/points.h"

static double rounded(double value, int parts)
{
    return round(value * parts) / parts + 0.0; /* and never minus zero */
}

static void take_count(sp_estimate *out, const sp_score *score)
{
    const sp_state *state = score->replay.state;
    out->is_counted = true;
    out->lead = sp_result_lead(score->result) / 2.0;
    out->black_wins = score->result.winner == SP_BLACK ? 1 : score->result.winner == SP_WHITE ? 0 : 0.5;
    out->dead = score->dead;
    SP_EACH_COLOR (color)
        SP_EACH_POINT (point, &sp_counts_deciding(&score->counts, &state->terms->rules)->owned[color])
            out->ownership[point] = color == SP_BLACK ? 100 : -100;
}

static sp_points expected_dead(const sp_board *board, const int8_t *ownership)
{
    sp_points dead = {{0}}, stones = sp_board_stones(board);
    SP_EACH_POINT (stone, &stones)
        if ((board->at[stone] == SP_BLACK ? ownership[stone] : -ownership[stone]) < 0)
            sp_points_add(&dead, stone);
    return dead;
}

/* In Capture Go the first capture wins, and territory matters only as room to move without offering one. */
static bool weigh_first_capture(sp_estimate *out, sp_arena *arena, const sp_state *state)
{
    sp_points prey = sp_board_points(state->board, sp_opponent(state->to_play)), chain;
    sp_points empty = sp_board_points(state->board, SP_EMPTY);
    sp_ladders ladders;
    if (!sp_ladders_read(&ladders, arena, state->board, &prey))
        return false;
    double mover_wins = sp_points_any(ladders.caught) ? LADDER_WINS : 0;
    while (sp_points_take_part(&chain, &prey)) {
        sp_points liberties = sp_points_and(sp_points_around(chain), empty);
        if (sp_points_count(&liberties) == 1)
            mover_wins = 1;
    }
    if (mover_wins > 0)
        out->black_wins = state->to_play == SP_BLACK ? mover_wins : 1 - mover_wins;
    return true;
}

/* From 1 for a point that is anybody's to 0 for one that is settled. */
static float openness(int8_t ownership)
{
    float share = (float)ownership / 100;
    return 1 - share * share;
}

/* White is the stronger player in a handicap game, and wins more than an even share of what is still open.
 * Returns those points. */
static float favor_the_stronger(int8_t *ownership, const sp_state *state)
{
    sp_points all = sp_board_all(state->board);
    float edge = EDGE_A_STONE * (float)sp_min(state->terms->handicap, MOST_STONES_OF_EDGE), gained = 0;
    SP_EACH_POINT (point, &all) {
        float gain = edge * openness(ownership[point]);
        if (gain > 0.01F)
            ownership[point] = sp_ownership_of((float)ownership[point] / 100 - gain);
        gained += gain;
    }
    return gained;
}

/* A leader gives up a share of what is still open. It goes by the cube of how clear the lead is, so that in a
 * close game a point of komi or of territory still moves the lead by a point. */
static double given_up_for_safety(const sp_estimate *estimate, const sp_board *board, float spread)
{
    sp_points all = sp_board_all(board);
    double open_points = 0, clearness = 2 * estimate->black_wins - 1;
    SP_EACH_POINT (point, &all)
        open_points += openness(estimate->ownership[point]);
    double price = PRICE_OF_SAFETY * open_points, most = MOST_FOR_SAFETY * spread;
    return (price < most ? price : most) * clearness * clearness * clearness;
}

static bool consult_model(sp_estimate *out, sp_arena *arena, const sp_state *state)
{
    sp_unconditional proofs[SP_COLORS];
    SP_EACH_COLOR (color)
        proofs[color] = sp_benson_under(state->board, color, &state->terms->rules);
    const sp_outlook *outlook = sp_outlook_of(arena, state->board, proofs);
    if (!outlook)
        return false;
    const sp_prospect *prospect = &outlook->if_first[state->to_play];
    float lead = sp_prospect_lead(prospect, state);
    if (state->stones_to_place)
        lead += HANDICAP_STONE * (float)(state->stones_to_place - 1);
    memcpy(out->ownership, prospect->ownership, sizeof out->ownership);
    lead -= favor_the_stronger(out->ownership, state);
    out->dead = expected_dead(state->board, out->ownership);
    out->black_wins = sp_probability(lead / prospect->play_spread);
    out->lead = rounded(lead - given_up_for_safety(out, state->board, prospect->play_spread), 10);
    if (state->terms->rules.scoring == SP_SCORING_CAPTURE && !weigh_first_capture(out, arena, state))
        return false;
    out->black_wins = rounded(NEVER_SURE + (1 - 2 * NEVER_SURE) * out->black_wins, 1000);
    return true;
}

static bool is_over(const sp_state *state)
{
    return state->terms->rules.scoring == SP_SCORING_CAPTURE ? state->first_capturer != SP_EMPTY
                                                             : state->passes_in_a_row >= 2;
}

bool sp_referee_estimate(sp_estimate *out, sp_arena *arena, const sp_query *query, sp_error *err)
{
    *out = (sp_estimate){0};
    if (!sp_replay_legal(&out->replay, arena, query, err))
        return false;
    if (is_over(out->replay.state)) {
        sp_score score;
        sp_marks marks;
        if (!sp_marks_of(&marks, arena, query, out->replay.state, err) ||
            !sp_score_make(&score, arena, query, &out->replay, marks, err))
            return false;
        if (score.certain) {
            take_count(out, &score);
            return true;
        }
    }
    return consult_model(out, arena, out->replay.state) || sp_fail_memory(err);
}
