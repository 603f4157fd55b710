#include "referee/doubts/doubts.h"
#include "referee/scoring.h"

static bool gather_doubts(sp_doubter *doubter)
{
    sp_score *score = doubter->score;
    if (score->result.reason == SP_REASON_PLAY_ON &&
        !SP_DOUBT(doubter, (sp_doubt){.code = SP_DOUBT_UNFINISHED},
                  "The first capture wins, and no stone has been captured."))
        return false;
    return sp_doubt_legality(&score->doubts, doubter->arena, &score->replay, doubter->err) &&
           sp_doubt_recorded_end(&score->doubts, doubter->arena, &doubter->query->record, score->result,
                                 doubter->err) &&
           (score->result.reason != SP_REASON_COUNT ||
            (sp_doubt_terms(doubter) && sp_doubt_borders(doubter) && sp_doubt_groups(doubter) &&
             (score->abandoned || sp_doubt_play(doubter))));
}

/* A list that was made after two passes is taken on trust, and costs no run of the model. */
static bool needs_assessment(const sp_query *query, const sp_state *state, const sp_marks *marks)
{
    if (!sp_all_stones_live(state))
        return marks->may_play_on && !marks->is_agreed;
    return marks->source == SP_DEAD_NONE && state->terms->rules.life_test == SP_LIFE_PLAY_ON &&
           state->terms->rules.scoring != SP_SCORING_CAPTURE && !query->game;
}

bool sp_score_make(sp_score *out, sp_arena *arena, const sp_query *query, const sp_validation *replay,
                   sp_marks marks, sp_error *err)
{
    const sp_state *state = replay->state;
    if (needs_assessment(query, state, &marks) && !sp_marks_assess(&marks, arena, state, err))
        return false;
    bool is_due = sp_finishing_is_due(query, state),
         is_midgame = marks.assessment && marks.assessment->is_midgame;
    if (!sp_count_game(out, arena, replay, &marks.dead, is_due && !is_midgame ? state->to_play : SP_EMPTY,
                       err))
        return false;
    out->abandoned |= is_due && is_midgame && out->result.reason == SP_REASON_COUNT;
    out->dead_source = marks.source;
    out->assessment = marks.assessment;
    if (!gather_doubts(&(sp_doubter){out, query, &marks, arena, err, {{0}}}))
        return false;
    out->certain = sp_doubts_weigh(&out->doubts, out->result);
    return true;
}

bool sp_replay_legal(sp_validation *out, sp_arena *arena, const sp_query *query, sp_error *err)
{
    if (!sp_referee_validate(out, arena, query, err))
        return false;
    if (!out->violation_count || query->continue_after_illegal)
        return true;
    sp_error_set(err, SP_E_ILLEGAL_MOVE,
                 "%s Correct it, or set `on_illegal` to `continue` to count regardless.",
                 sp_violation_message(out->violations, out->state->board).text);
    err->move_number = out->violations->move_number;
    return false;
}

bool sp_referee_score(sp_score *out, sp_arena *arena, const sp_query *query, sp_error *err)
{
    *out = (sp_score){0};
    if (!sp_replay_legal(&out->replay, arena, query, err))
        return false;
    sp_validation replay = out->replay;
    sp_marks marks;
    return sp_marks_of(&marks, arena, query, replay.state, err) &&
           sp_score_make(out, arena, query, &replay, marks, err);
}
