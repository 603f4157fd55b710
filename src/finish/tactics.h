/* Reads whether stones that are short of liberties can be captured. It judges; it does not prove. */
#ifndef SP_FINISH_TACTICS_H
#define SP_FINISH_TACTICS_H

#include "finish/choices.h"

enum { SP_KNOWN_ATTACKS = 1 << 12 };

typedef struct sp_tactics {
    sp_tactics_board board;
    int64_t work; /* moves tried so far, which is what budgets are made of */
    struct sp_known_attack {
        uint32_t check;
        sp_point move;                 /* SP_PASS if the chain is safe */
        uint8_t quiet_moves;           /* that the attack needs */
    } known_attacks[SP_KNOWN_ATTACKS]; /* by the surroundings of a chain, so that play elsewhere does not
                                          spoil them */
} sp_tactics;

/* Prepares all but the board. */
void sp_tactics_init(sp_tactics *tactics);

typedef enum sp_reading {
    SP_READ_FULLY,
    SP_READ_FROM_MEMORY, /* believes an attack that once worked in the same surroundings */
    SP_READ_ATARIS,      /* and no quiet moves */
} sp_reading;

/* How the opponent, moving first, captures the guarded chain at `stone`, or another guarded chain by
 * threatening that one, or else turns dead stones beside it into a seki. A ko counts as a capture. Past
 * MOST_WORK nothing is read or found. */
sp_attack sp_tactics_attack(sp_tactics *tactics, sp_point stone, sp_reading reading);

#endif
