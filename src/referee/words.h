/* Phrases for use inside a sentence. */
#ifndef SP_REFEREE_WORDS_H
#define SP_REFEREE_WORDS_H

#include "shinpan/referee.h"

/* `Black wins by 3.5 points`, `there is no result`. */
sp_sentence sp_result_phrase(sp_result result);
/* `white stone at A3`, `black group of 5 stones at D4`. */
sp_sentence sp_group_phrase(const sp_board *board, const sp_points *stones);
/* `A1, B2 and C3`; past a few, `and elsewhere`. */
sp_sentence sp_points_phrase(const sp_board *board, const sp_points *points);
/* The same with one point for each connected part. */
sp_sentence sp_places_phrase(const sp_board *board, sp_points points);

#endif
