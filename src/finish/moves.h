/* The moves worth considering at the end of a game. Each function lists the likeliest first. */
#ifndef SP_FINISH_MOVES_H
#define SP_FINISH_MOVES_H

#include "finish/endgame.h"

/* The moves that meet `threat`. False if no one move does; `out` then has those that gain a liberty in a race
 * with dead stones, if there is such a race. */
bool sp_list_protections(sp_choices *out, const sp_endgame *endgame, const sp_points *zone, sp_attack threat);

/* The protective moves inside its own territory that `color` will need once the opponent fills a neutral
 * point of `zone`. They come first where neither side can fill that point as things stand. */
void sp_list_preparations(sp_choices *out, const sp_endgame *endgame, const sp_points *zone, sp_color color);

/* Adds the moves with which the weak chains of `color` in `zone` start to capture dead stones. */
void sp_add_race_moves(sp_choices *moves, const sp_endgame *endgame, const sp_points *zone, sp_color color);

/* The dame of `zone`: the neutral points for which it cannot matter who fills them. The rest are key points.
 *
 *     . X d O .      d is dame. At k Black would save a stone and White
 *     . X X O .      would take it, so that is a key point.
 *     . X k O .
 *     . O X O .
 *     . O O O . */
sp_points sp_dame(const sp_endgame *endgame, const sp_points *zone);

/* The neutral points of `zone` that `color` might fill, safely or not. Those in `dame` come last. */
void sp_list_border_moves(sp_choices *out, const sp_endgame *endgame, const sp_points *zone,
                          const sp_points *dame, sp_color color);

#endif
