#include "support/games.h"

#include "base/numbers.h"
#include "rules/points.h"

static void play_move(sp_game *game, sp_move move)
{
    sp_judgement judgement;
    sp_error err;
    assert_true(sp_game_play(&judgement, game, move, &err));
    assert_int_equal(judgement.legality, SP_LEGAL);
}

sp_game *game_of(sp_arena *arena, const sp_record *record)
{
    sp_terms terms;
    sp_warnings warnings = {0};
    sp_game *game = NULL;
    sp_error err;
    assert_true(sp_terms_of(&terms, &warnings, arena, record, &err));
    assert_true(sp_game_new(&game, arena, &terms, record->move_count, &err));
    for (size_t i = 0; i < record->move_count; i++)
        play_move(game, record->moves[i]);
    return game;
}

void play_legally(sp_game *game, sp_point point)
{
    play_move(game, (sp_move){.point = point});
}

sp_counts counts_of(const sp_game *game, sp_points dead)
{
    sp_ending ending;
    sp_counts counts;
    sp_ending_of(&ending, game, &dead);
    sp_count_both(&counts, &ending, sp_game_state(game)->terms);
    return counts;
}

sp_point random_legal_point(uint64_t *seed, const sp_game *game, sp_points among)
{
    sp_point chosen = SP_PASS;
    unsigned count = 0;
    SP_EACH_POINT (point, &among)
        if (sp_game_judge(game, (sp_move){.point = point}).legality == SP_LEGAL &&
            sp_random(seed) % ++count == 0)
            chosen = point;
    return chosen;
}

sp_points random_chains(uint64_t *seed, const sp_board *board, unsigned odds)
{
    sp_points chosen = {{0}}, chain;
    SP_EACH_COLOR (color)
        for (sp_points rest = sp_board_points(board, color); sp_points_take_part(&chain, &rest);)
            if (sp_random(seed) % odds == 0)
                chosen = sp_points_or(chosen, chain);
    return chosen;
}
