/* The score of a game that is replayed and marked, for a ruling that has revised the marks. */
#ifndef SP_REFEREE_SCORING_H
#define SP_REFEREE_SCORING_H

#include "referee/marks.h"

/* Replays the game, and fails with SP_E_ILLEGAL_MOVE unless it is legal or the query continues regardless. */
SP_MUST_USE bool sp_replay_legal(sp_validation *out, sp_arena *arena, const sp_query *query, sp_error *err);

SP_MUST_USE bool sp_score_make(sp_score *out, sp_arena *arena, const sp_query *query,
                               const sp_validation *replay, sp_marks marks, sp_error *err);

#endif
