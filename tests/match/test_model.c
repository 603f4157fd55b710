/* Random commands from every seat, resent and delayed, against a model that keeps only a list of moves and a
 * few flags. SHINPAN_MODEL_GAMES asks for a longer run. */
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "rules/points.h"
#include "support/support.h"
#include "support/table.h"

enum { USUAL_GAMES = 60, STEPS = 250, IN_FLIGHT = 8, SIZE = 4 };

typedef struct model {
    sp_query query; /* its record has the moves that stand */
    sp_color undo_asker;
    int undo_to;
    bool accepted[SP_COLORS];
} model;

typedef struct run {
    uint64_t seed;
    table game;
    model model;
    sp_action in_flight[IN_FLIGHT]; /* earlier commands, which the network may deliver again */
} run;

static int events_seen[SP_EVENT_FINISHED + 1], races_seen;

static int pick(run *test, int count)
{
    return (int)(sp_random(&test->seed) % (uint64_t)count);
}

static sp_point any_point(run *test)
{
    int x = pick(test, SIZE);
    return sp_point_at(x, pick(test, SIZE));
}

static sp_action any_move(run *test)
{
    const sp_match *match = &test->game.match;
    sp_action move = {.type = SP_ACTION_MOVE, .move_number = match->state->move_count + 1};
    move.actor.color = sp_match_to_play(match);
    move.point = pick(test, 5) ? any_point(test) : SP_PASS;
    return move;
}

static sp_action any_action(run *test)
{
    static const sp_action_type TYPES[] = {SP_ACTION_UNDO,   SP_ACTION_UNDO,   SP_ACTION_DECLINE_UNDO,
                                           SP_ACTION_MARK,   SP_ACTION_MARK,   SP_ACTION_ACCEPT,
                                           SP_ACTION_RESUME, SP_ACTION_RESUME, SP_ACTION_END};
    const sp_match *match = &test->game.match;
    sp_action action = any_move(test);
    if (pick(test, match->phase == SP_PHASE_MARKING ? 8 : 2) == 0)
        return action;
    if (pick(test, 4))
        action.type = TYPES[pick(test, SP_COUNT(TYPES))];
    if (pick(test, 12) == 0)
        action.type = pick(test, 30) ? SP_ACTION_ADJUDICATE : SP_ACTION_RESIGN;
    action.actor = (sp_actor){(sp_authority)pick(test, 3), (sp_color)(SP_BLACK + pick(test, 2)), ""};
    action.move_number = sp_max(action.type == SP_ACTION_MOVE, action.move_number - pick(test, 3));
    action.version = pick(test, 4) ? 0 : sp_max(1, match->version - pick(test, 2));
    if (action.type == SP_ACTION_END)
        action.result = pick(test, 50) ? (sp_result){.reason = SP_REASON_NO_RESULT}
                                       : (sp_result){SP_REASON_TIME, SP_BLACK, 0};
    if (action.type == SP_ACTION_MARK || action.type == SP_ACTION_ACCEPT)
        action.dead =
            (sp_dead_list){true, pick(test, 2) ? match->marking.dead : sp_points_of(any_point(test))};
    return action;
}

static unsigned phases_that_allow(sp_event_type type)
{
    enum { PLAY = 1U << SP_PHASE_PLACING | 1U << SP_PHASE_PLAYING, MARKING = 1U << SP_PHASE_MARKING };
    bool needs_marking = type == SP_EVENT_MARKED || type == SP_EVENT_ACCEPTED || type == SP_EVENT_UNSETTLED ||
                         type == SP_EVENT_RESUMED;
    return needs_marking                                        ? MARKING
           : type == SP_EVENT_MOVED || type == SP_EVENT_STOPPED ? PLAY
                                                                : PLAY | MARKING;
}

static void check_stop(const sp_record *record)
{
    assert_true(record->move_count >= 2);
    const sp_move *last = &record->moves[record->move_count - 1];
    assert_true(last[0].point == SP_PASS && last[-1].point == SP_PASS && last[0].color != last[-1].color);
}

static void follow_event(run *test, const sp_event *event, const sp_action *action)
{
    model *known = &test->model;
    sp_record *record = &known->query.record;
    sp_color color = event->actor.color;
    assert_true(phases_that_allow(event->type) >> test->game.match.phase & 1U);
    events_seen[event->type]++;
    if (event->type == SP_EVENT_MOVED) {
        assert_int_equal(event->move_number, record->move_count + 1);
        record->moves[record->move_count++] = (sp_move){.point = event->point, .color = color};
    } else if (event->type == SP_EVENT_UNDONE) {
        assert_true(known->undo_asker == sp_opponent(color) && known->undo_to == event->move_number);
        record->move_count = (size_t)event->move_number;
    } else if (event->type == SP_EVENT_STOPPED) {
        check_stop(record);
    } else if (event->type == SP_EVENT_ACCEPTED) {
        assert_points_equal(&record->board, event->points, test->game.match.marking.dead);
        known->accepted[color] = true;
    } else if (event->type == SP_EVENT_FINISHED && action->type == SP_ACTION_ACCEPT) {
        assert_true(known->accepted[SP_BLACK] && known->accepted[SP_WHITE]);
    } else if (event->type == SP_EVENT_FINISHED && action->type == SP_ACTION_ADJUDICATE) {
        assert_true(event->outcome.certain);
    } else if (event->type == SP_EVENT_FINISHED && event->outcome.result.reason == SP_REASON_TIME) {
        assert_int_not_equal(event->actor.authority, SP_AS_SEAT);
    }
    if (event->type == SP_EVENT_MARKED || event->type == SP_EVENT_STOPPED)
        memset(known->accepted, 0, sizeof known->accepted);
    if (event->type == SP_EVENT_MOVED || event->type == SP_EVENT_UNDONE ||
        event->type == SP_EVENT_UNDO_DECLINED)
        known->undo_asker = SP_EMPTY;
    if (event->type == SP_EVENT_UNDO_REQUESTED) {
        known->undo_asker = color;
        known->undo_to = event->move_number;
    }
}

/* How many events the command yields, or -1 for a refusal. */
static int try_action(sp_decision *out, run *test, const sp_action *action)
{
    sp_error err;
    if (sp_match_decide(out, &test->game.match, action, test->game.arena, &err))
        return (int)out->event_count;
    if (err.code == SP_E_NO_MEMORY || err.code >= SP_E_BUSY)
        fail_msg("%s", err.message);
    return -1;
}

/* No time passes here, so each clock shows just the increments of the moves that stand. */
static void check_clocks(const sp_match *match)
{
    int64_t earned[SP_COLORS] = {0};
    for (int i = 0; i < match->state->move_count; i++)
        earned[match->state->moves[i].color] += 10;
    assert_int_equal(match->clocks.running, match->has_started && match->phase <= SP_PHASE_PLAYING
                                                ? sp_match_to_play(match)
                                                : SP_EMPTY);
    /* The game's very first move is not timed, and earns nothing. */
    assert_in_range(match->clocks.of[SP_BLACK].main, 9000 + earned[SP_BLACK] - 10, 9000 + earned[SP_BLACK]);
    assert_int_equal(match->clocks.of[SP_WHITE].main, 9000 + earned[SP_WHITE]);
}

static bool deliver(run *test, const sp_action *action)
{
    sp_decision decision;
    if (try_action(&decision, test, action) <= 0)
        return false;
    const sp_match *match = &test->game.match;
    assert_true(!action->version || action->type == SP_ACTION_RESIGN ||
                action->version >= match->changed_at[SP_ON_POSITION]);
    assert_int_equal(decision.standing.phase == SP_PHASE_FINISHED, decision.ruling != NULL);
    for (size_t i = 0; i < decision.event_count; i++)
        follow_event(test, &decision.events[i], action);
    table_commit(&test->game, &decision);
    const char *after = sp_event_name(decision.events[decision.event_count - 1].type);
    check_clocks(match);

    /* Whatever succeeded can be resent: it succeeds again, and does nothing. */
    sp_action resent = *action;
    resent.version = 0;
    if (try_action(&decision, test, &resent) != 0)
        fail_msg("resending is not safe after: %s", after);
    return true;
}

/* Both were decided on the same state, and the store let the first in. */
static void race_two_moves(run *test)
{
    sp_action first = any_move(test), second = any_move(test);
    sp_decision decision;
    if (first.point == second.point || try_action(&decision, test, &second) <= 0 || !deliver(test, &first))
        return;
    assert_int_equal(try_action(&decision, test, &second), -1);
    races_seen++;
}

static void assert_same_game(const sp_game *a, const sp_game *b)
{
    const sp_state *left = sp_game_state(a), *right = sp_game_state(b);
    assert_int_equal(left->move_count, right->move_count);
    assert_memory_equal(left->board, right->board, sizeof *left->board);
    assert_memory_equal(left->captures, right->captures, sizeof left->captures);
    SP_EACH_COLOR (color)
        assert_points_equal(left->board, sp_game_forbidden(a, color), sp_game_forbidden(b, color));
}

/* The game is what the stateless referee makes of the moves that stand, and what its stored bytes fold to. */
static void check_state(run *test)
{
    const sp_match *match = &test->game.match;
    sp_validation replay;
    sp_error err;
    assert_true(sp_referee_validate(&replay, test->game.arena, &test->model.query, &err));
    assert_int_equal(replay.violation_count, 0);
    assert_same_game(match->game, replay.game);

    sp_match folded = sp_match_empty(test->game.arena);
    assert_true(sp_match_apply_stored(&folded, test->game.log, (size_t)match->version, &err));
    assert_same_game(match->game, folded.game);
    assert_int_equal(folded.phase, match->phase);
    assert_int_equal(sp_match_to_play(&folded), sp_match_to_play(match));
    assert_points_equal(match->state->board, folded.marking.dead, match->marking.dead);
    if (match->phase == SP_PHASE_MARKING)
        assert_memory_equal(match->marking.accepted, test->model.accepted, sizeof test->model.accepted);
}

static void play_random_game(uint64_t seed)
{
    static const char *const RULES[] = {"chinese",  "japanese", "aga",          "new-zealand",
                                        "japanese", "bga",      "tromp-taylor", "capture"};
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    run test = {.seed = seed};
    sp_record *record = &test.model.query.record;
    *record = record_of(arena, RULES[seed % SP_COUNT(RULES)], ". . . . / . . . . / . . . . / . . . .", "");
    record->moves = SP_NEW(arena, sp_move, STEPS);
    record->placement = SP_PLACE_FREE;
    record->handicap = pick(&test, 4);
    test.game = table_of_query(arena, &test.model.query,
                               (sp_conditions){.control = {SP_TIME_FISCHER, 9000, .increment = 10}});
    for (int step = 0; step < STEPS; step++) {
        sp_action *action = &test.in_flight[pick(&test, IN_FLIGHT)];
        if (pick(&test, 6) || action->actor.color == SP_EMPTY)
            *action = any_action(&test);
        if (pick(&test, 20) == 0)
            race_two_moves(&test);
        else if (deliver(&test, action) && pick(&test, 8) == 0)
            check_state(&test);
    }
    check_state(&test);
    sp_arena_free(arena);
}

static void random_commands_keep_the_rules_of_every_phase(void **state)
{
    (void)state;
    const char *asked = getenv("SHINPAN_MODEL_GAMES");
    uint64_t games = asked ? strtoull(asked, NULL, 10) : USUAL_GAMES;
    for (uint64_t seed = 0; seed < games; seed++)
        play_random_game(seed);
    for (sp_event_type type = SP_EVENT_MOVED; type <= SP_EVENT_FINISHED; type++)
        if (!events_seen[type])
            fail_msg("no game had a `%s` event", sp_event_name(type));
    assert_true(races_seen > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_commands_keep_the_rules_of_every_phase)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
