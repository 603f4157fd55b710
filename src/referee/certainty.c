/* Whether the service stands behind the winner of a count, and the warnings that say why not. */
#include "life/benson.h"
#include "referee/scoring.h"
#include "rules/points.h"

bool sp_score_weigh(sp_score *score, sp_arena *arena, const sp_query *query, sp_error *err)
{
    const sp_state *state = score->replay.state;
    (void)query;
    sp_points proved =
        sp_points_or(sp_benson(state->board, SP_BLACK).alive, sp_benson(state->board, SP_WHITE).alive);
    proved = sp_points_and(proved, score->dead);
    score->certain =
        !sp_points_any(proved) && score->result.margin > 2 * sp_points_count(&score->counts.neutral);
    return !sp_points_any(proved) ||
           sp_warn(&score->replay.warnings, arena, err, "living_stones_marked_dead", &proved,
                   "these stones are marked dead but can never be captured");
}
