#include "base/numbers.h"
#include "finish/finish.h"
#include "rules/points.h"
#include "support/games.h"

#define ROW ". . . X X O O . . . /"
#define ROWS ROW ROW ROW
#define THIN_ROWS ". . . . X O . . . . / . . . . X O . . . . / . . . . X O . . . . / . . . . X O . . . . /"
#define ONE_DAME ROWS ". . . X . O O . . . /" ROWS
#define TWO_DAME ROW ". . . X . O O . . . /" ROWS ". . . X X . O . . . /" ROW
#define LAST_KO ROWS ". . . X O . O . . . /" ROWS

/* Nothing is open, but a protective move guards against a long line. */
static const char ONE_POINT_IN_DOUBT[] = "";

/* Lower-case stones are dead. There is no komi. */
static const struct finish_case {
    const char *name, *rules, *diagram;
    sp_color to_play;
    const char *result;
    int inside_count;   /* moves that cost a point, */
    const char *inside; /* and where they may be */
    const char *open;   /* a point that is reported open; none if nothing is */
} CASES[] = {
    {"a finished board is left alone", "japanese", ROWS ROWS, SP_BLACK, "0", 0, "", ""},
    {"neutral points change nothing by territory", "japanese", TWO_DAME, SP_BLACK, "0", 0, "", ""},
    {"by area they are shared", "chinese", TWO_DAME, SP_BLACK, "0", 0, "", ""},
    {"and the odd one goes to the side to move", "chinese", ONE_DAME, SP_WHITE, "W+2", 0, "", ""},
    {"the last liberty outside forces a connection", "japanese",
     ". . . X X . O . . /"
     ". . X O O O O . . /"
     ". . X O . . . . . /"
     ". . X O . . . . .",
     SP_WHITE, "W+6", 1, "C4", ""},
    {"a cutting point needs protection once the outside is filled", "japanese",
     ". . . . X X . O . . /"
     ". . . . X O O O . . /"
     ". . X X O O . . . . /"
     ". . X O O . . . . .",
     SP_BLACK, "W+2", 1, "D3 D4 C3", ""},
    {"a cut that dies needs none", "japanese",
     ". . . . X O . . . /"
     ". . . . X O . . . /"
     ". . . . X O . . . /"
     ". . . X O O . . . /"
     ". . . X O O . . . /"
     ". . . X O O . . .",
     SP_WHITE, "B+3", 0, "", ""},
    {"the owner of a last ko connects it", "japanese", LAST_KO, SP_WHITE, "0", 1, "F4", ""},
    {"which is reported if the opponent could have taken it", "japanese", LAST_KO, SP_BLACK, "0", 1, "F4",
     "F4"},
    {"stones left in atari are taken", "japanese",
     ". . . X O O . O . . /"
     ". . . X X X X O . . /"
     ". . . . . . X O . . /"
     ". . . . . . X O . .",
     SP_BLACK, "B+14", 0, "", "G4"},
    {"the shared liberties of a seki stay empty", "chinese",
     ". X O . X O . . /"
     ". X O . X O . . /"
     ". X O O X O . . /"
     ". X X X O O . . /"
     ". . . X O . . .",
     SP_BLACK, "W+4", 0, "", ""},
    {"dead stones are captured before the last liberty outside makes a seki of them", "japanese",
     ". . . . O X . . /"
     "O O O O O X . . /"
     "X X X . O X . . /"
     "X . X . O X . . /"
     "X X X X O X . . /"
     "o o X X O X . . /"
     ". o . X O X . .",
     SP_WHITE, "B+17", 2, "C1 A1", ONE_POINT_IN_DOUBT},
    {"and are stopped from extending into one", "japanese",
     ". . . . . . . O X . /"
     "O O O O O O O O X . /"
     "X X X X X X . O X . /"
     ". o o . . X O O X .",
     SP_WHITE, "B+3", 1, "D1", ONE_POINT_IN_DOUBT},
    {"they are captured first if an atari would fill that liberty", "japanese",
     ". x . O O X . . /"
     "x x O O O X . . /"
     "O O O O X X . . /"
     ". O . O X . . . /"
     "X O O X X . . . /"
     ". X X . . . . . /"
     ". . . . . . . .",
     SP_WHITE, "B+18", 3, "C7 A7 A2", ""},
    {"a sacrifice is no way to capture them", "japanese",
     ". . . . . O X . . /"
     "O O O O O O X . . /"
     ". X X O O O X . . /"
     "X . X O O O X . . /"
     "o o X X O O X . . /"
     ". X . X O O X . .",
     SP_BLACK, "B+12", 2, "B3 A1", "A4"},
    {"a lone point is not made out of neutral ones", "japanese",
     ". . X O . . . /"
     ". . X O O O . /"
     ". X X X X O . /"
     ". X X . . O . /"
     ". X X X X O . /"
     ". . X O O O .",
     SP_BLACK, "B+1", 0, "", "D3"},
    {"living stones are not cut off", "japanese",
     ". X O . . . . . . . /"
     ". X O O O O O O . . /"
     ". X O . . . . O . . /"
     ". X . X X X X O . . /"
     ". X O O O O O O . . /"
     ". X O . . . . . . .",
     SP_WHITE, "W+16", 0, "", "C3"},
    {"a gap in a wall is closed", "japanese", ROWS ". . . . O O O . . . /" ROWS, SP_BLACK, "0", 0, "", "D4"},
    {"a push through a gap is blocked", "japanese", THIN_ROWS ". . . . . O . . . . /" THIN_ROWS, SP_WHITE,
     "W+1", 0, "", "E5"},
    {"a gap through both walls goes to the side to move", "japanese",
     THIN_ROWS ". . . . . . . . . . /" THIN_ROWS, SP_BLACK, "B+1", 0, "", "E5"},
};

static sp_finish finish_of(const sp_game *game, const sp_points *dead)
{
    sp_finish finish;
    sp_error err;
    assert_true(sp_finish_board(&finish, test_arena(), game, dead, sp_game_state(game)->to_play, &err));
    return finish;
}

static void finishes_the_board(void **state)
{
    const struct finish_case *c = *state;
    sp_points dead;
    sp_board board = board_of(c->diagram, &dead);
    sp_record record = record_of(test_arena(), c->rules, c->diagram, "");
    record.has_komi = true;
    record.to_play = c->to_play;
    const sp_game *game = game_of(test_arena(), &record);
    sp_ending start;
    sp_counts before, after;
    sp_ending_of(&start, game, &dead);
    sp_count_both(&before, &start, sp_game_state(game)->terms);
    sp_finish finish = finish_of(game, &dead);
    sp_count_both(&after, &finish.ending, sp_game_state(game)->terms);

    sp_points inside = sp_points_minus(sp_points_minus(sp_board_stones(&finish.ending.board), before.neutral),
                                       sp_board_stones(&board));
    sp_points allowed = points_of(&board, c->inside), open = points_of(&board, c->open);
    assert_false(finish.is_midgame);
    assert_int_equal(sp_points_count(&inside), c->inside_count);
    assert_points_equal(&board, sp_points_and(inside, allowed), inside);
    assert_points_equal(&board, sp_points_any(open) ? sp_points_and(finish.open, open) : finish.open, open);
    if (sp_points_any(open))
        assert_true(finish.swing > 0);
    else
        assert_int_equal(finish.swing, c->open == ONE_POINT_IN_DOUBT ? 2 : 0);
    assert_points_equal(&board, sp_points_minus(after.neutral, sp_points_around(after.seki)),
                        (sp_points){{0}});
    assert_string_equal(sp_result_name(sp_counts_deciding(&after, &record.rules)->result).text, c->result);
}

static void stones_that_are_listed_alive_are_not_hunted_down(void **state)
{
    (void)state;
    sp_record record = record_of(test_arena(), "japanese",
                                 ". . X O O O . . . /"
                                 ". . X O . O . . . /"
                                 ". . X O X O . . . /"
                                 ". . X O X O . . . /"
                                 ". . X O . O . . .",
                                 "");
    record.to_play = SP_WHITE;
    sp_finish finish = finish_of(game_of(test_arena(), &record), &(sp_points){{0}});
    assert_false(finish.is_midgame);
    assert_int_equal(finish.move_count, 0);
}

static void a_game_that_stopped_in_the_opening_is_not_played_out(void **state)
{
    (void)state;
    sp_record record = record_of(test_arena(), "japanese", ".", "");
    sp_board_init(&record.board, 19, 19);
    sp_game *game = game_of(test_arena(), &record);
    play_legally(game, sp_point_at(3, 3));
    play_legally(game, sp_point_at(15, 15));
    sp_finish finish = finish_of(game, &(sp_points){{0}});
    assert_true(finish.is_midgame);
    assert_int_equal(finish.move_count, 0);
    assert_int_equal(sp_points_count(&finish.open), 359);
    assert_true(finish.swing >= 2 * 359);
}

static sp_game *crowded_game(uint64_t *seed, const char *rules)
{
    sp_record record = record_of(test_arena(), rules, ".", "");
    /* Drawn apart from the width, since compilers differ in which argument they work out first. */
    int height = 2 + (int)(sp_random(seed) % 6);
    sp_board_init(&record.board, 1 + (int)(sp_random(seed) % 7), height);
    sp_game *game = game_of(test_arena(), &record);
    int area = record.board.width * record.board.height;
    for (int left = area * 3 / 4 + (int)(sp_random(seed) % (unsigned)area); left > 0; left--)
        play_legally(game, random_legal_point(seed, game, sp_board_all(&record.board)));
    return game;
}

/* The positions are nonsense and so are their dead lists, which is what a caller may send. */
static void the_moves_are_legal_repeatable_and_lead_to_the_ending(void **state)
{
    (void)state;
    static const char *const RULES[] = {"japanese", "chinese", "aga", "new-zealand"};
    uint64_t seed = 1;
    size_t moves = 0;
    for (int i = 0; i < 200; i++) {
        sp_game *game = crowded_game(&seed, RULES[i % SP_COUNT(RULES)]);
        sp_points dead = random_chains(&seed, sp_game_state(game)->board, 3);
        sp_finish finish = finish_of(game, &dead), again = finish_of(game, &dead);
        assert_int_equal(again.move_count, finish.move_count);
        for (size_t j = 0; j < finish.move_count; j++) {
            assert_int_equal(finish.moves[j].color, sp_game_state(game)->to_play);
            assert_int_equal(finish.moves[j].point, again.moves[j].point);
            play_legally(game, finish.moves[j].point);
        }
        sp_ending replayed;
        sp_ending_of(&replayed, game, &finish.ending.dead);
        assert_memory_equal(&replayed.board, &finish.ending.board, sizeof replayed.board);
        assert_memory_equal(replayed.captures, finish.ending.captures, sizeof replayed.captures);
        assert_memory_equal(replayed.pass_stones, finish.ending.pass_stones, sizeof replayed.pass_stones);
        assert_points_equal(&replayed.board, sp_board_chains(&replayed.board, &replayed.dead), replayed.dead);
        moves += finish.move_count;
    }
    assert_true(moves > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stones_that_are_listed_alive_are_not_hunted_down),
        cmocka_unit_test(a_game_that_stopped_in_the_opening_is_not_played_out),
        cmocka_unit_test(the_moves_are_legal_repeatable_and_lead_to_the_ending),
    };
    return RUN_CASES(CASES, finishes_the_board) + cmocka_run_group_tests(tests, NULL, NULL);
}
