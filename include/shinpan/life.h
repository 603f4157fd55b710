/* shinpan/life.h: which stones are dead, and on what evidence. */
#ifndef SHINPAN_LIFE_H
#define SHINPAN_LIFE_H

#include "shinpan/error.h"
#include "shinpan/rules.h"

typedef enum sp_status { SP_ALIVE, SP_DEAD, SP_SEKI, SP_UNSETTLED } sp_status;
typedef enum sp_basis { SP_BY_MODEL, SP_BY_SEARCH, SP_BY_PROOF, SP_BY_AGREEMENT, SP_BY_REFEREE } sp_basis;

/* Chains of one colour that live or die together. */
typedef struct sp_group {
    sp_points stones;
    sp_color color;
    sp_status status;
    sp_basis basis;
    int confidence; /* percent, that the group is rightly in or out of the dead list */
    sp_spare spare1, spare2;
} sp_group;

typedef struct sp_assessment {
    sp_points dead;   /* whole chains */
    sp_group *groups; /* every stone is in exactly one */
    size_t group_count;
    bool is_midgame; /* so much is open that nothing was read, and the board is not worth finishing */
    const struct sp_outlook *outlook; /* private: what the model expects if play goes on */
    sp_spare spare1, spare2, spare3, spare4;
} sp_assessment;

/* Assesses every stone of a board on which play has stopped. The same input always gives the same answer.
 * Fails only for lack of memory. */
SP_API SP_MUST_USE bool sp_life_assess(sp_assessment *out, sp_arena *arena, const sp_board *board,
                                       const sp_rules *rules, sp_error *err);

/* The version of the learned model. */
SP_API const char *sp_model_version(void);

/* `alive`, `dead`, `seki`, `unsettled`. */
SP_API const char *sp_status_name(sp_status status);
/* `model`, `search`, `proof`, `agreed`, `referee`. */
SP_API const char *sp_basis_name(sp_basis basis);

#endif
