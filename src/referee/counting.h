/* Counts of a replayed game: as it is marked, and as it might be. */
#ifndef SP_REFEREE_COUNTING_H
#define SP_REFEREE_COUNTING_H

#include "shinpan/referee.h"

bool sp_stops_without_passes(const sp_move *moves, size_t count);

bool sp_finishing_is_due(const sp_query *query, const sp_state *state);

/* Starts a score, which has no doubts yet. The board is finished with `first` moving first, or for SP_EMPTY
 * is counted as it stands. A game that stopped in the middle is left as it stands too. */
SP_MUST_USE bool sp_count_game(sp_score *out, sp_arena *arena, const sp_validation *replay,
                               const sp_points *dead, sp_color first, sp_error *err);

/* By the count that decides. */
sp_result sp_ending_result(const sp_ending *ending, const sp_terms *terms);

/* The count with `stones` marked the other way, and the same finishing moves. */
sp_result sp_result_if_flipped(const sp_score *score, const sp_points *stones);

#endif
