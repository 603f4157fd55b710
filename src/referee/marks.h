/* Which stones are taken as dead, and on whose word. */
#ifndef SP_REFEREE_MARKS_H
#define SP_REFEREE_MARKS_H

#include "shinpan/referee.h"

typedef struct sp_marks {
    sp_points dead; /* whole chains */
    sp_dead_source source;
    const sp_assessment *assessment; /* NULL unless the stones were assessed */
    sp_points disputed;              /* stones on which the players differ */
    bool is_agreed;                  /* both players have stated this list, or a referee has */
    bool is_final;    /* they, or the rules, have also ended the game, however open the board */
    bool may_play_on; /* nobody has said that the board is to be counted as it stands, so later moves are
                         doubts */
} sp_marks;

/* The whole chains that `marks` names. Fails with SP_E_BAD_DEAD if one is not a stone. */
SP_MUST_USE bool sp_marked_chains(sp_points *out, const sp_board *board, const sp_points *marks,
                                  sp_error *err);

/* The marks that `query` asks for, on the last position of `state`. */
SP_MUST_USE bool sp_marks_of(sp_marks *out, sp_arena *arena, const sp_query *query, const sp_state *state,
                             sp_error *err);

/* The same with nothing detected yet. */
SP_MUST_USE bool sp_marks_listed(sp_marks *out, const sp_query *query, const sp_state *state, sp_error *err);

/* Sets `source`, and what follows from it and from `is_agreed`. */
void sp_marks_set_source(sp_marks *marks, sp_dead_source source, const sp_query *query,
                         const sp_state *state);

/* Sets `assessment`, unless it is set already. */
SP_MUST_USE bool sp_marks_assess(sp_marks *marks, sp_arena *arena, const sp_state *state, sp_error *err);

#endif
