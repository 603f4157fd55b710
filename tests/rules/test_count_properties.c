/* What must hold of the counts of any game, on seeded random ones. */
#include "base/numbers.h"
#include "rules/seki.h"
#include "shinpan/count.h"
#include "support/games.h"

enum { GAMES = 300 };

static sp_game *random_game(uint64_t *seed, const char *rules, int handicap, bool with_passes)
{
    sp_record record = record_of(test_arena(), rules, ".", "");
    sp_board_init(&record.board, 4 + (int)(sp_random(seed) % 5), 4 + (int)(sp_random(seed) % 5));
    record.has_komi = true;
    record.handicap = handicap;
    record.placement = SP_PLACE_FREE;
    sp_game *game = game_of(test_arena(), &record);
    const sp_state *state = sp_game_state(game);
    int area = record.board.width * record.board.height;
    for (int left = area / 2 + (int)(sp_random(seed) % (unsigned)area); left > 0; left--) {
        bool passes = with_passes && !state->stones_to_place && sp_random(seed) % 8 == 0;
        play_legally(game, passes ? SP_PASS : random_legal_point(seed, game, sp_board_all(state->board)));
    }
    return game;
}

enum { MIRROR = 1, FLIP = 2, TRANSPOSE = 4, SWAP_COLORS = 8, SYMMETRIES = 16 };

static sp_point moved_point(const sp_board *board, sp_point point, int symmetry)
{
    int x = symmetry & MIRROR ? board->width - 1 - sp_point_x(point) : sp_point_x(point);
    int y = symmetry & FLIP ? board->height - 1 - sp_point_y(point) : sp_point_y(point);
    return symmetry & TRANSPOSE ? sp_point_at(y, x) : sp_point_at(x, y);
}

static sp_points moved_points(const sp_board *board, sp_points points, int symmetry)
{
    sp_points moved = {{0}};
    SP_EACH_POINT (point, &points)
        sp_points_add(&moved, moved_point(board, point, symmetry));
    return moved;
}

static sp_color moved_color(sp_color color, int symmetry)
{
    return symmetry & SWAP_COLORS ? sp_opponent(color) : color;
}

static sp_ending moved_ending(const sp_ending *ending, int symmetry)
{
    const sp_board *board = &ending->board;
    sp_ending moved = {.dead = moved_points(board, ending->dead, symmetry)};
    bool transposes = symmetry & TRANSPOSE;
    sp_board_init(&moved.board, transposes ? board->height : board->width,
                  transposes ? board->width : board->height);
    SP_EACH_COLOR (color) {
        moved.captures[moved_color(color, symmetry)] = ending->captures[color];
        sp_points stones = moved_points(board, sp_board_points(board, color), symmetry);
        SP_EACH_POINT (stone, &stones)
            moved.board.at[stone] = (uint8_t)moved_color(color, symmetry);
    }
    return moved;
}

static void the_counts_move_with_the_board_and_the_colors(void **state)
{
    (void)state;
    uint64_t seed = 1;
    int sekis = 0, false_eyes = 0;
    for (int i = 0; i < GAMES; i++) {
        const sp_game *game = random_game(&seed, "japanese", 0, true);
        const sp_state *now = sp_game_state(game);
        sp_points dead = random_chains(&seed, now->board, 4);
        sp_counts counts = counts_of(game, dead), other;
        sekis += sp_points_any(counts.seki);
        false_eyes += sp_points_any(counts.false_eyes);
        sp_ending ending;
        sp_ending_of(&ending, game, &dead);
        for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
            sp_ending moved = moved_ending(&ending, symmetry);
            sp_count_both(&other, &moved, now->terms);
            int sign = symmetry & SWAP_COLORS ? -1 : 1;
            assert_points_equal(&moved.board, other.seki, moved_points(now->board, counts.seki, symmetry));
            assert_points_equal(&moved.board, other.area.owned[moved_color(SP_BLACK, symmetry)],
                                moved_points(now->board, counts.area.owned[SP_BLACK], symmetry));
            assert_int_equal(sp_result_lead(other.area.result), sign * sp_result_lead(counts.area.result));
            assert_int_equal(sp_result_lead(other.territory.result),
                             sign * sp_result_lead(counts.territory.result));
        }
    }
    assert_true(sekis > 10 && false_eyes > 10);
}

/* False if a pass came first or a neutral point is left. */
static bool fill_neutral_points(uint64_t *seed, sp_game *game)
{
    const sp_state *state = sp_game_state(game);
    for (;;) {
        sp_division division;
        sp_divide(&division, state->board, &(sp_points){{0}});
        sp_point point = random_legal_point(seed, game, division.neutral);
        if (!point)
            return !sp_points_any(division.neutral) && !state->passes[SP_BLACK] && !state->passes[SP_WHITE];
        play_legally(game, point);
    }
}

static void the_simple_counts_differ_only_by_blacks_extra_stone(void **state)
{
    (void)state;
    uint64_t seed = 2;
    int seen[2] = {0};
    for (int i = 0; i < GAMES; i++) {
        sp_game *game = random_game(&seed, i % 2 ? "simple-area" : "simple-territory", 0, false);
        if (!fill_neutral_points(&seed, game))
            continue;
        int extra_stone = sp_game_state(game)->move_count % 2;
        play_legally(game, SP_PASS);
        play_legally(game, SP_PASS);
        sp_counts counts = counts_of(game, (sp_points){{0}});
        assert_int_equal(sp_result_lead(counts.area.result) - sp_result_lead(counts.territory.result),
                         2 * extra_stone);
        seen[extra_stone]++;
    }
    assert_true(seen[0] > 20 && seen[1] > 20);
}

static void the_two_aga_counts_agree(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < GAMES; i++) {
        const sp_game *game = random_game(&seed, "aga", i % 5, true);
        sp_counts counts = counts_of(game, random_chains(&seed, sp_game_state(game)->board, 4));
        assert_int_equal(sp_result_lead(counts.area.result), sp_result_lead(counts.territory.result));
    }
}

static void the_half_count_and_the_filled_board_give_the_same_margins(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < GAMES; i++) {
        const sp_game *game = random_game(&seed, i % 2 ? "chinese" : "aga", i % 5, true);
        sp_counts counts = counts_of(game, random_chains(&seed, sp_game_state(game)->board, 4));
        const sp_tally *sides = counts.territory.sides;
        assert_int_equal(counts.half_count.black - counts.half_count.par, sp_result_lead(counts.area.result));
        assert_int_equal(sides[SP_BLACK].filled_in - sides[SP_WHITE].filled_in,
                         sp_result_lead(counts.territory.result));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_counts_move_with_the_board_and_the_colors),
        cmocka_unit_test(the_simple_counts_differ_only_by_blacks_extra_stone),
        cmocka_unit_test(the_two_aga_counts_agree),
        cmocka_unit_test(the_half_count_and_the_filled_board_give_the_same_margins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
