/* Single judgements that a player can check by eye. */
#include "rules/position.h"
#include "shinpan/referee.h"
#include "support/games.h"

#define KO      \
    ". X O . /" \
    "X O . O /" \
    ". X O ."
#define TRIPLE_KO       \
    ". O . O . O . O /" \
    "O O O O O O O O /" \
    "X X X X X X X X /" \
    "X . X O X O X X /" \
    "O X O . O . O O /" \
    "O O O O O O O O /" \
    "X X X X X X X X /" \
    "X . X . X . X ."
#define SEND_TWO  \
    ". . X . . /" \
    "O O X . . /" \
    ". X . X ."
#define CELL  \
    "O O . /" \
    ". O . /" \
    ". O ."

static const struct move_case {
    const char *name, *rules, *diagram, *moves;
    sp_legality last;
    int repeats_move;
} MOVES[] = {
    {"a point holds one stone", "japanese", "...", "B A1, W A1", SP_ILLEGAL_OCCUPIED, -1},
    {"the board ends at its width", "japanese", ".../...", "B D1", SP_ILLEGAL_OFF_BOARD, -1},
    {"and at its height", "japanese", ".../...", "B A3", SP_ILLEGAL_OFF_BOARD, -1},
    {"colours alternate", "japanese", ".../...", "B A1, B B1", SP_ILLEGAL_OUT_OF_TURN, -1},
    {"either colour resumes after two passes", "japanese", ".../...", "B pass, W pass, W A1", SP_LEGAL, -1},
    {"the only point of 1x1 is suicide", "chinese", ".", "A1", SP_ILLEGAL_SUICIDE, -1},
    {"a capture comes before suicide", "chinese",
     "X . . /"
     "O X . /"
     ". O X",
     "B A1", SP_LEGAL, -1},
    {"a ko may not be retaken at once", "japanese", KO, "B C2, W B2", SP_ILLEGAL_KO, 0},
    {"under superko that is still a ko", "chinese", KO, "B C2, W B2", SP_ILLEGAL_KO, 0},
    {"simple ko binds one move only", "japanese", KO, "B C2, W pass, B pass, W B2", SP_LEGAL, 0},
    {"passes lift no superko ban", "chinese", KO, "B C2, W pass, B pass, W B2", SP_ILLEGAL_SUPERKO, 0},
    {"a snapback is no ko", "japanese",
     "X X X X . /"
     "O O O X . /"
     ". . O X .",
     "B B1, W A1, B B1", SP_LEGAL, -1},
    {"Japanese rules forbid a suicide of two", "japanese", CELL, "B A1, W C1, B A2", SP_ILLEGAL_SUICIDE, -1},
    {"Ing rules allow it", "ing", CELL, "B A1, W C1, B A2", SP_LEGAL, -1},
    {"unless it restores the board", "ing", CELL, "B A1, W pass, B A2", SP_ILLEGAL_SUPERKO, 0},
    {"with the other side to move, that is a new situation", "new-zealand", CELL, "B A1, W pass, B A2",
     SP_LEGAL, 0},
    {"sending two and returning one repeats the position", "chinese", SEND_TWO, "B A1, W C1, B B1",
     SP_ILLEGAL_SUPERKO, 0},
    {"but not the situation", "aga", SEND_TWO, "B A1, W C1, B B1", SP_LEGAL, 0},
    {"a board left by passing is a situation", "aga", SEND_TWO, "B pass, W pass, B A1, W C1, B B1",
     SP_ILLEGAL_SUPERKO, 1},
    {"but not a natural one", "bga", SEND_TWO, "B pass, W pass, B A1, W C1, B B1", SP_LEGAL, 0},
    {"a triple ko repeats the situation", "aga", TRIPLE_KO, "B D4, W B5, B F4, W D5, B B4, W F5",
     SP_ILLEGAL_SUPERKO, 0},
    {"and is legal under simple ko", "korean", TRIPLE_KO, "B D4, W B5, B F4, W D5, B B4, W F5", SP_LEGAL, 0},
};

static void judges_last_move(void **state)
{
    const struct move_case *c = *state;
    sp_record record = record_of(test_arena(), c->rules, c->diagram, c->moves);
    sp_move last = record.moves[--record.move_count];
    sp_judgement judgement = sp_game_judge(game_of(test_arena(), &record), last);
    assert_int_equal(judgement.legality, c->last);
    assert_int_equal(judgement.repeats_move, c->repeats_move);
}

static void rewinding_restores_prisoners_and_the_ko(void **state)
{
    (void)state;
    sp_record record = record_of(test_arena(), "japanese", KO, "B C2, W pass, B B2");
    sp_game *game = game_of(test_arena(), &record);
    assert_points_equal(&record.board, sp_game_captured_by(game, 1), points_of(&record.board, "B2"));
    sp_game_rewind(game, 1);
    assert_points_equal(&record.board, sp_game_forbidden(game, SP_WHITE),
                        points_of(&record.board, "A3 B2 A1"));
    assert_int_equal(sp_game_state(game)->captures[SP_BLACK], 1);
    sp_game_rewind(game, 0);
    assert_int_equal(sp_game_state(game)->captures[SP_BLACK], 0);
}

static void a_long_cycle_is_reported_once(void **state)
{
    (void)state;
    sp_query query = {.record =
                          record_of(test_arena(), "japanese", TRIPLE_KO, "B D4 B5 F4 D5 B4 F5 D4 B5 F4")};
    sp_validation validation;
    sp_error err;
    assert_true(sp_referee_validate(&validation, test_arena(), &query, &err));
    assert_int_equal(validation.cycle_count, 1);
    assert_memory_equal(validation.cycles, (&(sp_cycle){6, 0, 9}), sizeof(sp_cycle));
}

static void a_game_stops_at_the_move_limit(void **state)
{
    (void)state;
    sp_record record = record_of(test_arena(), "japanese", "..", "");
    sp_game *game = game_of(test_arena(), &record);
    sp_error err;
    for (int i = 0; i < SP_MAX_MOVES; i++)
        assert_true(sp_game_force(game, (sp_move){0}, &err));
    assert_false(sp_game_force(game, (sp_move){0}, &err));
    assert_int_equal(err.code, SP_E_LIMIT);
}

/* Black stones on the upper rows whose hashes add up to `target`, by Gaussian elimination over its 64 bits.
 */
static sp_points stones_that_hash_to(uint64_t target)
{
    struct {
        uint64_t hash;
        sp_points stones;
    } basis[64] = {{0}}, row = {0};
    for (int i = 0; i <= 100; i++) {
        sp_point point = sp_point_at(i % 19, i / 19 * 2);
        row.hash = i < 100 ? sp_stone_hash(point, SP_BLACK) : target;
        row.stones = i < 100 ? sp_points_of(point) : (sp_points){{0}};
        while (row.hash && basis[__builtin_ctzll(row.hash)].hash) {
            row.stones = sp_points_xor(row.stones, basis[__builtin_ctzll(row.hash)].stones);
            row.hash ^= basis[__builtin_ctzll(row.hash)].hash;
        }
        if (row.hash)
            basis[__builtin_ctzll(row.hash)] = row;
    }
    assert_int_equal(row.hash, 0);
    return row.stones;
}

static void a_hash_collision_forfeits_nothing(void **state)
{
    (void)state;
    /* Black takes A1, builds a board whose hash A1 will bring back to the start's, and plays there. */
    sp_record record = record_of(test_arena(), "chinese", ".", "");
    sp_board_init(&record.board, 19, 19);
    sp_point corner = sp_point_at(0, 18);
    record.board.at[corner] = SP_WHITE;
    record.board.at[corner + 1] = SP_BLACK;
    sp_game *game = game_of(test_arena(), &record);
    sp_points stones = stones_that_hash_to(sp_stone_hash(corner, SP_WHITE) ^ sp_stone_hash(corner, SP_BLACK) ^
                                           sp_stone_hash(corner - SP_STRIDE, SP_BLACK));
    sp_points_add(&stones, corner - SP_STRIDE);
    sp_points_add(&stones, corner);
    SP_EACH_POINT (stone, &stones) {
        sp_judgement judgement;
        sp_error err;
        assert_true(sp_game_play(&judgement, game, (sp_move){stone, SP_BLACK, true}, &err));
        assert_int_equal(judgement.legality, SP_LEGAL);
    }
    sp_position start, end;
    sp_position_init(&start, &record.board);
    sp_position_init(&end, sp_game_state(game)->board);
    assert_int_equal(start.hash, end.hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(rewinding_restores_prisoners_and_the_ko),
                                       cmocka_unit_test(a_long_cycle_is_reported_once),
                                       cmocka_unit_test(a_game_stops_at_the_move_limit),
                                       cmocka_unit_test(a_hash_collision_forfeits_nothing)};
    return RUN_CASES(MOVES, judges_last_move) + cmocka_run_group_tests(tests, NULL, NULL);
}
