#include "referee/counting.h"

#include "finish/finish.h"
#include "rules/points.h"

bool sp_stops_without_passes(const sp_move *moves, size_t count)
{
    return count && (count < 2 || moves[count - 1].point != SP_PASS || moves[count - 2].point != SP_PASS);
}

/* Sets `ending` and all that is said of finishing. A game that stopped in the middle is left as it stands. */
static bool finish_if_due(sp_score *score, sp_arena *arena, sp_choice choice, sp_error *err)
{
    const sp_state *state = score->replay.state;
    bool is_due = choice == SP_UNSTATED ? sp_stops_without_passes(state->moves, (size_t)state->move_count)
                                        : choice == SP_YES;
    sp_finish finish = {0};
    if (!is_due || state->terms->rules.scoring == SP_SCORING_CAPTURE)
        sp_ending_of(&finish.ending, score->replay.game, &score->dead);
    else if (!sp_finish_board(&finish, arena, score->replay.game, &score->dead, err))
        return false;
    score->ending = finish.ending;
    score->finishing_moves = finish.moves;
    score->finishing_move_count = finish.move_count;
    score->open = finish.open;
    score->swing = finish.swing;
    score->abandoned = finish.is_midgame;
    return true;
}

bool sp_count_game(sp_score *score, sp_arena *arena, const sp_validation *replay, const sp_points *dead,
                   sp_choice finish, sp_error *err)
{
    *score = (sp_score){.replay = *replay, .dead = *dead};
    score->replay.warnings = (sp_warnings){0};
    const sp_state *state = replay->state;
    const sp_rules *rules = &state->terms->rules;
    if (!sp_warnings_append(&score->replay.warnings, arena, &replay->warnings, err) ||
        !finish_if_due(score, arena, finish, err))
        return false;
    sp_count_both(&score->counts, &score->ending, state->terms);
    score->result = sp_counts_deciding(&score->counts, rules)->result;
    if (rules->scoring == SP_SCORING_CAPTURE)
        score->result = (sp_result){state->first_capturer ? SP_REASON_CAPTURE : SP_REASON_PLAY_ON,
                                    state->first_capturer, 0};
    return true;
}

int sp_ending_lead(const sp_ending *ending, const sp_terms *terms)
{
    sp_counts counts;
    sp_count_both(&counts, ending, terms);
    return sp_result_lead(sp_counts_deciding(&counts, &terms->rules)->result);
}

sp_result sp_result_if_flipped(const sp_score *score, const sp_points *stones)
{
    const sp_state *state = score->replay.state;
    sp_ending ending = score->ending;
    sp_points still_there = {{0}};
    SP_EACH_POINT (stone, stones)
        if (ending.board.at[stone] == state->board->at[stone])
            sp_points_add(&still_there, stone);
    ending.dead = sp_points_xor(ending.dead, sp_board_chains(&ending.board, &still_there));
    return sp_result_of_lead(sp_ending_lead(&ending, state->terms));
}
