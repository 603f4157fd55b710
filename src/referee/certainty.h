#ifndef SP_REFEREE_CERTAINTY_H
#define SP_REFEREE_CERTAINTY_H

#include "shinpan/referee.h"

/* The last step in making a score: sets `doubtful` and `certain`, and warns of what looks wrong. */
SP_MUST_USE bool sp_score_weigh(sp_score *score, sp_arena *arena, sp_error *err);

#endif
