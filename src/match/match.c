#include "match/match.h"

#include <string.h>

#include "base/numbers.h"
#include "rules/points.h"

const char *const sp_phase_names[] = {[SP_PHASE_PLACING] = "placing",
                                      [SP_PHASE_PLAYING] = "playing",
                                      [SP_PHASE_MARKING] = "marking",
                                      [SP_PHASE_FINISHED] = "finished",
                                      NULL};

sp_match sp_match_empty(sp_arena *arena)
{
    return (sp_match){.arena = arena};
}

/* A new position ends whatever was being said about the old one. */
static void enter_play(sp_match *match)
{
    match->phase = match->state->stones_to_place ? SP_PHASE_PLACING : SP_PHASE_PLAYING;
    match->talk = (sp_talk){0};
    match->marking = (sp_marking){0};
}

bool sp_match_set_game(sp_match *match, const sp_opening *opening, sp_error *err)
{
    if (!sp_game_new(&match->game, match->arena, &opening->terms, (size_t)opening->move_count, err))
        return false;
    for (int i = 0; i < opening->move_count; i++)
        if (!sp_game_force(match->game, opening->moves[i], err))
            return false;
    match->state = sp_game_state(match->game);
    return true;
}

static void apply_undone(sp_match *match, int move_count)
{
    while (match->resumption_count && match->resumptions[match->resumption_count - 1].move_count > move_count)
        match->resumption_count--;
    match->unsettled = (sp_points){{0}};
    enter_play(match);
}

static void apply_marked(sp_marking *marking, const sp_event *event)
{
    marking->dead = event->points;
    marking->claims[event->actor.color] = (sp_dead_list){true, event->points};
    marking->markings[event->actor.color]++;
    marking->accepted[SP_BLACK] = marking->accepted[SP_WHITE] = marking->needs_referee = false;
}

static void apply_finished(sp_match *match, const sp_event *event)
{
    match->phase = SP_PHASE_FINISHED;
    match->finish = *event;
    match->talk.undo_asker = SP_EMPTY;
    match->marking.dead = event->points;
    match->marking.needs_referee = match->is_paused = false;
    match->unsettled = (sp_points){{0}};
}

/* An appeal may have ruled on another board than the game's. */
static void apply_corrected(sp_match *match, const sp_event *event)
{
    match->finish.outcome = event->outcome;
    memcpy(match->finish.ruling, event->ruling, sizeof event->ruling);
    match->marking.dead = match->finish.points =
        sp_points_and(event->points, sp_board_stones(match->state->board));
}

/* All that leaves `match->game` alone. */
static void note(sp_match *match, const sp_event *event)
{
    sp_color color = event->actor.color;
    switch (event->type) {
    case SP_EVENT_CREATED:
        match->origin = (sp_game_origin){event->at, event->clocks};
        match->conditions = event->opening->conditions;
        enter_play(match);
        break;
    case SP_EVENT_MOVED:
        match->has_started = true;
        enter_play(match);
        break;
    case SP_EVENT_UNDO_REQUESTED:
        match->talk.undo_asker = color;
        match->talk.undo_to = event->move_number;
        match->talk.undo_requests[color]++;
        break;
    case SP_EVENT_UNDO_DECLINED:
        match->talk.undo_asker = SP_EMPTY;
        break;
    case SP_EVENT_UNDONE:
        apply_undone(match, event->move_number);
        break;
    case SP_EVENT_STOPPED:
        match->phase = SP_PHASE_MARKING;
        match->marking = (sp_marking){.dead = event->points, .first_dead = event->points};
        match->unsettled = (sp_points){{0}};
        break;
    case SP_EVENT_MARKED:
        apply_marked(&match->marking, event);
        break;
    case SP_EVENT_ACCEPTED:
        match->marking.accepted[color] = true;
        match->marking.claims[color] = (sp_dead_list){true, event->points};
        break;
    case SP_EVENT_UNSETTLED:
        match->unsettled = event->points;
        match->marking.needs_referee = true;
        break;
    case SP_EVENT_RESUMED:
        match->has_started = true;
        match->resumptions[match->resumption_count++] =
            (sp_resumed){match->state->move_count, color, event->to_play, match->marking.needs_referee};
        enter_play(match);
        break;
    case SP_EVENT_NO_RESULT_OFFERED:
        match->talk.offers_no_result[color] = true;
        break;
    case SP_EVENT_FINISHED:
        apply_finished(match, event);
        break;
    case SP_EVENT_CORRECTED:
        apply_corrected(match, event);
        break;
    case SP_EVENT_PAUSED:
    case SP_EVENT_UNPAUSED:
        match->is_paused = event->type == SP_EVENT_PAUSED;
        break;
    }
}

/* Not the rules of Go: only what the fold needs in order to stay inside its arrays. */
static bool can_follow(const sp_match *match, const sp_event *event)
{
    if (match->version == 0 || event->type == SP_EVENT_CREATED)
        return match->version == 0 && event->type == SP_EVENT_CREATED;
    if ((match->phase == SP_PHASE_FINISHED) != (event->type == SP_EVENT_CORRECTED))
        return false;
    if (event->type == SP_EVENT_MOVED)
        return event->move_number == match->state->move_count + 1 && event->actor.color != SP_EMPTY;
    if (event->type == SP_EVENT_UNDONE)
        return event->move_number <= match->state->move_count;
    return event->type != SP_EVENT_RESUMED || match->resumption_count < SP_MAX_RESUMPTIONS;
}

static void note_concerns(sp_match *match, sp_event_type type)
{
    bool moves_on = type == SP_EVENT_MOVED || type == SP_EVENT_UNDONE || type == SP_EVENT_STOPPED ||
                    type == SP_EVENT_RESUMED;
    if (moves_on)
        match->changed_at[SP_ON_POSITION] = match->version;
    if (moves_on || type == SP_EVENT_UNDO_DECLINED)
        match->changed_at[SP_ON_UNDO] = match->version;
    if (moves_on || type == SP_EVENT_MARKED)
        match->changed_at[SP_ON_MARKS] = match->version;
    if (type == SP_EVENT_PAUSED || type == SP_EVENT_UNPAUSED)
        match->changed_at[SP_ON_PAUSE] = match->version;
}

static bool note_clock(sp_match *match, const sp_event *moved, sp_error *err)
{
    if (moved->move_number > match->clock_room) {
        match->clock_room = moved->move_number + moved->move_number / 2;
        sp_clock *larger = sp_arena_reserve(match->arena, (size_t)match->clock_room, sizeof *larger);
        if (!larger)
            return sp_fail_memory(err);
        if (match->timed_moves)
            memcpy(larger, match->clock_after, (size_t)match->timed_moves * sizeof *larger);
        match->clock_after = larger;
    }
    while (match->timed_moves < moved->move_number - 1)
        match->clock_after[match->timed_moves++] = (sp_clock){.main = -1};
    match->clock_after[match->timed_moves++] = moved->clocks.of[moved->actor.color];
    return true;
}

bool sp_match_apply(sp_match *match, const sp_event *event, sp_error *err)
{
    if (!can_follow(match, event))
        return sp_fail(err, SP_E_SYSTEM, "stored event %d (%s) cannot follow those before it",
                       match->version + 1, sp_event_name(event->type));
    if (event->type == SP_EVENT_CREATED && !sp_match_set_game(match, event->opening, err))
        return false;
    if (event->type == SP_EVENT_MOVED &&
        !sp_game_force(match->game, (sp_move){.point = event->point, .color = event->actor.color}, err))
        return false;
    if (event->type == SP_EVENT_MOVED && event->clocks.system && !note_clock(match, event, err))
        return false;
    if (event->type == SP_EVENT_UNDONE) {
        sp_game_rewind(match->game, event->move_number);
        match->timed_moves = sp_min(match->timed_moves, event->move_number);
    }
    if (event->clocks.are_kept)
        match->clocks = event->clocks;
    note(match, event);
    match->version++;
    note_concerns(match, event->type);
    match->updated_at = event->at;
    return true;
}

bool sp_match_apply_stored(sp_match *match, const sp_text *events, size_t count, sp_error *err)
{
    sp_event event;
    for (size_t i = 0; i < count; i++)
        if (!sp_event_decode(&event, match->arena, events[i], &match->origin, err) ||
            !sp_match_apply(match, &event, err))
            return false;
    return true;
}

const sp_resumed *sp_match_just_resumed(const sp_match *match)
{
    if (match->resumption_count == 0)
        return NULL;
    const sp_resumed *last = &match->resumptions[match->resumption_count - 1];
    return last->move_count == match->state->move_count ? last : NULL;
}

sp_color sp_match_to_play(const sp_match *match)
{
    const sp_resumed *resumed = sp_match_just_resumed(match);
    return resumed ? resumed->first_mover : match->state->to_play;
}

static unsigned waiting_in(const sp_match *match)
{
    if (match->phase == SP_PHASE_FINISHED || match->is_paused || match->marking.needs_referee)
        return 0;
    unsigned waiting = 0;
    SP_EACH_COLOR (color) {
        bool has_to_act = match->phase == SP_PHASE_MARKING ? !match->marking.accepted[color]
                                                           : sp_match_to_play(match) == color;
        if (has_to_act || match->talk.undo_asker == sp_opponent(color))
            waiting += color;
    }
    return waiting;
}

sp_standing sp_match_standing(const sp_match *match)
{
    return (sp_standing){match->phase,       sp_match_to_play(match),
                         waiting_in(match),  match->marking.needs_referee,
                         match->has_started, match->is_paused};
}

/* Only as far as a standing needs. */
static void foresee_state(sp_state *state, int move_count, sp_color last_mover)
{
    state->move_count = move_count;
    state->stones_to_place = sp_max(0, state->terms->stones_to_place - move_count);
    state->to_play = !move_count              ? state->terms->to_play
                     : state->stones_to_place ? SP_BLACK
                                              : sp_opponent(last_mover);
}

sp_standing sp_match_foresee(const sp_match *match, const sp_event *events, size_t count)
{
    sp_match later = *match;
    sp_state state = *match->state;
    later.state = &state;
    for (const sp_event *event = events; event < events + count; event++) {
        int number = event->move_number;
        if (event->type == SP_EVENT_MOVED)
            foresee_state(&state, number, event->actor.color);
        if (event->type == SP_EVENT_UNDONE)
            foresee_state(&state, number, number ? state.moves[number - 1].color : SP_EMPTY);
        note(&later, event);
    }
    return sp_match_standing(&later);
}

int sp_match_resumptions_left(const sp_match *match, sp_color color)
{
    int left = SP_MAX_RESUMPTIONS - match->resumption_count, own = SP_RESUMPTIONS_EACH;
    for (int i = 0; i < match->resumption_count; i++)
        own -= match->resumptions[i].asker == color;
    return color == SP_EMPTY ? left : sp_min(left, own);
}

sp_query sp_match_query(const sp_match *match)
{
    /* The players had every chance to finish the board, so it is counted as they left it. */
    return (sp_query){.game = match->game, .finish = SP_NO};
}

bool sp_match_score(sp_score *out, const sp_match *match, sp_arena *arena, sp_error *err)
{
    sp_query query = sp_match_query(match);
    query.dead_source = SP_DEAD_GIVEN;
    query.dead = match->marking.dead;
    return sp_referee_score(out, arena, &query, err);
}
