/* Who encloses what on a board whose dead stones are known, and which enclosed points are not territory. */
#ifndef SP_RULES_SEKI_H
#define SP_RULES_SEKI_H

#include "rules/points.h"

/* Every point of the board is in exactly one of `alive`, `enclosed` and `neutral`. */
typedef struct sp_division {
    sp_points alive[SP_COLORS];
    sp_points
        enclosed[SP_COLORS]; /* empty points and dead stones that reach one colour's living stones only */
    sp_points neutral;
    sp_points dead;
} sp_division;

void sp_divide(sp_division *out, const sp_board *board, const sp_points *dead);

/* The neutral points that do not lie right between living stones of both colours. */
sp_points sp_loose_points(const sp_division *division);

/* The groups of `color`, each with the points that it can reach, that cannot make two eyes. */
sp_points sp_cramped_groups(const sp_division *division, sp_color color);

/* The stones that live in seki, with the points that they enclose. */
sp_points sp_find_seki(const sp_division *division);

/* The enclosed points at which `color` must connect once the neutral points are filled. */
sp_points sp_find_false_eyes(const sp_division *division, sp_color color);

#endif
