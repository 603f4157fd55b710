/* The last moves of a game: which are worth considering, and what playing one does to the count. */
#ifndef SP_LIFE_FINISH_MOVES_H
#define SP_LIFE_FINISH_MOVES_H

#include "life/tactics.h"
#include "rules/seki.h"

/* What goes with one position of a tactics board. */
typedef struct sp_stage {
    sp_division division;
    sp_points border;            /* living stones that have faced the enemy, and so are guarded */
    sp_points trusted;           /* living stones that no move can protect, and so are left alone */
    sp_points barred[SP_COLORS]; /* points that a colour may not play on */
    sp_points plain;
    int penalty;
    int dead_lead; /* White's dead stones less Black's */
} sp_stage;

void sp_stage_init(sp_stage *out, sp_tactics *tactics, const sp_points *dead);

/* Plays on the board of `tactics`; sp_tactics_undo takes it back. False for a move that cannot be played. */
bool sp_stage_play(sp_stage *after, sp_tactics *tactics, const sp_stage *before, sp_point point,
                   sp_color color);

/* Black's lead in territory and in the prisoners taken on this board, in points. */
int sp_stage_lead(const sp_stage *stage, const sp_tactics *tactics);

/* The attack on the largest chain of `color` in `zone` that can be captured. */
sp_attack sp_stage_threat(sp_tactics *tactics, const sp_stage *stage, const sp_points *zone, sp_color color);

/* The moves that meet `threat`, the likeliest first. */
void sp_stage_protections(sp_choices *out, sp_tactics *tactics, const sp_stage *stage, const sp_points *zone,
                          sp_attack threat);

/* The neutral points of `zone` that `color` might play on, safely or not, the likeliest first. */
void sp_stage_border_moves(sp_choices *out, const sp_tactics *tactics, const sp_stage *stage,
                           const sp_points *zone, sp_color color);

void sp_stage_preparations(sp_choices *out, sp_tactics *tactics, const sp_stage *stage, const sp_points *zone,
                           sp_color color);

void sp_stage_give_up(sp_stage *stage, sp_tactics *tactics, sp_point stone, bool is_dead);

#endif
