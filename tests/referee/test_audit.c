#include <string.h>

#include "support/rulings.h"

/* Before komi, Black leads by 21 by area. By territory Black has 20 and a dead stone, and White has 9. */
#define PLAIN             \
    ". . . . . X O . . /" \
    ". o . . . X O O O /" \
    ". . . . . X O . . /" \
    ". . . . . X O O O /" \
    "X X X X X X O . . /" \
    "X X X X X X O . . /" \
    "X X X X X X O O . /"

/* The black eyes at A9 and J9 are in seki. */
#define SEKI              \
    ". X . O O O . X . /" \
    "X X X O O O X X X /" \
    "O O O X X X O O O /" \
    ". O O X . X O O . /" \
    "O O O X X X O O O /" \
    ". O O X . X O O . /"

/* Black must connect at D4 once White fills F4. */
#define FALSE_EYE         \
    ". . X . X . O . . /" \
    ". . X X O O O . . /" \
    ". . . X O . . . . /" \
    ". . . X O . . . . /"

static const struct audit_case {
    const char *name, *rules, *diagram;
    int handicap, recorded; /* Black's lead in half-points, less the true one */
    sp_verdict verdict;
    const char *cause, *says;
} CASES[] = {
    {"the right result", "japanese", PLAIN, 0, 0, SP_VERDICT_AGREES, NULL, "which agrees"},
    {"other komi", "japanese", PLAIN, 0, 2, SP_VERDICT_MARGIN_DIFFERS, "other_komi", "5.5 instead of 6.5"},
    {"komi on the wrong side", "japanese", PLAIN, 0, 26, SP_VERDICT_MARGIN_DIFFERS, "other_komi",
     "wrong side"},
    {"area for territory", "japanese", PLAIN, 0, 18, SP_VERDICT_MARGIN_DIFFERS, "other_counting_method",
     "by area"},
    {"territory for area", "chinese", PLAIN, 0, -18, SP_VERDICT_MARGIN_DIFFERS, "other_counting_method",
     "by territory"},
    {"no compensation", "chinese", PLAIN, 4, 8, SP_VERDICT_MARGIN_DIFFERS, "handicap_compensation",
     "0 instead of 4"},
    {"compensation of n", "aga", PLAIN, 4, -2, SP_VERDICT_MARGIN_DIFFERS, "handicap_compensation",
     "4 instead of 3"},
    {"eyes in seki", "japanese", SEKI, 0, 4, SP_VERDICT_MARGIN_DIFFERS, "seki_eyes", "counted as territory"},
    {"a false eye", "japanese", FALSE_EYE, 0, 2, SP_VERDICT_MARGIN_DIFFERS, "false_eye", "must be filled"},
    {"a dead stone left on", "japanese", PLAIN, 0, -42, SP_VERDICT_WINNER_DIFFERS, "group_marked_otherwise",
     "white stone at B6 was taken as alive"},
    {"a living group taken off", "chinese", PLAIN, 0, 84, SP_VERDICT_MARGIN_DIFFERS, "group_marked_otherwise",
     "at G7 was taken as dead"},
    {"stones for points", "nz", PLAIN, 0, -14, SP_VERDICT_MARGIN_DIFFERS, "stones_for_points",
     "written in stones"},
    {"colours swapped", "japanese", PLAIN, 0, -22, SP_VERDICT_WINNER_DIFFERS, "colors_swapped",
     "wrong colour"},
    {"no known slip", "japanese", PLAIN, 0, 200, SP_VERDICT_MARGIN_DIFFERS, NULL, "None of the usual slips"},
};

static sp_case agreed_game(const char *rules, const char *diagram)
{
    sp_case question = case_of(rules, diagram, "B pass, W pass");
    question.query.record.to_play = SP_BLACK;
    question.query.dead_source = SP_DEAD_GIVEN;
    board_of(diagram, &question.query.dead);
    return question;
}

static bool names_cause(const sp_ruling *ruling, const char *code)
{
    for (size_t i = 0; i < ruling->audit.likely_causes.count; i++)
        if (!strcmp(ruling->audit.likely_causes.items[i].code, code))
            return true;
    return false;
}

static void finds_cause(void **state)
{
    const struct audit_case *c = *state;
    sp_case question = agreed_game(c->rules, c->diagram);
    question.query.record.handicap = c->handicap;
    question.query.record.result =
        sp_result_of_lead(sp_result_lead(ruling_on(&question).outcome.result) + c->recorded);
    sp_ruling ruling = ruling_on(&question);
    assert_explains(&ruling, c->says);
    assert_int_equal(ruling.audit.verdict, c->verdict);
    assert_true(c->cause ? names_cause(&ruling, c->cause) : ruling.audit.likely_causes.count == 0);
}

static void a_winner_with_no_margin_is_checked_as_that(void **unused)
{
    (void)unused;
    sp_case question = agreed_game("japanese", PLAIN);
    question.query.record.result.winner = SP_BLACK;
    assert_int_equal(ruling_on(&question).audit.verdict, SP_VERDICT_AGREES);
    question.query.record.result.winner = SP_WHITE;
    assert_int_equal(ruling_on(&question).audit.verdict, SP_VERDICT_WINNER_DIFFERS);
}

static void names_the_claim_that_was_counted(void **unused)
{
    (void)unused;
    sp_case question = agreed_game("japanese", "o . X . X O . O ./ X X X X X O O O O/");
    question.claims[SP_WHITE] = list_of(&question, "");
    question.query.record.result = ruling_on(&question).claim_results[SP_WHITE];
    sp_ruling ruling = ruling_on(&question);
    assert_true(names_cause(&ruling, "claim_counted"));
}

static void ranks_what_it_finds(void **unused)
{
    (void)unused;
    static const struct {
        int recorded; /* Black leads by 11 */
        bool knows_captures;
        sp_priority priority;
    } ROWS[] = {{11, true, SP_PRIORITY_NONE},          {11, false, SP_PRIORITY_NONE},
                {13, true, SP_PRIORITY_NONE},          {13, false, SP_PRIORITY_UNCERTAIN},
                {621, true, SP_PRIORITY_WRONG_MARGIN}, {-11, false, SP_PRIORITY_LIKELY_WRONG_WINNER},
                {-11, true, SP_PRIORITY_WRONG_WINNER}};
    for (size_t i = 0; i < SP_COUNT(ROWS); i++) {
        sp_case question = agreed_game("japanese", PLAIN);
        question.query.record.is_position = true;
        question.query.record.has_captures = ROWS[i].knows_captures;
        question.query.record.result = sp_result_of_lead(ROWS[i].recorded);
        sp_ruling ruling = ruling_on(&question);
        assert_int_equal(ruling.priority, ROWS[i].priority);
        assert_int_equal(ruling.needs_person != NULL, ROWS[i].priority != SP_PRIORITY_NONE);
    }
}

static void a_stated_komi_is_not_blamed_for_what_else_explains(void **unused)
{
    (void)unused;
    sp_case question = agreed_game("japanese", FALSE_EYE);
    question.query.record.has_komi = true;
    question.query.record.komi = 13;
    question.query.record.result = sp_result_of_lead(sp_result_lead(ruling_on(&question).outcome.result) + 2);
    sp_ruling ruling = ruling_on(&question);
    assert_true(names_cause(&ruling, "false_eye") && !names_cause(&ruling, "other_komi"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_winner_with_no_margin_is_checked_as_that),
        cmocka_unit_test(ranks_what_it_finds),
        cmocka_unit_test(a_stated_komi_is_not_blamed_for_what_else_explains),
        cmocka_unit_test(names_the_claim_that_was_counted),
    };
    return RUN_CASES(CASES, finds_cause) + cmocka_run_group_tests(tests, NULL, NULL);
}
