/* Numbers are the mover's: `proof` estimates the work to show a win, and `disproof` a loss; 0 is shown.
 *
 * A move back to a situation on the current path is assumed to win for the defender, unless the attacker has
 * been content all the way round. If that situation then goes the other way, every result that rested on an
 * assumption since it was entered is forgotten. */
#include "life/search/solver.h"

#include <stdlib.h>

#include "base/numbers.h"

enum { SHOWN_FALSE = 0xffff, HARDEST = 0x7fff, FIRST_CAPACITY = 256 };

typedef struct sp_solver_entry {
    uint64_t key; /* 0 if unused */
    uint16_t proof, disproof;
    uint16_t size; /* of the proof, once there is one; the depth while it is on the path */
    bool on_path : 1, rests_on_cycle : 1;
    unsigned assumed_for : 2; /* a bit for each side */
    uint8_t best;             /* the spot that won or last looked best */
} entry;

typedef struct proof_search {
    sp_solver *solver;
    const sp_fight *fight;
    uint64_t salt;
    int depth;
    struct sp_solver_level **level; /* for the next node; NULL there until the path first gets so deep */
    int last_held; /* the greatest depth on the path at which the defender was content, or 0 */
} proof_search;

typedef struct child {
    uint64_t key;
    int cost; /* the disproof number that it starts with */
} child;

/* The moves of one node on the path. A path is too long to keep them on a phone's stack. */
typedef struct sp_solver_level {
    sp_candidate candidates[SP_MOST_CANDIDATES];
    child children[SP_MOST_CANDIDATES];
    struct sp_solver_level *deeper;
} level;

/* A node's numbers, as its children give them. */
typedef struct summary {
    entry node;
    int best;         /* the child to read next */
    int second_proof; /* the proof number if that child were left out */
    int others_open;
    int reply; /* a spot that refuted one of the moves, and so may refute the next */
} summary;

static uint64_t salt_of(const sp_fight *fight)
{
    return sp_mix(sp_mix(fight->target) + fight->needs_two_eyes);
}

static uint64_t key_of(const sp_fight *fight, uint64_t salt, const sp_situation *now)
{
    uint64_t turn =
        (uint64_t)now->mover + 2 * (uint64_t)(now->threats ? 2 * now->threats + fight->ko_master : 0);
    uint64_t key = sp_mix(sp_mix(now->stones[0] + salt * (2 * turn + 1)) + now->stones[1]);
    if (now->banned[0] | now->banned[1])
        key = sp_mix(sp_mix(key + now->banned[0]) + now->banned[1]);
    return key ? key : 1;
}

/* The entry with this key, or the unused one where it would go. */
static entry *slot_of(const sp_solver *solver, uint64_t key)
{
    uint32_t mask = solver->capacity - 1, at = (uint32_t)key & mask;
    while (solver->entries[at].key && solver->entries[at].key != key)
        at = (at + 1) & mask;
    return &solver->entries[at];
}

static bool run_out_of_memory(sp_solver *solver)
{
    solver->out_of_memory = true;
    solver->nodes_left = 0;
    return false;
}

static bool make_room(sp_solver *solver, level **next)
{
    if (!*next) {
        if (!(*next = malloc(sizeof **next)))
            return run_out_of_memory(solver);
        (*next)->deeper = NULL;
    }
    if (2 * (solver->used + 1) <= solver->capacity)
        return true;
    entry *old = solver->entries;
    uint32_t old_capacity = solver->capacity, capacity = old_capacity ? 4 * old_capacity : FIRST_CAPACITY;
    uint64_t *assuming = realloc(solver->assuming, capacity / 2 * sizeof *assuming);
    solver->assuming = assuming ? assuming : solver->assuming;
    entry *entries = assuming ? calloc(capacity, sizeof *entries) : NULL;
    if (!entries)
        return run_out_of_memory(solver);
    solver->entries = entries;
    solver->capacity = capacity;
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i].key)
            *slot_of(solver, old[i].key) = old[i];
    free(old);
    return true;
}

static entry won_by(uint64_t key, bool mover)
{
    return (entry){
        .key = key, .proof = mover ? 0 : SHOWN_FALSE, .disproof = mover ? SHOWN_FALSE : 0, .size = 1};
}

static entry numbers_of(const proof_search *run, const child *next, int its_mover)
{
    entry *stored = slot_of(run->solver, next->key);
    if (!stored->key)
        return (entry){.proof = 1, .disproof = (uint16_t)next->cost};
    if (!stored->on_path)
        return *stored;
    int winner = run->last_held >= stored->size ? SP_DEFENDER : SP_ATTACKER;
    stored->assumed_for |= 1U << winner;
    entry cycle = won_by(next->key, its_mover == winner);
    cycle.rests_on_cycle = true;
    cycle.best = SP_PASSING;
    return cycle;
}

/* The disproof number is the largest of the children's plus how many others are open (T. Ueda and others,
 * "Weak proof-number search", 2008). A sum would count the many transpositions again and again. */
static summary add_up(const proof_search *run, const child *children, const sp_candidate *candidates,
                      int count, int mover)
{
    summary sum = {.node = {.proof = SHOWN_FALSE}, .second_proof = SHOWN_FALSE, .reply = -1};
    int open = 0, hardest = 0, size = 1, reply_size = 0;
    for (int i = 0; i < count; i++) {
        entry next = numbers_of(run, &children[i], !mover);
        if (!next.disproof) {
            sum.node = won_by(0, true);
            sum.node.rests_on_cycle = next.rests_on_cycle;
            sum.node.size = (uint16_t)sp_min(next.size + 1, HARDEST);
            sum.node.best = (uint8_t)candidates[i].spot;
            return sum;
        }
        if (!next.proof) {
            size += next.size;
            sum.node.rests_on_cycle |= next.rests_on_cycle;
            if (next.size > reply_size && next.size > 1) {
                reply_size = next.size;
                sum.reply = next.best;
            }
            continue;
        }
        open++;
        hardest = sp_max(hardest, next.proof);
        sum.second_proof = sp_min(sum.second_proof, sp_max(next.disproof, sum.node.proof));
        if (next.disproof < sum.node.proof) {
            sum.node.proof = next.disproof;
            sum.node.best = (uint8_t)candidates[i].spot;
            sum.best = i;
        }
    }
    sum.others_open = open - 1;
    sum.node.disproof = (uint16_t)(open ? sp_min(hardest + open - 1, HARDEST) : 0);
    sum.node.size = (uint16_t)sp_min(size, HARDEST);
    sum.node.rests_on_cycle &= !open;
    return sum;
}

/* A move that looks worse than the best starts with a higher number, and so waits longer to be read. */
static void price_children(child *children, const proof_search *run, sp_candidate *candidates, int count,
                           int hint)
{
    int best = INT16_MIN;
    for (int i = 0; i < count; i++) {
        candidates[i].merit += candidates[i].spot == hint ? MERIT_OF_HINT : 0;
        best = sp_max(best, candidates[i].merit);
    }
    for (int i = 0; i < count; i++)
        children[i] = (child){key_of(run->fight, run->salt, &candidates[i].after),
                              1 + (count + 3 * (best - candidates[i].merit)) / 4};
}

static void leave(sp_solver *solver, entry result, int mover, uint32_t assuming_from)
{
    entry *stored = slot_of(solver, result.key);
    unsigned won_for = !result.proof ? 1U << mover : !result.disproof ? 1U << !mover : 0;
    if (stored->assumed_for & ~won_for) {
        while (solver->assuming_count > assuming_from) {
            uint64_t key = solver->assuming[--solver->assuming_count];
            *slot_of(solver, key) = (entry){.key = key, .proof = 1, .disproof = 1};
        }
    }
    *stored = result;
    if (result.rests_on_cycle)
        solver->assuming[solver->assuming_count++] = result.key;
}

/* Reads on from `now` until one of its numbers reaches its bound. */
static void deepen(proof_search run, const sp_situation *now, uint64_t key, int proof_bound,
                   int disproof_bound, int hint)
{
    sp_solver *solver = run.solver;
    if (++run.depth == DEEPEST_PROOF)
        solver->nodes_left = 0;
    if (!solver->nodes_left || !make_room(solver, run.level))
        return;
    solver->nodes_left--;
    entry *stored = slot_of(solver, key);
    solver->used += !stored->key;
    sp_glance glance = sp_fight_glance(run.fight, now);
    if (glance.winner != SP_UNDECIDED) {
        *stored = won_by(key, glance.winner == now->mover);
        return;
    }
    *stored = (entry){.key = key, .size = (uint16_t)run.depth, .on_path = true};
    if (sp_fight_content_side(run.fight, now) == SP_DEFENDER)
        run.last_held = run.depth;
    sp_candidate *candidates = (*run.level)->candidates;
    child *children = (*run.level)->children;
    run.level = &(*run.level)->deeper;
    int count = sp_fight_candidates(candidates, run.fight, now, &glance);
    price_children(children, &run, candidates, count, hint);
    solver->nodes_left = sp_max(0, solver->nodes_left - count / CANDIDATES_PER_NODE);
    solver->was_banned[now->mover] |= now->banned[now->mover] != 0;
    uint32_t assuming_from = solver->assuming_count;
    summary sum;
    for (;;) {
        sum = add_up(&run, children, candidates, count, now->mover);
        if (slot_of(solver, key)->assumed_for)
            proof_bound = disproof_bound = SHOWN_FALSE; /* leaving now would forget the work below */
        if (sum.node.proof >= proof_bound || sum.node.disproof >= disproof_bound || !solver->nodes_left)
            break;
        deepen(run, &candidates[sum.best].after, children[sum.best].key, disproof_bound - sum.others_open,
               sp_min(proof_bound, sum.second_proof + sum.second_proof / 4 + 1), sum.reply);
    }
    sum.node.key = key;
    leave(solver, sum.node, now->mover, assuming_from);
}

int sp_proof_size(const sp_solver *solver, const sp_fight *fight, const sp_situation *situation, int side)
{
    if (!solver->capacity)
        return 0;
    const entry *stored = slot_of(solver, key_of(fight, salt_of(fight), situation));
    return stored->key && !(side == situation->mover ? stored->proof : stored->disproof) ? stored->size : 0;
}

static int known_winner(const sp_solver *solver, const sp_fight *fight, const sp_situation *situation)
{
    for (int side = 0; side < SP_SIDES_OF_FIGHT; side++)
        if (sp_proof_size(solver, fight, situation, side))
            return side;
    return SP_UNDECIDED;
}

int sp_solve(sp_solver *solver, const sp_fight *fight, const sp_situation *start)
{
    proof_search run = {.solver = solver, .fight = fight, .salt = salt_of(fight), .level = &solver->levels};
    if (known_winner(solver, fight, start) == SP_UNDECIDED)
        deepen(run, start, key_of(fight, run.salt, start), SHOWN_FALSE, SHOWN_FALSE, -1);
    solver->assuming_count = 0;
    return known_winner(solver, fight, start);
}

void sp_solver_free(sp_solver *solver)
{
    for (level *next = solver->levels, *deeper; next; next = deeper) {
        deeper = next->deeper;
        free(next);
    }
    free(solver->entries);
    free(solver->assuming);
}
