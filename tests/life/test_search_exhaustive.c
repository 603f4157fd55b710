/* The search against an enumeration of every position that random enclosed shapes can reach. The enumeration
 * shares no code with it, and knows nothing of eyes: it asks only whether the largest chain can be captured.
 * SHINPAN_TEST_SHAPES sets how many shapes are tried. */
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "life/search/site.h"
#include "rules/points.h"
#include "support/support.h"

/* The top left 8x8 of the board, a bit a point. Black's stones on its last row and column are safe. */
static const uint64_t FIRST_COLUMN = 0x0101010101010101U, LAST_COLUMN = 0x8080808080808080U;
static const uint64_t WALL = 0xff80808080808080U;

enum { MOST_STATES = 6000, MOST_LINKS = 8 * MOST_STATES, BUCKETS = 1 << 14 };
enum { BLACK, WHITE };

typedef struct state {
    uint64_t stones[2], banned[2], mover;
} state;

typedef struct graph {
    uint64_t target;
    bool pass_for_ko, too_large;
    state states[MOST_STATES];
    int first_link[MOST_STATES + 1], links[MOST_LINKS], buckets[BUCKETS];
    bool captures[MOST_STATES]; /* Black can force the capture from here */
    int state_count, link_count;
} graph;

static uint64_t sideways(uint64_t set)
{
    return (set & ~LAST_COLUMN) << 1 | (set & ~FIRST_COLUMN) >> 1;
}

static uint64_t around(uint64_t set)
{
    return sideways(set) | set << 8 | set >> 8;
}

static uint64_t joined(uint64_t seeds, uint64_t within)
{
    for (uint64_t before = 0; before != (seeds &= within); seeds |= around(seeds))
        before = seeds;
    return seeds;
}

static uint64_t breathless(const state *at, uint64_t color)
{
    uint64_t empty = ~(at->stones[BLACK] | at->stones[WHITE]);
    return at->stones[color] & ~joined(around(empty) | WALL, at->stones[color]);
}

static int number_of(graph *all, const state *at)
{
    size_t bucket = sp_mix(sp_mix(at->stones[0] + at->mover) + at->stones[1]) % BUCKETS;
    for (; all->buckets[bucket]; bucket = (bucket + 1) % BUCKETS)
        if (!memcmp(&all->states[all->buckets[bucket] - 1], at, sizeof *at))
            return all->buckets[bucket] - 1;
    all->states[all->state_count] = *at;
    all->buckets[bucket] = ++all->state_count;
    return all->state_count - 1;
}

static void add_link(graph *all, const state *to)
{
    all->too_large |= all->state_count == MOST_STATES || all->link_count == MOST_LINKS;
    if (!all->too_large)
        all->links[all->link_count++] = number_of(all, to);
}

static void add_moves(graph *all, state from)
{
    uint64_t me = from.mover, other = 1 - me;
    state passed = from;
    passed.mover = other;
    passed.banned[me] = all->pass_for_ko ? from.banned[me] : 0;
    add_link(all, &passed);
    for (uint64_t point = 1; point; point <<= 1) {
        state next = passed;
        if ((from.stones[BLACK] | from.stones[WHITE]) & point)
            continue;
        next.banned[me] &= ~point;
        if (from.banned[me] & point)
            add_link(all, &next); /* a pass for this ko */
        next.banned[other] &= ~point;
        next.stones[me] |= point;
        uint64_t captured = breathless(&next, other);
        next.stones[other] &= ~captured;
        bool is_ko = __builtin_popcountll(captured) == 1 && (around(point) & ~next.stones[other]) == captured;
        next.banned[other] |= is_ko ? captured : 0;
        if (!breathless(&next, me) && !(is_ko && (from.banned[me] & point)))
            add_link(all, &next);
    }
}

static void find_forced_captures(graph *all)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = all->state_count - 1; i >= 0; i--) {
            int won = 0, count = all->first_link[i + 1] - all->first_link[i];
            for (int link = all->first_link[i]; link < all->first_link[i + 1]; link++)
                won += all->captures[all->links[link]];
            bool captures = won == count || (won && all->states[i].mover == BLACK);
            changed |= captures != all->captures[i];
            all->captures[i] = captures;
        }
    }
}

/* SP_ALIVE stands for seki too. False if there are too many positions. */
static bool enumerate(sp_status *out, state start, uint64_t target, bool pass_for_ko)
{
    static graph all;
    memset(&all, 0, sizeof all);
    all.pass_for_ko = pass_for_ko;
    for (start.mover = BLACK; start.mover <= WHITE; start.mover++)
        number_of(&all, &start);
    for (int i = 0; i < all.state_count && !all.too_large; i++) {
        if (all.states[i].stones[WHITE] & target)
            add_moves(&all, all.states[i]);
        all.first_link[i + 1] = all.link_count;
    }
    if (!all.too_large)
        find_forced_captures(&all);
    *out = all.captures[WHITE] ? SP_DEAD : all.captures[BLACK] ? SP_UNSETTLED : SP_ALIVE;
    return !all.too_large;
}

static uint64_t one_of(uint64_t set, uint64_t *seed)
{
    for (uint64_t skip = set ? sp_random(seed) % (uint64_t)__builtin_popcountll(set) : 0; skip; skip--)
        set &= set - 1;
    return set & -set;
}

/* An eye space in the corner, on the side or in the middle, with stones in it, cuts and outside liberties. */
static state random_shape(uint64_t *seed)
{
    static const uint64_t ROOM = 0x1f1f1f1f1fU, STARTS = 1U | 1U << 2 | 1U << 1 | 1U << 18;
    uint64_t space = one_of(STARTS, seed);
    for (uint64_t size = 3 + sp_random(seed) % 5; size > 1; size--)
        space |= one_of(around(space) & ROOM & ~space, seed);
    uint64_t sides = around(space) & ~space;
    uint64_t corners = (sideways(space) << 8 | sideways(space) >> 8) & ~space & ~sides;
    for (uint64_t cuts = sp_random(seed) % 3; cuts; cuts--)
        corners &= ~one_of(corners, seed);
    state shape = {.stones = {~(space | sides | corners), sides | corners}};
    for (uint64_t liberties = sp_random(seed) % 3; liberties; liberties--)
        shape.stones[BLACK] &= ~one_of(around(shape.stones[WHITE]) & shape.stones[BLACK], seed);
    for (uint64_t inside = sp_random(seed) % 5; inside; inside--)
        shape.stones[sp_random(seed) % 5 ? BLACK : WHITE] |=
            one_of(space & ~shape.stones[BLACK] & ~shape.stones[WHITE], seed);
    return shape;
}

static uint64_t largest_chain(uint64_t stones)
{
    uint64_t largest = 0;
    for (uint64_t chain; stones; stones &= ~chain) {
        chain = joined(stones & -stones, stones);
        largest = __builtin_popcountll(chain) > __builtin_popcountll(largest) ? chain : largest;
    }
    return largest;
}

static sp_status searched_status(state shape, uint64_t target, const char *rules)
{
    sp_board board;
    sp_board_init(&board, 12, 9);
    sp_life_problem problem = {&board, sp_rules_find(sp_text_of(rules)), .budget = 200000};
    for (int y = 0; y < board.height; y++) {
        for (int x = 0; x < 9; x++) {
            uint64_t bit = x < 8 && y < 8 ? (uint64_t)1 << (8 * y + x) : 0;
            board.at[sp_point_at(x, y)] = !bit || (shape.stones[BLACK] & bit) ? SP_BLACK
                                          : shape.stones[WHITE] & bit         ? SP_WHITE
                                                                              : SP_EMPTY;
            if (target & bit)
                sp_points_add(&problem.target, sp_point_at(x, y));
        }
    }
    problem.safe = sp_board_points(&board, SP_BLACK);
    sp_life_answer reading;
    sp_error err;
    assert_true(sp_life_search(&reading, &problem, &err));
    assert_true(reading.known);
    return reading.status == SP_SEKI ? SP_ALIVE : reading.status;
}

static void agrees_with_enumeration(void **unused)
{
    (void)unused;
    const char *wanted = getenv("SHINPAN_TEST_SHAPES");
    long shapes = wanted ? strtol(wanted, NULL, 10) : 600;
    int seen[SP_UNSETTLED + 1] = {0}, differing = 0;
    uint64_t seed = 1989;
    for (long tried = 0; tried < shapes;) {
        state shape = random_shape(&seed);
        uint64_t target = largest_chain(shape.stones[WHITE]);
        bool pass_for_ko = tried % 2;
        sp_status truth;
        if (__builtin_popcountll(target) < LARGE_CHAIN || breathless(&shape, BLACK) ||
            breathless(&shape, WHITE) || !enumerate(&truth, shape, target, pass_for_ko))
            continue;
        sp_status found = searched_status(shape, target, pass_for_ko ? "japanese" : "korean");
        if (found != truth)
            print_error("shape %ld (black %016llx, white %016llx) is %s, not %s\n", tried,
                        (unsigned long long)shape.stones[BLACK], (unsigned long long)shape.stones[WHITE],
                        sp_status_name(truth), sp_status_name(found));
        differing += found != truth;
        seen[truth]++;
        tried++;
    }
    print_message("%d alive or seki, %d dead, %d unsettled\n", seen[SP_ALIVE], seen[SP_DEAD],
                  seen[SP_UNSETTLED]);
    assert_int_equal(differing, 0);
    assert_true(sp_min(seen[SP_ALIVE], sp_min(seen[SP_DEAD], seen[SP_UNSETTLED])) > shapes / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_enumeration)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
