#include "finish/standoff.h"

/* A guarded chain, and the dead one that it must stay able to capture. */
typedef struct siege {
    sp_tactics_board *board;
    int64_t *work;
    sp_point stone, rival;
} siege;

static bool play(const siege *s, sp_point point, sp_point friend)
{
    ++*s->work;
    return sp_tactics_play(s->board, point, s->board->board.at[friend]);
}

/* Stones in atari are lost for nothing, unless they are a throw-in or the rival must fill its own eye to take
 * them.
 *
 *     X . X X      Black at a would be captured at b.
 *     o o X X
 *     a X b X */
static bool is_wasted(const siege *s, sp_point stone)
{
    if (sp_liberties_at(s->board, stone) > 1)
        return false;
    sp_point last = sp_chain_first_liberty(s->board, stone);
    bool is_shared = false;
    SP_EACH_NEIGHBOR (neighbor, last)
        is_shared |= s->board->name[neighbor] == s->board->name[s->rival];
    return sp_is_guarded(s->board, stone) || (!is_shared && sp_chain_at(s->board, stone)->size > 1);
}

/* Plays the first of `moves` that is safe. */
static bool approach(const siege *s, const sp_choices *moves)
{
    int trail_length = s->board->trail_length;
    for (int i = 0; i < moves->count; i++) {
        sp_point point = moves->items[i].point;
        if (play(s, point, s->stone) && !is_wasted(s, s->stone) && !is_wasted(s, point))
            return true;
        sp_tactics_undo(s->board, trail_length);
    }
    return false;
}

/* Works towards more liberties, by connecting or by taking other dead stones. */
static bool make_room(const siege *s)
{
    sp_choices moves = {0};
    sp_add_rescues(&moves, s->board, s->stone, TRY_NEARBY);
    sp_chain_list enemies = {0};
    sp_list_enemies(&enemies, s->board, s->stone, SP_POINTS);
    for (int i = 0; i < enemies.count; i++)
        if (!sp_is_guarded(s->board, enemies.names[i]))
            sp_add_liberties(&moves, s->board, enemies.names[i], 0);
    return approach(s, &moves);
}

/* Whether the rival cannot be put in atari even by many moves in a row. */
static bool is_standoff(const siege *s)
{
    int trail_length = s->board->trail_length;
    bool is_stuck = false;
    for (int i = 0; !is_stuck && i < LONGEST_APPROACH && sp_liberties_at(s->board, s->rival) > 1; i++) {
        sp_choices moves = {0};
        sp_add_liberties(&moves, s->board, s->rival, TRY_LIBERTY);
        is_stuck = !approach(s, &moves) && !make_room(s);
    }
    sp_tactics_undo(s->board, trail_length);
    return is_stuck;
}

/* The opponent fills a liberty from outside, or extends the dead stones until they have two left. */
static bool brings_standoff(const siege *s, sp_point move)
{
    sp_tactics_board *board = s->board;
    int trail_length = board->trail_length;
    if (!play(s, move, s->rival))
        return false;
    int liberties = sp_liberties_at(board, move);
    bool is_extension = board->name[move] == board->name[s->rival];
    bool works =
        (sp_is_guarded(board, move) ? liberties > 1 : is_extension && liberties == 2) && is_standoff(s);
    sp_tactics_undo(board, trail_length);
    return works;
}

sp_point sp_find_standoff(sp_tactics_board *board, int64_t *work, sp_point stone)
{
    int count = sp_liberties_at(board, stone);
    if (count < 2 || count > WEAK_LIBERTIES)
        return SP_PASS;
    sp_point liberties[WEAK_LIBERTIES] = {0};
    sp_chain_liberties(liberties, WEAK_LIBERTIES, board, stone);
    sp_chain_list rivals = {0};
    for (int i = 0; i < count; i++)
        sp_list_beside(&rivals, board, liberties[i], sp_opponent(board->board.at[stone]), WEAK_LIBERTIES + 1);
    for (int r = 0; r < rivals.count; r++) {
        siege s = {board, work, stone, rivals.names[r]};
        if (sp_is_guarded(board, s.rival))
            continue;
        if (is_standoff(&s))
            return liberties[0];
        for (int i = 0; i < count; i++)
            if (brings_standoff(&s, liberties[i]))
                return liberties[i];
    }
    return SP_PASS;
}
