#include "support/support.h"

static void a_set_passes_over_what_is_not_on_the_board(void **state)
{
    (void)state;
    sp_board board;
    sp_board_init(&board, 9, 9);
    const char *const names[] = {"K1", "A10", "Z25", "A99", "zz", "pass"};
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        sp_point point;
        assert_true(sp_point_parse(&point, &board, sp_text_of(names[i])));
        assert_false(sp_point_is_on_board(point));

        sp_points set = points_of(&board, "A1 J9");
        sp_points_add(&set, point);
        assert_false(sp_points_has(&set, point));
        assert_points_equal(&board, set, points_of(&board, "A1 J9"));
        sp_points_remove(&set, point);
        assert_points_equal(&board, set, points_of(&board, "A1 J9"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_set_passes_over_what_is_not_on_the_board)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
