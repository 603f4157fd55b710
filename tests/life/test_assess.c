#include "base/numbers.h"
#include "life/benson.h"
#include "rules/position.h"
#include "shinpan/life.h"
#include "support/support.h"

/* The dead stones are in lower case. */
static const struct life_case {
    const char *name, *rules, *diagram;
} CASES[] = {
    {"stray stones of both colours inside settled areas are dead", "japanese",
     ". . X X X O O O . /"
     ". X . . X O . . . /"
     ". o X . X O . O . /"
     ". X . . X O . . . /"
     "X X X X X O O . x /"
     ". . . . X O . . . /"
     "o X . X X O . O . /"
     "o . . . X O . . . /"
     ". X . . X O . . ."},
    {"a surrounded group with two eyes is alive", "chinese",
     ". . . . . . . . . /"
     ". X X X X X X X . /"
     ". X O O O O O X . /"
     ". X O . O . O X . /"
     ". X O O O O O X . /"
     ". X X X X X X X . /"
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     ". . . . . . . . ."},
    {"one eye is not enough", "japanese",
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "O O O O O O O O O /"
     "X X X X X X X X X /"
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "X X X X . . . . . /"
     "o o o X . . . . . /"
     ". o o X . . . . ."},
    {"a 2x2 eye space is dead whoever starts", "chinese",
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "O O O O O O O O O /"
     "X X X X X X X X X /"
     ". . . . . . . . . /"
     "X X X X . . . . . /"
     "o o o X . . . . . /"
     ". . o X . . . . . /"
     ". . o X . . . . ."},
    {"a straight four is alive whoever starts", "japanese",
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "O O O O O O O O O /"
     "X X X X X X X X X /"
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "X X X X X X X X . /"
     "X O O O O O O X . /"
     "X O . . . . O X ."},
    {"the group around a filled vital point is dead and the stone inside is not", "japanese",
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "O O O O O O O O O /"
     "X X X X X X X X X /"
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "X X X X X X X . . /"
     "X o o o o o X . . /"
     "X o . X . o X . ."},
    {"three stones in a straight five make seki; nothing is dead", "japanese",
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "O O O O O O O O O /"
     "X X X X X X X X X /"
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "X X X X X X X X X /"
     "X O O O O O O O X /"
     "X O . X X X . O X"},
    {"neither side of an eyeless seki is dead", "chinese",
     ". X O . X O . . . /"
     ". X O . X O . . . /"
     ". X O O X O . . . /"
     ". X X X O O . . . /"
     ". . . X O . . . . /"
     ". . . X O . . . . /"
     ". . . X O . . . . /"
     ". . . X O . . . . /"
     ". . . X O . . . ."},
    {"one-eyed groups sharing a liberty both live", "japanese",
     ". X . O . O X . . /"
     "X X X O O O X . . /"
     "O O O X X X X . . /"
     ". . O X . . . . . /"
     ". . O X . . . . . /"
     ". . O X . . . . . /"
     ". . O X . . . . . /"
     ". . O X . . . . . /"
     ". . O X . . . . ."},
    {"the eyeless stones between two one-eyed groups live in seki", "japanese",
     ". X . O . X . X O /"
     "X X X O X X X X O /"
     "O O O X O O O O O /"
     ". O O X O . . . . /"
     "O O O X O . . . . /"
     ". O O X O O O O O /"
     "O O X X X X X X X /"
     "X X X . . . . . . /"
     ". . . . . . . . ."},
    {"ko stones in atari are not dead in a double-ko seki", "japanese",
     ". O . O . O . O . /"
     "O O O O O O O O O /"
     "X X X X X X X X X /"
     "X . X O X X X X . /"
     "O X O . O O O X X /"
     "O O O O O . O O O /"
     "X X X X O O O X X /"
     "X X X X X X X X X /"
     ". X . X . X . X ."},
    {"a ring with two false-looking eyes cannot be captured", "chinese",
     ". X X X X X X /"
     "X O O O O O X /"
     "X O . O . O X /"
     "X O O O O O X /"
     "X O . O . O X /"
     "X O O O O O X /"
     "X X X X X X ."},
    {"bent four in the corner is dead under Japanese rules", "japanese",
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "O O O O O O O O O /"
     "X X X X X X X X X /"
     ". . . . . . . . . /"
     "X X X . . . . . . /"
     "o o X X X X . . . /"
     ". o o o o X . . . /"
     "X X X . o X . . ."},
    {"stones caught in a snapback are dead", "japanese",
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "O O O O O O O O O /"
     "X X X X X X X X X /"
     ". . . . . . . . . /"
     ". . . . . . . . . /"
     "X X X X . . . . . /"
     "o o o X . . . . . /"
     ". X o X . . . . ."},
    {"an unsealed border kills nothing", "chinese",
     ". . . X O . . . . /"
     ". . . X O . . . . /"
     ". o . X O . . . . /"
     ". . X X O . . x . /"
     ". . X O O . O . . /"
     ". . X O . . . . . /"
     ". . X O . . . . . /"
     ". . X O . . . . . /"
     ". . . . . . . . ."},
};

static sp_assessment assess(const sp_board *board, const char *rules)
{
    sp_assessment assessment;
    sp_error err;
    assert_true(sp_life_assess(&assessment, test_arena(), board, sp_rules_find(sp_text_of(rules)), &err));
    return assessment;
}

/* The board mirrored in its diagonal, with the colours swapped. */
static sp_board turned(const sp_board *board, sp_points *marks)
{
    sp_board other;
    sp_board_init(&other, board->height, board->width);
    sp_points stones = sp_board_stones(board), moved = {{0}};
    SP_EACH_POINT (stone, &stones) {
        sp_point image = sp_point_at(sp_point_y(stone), sp_point_x(stone));
        other.at[image] = (uint8_t)sp_opponent(board->at[stone]);
        if (sp_points_has(marks, stone))
            sp_points_add(&moved, image);
    }
    *marks = moved;
    return other;
}

static void finds_the_dead_stones(void **state)
{
    const struct life_case *c = *state;
    sp_points dead;
    sp_board board = board_of(c->diagram, &dead);
    assert_points_equal(&board, assess(&board, c->rules).dead, dead);
    board = turned(&board, &dead);
    assert_points_equal(&board, assess(&board, c->rules).dead, dead);
}

static sp_board scattered_board(uint64_t *seed)
{
    sp_board board;
    sp_board_init(&board, 1 + (int)(sp_random(seed) % 13), 1 + (int)(sp_random(seed) % SP_MAX_SIZE));
    sp_position position;
    sp_position_init(&position, &board);
    for (uint64_t stones = sp_random(seed) % (uint64_t)(3 * board.width * board.height); stones; stones--) {
        sp_point point =
            sp_point_at((int)(sp_random(seed) % board.width), (int)(sp_random(seed) % board.height));
        if (position.board.at[point] == SP_EMPTY)
            sp_position_play(&position, point, stones % 2 ? SP_BLACK : SP_WHITE, NULL);
    }
    return position.board;
}

static void any_list_is_consistent(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        sp_board board = scattered_board(&seed);
        sp_assessment found = assess(&board, round % 2 ? "japanese" : "chinese");
        sp_points black = sp_points_and(found.dead, sp_board_points(&board, SP_BLACK)), grouped = {{0}};
        assert_points_equal(&board, found.dead, sp_board_chains(&board, &found.dead));
        assert_false(sp_points_meet(sp_points_around(black), sp_points_minus(found.dead, black)));
        SP_EACH_COLOR (color)
            assert_false(sp_points_meet(found.dead, sp_benson(&board, color).alive));
        for (const sp_group *group = found.groups; group < found.groups + found.group_count; group++) {
            sp_points dead = sp_points_and(group->stones, found.dead);
            assert_true(!sp_points_any(dead) || sp_points_equal(dead, group->stones));
            assert_false(sp_points_meet(grouped, group->stones));
            assert_int_equal(group->confidence == 100, group->basis == SP_BY_PROOF);
            grouped = sp_points_or(grouped, group->stones);
        }
        assert_points_equal(&board, grouped, sp_board_stones(&board));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_list_is_consistent)};
    return RUN_CASES(CASES, finds_the_dead_stones) + cmocka_run_group_tests(tests, NULL, NULL);
}
