/* From the stop of play to the ruling: marking, disputes, and the ends that are not counted. */
#include "match/deciding.h"
#include "referee/scoring.h"
#include "rules/points.h"

sp_case *sp_question_so_far(const sp_deciding *task)
{
    sp_case *question = SP_NEW(task->arena, sp_case, 1);
    if (!question) {
        (void)sp_fail_memory(task->err);
        return NULL;
    }
    question->query = sp_match_query(task->match);
    return question;
}

static const sp_ruling *ask_referee(const sp_deciding *task, const sp_case *question)
{
    sp_ruling *ruling = SP_NEW(task->arena, sp_ruling, 1);
    if (!ruling) {
        (void)sp_fail_memory(task->err);
        return NULL;
    }
    return sp_referee_adjudicate(ruling, task->arena, question, task->err) ? ruling : NULL;
}

static bool finish_on(const sp_deciding *task, const sp_case *question, const sp_ruling *ruling)
{
    if (!ruling)
        return false;
    sp_event *finished = sp_emit(task, SP_EVENT_FINISHED);
    finished->outcome = (sp_outcome){ruling->outcome.result, ruling->outcome.certain, SP_EMPTY};
    if (ruling->counted)
        finished->points = ruling->score.dead;
    task->decision->question = question;
    task->decision->ruling = ruling;
    return true;
}

static bool finish(const sp_deciding *task, const sp_case *question)
{
    return finish_on(task, question, ask_referee(task, question));
}

bool sp_decide_sequel(const sp_deciding *task, sp_case *question, bool play_stops)
{
    sp_validation replay;
    sp_marks marks;
    if (!sp_referee_validate(&replay, task->arena, &question->query, task->err))
        return false;
    const sp_state *state = replay.state;
    bool is_capture_go = state->terms->rules.scoring == SP_SCORING_CAPTURE;
    if (is_capture_go && state->first_capturer)
        return finish(task, question);
    if (!play_stops)
        return true;
    /* There is then nothing to mark. Capture Go has no count either, so it is left with no winner. */
    if (is_capture_go)
        question->declared.reason = SP_REASON_NO_RESULT;
    if (sp_all_stones_live(state))
        return finish(task, question);
    if (!sp_marks_of(&marks, task->arena, &question->query, state, task->err))
        return false;
    sp_emit(task, SP_EVENT_STOPPED)->points = marks.dead;
    return true;
}

static bool read_marks(sp_points *out, const sp_deciding *task)
{
    return sp_marked_chains(out, task->match->state->board, &task->action->dead.stones, task->err);
}

bool sp_decide_mark(const sp_deciding *task)
{
    const sp_marking *marking = &task->match->marking;
    sp_color color = task->action->actor.color;
    sp_points dead;
    if (task->match->phase != SP_PHASE_MARKING)
        return sp_refuse_in_phase(task, "mark dead stones");
    if (!read_marks(&dead, task))
        return false;
    if (sp_points_equal(dead, marking->dead))
        return true;
    if (marking->markings[color] >= SP_MARKINGS_EACH)
        return sp_fail(task->err, SP_E_CONFLICT,
                       "%s has changed the marks %d times; accept them, resume play or ask for adjudication",
                       sp_color_title(color), SP_MARKINGS_EACH);
    sp_emit(task, SP_EVENT_MARKED)->points = dead;
    return true;
}

static sp_points doubtful_stones(const sp_ruling *ruling)
{
    sp_points stones = {{0}};
    for (size_t i = 0; i < ruling->dispute_count; i++)
        if (ruling->disputes[i].group.status == SP_UNSETTLED)
            stones = sp_points_or(stones, ruling->disputes[i].group.stones);
    for (size_t i = 0; i < ruling->score.doubtful_count; i++)
        stones = sp_points_or(stones, ruling->score.doubtful[i].stones);
    return stones;
}

/* An agreement stands, even a mistaken one, with one exception: it may not take the game from a player by
 * calling stones dead that plainly live. One tap on "accept" is too easily got. In a game that was left in
 * the middle, nothing plainly lives. */
static bool check_agreement(const sp_deciding *task, sp_case unmarked, const sp_ruling *agreed)
{
    sp_color winner = agreed->outcome.result.winner, loser = sp_opponent(winner);
    bool hangs_on_list =
        sp_result_is_stated(agreed->reviewed_result) && agreed->reviewed_result.winner != winner;
    if (winner == SP_EMPTY || !hangs_on_list)
        return true;
    unmarked.claims[SP_BLACK] = unmarked.claims[SP_WHITE] = (sp_dead_list){0};
    const sp_ruling *own = ask_referee(task, &unmarked);
    if (!own)
        return false;
    const sp_board *board = task->match->state->board;
    sp_points living =
        sp_points_minus(sp_board_points(board, loser), sp_points_or(own->score.dead, doubtful_stones(own)));
    sp_points wronged = sp_points_and(living, agreed->score.dead);
    if (!own->counted || own->score.abandoned || own->score.result.winner == winner ||
        !sp_points_any(wronged))
        return true;
    return sp_fail(task->err, SP_E_CONFLICT,
                   "%s's group at %s is alive, and marking it dead changes the winner; correct the marks, "
                   "resume play, ask for adjudication or resign",
                   sp_color_title(loser), sp_point_name(board, sp_points_first(&wronged)).text);
}

static bool finish_by_agreement(const sp_deciding *task, sp_points dead)
{
    sp_case *question = sp_question_so_far(task);
    if (!question)
        return false;
    question->claims[SP_BLACK] = question->claims[SP_WHITE] = (sp_dead_list){true, dead};
    const sp_ruling *ruling = ask_referee(task, question);
    return ruling && check_agreement(task, *question, ruling) && finish_on(task, question, ruling);
}

bool sp_decide_accept(const sp_deciding *task)
{
    const sp_marking *marking = &task->match->marking;
    sp_color color = task->action->actor.color;
    sp_points dead;
    if (task->match->phase != SP_PHASE_MARKING && !marking->accepted[color])
        return sp_refuse_in_phase(task, "accept dead stones");
    if (!read_marks(&dead, task))
        return false;
    if (marking->accepted[color] && sp_points_equal(dead, marking->claims[color].stones))
        return true;
    if (task->match->phase != SP_PHASE_MARKING)
        return sp_refuse_in_phase(task, "accept dead stones");
    if (!sp_points_equal(dead, marking->dead))
        return sp_fail(task->err, SP_E_STALE, "that is not the current list of dead stones");
    sp_emit(task, SP_EVENT_ACCEPTED)->points = dead;
    if (!marking->accepted[sp_opponent(color)])
        return true;
    return finish_by_agreement(task, dead);
}

/* A player who has said nothing is taken to hold the list that marking began with. */
static sp_points held_dead(const sp_marking *marking, sp_color color)
{
    return marking->claims[color].stated ? marking->claims[color].stones : marking->first_dead;
}

/* Whether `color` calls stones of the opponent's dead that the opponent does not. */
static bool is_claimant(const sp_match *match, sp_color color)
{
    sp_color opponent = sp_opponent(color);
    sp_points disputed =
        sp_points_minus(held_dead(&match->marking, color), held_dead(&match->marking, opponent));
    return sp_points_meet(disputed, sp_board_points(match->state->board, opponent));
}

static void resume(const sp_deciding *task)
{
    const sp_match *match = task->match;
    bool black_claims = is_claimant(match, SP_BLACK), white_claims = is_claimant(match, SP_WHITE);
    sp_color claimant = black_claims == white_claims ? SP_EMPTY : black_claims ? SP_BLACK : SP_WHITE;
    sp_emit(task, SP_EVENT_RESUMED)->to_play =
        sp_first_mover(match->state, task->action->actor.color, claimant);
}

static bool has_just_resumed(const sp_deciding *task)
{
    const sp_resumed *resumed = sp_match_just_resumed(task->match);
    return task->match->phase == SP_PHASE_PLAYING && resumed && resumed->asker == task->action->actor.color;
}

bool sp_decide_resume(const sp_deciding *task)
{
    sp_color color = task->action->actor.color;
    if (task->match->phase != SP_PHASE_MARKING)
        return has_just_resumed(task) || sp_refuse_in_phase(task, "resume play");
    if (sp_match_resumptions_left(task->match, color) == 0)
        return sp_fail(task->err, SP_E_CONFLICT,
                       "%s has no resumption left; accept the marks or ask for adjudication",
                       sp_color_title(color));
    resume(task);
    return true;
}

static bool is_same_result(sp_result a, sp_result b)
{
    return a.reason == b.reason && a.winner == b.winner && a.margin == b.margin;
}

/* Whether the game was finished by this same actor, whose command may therefore be a resent one. */
static bool has_finished_it(const sp_deciding *task)
{
    const sp_actor *finisher = &task->match->finish.actor, *actor = &task->action->actor;
    return task->match->phase == SP_PHASE_FINISHED && finisher->color == actor->color &&
           finisher->authority == actor->authority;
}

static bool overrule(const sp_deciding *task)
{
    const sp_action *action = task->action;
    const sp_match *match = task->match;
    sp_points dead;
    if (action->actor.authority != SP_AS_REFEREE)
        return sp_fail(task->err, SP_E_FORBIDDEN, "only a referee's key may give an `override`");
    if (!read_marks(&dead, task))
        return false;
    if (has_finished_it(task) &&
        (action->dead.stated ? sp_points_equal(dead, match->finish.points)
                             : is_same_result(action->result, match->finish.outcome.result)))
        return true;
    if (match->phase == SP_PHASE_FINISHED || (action->dead.stated && match->phase != SP_PHASE_MARKING))
        return sp_refuse_in_phase(task, "overrule");
    if (action->result.reason == SP_REASON_PLAY_ON)
        return sp_fail(task->err, SP_E_BAD_VALUE, "an override must end the game; to play on, resume it");
    sp_case *question = sp_question_so_far(task);
    if (!question)
        return false;
    question->override_dead = action->dead;
    question->override_result = action->result;
    return finish(task, question);
}

/* The referee takes equal claims for an agreement. Only two acceptances make one, since a list that a player
 * has merely marked may be half done. */
static void state_claims(sp_case *question, const sp_marking *marking)
{
    bool are_equal = sp_points_equal(marking->claims[SP_BLACK].stones, marking->claims[SP_WHITE].stones);
    SP_EACH_COLOR (color)
        if (!are_equal || marking->accepted[color])
            question->claims[color] = marking->claims[color];
}

static sp_points points_in_doubt(const sp_ruling *ruling)
{
    sp_points points = {{0}};
    for (size_t i = 0; i < ruling->doubts.count; i++)
        if (ruling->doubts.items[i].decisive)
            points = sp_points_or(points, ruling->doubts.items[i].points);
    return sp_points_any(points) ? points : ruling->score.open;
}

/* The game ends only on a ruling that no doubt could turn, whoever moves first. */
static bool judge_board(const sp_deciding *task, bool may_resume)
{
    sp_case *question = sp_question_so_far(task);
    if (!question)
        return false;
    state_claims(question, &task->match->marking);
    const sp_ruling *ruling = ask_referee(task, question);
    if (!ruling || (ruling->outcome.certain && ruling->outcome.result.reason != SP_REASON_PLAY_ON))
        return finish_on(task, question, ruling);
    sp_emit(task, SP_EVENT_UNSETTLED)->points = points_in_doubt(ruling);
    if (may_resume)
        resume(task);
    return true;
}

bool sp_decide_adjudicate(const sp_deciding *task)
{
    const sp_match *match = task->match;
    if (task->action->dead.stated || sp_result_is_stated(task->action->result))
        return overrule(task);
    if (has_just_resumed(task) && sp_match_just_resumed(match)->after_adjudication)
        return true;
    sp_reason reason = match->finish.outcome.result.reason;
    if (has_finished_it(task) && (reason == SP_REASON_COUNT || reason == SP_REASON_NO_RESULT))
        return true;
    if (match->phase != SP_PHASE_MARKING)
        return sp_refuse_in_phase(task, "adjudicate");
    bool may_resume = sp_match_resumptions_left(match, task->action->actor.color) > 0;
    return (match->marking.needs_referee && !may_resume) || judge_board(task, may_resume);
}

static bool declare(const sp_deciding *task, sp_result result, const char *deed)
{
    if (task->match->phase == SP_PHASE_FINISHED)
        return (!task->match->finish.is_aborted &&
                is_same_result(task->match->finish.outcome.result, result)) ||
               sp_refuse_in_phase(task, deed);
    sp_case *question = sp_question_so_far(task);
    if (!question)
        return false;
    question->declared = result;
    return finish(task, question);
}

bool sp_decide_resign(const sp_deciding *task)
{
    return declare(task, (sp_result){SP_REASON_RESIGNATION, sp_opponent(task->action->actor.color), 0},
                   "resign");
}

/* Whether the side to move could bring back an earlier board, by a move that is legal or that only superko
 * forbids. A cycle that has gone round once always allows this, and so does one that superko is stopping. */
static bool could_repeat(const sp_match *match, sp_color color)
{
    sp_points empty = sp_board_points(match->state->board, SP_EMPTY);
    SP_EACH_POINT (point, &empty) {
        sp_judgement judgement = sp_game_judge(match->game, (sp_move){.point = point, .color = color});
        bool is_long = judgement.repeats_move >= 0 && judgement.repeats_move < match->state->move_count - 1;
        if (is_long && judgement.legality != SP_ILLEGAL_KO)
            return true;
    }
    return false;
}

static bool offer_no_result(const sp_deciding *task)
{
    const sp_match *match = task->match;
    sp_color color = task->action->actor.color;
    if (match->phase == SP_PHASE_FINISHED || match->talk.offers_no_result[sp_opponent(color)])
        return declare(task, task->action->result, "end the game");
    if (match->talk.offers_no_result[color])
        return true;
    if (!could_repeat(match, sp_match_to_play(match)))
        return sp_fail(
            task->err, SP_E_CONFLICT,
            "players may agree on no result only in a long cycle, and no move here repeats a board");
    sp_emit(task, SP_EVENT_NO_RESULT_OFFERED);
    return true;
}

static bool abort_game(const sp_deciding *task)
{
    if (task->match->phase == SP_PHASE_FINISHED)
        return task->match->finish.is_aborted || sp_refuse_in_phase(task, "abort the game");
    sp_event *finished = sp_emit(task, SP_EVENT_FINISHED);
    finished->is_aborted = true;
    finished->outcome = (sp_outcome){{SP_REASON_NO_RESULT, SP_EMPTY, 0}, true, SP_EMPTY};
    return true;
}

bool sp_decide_end(const sp_deciding *task)
{
    const sp_action *action = task->action;
    if (action->result.reason == SP_REASON_NO_RESULT && action->actor.color != SP_EMPTY)
        return offer_no_result(task);
    if (action->actor.authority == SP_AS_SEAT)
        return sp_fail(task->err, SP_E_FORBIDDEN,
                       "a seat may only resign, or offer `no_result`; the game's key or a referee reports "
                       "other ends");
    return action->aborts ? abort_game(task) : declare(task, action->result, "end the game");
}

bool sp_decide_expire(const sp_deciding *task)
{
    sp_color running = task->match->clocks.running;
    if (!sp_is_overdue(task))
        return true;
    if (running != SP_EMPTY)
        return declare(task, (sp_result){SP_REASON_TIME, sp_opponent(running), 0}, "end the game");
    return task->match->phase == SP_PHASE_MARKING ? judge_board(task, false) : abort_game(task);
}
