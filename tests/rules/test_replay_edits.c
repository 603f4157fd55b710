/* Stones set by hand between moves, omitted passes, and going back. */
#include <string.h>

#include "base/numbers.h"
#include "rules/points.h"
#include "shinpan/formats.h"
#include "shinpan/referee.h"
#include "support/support.h"

static sp_error err;

static bool validate(sp_validation *out, const char *sgf)
{
    sp_query query = {0};
    assert_true(
        sp_record_read(&query.record, test_arena(), (sp_source){.bytes = sp_text_of(sgf)}, NULL, &err));
    return sp_referee_validate(out, test_arena(), &query, &err);
}

#define KO "(;SZ[4:3]RU[Chinese]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb]"

static const struct edit_case {
    const char *name, *sgf, *board;
    int illegal_move, black_captures;
} EDITS[] = {
    {"added stones stay", "(;SZ[3:1];B[aa];AW[ca];B[])", "X . O", 0, 0},
    {"a lifted stone is no prisoner, and its point is free", "(;SZ[3:1];B[aa];W[ca];AE[ca];B[ba])", "X X .",
     0, 0},
    {"an added stone can be captured", "(;SZ[3:1];B[];AW[aa];B[ba])", ". X .", 0, 1},
    {"or be in the way", "(;SZ[3:1];B[aa];AB[ba];W[ba])", "X X .", 2, 0},
    {"an edit lifts a ko ban", KO ";AW[da];W[bb])", ". X O O / X O . O / . X O .", 0, 1},
    {"edits after an illegal move are not made", "(;SZ[3:1];B[aa];W[aa];AW[ca];B[])", "X . .", 2, 0},
};

static void replays_edits(void **state)
{
    const struct edit_case *c = *state;
    sp_validation validation;
    assert_true(validate(&validation, c->sgf));
    sp_board board = board_of(c->board, NULL);
    assert_memory_equal(validation.state->board, &board, sizeof board);
    assert_int_equal(validation.violation_count ? validation.violations[0].move_number : 0, c->illegal_move);
    assert_int_equal(validation.state->captures[SP_BLACK], c->black_captures);
    assert_int_equal(validation.state->omitted_passes[SP_WHITE], 0);
}

static void an_edit_may_not_smother_a_chain(void **state)
{
    (void)state;
    sp_validation validation;
    assert_false(validate(&validation, "(;SZ[3:1];B[aa];AW[ba];B[])"));
    assert_non_null(strstr(err.message, "after move 1 leave the chain at A1 with no liberty"));
}

static void an_omitted_pass_gives_its_stone(void **state)
{
    (void)state;
    sp_validation validation;
    assert_true(validate(&validation, "(;SZ[5];B[aa];B[bb];W[];B[];B[cc])"));
    assert_int_equal(validation.state->passes[SP_WHITE], 3);
    assert_int_equal(validation.state->omitted_passes[SP_WHITE], 2);
    assert_int_equal(validation.state->passes[SP_BLACK], 1);
}

static sp_game *forced(const sp_terms *terms, const sp_move *moves, int count)
{
    sp_game *game = NULL;
    assert_true(sp_game_new(&game, test_arena(), terms, 0, &err));
    for (int i = 0; i < count; i++)
        assert_true(sp_game_force(game, moves[i], &err) || err.code == SP_E_BAD_SETUP);
    return game;
}

static void assert_same_game(const sp_game *got, const sp_game *wanted)
{
    const sp_state *a = sp_game_state(got), *b = sp_game_state(wanted);
    assert_memory_equal(a->board, b->board, sizeof *a->board);
    size_t counts = offsetof(sp_state, move_count);
    assert_memory_equal(&a->move_count, &b->move_count,
                        offsetof(sp_state, first_capture_move) + sizeof(int) - counts);
    sp_points all = sp_board_all(a->board);
    SP_EACH_POINT (point, &all)
        SP_EACH_COLOR (color) {
            sp_move move = {point, (uint8_t)color, true};
            sp_judgement first = sp_game_judge(got, move), second = sp_game_judge(wanted, move);
            assert_memory_equal(&first, &second, sizeof first);
        }
}

/* On so small a board, random moves are full of captures, suicides and repetitions. */
static void going_back_equals_never_having_played(void **state)
{
    (void)state;
    enum { GAMES = 40, MOVES = 40 };
    for (uint64_t seed = 0, turn = 0; seed < GAMES; seed++) {
        sp_record record = record_of(test_arena(), seed % 2 ? "new-zealand" : "ing", "... / ...", "");
        record.handicap = (int)(seed % 3);
        record.placement = SP_PLACE_FREE;
        for (int i = 0; i < MOVES; i++) {
            uint64_t dice = sp_mix(++turn);
            sp_point point = sp_point_at((int)(dice % 3), (int)(dice / 3 % 2));
            sp_move move = {dice / 8 % 6 ? point : SP_PASS, (uint8_t)(dice / 64 % 3), false};
            assert_true(sp_record_add_move(&record, test_arena(), move, &err));
            if (dice / 256 % 9 == 0)
                assert_true(
                    sp_record_add_edit(&record, test_arena(), point, (sp_color)(dice / 4096 % 3), &err));
        }
        sp_terms terms;
        assert_true(sp_terms_of(&terms, &record.warnings, test_arena(), &record, &err));
        sp_game *game = forced(&terms, record.moves, MOVES);
        for (int count = MOVES; count >= 0; count -= 1 + (int)(seed % 2)) {
            sp_game_rewind(game, count);
            assert_same_game(game, forced(&terms, record.moves, count));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_edit_may_not_smother_a_chain),
                                       cmocka_unit_test(an_omitted_pass_gives_its_stone),
                                       cmocka_unit_test(going_back_equals_never_having_played)};
    return RUN_CASES(EDITS, replays_edits) + cmocka_run_group_tests(tests, NULL, NULL);
}
