/* What becomes of a stored game when its ruling is superseded. */
#ifndef SP_APP_GAMES_CORRECTION_H
#define SP_APP_GAMES_CORRECTION_H

#include "app/app.h"
#include "shinpan/ruling.h"

/* The change by which `game` shows the outcome and dead stones of the new `ruling`. Commit the two together.
 * Blocks. */
SP_MUST_USE bool sp_games_draft_correction(sp_game_change *out, const sp_call *call, const sp_id *game,
                                           const sp_id *ruling, sp_outcome outcome, sp_points dead,
                                           sp_error *err);

#endif
