/* A position near the end of a game: who encloses what, and which stones must be kept safe. */
#ifndef SP_FINISH_ENDGAME_H
#define SP_FINISH_ENDGAME_H

#include "finish/tactics.h"
#include "rules/seki.h"

/* Describes one position of the board of `tactics`, and holds only while that position stands. */
typedef struct sp_endgame {
    sp_tactics *tactics;
    sp_division division;
    sp_points border;  /* living stones that face the enemy or a neutral point; these are guarded */
    sp_points trusted; /* but for these, which no move protects: they are left alone and taken to live */
    sp_points barred[SP_COLORS]; /* where each may not play, such as the shared liberties of a seki */
    sp_reading reading;          /* how closely threats are read, here and in the positions that follow */
    int dead_lead;               /* White's dead stones less Black's */
} sp_endgame;

void sp_endgame_init(sp_endgame *out, sp_tactics *tactics, const sp_points *dead);

/* Plays on the board of `tactics`, so sp_tactics_undo takes it back. False for a move that cannot be played,
 * or that would put trusted stones in atari.
 */
bool sp_endgame_play(sp_endgame *after, const sp_endgame *before, sp_point point, sp_color color);

/* The lead of `color` in territory and in the prisoners taken on this board, in points. */
int sp_endgame_lead(const sp_endgame *endgame, sp_color color);

/* The most pressing attack on a guarded chain of `color` that has a stone in `zone`. */
sp_attack sp_endgame_threat(const sp_endgame *endgame, const sp_points *zone, sp_color color);

/* Stops guarding the chain at `stone`. */
void sp_endgame_trust(sp_endgame *endgame, sp_point stone);

#endif
