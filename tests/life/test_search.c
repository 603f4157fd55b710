/* The marked stones are the target. All others are offered as safe, so the search must see which are not. */
#include "life/search/search.h"
#include "rules/position.h"
#include "support/support.h"

enum { BUDGET = 60000, UNKNOWN = -1, UNSETTLED_BY_KO = -2 };

#define STRAIGHT_THREE ". . . o X . . . ./ o o o o X . . . ./ X X X X X . . . ./"

#define BENT_FOUR         \
    "X X . o X . . . . /" \
    "X o o o X . . . . /" \
    ". o X X X . . . . /" \
    "o o X . . . . . . /" \
    "X X X . . . . . . /"

/* A bent four, and beside it a double-ko seki that would give White endless threats. */
#define BENT_FOUR_AND_DOUBLE_KO \
    "X X . o X X . X . X /"     \
    "X o o o X X X X X X /"     \
    ". o X X X X X X X X /"     \
    "o o X X X X X X X X /"     \
    "X X X X X X X X X X /"     \
    "O O O O O O O O O O /"     \
    "O . O X O O O O O . /"     \
    "X O X . X X X X O O /"     \
    "X X X X X . X X X X /"     \
    "O O O O X X X O O O /"     \
    "O O O O O O O O O O /"     \
    ". O . O . O . O . O /"

/* These shapes are read for more than one group, so their rows name the target. */
#define THOUSAND_YEAR_KO  \
    "X X . O X . . . . /" \
    "O X . O X . . . . /" \
    ". O O O X . . . . /" \
    "O O X X X . . . . /" \
    "X X X . . . . . . /"

#define THREE_POINTS    \
    ". O X X . . . . /" \
    "X X O X . . . . /" \
    "X X O X . . . . /" \
    "O O O X X X X X /" \
    ". . O O O O O O /" \
    ". . . . . . . . /"

#define DOUBLE_KO         \
    ". O . O . O . O . /" \
    "O O O O O O O O O /" \
    "X X X X X X X X X /" \
    "X . X O X X X X . /" \
    "O X O . O O O X X /" \
    "O O O O O . O O O /" \
    "X X X X O O O X X /" \
    "X X X X X X X X X /" \
    ". X . X . X . X . /"

/* Each side can capture three stones, and would lose the race by giving up its big eye. */
#define HANE_SEKI         \
    "O X O X . O X . X /" \
    "O X O X O X X X X /" \
    "O X O X O X X . X /" \
    ". X O O O X X X X /" \
    "X X . O X X X X X /" \
    "O O O O X X X X X /" \
    "X X X X X X X X X /"

/* The ko at E1 is direct for White. Black must first fill one of two liberties, and so ignore a threat. */
#define APPROACH_KO           \
    ". O . O O X X . X . X /" \
    "O O O O O X X X X X X /" \
    "O X X X X O O O . X X /" \
    "O X . X . X O O . X X /"

static const struct life_case {
    const char *name, *rules, *diagram;
    int status;
    const char *killing_move; /* where there is only one */
} CASES[] = {
    {"one eye is dead", "chinese", ". o X . . . ./ o o X . . . ./ X X X . . . ./", SP_DEAD, NULL},
    {"two eyes live", "chinese", ". o . o X . . . ./ o o o o X . . . ./ X X X X X . . . ./", SP_ALIVE, NULL},
    {"a false eye is no eye", "japanese",
     ". o . o X . . . ./"
     "o o o X X . . . ./"
     "X X X X . . . . ./",
     SP_DEAD, NULL},
    {"a straight three is unsettled", "chinese", STRAIGHT_THREE, SP_UNSETTLED, "B3"},
    {"a straight three is unsettled under Japanese rules too", "japanese", STRAIGHT_THREE, SP_UNSETTLED,
     "B3"},
    {"a straight four lives", "chinese", ". . . . o X . . ./ o o o o o X . . ./ X X X X X X . . ./", SP_ALIVE,
     NULL},
    {"a square four is dead", "chinese",
     ". . o X . . ./"
     ". . o X . . ./"
     "o o o X . . ./"
     "X X X X . . ./",
     SP_DEAD, NULL},
    {"a bulky five turns on its vital point", "aga",
     "X o . . . o X . . ./"
     "X o . . o o X . . ./"
     "X o o o o X X . . ./"
     "X X X X X X . . . ./",
     SP_UNSETTLED, "D4"},
    {"a rabbity six around its vital stone is dead", "korean",
     "X o o . o o X . . ./"
     "X o . X . o X . . ./"
     "X o . . o o X . . ./"
     "X o o o o X X . . ./"
     "X X X X X X . . . ./",
     SP_DEAD, NULL},
    {"the stones of a nakade live", "japanese",
     "x x . O . X . . ./"
     "x x O O X X . . ./"
     "O O O . X . . . ./"
     "X X X X X . . . ./",
     SP_ALIVE, NULL},
    {"a rectangular six in the corner with no outside liberty is unsettled", "japanese",
     ". . . o X . . ./"
     ". . . o X . . ./"
     "o o o o X . . ./"
     "X X X X X . . ./",
     SP_UNSETTLED, NULL},
    {"stones in a snapback are dead", "japanese",
     "O O X . o o X . . ./"
     ". O O X X X X . . ./"
     "O . O O O O X X X X/",
     SP_DEAD, NULL},
    {"a stone thrown in for a snapback lives", "japanese",
     ". . X x . O O X . . ./"
     ". . X O O X X X . . ./"
     ". . X X X X . . . . ./",
     SP_ALIVE, NULL},
    {"a stone in an open ko is unsettled", "japanese",
     ". . . X o . O . . ./"
     ". . . X X O O . . ./"
     ". . . . X O . . . ./",
     SP_UNSETTLED, "F3"},
    {"an even capturing race is unsettled", "chinese",
     ". . . O . X o . X . . ./"
     ". . . O . X o . X . . ./"
     ". . . O O O X X X . . ./",
     SP_UNSETTLED, NULL},
    {"one eye beats no eye", "chinese",
     ". . . O . X . X . o X . . ./"
     ". . . O O X X X . o X . . ./"
     ". . . . O O X o o o X . . ./"
     ". . . . . O O X X X X . . ./",
     SP_DEAD, NULL},
    {"three stones in a straight five make seki", "japanese",
     ". X X X . o X . . ./"
     "o o o o o o X . . ./"
     "X X X X X X X . . ./",
     SP_SEKI, NULL},
    {"groups with one eye each and a shared liberty are in seki", "chinese",
     ". X . o . o X . X ./"
     "X X X o o o X X X X/"
     "O O O X X X X X X X/"
     "O O O O O O O O O O/"
     ". O . O O O O O O O/",
     SP_SEKI, NULL},
    {"sending two and returning one does not save stones in the eye of a seki", "chinese",
     "O . X . X O . O ./"
     "O O O X X O O O O/"
     "x x O X O O O O O/"
     ". O O X O O O O O/"
     "O O X X O O O O O/"
     "X X O O O O O O O/"
     "X X X X X X X X X/"
     ". X . X X X X X X/",
     SP_DEAD, NULL},
    {"stones that can always connect live", "chinese",
     ". . . X o . O . . ./"
     ". . . X o . O . . ./"
     ". . . X X X O . . ./",
     SP_ALIVE, NULL},
    {"a stone in the open is not read", "chinese",
     "........./ ........./ ..X....../ ........./ ....o..../ ........./ ........./", UNKNOWN, NULL},

    /* The shapes that the commentary on the Japanese rules of 1989 decides. */
    {"bent four is dead under Japanese rules", "japanese", BENT_FOUR, SP_DEAD, NULL},
    {"bent four is dead under Korean rules", "korean", BENT_FOUR, SP_DEAD, NULL},
    {"bent four is a ko under Chinese rules", "chinese", BENT_FOUR, UNSETTLED_BY_KO, NULL},
    {"a double ko elsewhere does not save bent four", "japanese", BENT_FOUR_AND_DOUBLE_KO, SP_DEAD, NULL},
    {"moonshine life is dead", "japanese",
     ". o . o X . . . ./"
     "o o o X X . . . ./"
     "X X X X X X X X X/"
     "O O O O O O O O O/"
     "O . O X O O O O ./"
     "X O X . X X X O O/"
     "X X X X X . X X X/"
     "O O O O X X X O O/"
     "O O O O O O O O O/"
     ". O . O . O . O ./",
     SP_DEAD, NULL},
    {"in a triple ko the side with no eye is captured", "japanese",
     ". O . O . O O O O O O/"
     "O O O O O O O O O O O/"
     "X X X X X X X X X X X/"
     "X . X O X O X X X . X/"
     "o X o . o . o X X X X/"
     "o o o o o o o o o o o/"
     "X X X X X X X X X X X/"
     ". X . X . X X X X X X/",
     SP_UNSETTLED, NULL},
};

static const struct shared_case {
    const char *name, *rules, *diagram, *stone;
    int status;
} SHARED_LIFE[] = {
    {"a thousand-year ko is seki", "japanese", THOUSAND_YEAR_KO, "D5", SP_SEKI},
    {"so are the stones inside it", "japanese", THOUSAND_YEAR_KO, "A5", SP_SEKI},
    {"a thousand-year ko is a ko under area rules", "aga", THOUSAND_YEAR_KO, "D5", UNSETTLED_BY_KO},
    {"in three points without capturing the single stone stays", "japanese", THREE_POINTS, "B6", SP_SEKI},
    {"in three points without capturing the four stones stay", "japanese", THREE_POINTS, "A5", SP_ALIVE},
    {"a double ko is seki", "japanese", DOUBLE_KO, "A4", SP_SEKI},
    {"a double ko is seki under Korean rules", "korean", DOUBLE_KO, "A4", SP_SEKI},
    {"the ko stone of a double-ko seki stays", "japanese", DOUBLE_KO, "D6", SP_SEKI},
    {"in a hane-seki Black's chain lives", "japanese", HANE_SEKI, "B5", SP_SEKI},
    {"and so does White's", "japanese", HANE_SEKI, "C5", SP_SEKI},
    {"the side that needs an approach move is dead under Japanese rules", "japanese", APPROACH_KO, "B1",
     SP_DEAD},
    {"an approach-move ko is a ko under area rules", "chinese", APPROACH_KO, "B1", UNSETTLED_BY_KO},
};

static int status_of(const sp_life_answer *reading)
{
    return !reading->known ? UNKNOWN : reading->by_ko ? UNSETTLED_BY_KO : (int)reading->status;
}

/* The target is the marked stones, or the chain at `stone`. */
static sp_life_answer read_out(sp_board *board, const char *rules, const char *diagram, const char *stone,
                               int budget)
{
    sp_life_problem problem = {board, sp_rules_find(sp_text_of(rules)), .budget = budget,
                               .wants_variations = true};
    *board = board_of(diagram, &problem.target);
    if (stone) {
        sp_points named = points_of(board, stone);
        problem.target = sp_board_chains(board, &named);
    }
    problem.safe = sp_board_stones(board);
    sp_life_answer reading;
    sp_error err;
    assert_true(sp_life_search(&reading, &problem, &err));
    assert_true(reading.nodes <= budget);
    if (reading.known)
        assert_points_equal(board, reading.stones, problem.target);
    return reading;
}

static bool any_left_after(const sp_board *board, const sp_variation *line, const sp_points *stones)
{
    sp_position position;
    sp_position_init(&position, board);
    for (int i = 0; i < line->count; i++)
        if (line->moves[i].point != SP_PASS)
            sp_position_play(&position, line->moves[i].point, line->moves[i].color, NULL);
    return sp_points_meet(*stones, sp_board_points(&position.board, board->at[sp_points_first(stones)]));
}

static void finds_status(void **state)
{
    const struct life_case *c = *state;
    sp_board board;
    sp_life_answer reading = read_out(&board, c->rules, c->diagram, NULL, BUDGET);
    assert_int_equal(status_of(&reading), c->status);
    if (c->status == SP_DEAD)
        assert_false(any_left_after(&board, &reading.defence, &reading.stones));
    if (c->status == SP_UNSETTLED) {
        assert_false(any_left_after(&board, &reading.attack, &reading.stones));
        assert_true(reading.defence.count > 0 && any_left_after(&board, &reading.defence, &reading.stones));
    }
    if (c->killing_move)
        assert_string_equal(sp_point_name(&board, reading.attack.moves[0].point).text, c->killing_move);
}

static void finds_status_in_shared_life(void **state)
{
    const struct shared_case *c = *state;
    sp_board board;
    sp_life_answer reading = read_out(&board, c->rules, c->diagram, c->stone, BUDGET);
    assert_int_equal(status_of(&reading), c->status);
}

/* However early the nodes run out, the answer is the true one or none. */
static void never_guesses(void **state)
{
    const struct life_case *c = *state;
    sp_board board;
    sp_life_answer full = read_out(&board, c->rules, c->diagram, NULL, BUDGET);
    for (int budget = 0; budget < full.nodes; budget += 1 + budget / 2) {
        sp_life_answer brief = read_out(&board, c->rules, c->diagram, NULL, budget);
        bool seki_unnoticed = full.status == SP_SEKI && brief.status == SP_ALIVE; /* not dead either way */
        assert_true(!brief.known || brief.status == full.status || seki_unnoticed);
    }
}

int main(void)
{
    return RUN_CASES(CASES, finds_status) + RUN_CASES(CASES, never_guesses) +
           RUN_CASES(SHARED_LIFE, finds_status_in_shared_life);
}
