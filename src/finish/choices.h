/* Short lists of the chains in a fight, and of the moves to try in it. */
#ifndef SP_FINISH_CHOICES_H
#define SP_FINISH_CHOICES_H

#include "finish/tactics_board.h"
#include "finish/tuning.h"

enum { SP_MOST_CHAINS = 24, SP_MOST_CHOICES = 32 };

/* Chains by name, without repeats. */
typedef struct sp_chain_list {
    int count;
    sp_point names[SP_MOST_CHAINS];
} sp_chain_list;

static inline void sp_list_chain(sp_chain_list *list, sp_point name)
{
    for (int i = 0; i < list->count; i++)
        if (list->names[i] == name)
            return;
    if (list->count < SP_MOST_CHAINS)
        list->names[list->count++] = name;
}

/* Lists the chains of `color` next to `point` that have at most `most` liberties. */
static inline void sp_list_beside(sp_chain_list *list, const sp_tactics_board *board, int point,
                                  sp_color color, int most)
{
    SP_EACH_NEIGHBOR (neighbor, point)
        if (board->board.at[neighbor] == color && sp_liberties_at(board, neighbor) <= most)
            sp_list_chain(list, board->name[neighbor]);
}

/* Lists the enemy chains that touch the one at `member` and have at most `most` liberties. */
void sp_list_enemies(sp_chain_list *list, const sp_tactics_board *board, sp_point member, int most);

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

/* Roughly the liberties of a stone of `color` at `point`: shared ones count twice, and a capture gives two.
 */
int sp_room_at(const sp_tactics_board *board, int point, sp_color color);

/* Adds the liberties of a chain, those where its owner would gain most first. */
void sp_add_liberties(sp_choices *moves, const sp_tactics_board *board, sp_point stone, int rank);

void sp_add_empty_neighbors(sp_choices *moves, const sp_tactics_board *board, sp_point point, int rank);

/* Adds the moves that give a chain more liberties: extending, and capturing a neighbour. */
void sp_add_rescues(sp_choices *moves, const sp_tactics_board *board, sp_point stone, int rank);

/* Adds the moves that might answer `attack`. */
void sp_add_answers(sp_choices *moves, const sp_tactics_board *board, sp_attack attack);

#endif
