/* shinpan/estimate.h: who is ahead, at any move. An estimate is a model's opinion, and never a result. */
#ifndef SHINPAN_ESTIMATE_H
#define SHINPAN_ESTIMATE_H

#include "shinpan/referee.h"

typedef struct sp_estimate {
    sp_validation replay; /* has the terms, the board and the side to move */
    double lead;          /* Black's expected final margin, with komi and prisoners, to a tenth of a point */
    double black_wins;    /* the chance of it, to a thousandth; a draw counts as a half */
    int8_t ownership[SP_POINTS]; /* each point's expected final owner, from 100 (Black) to -100 (White) */
    sp_points dead;              /* whole chains that are expected to end as the opponent's points */
    bool is_counted; /* the game is over and its count is certain, so all of this is that count's */
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_estimate;

/* Replays the game and estimates its last position. The same input gives the same answer on every processor.
 * The query's dead stones matter only once the game is over. Fails as sp_referee_score does. */
SP_API SP_MUST_USE bool sp_referee_estimate(sp_estimate *out, sp_arena *arena, const sp_query *query,
                                            sp_error *err);

#endif
