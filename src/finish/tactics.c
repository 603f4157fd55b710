/* A threat search (T. Thomsen, "Lambda-search in game trees", 2000). The attacker plays ataris, and a few
 * quiet moves that threaten a series of ataris. Any guarded chain that the fight touches is fair game, which
 * finds the double threats that most protective moves guard against. */
#include "finish/tactics.h"

#include <string.h>

#include "finish/standoff.h"

enum { MOST_POINTS_NEAR = 96 };

typedef struct fight {
    sp_tactics *tactics;
    sp_tactics_board *board;
    sp_color attacker, defender;
    sp_point first_target;
    int64_t work_limit;
    int length;
    sp_point line[LONGEST_LINE];
    sp_points answers;    /* the defender's moves that have worked */
    bool ko_threat_spent; /* the attacker, who risks nothing, may retake one ko at once */
} fight;

/* Lists the attacker's weak chains around `target` that the defender has saved itself by attacking. */
static void list_exploited(sp_chain_list *list, const fight *f, sp_point target)
{
    sp_chain_list weak = {0};
    sp_list_enemies(&weak, f->board, target, 2);
    for (int i = 0; i < weak.count; i++) {
        sp_point liberties[2];
        for (int j = sp_chain_liberties(liberties, 2, f->board, weak.names[i]); j--;)
            if (sp_points_has(&f->answers, liberties[j]))
                sp_list_chain(list, weak.names[i]);
    }
}

/* Adds the quiet moves against `target` that fill no liberty of its own. Those against its helpers are always
 * worth trying. The rest hardly ever work unless it is the first target, and one move from atari. */
static void add_preparations(sp_choices *moves, const fight *f, sp_point target)
{
    const sp_tactics_board *board = f->board;
    sp_point liberties[MOST_LIBERTIES_READ];
    int count = sp_chain_liberties(liberties, MOST_LIBERTIES_READ, board, target);
    bool is_pressed = count <= 2 && target == board->name[f->first_target];
    sp_chain_list weak = {0}, helpers = {0};
    if (is_pressed)
        list_exploited(&weak, f, target);
    for (int i = 0; i < count; i++) {
        sp_list_beside(&helpers, board, liberties[i], f->defender, 2);
        if (is_pressed) {
            sp_add_empty_neighbors(moves, board, liberties[i], TRY_LAST);
            sp_list_beside(&weak, board, liberties[i], f->attacker, 2);
        }
    }
    for (int i = 0; i < weak.count; i++)
        sp_add_rescues(moves, board, weak.names[i], TRY_NEARBY);
    for (int i = 0; i < helpers.count; i++)
        sp_add_liberties(moves, board, helpers.names[i], TRY_HELPER);
}

/* Has no branch, since it is asked so often and is so hard to predict. */
static inline int is_target(const fight *f, int point, int most)
{
    const sp_tactics_chain *chain = sp_chain_at(f->board, point);
    return (f->board->board.at[point] == f->defender) & (chain->liberties <= most) & chain->flags &
           SP_GUARDED;
}

/* The guarded chains with at most `most` liberties that the fight has lately touched. */
static void list_targets(sp_chain_list *targets, const fight *f, int most)
{
    const sp_tactics_board *board = f->board;
    sp_point near[1 + 4 * RECENT_MOVES] = {0};
    int count = 0;
    near[count] = board->name[f->first_target];
    count += is_target(f, f->first_target, most);
    for (int i = f->length - 1; i >= 0 && i >= f->length - RECENT_MOVES; i--) {
        if (!f->line[i])
            continue;
        SP_EACH_NEIGHBOR (neighbor, f->line[i]) {
            near[count] = board->name[neighbor];
            count += is_target(f, neighbor, most) & (near[count] != board->name[f->first_target]);
        }
    }
    targets->count = 0;
    for (int i = 0; i < count; i++)
        sp_list_chain(targets, near[i]);
}

static bool push_move(fight *f, sp_point point, sp_color color)
{
    if (!sp_tactics_play(f->board, point, color))
        return false;
    f->tactics->work++;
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
    bool snaps_back = sp_liberties_at(board, last) == 1 && sp_chain_at(board, last)->size > 1;
    pop_move(f, trail_length);
    return snaps_back ? SP_PASS : last;
}

static sp_attack find_capture(fight *f, const sp_chain_list *targets)
{
    for (int i = 0; i < targets->count; i++) {
        sp_point move =
            sp_liberties_at(f->board, targets->names[i]) == 1 ? capture_of(f, targets->names[i]) : SP_PASS;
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

/* The first of `moves` that works, of those that are not yet in `tried`. */
static sp_point first_working(fight *f, const sp_choices *moves, sp_choices *tried, int quiet_moves)
{
    for (int i = 0; i < moves->count; i++) {
        int count = tried->count;
        sp_choices_add(tried, moves->items[i].point, 0);
        if (tried->count > count && attack_works(f, moves->items[i].point, quiet_moves))
            return moves->items[i].point;
    }
    return SP_PASS;
}

/* The attacker is to move, and may still play `quiet_moves` that are not atari. */
static sp_attack find_attack(fight *f, int quiet_moves)
{
    sp_chain_list targets;
    list_targets(&targets, f, sp_min(2 + quiet_moves, MOST_LIBERTIES_READ));
    sp_attack attack = find_capture(f, &targets);
    if (f->length + 3 >= LONGEST_LINE || f->tactics->work > f->work_limit)
        return attack;
    sp_choices moves, tried;
    tried.count = 0;
    for (int i = 0; i < targets.count && !attack.move; i++) {
        attack.victim = targets.names[i];
        moves.count = 0;
        sp_add_liberties(&moves, f->board, attack.victim, TRY_LIBERTY);
        attack.move = first_working(f, &moves, &tried, quiet_moves);
        if (attack.move || sp_liberties_at(f->board, attack.victim) >= 2 + quiet_moves)
            continue;
        moves.count = 0;
        add_preparations(&moves, f, attack.victim);
        attack.move = first_working(f, &moves, &tried, quiet_moves);
    }
    return attack;
}

/* What the attacker's last move threatens. A move that is not atari uses up one of `*quiet_moves`. */
static sp_attack find_threat(fight *f, int *quiet_moves)
{
    sp_chain_list targets;
    list_targets(&targets, f, MOST_LIBERTIES_READ);
    sp_attack capture = find_capture(f, &targets);
    if (capture.move)
        return capture;
    int fewest = MOST_LIBERTIES_READ + 1;
    for (int i = 0; i < targets.count; i++)
        fewest = sp_min(fewest, sp_liberties_at(f->board, targets.names[i]));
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

static bool answer_works(fight *f, sp_point move, int quiet_moves)
{
    if (takes_guarded_chain(f, move))
        return true;
    int trail_length = f->board->trail_length;
    if (sp_tactics_retakes_ko(f->board, move, f->defender) || !push_move(f, move, f->defender))
        return false;
    bool works = !find_attack(f, quiet_moves).move;
    pop_move(f, trail_length);
    if (works)
        sp_points_add(&f->answers, move);
    return works;
}

/* The answer that mostly works, which saves listing the others: to capture the stone just played, or else to
 * take the attacker's next point. */
static sp_point obvious_answer(const fight *f, sp_attack threat)
{
    sp_point last = f->line[f->length - 1];
    if (sp_liberties_at(f->board, last) == 1)
        return sp_chain_first_liberty(f->board, last);
    return sp_room_at(f->board, threat.move, f->defender) >= ROOM_TO_ESCAPE ? threat.move : SP_PASS;
}

/* Whether the defender, who is to move, keeps all guarded chains. */
static bool holds(fight *f, int quiet_moves)
{
    sp_attack threat = find_threat(f, &quiet_moves);
    if (!threat.move)
        return true;
    sp_point obvious = obvious_answer(f, threat);
    if (obvious && answer_works(f, obvious, quiet_moves))
        return true;
    sp_choices answers;
    answers.count = 0;
    sp_add_answers(&answers, f->board, threat);
    if (sp_liberties_at(f->board, threat.victim) > 1)
        sp_add_liberties(&answers, f->board, f->line[f->length - 1], TRY_HELPER);
    for (int i = 0; i < answers.count; i++)
        if (answers.items[i].point != obvious && answer_works(f, answers.items[i].point, quiet_moves))
            return true;
    return false;
}

/* The empty points and weak chains around a chain, found one step at a time. */
typedef struct neighborhood {
    uint64_t hash;
    sp_chain_list chains;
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
        int liberties = sp_liberties_at(board, neighbor);
        facts = facts * 32 + board->board.at[neighbor] * 8U + sp_min(liberties, MOST_LIBERTIES_READ);
        if (board->board.at[neighbor] == SP_EMPTY)
            add_point(near, (sp_point)neighbor);
        else if (liberties && liberties <= WEAK_LIBERTIES)
            sp_list_chain(&near->chains, board->name[neighbor]);
    }
    near->hash += sp_mix(~facts);
}

/* A hash of what a fight over the chain at `stone` is likely to depend on: the empty points up to three steps
 * away, and the chains beside them. Strong chains all look alike. */
static uint64_t surroundings(const sp_tactics_board *board, sp_point stone)
{
    neighborhood near = {.hash = board->board.at[stone], .chains = {1, {board->name[stone]}}};
    sp_list_enemies(&near.chains, board, stone,
                    sp_min(sp_liberties_at(board, stone) + 1, MOST_LIBERTIES_READ));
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
    sp_chain_list enemies = {0};
    sp_list_enemies(&enemies, board, stone, SP_POINTS);
    for (int i = 0; i < enemies.count; i++) {
        const sp_tactics_chain *enemy = &board->chains[enemies.names[i]];
        if (!(enemy->flags & SP_GUARDED) && enemy->liberties >= sp_liberties_at(board, stone) - 1)
            return true;
    }
    return false;
}

/* Tries as many quiet moves as it takes to reach a ladder, and then one or two to spare. */
static struct sp_known_attack read_fight(fight *f, uint32_t check)
{
    int liberties = sp_liberties_at(f->board, f->first_target);
    const int quiet_moves[] = {sp_max(liberties - 2, 0), sp_max(liberties, WEAK_LIBERTIES) - 1};
    for (size_t i = 0; i < SP_COUNT(quiet_moves); i++) {
        sp_point move = find_attack(f, quiet_moves[i]).move;
        if (move)
            return (struct sp_known_attack){check, move, (uint8_t)quiet_moves[i]};
    }
    return (struct sp_known_attack){.check = check};
}

static sp_point capturing_move(sp_tactics *tactics, sp_point stone, sp_reading reading)
{
    sp_tactics_board *board = &tactics->board;
    int liberties = sp_liberties_at(board, stone);
    if (liberties > (reading == SP_READ_ATARIS ? 2 : MOST_LIBERTIES_READ) ||
        (liberties > WEAK_LIBERTIES && !is_in_race(board, stone)))
        return SP_PASS;
    tactics->work += LOOK_UP_WORK;
    sp_color defender = board->board.at[stone];
    fight f = {.tactics = tactics,
               .board = board,
               .attacker = sp_opponent(defender),
               .defender = defender,
               .first_target = stone,
               .work_limit = tactics->work + READING_WORK};
    if (reading == SP_READ_ATARIS)
        return find_attack(&f, 0).move;
    sp_point capture = liberties == 1 ? capture_of(&f, stone) : SP_PASS;
    if (capture)
        return capture;
    uint64_t hash = surroundings(board, stone);
    struct sp_known_attack *known = &tactics->known_attacks[hash % SP_KNOWN_ATTACKS];
    /* An attack costs its victim a point, and may hang on more than the surroundings, so it is checked again.
     */
    if (known->check != (uint32_t)(hash >> 32) ||
        (reading == SP_READ_FULLY && known->move && !attack_works(&f, known->move, known->quiet_moves)))
        *known = read_fight(&f, (uint32_t)(hash >> 32));
    return known->move;
}

sp_attack sp_tactics_attack(sp_tactics *tactics, sp_point stone, sp_reading reading)
{
    if (tactics->work >= MOST_WORK)
        return (sp_attack){0};
    sp_point move = capturing_move(tactics, stone, reading);
    return (sp_attack){move ? move : sp_find_standoff(&tactics->board, &tactics->work, stone), stone};
}

void sp_tactics_init(sp_tactics *tactics)
{
    tactics->work = 0;
    memset(tactics->known_attacks, 0, sizeof tactics->known_attacks);
}
