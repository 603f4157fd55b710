/* The steps of scoring, for a ruling that counts one replayed game in several ways. Each step reads what the
 * steps before it left in the score. A score may be copied between steps, but only one copy may gain
 * warnings. */
#ifndef SP_REFEREE_SCORING_H
#define SP_REFEREE_SCORING_H

#include "shinpan/referee.h"

/* The whole chains that `marks` names. Fails with SP_E_BAD_DEAD if one is not a stone. */
SP_MUST_USE bool sp_marked_chains(sp_points *out, const sp_board *board, const sp_points *marks,
                                  sp_error *err);

/* Sets `assessment` from `replay`, unless it is set already. */
SP_MUST_USE bool sp_score_assess(sp_score *score, sp_arena *arena, sp_error *err);

/* Sets `dead` and `dead_source` as the query asks. */
SP_MUST_USE bool sp_score_settle_dead(sp_score *score, sp_arena *arena, const sp_query *query, sp_error *err);

/* Sets `finishing_moves`, `open`, `swing`, `ending`, `counts` and `result` from `replay` and `dead`. */
SP_MUST_USE bool sp_score_count(sp_score *score, sp_arena *arena, sp_choice finish, sp_error *err);

/* Black's lead in half-points, by the count that decides. */
int sp_ending_lead(const sp_ending *ending, const sp_terms *terms);

/* The count with `stones` marked the other way, and the same finishing moves. */
sp_result sp_result_if_flipped(const sp_score *score, const sp_points *stones);

/* Sets `doubtful` and `certain`, and warns of what looks wrong with the list or the position. */
SP_MUST_USE bool sp_score_weigh(sp_score *score, sp_arena *arena, const sp_query *query, sp_error *err);

#endif
