#include "support/scripts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shinpan/formats.h"

static const char *rest_of(char **step)
{
    return *step ? *step : "";
}

static sp_result result_of(const char *text)
{
    sp_result result;
    assert_true(sp_result_parse(&result, sp_text_of(text)));
    return result;
}

static int number_of(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

/* Who is running, and each player's main time, period and count: "B 100/30/2 90/30/2". */
static const char *clocks_of(const table *game)
{
    sp_clocks clocks = sp_clocks_at(game->match.clocks, &game->match.conditions.control, game->uptime);
    const char *text = clocks.running == SP_EMPTY ? "-" : clocks.running == SP_BLACK ? "B" : "W";
    SP_EACH_COLOR (color)
        text = sp_arena_format(game->arena, "%s %" PRId64 "/%" PRId64 "/%d", text, clocks.of[color].main,
                               clocks.of[color].period, clocks.of[color].count);
    return text;
}

static bool check(const table *game, const char *subject, const char *wanted)
{
    static const char *const WAITING[] = {"", "B", "W", "B W"};
    const sp_match *match = &game->match;
    const sp_state *state = match->state;
    if (strcmp(subject, "phase") == 0)
        assert_string_equal(sp_phase_names[match->phase], wanted);
    else if (strcmp(subject, "turn") == 0)
        assert_int_equal(sp_color_title(sp_match_to_play(match))[0], wanted[0]);
    else if (strcmp(subject, "moves") == 0)
        assert_int_equal(state->move_count, number_of(wanted));
    else if (strcmp(subject, "taken") == 0)
        assert_int_equal(state->captures[SP_BLACK], number_of(wanted));
    else if (strcmp(subject, "dead") == 0)
        assert_points_equal(state->board, match->marking.dead, points_of(state->board, wanted));
    else if (strcmp(subject, "result") == 0)
        assert_string_equal(sp_result_name(match->finish.outcome.result).text, wanted);
    else if (strcmp(subject, "needs_referee") == 0)
        assert_true(match->marking.needs_referee);
    else if (strcmp(subject, "aborted") == 0)
        assert_true(match->finish.is_aborted);
    else if (strcmp(subject, "clocks") == 0)
        assert_string_equal(clocks_of(game), wanted);
    else if (strcmp(subject, "waiting") == 0)
        assert_string_equal(WAITING[sp_match_standing(match).waiting], wanted);
    else
        return false;
    return true;
}

static sp_action action_of(const sp_match *match, const char *who, const char *verb, const char *arguments)
{
    static const struct {
        const char *verb;
        sp_action_type type;
        enum { NOTHING, NUMBER, STONES, RESULT } takes;
    } VERBS[] = {
        {"undo", SP_ACTION_UNDO, NUMBER},       {"decline", SP_ACTION_DECLINE_UNDO, NOTHING},
        {"mark", SP_ACTION_MARK, STONES},       {"accept", SP_ACTION_ACCEPT, STONES},
        {"resume", SP_ACTION_RESUME, NOTHING},  {"resign", SP_ACTION_RESIGN, NOTHING},
        {"end", SP_ACTION_END, RESULT},         {"adjudicate", SP_ACTION_ADJUDICATE, NOTHING},
        {"kill", SP_ACTION_ADJUDICATE, STONES}, {"overrule", SP_ACTION_ADJUDICATE, RESULT},
        {"pause", SP_ACTION_PAUSE, NOTHING},    {"unpause", SP_ACTION_UNPAUSE, NOTHING},
        {"expire", SP_ACTION_EXPIRE, NOTHING},  {"abort", SP_ACTION_END, NOTHING},
    };
    const sp_board *board = match->state->board;
    sp_action action = {.type = SP_ACTION_MOVE, .move_number = number_of(arguments)};
    if (!sp_color_parse(&action.actor.color, sp_text_of(who)))
        action.actor = (sp_actor){.authority = strcmp(who, "host") == 0      ? SP_AS_HOST
                                               : strcmp(who, "service") == 0 ? SP_AS_SERVICE
                                                                             : SP_AS_REFEREE};
    for (size_t i = 0; i < SP_COUNT(VERBS); i++) {
        if (strcmp(verb, VERBS[i].verb) != 0)
            continue;
        action.type = VERBS[i].type;
        action.aborts = strcmp(verb, "abort") == 0;
        if (VERBS[i].takes == STONES)
            action.dead = (sp_dead_list){true, points_of(board, arguments)};
        if (VERBS[i].takes == RESULT)
            action.result = result_of(arguments);
        return action;
    }
    assert_true(sp_point_parse(&action.point, board, sp_text_of(verb)));
    action.move_number = action.move_number ? action.move_number : match->state->move_count + 1;
    return action;
}

static const char *send(table *game, const sp_action *action)
{
    static const char *const REFUSALS[SP_E_SYSTEM + 1] = {
        [SP_E_STALE] = "stale",          [SP_E_WRONG_PHASE] = "phase",   [SP_E_CONFLICT] = "conflict",
        [SP_E_ILLEGAL_MOVE] = "illegal", [SP_E_FORBIDDEN] = "forbidden", [SP_E_BAD_DEAD] = "bad_dead",
        [SP_E_BAD_VALUE] = "bad_value",  [SP_E_LIMIT] = "limit"};
    sp_decision decision;
    sp_error err;
    if (!sp_match_decide(&decision, &game->match, action, game->arena, &err))
        return REFUSALS[err.code] ? REFUSALS[err.code] : "another refusal";
    table_commit(game, &decision);
    return decision.event_count ? "events" : "nothing";
}

/* False unless the step is one that only prepares the next command. */
static bool prepare(table *game, sp_action *next, const char *verb, int number)
{
    if (strcmp(verb, "wait") == 0)
        game->uptime += number;
    else if (strcmp(verb, "late") == 0)
        next->uptime = number;
    else if (strcmp(verb, "saw") == 0)
        next->version = number;
    else
        return false;
    return true;
}

void play_script(table *game, const char *steps)
{
    char *script = sp_arena_copy(game->arena, sp_text_of(steps));
    sp_action action = {0}, next = {0};
    for (int number = 1; script; number++) {
        char *wanted = strsep(&script, ";");
        char *step = strsep(&wanted, ">");
        step += strspn(step, " ");
        const char *who = strsep(&step, " ");
        if (check(game, who, rest_of(&step)) || prepare(game, &next, who, number_of(rest_of(&step))))
            continue;
        bool is_resent = strcmp(who, "again") == 0;
        if (!is_resent) {
            const char *verb = step ? strsep(&step, " ") : "";
            action = action_of(&game->match, who, verb, rest_of(&step));
        }
        action.version = is_resent ? action.version : next.version;
        action.arrived = game->uptime;
        action.uptime = game->uptime += next.uptime;
        next = (sp_action){0};
        const char *got = send(game, &action);
        if (strcmp(got, wanted ? wanted + 1 : is_resent ? "nothing" : "events") != 0)
            fail_msg("step %d gave %s", number, got);
    }
}
