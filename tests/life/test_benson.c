#include "life/benson.h"
#include "rules/points.h"
#include "support/support.h"

/* Marked black stones are unconditionally alive, and the other marked points are secured by them. */
static const struct benson_case {
    const char *name, *diagram;
} CASES[] = {
    {"two eyes", "* x * x . . /"
                 "x x x x . . /"
                 ". . . . . . /"
                 ". . . . . ."},
    {"one eye", ". X X X . . /"
                "X X X X . . /"
                ". . . . . . /"
                ". . . . . ."},
    {"a false eye", ". X . X O . /"
                    "X X X O O . /"
                    ". . . . . . /"
                    ". . . . . ."},
    {"two chains that share two eyes", "* x . . . /"
                                       "x * x . . /"
                                       "x x x . . /"
                                       ". . . . . /"
                                       ". . . . ."},
    {"a straight four needs an answer", ". . . . X . . /"
                                        "X X X X X . . /"
                                        ". . . . . . . /"
                                        ". . . . . . ."},
    {"an enemy stone in an eye changes nothing", "o * x * x . . /"
                                                 "x x x x x . . /"
                                                 ". . . . . . . /"
                                                 ". . . . . . ."},
    {"a space with one point out of reach is secured", "* * x * x * x /"
                                                       "* o x x x x x /"
                                                       "x x x . . . . /"
                                                       ". . . . . . . /"
                                                       ". . . . . . ."},
};

static void proves_the_marked_points(void **state)
{
    const struct benson_case *c = *state;
    sp_points marked;
    sp_board board = board_of(c->diagram, &marked);
    sp_unconditional proof = sp_benson(&board, SP_BLACK);
    sp_points black = sp_board_points(&board, SP_BLACK);
    assert_points_equal(&board, proof.alive, sp_points_and(marked, black));
    assert_points_equal(&board, proof.secured, sp_points_minus(marked, black));
}

/* White can clear the corner by suicide, and then take both liberties. */
static void suicide_spoils_an_eye_with_a_point_out_of_reach(void **unused)
{
    (void)unused;
    sp_board board = board_of("O O X . X / O . X X X / X X X X X", NULL);
    assert_true(sp_points_any(sp_benson_under(&board, SP_BLACK, sp_rules_find(sp_text_of("chinese"))).alive));
    assert_false(sp_points_any(sp_benson_under(&board, SP_BLACK, sp_rules_find(sp_text_of("nz"))).alive));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(suicide_spoils_an_eye_with_a_point_out_of_reach)};
    return RUN_CASES(CASES, proves_the_marked_points) + cmocka_run_group_tests(tests, NULL, NULL);
}
