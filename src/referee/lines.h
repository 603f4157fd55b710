/* Lines of play, as they are shown to people. */
#ifndef SP_REFEREE_LINES_H
#define SP_REFEREE_LINES_H

#include "life/search/search.h"
#include "shinpan/referee.h"

/* Whether either side may move next: after two passes, or on a bare position that does not say. */
bool sp_turn_is_open(const sp_query *query, const sp_state *state);

/* Makes a line that is legal from the last position of `game`. A search knows nothing of the game's history,
 * so the moves are played on the game, and taken back; the line ends before any that it refuses. */
SP_MUST_USE bool sp_line_of(sp_line *out, sp_arena *arena, const sp_query *query, sp_game *game,
                            const sp_move *moves, int count, sp_error *err);

#endif
