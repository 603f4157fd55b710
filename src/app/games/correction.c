#include "app/games/correction.h"

#include <stdio.h>

#include "app/games/changes.h"

bool sp_games_draft_correction(sp_game_change *out, const sp_call *call, const sp_id *game,
                               const sp_id *ruling, sp_outcome outcome, sp_points dead, sp_error *err)
{
    sp_game_row row;
    if (!sp_games_find(&row, call, game->text, err))
        return false;
    sp_decision decision = {.event_count = 1, .standing.phase = SP_PHASE_FINISHED};
    sp_event *corrected = decision.events;
    *corrected = (sp_event){.type = SP_EVENT_CORRECTED,
                            .at = sp_now_ms(),
                            .actor = sp_actor_of(call->caller, SP_EMPTY),
                            .outcome = {outcome.result, outcome.certain, SP_EMPTY},
                            .points = dead};
    snprintf(corrected->ruling, sizeof corrected->ruling, "%s", ruling->text);
    return sp_game_change_of(out, &row, row.version, &decision, call->arena, err);
}
