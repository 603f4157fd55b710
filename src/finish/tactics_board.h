/* The board that tactics are read on. Reading asks for liberties far more often than it plays, and takes back
 * every move, so unlike sp_position this keeps each chain's liberties and a trail of its changes. */
#ifndef SP_FINISH_TACTICS_BOARD_H
#define SP_FINISH_TACTICS_BOARD_H

#include "rules/position.h"

enum {
    SP_LIBERTY_WORDS = SP_POINTS / 64,
    SP_TRAIL_LENGTH = 1 << 16,
};

typedef enum sp_chain_flag {
    SP_GUARDED = 1, /* its owner must not lose it */
    SP_STURDY = 2,  /* it is safe however the neutral points are filled */
} sp_chain_flag;

typedef struct sp_tactics_chain {
    uint16_t liberties, size;
    uint16_t flags; /* sp_chain_flag; a merger inherits them */
    uint64_t liberty_bits[SP_LIBERTY_WORDS];
} sp_tactics_chain;

typedef struct sp_tactics_board {
    _Alignas(8) sp_board board;
    sp_point name[SP_POINTS]; /* the stone that names this stone's chain; 0 where there is no stone */
    sp_point next[SP_POINTS]; /* a ring through each chain */
    uint64_t hash;
    struct {
        sp_point point; /* where `color` may not retake just now */
        uint16_t color;
    } ko;
    int captures[SP_COLORS];
    sp_tactics_chain chains[SP_POINTS]; /* by name */
    int trail_length;
    struct {
        void *word;
        uint64_t was;
    } trail[SP_TRAIL_LENGTH];
} sp_tactics_board;

/* `out` need not be zeroed. */
void sp_tactics_board_init(sp_tactics_board *out, const sp_board *board);

static inline const sp_tactics_chain *sp_chain_at(const sp_tactics_board *board, int stone)
{
    return &board->chains[board->name[stone]];
}

static inline int sp_liberties_at(const sp_tactics_board *board, int stone)
{
    return sp_chain_at(board, stone)->liberties;
}

static inline bool sp_is_guarded(const sp_tactics_board *board, int stone)
{
    return sp_chain_at(board, stone)->flags & SP_GUARDED;
}

/* Lists the liberties of the chain at `stone`, stopping at `most`. Returns how many it listed. */
static inline int sp_chain_liberties(sp_point *out, int most, const sp_tactics_board *board, int stone)
{
    const sp_tactics_chain *chain = sp_chain_at(board, stone);
    int count = 0, wanted = sp_min(most, chain->liberties);
    for (int word = 0; count < wanted; word++)
        for (uint64_t bits = chain->liberty_bits[word]; bits && count < wanted; bits &= bits - 1)
            out[count++] = (sp_point)(word * 64 + __builtin_ctzll(bits));
    return count;
}

static inline sp_point sp_chain_first_liberty(const sp_tactics_board *board, int stone)
{
    sp_point liberty = SP_PASS;
    sp_chain_liberties(&liberty, 1, board, stone);
    return liberty;
}

sp_points sp_chain_stones(const sp_tactics_board *board, sp_point member);

/* Plays a stone, or passes. False, with nothing changed, on an occupied point, for a suicide, or once the
 * trail is full. Obeying `ko` is the caller's business. */
bool sp_tactics_play(sp_tactics_board *board, sp_point point, sp_color color);

static inline bool sp_tactics_retakes_ko(const sp_tactics_board *board, sp_point point, sp_color color)
{
    return point && point == board->ko.point && color == board->ko.color;
}

/* Takes an empty point from `color` as a stone that can never be captured would. */
void sp_tactics_wall_off(sp_tactics_board *board, sp_point point, sp_color color);

void sp_tactics_flag(sp_tactics_board *board, sp_point stone, sp_chain_flag flag, bool is_set);

/* Undoes all that was done since `trail_length` had this value. */
void sp_tactics_undo(sp_tactics_board *board, int trail_length);

/* Makes all that was done final, which frees the trail. */
static inline void sp_tactics_keep(sp_tactics_board *board)
{
    board->trail_length = 0;
}

#endif
