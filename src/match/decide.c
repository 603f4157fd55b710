/* Creating a game, moves and undo, and the checks that every command passes. */
#include <string.h>

#include "match/deciding.h"
#include "rules/warnings.h"

static bool refuse_illegal(const sp_deciding *task, const sp_violation *violation, const sp_board *board)
{
    sp_board *copy = SP_NEW(task->arena, sp_board, 1);
    if (!copy)
        return sp_fail_memory(task->err);
    *copy = *board;
    task->decision->board = copy;
    task->decision->violation = *violation;
    sp_error_set(task->err, SP_E_ILLEGAL_MOVE, "%s", sp_violation_message(violation, board).text);
    task->err->move_number = violation->move_number;
    return false;
}

bool sp_match_open(sp_decision *out, sp_warnings *warnings, const sp_query *query,
                   const sp_conditions *conditions, const sp_action *action, sp_arena *arena, sp_error *err)
{
    *out = (sp_decision){0};
    const sp_deciding task = {out, NULL, action, arena, err};
    sp_opening *opening = SP_NEW(arena, sp_opening, 1);
    sp_case *question = SP_NEW(arena, sp_case, 1);
    if (!opening || !question)
        return sp_fail_memory(err);
    sp_validation replay;
    if (!sp_referee_validate(&replay, arena, query, err))
        return false;
    const sp_state *state = replay.state;
    if (replay.violation_count)
        return refuse_illegal(&task, &replay.violations[0], state->board);
    if (state->terms->edits.count)
        return sp_fail(err, SP_E_BAD_RECORD,
                       "a stored game cannot start from a record in which stones were added or removed "
                       "between moves; send its last position as `board`");

    *opening = (sp_opening){*state->terms, state->moves, state->move_count, *conditions};
    sp_emit(&task, SP_EVENT_CREATED)->opening = opening;
    question->query = *query;
    question->query.record.result = (sp_result){0};
    question->query.finish = SP_NO;
    *warnings = replay.warnings;
    if (!sp_decide_sequel(&task, question, state->passes_in_a_row >= 2))
        return false;
    sp_conclude(&task, &(sp_match){.state = state});
    return out->ruling || !sp_result_is_stated(query->record.result) ||
           sp_warn(warnings, arena, err, "result_left_out", NULL,
                   "the recorded result, %s, is left out: the game goes on from its last move",
                   sp_result_name(query->record.result).text);
}

static bool stops_play(const sp_match *match, sp_point point)
{
    return point == SP_PASS && match->state->passes_in_a_row > 0 && !sp_match_just_resumed(match);
}

static bool is_played_already(const sp_match *match, const sp_action *action)
{
    if (action->move_number < 1 || action->move_number > match->state->move_count)
        return false;
    sp_move played = match->state->moves[action->move_number - 1];
    return played.point == action->point && played.color == action->actor.color;
}

static bool check_move(const sp_deciding *task, sp_move move)
{
    const sp_match *match = task->match;
    int next = match->state->move_count + 1;
    if (task->action->move_number != next)
        return sp_fail(task->err, SP_E_STALE, "the next move is number %d, not %d", next,
                       task->action->move_number);
    if (match->phase > SP_PHASE_PLAYING)
        return sp_refuse_in_phase(task, "move");
    if (next > SP_MAX_MOVES)
        return sp_fail(task->err, SP_E_LIMIT, "a game may have at most %d moves", SP_MAX_MOVES);
    /* After two passes the rules let either colour move, but a resumption has settled which. */
    sp_violation violation = {.move_number = next, .move = move, .judgement = {SP_ILLEGAL_OUT_OF_TURN, -1}};
    if (move.color == sp_match_to_play(match))
        violation.judgement = sp_game_judge(match->game, move);
    if (violation.judgement.legality != SP_LEGAL)
        return refuse_illegal(task, &violation, match->state->board);
    return match->phase != SP_PHASE_PLACING || move.point != SP_PASS || sp_refuse_in_phase(task, "pass");
}

static bool decide_move(const sp_deciding *task)
{
    const sp_match *match = task->match;
    sp_move move = {.point = task->action->point, .color = task->action->actor.color};
    if (!check_move(task, move))
        return false;
    sp_event *moved = sp_emit(task, SP_EVENT_MOVED);
    moved->point = move.point;
    moved->move_number = task->action->move_number;

    bool stops = stops_play(match, move.point);
    if (!stops && match->state->terms->rules.scoring != SP_SCORING_CAPTURE)
        return true;
    sp_case *question = sp_question_so_far(task);
    return question && sp_record_add_move(&question->query.record, task->arena, move, task->err) &&
           sp_decide_sequel(task, question, stops);
}

static bool decide_undo(const sp_deciding *task)
{
    const sp_match *match = task->match;
    const sp_talk *talk = &match->talk;
    sp_color color = task->action->actor.color;
    int target = task->action->move_number;
    if (match->phase == SP_PHASE_FINISHED)
        return sp_refuse_in_phase(task, "undo");
    if (target > match->state->move_count)
        return sp_fail(task->err, SP_E_STALE, "the game has only %d moves, so it cannot go back to move %d",
                       match->state->move_count, target);
    bool is_asked_for = talk->undo_asker != SP_EMPTY && talk->undo_to == target;
    if (target == match->state->move_count || (is_asked_for && talk->undo_asker == color))
        return true;
    if (!is_asked_for && talk->undo_requests[color] >= SP_UNDO_REQUESTS_EACH)
        return sp_fail(task->err, SP_E_CONFLICT, "%s has already asked to undo %d times since the last move",
                       sp_color_title(color), SP_UNDO_REQUESTS_EACH);
    sp_emit(task, is_asked_for ? SP_EVENT_UNDONE : SP_EVENT_UNDO_REQUESTED)->move_number = target;
    return true;
}

static bool decide_decline_undo(const sp_deciding *task)
{
    if (task->match->talk.undo_asker != SP_EMPTY)
        sp_emit(task, SP_EVENT_UNDO_DECLINED);
    return true;
}

static bool decide_pause(const sp_deciding *task)
{
    bool pauses = task->action->type == SP_ACTION_PAUSE;
    if (task->action->actor.authority == SP_AS_SEAT)
        return sp_fail(task->err, SP_E_FORBIDDEN,
                       "only the game's key or a referee may pause it, or let it go on");
    if (task->match->is_paused == pauses)
        return true;
    if (task->match->phase == SP_PHASE_FINISHED)
        return sp_refuse_in_phase(task, "pause");
    sp_emit(task, pauses ? SP_EVENT_PAUSED : SP_EVENT_UNPAUSED);
    return true;
}

static const struct {
    bool (*decide)(const sp_deciding *task);
    bool needs_color;
    sp_concern concern;
} ACTIONS[] = {
    [SP_ACTION_MOVE] = {decide_move, true, SP_ON_POSITION},
    [SP_ACTION_UNDO] = {decide_undo, true, SP_ON_UNDO},
    [SP_ACTION_DECLINE_UNDO] = {decide_decline_undo, true, SP_ON_UNDO},
    [SP_ACTION_MARK] = {sp_decide_mark, true, SP_ON_MARKS},
    [SP_ACTION_ACCEPT] = {sp_decide_accept, true, SP_ON_MARKS},
    [SP_ACTION_RESUME] = {sp_decide_resume, true, SP_ON_MARKS},
    [SP_ACTION_RESIGN] = {sp_decide_resign, true, SP_ON_NOTHING},
    [SP_ACTION_ADJUDICATE] = {sp_decide_adjudicate, false, SP_ON_MARKS},
    [SP_ACTION_END] = {sp_decide_end, false, SP_ON_POSITION},
    [SP_ACTION_PAUSE] = {decide_pause, false, SP_ON_PAUSE},
    [SP_ACTION_UNPAUSE] = {decide_pause, false, SP_ON_PAUSE},
    [SP_ACTION_EXPIRE] = {sp_decide_expire, false, SP_ON_NOTHING},
};

static bool is_stale(const sp_match *match, const sp_action *action)
{
    return action->version && (action->version > match->version ||
                               action->version < match->changed_at[ACTIONS[action->type].concern]);
}

static bool check_expectation(const sp_deciding *task)
{
    sp_result expected = task->action->expected;
    const sp_ruling *ruling = task->decision->ruling;
    if (!sp_result_is_stated(expected))
        return true;
    if (!ruling)
        return sp_fail(task->err, SP_E_CONFLICT, "there would be no ruling, and %s was expected",
                       sp_result_name(expected).text);
    return strcmp(sp_result_name(ruling->outcome.result).text, sp_result_name(expected).text) == 0 ||
           sp_fail(task->err, SP_E_CONFLICT, "the ruling would be %s, and %s was expected",
                   sp_result_name(ruling->outcome.result).text, sp_result_name(expected).text);
}

/* What stands in the way of a decision that has events. Nothing stops a key or the service from ending a
 * game. */
static bool check_hindrances(const sp_deciding *task)
{
    const sp_action *action = task->action;
    bool overrules =
        action->type == SP_ACTION_ADJUDICATE && (action->dead.stated || sp_result_is_stated(action->result));
    bool is_reported = action->type == SP_ACTION_END && task->decision->standing.phase == SP_PHASE_FINISHED &&
                       action->actor.authority != SP_AS_SEAT;
    if (overrules || is_reported || action->type == SP_ACTION_EXPIRE || action->type == SP_ACTION_UNPAUSE)
        return true;
    if (sp_is_overdue(task))
        return sp_refuse_as_overdue(task);
    if (task->match->is_paused && action->type != SP_ACTION_RESIGN)
        return sp_fail(task->err, SP_E_WRONG_PHASE, "the game is paused");
    return task->decision->ruling || task->match->version < SP_MAX_EVENTS ||
           sp_fail(task->err, SP_E_LIMIT, "a game may have at most %d events; this one can only be ended",
                   SP_MAX_EVENTS);
}

bool sp_match_decide(sp_decision *out, const sp_match *match, const sp_action *action, sp_arena *arena,
                     sp_error *err)
{
    const sp_deciding task = {out, match, action, arena, err};
    *out = (sp_decision){.standing = sp_match_standing(match)};
    if (ACTIONS[action->type].needs_color && action->actor.color == SP_EMPTY)
        return sp_fail(err, SP_E_BAD_VALUE, "a key acts for a seat, so `color` must be `black` or `white`");
    /* A resent move carries the version from before it was played, so this comes first. */
    if (action->type == SP_ACTION_MOVE && is_played_already(match, action))
        return true;
    if (is_stale(match, action))
        return sp_fail(err, SP_E_STALE, "the game is at version %d, not %d", match->version, action->version);
    if (!ACTIONS[action->type].decide(&task))
        return false;
    if (!out->event_count)
        return true;
    sp_conclude(&task, match);
    return check_hindrances(&task) && check_expectation(&task);
}

bool sp_action_is_slow(const sp_action *action, const sp_match *match)
{
    if (match->phase == SP_PHASE_FINISHED)
        return false;
    if (action->type == SP_ACTION_MOVE)
        return match->phase == SP_PHASE_PLAYING && stops_play(match, action->point);
    if (action->type == SP_ACTION_ACCEPT)
        return match->marking.accepted[SP_BLACK] || match->marking.accepted[SP_WHITE];
    return action->type == SP_ACTION_ADJUDICATE;
}
