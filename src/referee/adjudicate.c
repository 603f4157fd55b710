/* How a game ended: by declaration, a long cycle, an illegal move, a capture or a count. */
#include <stdlib.h>

#include "base/numbers.h"
#include "referee/adjudication.h"
#include "rules/points.h"

static bool needs_winner(sp_reason reason)
{
    return reason == SP_REASON_RESIGNATION || reason == SP_REASON_TIME || reason == SP_REASON_FORFEIT ||
           reason == SP_REASON_ILLEGAL_MOVE;
}

static bool has_no_winner(sp_reason reason)
{
    return reason == SP_REASON_NO_RESULT || reason == SP_REASON_BOTH_LOSE || reason == SP_REASON_BOTH_WIN ||
           reason == SP_REASON_DRAW || reason == SP_REASON_BOTH_ABSENT || reason == SP_REASON_WITHDRAWN;
}

static bool is_declaration(sp_result result)
{
    return needs_winner(result.reason) ? result.winner != SP_EMPTY : has_no_winner(result.reason);
}

static bool check_declared(sp_result declared, sp_error *err)
{
    const char *reason = sp_reason_name(declared.reason);
    bool is_slip = declared.reason == SP_REASON_COUNT;
    if ((needs_winner(declared.reason) || is_slip) && !declared.winner)
        return sp_fail(err, SP_E_BAD_VALUE, "a declared `%s` needs a `winner`", reason);
    if (has_no_winner(declared.reason) && declared.winner)
        return sp_fail(err, SP_E_BAD_VALUE, "a declared `%s` has no `winner`; leave it out", reason);
    if (sp_result_is_stated(declared) && !is_declaration(declared) && !is_slip)
        return sp_fail(
            err, SP_E_BAD_VALUE,
            "a declared `reason` must be count, draw, resignation, time, forfeit, illegal_move, no_result, "
            "both_lose, both_win, both_absent or withdrawn");
    return true;
}

sp_color sp_first_mover(const sp_state *state, sp_color asker, sp_color claimant)
{
    switch (state->terms->rules.resumption) {
    case SP_RESUME_OPPONENT:
        return asker ? sp_opponent(asker) : state->to_play;
    case SP_RESUME_CLAIMANT:
        return claimant ? claimant : asker ? asker : state->to_play;
    case SP_RESUME_IN_TURN:
        break;
    }
    return state->to_play;
}

static bool replay(sp_adjudication *task, bool past_illegal_moves)
{
    sp_query query = task->question->query;
    query.continue_after_illegal = past_illegal_moves;
    if (!sp_referee_validate(&task->replay, task->arena, &query, task->err))
        return false;
    task->ruling->score = (sp_score){.replay = task->replay};
    return true;
}

/* The last run of repetitions, whether the ko rule allowed them or not. Zeroed if there is none. */
static sp_cycle last_cycle(const sp_validation *replayed)
{
    sp_cycle last = replayed->cycle_count ? replayed->cycles[replayed->cycle_count - 1] : (sp_cycle){0};
    for (size_t i = 0; i < replayed->violation_count; i++) {
        const sp_violation *violation = &replayed->violations[i];
        if (violation->judgement.legality != SP_ILLEGAL_SUPERKO || violation->move_number < last.last_move)
            continue;
        if (violation->move_number != last.last_move + 1 || !last.last_move)
            last = (sp_cycle){violation->move_number, violation->judgement.repeats_move, 0};
        last.last_move = violation->move_number;
    }
    return last;
}

/* A cycle in which one side passes is no triple ko or eternal life: the other side just loses stones. */
static bool is_long(const sp_state *state, sp_cycle cycle)
{
    for (int number = cycle.repeats_move + 1; number <= cycle.move_number; number++)
        if (state->moves[number - 1].point == SP_PASS)
            return false;
    return cycle.move_number - cycle.repeats_move >= SHORTEST_LONG_CYCLE;
}

static bool stopped_in(const sp_adjudication *task, sp_cycle cycle)
{
    const sp_case *question = task->question;
    const sp_state *state = sp_final_state(task);
    bool went_on_to_count = question->query.record.result.reason == SP_REASON_COUNT ||
                            question->query.record.has_dead || question->query.dead_source == SP_DEAD_GIVEN ||
                            question->claims[SP_BLACK].stated || question->claims[SP_WHITE].stated;
    if (state->passes_in_a_row >= 2 && went_on_to_count)
        return false;
    /* With many kos, the players may go on taking them in a new order. */
    int last = state->move_count - sp_min(state->passes_in_a_row, state->move_count);
    for (int number = cycle.last_move + 1; number <= last; number++) {
        sp_points captured = sp_game_captured_by(task->replay.game, number);
        if (sp_points_count(&captured) != 1 ||
            number - cycle.last_move > cycle.move_number - cycle.repeats_move)
            return false;
    }
    return true;
}

static bool conclude(sp_adjudication *task, sp_result result)
{
    sp_ruling *ruling = task->ruling;
    ruling->outcome = (sp_outcome){.result = result, .certain = sp_doubts_weigh(&ruling->doubts, result)};
    return true;
}

/* `why` is a sentence. */
static bool play_on(sp_adjudication *task, sp_color first, const char *why)
{
    sp_ruling *ruling = task->ruling;
    bool is_listed = ruling->counted && ruling->score.abandoned && !ruling->overridden;
    if (!sp_say(task, "%s", why) ||
        (!is_listed && !sp_doubt_add(&ruling->doubts, task->arena, task->err,
                                     (sp_doubt){.code = SP_DOUBT_UNFINISHED}, "%s", why)))
        return false;
    sp_doubts_weigh(&ruling->doubts, ruling->score.result);
    ruling->outcome = (sp_outcome){.result = {.reason = SP_REASON_PLAY_ON}, .to_play = first};
    return true;
}

static bool doubt_legality(sp_adjudication *task)
{
    return sp_doubt_legality(&task->ruling->doubts, task->arena, &task->replay, task->err);
}

/* For an end that the service has found, and the record may tell otherwise. */
static bool conclude_against_record(sp_adjudication *task, sp_result result)
{
    return sp_doubt_recorded_end(&task->ruling->doubts, task->arena, &task->question->query.record, result,
                                 task->err) &&
           conclude(task, result);
}

/* Takes the score's doubts for the ruling's own; with `only_terms`, those that no list of dead stones
 * settles. */
static bool inherit_doubts(sp_adjudication *task, bool only_terms)
{
    const sp_doubts *doubts = &task->ruling->score.doubts;
    for (const sp_doubt *doubt = doubts->items; doubts->count && doubt < doubts->items + doubts->count;
         doubt++) {
        bool of_terms =
            doubt->code == SP_DOUBT_KOMI || doubt->code == SP_DOUBT_RULES || doubt->code == SP_DOUBT_CAPTURES;
        if ((of_terms || !only_terms) &&
            !sp_doubt_add(&task->ruling->doubts, task->arena, task->err, *doubt, "%s", doubt->message))
            return false;
    }
    return true;
}

static bool say_violation(sp_adjudication *task)
{
    const sp_validation *replayed = &task->replay;
    size_t more = replayed->violation_count - 1;
    return sp_say(task, "%s", sp_violation_message(replayed->violations, replayed->state->board).text) &&
           (!more || sp_say(task, "The record has %zu more illegal move%s.", more, more == 1 ? "" : "s"));
}

static bool report_copying_error(sp_adjudication *task)
{
    if (!task->replay.violation_count)
        return true;
    return say_violation(task) &&
           sp_say(task,
                  "The game was not stopped for it, so it is probably an error in the record. No penalty "
                  "is applied.");
}

static bool penalise(sp_adjudication *task)
{
    const sp_case *question = task->question;
    if (!replay(task, false) || !say_violation(task))
        return false;
    const sp_state *state = sp_final_state(task);
    sp_color offender = task->replay.violations[0].move.color;
    sp_color other = sp_opponent(offender);
    sp_penalty penalty = question->has_penalty ? question->penalty : state->terms->rules.illegal_move_penalty;
    sp_result recorded = question->query.record.result;
    bool ended_anyway =
        recorded.winner && (recorded.reason == SP_REASON_RESIGNATION || recorded.reason == SP_REASON_TIME);
    const char *taken_back = "The move is taken back, and counts as a pass.";
    if (penalty == SP_PENALTY_PASS)
        return ended_anyway
                   ? sp_say(task, "%s", taken_back) && doubt_legality(task) && conclude(task, recorded)
                   : play_on(task, other, taken_back);
    sp_result forfeit = {SP_REASON_ILLEGAL_MOVE, other, 0};
    return sp_say(task, "The penalty for an illegal move is the loss of the game.") &&
           (recorded.winner == other ? conclude(task, forfeit) : conclude_against_record(task, forfeit));
}

static bool void_for_cycle(sp_adjudication *task, sp_cycle cycle)
{
    return sp_say(task,
                  "Move %d brought back the board of %d moves before, and play stopped in that cycle. These "
                  "rules "
                  "give no result when neither side will leave a cycle such as a triple ko or eternal life.",
                  cycle.move_number, cycle.move_number - cycle.repeats_move) &&
           conclude_against_record(task, (sp_result){.reason = SP_REASON_NO_RESULT});
}

static bool rule_on_capture(sp_adjudication *task)
{
    const sp_state *state = sp_final_state(task);
    if (!state->first_capturer)
        return play_on(task, state->to_play, "The first capture wins, and no stone has been captured.");
    const sp_validation *replayed = &task->replay;
    bool clean =
        !replayed->violation_count || replayed->violations[0].move_number > state->first_capture_move;
    return sp_say(task, "%s took the first stone, at move %d.", sp_color_title(state->first_capturer),
                  state->first_capture_move) &&
           (clean || doubt_legality(task)) &&
           conclude(task, (sp_result){SP_REASON_CAPTURE, state->first_capturer, 0});
}

/* Finishing a board is the dearest step of a ruling, so it is done again for one other list at most.
 * Otherwise a recount keeps the ruling's own finishing moves. */
static bool count_claim(sp_adjudication *task, sp_color color, int differing_claims)
{
    const sp_score *score = &task->ruling->score;
    sp_points differences = sp_points_xor(task->claimed[color], score->dead);
    if (differing_claims > 1 || !sp_points_any(differences)) {
        task->ruling->claim_results[color] = sp_result_if_flipped(score, &differences);
        return true;
    }
    sp_score other;
    if (!sp_count_game(&other, task->arena, &task->replay, &task->claimed[color],
                       sp_finishing_is_due(&task->question->query, task->replay.state)
                           ? task->replay.state->to_play
                           : SP_EMPTY,
                       task->err))
        return false;
    task->ruling->claim_results[color] = other.result;
    return true;
}

static bool count_claims(sp_adjudication *task)
{
    sp_ruling *ruling = task->ruling;
    const sp_dead_list *claims = task->question->claims;
    int differing = 0;
    SP_EACH_COLOR (color)
        differing += claims[color].stated && !sp_points_equal(task->claimed[color], ruling->score.dead);
    SP_EACH_COLOR (color) {
        const sp_result *result = &ruling->claim_results[color];
        if (!claims[color].stated)
            continue;
        if (!count_claim(task, color, differing))
            return false;
        ruling->winner_depends_on_claims |= result->winner != ruling->score.result.winner;
        if (differing && !sp_say(task, "By %s's list of dead stones, %s.", sp_color_title(color),
                                 sp_result_phrase(*result).text))
            return false;
    }
    return !differing || sp_say(task, "The winner %s on which list is right.",
                                ruling->winner_depends_on_claims ? "depends" : "does not depend");
}

/* Recounts as the service would mark the stones, where an agreed list stands against its findings. */
static bool count_objections(sp_adjudication *task)
{
    sp_ruling *ruling = task->ruling;
    sp_points objected = {{0}};
    for (size_t i = 0; i < ruling->dispute_count; i++) {
        const sp_dispute *dispute = &ruling->disputes[i];
        sp_status status = dispute->group.status;
        if (status != SP_UNSETTLED && dispute->counted_dead != (status == SP_DEAD))
            objected = sp_points_or(objected, dispute->group.stones);
    }
    if (!sp_points_any(objected))
        return true;
    ruling->reviewed_result = sp_result_if_flipped(&ruling->score, &objected);
    return sp_say(task, "With the list corrected, %s.", sp_result_phrase(ruling->reviewed_result).text);
}

static bool count_marks(sp_adjudication *task)
{
    task->ruling->counted = true;
    return sp_score_make(&task->ruling->score, task->arena, &task->question->query, &task->replay,
                         task->marks, task->err);
}

static bool rule_by_count(sp_adjudication *task)
{
    const sp_state *state = sp_final_state(task);
    if (!sp_settle_disputes(task) || !count_marks(task) || !inherit_doubts(task, false))
        return false;
    if (task->ruling->score.abandoned) {
        for (size_t i = 0; i < task->ruling->dispute_count; i++)
            if (!sp_describe_dispute(task, &task->ruling->disputes[i]))
                return false;
        return play_on(task, state->to_play,
                       "Play stopped while much of the board was open, so the game cannot be counted.");
    }
    if (!sp_say_disputes(task) || !count_claims(task))
        return false;
    if (task->must_play_on)
        return play_on(task, sp_first_mover(state, SP_EMPTY, task->claimant),
                       "Under these rules an unsettled group is played out.");
    return sp_say_count(task) && count_objections(task) && conclude(task, task->ruling->score.result);
}

static bool take_declaration(sp_adjudication *task, sp_result declared)
{
    if (task->replay.violation_count && !say_violation(task))
        return false;
    if (declared.reason != SP_REASON_COUNT && declared.reason != SP_REASON_DRAW)
        return sp_say(task, "The end of the game was declared, so the board is not counted.") &&
               conclude(task, declared);
    const sp_terms *terms = sp_final_state(task)->terms;
    int penalty = terms->penalty_points[SP_BLACK] - terms->penalty_points[SP_WHITE];
    if (!penalty)
        return sp_say(task, "The result is taken as it was reported. Nothing was counted.") &&
               conclude(task, declared);
    if (declared.margin == SP_MARGIN_UNKNOWN)
        return sp_fail(task->err, SP_E_BAD_VALUE, "a penalty in points needs the slip's `margin`");
    return sp_say(task, "It was reported that %s, before a penalty of %s against %s. Nothing was counted.",
                  sp_result_phrase(declared).text, sp_half_points_name(abs(penalty)).text,
                  sp_color_title(penalty > 0 ? SP_BLACK : SP_WHITE)) &&
           conclude(task, sp_result_under(&terms->rules, sp_result_lead(declared) - penalty));
}

/* Sets `*checked` unless the outcome is just the record's own word. */
static bool find_outcome(sp_adjudication *task, bool *checked)
{
    const sp_validation *replayed = &task->replay;
    const sp_state *state = replayed->state;
    const sp_rules *rules = &state->terms->rules;
    sp_result declared = task->question->declared, recorded = task->question->query.record.result;
    *checked = true;
    if (sp_result_is_stated(declared))
        return take_declaration(task, declared);

    int illegal_at = replayed->violation_count ? replayed->violations[0].move_number : SP_MAX_MOVES + 1;
    bool first_capture_wins = rules->scoring == SP_SCORING_CAPTURE;
    if (first_capture_wins && state->first_capturer && state->first_capture_move < illegal_at)
        return rule_on_capture(task);

    sp_cycle cycle = last_cycle(replayed);
    bool cycled = rules->cycle_voids && is_long(state, cycle);
    if (cycled && stopped_in(task, cycle) && !(needs_winner(recorded.reason) && recorded.winner))
        return void_for_cycle(task, cycle);
    if (illegal_at == state->move_count && recorded.reason != SP_REASON_COUNT)
        return penalise(task);
    if (!report_copying_error(task))
        return false;
    if (is_declaration(recorded)) {
        *checked = false;
        return sp_say(task, "The record says how the game ended, so the board is not counted.") &&
               doubt_legality(task) && conclude(task, recorded);
    }
    return first_capture_wins ? rule_on_capture(task) : rule_by_count(task);
}

static bool override_dead(sp_adjudication *task)
{
    sp_ruling *ruling = task->ruling;
    const sp_state *state = sp_final_state(task);
    sp_points dead;
    if (state->terms->rules.scoring == SP_SCORING_CAPTURE)
        return sp_fail(task->err, SP_E_BAD_VALUE, "capture Go has no dead stones; override the `result`");
    if (!sp_marked_chains(&dead, state->board, &task->question->override_dead.stones, task->err) ||
        !sp_overrule_disputes(task, &dead) || !count_marks(task))
        return false;
    return sp_say(task, "A referee has decided which stones are dead, and the game is counted that way.") &&
           sp_say_count(task) && inherit_doubts(task, true) && conclude(task, ruling->score.result);
}

/* The service's own finding shrinks to one sentence, so that nobody reads out two rulings. */
static bool apply_overrides(sp_adjudication *task)
{
    sp_ruling *ruling = task->ruling;
    const sp_case *question = task->question;
    if (!question->override_dead.stated && !sp_result_is_stated(question->override_result))
        return true;
    ruling->overridden = true;
    ruling->found = ruling->outcome;
    ruling->found_dead = ruling->score.dead;
    ruling->explanation = NULL;
    ruling->explanation_count = 0;
    ruling->doubts = (sp_doubts){0};
    if ((task->replay.violation_count && !say_violation(task)) ||
        !sp_say(task, "Without a referee, the service would have found that %s.",
                sp_result_phrase(ruling->found.result).text) ||
        (question->override_dead.stated && !override_dead(task)))
        return false;
    if (!sp_result_is_stated(question->override_result))
        return true;
    ruling->doubts = (sp_doubts){0};
    if (question->override_result.reason == SP_REASON_PLAY_ON)
        return play_on(task, sp_final_state(task)->to_play,
                       "A referee has ordered the game to be played on.");
    return sp_say(task, "A referee has decided the result.") && conclude(task, question->override_result);
}

static bool say_outcome(sp_adjudication *task)
{
    const sp_outcome *outcome = &task->ruling->outcome;
    if (outcome->result.reason == SP_REASON_PLAY_ON)
        return sp_say(task, "There is no winner yet. Play goes on, and %s moves first.",
                      sp_color_title(outcome->to_play));
    return sp_say(task, "The ruling is that %s.", sp_result_phrase(outcome->result).text) &&
           sp_say_doubts(task);
}

bool sp_referee_adjudicate(sp_ruling *out, sp_arena *arena, const sp_case *question, sp_error *err)
{
    *out = (sp_ruling){0};
    sp_adjudication task = {.ruling = out, .question = question, .arena = arena, .err = err};
    bool checked;
    if (!check_declared(question->declared, err) || !replay(&task, true) || !find_outcome(&task, &checked) ||
        !apply_overrides(&task) || !say_outcome(&task) || !sp_audit_result(&task, checked || out->overridden))
        return false;
    sp_rank_ruling(out);
    return true;
}
