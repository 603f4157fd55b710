/* Solves local fights by depth-first proof-number search (A. Nagai, 2002), within a budget of nodes. */
#ifndef SP_LIFE_SEARCH_SOLVER_H
#define SP_LIFE_SEARCH_SOLVER_H

#include "life/search/fight.h"

/* Starts zeroed but for `nodes_left`. What it learns serves every fight in one site. */
typedef struct sp_solver {
    int nodes_left;
    bool out_of_memory;
    bool was_banned[SP_SIDES_OF_FIGHT]; /* a ko ban has bound this side somewhere, so threats might matter */
    struct sp_solver_entry *entries;
    struct sp_solver_level *levels;
    uint64_t *assuming; /* the entries whose result rests on a cycle that is still being read */
    uint32_t capacity, used, assuming_count;
} sp_solver;

/* The winning side, or SP_UNDECIDED once the nodes or the memory have run out. */
int sp_solve(sp_solver *solver, const sp_fight *fight, const sp_situation *start);

/* The size of the proof that `side` wins, or 0 if none has been found. */
int sp_proof_size(const sp_solver *solver, const sp_fight *fight, const sp_situation *situation, int side);

void sp_solver_free(sp_solver *solver);

#endif
