/* What the shape of a board says of a list of dead stones, with no model and no search. */
#ifndef SP_REFEREE_SHAPE_H
#define SP_REFEREE_SHAPE_H

#include "shinpan/board.h"

/* The large dead chains of `color` whose captors would have no room for two eyes without them. That is a
 * capturing race or a seki, where the model is weakest. */
sp_points sp_dead_in_races(const sp_board *board, const sp_points *dead, sp_color color);

/* Whether `chain` borders two separate spaces that its colour has `owned`, and no chain around either is
 * short of liberties, so that neither could be made false. */
bool sp_has_two_sound_eyes(const sp_board *board, const sp_points *owned, const sp_points *dead,
                           const sp_points *chain);

/* Whether the shape of the board bears out a list of dead stones, so that the model need not review it: every
 * border is closed, every living group has room for two eyes, and no dead one has that or is in a race. */
bool sp_list_is_evident(const sp_board *board, const sp_points *dead);

#endif
