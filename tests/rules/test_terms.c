/* Defaults, handicaps, rule names and point names. */
#include "rules/points.h"
#include "support/support.h"

static const struct handicap_case {
    const char *name;
    int width, height, stones;
    sp_placement placement;
    const char *points; /* NULL if refused */
} HANDICAPS[] = {
    {"one stone places nothing", 19, 19, 1, SP_PLACE_FIXED, ""},
    {"the traditional third stone", 19, 19, 3, SP_PLACE_FIXED, "D4 Q16 Q4"},
    {"GTP's third stone", 19, 19, 3, SP_PLACE_FIXED_GTP, "D4 Q16 D16"},
    {"six leave the centre empty", 19, 19, 6, SP_PLACE_FIXED, "D4 Q16 D16 Q4 D10 Q10"},
    {"five on 13x13", 13, 13, 5, SP_PLACE_FIXED, "D4 K10 D10 K4 G7"},
    {"nine on 9x9", 9, 9, 9, SP_PLACE_FIXED, "C3 E3 G3 C5 E5 G5 C7 E7 G7"},
    {"a rectangle", 13, 9, 2, SP_PLACE_FIXED, "D3 K7"},
    {"an even board has no centre", 10, 10, 5, SP_PLACE_FIXED, NULL},
    {"5x5 has no fixed points", 5, 5, 2, SP_PLACE_FIXED, NULL},
    {"free stones wait for moves", 5, 5, 2, SP_PLACE_FREE, ""},
    {"free stones cannot fill the board", 2, 2, 4, SP_PLACE_FREE, NULL},
};

static void places_handicap(void **state)
{
    const struct handicap_case *c = *state;
    sp_record record = {.handicap = c->stones, .placement = c->placement};
    sp_board_init(&record.board, c->width, c->height);
    sp_terms terms;
    sp_error err;
    assert_int_equal(sp_terms_of(&terms, &record.warnings, test_arena(), &record, &err), c->points != NULL);
    if (!c->points) {
        assert_int_equal(err.code, SP_E_BAD_SETUP);
        return;
    }
    assert_points_equal(&terms.board, sp_board_stones(&terms.board), points_of(&terms.board, c->points));
    assert_int_equal(terms.to_play, *c->points ? SP_WHITE : SP_BLACK);
    assert_int_equal(terms.komi, 1);
}

static void a_file_is_warned_of_each_default(void **state)
{
    (void)state;
    sp_record record;
    sp_record_init(&record, 9, 9);
    record.from_file = true;
    sp_terms terms;
    sp_warnings warnings = {0};
    sp_error err;
    assert_true(sp_terms_of(&terms, &warnings, test_arena(), &record, &err));
    assert_string_equal(terms.rules.preset, "japanese");
    assert_int_equal(warnings.count, 2);
    assert_string_equal(warnings.items[1].code, "komi_assumed");
    record.has_komi = true;
    record.komi = 14;
    assert_true(sp_terms_of(&terms, &warnings, test_arena(), &record, &err));
    assert_string_equal(terms.rules.preset, "chinese");
}

static void a_chain_without_liberties_is_refused(void **state)
{
    (void)state;
    sp_record record = record_of(test_arena(), "chinese",
                                 "X O . /"
                                 "O . .",
                                 "");
    sp_terms terms;
    sp_error err;
    assert_false(sp_terms_of(&terms, &record.warnings, test_arena(), &record, &err));
    assert_string_equal(err.message, "the black chain at A2 has no liberty; take it off the board");
}

static void a_record_needs_a_board_that_has_its_edits(void **state)
{
    (void)state;
    sp_terms terms;
    sp_error err;
    assert_false(sp_terms_of(&terms, &(sp_warnings){0}, test_arena(), &(sp_record){0}, &err));
    assert_string_equal(err.message, "the record has no board; start it with sp_record_init");

    sp_record record = record_of(test_arena(), "chinese", ". . .", "A1");
    const sp_point outside[] = {SP_PASS, sp_point_at(3, 0), sp_board_point(&record.board, 18, 18)};
    for (size_t i = 0; i < SP_COUNT(outside); i++) {
        record.edits = (sp_edits){0};
        assert_true(sp_record_add_edit(&record, test_arena(), outside[i], SP_WHITE, &err));
        assert_false(sp_terms_of(&terms, &record.warnings, test_arena(), &record, &err));
        assert_string_equal(err.message, "an edit after move 1 is not on the board");
    }
}

static void presets_answer_to_their_names(void **state)
{
    (void)state;
    for (size_t i = 0; sp_rules_preset(i); i++) {
        assert_ptr_equal(sp_rules_find(sp_text_of(sp_rules_preset(i)->preset)), sp_rules_preset(i));
        assert_ptr_equal(sp_rules_find(sp_text_of(sp_rules_preset(i)->sgf_name)), sp_rules_preset(i));
    }
    assert_string_equal(sp_rules_find(sp_text_of("New Zealand rules"))->preset, "new-zealand");
    assert_null(sp_rules_find(sp_text_of("chines")));
    assert_null(sp_rules_find(sp_text_of("")));
}

static void points_are_read_in_both_notations(void **state)
{
    (void)state;
    static const char *const NAMES[][2] = {{"d4", "D4"},   {"dp", "D4"},   {"T19", "T19"}, {"PASS", "pass"},
                                           {"tt", "pass"}, {"Z25", "Z25"}, {"A0", "A0"},   {"A99", "A99"},
                                           {"I5", NULL},   {"D", NULL},    {"4D", NULL},   {"D100", NULL}};
    sp_board board;
    sp_board_init(&board, 19, 19);
    for (size_t i = 0; i < SP_COUNT(NAMES); i++) {
        sp_point point;
        assert_int_equal(sp_point_parse(&point, &board, sp_text_of(NAMES[i][0])), NAMES[i][1] != NULL);
        if (NAMES[i][1])
            assert_string_equal(sp_point_name(&board, point).text, NAMES[i][1]);
    }
}

static void results_are_spelt_as_in_sgf(void **state)
{
    (void)state;
    assert_string_equal(sp_result_name(sp_result_of_lead(-1)).text, "W+0.5");
    assert_string_equal(sp_result_name(sp_result_of_lead(200)).text, "B+100");
    assert_string_equal(sp_result_name(sp_result_of_lead(0)).text, "0");
    assert_string_equal(sp_result_name((sp_result){SP_REASON_TIME, SP_WHITE, 0}).text, "W+T");
    assert_string_equal(sp_half_points_name(-21).text, "-10.5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_file_is_warned_of_each_default),
                                       cmocka_unit_test(a_chain_without_liberties_is_refused),
                                       cmocka_unit_test(a_record_needs_a_board_that_has_its_edits),
                                       cmocka_unit_test(presets_answer_to_their_names),
                                       cmocka_unit_test(points_are_read_in_both_notations),
                                       cmocka_unit_test(results_are_spelt_as_in_sgf)};
    return RUN_CASES(HANDICAPS, places_handicap) + cmocka_run_group_tests(tests, NULL, NULL);
}
