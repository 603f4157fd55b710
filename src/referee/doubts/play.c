/* Doubts about the small moves that are left: neutral points, protective moves, a last point or ko. */
#include "base/numbers.h"
#include "life/model/outlook.h"
#include "referee/doubts/doubts.h"
#include "referee/lines.h"

/* By area, whoever fills the first of an odd number of neutral points gains one. */
static bool doubt_neutral_points(sp_doubter *doubter, bool is_covered)
{
    const sp_score *score = doubter->score;
    sp_points dame = sp_points_minus(score->counts.neutral, sp_points_around(score->counts.seki));
    if (score->replay.state->terms->rules.scoring != SP_SCORING_AREA || !sp_points_any(dame) ||
        sp_points_any(score->open))
        return true;
    sp_doubt doubt = {SP_DOUBT_REMAINING_MOVE, .points = dame,
                      .result = sp_result_if_gaining(score, score->result, 2)};
    return SP_WARN(doubter, "neutral_points", &dame,
                   "these neutral points are unfilled; by area each is a point for whoever fills it") &&
           (is_covered || sp_points_count(&dame) % 2 == 0 ||
            SP_DOUBT(doubter, doubt,
                     "If %s fills the first of the neutral points, that gains a point by area.",
                     sp_color_title(sp_trailing_side(score))));
}

/* By area the players may share the neutral points instead of filling them, as some servers do, and a record
 * that just stops does not say which they did. */
static bool doubt_sharing(sp_doubter *doubter)
{
    const sp_score *score = doubter->score;
    const sp_state *state = score->replay.state;
    if (state->terms->rules.scoring != SP_SCORING_AREA || doubter->query->finish != SP_UNSTATED ||
        !score->finishing_move_count)
        return true;
    sp_division division;
    sp_divide(&division, state->board, &score->dead);
    if (sp_points_meet(score->open, sp_loose_points(&division))) /* nobody counts with a border open */
        return true;
    sp_ending unfilled;
    sp_ending_of(&unfilled, score->replay.game, &score->dead);
    sp_doubt doubt = {SP_DOUBT_REMAINING_MOVE, .points = division.neutral,
                      .result = sp_ending_result(&unfilled, state->terms)};
    return sp_result_lead(doubt.result) == sp_result_lead(score->result) ||
           SP_DOUBT(
               doubter, doubt,
               "The neutral points were filled for this count. The players may have shared them instead, "
               "as `finish: false` does.");
}

/* The points that `finished` counts otherwise than `score`. */
static sp_points changed_points(const sp_score *score, const sp_score *finished)
{
    const sp_rules *rules = &score->replay.state->terms->rules;
    const sp_score *both[] = {score, finished};
    sp_points changed = {{0}};
    for (size_t i = 0; i < SP_COUNT(both); i++) {
        sp_points stones = sp_points_minus(sp_board_stones(&both[i]->ending.board), both[i]->ending.dead);
        const sp_points *owned = sp_counts_deciding(&both[i]->counts, rules)->owned;
        sp_points counted = sp_points_or(owned[SP_BLACK], owned[SP_WHITE]);
        changed = sp_points_xor(
            changed, rules->scoring == SP_SCORING_AREA ? counted : sp_points_minus(counted, stones));
    }
    return changed;
}

/* The groups that a search has settled against the model's opinion, with the space around them. */
static sp_points read_otherwise(const sp_score *score, const int8_t *ownership)
{
    const sp_assessment *assessment = score->assessment;
    sp_points stones = {{0}};
    for (size_t i = 0; i < assessment->group_count; i++) {
        const sp_group *group = &assessment->groups[i];
        bool is_blacks = (group->color == SP_BLACK) != (group->status == SP_DEAD);
        if (group->basis == SP_BY_SEARCH && group->status != SP_UNSETTLED &&
            is_blacks != (ownership[sp_points_first(&group->stones)] > 0))
            stones = sp_points_or(stones, group->stones);
    }
    return sp_points_flood(stones,
                           sp_points_or(stones, sp_board_points(score->replay.state->board, SP_EMPTY)));
}

/* What the trailing side would take from a count by starting, in hundredths of a point. */
typedef struct stake {
    int possible, likely;
    sp_points possible_at, likely_at;
} stake;

static stake stake_in(const sp_doubter *doubter, const sp_score *finished, const sp_prospect *prospect)
{
    const sp_board *board = finished->replay.state->board;
    sp_division start;
    sp_divide(&start, board, &finished->dead);
    /* Finishing has read the neutral points more closely than the model can. */
    sp_points neutral = finished->finishing_move_count
                            ? start.neutral
                            : sp_points_minus(start.neutral, sp_loose_points(&start));
    sp_points accounted =
        sp_points_or(sp_points_minus(neutral, finished->dead),
                     sp_points_or(doubter->granted, read_otherwise(doubter->score, prospect->ownership)));
    sp_points points = sp_points_minus(sp_board_all(board), accounted);
    const sp_points *owned = finished->counts.area.owned;
    stake found = {0};
    SP_EACH_POINT (point, &points) {
        int owner = sp_points_has(&owned[SP_BLACK], point) - sp_points_has(&owned[SP_WHITE], point);
        int gain = (prospect->mover == SP_BLACK ? 1 : -1) * (prospect->ownership[point] - 100 * owner);
        if (gain > POSSIBLE_GAIN) {
            found.possible += gain;
            sp_points_add(&found.possible_at, point);
        }
        if (gain > LIKELY_GAIN) {
            found.likely += gain;
            sp_points_add(&found.likely_at, point);
        }
    }
    return found;
}

static const sp_prospect *if_trailing_side_starts(const sp_score *score)
{
    return &score->assessment->outlook->if_first[sp_trailing_side(score)];
}

/* The points by which the model's lead is better for the mover than `result`. */
static float expected_gain(const sp_prospect *prospect, const sp_state *state, sp_result result)
{
    float for_black = sp_prospect_lead(prospect, state) - (float)sp_result_lead(result) / 2;
    return prospect->mover == SP_BLACK ? for_black : -for_black;
}

/* The whole points that the trailing side has a fair chance to gain on `finished` by starting. The model's
 * lead is too rough for a half-point game, so it is believed only as far as its owners show something at
 * stake. */
static int feared_gain(sp_points *where, const sp_doubter *doubter, const sp_score *finished)
{
    const sp_prospect *prospect = if_trailing_side_starts(doubter->score);
    stake found = stake_in(doubter, finished, prospect);
    float expected = expected_gain(prospect, finished->replay.state, finished->result);
    int gain = (found.likely + 50) / 100, most = found.possible * MOST_PER_STAKE / 100;
    while (gain < most &&
           1000 * sp_prospect_chance_of_gain(prospect, (float)gain + LEAD_SLACK / 2.0F - expected) >
               FAIR_CHANCE)
        gain++;
    *where = 2 * found.likely >= found.possible ? found.likely_at : found.possible_at;
    return gain;
}

/* Whether a doubt that names its move or group already turns the game at one of these points. */
static bool is_explained(const sp_score *score, sp_points where)
{
    for (size_t i = 0; i < score->doubts.count; i++)
        if (score->doubts.items[i].result.winner != score->result.winner &&
            sp_points_meet(score->doubts.items[i].points, where))
            return true;
    return false;
}

/* What other play than that of `finished` could gain. `changed` are the points of any doubt that this one
 * builds on. */
static bool doubt_other_play(sp_doubter *doubter, const sp_score *finished, sp_points changed)
{
    const sp_score *score = doubter->score;
    sp_points where = {{0}};
    int gain = 0;
    if (score->assessment && doubter->marks->may_play_on && !doubter->marks->is_agreed &&
        !sp_all_stones_live(score->replay.state))
        gain = 2 * feared_gain(&where, doubter, finished);
    if (finished->swing >= gain) {
        gain = finished->swing;
        where = finished->open;
        if (!sp_points_any(where))
            where = sp_points_minus(sp_board_stones(&finished->ending.board),
                                    sp_board_stones(score->replay.state->board));
    }
    sp_doubt doubt = {SP_DOUBT_REMAINING_MOVE, .points = sp_points_or(where, changed),
                      .result = sp_result_if_gaining(score, finished->result, gain)};
    return !gain || !sp_points_any(doubt.points) || is_explained(score, doubt.points) ||
           SP_DOUBT(doubter, doubt, "Play near %s could gain %s up to %d point%s%s.",
                    sp_places_phrase(score->replay.state->board, sp_points_any(where) ? where : changed).text,
                    sp_color_title(sp_trailing_side(score)), gain / 2, gain == 2 ? "" : "s",
                    sp_points_any(changed) ? " on the finished board" : "");
}

/* The board was counted as it stands. */
static bool doubt_finishing(sp_doubter *doubter)
{
    const sp_score *score = doubter->score;
    const sp_state *state = score->replay.state;
    sp_color first = sp_turn_is_open(doubter->query, state) ? sp_trailing_side(score) : state->to_play;
    sp_score *finished = sp_arena_reserve(doubter->arena, 1, sizeof *finished);
    if (!finished)
        return sp_fail_memory(doubter->err);
    if (!sp_count_game(finished, doubter->arena, &score->replay, &score->dead, first, doubter->err))
        return false;
    if (finished->abandoned) /* too much is open to be read out */
        return doubt_other_play(doubter, score, (sp_points){{0}});
    if (sp_result_lead(finished->result) == sp_result_lead(score->result))
        return doubt_other_play(doubter, finished, (sp_points){{0}});
    sp_doubt doubt = {SP_DOUBT_REMAINING_MOVE, .points = changed_points(score, finished),
                      .result = finished->result};
    size_t waits = finished->finishing_move_count && first != state->to_play;
    return sp_line_of(&doubt.line, doubter->arena, doubter->query, score->replay.game,
                      finished->finishing_moves + waits, (int)(finished->finishing_move_count - waits),
                      doubter->err) &&
           SP_DOUBT(doubter, doubt, "If %s starts and the board is finished, the count changes near %s.",
                    sp_color_title(first), sp_places_phrase(state->board, doubt.points).text) &&
           doubt_other_play(doubter, finished, doubt.points);
}

/* Finishing costs more than all the rest of a score. Players who pass have mostly done it themselves, so
 * their board is finished only if the game is close and the model sees something in it. */
static bool is_worth_finishing(const sp_doubter *doubter)
{
    const sp_score *score = doubter->score;
    const sp_state *state = score->replay.state;
    if (!doubter->marks->may_play_on || sp_finishing_is_due(doubter->query, state) ||
        (score->assessment && score->assessment->is_midgame))
        return false;
    return state->passes_in_a_row < 2 ||
           (score->assessment && score->result.margin <= CLOSE_MARGIN &&
            100 * expected_gain(if_trailing_side_starts(score), state, score->result) >
                50 * (float)(score->result.margin - 1) + HINT_OF_GAIN);
}

bool sp_doubt_play(sp_doubter *doubter)
{
    const sp_score *score = doubter->score;
    const sp_state *state = score->replay.state;
    bool has_passed = state->passes_in_a_row >= 2, tries_finishing = is_worth_finishing(doubter);
    if (score->swing && sp_points_any(score->open) &&
        !SP_WARN(doubter, "points_open", &score->open,
                 "points were still to be played for here; other play could move the margin by %s",
                 sp_half_points_name(score->swing).text))
        return false;
    bool left_as_agreed = has_passed && !doubter->marks->may_play_on;
    return doubt_neutral_points(doubter, tries_finishing || left_as_agreed) && doubt_sharing(doubter) &&
           (tries_finishing ? doubt_finishing(doubter) : doubt_other_play(doubter, score, (sp_points){{0}}));
}
