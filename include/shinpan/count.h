/* shinpan/count.h: both counts of a position whose dead stones are known. */
#ifndef SHINPAN_COUNT_H
#define SHINPAN_COUNT_H

#include "shinpan/game.h"

/* All that a count depends on, apart from the rules, komi and handicap. */
typedef struct sp_ending {
    sp_board board;
    sp_points dead;             /* whole chains, still on `board` */
    int captures[SP_COLORS];    /* stones taken by each colour */
    int pass_stones[SP_COLORS]; /* prisoners that each colour gets for the opponent's passes, if the rules say
                                   so */
    sp_spare spare1, spare2, spare3, spare4;
} sp_ending;

/* One side's items. `komi`, `penalty_points`, `total` and `filled_in` are in half-points, and the rest in
 * points. */
typedef struct sp_tally {
    int stones, handicap_compensation;       /* area count only */
    int prisoners, dead_stones, pass_stones; /* territory count only: what this side has taken */
    int territory;
    int komi;
    int penalty_points;
    int total;
    int filled_in; /* territory count only: the territory once the opponent has filled it with prisoners */
    sp_spare spare1, spare2, spare3, spare4;
} sp_tally;

typedef struct sp_count {
    sp_tally sides[SP_COLORS];
    sp_points owned[SP_COLORS]; /* living stones and the territory that this count gives */
    sp_result result;
    sp_spare spare1, spare2;
} sp_count;

/* The Chinese announcement, in quarters of a stone: Black's stones, territory and half the neutral points,
 * against the figure that would be a draw. */
typedef struct sp_half_count {
    int black, par;
} sp_half_count;

typedef struct sp_counts {
    sp_count area, territory;
    sp_half_count half_count;
    sp_points neutral;    /* empty points, or points under dead stones, that neither side encloses */
    sp_points seki;       /* stones that live in seki */
    sp_points seki_eyes;  /* enclosed points of those stones */
    sp_points false_eyes; /* enclosed points that must be filled once the neutral points are */
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_counts;

/* The ending of `game` with these `dead` chains. Pass stones include White's closing pass. */
SP_API void sp_ending_of(sp_ending *out, const sp_game *game, const sp_points *dead);

/* The points that White gets for the handicap in an area count. */
SP_API int sp_handicap_compensation(const sp_terms *terms);

/* Counts both ways, leaving the neutral points unfilled. Uses the rules, komi and handicap of `terms`. */
SP_API void sp_count_both(sp_counts *out, const sp_ending *ending, const sp_terms *terms);

/* The count that decides under `rules`. */
static inline const sp_count *sp_counts_deciding(const sp_counts *counts, const sp_rules *rules)
{
    return rules->scoring == SP_SCORING_TERRITORY ? &counts->territory : &counts->area;
}

#endif
