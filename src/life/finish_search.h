/* Best play in one zone of the border, apart from the rest of the board. */
#ifndef SP_LIFE_FINISH_SEARCH_H
#define SP_LIFE_FINISH_SEARCH_H

#include "life/finish_moves.h"

enum { SP_BOUNDS = 1 << 12 };

typedef struct sp_endgame {
    sp_tactics tactics;
    struct sp_bounds {
        uint32_t check;
        int16_t least, most;
        int8_t depth;
        bool is_complete;
        sp_point move;
    } bounds[SP_BOUNDS];
} sp_endgame;

typedef struct sp_zone_plan {
    sp_point move[SP_COLORS]; /* each colour's best first move, which may be to pass */
    int stake;                /* the points that moving first is worth */
    bool is_complete;
} sp_zone_plan;

/* Searches until about `budget` work is done. */
sp_zone_plan sp_plan_zone(sp_endgame *endgame, const sp_stage *stage, const sp_points *zone, int budget);

#endif
