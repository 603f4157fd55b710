/* Which stones a score takes as dead, and when it finishes the board first. */
#include "rules/points.h"
#include "shinpan/referee.h"
#include "support/support.h"

/* One neutral point is left. */
#define NEARLY_OVER       \
    ". . . X X . O . . /" \
    ". . X O O O O . . /" \
    ". . X O . . . . . /" \
    ". . X O . . . . ."
#define EMPTY_ROWS ". . . . . . . / . . . . . . . / . . . . . . . /"

static const struct finishing_case {
    const char *name, *rules, *diagram, *moves;
    sp_choice finish;
    bool is_finished, is_abandoned;
} CASES[] = {
    {"moves that stop without passes are finished", "japanese", NEARLY_OVER, "A1", SP_UNSTATED, true, false},
    {"also after one pass", "japanese", NEARLY_OVER, "A1 pass", SP_UNSTATED, true, false},
    {"unless the caller declines", "japanese", NEARLY_OVER, "A1", SP_NO, false, false},
    {"two passes leave the board as it is", "japanese", NEARLY_OVER, "A1 pass pass", SP_UNSTATED, false,
     false},
    {"unless the caller asks", "japanese", NEARLY_OVER, "A1 pass pass", SP_YES, true, false},
    {"a bare position is left as it is", "japanese", NEARLY_OVER, "", SP_UNSTATED, false, false},
    {"a capture game has nothing to finish", "capture", NEARLY_OVER, "A1", SP_YES, false, false},
    {"an opening is not played out", "japanese", EMPTY_ROWS EMPTY_ROWS, "C3 E4", SP_YES, false, true},
};

static sp_score score_of(const sp_query *query)
{
    sp_score score;
    sp_error err;
    assert_true(sp_referee_score(&score, test_arena(), query, &err));
    return score;
}

static void finishes_when_due(void **state)
{
    const struct finishing_case *c = *state;
    sp_query query = {record_of(test_arena(), c->rules, c->diagram, c->moves), SP_DEAD_GIVEN,
                      .finish = c->finish};
    sp_score score = score_of(&query);
    assert_int_equal(score.finishing_move_count > 0, c->is_finished);
    assert_int_equal(!sp_points_any(score.counts.neutral), c->is_finished);
    assert_int_equal(score.abandoned, c->is_abandoned);
}

static void a_stone_inside_marked_territory_is_dead_though_its_own_point_is_unmarked(void **state)
{
    (void)state;
    sp_query query = {.record = record_of(test_arena(), "japanese", ". X O . . / . X O . X / . X O . .", "")};
    const sp_board *board = &query.record.board;
    query.record.has_dead = true;
    query.record.territory[SP_BLACK] = points_of(board, "A1 A2 A3");
    query.record.territory[SP_WHITE] = points_of(board, "D1 D2 D3 E1 E3");
    assert_points_equal(board, score_of(&query).dead, points_of(board, "E2"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stone_inside_marked_territory_is_dead_though_its_own_point_is_unmarked),
    };
    return RUN_CASES(CASES, finishes_when_due) + cmocka_run_group_tests(tests, NULL, NULL);
}
