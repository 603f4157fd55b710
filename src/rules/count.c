#include "shinpan/count.h"

#include "rules/seki.h"

void sp_ending_of(sp_ending *out, const sp_game *game, const sp_points *dead)
{
    const sp_state *state = sp_game_state(game);
    *out = (sp_ending){.board = *state->board, .dead = *dead};
    SP_EACH_COLOR (color) {
        out->captures[color] = state->captures[color];
        out->pass_stones[color] = state->passes[sp_opponent(color)];
    }
    /* White moves last, so that both have put down or handed over as many stones. */
    if (state->to_play == SP_WHITE)
        out->pass_stones[SP_BLACK]++;
}

int sp_handicap_compensation(const sp_terms *terms)
{
    if (terms->handicap < 2)
        return 0;
    switch (terms->rules.handicap_compensation) {
    case SP_COMPENSATE_N:
        return terms->handicap;
    case SP_COMPENSATE_N_LESS_1:
        return terms->handicap - 1;
    case SP_COMPENSATE_NONE:
        break;
    }
    return 0;
}

static int taken_by(const sp_tally *tally)
{
    return tally->prisoners + tally->dead_stones + tally->pass_stones;
}

static void add_up(sp_count *count, const sp_terms *terms)
{
    count->sides[SP_WHITE].komi = terms->komi;
    SP_EACH_COLOR (color) {
        sp_tally *side = &count->sides[color];
        side->penalty_points = terms->penalty_points[color];
        side->total = 2 * (side->stones + side->handicap_compensation + side->territory + taken_by(side)) +
                      side->komi - side->penalty_points;
    }
    count->result =
        sp_result_under(&terms->rules, count->sides[SP_BLACK].total - count->sides[SP_WHITE].total);
}

static void count_area(sp_count *count, const sp_division *division, const sp_terms *terms)
{
    SP_EACH_COLOR (color) {
        count->sides[color].stones = sp_points_count(&division->alive[color]);
        count->sides[color].territory = sp_points_count(&division->enclosed[color]);
        count->owned[color] = sp_points_or(division->alive[color], division->enclosed[color]);
    }
    count->sides[SP_WHITE].handicap_compensation = sp_handicap_compensation(terms);
    add_up(count, terms);
}

static sp_half_count half_count_of(const sp_counts *counts, const sp_board *board)
{
    const sp_tally *black = &counts->area.sides[SP_BLACK], *white = &counts->area.sides[SP_WHITE];
    return (sp_half_count){
        .black = 2 * (black->total + black->penalty_points + sp_points_count(&counts->neutral)),
        .par = 2 * (board->width * board->height + white->handicap_compensation) + white->komi +
               black->penalty_points - white->penalty_points,
    };
}

static void count_territory(sp_counts *counts, const sp_division *division, const sp_ending *ending,
                            const sp_terms *terms)
{
    sp_count *count = &counts->territory;
    sp_points withheld = {{0}};
    if (!terms->rules.seki_territory)
        withheld = sp_points_or(counts->seki_eyes, counts->false_eyes);
    SP_EACH_COLOR (color) {
        sp_points territory = sp_points_minus(division->enclosed[color], withheld);
        sp_points dead = sp_points_and(ending->dead, sp_board_points(&ending->board, sp_opponent(color)));
        count->sides[color] = (sp_tally){
            .territory = sp_points_count(&territory),
            .prisoners = ending->captures[color],
            .dead_stones = sp_points_count(&dead),
            .pass_stones = terms->rules.pass_stones ? ending->pass_stones[color] : 0,
        };
        count->owned[color] = sp_points_or(division->alive[color], territory);
    }
    SP_EACH_COLOR (color)
        count->sides[color].filled_in =
            2 * (count->sides[color].territory - taken_by(&count->sides[sp_opponent(color)])) -
            terms->penalty_points[color];
    add_up(count, terms);
}

void sp_count_both(sp_counts *out, const sp_ending *ending, const sp_terms *terms)
{
    sp_division division;
    sp_divide(&division, &ending->board, &ending->dead);
    sp_points seki = sp_find_seki(&division);
    sp_points stones = sp_points_or(division.alive[SP_BLACK], division.alive[SP_WHITE]);
    sp_points false_eyes =
        sp_points_or(sp_find_false_eyes(&division, SP_BLACK), sp_find_false_eyes(&division, SP_WHITE));
    *out = (sp_counts){
        .neutral = division.neutral,
        .seki = sp_points_and(seki, stones),
        .seki_eyes = sp_points_minus(seki, stones),
        .false_eyes = sp_points_minus(false_eyes, seki),
    };
    count_area(&out->area, &division, terms);
    out->half_count = half_count_of(out, &ending->board);
    count_territory(out, &division, ending, terms);
}
