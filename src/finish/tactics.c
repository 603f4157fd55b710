/* A threat search (T. Thomsen, "Lambda-search in game trees", 2000). The attacker plays ataris, and a few
 * quiet moves that threaten a series of ataris. Any guarded chain that the fight touches is fair game, which
 * finds the double threats that most protective moves guard against. */
#include "finish/tactics.h"

#include <string.h>

enum { MOST_CHAINS_LISTED = 24, MOST_POINTS_NEAR = 96 };

typedef struct fight {
    sp_tactics *tactics;
    sp_tactics_board *board;
    sp_color attacker, defender;
    sp_point first_target;
    int64_t work_limit;
    int length;
    sp_point line[LONGEST_LINE];
    bool ko_threat_spent; /* the attacker, who risks nothing, may retake one ko at once */
} fight;

/* Chains by name, without repeats. */
typedef struct chain_list {
    int count;
    sp_point names[MOST_CHAINS_LISTED];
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
    if (list->count < MOST_CHAINS_LISTED)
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
    sp_point liberties[MOST_LIBERTIES_READ];
    for (int i = sp_chain_liberties(liberties, MOST_LIBERTIES_READ, board, stone); i--;)
        sp_choices_add(moves, liberties[i], rank + sp_room_at(board, liberties[i], board->board.at[stone]));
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

/* Generous, since an answer left out costs a protective move that nobody would play. */
void sp_tactics_answers(sp_choices *moves, const sp_tactics_board *board, sp_attack attack)
{
    sp_color defender = board->board.at[attack.victim], attacker = sp_opponent(defender);
    sp_point liberties[MOST_LIBERTIES_READ];
    int count = sp_chain_liberties(liberties, MOST_LIBERTIES_READ, board, attack.victim);
    chain_list enemies = {0}, friends = {0};
    list_enemies(&enemies, board, attack.victim, count == 1 ? 1 : sp_min(count + 1, MOST_LIBERTIES_READ));
    add_liberties(moves, board, attack.victim, TRY_LIBERTY);
    if (count > 1) {
        sp_choices_add(moves, attack.move, TRY_ATTACKERS_POINT + sp_room_at(board, attack.move, defender));
        add_empty_neighbors(moves, board, attack.move, TRY_BESIDE_ATTACK);
        list_beside(&enemies, board, attack.move, attacker, WEAK_LIBERTIES);
        list_beside(&friends, board, attack.move, defender, WEAK_LIBERTIES);
        for (int i = 0; i < count; i++) {
            add_empty_neighbors(moves, board, liberties[i], TRY_NEARBY);
            list_beside(&enemies, board, liberties[i], attacker, WEAK_LIBERTIES);
            list_beside(&friends, board, liberties[i], defender, WEAK_LIBERTIES);
        }
    }
    for (int i = 0; i < enemies.count; i++) {
        int left = liberties_of(board, enemies.names[i]);
        add_liberties(moves, board, enemies.names[i],
                      left == 1       ? TRY_CAPTURE
                      : left <= count ? TRY_ATTACKERS_POINT - left
                                      : TRY_LAST);
    }
    for (int i = 0; i < friends.count; i++)
        add_rescues(moves, board, friends.names[i], TRY_LAST);
}

/* Adds the moves that prepare to fill a liberty of `target`, or keep the stones around it alive. */
static void add_preparations(sp_choices *moves, const fight *f, sp_point target)
{
    const sp_tactics_board *board = f->board;
    sp_point liberties[MOST_LIBERTIES_READ];
    int count = sp_chain_liberties(liberties, MOST_LIBERTIES_READ, board, target);
    chain_list weak = {0}, helpers = {0};
    list_enemies(&weak, board, target, sp_min(count, 2));
    for (int i = 0; i < count; i++) {
        if (count <= 2 || sp_room_at(board, liberties[i], f->attacker) <= 1)
            add_empty_neighbors(moves, board, liberties[i], TRY_LAST);
        list_beside(&weak, board, liberties[i], f->attacker, 2);
        list_beside(&helpers, board, liberties[i], f->defender, 2);
    }
    for (int i = 0; i < weak.count; i++)
        add_rescues(moves, board, weak.names[i], TRY_NEARBY);
    for (int i = 0; i < helpers.count; i++)
        add_liberties(moves, board, helpers.names[i], TRY_HELPER);
}

/* The guarded chains with at most `most` liberties that the fight has lately touched. */
static void list_targets(chain_list *targets, const fight *f, int most)
{
    const sp_tactics_board *board = f->board;
    chain_list near = {0};
    if (liberties_of(board, f->first_target) <= most && board->board.at[f->first_target] == f->defender)
        list_chain(&near, board->name[f->first_target]);
    for (int i = f->length - 1; i >= 0 && i >= f->length - RECENT_MOVES; i--)
        if (f->line[i])
            list_beside(&near, board, f->line[i], f->defender, most);
    targets->count = 0;
    for (int i = 0; i < near.count; i++)
        if (board->chains[near.names[i]].flags & SP_GUARDED)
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
    sp_point last = sp_chain_first_liberty(board, target);
    if (sp_chain_at(board, target)->size > 1)
        return last;
    int trail_length = board->trail_length;
    if (!push_move(f, last, f->attacker))
        return SP_PASS;
    bool snaps_back = liberties_of(board, last) == 1 && sp_chain_at(board, last)->size > 1;
    pop_move(f, trail_length);
    return snaps_back ? SP_PASS : last;
}

static sp_attack find_capture(fight *f, const chain_list *targets)
{
    for (int i = 0; i < targets->count; i++) {
        sp_point move =
            liberties_of(f->board, targets->names[i]) == 1 ? capture_of(f, targets->names[i]) : SP_PASS;
        if (move)
            return (sp_attack){move, targets->names[i]};
    }
    return (sp_attack){0};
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
    list_targets(&targets, f, sp_min(2 + quiet_moves, MOST_LIBERTIES_READ));
    sp_attack capture = find_capture(f, &targets);
    if (capture.move || f->length + 3 >= LONGEST_LINE || f->tactics->work > f->work_limit)
        return capture;
    sp_choices moves;
    moves.count = 0;
    for (int i = 0; i < targets.count; i++) {
        int tried = moves.count, count = liberties_of(f->board, targets.names[i]);
        sp_choices own;
        own.count = 0;
        add_liberties(&own, f->board, targets.names[i], TRY_LIBERTY);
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
    list_targets(&targets, f, MOST_LIBERTIES_READ);
    sp_attack capture = find_capture(f, &targets);
    if (capture.move)
        return capture;
    int fewest = MOST_LIBERTIES_READ + 1;
    for (int i = 0; i < targets.count; i++)
        fewest = sp_min(fewest, liberties_of(f->board, targets.names[i]));
    int needed = sp_max(fewest - 2, 0);
    int trail_length = f->board->trail_length;
    if (--*quiet_moves < needed || !push_move(f, SP_PASS, f->defender))
        return (sp_attack){0};
    sp_attack threat = find_attack(f, needed);
    pop_move(f, trail_length);
    return threat;
}

static bool takes_guarded_chain(const fight *f, sp_point move)
{
    SP_EACH_NEIGHBOR (neighbor, move) {
        const sp_tactics_chain *chain = sp_chain_at(f->board, neighbor);
        if (f->board->board.at[neighbor] == f->attacker && (chain->flags & SP_GUARDED) &&
            chain->liberties == 1 && chain->size > 1)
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
    sp_tactics_answers(&answers, f->board, threat);
    if (liberties_of(f->board, threat.victim) > 1)
        add_liberties(&answers, f->board, f->line[f->length - 1], TRY_HELPER);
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

/* The empty points and weak chains around a chain, found one step at a time. */
typedef struct neighborhood {
    uint64_t hash;
    chain_list chains;
    int count;
    sp_point points[MOST_POINTS_NEAR];
    sp_points seen;
} neighborhood;

static inline void add_point(neighborhood *near, sp_point point)
{
    if (near->count < MOST_POINTS_NEAR && !sp_points_has(&near->seen, point)) {
        sp_points_add(&near->seen, point);
        near->points[near->count++] = point;
    }
}

static void hash_chain(neighborhood *near, const sp_tactics_board *board, int index)
{
    sp_point name = near->chains.names[index], liberties[MOST_LIBERTIES_READ];
    uint64_t facts =
        (board->chains[name].flags & SP_GUARDED) + 2U * sp_min(board->chains[name].size, 3) + 8U * !index;
    for (int i = sp_chain_liberties(liberties, MOST_LIBERTIES_READ, board, name); i--;) {
        facts = facts * SP_POINTS + liberties[i];
        add_point(near, liberties[i]);
    }
    near->hash += sp_mix(facts);
}

static void hash_point(neighborhood *near, const sp_tactics_board *board, sp_point point)
{
    uint64_t facts = point;
    SP_EACH_NEIGHBOR (neighbor, point) {
        int liberties = liberties_of(board, neighbor);
        facts = facts * 32 + board->board.at[neighbor] * 8U + sp_min(liberties, MOST_LIBERTIES_READ);
        if (board->board.at[neighbor] == SP_EMPTY)
            add_point(near, (sp_point)neighbor);
        else if (liberties && liberties <= WEAK_LIBERTIES)
            list_chain(&near->chains, board->name[neighbor]);
    }
    near->hash += sp_mix(~facts);
}

/* A hash of what a fight over the chain at `stone` is likely to depend on: the empty points up to three steps
 * away, and the chains beside them. Strong chains all look alike. */
static uint64_t surroundings(const sp_tactics_board *board, sp_point stone)
{
    neighborhood near = {.hash = board->board.at[stone], .chains = {1, {board->name[stone]}}};
    list_enemies(&near.chains, board, stone, sp_min(liberties_of(board, stone) + 1, MOST_LIBERTIES_READ));
    for (int step = 0, chains_done = 0, points_done = 0; step < 3; step++) {
        while (chains_done < near.chains.count)
            hash_chain(&near, board, chains_done++);
        for (int end = near.count; points_done < end; points_done++)
            hash_point(&near, board, near.points[points_done]);
    }
    return sp_mix(near.hash);
}

/* A chain with many liberties is in danger only in a race with enemy stones that were given up for dead. */
static bool is_in_race(const sp_tactics_board *board, sp_point stone)
{
    chain_list enemies = {0};
    list_enemies(&enemies, board, stone, SP_POINTS);
    for (int i = 0; i < enemies.count; i++) {
        const sp_tactics_chain *enemy = &board->chains[enemies.names[i]];
        if (!(enemy->flags & SP_GUARDED) && enemy->liberties >= liberties_of(board, stone) - 1)
            return true;
    }
    return false;
}

static struct sp_known_attack read_fight(fight *f, uint32_t check)
{
    int liberties = liberties_of(f->board, f->first_target);
    /* As many quiet moves as it takes to reach a ladder, and one or two to spare. */
    for (int quiet_moves = sp_max(liberties - 2, 0); quiet_moves < sp_max(liberties, WEAK_LIBERTIES);
         quiet_moves++) {
        sp_point move = find_attack(f, quiet_moves).move;
        if (move)
            return (struct sp_known_attack){check, move, (uint8_t)quiet_moves};
    }
    return (struct sp_known_attack){.check = check};
}

static sp_attack attack_on(sp_tactics *tactics, sp_point stone, bool checks_again)
{
    sp_tactics_board *board = &tactics->board;
    int liberties = liberties_of(board, stone);
    if (tactics->work >= MOST_WORK || liberties > MOST_LIBERTIES_READ ||
        (liberties > WEAK_LIBERTIES && !is_in_race(board, stone)))
        return (sp_attack){0};
    tactics->work += LOOK_UP_WORK;
    sp_color defender = board->board.at[stone];
    fight f = {.tactics = tactics,
               .board = board,
               .attacker = sp_opponent(defender),
               .defender = defender,
               .first_target = stone,
               .work_limit = tactics->work + READING_WORK};
    sp_point capture = liberties == 1 ? capture_of(&f, stone) : SP_PASS;
    if (capture)
        return (sp_attack){capture, stone};
    uint64_t hash = surroundings(board, stone);
    struct sp_known_attack *known = &tactics->known_attacks[hash % SP_KNOWN_ATTACKS];
    /* An attack costs its victim a point, and may hang on more than the surroundings, so it is checked again.
     */
    if (known->check != (uint32_t)(hash >> 32) ||
        (checks_again && known->move && !attack_works(&f, known->move, known->quiet_moves)))
        *known = read_fight(&f, (uint32_t)(hash >> 32));
    return (sp_attack){known->move, stone};
}

sp_attack sp_tactics_attack(sp_tactics *tactics, sp_point stone)
{
    return attack_on(tactics, stone, true);
}

bool sp_tactics_looks_capturable(sp_tactics *tactics, sp_point stone)
{
    return attack_on(tactics, stone, false).move;
}

void sp_tactics_init(sp_tactics *tactics)
{
    tactics->work = 0;
    memset(tactics->known_attacks, 0, sizeof tactics->known_attacks);
}
