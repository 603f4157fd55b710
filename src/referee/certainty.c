/* Whether the service stands behind the winner of a count, and the warnings that say why not. */
#include <stdlib.h>

#include "base/numbers.h"
#include "life/benson.h"
#include "referee/certainty.h"
#include "referee/counting.h"
#include "referee/tuning.h"
#include "rules/points.h"

typedef struct weighing {
    sp_score *score;
    sp_arena *arena;
    sp_error *err;
    int at_stake; /* half-points that the winner could yet lose */
    bool disqualified;
} weighing;

#define warn(w, code, points, ...) \
    sp_warn(&(w)->score->replay.warnings, (w)->arena, (w)->err, code, points, __VA_ARGS__)

/* What the winner loses if `stones`, which are whole chains, are marked the other way. */
static int cost_of_flipping(const sp_score *score, sp_points stones)
{
    int gain = sp_result_lead(sp_result_if_flipped(score, &stones)) - sp_result_lead(score->result);
    return score->result.winner == SP_BLACK   ? sp_max(-gain, 0)
           : score->result.winner == SP_WHITE ? sp_max(gain, 0)
                                              : abs(gain);
}

static bool add_doubt(weighing *w, sp_group group)
{
    sp_score *score = w->score;
    sp_group *groups = sp_arena_grow(w->arena, score->doubtful, score->doubtful_count, sizeof *groups);
    if (!groups)
        return sp_fail_memory(w->err);
    groups[score->doubtful_count++] = group;
    score->doubtful = groups;
    /* A living group that borders open points shows little of its worth when it alone is flipped. */
    bool winners_own = group.color == score->result.winner && !sp_points_meet(group.stones, score->dead);
    w->at_stake +=
        sp_max(cost_of_flipping(score, group.stones), winners_own * 4 * sp_points_count(&group.stones));
    return true;
}

static bool weigh_detected_list(weighing *w)
{
    const sp_assessment *assessment = w->score->assessment;
    for (size_t i = 0; i < assessment->group_count; i++)
        if (assessment->groups[i].confidence < DOUBTFUL_BELOW && !add_doubt(w, assessment->groups[i]))
            return false;
    return true;
}

/* A list that people made is taken on trust, short of a proof against it. */
static bool weigh_given_list(weighing *w)
{
    const sp_board *board = w->score->replay.state->board;
    sp_points dead = w->score->dead, living = {{0}}, unmarked = {{0}};
    SP_EACH_COLOR (color) {
        if (!sp_benson_may_contradict(board, color, &dead))
            continue;
        sp_unconditional proof = sp_benson(board, color);
        sp_points captives = sp_points_and(proof.secured, sp_board_points(board, sp_opponent(color)));
        living = sp_points_or(living, sp_points_and(proof.alive, dead));
        unmarked = sp_points_or(unmarked, sp_points_minus(captives, dead));
    }
    sp_points touching = sp_board_contacts(board, dead);
    touching = sp_board_chains(board, &touching);

    w->disqualified |= sp_points_any(living) || sp_points_any(touching);
    if (sp_points_any(unmarked))
        w->at_stake += cost_of_flipping(w->score, unmarked);
    return (!sp_points_any(living) || warn(w, "living_stones_marked_dead", &living,
                                           "these stones are marked dead, but can never be captured")) &&
           (!sp_points_any(touching) || warn(w, "both_sides_marked_dead", &touching,
                                             "these black and white stones touch and are all marked dead, "
                                             "but only one side of a fight can die")) &&
           (!sp_points_any(unmarked) || warn(w, "dead_stones_unmarked", &unmarked,
                                             "these stones can never live, but are not marked dead"));
}

/* Members, and the points beside or diagonal to them. */
static sp_points near(sp_points set)
{
    return sp_points_or(set, sp_points_or(sp_points_around(set), sp_points_diagonal(set)));
}

/* The points that lie between living stones of both colours, as ordinary neutral points do. */
static sp_points between_the_colors(const sp_board *board, sp_points dead)
{
    sp_points black = sp_points_minus(sp_board_points(board, SP_BLACK), dead);
    sp_points white = sp_points_minus(sp_board_points(board, SP_WHITE), dead);
    return sp_points_and(sp_points_and(near(black), near(white)),
                         sp_points_or(sp_board_points(board, SP_EMPTY), dead));
}

/* Territory so loosely held that a group could still be made in it. */
static sp_points loose_points(const sp_score *score)
{
    const sp_board *board = &score->ending.board;
    sp_points empty = sp_board_points(board, SP_EMPTY);
    if (!score->assessment) {
        sp_points living = sp_points_minus(sp_board_stones(board), score->ending.dead);
        return sp_points_minus(empty, near(near(near(living))));
    }
    sp_points loose = {{0}}, enclosed = sp_points_minus(empty, score->counts.neutral);
    SP_EACH_POINT (point, &enclosed) {
        int sign = sp_points_has(&score->counts.area.owned[SP_BLACK], point) ? 1 : -1;
        if (sign * score->assessment->lean[point] < SETTLED_LEAN)
            sp_points_add(&loose, point);
    }
    return loose;
}

static bool weigh_borders(weighing *w)
{
    sp_score *score = w->score;
    const sp_state *state = score->replay.state;
    sp_points unenclosed =
        sp_points_minus(score->counts.neutral, between_the_colors(&score->ending.board, score->ending.dead));
    sp_points loose = loose_points(score);
    sp_points unsettled = sp_points_or(unenclosed, loose);
    int area = state->board->width * state->board->height;
    score->abandoned |= sp_points_count(&unsettled) * ABANDONED_SHARE > area;
    score->open = sp_points_or(score->open, score->abandoned ? unsettled : unenclosed);
    if (score->abandoned)
        return warn(w, "unfinished_game", &score->open,
                    "play stopped while much of the board was open, so this count is not a result");

    w->at_stake += score->swing + 2 * sp_points_count(&unenclosed);
    if (sp_points_any(unenclosed))
        return warn(w, "open_border", &score->open,
                    "a border is open here, so these points count for nobody");
    if (sp_points_any(score->open))
        return warn(w, "points_open", &score->open,
                    "points were still to be played for here; other play could move the margin by %s",
                    sp_half_points_name(score->swing).text);
    sp_points dame = sp_points_minus(score->counts.neutral, sp_points_around(score->counts.seki));
    if (state->terms->rules.scoring != SP_SCORING_AREA || !sp_points_any(dame))
        return true;
    w->at_stake += 2 * (sp_points_count(&dame) % 2);
    return warn(w, "neutral_points", &dame,
                "these neutral points are unfilled; by area each is a point for whoever fills it");
}

/* The model's view of the same question: the half-points that it expects the winner to lose if play went on,
 * and half as many again for safety. It catches finishing moves and borders that only look settled. */
static int expected_loss(const sp_score *score)
{
    const sp_board *board = score->replay.state->board;
    sp_points dame = sp_points_minus(between_the_colors(board, score->dead), score->dead);
    sp_points points = sp_points_minus(sp_board_all(board), dame);
    bool has_own_list = !sp_points_equal(score->dead, score->assessment->dead);
    int sign = score->result.winner == SP_WHITE ? -1 : 1, percent = 0;
    SP_EACH_POINT (point, &points) {
        int owner = sp_points_has(&score->counts.area.owned[SP_BLACK], point) -
                    sp_points_has(&score->counts.area.owned[SP_WHITE], point);
        int lean = sign * score->assessment->lean[point], loss = sign * 100 * owner - lean;
        bool on_trust = has_own_list && abs(lean) >= FIRM_LEAN;
        percent += loss > NOISE_IN_LEAN && !on_trust ? loss : 0;
    }
    return percent * 3 / 100;
}

static bool weigh_history(weighing *w)
{
    const sp_validation *replay = &w->score->replay;
    bool lacks_prisoners = replay->state->terms->rules.scoring == SP_SCORING_TERRITORY &&
                           w->score->replay.state->terms->captures_unknown;
    w->disqualified |= lacks_prisoners || replay->violation_count;
    return !lacks_prisoners || warn(w, "captures_assumed", NULL,
                                    "a board does not show the prisoners that a territory count needs, so "
                                    "none are assumed; pass `captures`");
}

bool sp_score_weigh(sp_score *score, sp_arena *arena, sp_error *err)
{
    weighing w = {score, arena, err, 0, false};
    if (!weigh_history(&w))
        return false;
    if (score->result.reason != SP_REASON_COUNT) {
        score->certain = score->result.winner && !w.disqualified;
        return true;
    }
    if (score->dead_source == SP_DEAD_DETECTED && !weigh_detected_list(&w))
        return false;
    if ((score->dead_source == SP_DEAD_GIVEN || score->dead_source == SP_DEAD_RECORD) &&
        !weigh_given_list(&w))
        return false;
    if (!weigh_borders(&w))
        return false;
    if (score->assessment)
        w.at_stake = sp_max(w.at_stake, expected_loss(score));
    score->certain =
        !w.disqualified && !score->abandoned && (w.at_stake == 0 || w.at_stake < score->result.margin);
    return true;
}
