#include "referee/counting.h"

#include "finish/finish.h"
#include "rules/points.h"
#include "rules/warnings.h"

bool sp_stops_without_passes(const sp_move *moves, size_t count)
{
    return count && (count < 2 || moves[count - 1].point != SP_PASS || moves[count - 2].point != SP_PASS);
}

bool sp_finishing_is_due(const sp_query *query, const sp_state *state)
{
    return query->finish == SP_UNSTATED ? sp_stops_without_passes(state->moves, (size_t)state->move_count)
                                        : query->finish == SP_YES;
}

bool sp_count_game(sp_score *out, sp_arena *arena, const sp_validation *replay, const sp_points *dead,
                   sp_color first, sp_error *err)
{
    const sp_state *state = replay->state;
    bool first_capture_wins = state->terms->rules.scoring == SP_SCORING_CAPTURE;
    sp_finish finish = {0};
    if (!first || first_capture_wins)
        sp_ending_of(&finish.ending, replay->game, dead);
    else if (!sp_finish_board(&finish, arena, replay->game, dead, first, err))
        return false;
    *out = (sp_score){.replay = *replay,
                      .dead = *dead,
                      .finishing_moves = finish.moves,
                      .finishing_move_count = finish.move_count,
                      .open = finish.open,
                      .swing = finish.swing,
                      .abandoned = finish.is_midgame,
                      .ending = finish.ending};
    sp_count_both(&out->counts, &out->ending, state->terms);
    out->result = sp_counts_deciding(&out->counts, &state->terms->rules)->result;
    if (first_capture_wins)
        out->result = (sp_result){state->first_capturer ? SP_REASON_CAPTURE : SP_REASON_PLAY_ON,
                                  state->first_capturer, 0};
    out->replay.warnings = (sp_warnings){0};
    return sp_warnings_append(&out->replay.warnings, arena, &replay->warnings, err);
}

sp_result sp_ending_result(const sp_ending *ending, const sp_terms *terms)
{
    sp_counts counts;
    sp_count_both(&counts, ending, terms);
    return sp_counts_deciding(&counts, &terms->rules)->result;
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
    return sp_ending_result(&ending, state->terms);
}
