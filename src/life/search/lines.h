/* Turns a solved fight into a line of play for people. */
#ifndef SP_LIFE_SEARCH_LINES_H
#define SP_LIFE_SEARCH_LINES_H

#include "life/search/solver.h"

/* The loser makes the tries that take most work to refute, and the winner answers as simply as it can. A line
 * that the attacker wins goes on to the capture. It is cut short if the solver's nodes run out. */
void sp_fight_line(sp_variation *out, sp_solver *solver, const sp_fight *fight, sp_situation start,
                   sp_color defender);

#endif
