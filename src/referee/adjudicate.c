/* How a game ended: by declaration, a long cycle, an illegal move, a capture or a count. */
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
    return reason == SP_REASON_NO_RESULT || reason == SP_REASON_BOTH_LOSE || reason == SP_REASON_BOTH_WIN;
}

static bool is_declaration(sp_result result)
{
    return needs_winner(result.reason) ? result.winner != SP_EMPTY : has_no_winner(result.reason);
}

static bool check_declared(sp_result declared, sp_error *err)
{
    const char *reason = sp_reason_name(declared.reason);
    if (needs_winner(declared.reason) && !declared.winner)
        return sp_fail(err, SP_E_BAD_VALUE, "a declared `%s` needs a `winner`", reason);
    if (has_no_winner(declared.reason) && declared.winner)
        return sp_fail(err, SP_E_BAD_VALUE, "a declared `%s` has no `winner`; leave it out", reason);
    if (sp_result_is_stated(declared) && !is_declaration(declared))
        return sp_fail(err, SP_E_BAD_VALUE,
                       "a declared `reason` must be resignation, time, forfeit, illegal_move, no_result, "
                       "both_lose or both_win");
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

static bool conclude(sp_adjudication *task, sp_result result, bool certain)
{
    task->ruling->outcome = (sp_outcome){.result = result, .certain = certain};
    return sp_say(task, "The ruling is that %s.", sp_result_phrase(result).text);
}

static bool play_on(sp_adjudication *task, sp_color first)
{
    task->ruling->outcome = (sp_outcome){.result = {.reason = SP_REASON_PLAY_ON}, .to_play = first};
    sp_call_person(task, "the game must be played on");
    return sp_say(task, "There is no winner yet. Play goes on, and %s moves first.", sp_color_title(first));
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
    sp_call_person(task, "the record has an illegal move");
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
    if (penalty == SP_PENALTY_PASS)
        return sp_say(task, "The move is taken back, and counts as a pass.") &&
               (ended_anyway ? conclude(task, recorded, false) : play_on(task, other));
    return sp_say(task, "The penalty for an illegal move is the loss of the game.") &&
           conclude(task, (sp_result){SP_REASON_ILLEGAL_MOVE, other, 0},
                    !sp_result_is_stated(recorded) || recorded.winner == other);
}

static bool void_for_cycle(sp_adjudication *task, sp_cycle cycle)
{
    return sp_say(task,
                  "Move %d brought back the board of %d moves before, and play stopped in that cycle. These "
                  "rules "
                  "give no result when neither side will leave a cycle such as a triple ko or eternal life.",
                  cycle.move_number, cycle.move_number - cycle.repeats_move) &&
           conclude(task, (sp_result){.reason = SP_REASON_NO_RESULT},
                    task->question->query.record.result.reason != SP_REASON_COUNT);
}

static bool rule_on_capture(sp_adjudication *task)
{
    const sp_state *state = sp_final_state(task);
    if (!state->first_capturer)
        return sp_say(task, "The first capture wins, and no stone has been captured.") &&
               play_on(task, state->to_play);
    const sp_validation *replayed = &task->replay;
    bool clean =
        !replayed->violation_count || replayed->violations[0].move_number > state->first_capture_move;
    return sp_say(task, "%s took the first stone, at move %d.", sp_color_title(state->first_capturer),
                  state->first_capture_move) &&
           conclude(task, (sp_result){SP_REASON_CAPTURE, state->first_capturer, 0}, clean);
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
                       task->question->query.finish, task->err))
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
static bool count_objections(sp_adjudication *task, bool *certain)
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
    *certain &= ruling->reviewed_result.winner == ruling->score.result.winner;
    sp_call_person(task, "the list of dead stones looks wrong");
    return sp_say(task, "With the list corrected, %s.", sp_result_phrase(ruling->reviewed_result).text);
}

/* Whether the winner would change if each disputed group that is unsettled or a guess went the other way. */
static bool hangs_on_open_disputes(const sp_ruling *ruling)
{
    sp_points helps[SP_COLORS] = {0};
    for (size_t i = 0; i < ruling->dispute_count; i++) {
        const sp_dispute *dispute = &ruling->disputes[i];
        const sp_group *group = &dispute->group;
        sp_color gainer = dispute->counted_dead ? group->color : sp_opponent(group->color);
        if (group->status == SP_UNSETTLED ||
            (group->basis == SP_BY_MODEL && group->confidence < SURE_CONFIDENCE))
            helps[gainer] = sp_points_or(helps[gainer], group->stones);
    }
    SP_EACH_COLOR (color)
        if (sp_points_any(helps[color]) &&
            sp_result_if_flipped(&ruling->score, &helps[color]).winner != ruling->score.result.winner)
            return true;
    return false;
}

static bool count_marks(sp_adjudication *task)
{
    task->ruling->counted = true;
    return sp_score_make(&task->ruling->score, task->arena, &task->question->query, &task->replay,
                         task->marks, task->err);
}

static bool rule_by_count(sp_adjudication *task)
{
    sp_ruling *ruling = task->ruling;
    if (!sp_settle_disputes(task) || !count_marks(task) || !sp_say_disputes(task) || !count_claims(task))
        return false;
    if (task->must_play_on) {
        ruling->score.certain = false;
        return sp_say(task, "Under these rules an unsettled group is played out.") &&
               play_on(task, sp_first_mover(sp_final_state(task), SP_EMPTY, task->claimant));
    }
    bool certain = ruling->score.certain && !hangs_on_open_disputes(ruling);
    if (!sp_say_count(task) || !count_objections(task, &certain))
        return false;
    ruling->score.certain = certain;
    return conclude(task, ruling->score.result, certain && !ruling->score.replay.violation_count);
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
        return (!replayed->violation_count || say_violation(task)) &&
               sp_say(task, "The end of the game was declared, so the board is not counted.") &&
               conclude(task, declared, true);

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
               conclude(task, recorded, !replayed->violation_count);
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
           sp_say_count(task) && conclude(task, ruling->score.result, true);
}

static bool apply_overrides(sp_adjudication *task)
{
    sp_ruling *ruling = task->ruling;
    const sp_case *question = task->question;
    if (!question->override_dead.stated && !sp_result_is_stated(question->override_result))
        return true;
    ruling->overridden = true;
    ruling->found = ruling->outcome;
    ruling->found_dead = ruling->score.dead;
    ruling->needs_person = NULL;
    if (question->override_dead.stated && !override_dead(task))
        return false;
    if (!sp_result_is_stated(question->override_result))
        return true;
    if (!sp_say(task, "A referee has set that finding aside."))
        return false;
    if (question->override_result.reason == SP_REASON_PLAY_ON)
        return play_on(task, sp_final_state(task)->to_play);
    return conclude(task, question->override_result, true);
}

bool sp_referee_adjudicate(sp_ruling *out, sp_arena *arena, const sp_case *question, sp_error *err)
{
    *out = (sp_ruling){0};
    sp_adjudication task = {.ruling = out, .question = question, .arena = arena, .err = err};
    bool checked;
    if (!check_declared(question->declared, err) || !replay(&task, true) || !find_outcome(&task, &checked))
        return false;
    if (!out->outcome.certain && out->outcome.result.reason != SP_REASON_PLAY_ON &&
        !sp_say(&task, "That is not certain, and a person should confirm it."))
        return false;
    if (!apply_overrides(&task) || !sp_audit_result(&task, checked || out->overridden))
        return false;
    if (!out->outcome.certain)
        sp_call_person(&task, "the winner is not certain");
    return true;
}
