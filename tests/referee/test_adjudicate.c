/* Endings other than a disputed count: declarations, illegal moves, long cycles, capture Go and overrides. */
#include "rules/points.h"
#include "support/rulings.h"

/* Black leads by 6 on the board, by area, and one white stone is dead at A6. */
#define SETTLED           \
    "O . X . X O . O . /" \
    "X X X X X O O O O /" \
    ". X . X X O . O . /" \
    "X X X X X O O O O /" \
    ". X . X X O . O . /" \
    "X X X X X O O O O /"

/* Black takes at C2, and White would retake at B2. */
#define KO ". X O . ./ X O . O ./ . X O . ./"

#define TRIPLE_KO               \
    ". X O . . O X . . X O . /" \
    "X O . O O X . X X O . O /" \
    ". X O . . O X . . X O . /"
#define ONE_ROUND "B C2, W G2, B L2, W B2, B F2, W K2"

#define ETERNAL_LIFE "O O . X . O X X/ O O O O X X X X/ . . . . . . . ./"

/* Black sends two stones and takes one back, which restores the board with White to move. */
#define SENDING_TWO ". X . X . ./ O O X X . ./ . . . . . ./"

#define RESULT(reason, winner)             \
    {                                      \
        SP_REASON_##reason, SP_##winner, 0 \
    }
#define NONE RESULT(UNKNOWN, EMPTY)
#define COUNTED                      \
    {                                \
        SP_REASON_COUNT, SP_BLACK, 3 \
    }

static const struct ending_case {
    const char *name, *rules, *diagram, *moves;
    sp_result declared, recorded;
    sp_reason reason;
    sp_color favours; /* the winner or, in playing on, the first to move; not checked for a count */
    bool certain;
    sp_verdict verdict;
    const char *says;
} ENDINGS[] = {
    {"a declared resignation", "chinese", KO, "C2", RESULT(RESIGNATION, WHITE), NONE, SP_REASON_RESIGNATION,
     SP_WHITE, true, SP_VERDICT_NOT_CHECKABLE, "White wins by resignation"},
    {"a declaration outranks the record", "chinese", KO, "C2", RESULT(TIME, BLACK),
     RESULT(RESIGNATION, WHITE), SP_REASON_TIME, SP_BLACK, true, SP_VERDICT_WINNER_DIFFERS,
     "Black wins on time"},
    {"a declaration outranks an illegal move", "japanese", KO, "C2 B2", RESULT(BOTH_LOSE, EMPTY), NONE,
     SP_REASON_BOTH_LOSE, SP_EMPTY, true, SP_VERDICT_NOT_CHECKABLE, "retakes the ko"},
    {"a resignation in the record", "japanese", KO, "C2", NONE, RESULT(RESIGNATION, BLACK),
     SP_REASON_RESIGNATION, SP_BLACK, true, SP_VERDICT_NOT_CHECKABLE, "The record says"},
    {"a void record", "aga", KO, "C2", NONE, RESULT(NO_RESULT, EMPTY), SP_REASON_NO_RESULT, SP_EMPTY, true,
     SP_VERDICT_NOT_CHECKABLE, "no result"},
    {"an illegal last move loses under Japanese rules", "japanese", KO, "C2 B2", NONE, RESULT(FORFEIT, BLACK),
     SP_REASON_ILLEGAL_MOVE, SP_BLACK, true, SP_VERDICT_AGREES, "Black wins, as White made an illegal move"},
    {"a forfeit that the record does not have is not certain", "japanese", KO, "C2 B2", NONE,
     RESULT(NO_RESULT, EMPTY), SP_REASON_ILLEGAL_MOVE, SP_BLACK, false, SP_VERDICT_WINNER_DIFFERS,
     "a person should confirm"},
    {"an illegal last move is a pass under Chinese rules", "chinese", KO, "C2 B2", NONE, NONE,
     SP_REASON_PLAY_ON, SP_BLACK, false, SP_VERDICT_NOT_CHECKABLE, "counts as a pass"},
    {"a resignation after such a pass stands", "aga", KO, "C2 B2", NONE, RESULT(RESIGNATION, BLACK),
     SP_REASON_RESIGNATION, SP_BLACK, false, SP_VERDICT_AGREES, "counts as a pass"},
    {"a record that goes on is counted", "japanese", SETTLED, "B A1, W pass, B pass", NONE, NONE,
     SP_REASON_COUNT, SP_EMPTY, false, SP_VERDICT_NOT_CHECKABLE, "error in the record"},
    {"so is one with a counted result", "ing", SETTLED, "B A1", NONE, COUNTED, SP_REASON_COUNT, SP_EMPTY,
     false, SP_VERDICT_WINNER_DIFFERS, "error in the record"},
    {"a resignation after a copying error stands, in doubt", "japanese", KO, "C2 B2 E1 E3", NONE,
     RESULT(RESIGNATION, WHITE), SP_REASON_RESIGNATION, SP_WHITE, false, SP_VERDICT_NOT_CHECKABLE, "Move 2"},
    {"a triple ko has no result under Japanese rules", "japanese", TRIPLE_KO, ONE_ROUND, NONE, NONE,
     SP_REASON_NO_RESULT, SP_EMPTY, true, SP_VERDICT_NOT_CHECKABLE, "triple ko"},
    {"nor under Chinese rules, though it breaks superko", "chinese", TRIPLE_KO, ONE_ROUND ", " ONE_ROUND,
     NONE, RESULT(NO_RESULT, EMPTY), SP_REASON_NO_RESULT, SP_EMPTY, true, SP_VERDICT_AGREES, "Move 6"},
    {"eternal life has no result", "chinese", ETERNAL_LIFE, "C3 E3 D3 F3", NONE, NONE, SP_REASON_NO_RESULT,
     SP_EMPTY, true, SP_VERDICT_NOT_CHECKABLE, "4 moves before"},
    {"a cycle has no result if both then pass", "korean", TRIPLE_KO, ONE_ROUND ", B pass, W pass", NONE, NONE,
     SP_REASON_NO_RESULT, SP_EMPTY, true, SP_VERDICT_NOT_CHECKABLE, "no result"},
    {"a triple ko is an illegal move under New Zealand rules", "nz", TRIPLE_KO, ONE_ROUND, NONE, NONE,
     SP_REASON_ILLEGAL_MOVE, SP_BLACK, true, SP_VERDICT_NOT_CHECKABLE, "superko"},
    {"a player may resign in a cycle", "japanese", TRIPLE_KO, ONE_ROUND, NONE, RESULT(RESIGNATION, WHITE),
     SP_REASON_RESIGNATION, SP_WHITE, true, SP_VERDICT_NOT_CHECKABLE, "resignation"},
    {"sending two and returning one is no long cycle", "chinese", SENDING_TWO, "B A3, W C3, B B3", NONE, NONE,
     SP_REASON_PLAY_ON, SP_WHITE, false, SP_VERDICT_NOT_CHECKABLE, "superko"},
    {"the first capture wins", "capture", KO, "C2", NONE, NONE, SP_REASON_CAPTURE, SP_BLACK, true,
     SP_VERDICT_NOT_CHECKABLE, "at move 1"},
    {"nothing after the first capture matters", "capture", KO, "C2 B2", NONE, NONE, SP_REASON_CAPTURE,
     SP_BLACK, true, SP_VERDICT_NOT_CHECKABLE, "first capture"},
    {"with no capture, play goes on", "capture", KO, "E1", NONE, NONE, SP_REASON_PLAY_ON, SP_WHITE, false,
     SP_VERDICT_NOT_CHECKABLE, "White moves first"},
};

static void rules_on_ending(void **state)
{
    const struct ending_case *c = *state;
    sp_case question = case_of(c->rules, c->diagram, c->moves);
    question.declared = c->declared;
    question.query.record.result = c->recorded;
    sp_ruling ruling = ruling_on(&question);
    sp_outcome outcome = ruling.outcome;
    assert_explains(&ruling, c->says);
    assert_int_equal(outcome.result.reason, c->reason);
    assert_int_equal(ruling.counted, c->reason == SP_REASON_COUNT);
    if (!ruling.counted)
        assert_int_equal(c->reason == SP_REASON_PLAY_ON ? outcome.to_play : outcome.result.winner,
                         c->favours);
    if (ruling.counted && !ruling.score.replay.violation_count)
        return; /* the count decides how certain it is */
    assert_int_equal(outcome.certain, c->certain);
    assert_int_equal(ruling.audit.verdict, c->verdict);
    assert_int_equal(ruling.needs_person != NULL, !c->certain || c->verdict == SP_VERDICT_WINNER_DIFFERS);
}

static void a_cycle_that_was_left_does_not_void_the_game(void **unused)
{
    (void)unused;
    sp_case question = case_of("japanese", TRIPLE_KO, ONE_ROUND ", B A1, W pass, B pass");
    sp_ruling ruling = ruling_on(&question);
    assert_true(ruling.counted && ruling.outcome.result.reason != SP_REASON_NO_RESULT);
}

static void a_stated_penalty_wins_over_the_rules(void **unused)
{
    (void)unused;
    sp_case question = case_of("chinese", KO, "C2 B2");
    question.has_penalty = true;
    question.penalty = SP_PENALTY_FORFEIT;
    sp_ruling ruling = ruling_on(&question);
    assert_string_equal(sp_result_name(ruling.outcome.result).text, "B+F");
    assert_int_equal(ruling.score.replay.state->move_count, 1);
}

static void refuses_declarations_that_make_no_sense(void **unused)
{
    (void)unused;
    static const sp_result NONSENSE[] = {RESULT(RESIGNATION, EMPTY), RESULT(BOTH_WIN, BLACK),
                                         RESULT(COUNT, EMPTY), RESULT(UNKNOWN, WHITE),
                                         RESULT(PLAY_ON, EMPTY)};
    for (size_t i = 0; i < SP_COUNT(NONSENSE); i++) {
        sp_case question = case_of("chinese", KO, "");
        question.declared = NONSENSE[i];
        sp_ruling ruling;
        sp_error err;
        assert_false(sp_referee_adjudicate(&ruling, test_arena(), &question, &err));
        assert_int_equal(err.code, SP_E_BAD_VALUE);
    }
}

static void an_overridden_list_is_counted_and_the_finding_kept(void **unused)
{
    (void)unused;
    sp_case question = case_of("chinese", SETTLED, "pass pass");
    question.override_dead = list_of(&question, "");
    sp_ruling ruling = ruling_on(&question);
    assert_true(ruling.overridden && ruling.outcome.certain);
    assert_string_equal(sp_result_name(ruling.found.result).text, "W+1.5");
    assert_string_equal(sp_result_name(ruling.outcome.result).text, "W+4.5");
    assert_points_equal(&question.query.record.board, ruling.found_dead, list_of(&question, "A6").stones);
    assert_int_equal(ruling.dispute_count, 1);
    assert_int_equal(ruling.disputes[0].group.basis, SP_BY_REFEREE);
    assert_int_equal(ruling.disputes[0].group.status, SP_ALIVE);
}

static void an_overridden_result_keeps_the_count(void **unused)
{
    (void)unused;
    sp_case question = case_of("chinese", SETTLED, "pass pass");
    question.override_result = (sp_result)RESULT(FORFEIT, BLACK);
    sp_ruling ruling = ruling_on(&question);
    assert_string_equal(sp_result_name(ruling.outcome.result).text, "B+F");
    assert_string_equal(sp_result_name(ruling.found.result).text, "W+1.5");
    assert_true(ruling.overridden && ruling.counted && ruling.outcome.certain);
    assert_int_equal(ruling.explanation_count, 3);
    assert_explains(&ruling, "would have found that White wins");
    assert_string_equal(ruling.explanation[2], "The ruling is that Black wins by forfeit.");
}

static void a_penalty_comes_off_a_count_and_off_a_slip(void **unused)
{
    (void)unused;
    sp_case question = case_of("chinese", SETTLED, "pass pass");
    question.query.record.penalty_points[SP_WHITE] = 4;
    assert_string_equal(sp_result_name(ruling_on(&question).outcome.result).text, "B+0.5");
    question.declared = sp_result_of_lead(-3);
    assert_string_equal(sp_result_name(ruling_on(&question).outcome.result).text, "B+0.5");
}

static void the_rules_say_who_resumes(void **unused)
{
    (void)unused;
    static const struct {
        const char *rules;
        sp_color first;
    } ROWS[] = {{"aga", SP_BLACK}, {"japanese", SP_WHITE}, {"chinese", SP_WHITE}};
    for (size_t i = 0; i < SP_COUNT(ROWS); i++) {
        sp_case question = case_of(ROWS[i].rules, SETTLED, "pass pass");
        sp_ruling ruling = ruling_on(&question);
        assert_int_equal(sp_first_mover(ruling.score.replay.state, SP_BLACK, SP_WHITE), ROWS[i].first);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cycle_that_was_left_does_not_void_the_game),
        cmocka_unit_test(a_stated_penalty_wins_over_the_rules),
        cmocka_unit_test(refuses_declarations_that_make_no_sense),
        cmocka_unit_test(an_overridden_list_is_counted_and_the_finding_kept),
        cmocka_unit_test(an_overridden_result_keeps_the_count),
        cmocka_unit_test(a_penalty_comes_off_a_count_and_off_a_slip),
        cmocka_unit_test(the_rules_say_who_resumes),
    };
    return RUN_CASES(ENDINGS, rules_on_ending) + cmocka_run_group_tests(tests, NULL, NULL);
}
