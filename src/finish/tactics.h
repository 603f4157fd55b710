/* Reads whether stones that are short of liberties can be captured. It judges; it does not prove. */
#ifndef SP_FINISH_TACTICS_H
#define SP_FINISH_TACTICS_H

#include "finish/tactics_board.h"
#include "finish/tuning.h"

enum { SP_MOST_CHOICES = 32, SP_KNOWN_ATTACKS = 1 << 12 };

/* Moves without repeats, the highest rank first. When it is full, the lowest is dropped. */
typedef struct sp_choices {
    int count;
    struct {
        sp_point point;
        int16_t rank;
    } items[SP_MOST_CHOICES];
} sp_choices;

void sp_choices_add(sp_choices *choices, sp_point point, int rank);

/* A way to win material. */
typedef struct sp_attack {
    sp_point move;   /* SP_PASS if there is none */
    sp_point victim; /* a stone that it is aimed at */
} sp_attack;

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

/* How the opponent, moving first, captures the guarded chain at `stone`, or another guarded chain by
 * threatening that one. A ko counts as a capture. Past MOST_WORK nothing is read or found. */
sp_attack sp_tactics_attack(sp_tactics *tactics, sp_point stone);

/* A quicker test for that, which believes an attack that once worked in the same surroundings. */
bool sp_tactics_looks_capturable(sp_tactics *tactics, sp_point stone);

/* Roughly the liberties of a stone of `color` at `point`: shared ones count twice, and a capture gives two.
 */
int sp_room_at(const sp_tactics_board *board, int point, sp_color color);

/* Adds the moves that might answer `attack`. */
void sp_tactics_answers(sp_choices *moves, const sp_tactics_board *board, sp_attack attack);

#endif
