#include "rules/points.h"
#include "shinpan/estimate.h"
#include "support/support.h"

/* Nothing is left to play: Black has 20 points of territory and a dead stone, and White 14 points. */
#define SETTLED       \
    ". . . X O . . /" \
    ". . . X O . . /" \
    ". o . X O . . /" \
    ". . . X O . . /" \
    ". . . X O . . /" \
    ". X . X O . . /" \
    ". . . X O . ."

/* Whoever moves first decides the top left corner. */
#define UNSETTLED     \
    ". . . O X . . /" \
    "O O O O X . . /" \
    "X X X X X . X /" \
    ". . . . X X X /" \
    "X X X X O O O /" \
    "O O O O O . . /" \
    ". O . . O . ."

static sp_query query_of(const char *rules, const char *diagram, const char *moves)
{
    sp_query query = {.record = record_of(test_arena(), rules, diagram, moves)};
    query.record.has_captures = true;
    return query;
}

static sp_query empty_board(const char *rules, int width, int height)
{
    sp_query query = query_of(rules, ".", "");
    sp_board_init(&query.record.board, width, height);
    return query;
}

static sp_estimate estimate_of(const sp_query *query)
{
    sp_estimate estimate;
    sp_error err;
    if (!sp_referee_estimate(&estimate, test_arena(), query, &err))
        fail_msg("%s", err.message);
    return estimate;
}

static double counted_lead(sp_query query)
{
    sp_score score;
    sp_error err;
    assert_true(sp_referee_score(&score, test_arena(), &query, &err));
    return sp_result_lead(score.result) / 2.0;
}

static void a_settled_board_is_estimated_as_it_counts_under_every_rule_set(void **state)
{
    (void)state;
    for (size_t i = 0; sp_rules_preset(i); i++) {
        sp_points dead;
        sp_board board = board_of(SETTLED, &dead);
        sp_query query = query_of(sp_rules_preset(i)->preset, SETTLED, "");
        if (query.record.rules.scoring == SP_SCORING_CAPTURE)
            continue;
        query.record.captures[SP_WHITE] = 3;
        query.record.penalty_points[SP_WHITE] = 8;
        sp_estimate estimate = estimate_of(&query);
        query.dead_source = SP_DEAD_GIVEN;
        query.dead = dead;
        assert_false(estimate.is_counted);
        assert_float_equal(estimate.lead, counted_lead(query), 1.5);
        assert_points_equal(&board, estimate.dead, dead);
        assert_true(estimate.ownership[sp_point_at(0, 0)] > 80 &&
                    estimate.ownership[sp_point_at(6, 6)] < -80);
    }
}

static void the_side_to_move_decides_an_unsettled_group(void **state)
{
    (void)state;
    sp_query query = query_of("chinese", UNSETTLED, "");
    query.record.to_play = SP_BLACK;
    sp_estimate black = estimate_of(&query);
    query.record.to_play = SP_WHITE;
    sp_estimate white = estimate_of(&query);
    assert_true(black.lead > 0 && black.black_wins > 0.7 && sp_points_count(&black.dead) == 5);
    assert_true(white.lead < 0 && white.black_wins < 0.3 && !sp_points_any(white.dead));
}

static void a_finished_game_gives_its_count(void **state)
{
    (void)state;
    sp_query query = query_of("chinese", SETTLED, "pass pass");
    query.record.has_komi = true;
    query.record.komi = -15;
    sp_estimate estimate = estimate_of(&query);
    assert_true(estimate.is_counted);
    assert_float_equal(estimate.lead, 14.5, 0);
    assert_float_equal(estimate.black_wins, 1, 0);
    assert_int_equal(estimate.ownership[sp_point_at(1, 2)], 100);
}

static void passes_on_an_open_board_leave_it_an_estimate(void **state)
{
    (void)state;
    sp_query query = empty_board("japanese", 9, 9);
    sp_move moves[] = {{.point = sp_point_at(4, 4)}, {.point = SP_PASS}, {.point = SP_PASS}};
    query.record.moves = moves;
    query.record.move_count = SP_COUNT(moves);
    sp_estimate estimate = estimate_of(&query);
    assert_false(estimate.is_counted);
    assert_float_equal(estimate.lead, 0, 5);
}

static void an_empty_board_is_an_even_game(void **state)
{
    (void)state;
    for (int size = 9; size <= SP_MAX_SIZE; size += 2) {
        sp_query query = empty_board("japanese", size, size);
        sp_estimate estimate = estimate_of(&query);
        assert_float_equal(estimate.lead, 0, 4);
        assert_float_equal(estimate.black_wins, 0.5, 0.15);
    }
}

static void the_smallest_boards_stay_in_range(void **state)
{
    (void)state;
    for (int width = 1; width <= 5; width++) {
        for (int height = 1; height <= width; height++) {
            sp_query query = empty_board("chinese", width, height);
            query.record.has_komi = true;
            query.record.komi = 0;
            sp_estimate estimate = estimate_of(&query);
            assert_float_equal(estimate.lead, 0, width * height);
            assert_true(estimate.black_wins > 0 && estimate.black_wins < 1);
        }
    }
}

static void in_capture_go_an_atari_decides(void **state)
{
    (void)state;
    sp_query query = query_of("capture", "X O . . . / . . . . . / . . . . . / . . X . . / . . . . .", "");
    query.record.to_play = SP_WHITE;
    assert_float_equal(estimate_of(&query).black_wins, 0.001, 0);
    query = query_of("capture", "X O . . . / . . . . . / . . . . . / . . X . . / . . . . .", "W A4");
    assert_true(estimate_of(&query).is_counted);
    assert_float_equal(estimate_of(&query).black_wins, 0, 0);
}

static void an_illegal_game_is_refused_unless_the_query_continues(void **state)
{
    (void)state;
    sp_query query = query_of("japanese", SETTLED, "B D4");
    sp_estimate estimate;
    sp_error err;
    assert_false(sp_referee_estimate(&estimate, test_arena(), &query, &err));
    assert_int_equal(err.code, SP_E_ILLEGAL_MOVE);
    query.continue_after_illegal = true;
    assert_int_equal(estimate_of(&query).replay.violation_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_settled_board_is_estimated_as_it_counts_under_every_rule_set),
        cmocka_unit_test(the_side_to_move_decides_an_unsettled_group),
        cmocka_unit_test(a_finished_game_gives_its_count),
        cmocka_unit_test(passes_on_an_open_board_leave_it_an_estimate),
        cmocka_unit_test(an_empty_board_is_an_even_game),
        cmocka_unit_test(the_smallest_boards_stay_in_range),
        cmocka_unit_test(in_capture_go_an_atari_decides),
        cmocka_unit_test(an_illegal_game_is_refused_unless_the_query_continues),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
