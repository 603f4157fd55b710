/* Counts of a replayed game: as it is marked, and as it might be. */
#ifndef SP_REFEREE_COUNTING_H
#define SP_REFEREE_COUNTING_H

#include "shinpan/referee.h"

bool sp_stops_without_passes(const sp_move *moves, size_t count);

/* Starts a score: finishes the board where due, and counts it. Nothing is said yet of its certainty. */
SP_MUST_USE bool sp_count_game(sp_score *score, sp_arena *arena, const sp_validation *replay,
                               const sp_points *dead, sp_choice finish, sp_error *err);

/* Black's lead in half-points, by the count that decides. */
int sp_ending_lead(const sp_ending *ending, const sp_terms *terms);

/* The count with `stones` marked the other way, and the same finishing moves. */
sp_result sp_result_if_flipped(const sp_score *score, const sp_points *stones);

#endif
