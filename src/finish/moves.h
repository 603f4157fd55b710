/* The moves worth considering at the end of a game. Each function lists the likeliest first. */
#ifndef SP_LIFE_FINISH_MOVES_H
#define SP_LIFE_FINISH_MOVES_H

#include "finish/stage.h"

/* The moves that meet `threat`. False if no one move does; `out` then has those that gain a liberty in a race
 * with dead stones, if there is such a race. */
bool sp_list_protections(sp_choices *out, const sp_stage *stage, const sp_points *zone, sp_attack threat);

/* The protective moves inside its own territory that `color` will need once the opponent fills a neutral
 * point of `zone`. They come first where neither side can fill that point as things stand. */
void sp_list_preparations(sp_choices *out, const sp_stage *stage, const sp_points *zone, sp_color color);

/* The neutral points of `zone` for which it cannot matter who fills them. */
sp_points sp_plain_points(const sp_stage *stage, const sp_points *zone);

/* The neutral points of `zone` that `color` might fill, safely or not. Those in `plain` come last. */
void sp_list_border_moves(sp_choices *out, const sp_stage *stage, const sp_points *zone,
                          const sp_points *plain, sp_color color);

#endif
