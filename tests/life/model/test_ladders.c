#include "life/model/ladders.h"
#include "rules/points.h"
#include "support/support.h"

/* Small letters are the stones that are caught, and `*` the moves that start a ladder that works. */
static const struct ladder_case {
    const char *name, *diagram;
} CASES[] = {
    {"a ladder runs to the edge", ". . . . . . . /"
                                  ". . X . . . . /"
                                  ". X o * . . . /"
                                  ". X . . . . . /"
                                  ". . . . . . . /"
                                  ". . . . . . . /"
                                  ". . . . . . ."},
    {"a stone in its path breaks it", ". . . . . . . . /"
                                      ". . X . . . . . /"
                                      ". X O X . . . . /"
                                      ". X . . . . . . /"
                                      ". . . . . . . . /"
                                      ". . . . . . . . /"
                                      ". . . . . O . . /"
                                      ". . . . . . . ."},
    {"without that stone there is no escape", ". . . . . . . . /"
                                              ". . X . . . . . /"
                                              ". X o X . . . . /"
                                              ". X . . . . . . /"
                                              ". . . . . . . . /"
                                              ". . . . . . . . /"
                                              ". . . . . . . . /"
                                              ". . . . . . . ."},
    {"two eyes are two liberties that cannot be taken", ". O . O X /"
                                                        "O O O O X /"
                                                        "X X X X X /"
                                                        ". . . . ."},
};

static void finds_the_ladders(void **state)
{
    const struct ladder_case *row = *state;
    sp_points marked;
    sp_board board = board_of(row->diagram, &marked);
    sp_points all = sp_board_all(&board);
    sp_ladders ladders;
    assert_true(sp_ladders_read(&ladders, test_arena(), &board, &all));
    sp_points starts = sp_points_or(ladders.starts[SP_BLACK], ladders.starts[SP_WHITE]);
    assert_points_equal(&board, sp_points_or(ladders.caught, starts), marked);
}

int main(void)
{
    return RUN_CASES(CASES, finds_the_ladders);
}
