/* What a decision does to the clocks, and what the clocks decide. */
#include "match/deciding.h"

typedef enum timed_thing { NOTHING, FIRST_MOVE, TURN, MARKING } timed_thing;

static timed_thing what_is_timed(const sp_standing *standing)
{
    if (standing->phase == SP_PHASE_FINISHED || standing->needs_referee)
        return NOTHING;
    if (standing->phase == SP_PHASE_MARKING)
        return MARKING;
    return standing->has_started ? TURN : FIRST_MOVE;
}

/* What `color`'s clock showed when move `move_count` had been played. */
static sp_clock clock_after(const sp_match *match, int move_count, sp_color color)
{
    for (int i = move_count - 1; i >= 0 && i < match->timed_moves; i--)
        if (match->state->moves[i].color == color && match->clock_after[i].main >= 0)
            return match->clock_after[i];
    return sp_clock_at_start(&match->conditions.control);
}

/* The players' own clocks after the events. A move is charged until it arrived, and the opponent from when it
 * is decided, so that neither pays for a busy server. */
static sp_clocks charge(const sp_match *match, const sp_action *action, const sp_event *first)
{
    const sp_time_control *control = &match->conditions.control;
    sp_clocks clocks = sp_clocks_at(match->clocks, control, action->arrived);
    if (action->uptime > clocks.uptime)
        clocks.uptime = action->uptime;
    if (first->type == SP_EVENT_MOVED && clocks.running != SP_EMPTY)
        clocks.of[clocks.running] = sp_clock_after_move(clocks.of[clocks.running], control);
    if (first->type == SP_EVENT_UNDONE)
        SP_EACH_COLOR (color)
            clocks.of[color] = clock_after(match, first->move_number, color);
    return clocks;
}

static void set_going(sp_clocks *clocks, const sp_conditions *conditions, const sp_standing *after,
                      bool is_new)
{
    timed_thing timed = what_is_timed(after);
    if (timed == TURN)
        clocks->left = sp_clock_allows(clocks->of[after->to_play], &conditions->control);
    else if (is_new)
        clocks->left = timed == MARKING      ? conditions->marking_time
                       : timed == FIRST_MOVE ? conditions->start_time
                                             : 0;
    clocks->has_deadline = clocks->left > 0 && !after->is_paused;
    clocks->running = timed == TURN && clocks->has_deadline ? after->to_play : SP_EMPTY;
}

static sp_clocks clocks_at_start(const sp_conditions *conditions, int64_t uptime)
{
    sp_time_system system = conditions->control.system;
    if (system == SP_TIME_NONE && !conditions->start_time && !conditions->marking_time)
        return (sp_clocks){0};
    sp_clocks clocks = {.are_kept = true, .system = system, .uptime = uptime};
    clocks.of[SP_BLACK] = clocks.of[SP_WHITE] = sp_clock_at_start(&conditions->control);
    return clocks;
}

void sp_conclude(const sp_deciding *task, const sp_match *match)
{
    sp_decision *decision = task->decision;
    const sp_event *first = decision->events;
    bool is_created = first->type == SP_EVENT_CREATED;
    const sp_conditions *conditions = is_created ? &first->opening->conditions : &match->conditions;
    sp_standing before = sp_match_standing(match);
    decision->origin = match->origin;
    decision->standing = sp_match_foresee(match, decision->events, decision->event_count);
    sp_clocks clocks = is_created ? clocks_at_start(conditions, task->action->uptime) : match->clocks;
    if (clocks.are_kept) {
        clocks = is_created ? clocks : charge(match, task->action, first);
        set_going(&clocks, conditions, &decision->standing,
                  is_created || what_is_timed(&before) != what_is_timed(&decision->standing));
    }
    for (size_t i = 0; i < decision->event_count; i++)
        decision->events[i].clocks = clocks;
    decision->events[decision->event_count - 1].waiting = decision->standing.waiting;
}

bool sp_is_overdue(const sp_deciding *task)
{
    const sp_clocks *clocks = &task->match->clocks;
    return clocks->has_deadline && task->action->arrived >= sp_clocks_deadline(clocks);
}

bool sp_refuse_as_overdue(const sp_deciding *task)
{
    const sp_match *match = task->match;
    if (match->clocks.running != SP_EMPTY)
        return sp_fail(task->err, SP_E_CONFLICT, "%s's time has run out",
                       sp_color_title(match->clocks.running));
    return sp_fail(task->err, SP_E_CONFLICT, "the time for %s has run out",
                   match->phase == SP_PHASE_MARKING ? "marking" : "the first move");
}
