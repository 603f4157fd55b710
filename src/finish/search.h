/* Best play in one zone of the border, apart from the rest of the board. */
#ifndef SP_FINISH_SEARCH_H
#define SP_FINISH_SEARCH_H

#include "finish/endgame.h"

enum { SP_REMEMBERED_POSITIONS = 1 << 13 };

/* What a search holds for one move of its line. A line is too long to keep these on a phone's stack. */
typedef struct sp_endgame_level {
    sp_endgame endgame, after;
    sp_choices moves;
} sp_endgame_level;

/* What searches have learnt, for the searches after them. Starts zeroed up to `levels`. */
typedef struct sp_endgame_memory {
    struct sp_endgame_bounds {
        uint32_t check;
        int16_t least, most; /* of the points that the side to move has yet to gain */
        int8_t depth;
        bool is_complete;
        sp_point move;
    } bounds[SP_REMEMBERED_POSITIONS];
    sp_endgame_level levels[LONGEST_PLAY];
} sp_endgame_memory;

typedef struct sp_zone_plan {
    sp_point move[SP_COLORS]; /* each colour's best first move, which may be to pass */
    int stake;                /* the points that moving first is worth */
    bool is_complete;         /* the search reached the end of every line */
} sp_zone_plan;

/* Searches until about `budget` work is done. Even with none, it plays the zone out once for each colour. */
sp_zone_plan sp_plan_zone(sp_endgame_memory *memory, const sp_endgame *endgame, const sp_points *zone,
                          int budget);

/* Spends the whole budget on the move of `color`. */
sp_point sp_zone_move(sp_endgame_memory *memory, const sp_endgame *endgame, const sp_points *zone, int budget,
                      sp_color color);

#endif
