/* Plays out what a record left unplayed: neutral points, the protective moves that they force, small kos. */
#ifndef SP_FINISH_FINISH_H
#define SP_FINISH_FINISH_H

#include "shinpan/count.h"

typedef struct sp_finish {
    const sp_move *moves; /* legal in order from the game's last position, passes included */
    size_t move_count;
    sp_ending ending; /* after them */
    sp_points open;   /* where real points were still to be played for */
    int swing;        /* half-points by which other competent play could move the deciding count */
    bool is_midgame; /* too much is open to finish: no move was played, and `open` is all that nobody encloses
                      */
} sp_finish;

/* Finishes the last position of `game`, whose `dead` chains are taken as dead, and in which `first` moves
 * first. Fails only for lack of memory.
 */
SP_MUST_USE bool sp_finish_board(sp_finish *out, sp_arena *arena, const sp_game *game, const sp_points *dead,
                                 sp_color first, sp_error *err);

#endif
