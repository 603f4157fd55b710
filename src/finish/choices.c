#include "finish/choices.h"

void sp_choices_add(sp_choices *choices, sp_point point, int rank)
{
    int at = 0;
    while (at < choices->count && choices->items[at].point != point)
        at++;
    if (at == choices->count && at < SP_MOST_CHOICES)
        choices->count++;
    else if (at == SP_MOST_CHOICES ? choices->items[--at].rank >= rank : choices->items[at].rank >= rank)
        return;
    for (; at > 0 && choices->items[at - 1].rank < rank; at--)
        choices->items[at] = choices->items[at - 1];
    choices->items[at].point = point;
    choices->items[at].rank = (int16_t)rank;
}

void sp_list_enemies(sp_chain_list *list, const sp_tactics_board *board, sp_point member, int most)
{
    sp_color enemy = sp_opponent(board->board.at[member]);
    SP_EACH_STONE (stone, board, member)
        sp_list_beside(list, board, stone, enemy, most);
}

int sp_room_at(const sp_tactics_board *board, int point, sp_color color)
{
    int room = 0;
    sp_point joined = 0;
    SP_EACH_NEIGHBOR (neighbor, point) {
        sp_color there = board->board.at[neighbor];
        if (there == SP_EMPTY) {
            room++;
        } else if (there == color && board->name[neighbor] != joined) {
            joined = board->name[neighbor];
            room += sp_liberties_at(board, neighbor) - 1;
        } else if (there == sp_opponent(color) && sp_liberties_at(board, neighbor) == 1) {
            room += 2;
        }
    }
    return sp_min(room, 6);
}

void sp_add_liberties(sp_choices *moves, const sp_tactics_board *board, sp_point stone, int rank)
{
    sp_point liberties[MOST_LIBERTIES_READ];
    for (int i = sp_chain_liberties(liberties, MOST_LIBERTIES_READ, board, stone); i--;)
        sp_choices_add(moves, liberties[i], rank + sp_room_at(board, liberties[i], board->board.at[stone]));
}

void sp_add_empty_neighbors(sp_choices *moves, const sp_tactics_board *board, sp_point point, int rank)
{
    SP_EACH_NEIGHBOR (neighbor, point)
        if (board->board.at[neighbor] == SP_EMPTY)
            sp_choices_add(moves, (sp_point)neighbor, rank);
}

void sp_add_rescues(sp_choices *moves, const sp_tactics_board *board, sp_point stone, int rank)
{
    sp_chain_list prey = {0};
    sp_list_enemies(&prey, board, stone, 1);
    for (int i = 0; i < prey.count; i++)
        sp_add_liberties(moves, board, prey.names[i], rank + 6);
    sp_add_liberties(moves, board, stone, rank);
}

/* Generous, since an answer left out costs a protective move that nobody would play. */
void sp_add_answers(sp_choices *moves, const sp_tactics_board *board, sp_attack attack)
{
    sp_color defender = board->board.at[attack.victim], attacker = sp_opponent(defender);
    sp_point liberties[MOST_LIBERTIES_READ];
    int count = sp_chain_liberties(liberties, MOST_LIBERTIES_READ, board, attack.victim);
    sp_chain_list enemies = {0}, friends = {0};
    sp_list_enemies(&enemies, board, attack.victim, count == 1 ? 1 : sp_min(count + 1, MOST_LIBERTIES_READ));
    sp_add_liberties(moves, board, attack.victim, TRY_LIBERTY);
    if (count > 1) {
        sp_choices_add(moves, attack.move, TRY_ATTACKERS_POINT + sp_room_at(board, attack.move, defender));
        sp_add_empty_neighbors(moves, board, attack.move, TRY_BESIDE_ATTACK);
        sp_list_beside(&enemies, board, attack.move, attacker, WEAK_LIBERTIES);
        sp_list_beside(&friends, board, attack.move, defender, WEAK_LIBERTIES);
        for (int i = 0; i < count; i++) {
            sp_add_empty_neighbors(moves, board, liberties[i], TRY_NEARBY);
            sp_list_beside(&enemies, board, liberties[i], attacker, WEAK_LIBERTIES);
            sp_list_beside(&friends, board, liberties[i], defender, WEAK_LIBERTIES);
        }
    }
    for (int i = 0; i < enemies.count; i++) {
        int left = sp_liberties_at(board, enemies.names[i]);
        sp_add_liberties(moves, board, enemies.names[i],
                         left == 1       ? TRY_CAPTURE
                         : left <= count ? TRY_ATTACKERS_POINT - left
                                         : TRY_LAST);
    }
    for (int i = 0; i < friends.count; i++)
        sp_add_rescues(moves, board, friends.names[i], TRY_LAST);
}
