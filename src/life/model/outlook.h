/* What the learned model makes of a board, with each side to move. docs/detection.md describes the model. */
#ifndef SP_LIFE_OUTLOOK_H
#define SP_LIFE_OUTLOOK_H

#include "life/benson.h"
#include "shinpan/game.h"

/* How the game goes on if one side moves first. */
typedef struct sp_prospect {
    int8_t ownership[SP_POINTS]; /* from 100 (Black) to -100 (White), which only a proof reaches */
    /* Black's, in points: the lead by territory if both had put down as many stones, with no komi. It depends
     * on the board alone; sp_prospect_lead makes it a game's. */
    float board_lead;
    sp_color mover;
    /* Scales of logistic distributions about that lead. Results between people lie within `play_spread`. That
     * of best play lies within `near_spread` or, if the model has misread something, within `far_spread`. */
    float play_spread, near_spread, far_spread;
    float far_chance, far_gain; /* how likely that is, and what the mover then gains on average */
} sp_prospect;

typedef struct sp_outlook {
    float alive[SP_POINTS]; /* for each stone, the log-odds that players who stop here count it alive */
    sp_prospect if_first[SP_COLORS]; /* by the side to move */
} sp_outlook;

/* One run of the model. `proofs` is indexed by colour. NULL when out of memory. */
const sp_outlook *sp_outlook_of(sp_arena *arena, const sp_board *board,
                                const sp_unconditional proofs[SP_COLORS]);

/* Black's expected final margin in points, with the rules, komi and prisoners of the game whose board it is.
 */
float sp_prospect_lead(const sp_prospect *prospect, const sp_state *state);

/* The chance that, with best play on both sides, the mover ends more than `points` better off than that. */
float sp_prospect_chance_of_gain(const sp_prospect *prospect, float points);

/* A share from 1 (Black's) to -1 as the ownership of a point that is not proved. The slightest lean keeps its
 * side. */
int8_t sp_ownership_of(float share);

/* Log-odds as a probability, without the maths library, whose last digits differ between machines. */
float sp_probability(float log_odds);

#endif
