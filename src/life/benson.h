/* Unconditional life (D. B. Benson, "Life in the game of Go", 1976). */
#ifndef SP_LIFE_BENSON_H
#define SP_LIFE_BENSON_H

#include "shinpan/rules.h"

typedef struct sp_unconditional {
    sp_points alive;   /* stones that cannot be captured even if their owner always passes */
    sp_points secured; /* points that they enclose so tightly that the opponent can never live there */
} sp_unconditional;

/* Where suicide is forbidden. */
sp_unconditional sp_benson(const sp_board *board, sp_color color);

/* Where it is not, the opponent can clear its own stones out of an eye, so those must touch the chain too. */
sp_unconditional sp_benson_under(const sp_board *board, sp_color color, const sp_rules *rules);

/* A quick test before the proof. False if no `dead` stone of `color` can be unconditionally alive, and no
 * opposing stone in one of its eyes is left out of `dead`. */
bool sp_benson_may_contradict(const sp_board *board, sp_color color, const sp_points *dead);

#endif
