/* Splits what is left to play into zones that do not affect each other, so that each can be searched alone.
 */
#ifndef SP_FINISH_ZONES_H
#define SP_FINISH_ZONES_H

#include "finish/endgame.h"

typedef struct sp_zoning {
    const sp_endgame *endgame;
    sp_points fragile[SP_COLORS]; /* stones that filling the neutral points could put in danger */
    sp_points links[SP_COLORS];   /* those, their liberties, and the neutral points that are not dame */
    sp_points dame;               /* see sp_dame */
    sp_points left;               /* neutral points and threatened stones that are in no zone yet */
} sp_zoning;

/* Starts on the position of `endgame`, marking its other guarded chains as sturdy. */
void sp_zoning_start(sp_zoning *out, const sp_endgame *endgame, const sp_points *threatened);

/* The next zone: some neutral points, with the stones and territory that filling them affects. False after
 * the last. */
bool sp_zoning_next(sp_points *zone, sp_zoning *zoning);

#endif
