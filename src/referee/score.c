#include "finish/finish.h"
#include "referee/scoring.h"
#include "rules/points.h"

bool sp_marked_chains(sp_points *out, const sp_board *board, const sp_points *marks, sp_error *err)
{
    sp_points chains = sp_board_chains(board, marks);
    sp_points strays = sp_points_minus(*marks, chains);
    sp_point stray = sp_points_first(&strays);
    if (stray)
        return sp_fail(err, SP_E_BAD_DEAD, "%s is marked dead, but there is no stone on it when play stops",
                       sp_point_name(board, stray).text);
    *out = chains;
    return true;
}

static sp_dead_source source_of_dead(const sp_query *query, const sp_rules *rules)
{
    if (query->dead_source != SP_DEAD_DEFAULT)
        return query->dead_source;
    if (query->record.has_dead)
        return SP_DEAD_RECORD;
    bool removes_nothing = rules->life_test == SP_LIFE_ALL_ALIVE || rules->scoring == SP_SCORING_CAPTURE;
    return removes_nothing ? SP_DEAD_NONE : SP_DEAD_DETECTED;
}

static sp_points marked_in_record(const sp_record *record, const sp_board *board)
{
    sp_points marks = record->dead;
    SP_EACH_COLOR (color) {
        const sp_points *territory = &record->territory[sp_opponent(color)];
        sp_points stones = sp_board_points(board, color);
        /* Some editors mark only the empty points. A living chain has a liberty outside them. */
        sp_points elsewhere = sp_points_minus(sp_board_points(board, SP_EMPTY), *territory);
        sp_points shut_in = sp_points_minus(stones, sp_points_flood(sp_points_around(elsewhere), stones));
        marks = sp_points_or(marks, sp_points_or(shut_in, sp_points_and(*territory, stones)));
    }
    return sp_board_chains(board, &marks);
}

bool sp_score_assess(sp_score *score, sp_arena *arena, sp_error *err)
{
    if (score->assessment)
        return true;
    const sp_state *state = score->replay.state;
    sp_assessment *assessment = SP_NEW(arena, sp_assessment, 1);
    if (!assessment)
        return sp_fail_memory(err);
    score->assessment = assessment;
    return sp_life_assess(assessment, arena, state->board, &state->terms->rules, err);
}

bool sp_score_settle_dead(sp_score *score, sp_arena *arena, const sp_query *query, sp_error *err)
{
    const sp_state *state = score->replay.state;
    score->dead_source = source_of_dead(query, &state->terms->rules);
    score->dead = (sp_points){{0}};
    switch (score->dead_source) {
    case SP_DEAD_GIVEN:
        return sp_marked_chains(&score->dead, state->board, &query->dead, err);
    case SP_DEAD_RECORD:
        score->dead = marked_in_record(&query->record, state->board);
        break;
    case SP_DEAD_DETECTED:
        if (!sp_score_assess(score, arena, err))
            return false;
        score->dead = score->assessment->dead;
        break;
    case SP_DEAD_DEFAULT:
    case SP_DEAD_NONE:
        break;
    }
    return true;
}

static bool stops_without_passes(const sp_move *moves, size_t count)
{
    return count && (count < 2 || moves[count - 1].point != SP_PASS || moves[count - 2].point != SP_PASS);
}

/* Sets `ending` and all that is said of finishing. A game that stopped in the middle is left as it stands. */
static bool finish_if_due(sp_score *score, sp_arena *arena, sp_choice choice, sp_error *err)
{
    const sp_state *state = score->replay.state;
    bool is_due = choice == SP_UNSTATED ? stops_without_passes(state->moves, (size_t)state->move_count)
                                        : choice == SP_YES;
    sp_finish finish = {0};
    if (!is_due || state->terms->rules.scoring == SP_SCORING_CAPTURE)
        sp_ending_of(&finish.ending, score->replay.game, &score->dead);
    else if (!sp_finish_board(&finish, arena, score->replay.game, &score->dead, err))
        return false;
    score->ending = finish.ending;
    score->finishing_moves = finish.moves;
    score->finishing_move_count = finish.move_count;
    score->open = finish.open;
    score->swing = finish.swing;
    score->abandoned = finish.is_midgame;
    return true;
}

bool sp_score_count(sp_score *score, sp_arena *arena, sp_choice finish, sp_error *err)
{
    const sp_state *state = score->replay.state;
    const sp_rules *rules = &state->terms->rules;
    if (!finish_if_due(score, arena, finish, err))
        return false;
    sp_count_both(&score->counts, &score->ending, state->terms);
    score->result = sp_counts_deciding(&score->counts, rules)->result;
    if (rules->scoring == SP_SCORING_CAPTURE)
        score->result = (sp_result){state->first_capturer ? SP_REASON_CAPTURE : SP_REASON_PLAY_ON,
                                    state->first_capturer, 0};
    return true;
}

int sp_ending_lead(const sp_ending *ending, const sp_terms *terms)
{
    sp_counts counts;
    sp_count_both(&counts, ending, terms);
    return sp_result_lead(sp_counts_deciding(&counts, &terms->rules)->result);
}

sp_result sp_result_if_flipped(const sp_score *score, const sp_points *stones)
{
    const sp_state *state = score->replay.state;
    sp_ending ending = score->ending;
    sp_points still_there = {{0}};
    SP_EACH_POINT (stone, stones)
        if (ending.board.at[stone] == state->board->at[stone])
            sp_points_add(&still_there, stone);
    ending.dead = sp_points_xor(ending.dead, sp_board_chains(&ending.board, &still_there));
    return sp_result_of_lead(sp_ending_lead(&ending, state->terms));
}

bool sp_referee_score(sp_score *out, sp_arena *arena, const sp_query *query, sp_error *err)
{
    *out = (sp_score){0};
    if (!sp_referee_validate(&out->replay, arena, query, err))
        return false;
    if (out->replay.violation_count && !query->continue_after_illegal) {
        const sp_violation *violation = &out->replay.violations[0];
        sp_error_set(err, SP_E_ILLEGAL_MOVE,
                     "%s Correct it, or set `on_illegal` to `continue` to count regardless.",
                     sp_violation_message(violation, out->replay.state->board).text);
        err->move_number = violation->move_number;
        return false;
    }
    return sp_score_settle_dead(out, arena, query, err) && sp_score_count(out, arena, query->finish, err) &&
           sp_score_weigh(out, arena, query, err);
}

bool sp_query_needs_reading(const sp_query *query)
{
    const sp_record *record = &query->record;
    return query->game ||
           source_of_dead(query, record->has_rules ? &record->rules : sp_rules_default()) ==
               SP_DEAD_DETECTED ||
           query->finish == SP_YES ||
           (query->finish == SP_UNSTATED && stops_without_passes(record->moves, record->move_count));
}

const char *sp_dead_source_name(sp_dead_source source)
{
    static const char *const NAMES[] = {
        [SP_DEAD_DEFAULT] = "none",      [SP_DEAD_GIVEN] = "given", [SP_DEAD_RECORD] = "record",
        [SP_DEAD_DETECTED] = "detected", [SP_DEAD_NONE] = "none",
    };
    return NAMES[source];
}
