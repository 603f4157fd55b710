/* When a count is certain, and what it warns of. */
#include "shinpan/referee.h"
#include "support/support.h"

#define WALLS         \
    ". . . X O . . /" \
    ". . . X O . . /" \
    ". . . X O . . /" \
    ". . . X O . . /" \
    ". . . X O . . /" \
    ". . . X O . . /"
#define EMPTY_ROWS        \
    ". . . . . . . . . /" \
    ". . . . . . . . . /" \
    ". . . . . . . . . /"

/* Lower-case stones are given as dead, unless the case asks for detection. */
static const struct certainty_case {
    const char *name, *rules;
    int komi;
    sp_dead_source source;
    const char *diagram;
    bool certain;
    const char *warning;
} CASES[] = {
    {"closed borders settle even half a point", "chinese", 15, SP_DEAD_GIVEN, WALLS ". . . X O . .", true,
     NULL},
    {"and a draw", "chinese", 14, SP_DEAD_GIVEN, WALLS ". . . X O . .", true, NULL},
    {"detection agrees", "chinese", 15, SP_DEAD_DETECTED, WALLS ". . . X O . .", true, NULL},
    {"a board does not show prisoners", "japanese", 13, SP_DEAD_GIVEN, WALLS ". . . X O . .", false,
     "captures_assumed"},
    {"an odd neutral point can turn half a point by area", "chinese", 13, SP_DEAD_GIVEN,
     WALLS ". . X . O . .", false, "neutral_points"},
    {"but not twenty", "chinese", 53, SP_DEAD_GIVEN, WALLS ". . X . O . .", true, "neutral_points"},
    {"an open border hides the winner", "chinese", -9, SP_DEAD_GIVEN,
     ". X O . . . . /"
     ". X O . . . . /"
     ". X O . . . . /"
     ". . O . . . . /"
     ". X O O O O O /"
     "X X X X X X X /"
     ". . . . . . . /"
     ". . . . . . .",
     false, "open_border"},
    {"an empty board is no result", "chinese", 15, SP_DEAD_DETECTED, EMPTY_ROWS EMPTY_ROWS EMPTY_ROWS, false,
     "unfinished_game"},
    {"nor is an opening", "chinese", 15, SP_DEAD_DETECTED,
     EMPTY_ROWS ". . X . . . O . . /"
                ". . . X . . . . . /"
                ". . . . . O . . . /" EMPTY_ROWS,
     false, "unfinished_game"},
    {"one stone does not own the board", "chinese", 15, SP_DEAD_GIVEN,
     EMPTY_ROWS ". . . . X . . . . /" EMPTY_ROWS EMPTY_ROWS, false, "unfinished_game"},
    {"a group with two eyes cannot be marked dead", "chinese", 15, SP_DEAD_GIVEN,
     ". x . x O . . /"
     "x x x x O . . /"
     "O O O O O . . /",
     false, "living_stones_marked_dead"},
    {"only one side of a fight can die", "chinese", 15, SP_DEAD_GIVEN, WALLS "x o . X O . .", false,
     "both_sides_marked_dead"},
    {"a stone in an eye is dead, marked or not", "chinese", 3, SP_DEAD_GIVEN,
     "O . X . X O . O /"
     "X X X X X O O . /",
     false, "dead_stones_unmarked"},
};

static void weighs_the_count(void **state)
{
    const struct certainty_case *c = *state;
    sp_query query = {record_of(test_arena(), c->rules, c->diagram, ""), c->source, .finish = SP_NO};
    (void)board_of(c->diagram, &query.dead);
    query.record.is_position = query.record.has_komi = true;
    query.record.komi = c->komi;
    sp_score score;
    sp_error err;
    assert_true(sp_referee_score(&score, test_arena(), &query, &err));
    assert_int_equal(score.certain, c->certain);
    bool warned = false;
    for (size_t i = 0; i < score.replay.warnings.count; i++)
        warned |= !c->warning || sp_text_is(sp_text_of(score.replay.warnings.items[i].code), c->warning);
    assert_int_equal(warned, c->warning != NULL);
}

int main(void)
{
    return RUN_CASES(CASES, weighs_the_count);
}
