/* Each case is a script of steps between semicolons. A step is a check, or a command:
 *
 *     WHO VERB ARGUMENTS [> REFUSAL]
 *
 * WHO is a seat (B, W), the creating key (host) or a referee. A command must yield events, unless it ends in
 * `> nothing` or names its refusal. `again` resends the command before it, and must change nothing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shinpan/formats.h"
#include "support/support.h"
#include "support/table.h"

#define EMPTY ". . . . . / . . . . . / . . . . . / . . . . . / . . . . ."
#define KO        \
    ". X O . . /" \
    "X O . O . /" \
    ". X O . . /" \
    ". . . . ."
/* Both sides live unconditionally, and White's stone at A3 is dead. Black is ahead by 5 points of area. */
#define SETTLED       \
    ". X X X O O O /" \
    "X X . X O . O /" \
    "O . X X O O O /" \
    "X X X X O . O /" \
    ". X X X O O O"
/* Both live, though neither unconditionally. */
#define WALLS             \
    ". . . X O . . . . /" \
    ". . . X O . . . . /" \
    ". . . X O . . . . /" \
    ". . . X O . . . . /" \
    ". . . X O . . . . /" \
    ". . . X O . . . . /" \
    ". . . X O . . . . /" \
    ". . . X O . . . . /" \
    ". . . X O . . . ."
#define TRIPLE_KO     \
    ". X O . . . . /" \
    "X O . O . . . /" \
    ". X O . . . . /" \
    ". X O . . . . /" \
    "X . X O . . . /" \
    ". X O . . . . /" \
    ". X O . . . . /" \
    "X O . O . . . /" \
    ". X O . . . ."
#define FIVE_KO_TAKES "B C8, W B5, B C2, W B8, B C5"
#define STOP "B pass; W pass; "

static const struct script {
    const char *name, *rules, *diagram, *moves, *steps;
} SCRIPTS[] = {
    {"a resent move changes nothing, and another at its number is stale", "chinese", EMPTY, "",
     "B C3; again; W C4; B C3 1 > nothing; B D3 1 > stale; W C3 1 > stale; B D3 4 > stale; moves 2"},
    {"illegal moves are refused", "chinese", KO, "",
     "W E1 > illegal; B A3 > illegal; B C3; W B3 > illegal; W F9 > illegal; moves 1"},
    {"a resent pass never stops play", "chinese", EMPTY, "", "B pass; again; again; phase playing; turn W"},
    {"two passes start marking with the detected stones", "chinese", SETTLED, "",
     STOP "again; phase marking; dead A3; B C4 > phase"},
    {"an imported game that has stopped starts in marking", "chinese", SETTLED, "pass pass",
     "phase marking; dead A3"},
    {"the second acceptance finishes the game", "chinese", SETTLED, "",
     STOP "B accept A3; again; phase marking; W accept A3; again; B accept A3 > nothing; result W+2.5"},
    {"a change of marks clears both acceptances", "chinese", SETTLED, "",
     STOP
     "B accept A3; W mark; again; W accept A3 > stale; W accept; phase marking; B accept; phase finished"},
    {"marking the same list again leaves an acceptance alone", "chinese", SETTLED, "",
     STOP "W accept A3; B mark A3 > nothing; B accept A3; phase finished"},
    {"one stone marks its chain, and an empty point marks nothing", "chinese", KO, "",
     "B C1; W E1; B D1; W pass; B pass; W mark E1; dead E1; W mark C1; dead C1 D1; W mark A1 > bad_dead"},
    {"marks and acceptances need a stop of play", "chinese", EMPTY, "",
     "B mark > phase; B accept > phase; B resume > phase; B adjudicate > phase"},
    {"stones that live unconditionally are never counted dead", "chinese", SETTLED, "",
     STOP "B mark A3 E1; B accept A3 E1; W accept A3 E1; result W+2.5; dead A3"},
    {"an agreement may not take the game from living stones", "chinese", WALLS, "",
     STOP "B mark E1; W accept E1; B accept E1 > conflict; phase marking; W adjudicate; result W+16.5"},
    {"in a game left in the middle, any agreement stands", "chinese", EMPTY, "B2 D4",
     STOP "B mark D4; B accept D4; W accept D4; result B+17.5"},
    {"an agreement that leaves the winner alone stands", "chinese", WALLS, "",
     STOP "W mark D1; W accept D1; B accept D1; result W+88.5"},
    {"adjudication looks at the board and not at the marks", "chinese", SETTLED, "",
     STOP "W mark; B mark A3 E1; B accept A3 E1; B adjudicate; again; result W+2.5; dead A3"},
    {"a half-made list is no agreement", "chinese", SETTLED, "",
     STOP "B mark; W accept; W adjudicate; dead A3"},

    {"Japanese rules resume with the asker's opponent", "japanese", SETTLED, "",
     STOP "B resume; again; turn W; B B3 > illegal; W pass; phase playing; B pass; phase marking"},
    {"AGA rules resume in turn", "aga", SETTLED, "", STOP "B resume; turn B"},
    {"Chinese rules resume with the side that calls stones dead", "chinese", SETTLED, "",
     "B C4; W pass; B pass; W mark; W resume; turn B"},
    {"resuming keeps the repetition history", "chinese", KO, "",
     "B C3; W pass; B pass; W resume; turn W; W B3 > illegal"},
    {"each player may resume three times", "aga", SETTLED, "",
     STOP "B resume; " STOP "B resume; " STOP "B resume; " STOP
          "B resume > conflict; W resume; phase playing"},
    {"an uncertain adjudication means playing on, and at last a referee", "aga", EMPTY, "B2 D4",
     STOP "B adjudicate; again; phase playing; " STOP "B resume; " STOP "B resume; " STOP
          "B adjudicate; again; phase marking; needs_referee; host overrule B+F > forbidden;"
          "referee overrule B+F; again; result B+F"},
    {"a referee may decide the dead stones", "chinese", SETTLED, "",
     "referee kill A3 > phase; " STOP "referee kill; again; phase finished; dead"},

    {"undo needs both, and restores captures and ko", "japanese", KO, "",
     "B C3; W E1; W undo 1; again; moves 2; B undo 1; again; moves 1; taken 1; W B3 > illegal;"
     "B undo 0; W undo 0; taken 0; turn B"},
    {"a move or a refusal withdraws a request to undo", "chinese", EMPTY, "A1 A2",
     "W undo 1; B C3; B undo 1; moves 3; W decline; again; W undo 1; moves 3"},
    {"a different request is no consent", "chinese", EMPTY, "A1 A2",
     "W undo 1; B undo 0; moves 2; B undo 3 > stale"},
    {"requests to undo cannot be used to pester", "chinese", EMPTY, "A1 A2",
     "W undo 1; W undo 0; W undo 1; W undo 0 > conflict; B undo 1; moves 1"},
    {"undo leaves marking", "japanese", SETTLED, "", STOP "W undo 1; B undo 1; phase playing; turn W; dead"},
    {"undo keeps a resumption's first mover, unless it goes back past it", "japanese", SETTLED, "",
     STOP "B resume; W F4; W undo 2; B undo 2; turn W; B undo 0; W undo 0; " STOP "phase marking"},

    {"resignation ends the game once", "chinese", EMPTY, "",
     "W resign; again; result B+R; B resign > phase; B C3 > phase; B undo 0 > phase"},
    {"only a key reports a loss on time", "chinese", EMPTY, "",
     "B end B+T > forbidden; host end W+T; again; result W+T; host end B+T > phase"},
    {"a key may void a game, but players only a cycle", "japanese", KO, "C3",
     "W end Void > conflict; host end Void; result Void"},
    {"a key must name the seat that it acts for", "chinese", EMPTY, "", "host resign > bad_value"},
    {"both players end a triple ko with no result", "japanese", TRIPLE_KO, FIVE_KO_TAKES ", W B2",
     "B end Void; again; phase playing; W end Void; again; result Void"},
    {"they may also end one that superko stops", "chinese", TRIPLE_KO, FIVE_KO_TAKES,
     "W B2 > illegal; W end Void; B end Void; result Void"},
    {"a move withdraws an offer of no result", "japanese", TRIPLE_KO, FIVE_KO_TAKES,
     "W end Void; W B2; B end Void; phase playing"},
    {"Capture Go ends at the first capture", "capture", KO, "", "B A1; W E1; B C3; again; result B+"},
    {"Capture Go that is imported after a capture is over", "capture", KO, "C3", "result B+"},
    {"Capture Go that both leave has no result", "capture", KO, "", STOP "result Void"},
    {"Tromp-Taylor has no marking", "tromp-taylor", SETTLED, "", STOP "phase finished; dead"},
};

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

static bool check(const sp_match *match, const char *subject, const char *wanted)
{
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
    };
    const sp_board *board = match->state->board;
    sp_action action = {.type = SP_ACTION_MOVE, .move_number = number_of(arguments)};
    if (!sp_color_parse(&action.actor.color, sp_text_of(who)))
        action.actor = (sp_actor){.authority = strcmp(who, "host") == 0 ? SP_AS_HOST : SP_AS_REFEREE};
    for (size_t i = 0; i < SP_COUNT(VERBS); i++) {
        if (strcmp(verb, VERBS[i].verb) != 0)
            continue;
        action.type = VERBS[i].type;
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

static void play(table *game, const char *steps)
{
    char *script = sp_arena_copy(game->arena, sp_text_of(steps));
    sp_action action = {0};
    for (int number = 1; script; number++) {
        char *wanted = strsep(&script, ";");
        char *step = strsep(&wanted, ">");
        step += strspn(step, " ");
        const char *who = strsep(&step, " ");
        if (check(&game->match, who, rest_of(&step)))
            continue;
        bool is_resent = strcmp(who, "again") == 0;
        if (!is_resent) {
            const char *verb = strsep(&step, " ");
            action = action_of(&game->match, who, verb, rest_of(&step));
        }
        const char *got = send(game, &action);
        if (strcmp(got, wanted ? wanted + 1 : is_resent ? "nothing" : "events") != 0)
            fail_msg("step %d gave %s", number, got);
    }
}

static void follows_script(void **state)
{
    const struct script *script = *state;
    table game = table_of(test_arena(), script->rules, script->diagram, script->moves);
    play(&game, script->steps);
}

static void free_handicap_is_its_own_phase(void **state)
{
    (void)state;
    sp_query query = {.record = record_of(test_arena(), "chinese", EMPTY, "")};
    query.record.handicap = 2;
    query.record.placement = SP_PLACE_FREE;
    table game = table_of_query(test_arena(), &query);
    play(&game,
         "phase placing; W C3 > illegal; B pass > phase; B B2; phase placing; B D4; phase playing; turn W;"
         "B undo 1; W undo 1; phase placing; turn B");
}

static void marks_cannot_be_changed_for_ever(void **state)
{
    (void)state;
    table game = table_of(test_arena(), "chinese", SETTLED, "pass pass");
    for (int i = 0; i < SP_MARKINGS_EACH / 2; i++)
        play(&game, "W mark; W mark A3");
    play(&game, "W mark > conflict; B mark; W accept");
}

static void a_stale_version_is_refused_unless_the_move_is_a_resent_one(void **state)
{
    (void)state;
    table game = table_of(test_arena(), "chinese", EMPTY, "");
    sp_action move = action_of(&game.match, "B", "C3", ""),
              resign = action_of(&game.match, "W", "resign", "");
    move.version = resign.version = 1;
    assert_string_equal(send(&game, &move), "events");
    assert_string_equal(send(&game, &move), "nothing");
    assert_string_equal(send(&game, &resign), "stale");
}

static void a_game_at_its_limits_can_still_be_ended(void **state)
{
    (void)state;
    sp_query query = {.record = record_of(test_arena(), "japanese", EMPTY, "")};
    sp_error err;
    for (int i = 1; i <= SP_MAX_MOVES; i++) {
        sp_move move = {.point = i == SP_MAX_MOVES ? sp_point_at(0, 0) : SP_PASS};
        assert_true(sp_record_add_move(&query.record, test_arena(), move, &err));
    }
    table game = table_of_query(test_arena(), &query);
    play(&game, "B C3 > limit; B undo 9");
    sp_match talkative = game.match;
    talkative.version = SP_MAX_EVENTS;
    sp_decision decision;
    sp_action decline = action_of(&talkative, "W", "decline", ""),
              resign = action_of(&talkative, "W", "resign", "");
    assert_false(sp_match_decide(&decision, &talkative, &decline, test_arena(), &err));
    assert_int_equal(err.code, SP_E_LIMIT);
    assert_true(sp_match_decide(&decision, &talkative, &resign, test_arena(), &err));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_handicap_is_its_own_phase),
        cmocka_unit_test(marks_cannot_be_changed_for_ever),
        cmocka_unit_test(a_stale_version_is_refused_unless_the_move_is_a_resent_one),
        cmocka_unit_test(a_game_at_its_limits_can_still_be_ended),
    };
    return RUN_CASES(SCRIPTS, follows_script) + cmocka_run_group_tests(tests, NULL, NULL);
}
