/* The two steps of scoring a replayed game, for a ruling that revises the marks between them. */
#ifndef SP_REFEREE_SCORING_H
#define SP_REFEREE_SCORING_H

#include "shinpan/referee.h"

/* The whole chains that `marks` names. Fails with SP_E_BAD_DEAD if one is not a stone. */
SP_MUST_USE bool sp_marked_chains(sp_points *out, const sp_board *board, const sp_points *marks,
                                  sp_error *err);

/* Which stones are taken as dead, and on whose word. */
typedef struct sp_marks {
    sp_points dead; /* whole chains */
    sp_dead_source source;
    const sp_assessment *assessment; /* NULL unless the stones were assessed */
} sp_marks;

/* The marks that `query` asks for, on the last position of `state`. */
SP_MUST_USE bool sp_marks_of(sp_marks *out, sp_arena *arena, const sp_query *query, const sp_state *state,
                             sp_error *err);

/* Sets `assessment`, unless it is set already. */
SP_MUST_USE bool sp_marks_assess(sp_marks *marks, sp_arena *arena, const sp_state *state, sp_error *err);

SP_MUST_USE bool sp_score_make(sp_score *out, sp_arena *arena, const sp_query *query,
                               const sp_validation *replay, sp_marks marks, sp_error *err);

#endif
