#include <math.h>
#include <stdio.h>

#include "life/model/network.h"
#include "life/model/outlook.h"
#include "rules/position.h"
#include "support/support.h"

/* Stones played at random on a board of any shape, from a few to more than it holds. */
static sp_board random_board(uint64_t *seed)
{
    sp_board board;
    int width = 1 + (int)(sp_random(seed) % SP_MAX_SIZE), height = 1 + (int)(sp_random(seed) % 13);
    sp_board_init(&board, width, height);
    sp_position position;
    sp_position_init(&position, &board);
    for (uint64_t moves = sp_random(seed) % (uint64_t)(2 * width * height); moves; moves--) {
        int y = (int)(sp_random(seed) % height), x = (int)(sp_random(seed) % width);
        sp_point point = sp_point_at(x, y);
        if (position.board.at[point] == SP_EMPTY)
            sp_position_play(&position, point, moves % 2 ? SP_BLACK : SP_WHITE, NULL);
    }
    return position.board;
}

static const sp_outlook *outlook_of(const sp_board *board)
{
    sp_unconditional proofs[SP_COLORS] = {[SP_BLACK] = sp_benson(board, SP_BLACK),
                                          sp_benson(board, SP_WHITE)};
    const sp_outlook *outlook = sp_outlook_of(test_arena(), board, proofs);
    assert_non_null(outlook);
    return outlook;
}

static void every_vector_path_gives_the_same_bits(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < 8; round++) {
        sp_board board = random_board(&seed);
        sp_unconditional proofs[SP_COLORS] = {[SP_BLACK] = sp_benson(&board, SP_BLACK),
                                              sp_benson(&board, SP_WHITE)};
        sp_graph graph;
        assert_true(sp_graph_build(&graph, test_arena(), &board, proofs));
        const sp_claims *baseline = sp_network_run(test_arena(), &graph, SP_VECTOR_BASELINE);
        for (sp_vector_path path = SP_VECTOR_BASELINE; path <= sp_best_vector_path(); path++)
            assert_memory_equal(sp_network_run(test_arena(), &graph, path), baseline,
                                (size_t)(graph.chain_count + graph.point_count) * sizeof *baseline);
    }
}

static uint64_t bits_of(float value)
{
    return ((union {
               float value;
               uint32_t bits;
           }){value})
        .bits;
}

/* Taken on x86-64, and so a check on every other processor and compiler. New weights need a new number. */
static void every_processor_gives_the_same_bits(void **state)
{
    (void)state;
    uint64_t seed = 3, hash = 0;
    for (int round = 0; round < 8; round++) {
        sp_board board = random_board(&seed);
        const sp_outlook *outlook = outlook_of(&board);
        SP_EACH_COLOR (mover) {
            const sp_prospect *prospect = &outlook->if_first[mover];
            const float numbers[] = {prospect->board_lead, prospect->play_spread,
                                     sp_prospect_chance_of_gain(prospect, 3)};
            for (size_t i = 0; i < SP_COUNT(numbers); i++)
                hash = sp_mix(hash + bits_of(numbers[i]));
            for (int point = 0; point < SP_POINTS; point++)
                hash = sp_mix(hash + bits_of(outlook->alive[point]) + (uint8_t)prospect->ownership[point]);
        }
    }
    assert_int_equal(hash, 0x18ed23c00c7a3ae8U);
}

static void mirroring_and_swapping_the_colors_changes_only_the_signs(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (int round = 0; round < 8; round++) {
        sp_board board = random_board(&seed), image = board;
        sp_points all = sp_board_all(&board);
        sp_point across[SP_POINTS];
        SP_EACH_POINT (point, &all) {
            across[point] = sp_point_at(board.width - 1 - sp_point_x(point), sp_point_y(point));
            image.at[across[point]] = board.at[point] ? sp_opponent(board.at[point]) : SP_EMPTY;
        }
        const sp_prospect *black = &outlook_of(&board)->if_first[SP_BLACK];
        const sp_prospect *white = &outlook_of(&image)->if_first[SP_WHITE];
        assert_float_equal(black->board_lead, -white->board_lead, 0.01);
        SP_EACH_POINT (point, &all)
            assert_int_equal(black->ownership[point], -white->ownership[across[point]]);
    }
}

static void whoever_starts_decides_a_group_of_three_spaces(void **state)
{
    (void)state;
    sp_board board = board_of(". . . O X . . /"
                              "O O O O X . . /"
                              "X X X X X . X /"
                              ". . . . X X X /"
                              "X X X X O O O /"
                              "O O O O O . . /"
                              ". O . . O . .",
                              NULL);
    const sp_outlook *outlook = outlook_of(&board);
    const sp_prospect *black = &outlook->if_first[SP_BLACK], *white = &outlook->if_first[SP_WHITE];
    assert_true(black->ownership[sp_point_at(1, 1)] > 85);
    assert_true(white->ownership[sp_point_at(1, 1)] < -85);
    assert_float_equal(black->board_lead - white->board_lead, 15, 2.5);
    assert_true(sp_prospect_chance_of_gain(white, 8) < 0.1F);
    assert_true(sp_prospect_chance_of_gain(white, -8) > 0.8F);
}

/* Black's share, with each side first, of the stone that `top` marks. The lower half is settled. */
static void expect_fate(const char *top, bool dies_if_black_starts, bool dies_if_white_starts)
{
    char diagram[400];
    (void)snprintf(diagram, sizeof diagram, "%s / XXXXXXXXX / OOOOOOOOO / ......... / .........", top);
    sp_points marked;
    sp_board board = board_of(diagram, &marked);
    const sp_outlook *outlook = outlook_of(&board);
    const bool dies[SP_COLORS] = {[SP_BLACK] = dies_if_black_starts, dies_if_white_starts};
    SP_EACH_COLOR (mover)
        SP_EACH_POINT (stone, &marked) {
            int8_t blacks = outlook->if_first[mover].ownership[stone];
            if ((dies[mover] ? blacks : -blacks) < 85)
                fail_msg("%s: %d with %s first", top, blacks, mover == SP_BLACK ? "Black" : "White");
        }
}

static void whoever_starts_decides_a_killing_shape(void **state)
{
    (void)state;
    const char *const shapes[] = {
        "XO...oX.. / XOOOOOX.. / XXXXXXX.. / ......X.. / ......X..", /* straight three */
        "XO..oX... / XO.OOX... / XOOOXX... / XXXXX.... / ....X....", /* bent three */
        "XO...oX.. / XOO.OOX.. / XXOOOXX.. / .XXXXX... / .....X...", /* pyramid four */
        "XO...oX.. / XO..OOX.. / XOOOOXX.. / XXXXXX... / .....X...", /* bulky five */
        "XOO.oOX.. / XO...OX.. / XOO.OOX.. / XXOOOXX.. / .XXXXX...", /* crossed five */
        "XO..oOX.. / XO...OX.. / XOO.OOX.. / XXOOOXX.. / .XXXXX...", /* rabbity six */
        "...oX.... / ...OX.... / OOOOX.... / XXXXX.... / ....X....", /* rectangular six in the corner */
    };
    for (size_t i = 0; i < SP_COUNT(shapes); i++)
        expect_fate(shapes[i], true, false);
}

static void two_spaces_and_a_square_four_die_whoever_starts(void **state)
{
    (void)state;
    expect_fate("XO..oX... / XOOOOX... / XXXXXX... / .....X... / .....X...", true, true); /* two spaces */
    expect_fate("XO..oX... / XO..OX... / XOOOOX... / XXXXXX... / .....X...", true, true); /* square four */
}

static void a_living_shape_lives_whoever_starts(void **state)
{
    (void)state;
    const char *const shapes[] = {
        "XO....oX. / XOOOOOOX. / XXXXXXXX. / .......X. / .......X.", /* straight four */
        "XO...oX.. / XO.OOOX.. / XOOOXXX.. / XXXXX.... / ....X....", /* bent four */
        "XO...oX.. / XO...OX.. / XOOOOOX.. / XXXXXXX.. / ......X..", /* rectangular six on a side */
    };
    for (size_t i = 0; i < SP_COUNT(shapes); i++)
        expect_fate(shapes[i], false, false);
}

static void probabilities_are_those_of_the_maths_library(void **state)
{
    (void)state;
    for (int tenths = -400; tenths <= 400; tenths++)
        assert_float_equal(sp_probability((float)tenths / 10), 1 / (1 + expf((float)-tenths / 10)), 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_vector_path_gives_the_same_bits),
        cmocka_unit_test(every_processor_gives_the_same_bits),
        cmocka_unit_test(mirroring_and_swapping_the_colors_changes_only_the_signs),
        cmocka_unit_test(whoever_starts_decides_a_group_of_three_spaces),
        cmocka_unit_test(whoever_starts_decides_a_killing_shape),
        cmocka_unit_test(two_spaces_and_a_square_four_die_whoever_starts),
        cmocka_unit_test(a_living_shape_lives_whoever_starts),
        cmocka_unit_test(probabilities_are_those_of_the_maths_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
