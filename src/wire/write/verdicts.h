/* The referee's answers as JSON, following put.h. A `_members` writer leaves the braces to its caller, who
 * may add members of its own. */
#ifndef SP_WIRE_VERDICTS_H
#define SP_WIRE_VERDICTS_H

#include "shinpan/buffer.h"
#include "shinpan/ruling.h"

/* `rules`, `size`, `komi` and `handicap`. */
void sp_put_terms_members(sp_buf *out, const sp_terms *terms);
/* `board`, `to_play`, `move_number`, `last_move`, `captures` and `forbidden`. */
void sp_put_position_members(sp_buf *out, const sp_state *state, const sp_points *forbidden);
/* A NULL violation is `null`. */
void sp_put_violation(sp_buf *out, const char *key, const sp_board *board, const sp_violation *violation);
/* `result`, `winner`, `margin`, `reason`, `certain`, `to_play` and the pairing programs' `codes`. */
void sp_put_outcome(sp_buf *out, const char *key, const sp_outcome *outcome);

/* What POST /v1/validate and POST /v1/score answer. */
void sp_put_validation_members(sp_buf *out, const sp_validation *validation);
void sp_put_score(sp_buf *out, const char *key, const sp_score *score);
/* All of a ruling that does not depend on its being stored: `outcome` to `engine`. */
void sp_put_ruling_members(sp_buf *out, const sp_ruling *ruling);

/* What GET /v1/rules answers. */
void sp_put_presets(sp_buf *out, const char *key);

#endif
