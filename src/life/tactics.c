/* A threat search (T. Thomsen, "Lambda-search in game trees", 2000). The attacker plays ataris, and a few
 * quiet moves that threaten a series of ataris. Any guarded chain that the fight touches is fair game, which
 * finds the double threats that most protective moves guard against. */
#include "life/tactics.h"

#include <string.h>

enum { LONGEST_LINE = 24, MOST_NEIGHBORS = 24, MOST_TARGETS = 8 };

typedef struct fight {
    sp_tactics *tactics;
    sp_tactics_board *board;
    sp_color attacker, defender;
    sp_point first_target;
    int64_t work_limit;
    int length;
    sp_point line[LONGEST_LINE];
    bool ko_threat_spent;
} fight;

/* Chains by name, without repeats. */
typedef struct chain_list {
    int count;
    sp_point names[MOST_NEIGHBORS];
} chain_list;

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

static inline int liberties_of(const sp_tactics_board *board, int stone)
{
    return sp_chain_at(board, stone)->liberties;
}

static inline void list_chain(chain_list *list, sp_point name)
{
    for (int i = 0; i < list->count; i++)
        if (list->names[i] == name)
            return;
    if (list->count < MOST_NEIGHBORS)
        list->names[list->count++] = name;
}

/* Lists the chains of `color` next to `point` that have at most `most` liberties. */
static inline void list_beside(chain_list *list, const sp_tactics_board *board, int point, sp_color color,
                               int most)
{
    SP_EACH_NEIGHBOR (neighbor, point)
        if (board->board.at[neighbor] == color && liberties_of(board, neighbor) <= most)
            list_chain(list, board->name[neighbor]);
}

static void list_enemies(chain_list *list, const sp_tactics_board *board, sp_point member, int most)
{
    sp_color enemy = sp_opponent(board->board.at[member]);
    SP_EACH_STONE (stone, board, member)
        list_beside(list, board, stone, enemy, most);
}

/* Roughly the liberties of a stone of `color` at `point`: shared ones count twice, and a capture gives two.
 */
static int room_at(const sp_tactics_board *board, int point, sp_color color)
{
    int room = 0;
    sp_point joined = 0;
    SP_EACH_NEIGHBOR (neighbor, point) {
        sp_color there = board->board.at[neighbor];
        if (there == SP_EMPTY) {
            room++;
        } else if (there == color && board->name[neighbor] != joined) {
            joined = board->name[neighbor];
            room += liberties_of(board, neighbor) - 1;
        } else if (there == sp_opponent(color) && liberties_of(board, neighbor) == 1) {
            room += 2;
        }
    }
    return sp_min(room, 6);
}

/* Adds the liberties of a chain, those where its owner would gain most first. */
static void add_liberties(sp_choices *moves, const sp_tactics_board *board, sp_point stone, int rank)
{
    sp_point liberties[SP_MOST_LIBERTIES_READ];
    for (int i = sp_chain_liberties(liberties, SP_MOST_LIBERTIES_READ, board, stone); i--;)
        sp_choices_add(moves, liberties[i], rank + room_at(board, liberties[i], board->board.at[stone]));
}

static void add_empty_neighbors(sp_choices *moves, const sp_tactics_board *board, sp_point point, int rank)
{
    SP_EACH_NEIGHBOR (neighbor, point)
        if (board->board.at[neighbor] == SP_EMPTY)
            sp_choices_add(moves, (sp_point)neighbor, rank);
}

/* Adds the moves that give a chain more liberties: extending, and capturing a neighbour. */
static void add_rescues(sp_choices *moves, const sp_tactics_board *board, sp_point stone, int rank)
{
    chain_list prey = {0};
    list_enemies(&prey, board, stone, 1);
    for (int i = 0; i < prey.count; i++)
        add_liberties(moves, board, prey.names[i], rank + 6);
    add_liberties(moves, board, stone, rank);
}

static void add_answers(sp_choices *moves, const sp_tactics_board *board, sp_attack attack)
{
    sp_color defender = board->board.at[attack.victim], attacker = sp_opponent(defender);
    sp_point liberties[SP_MOST_LIBERTIES_READ];
    int count = sp_chain_liberties(liberties, SP_MOST_LIBERTIES_READ, board, attack.victim);
    chain_list enemies = {0}, friends = {0};
    list_enemies(&enemies, board, attack.victim, count == 1 ? 1 : sp_min(count + 1, SP_MOST_LIBERTIES_READ));
    add_liberties(moves, board, attack.victim, 20);
    if (count > 1) {
        sp_choices_add(moves, attack.move, 22 + room_at(board, attack.move, defender));
        add_empty_neighbors(moves, board, attack.move, 11);
        list_beside(&enemies, board, attack.move, attacker, 3);
        list_beside(&friends, board, attack.move, defender, 3);
        for (int i = 0; i < count; i++) {
            add_empty_neighbors(moves, board, liberties[i], 10);
            list_beside(&enemies, board, liberties[i], attacker, 3);
            list_beside(&friends, board, liberties[i], defender, 3);
        }
    }
    for (int i = 0; i < enemies.count; i++) {
        int left = liberties_of(board, enemies.names[i]);
        add_liberties(moves, board, enemies.names[i], left == 1 ? 30 : left <= count ? 22 - left : 5);
    }
    for (int i = 0; i < friends.count; i++)
        add_rescues(moves, board, friends.names[i], 5);
}

void sp_tactics_answers(sp_choices *answers, const sp_tactics *tactics, sp_attack attack)
{
    add_answers(answers, &tactics->board, attack);
}

/* Adds the moves that prepare to fill a liberty of `target`, or keep the stones around it alive. */
static void add_preparations(sp_choices *moves, const fight *f, sp_point target)
{
    const sp_tactics_board *board = f->board;
    sp_point liberties[SP_MOST_LIBERTIES_READ];
    int count = sp_chain_liberties(liberties, SP_MOST_LIBERTIES_READ, board, target);
    chain_list weak = {0}, helpers = {0};
    list_enemies(&weak, board, target, sp_min(count, 2));
    for (int i = 0; i < count; i++) {
        if (count <= 2 || room_at(board, liberties[i], f->attacker) <= 1)
            add_empty_neighbors(moves, board, liberties[i], 5);
        list_beside(&weak, board, liberties[i], f->attacker, 2);
        list_beside(&helpers, board, liberties[i], f->defender, 2);
    }
    for (int i = 0; i < weak.count; i++)
        add_rescues(moves, board, weak.names[i], 10);
    for (int i = 0; i < helpers.count; i++)
        add_liberties(moves, board, helpers.names[i], 8);
}

/* The guarded chains with at most `most` liberties that the fight has lately touched. */
static void list_targets(chain_list *targets, const fight *f, int most)
{
    const sp_tactics_board *board = f->board;
    chain_list near = {0};
    if (liberties_of(board, f->first_target) <= most && board->board.at[f->first_target] == f->defender)
        list_chain(&near, board->name[f->first_target]);
    for (int i = f->length - 1; i >= 0 && i >= f->length - 3; i--)
        if (f->line[i])
            list_beside(&near, board, f->line[i], f->defender, most);
    targets->count = 0;
    for (int i = 0; i < near.count; i++)
        if (board->chains[near.names[i]].guarded)
            targets->names[targets->count++] = near.names[i];
}

static bool push_move(fight *f, sp_point point, sp_color color)
{
    f->tactics->work++;
    if (!sp_tactics_play(f->board, point, color))
        return false;
    f->line[f->length++] = point;
    return true;
}

static void pop_move(fight *f, int trail_length)
{
    sp_tactics_undo(f->board, trail_length);
    f->length--;
}

/* The move that takes a chain in atari, unless the capturing stones are at once lost in a snapback. */
static sp_point capture_of(fight *f, sp_point target)
{
    sp_tactics_board *board = f->board;
    sp_point last = SP_PASS;
    sp_chain_liberties(&last, 1, board, target);
    if (sp_chain_at(board, target)->size > 1)
        return last;
    int trail_length = board->trail_length;
    if (!push_move(f, last, f->attacker))
        return SP_PASS;
    bool snaps_back = liberties_of(board, last) == 1 && sp_chain_at(board, last)->size > 1;
    pop_move(f, trail_length);
    return snaps_back ? SP_PASS : last;
}

static bool holds(fight *f, int quiet_moves);

static bool attack_works(fight *f, sp_point move, int quiet_moves)
{
    int trail_length = f->board->trail_length;
    bool was_spent = f->ko_threat_spent, retakes = sp_tactics_retakes_ko(f->board, move, f->attacker);
    if ((retakes && was_spent) || !push_move(f, move, f->attacker))
        return false;
    f->ko_threat_spent |= retakes;
    bool works = !holds(f, quiet_moves);
    f->ko_threat_spent = was_spent;
    pop_move(f, trail_length);
    return works;
}

/* The attacker is to move, and may still play `quiet_moves` that are not atari. */
static sp_attack find_attack(fight *f, int quiet_moves)
{
    chain_list targets;
    list_targets(&targets, f, sp_min(2 + quiet_moves, SP_MOST_LIBERTIES_READ));
    for (int i = 0; i < targets.count; i++) {
        sp_point capture =
            liberties_of(f->board, targets.names[i]) == 1 ? capture_of(f, targets.names[i]) : 0;
        if (capture)
            return (sp_attack){capture, targets.names[i]};
    }
    if (f->length + 3 >= LONGEST_LINE || f->tactics->work > f->work_limit)
        return (sp_attack){0};
    sp_choices moves;
    moves.count = 0;
    for (int i = 0; i < targets.count; i++) {
        int tried = moves.count, count = liberties_of(f->board, targets.names[i]);
        sp_choices own;
        own.count = 0;
        add_liberties(&own, f->board, targets.names[i], 20);
        if (count < 2 + quiet_moves)
            add_preparations(&own, f, targets.names[i]);
        for (int j = 0; j < own.count; j++)
            sp_choices_add(&moves, own.items[j].point, 0);
        for (; tried < moves.count; tried++)
            if (attack_works(f, moves.items[tried].point, quiet_moves))
                return (sp_attack){moves.items[tried].point, targets.names[i]};
    }
    return (sp_attack){0};
}

/* What the attacker's last move threatens. A move that is not atari uses up one of `*quiet_moves`. */
static sp_attack find_threat(fight *f, int *quiet_moves)
{
    chain_list targets;
    list_targets(&targets, f, SP_MOST_LIBERTIES_READ);
    int fewest = SP_MOST_LIBERTIES_READ + 1;
    for (int i = 0; i < targets.count; i++) {
        int count = liberties_of(f->board, targets.names[i]);
        sp_point capture = count == 1 ? capture_of(f, targets.names[i]) : 0;
        if (capture)
            return (sp_attack){capture, targets.names[i]};
        fewest = sp_min(fewest, count);
    }
    int trail_length = f->board->trail_length;
    if (--*quiet_moves < sp_max(fewest - 2, 0) || !push_move(f, SP_PASS, f->defender))
        return (sp_attack){0};
    sp_attack threat = find_attack(f, sp_min(*quiet_moves, sp_max(fewest - 2, 0)));
    pop_move(f, trail_length);
    return threat;
}

static bool takes_guarded_chain(const fight *f, sp_point move)
{
    SP_EACH_NEIGHBOR (neighbor, move) {
        const sp_chain *chain = sp_chain_at(f->board, neighbor);
        if (f->board->board.at[neighbor] == f->attacker && chain->guarded && chain->liberties == 1 &&
            chain->size > 1)
            return true;
    }
    return false;
}

/* Whether the defender, who is to move, keeps all guarded chains. */
static bool holds(fight *f, int quiet_moves)
{
    sp_attack threat = find_threat(f, &quiet_moves);
    if (!threat.move)
        return true;
    sp_choices answers;
    answers.count = 0;
    add_answers(&answers, f->board, threat);
    if (1 && liberties_of(f->board, threat.victim) > 1)
        add_liberties(&answers, f->board, f->line[f->length - 1], 8);
    int trail_length = f->board->trail_length;
    for (int i = 0; i < answers.count; i++) {
        sp_point move = answers.items[i].point;
        if (takes_guarded_chain(f, move))
            return true;
        if (sp_tactics_retakes_ko(f->board, move, f->defender) || !push_move(f, move, f->defender))
            continue;
        bool is_safe = !find_attack(f, quiet_moves).move;
        pop_move(f, trail_length);
        if (is_safe)
            return true;
    }
    return false;
}

/* A hash of what a fight over the chain at `stone` is likely to depend on: the empty points up to three steps
 * away, and the chains beside them. Strong chains all look alike. */
static uint64_t surroundings(const sp_tactics_board *board, sp_point stone)
{
    enum { MOST_POINTS = 96, STEPS = 3 };
    sp_point points[MOST_POINTS + 4 * SP_MOST_LIBERTIES_READ + 4];
    sp_points seen = {{0}};
    chain_list chains = {1, {board->name[stone]}};
    list_enemies(&chains, board, stone, sp_min(liberties_of(board, stone) + 1, SP_MOST_LIBERTIES_READ));
    uint64_t hash = board->board.at[stone] + 4U * (sp_chain_at(board, stone)->size > 1);
    int count = 0, points_done = 0, chains_done = 0;
    for (int step = 0; step < STEPS; step++) {
        for (; chains_done < chains.count && count < MOST_POINTS; chains_done++) {
            const sp_chain *chain = &board->chains[chains.names[chains_done]];
            sp_point liberties[SP_MOST_LIBERTIES_READ];
            uint64_t own = chain->guarded + 2U * sp_min(chain->size, 3) + 8U * (chains_done == 0);
            for (int i =
                     sp_chain_liberties(liberties, SP_MOST_LIBERTIES_READ, board, chains.names[chains_done]);
                 i--;) {
                own = own * SP_POINTS + liberties[i];
                if (!sp_points_has(&seen, liberties[i]))
                    sp_points_add(&seen, points[count++] = liberties[i]);
            }
            hash += sp_mix(own);
        }
        for (int end = count; points_done < end && count < MOST_POINTS; points_done++) {
            uint64_t own = points[points_done];
            SP_EACH_NEIGHBOR (neighbor, points[points_done]) {
                int liberties = liberties_of(board, neighbor);
                own = own * 32 + board->board.at[neighbor] * 8U + sp_min(liberties, SP_MOST_LIBERTIES_READ);
                if (board->board.at[neighbor] == SP_EMPTY && !sp_points_has(&seen, (sp_point)neighbor))
                    sp_points_add(&seen, points[count++] = (sp_point)neighbor);
                else if (liberties && liberties <= 3 && step < STEPS - 1)
                    list_chain(&chains, board->name[neighbor]);
            }
            hash += sp_mix(~own);
        }
    }
    return sp_mix(hash);
}

/* A chain with many liberties is in danger only in a race with enemy stones that were given up for dead. */
static bool is_in_race(const sp_tactics_board *board, sp_point stone)
{
    chain_list enemies = {0};
    list_enemies(&enemies, board, stone, SP_POINTS);
    for (int i = 0; i < enemies.count; i++) {
        const sp_chain *enemy = &board->chains[enemies.names[i]];
        if (!enemy->guarded && enemy->liberties >= liberties_of(board, stone) - 1)
            return true;
    }
    return false;
}

sp_attack sp_tactics_attack(sp_tactics *tactics, sp_point stone)
{
    sp_tactics_board *board = &tactics->board;
    int liberties = liberties_of(board, stone);
    if (liberties > SP_MOST_LIBERTIES_READ || (liberties > 3 && !is_in_race(board, stone)))
        return (sp_attack){0};
    tactics->work += 4;
    uint64_t hash = surroundings(board, stone);
    sp_attack *known = &tactics->readings[hash % SP_READINGS].attack;
    uint32_t *check = &tactics->readings[hash % SP_READINGS].check;
    sp_color defender = board->board.at[stone];
    if (*check != (uint32_t)(hash >> 32) || (known->move && board->board.at[known->move] != SP_EMPTY)) {
        fight f = {tactics, board, sp_opponent(defender), defender, stone, tactics->work + 1500, 0, {0}, 0};
        int most = sp_max(1, liberties - 2 + 1);
        *known = (sp_attack){0};
        for (int quiet_moves = sp_max(liberties - 2, 0); quiet_moves <= most && !known->move; quiet_moves++)
            *known = find_attack(&f, quiet_moves);
        *check = (uint32_t)(hash >> 32);
    }
    return (sp_attack){known->move, stone};
}

void sp_tactics_init(sp_tactics *tactics, const sp_board *board)
{
    sp_tactics_board_init(&tactics->board, board);
    tactics->work = 0;
    memset(tactics->readings, 0, sizeof tactics->readings);
}
