/* Deciding, without clocks. Each case is a script, as support/scripts.h describes. */
#include "support/scripts.h"

#define KO        \
    ". X O . . /" \
    "X O . O . /" \
    ". X O . . /" \
    ". . . . ."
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
     "B C1; W E1; B D1; W pass; B pass; W mark C1; dead C1 D1; W mark E1; dead E1; W mark A1 > bad_dead"},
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
    {"each player may resume three times", "new-zealand", SETTLED, "",
     STOP "B resume; " STOP "B resume; " STOP "B resume; " STOP
          "B resume > conflict; W resume; phase playing"},
    {"an uncertain adjudication means playing on, and at last a referee", "new-zealand", EMPTY, "B2 D4",
     STOP "B adjudicate; again; phase playing; " STOP "B resume; " STOP "B resume; " STOP
          "B adjudicate; again; phase marking; needs_referee; host overrule B+F > forbidden;"
          "referee overrule B+F; again; result B+F"},
    {"under AGA rules a resumption that opens with two passes leaves all stones alive", "aga", SETTLED, "",
     STOP "dead A3; W resume; " STOP "phase finished; dead"},
    {"under BGA rules too, but not once a stone has been played", "bga", SETTLED, "",
     STOP "W resume; B A5; W pass; B pass; phase marking; W resume; W pass; B pass; phase finished; dead"},
    {"Black cannot have a group counted that White could kill", "chinese", KILLABLE, "",
     STOP "B adjudicate; phase playing"},
    {"nor White have it taken off", "chinese", KILLABLE, "", STOP "W adjudicate; phase playing"},
    {"nor by first accepting their own marks, or once no resumption is left", "chinese", KILLABLE, "",
     STOP "B resume; " STOP "B resume; " STOP "B resume; " STOP
          "B mark; B accept; B adjudicate; phase marking; needs_referee"},
    {"a group that cannot change the winner does not hold up the end", "japanese", KILLABLE, "",
     STOP "B adjudicate; phase finished"},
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

    {"a resent move is not stale, and another is", "chinese", EMPTY, "",
     "saw 1; B C3; again; W C4; saw 2; B D3 > stale; saw 9; B D3 > stale"},
    {"a resignation just after a move is not stale", "chinese", EMPTY, "",
     "B C3; saw 1; W resign; result B+R"},
    {"nor is a move just after a request to undo", "chinese", EMPTY, "A1",
     "B undo 0; waiting W; saw 1; W C3"},
    {"both may accept the list that they saw, until it changes", "chinese", SETTLED, "pass pass",
     "waiting B W; W mark; W mark A3; saw 2; B accept A3 > stale; saw 4; B accept A3; waiting W; saw 4; W "
     "accept A3; waiting"},
    {"a late copy of a request to undo does not ask again", "chinese", EMPTY, "A1 A2",
     "saw 1; W undo 1; B decline; saw 1; W undo 1 > stale"},
    {"a report of a loss on time is stale after a move", "chinese", EMPTY, "",
     "B C3; saw 1; host end W+T > stale"},
    {"only a key aborts a game", "chinese", EMPTY, "",
     "B abort > forbidden; host abort; again; aborted; host end Void > phase"},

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

static void follows_script(void **state)
{
    const struct script *script = *state;
    table game = table_of(test_arena(), script->rules, script->diagram, script->moves);
    play_script(&game, script->steps);
}

static void free_handicap_is_its_own_phase(void **state)
{
    (void)state;
    sp_query query = {.record = record_of(test_arena(), "chinese", EMPTY, "")};
    query.record.handicap = 2;
    query.record.placement = SP_PLACE_FREE;
    table game = table_of_query(test_arena(), &query, (sp_conditions){0});
    play_script(
        &game,
        "phase placing; W C3 > illegal; B pass > phase; B B2; phase placing; B D4; phase playing; turn W;"
        "B undo 1; W undo 1; phase placing; turn B");
}

static void marks_cannot_be_changed_for_ever(void **state)
{
    (void)state;
    table game = table_of(test_arena(), "chinese", SETTLED, "pass pass");
    for (int i = 0; i < SP_MARKINGS_EACH / 2; i++)
        play_script(&game, "W mark; W mark A3");
    play_script(&game, "W mark > conflict; B mark; W accept");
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
    table game = table_of_query(test_arena(), &query, (sp_conditions){0});
    play_script(&game, "B C3 > limit; B undo 9");
    game.match.version = SP_MAX_EVENTS;
    sp_decision decision;
    sp_action action = {.type = SP_ACTION_DECLINE_UNDO, .actor.color = SP_WHITE};
    assert_false(sp_match_decide(&decision, &game.match, &action, test_arena(), &err));
    assert_int_equal(err.code, SP_E_LIMIT);
    action.type = SP_ACTION_RESIGN;
    assert_true(sp_match_decide(&decision, &game.match, &action, test_arena(), &err));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_handicap_is_its_own_phase),
        cmocka_unit_test(marks_cannot_be_changed_for_ever),
        cmocka_unit_test(a_game_at_its_limits_can_still_be_ended),
    };
    return RUN_CASES(SCRIPTS, follows_script) + cmocka_run_group_tests(tests, NULL, NULL);
}
