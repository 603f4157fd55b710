/* Replay against a deliberately naive referee that keeps every board, on seeded random games. */
#include <string.h>

#include "base/numbers.h"
#include "rules/points.h"
#include "shinpan/game.h"
#include "support/support.h"

enum { SIDE = 5, MOVES = 150, GAMES = 120 };

typedef struct grid {
    uint8_t at[SIDE][SIDE];
} grid;

typedef struct naive_game {
    sp_rules rules;
    int width, height, count, captures[SP_COLORS];
    grid boards[MOVES + 1]; /* after each move; Black makes the odd ones */
    bool passed[MOVES + 1];
} naive_game;

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool reaches_liberty(const naive_game *game, const grid *board, grid *chain, int x, int y, int color)
{
    if (x < 0 || y < 0 || x >= game->width || y >= game->height || chain->at[x][y])
        return false;
    if (board->at[x][y] != color)
        return board->at[x][y] == SP_EMPTY;
    chain->at[x][y] = 1;
    return reaches_liberty(game, board, chain, x + 1, y, color) ||
           reaches_liberty(game, board, chain, x - 1, y, color) ||
           reaches_liberty(game, board, chain, x, y + 1, color) ||
           reaches_liberty(game, board, chain, x, y - 1, color);
}

static int clear_smothered(const naive_game *game, grid *board, int color)
{
    grid before = *board;
    int count = 0;
    for (int x = 0; x < SIDE; x++) {
        for (int y = 0; y < SIDE; y++) {
            if (before.at[x][y] == color && !reaches_liberty(game, &before, &(grid){{{0}}}, x, y, color)) {
                board->at[x][y] = SP_EMPTY;
                count++;
            }
        }
    }
    return count;
}

static bool rule_counts_board(const naive_game *game, int earlier)
{
    bool same_mover = (game->count + 1 - earlier) % 2 == 0;
    return game->rules.ko == SP_KO_POSITIONAL || (game->rules.ko == SP_KO_SITUATIONAL && same_mover) ||
           (game->rules.ko == SP_KO_NATURAL_SITUATIONAL && same_mover && !game->passed[earlier]);
}

static sp_legality naive_play(naive_game *game, int x, int y, bool keep)
{
    sp_color color = game->count % 2 ? SP_WHITE : SP_BLACK;
    grid board = game->boards[game->count];
    if (board.at[x][y])
        return SP_ILLEGAL_OCCUPIED;
    board.at[x][y] = (uint8_t)color;
    int taken = clear_smothered(game, &board, sp_opponent(color)),
        lost = clear_smothered(game, &board, color);
    if (lost && !game->rules.suicide)
        return SP_ILLEGAL_SUICIDE;
    if (taken && game->count && memcmp(&board, &game->boards[game->count - 1], sizeof board) == 0 &&
        !game->passed[game->count])
        return SP_ILLEGAL_KO;
    for (int earlier = 0; earlier <= game->count; earlier++)
        if (memcmp(&board, &game->boards[earlier], sizeof board) == 0 && rule_counts_board(game, earlier))
            return SP_ILLEGAL_SUPERKO;
    if (keep) {
        game->boards[++game->count] = board;
        game->captures[color] += taken;
        game->captures[sp_opponent(color)] += lost;
    }
    return SP_LEGAL;
}

static void assert_same_position(naive_game *naive, const sp_game *game)
{
    const sp_state *state = sp_game_state(game);
    sp_points forbidden = sp_game_forbidden(game, state->to_play);
    for (int x = 0; x < naive->width; x++) {
        for (int y = 0; y < naive->height; y++) {
            sp_legality legality = naive_play(naive, x, y, false);
            assert_int_equal(state->board->at[sp_point_at(x, y)], naive->boards[naive->count].at[x][y]);
            assert_int_equal(sp_points_has(&forbidden, sp_point_at(x, y)), legality > SP_ILLEGAL_OCCUPIED);
        }
    }
    assert_memory_equal(state->captures, naive->captures, sizeof naive->captures);
}

static void play_both(int seen[], sp_rules rules, uint64_t *seed)
{
    naive_game naive = {
        .rules = rules, .width = 1 + (int)(sp_random(seed) % SIDE), .height = 1 + (int)(sp_random(seed) % 4)};
    sp_terms terms = {.rules = rules, .to_play = SP_BLACK};
    sp_board_init(&terms.board, naive.width, naive.height);
    sp_game *game = NULL;
    sp_error err;
    assert_true(sp_game_new(&game, test_arena(), &terms, 0, &err));
    for (int attempt = 0; attempt < MOVES; attempt++) {
        int x = (int)(sp_random(seed) % SIDE) % naive.width, y = (int)(sp_random(seed) % SIDE) % naive.height;
        bool passes = sp_random(seed) % 10 == 0;
        sp_judgement judgement;
        assert_true(
            sp_game_play(&judgement, game, (sp_move){.point = passes ? SP_PASS : sp_point_at(x, y)}, &err));
        if (passes) {
            naive.count++;
            naive.boards[naive.count] = naive.boards[naive.count - 1];
            naive.passed[naive.count] = true;
        }
        assert_int_equal(judgement.legality, passes ? SP_LEGAL : naive_play(&naive, x, y, true));
        seen[judgement.legality]++;
        assert_same_position(&naive, game);
    }
}

static const struct rules_case {
    const char *name;
    sp_ko ko;
} KO_RULES[] = {{"simple ko", SP_KO_SIMPLE},
                {"positional superko", SP_KO_POSITIONAL},
                {"situational superko", SP_KO_SITUATIONAL},
                {"natural situational superko", SP_KO_NATURAL_SITUATIONAL}};

static void agrees_with_the_naive_referee(void **state)
{
    const struct rules_case *c = *state;
    uint64_t seed = c->ko;
    int seen[SP_ILLEGAL_SUPERKO + 1] = {0};
    for (int game = 0; game < GAMES; game++)
        play_both(seen, (sp_rules){.ko = c->ko, .suicide = game % 2}, &seed);
    assert_true(seen[SP_ILLEGAL_SUICIDE] > 0 && seen[SP_ILLEGAL_KO] > 0);
    assert_int_equal(seen[SP_ILLEGAL_SUPERKO] > 0, c->ko != SP_KO_SIMPLE);
}

int main(void)
{
    return RUN_CASES(KO_RULES, agrees_with_the_naive_referee);
}
