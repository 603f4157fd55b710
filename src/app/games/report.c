/* A stored game as a record or a diagram shows it. */
#include "app/games/games.h"
#include "app/players.h"

/* As KGS and OGS write them. */
static const char *describe_overtime(const sp_time_control *control, sp_arena *arena)
{
    double period = (double)control->period / 1000;
    switch (control->system) {
    case SP_TIME_SIMPLE:
        return sp_arena_format(arena, "%.11g simple", period);
    case SP_TIME_FISCHER:
        return sp_arena_format(arena, "%.11g fischer", (double)control->increment / 1000);
    case SP_TIME_BYOYOMI:
        return sp_arena_format(arena, "%dx%.11g byo-yomi", control->count, period);
    case SP_TIME_CANADIAN:
        return sp_arena_format(arena, "%d/%.11g Canadian", control->count, period);
    case SP_TIME_NONE:
    case SP_TIME_ABSOLUTE:
        break;
    }
    return NULL;
}

static bool record_clocks(sp_record *record, const sp_match *match, sp_arena *arena, sp_error *err)
{
    const sp_time_control *control = &match->conditions.control;
    sp_time_left *left = SP_NEW(arena, sp_time_left, match->timed_moves + 1);
    if (!left)
        return sp_fail_memory(err);
    for (int i = 0; i < match->timed_moves; i++) {
        sp_clock clock = match->clock_after[i];
        left[i] = clock.main ? (sp_time_left){clock.main, 0} : (sp_time_left){clock.period, clock.count};
    }
    record->has_time = control->system != SP_TIME_NONE;
    record->main_time_ms = control->main;
    record->overtime = describe_overtime(control, arena);
    record->time_left = left;
    record->time_left_count = (size_t)match->timed_moves;
    return true;
}

bool sp_games_report(sp_report *out, sp_stored_game *game, int move_count, sp_arena *arena, sp_error *err)
{
    const sp_match *match = &game->match;
    sp_record *record = SP_NEW(arena, sp_record, 1);
    sp_score *score = SP_NEW(arena, sp_score, 1);
    if (!record || !score)
        return sp_fail_memory(err);
    *out = (sp_report){.game = match->game, .record = record};
    sp_players_of(record->players, &game->row.personal);
    record->date = sp_arena_format(arena, "%.10s", sp_timestamp_of(match->origin.at).text);
    if (!record_clocks(record, match, arena, err))
        return false;
    if (move_count < match->state->move_count) {
        sp_game_rewind(match->game, move_count);
        return true;
    }
    sp_result result = record->result = match->finish.outcome.result;
    if (match->phase != SP_PHASE_MARKING && result.reason != SP_REASON_COUNT)
        return true;
    if (!sp_match_score(score, match, arena, err))
        return false;
    out->dead = score->dead;
    /* A count that is not the game's result is never shown as if it were. */
    if (result.reason == SP_REASON_COUNT && sp_result_lead(result) == sp_result_lead(score->result))
        out->score = score;
    return true;
}
