#include "finish/tactics.h"
#include "support/games.h"

static sp_tactics tactics;

/* The marked black stones are guarded, and White moves first against the one at `victim`. */
static const struct attack_case {
    const char *name, *diagram, *victim, *moves; /* any of these wins; none if the stone is safe */
} CASES[] = {
    {"atari", ". O . / O x O / . . .", "B2", "B1"},
    {"a ladder",
     ". . . . . . /"
     ". . . . . . /"
     ". . . . . . /"
     "O . . . . . /"
     "O x . . . . /"
     ". O O . . .",
     "B2", "B3 C2"},
    {"a broken ladder",
     ". . . . . . . /"
     ". . . . X X . /"
     "X X X X X X . /"
     "O . . X . . . /"
     "O x . X . . . /"
     ". O O X . . .",
     "B2", ""},
    {"a double atari",
     ". . O . . . /"
     ". O x . . . /"
     "O x . . . . /"
     ". O . . . . /"
     ". . . . . .",
     "C4", "C3 D4"},
    {"a stone that would snap back is not in danger",
     ". x O X . . /"
     "O O O X . . /"
     "X X X X . .",
     "B3", ""},
    {"a ko counts as a capture",
     ". X O . . /"
     "X . x O . /"
     ". X O . .",
     "C2", "B2"},
    {"two eyes", ". x . x O / x x x x O / O O O O O", "B3", ""},
};

static void set_up(const sp_board *board, const sp_points *guarded)
{
    sp_tactics_init(&tactics);
    sp_tactics_board_init(&tactics.board, board);
    SP_EACH_POINT (stone, guarded)
        sp_tactics_flag(&tactics.board, stone, SP_GUARDED, true);
}

static void finds_the_attack(void **state)
{
    const struct attack_case *c = *state;
    sp_points guarded;
    sp_board board = board_of(c->diagram, &guarded);
    set_up(&board, &guarded);
    sp_points victim = points_of(&board, c->victim), wanted = points_of(&board, c->moves);
    for (int asked = 0; asked < 2; asked++) {
        sp_point move = sp_tactics_attack(&tactics, sp_points_first(&victim), SP_READ_FULLY).move;
        if (move ? !sp_points_has(&wanted, move) : sp_points_any(wanted))
            fail_msg("the attack found is %s", sp_point_name(&board, move).text);
        assert_memory_equal(&tactics.board.board, &board, sizeof board);
    }
}

static void a_quiet_attack_is_found_only_by_a_full_reading(void **state)
{
    (void)state;
    sp_points guarded;
    sp_board board = board_of(". . . . . . . /"
                              ". . . . . . . /"
                              ". . . . . X . /"
                              ". . . . X . . /"
                              ". O . . . . . /"
                              "O O . . X . . /"
                              "O O x . . . . /"
                              ". O O O O . .",
                              &guarded);
    set_up(&board, &guarded);
    sp_point victim = sp_points_first(&guarded);
    assert_int_equal(sp_tactics_attack(&tactics, victim, SP_READ_ATARIS).move, SP_PASS);
    assert_int_not_equal(sp_tactics_attack(&tactics, victim, SP_READ_FULLY).move, SP_PASS);
}

static void assert_stands_as(const sp_state *state)
{
    const sp_tactics_board *board = &tactics.board;
    assert_memory_equal(&board->board, state->board, sizeof *state->board);
    assert_memory_equal(board->captures, state->captures, sizeof state->captures);
    sp_points stones = sp_board_stones(state->board), empty = sp_board_points(state->board, SP_EMPTY);
    SP_EACH_POINT (stone, &stones) {
        sp_points seed = sp_points_of(stone), chain = sp_board_chains(state->board, &seed), listed = {{0}};
        sp_point liberties[SP_POINTS];
        for (int i = sp_chain_liberties(liberties, SP_POINTS, board, stone); i--;)
            sp_points_add(&listed, liberties[i]);
        assert_points_equal(state->board, listed, sp_points_and(sp_points_around(chain), empty));
        assert_points_equal(state->board, sp_chain_stones(board, stone), chain);
        assert_int_equal(sp_chain_at(board, stone)->size, sp_points_count(&chain));
    }
}

static void the_board_follows_a_random_game_forwards_and_back(void **state)
{
    (void)state;
    enum { MOVES = 200 };
    uint64_t seed = 1;
    sp_record record =
        record_of(test_arena(), "japanese", ". . . . . . / . . . . . . / . . X O . . / . . . . . .", "");
    sp_game *game = game_of(test_arena(), &record);
    const sp_state *now = sp_game_state(game);
    sp_tactics_board_init(&tactics.board, now->board);
    int trail_lengths[MOVES];
    for (int i = 0; i < MOVES; i++) {
        trail_lengths[i] = tactics.board.trail_length;
        sp_point point = random_legal_point(&seed, game, sp_board_all(now->board));
        assert_false(sp_tactics_retakes_ko(&tactics.board, point, now->to_play));
        assert_true(sp_tactics_play(&tactics.board, point, now->to_play));
        play_legally(game, point);
        assert_stands_as(now);
    }
    for (int i = MOVES; i--;) {
        sp_tactics_undo(&tactics.board, trail_lengths[i]);
        sp_game_rewind(game, i);
        assert_stands_as(now);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quiet_attack_is_found_only_by_a_full_reading),
        cmocka_unit_test(the_board_follows_a_random_game_forwards_and_back),
    };
    return RUN_CASES(CASES, finds_the_attack) + cmocka_run_group_tests(tests, NULL, NULL);
}
