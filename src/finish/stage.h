/* A position near the end of a game: who encloses what, and which stones must be kept safe. */
#ifndef SP_LIFE_FINISH_STAGE_H
#define SP_LIFE_FINISH_STAGE_H

#include "finish/tactics.h"
#include "rules/seki.h"

/* Describes one position of the board of `tactics`, and holds only while that position stands. */
typedef struct sp_stage {
    sp_tactics *tactics;
    sp_division division;
    sp_points border;  /* living stones that face the enemy or a neutral point; these are guarded */
    sp_points trusted; /* but for these, which no move protects: they are left alone and taken to live */
    sp_points barred[SP_COLORS]; /* where each may not play, such as the shared liberties of a seki */
    int dead_lead;               /* White's dead stones less Black's */
} sp_stage;

void sp_stage_init(sp_stage *out, sp_tactics *tactics, const sp_points *dead);

/* Plays on the board of `tactics`, so sp_tactics_undo takes it back. False for a move that cannot be played.
 */
bool sp_stage_play(sp_stage *after, const sp_stage *before, sp_point point, sp_color color);

/* The lead of `color` in territory and in the prisoners taken on this board, in points. */
int sp_stage_lead(const sp_stage *stage, sp_color color);

/* The most pressing attack on a guarded chain of `color` that has a stone in `zone`. */
sp_attack sp_stage_threat(const sp_stage *stage, const sp_points *zone, sp_color color);

/* Stops guarding the chain at `stone`. */
void sp_stage_trust(sp_stage *stage, sp_point stone);

#endif
