/* Both counts of a position, with its seki and false eyes. Lower-case stones are dead. */
#include "rules/points.h"
#include "shinpan/count.h"
#include "support/games.h"

#define WALLS(top) top "/ . . X O . . / . . X O . . / . . X O . . / . . X O . ."
#define SIX_BY_THREE ". . . . . . / . . . . . . / . . . . . ."
#define BLACK_PLAYS_INSIDE "C1 D1 C2 D2 C3 D3 A2 pass pass"
#define ONE_EYE_EACH      \
    ". X . O . O X . . /" \
    "X X X O O O X . . /" \
    "O O O X X X X . . /" \
    ". . O X . . . . . /" \
    ". . O X . . . . . /" \
    ". . O X . . . . ."
#define FALSE_EYE         \
    ". . X . X X . O . /" \
    ". . X X O O O O . /" \
    ". . . X O . . . . /" \
    ". . . X O . . . ."

static sp_counts counts_without_komi(const char *rules, const char *diagram, const char *moves)
{
    sp_points dead;
    board_of(diagram, &dead);
    sp_record record = record_of(test_arena(), rules, diagram, moves);
    record.has_komi = true;
    return counts_of(game_of(test_arena(), &record), dead);
}

static const struct count_case {
    const char *name, *rules, *diagram, *moves, *area, *territory;
    const char *seki, *seki_eyes, *false_eyes; /* one stone names a chain */
} CASES[] = {
    {"an empty board", "japanese", ". . . / . . .", "", "0", "0", "", "", ""},
    {"one stone owns the board", "japanese", ". . . / . X .", "", "B+6", "B+5", "", "", ""},
    {"two stones in the open are no seki", "japanese", ". . . . . / . X . O . / . . . . .", "", "0", "0", "",
     "", ""},
    {"a dead stone is a prisoner on a point of territory", "japanese", WALLS("o . X O . ."), "", "0", "B+1",
     "", "", ""},
    {"a gap in a wall leaves that side neutral", "japanese", WALLS(". . . O . ."), "", "W+11", "W+10", "", "",
     ""},
    {"a seki with no eyes", "japanese",
     ". X O . X O . . /"
     ". X O . X O . . /"
     ". X O O X O . . /"
     ". X X X O O . . /"
     ". . . X O . . .",
     "", "W+4", "W+4", "C5 E5", "", ""},
    {"a seki with one eye each", "japanese", ONE_EYE_EACH, "", "B+17", "B+15", "B6 D6", "A6 E6", ""},
    {"a seki of three groups has two eyes for one side", "japanese",
     ". X . O . X . X O . . /"
     "X X X O X X X X O . . /"
     "O O O X O O O O O . . /"
     ". . O X X X X X X O O /"
     ". . O X . . . . X X X /"
     ". . O X . . . . . . .",
     "", "B+6", "W+1", "B6 D6 F6", "A6 G6", ""},
    {"a big eye with dead stones in it is still one eye", "japanese",
     ". o . X . O . x . O X . . /"
     "X X X X X O O O O O X . . /"
     "O O O O O X X X X X X . . /"
     ". . . . O X . . . . . . .",
     "", "B+11", "B+9", "D4 F4", "A4 B4 C4 G4 H4 J4", ""},
    {"a group that can connect over a neutral point is not in seki", "japanese",
     ". X . O . O X . . /"
     "X X X O O O X . . /"
     "O O . X X X X . . /"
     ". . O X . . . . . /"
     ". . O X . . . . . /"
     ". . O X . . . . .",
     "", "B+18", "B+15", "", "", ""},
    {"a false eye is no point", "japanese", FALSE_EYE, "", "B+1", "0", "", "", "D4"},
    {"but counts where seki does", "simple-territory", FALSE_EYE, "", "B+1", "B+1", "", "", "D4"},
    {"filling one false eye can make another", "japanese",
     ". . X . X . X . O . /"
     ". . X X O X O O O . /"
     ". . X O O O O . . .",
     "", "B+1", "B+1", "", "", "D3 F3"},
    {"an eye is true while its stones can connect over a neutral point", "japanese",
     ". . X . X X O . /"
     ". . X X O . O . /"
     ". . . X O X O . /"
     ". . . X X X O .",
     "", "B+11", "B+7", "", "", ""},
    {"each pass gives a stone, and White passes last", "aga", SIX_BY_THREE, BLACK_PLAYS_INSIDE, "0", "0", "",
     "", ""},
    {"elsewhere a stone in one's own territory costs a point", "japanese", SIX_BY_THREE, BLACK_PLAYS_INSIDE,
     "0", "W+1", "", "", ""},
};

static void counts_both_ways(void **state)
{
    const struct count_case *c = *state;
    sp_board board = board_of(c->diagram, NULL);
    sp_counts counts = counts_without_komi(c->rules, c->diagram, c->moves);
    sp_points seki = points_of(&board, c->seki);
    assert_points_equal(&board, counts.seki, sp_board_chains(&board, &seki));
    assert_points_equal(&board, counts.seki_eyes, points_of(&board, c->seki_eyes));
    assert_points_equal(&board, counts.false_eyes, points_of(&board, c->false_eyes));
    assert_string_equal(sp_result_name(counts.area.result).text, c->area);
    assert_string_equal(sp_result_name(counts.territory.result).text, c->territory);
}

static void eyes_in_seki_are_owned_by_area_only(void **state)
{
    (void)state;
    sp_board board = board_of(ONE_EYE_EACH, NULL);
    sp_counts counts = counts_without_komi("japanese", ONE_EYE_EACH, "");
    assert_points_equal(&board, counts.neutral, points_of(&board, "C6"));
    assert_points_equal(&board,
                        sp_points_minus(counts.area.owned[SP_BLACK], counts.territory.owned[SP_BLACK]),
                        points_of(&board, "A6"));
}

static void itemises_the_territory_count(void **state)
{
    (void)state;
    sp_points dead;
    const char *diagram = WALLS("o . X O . .");
    board_of(diagram, &dead);
    sp_record record = record_of(test_arena(), "japanese", diagram, "");
    record.has_captures = true;
    record.captures[SP_BLACK] = 2;
    record.captures[SP_WHITE] = 4;
    sp_count count = counts_of(game_of(test_arena(), &record), dead).territory;
    const sp_tally black = {
        .territory = 10, .prisoners = 2, .dead_stones = 1, .total = 2 * 13, .filled_in = 2 * 6};
    const sp_tally white = {
        .territory = 10, .prisoners = 4, .komi = 13, .total = 2 * 14 + 13, .filled_in = 2 * 7};
    assert_memory_equal(&count.sides[SP_BLACK], &black, sizeof black);
    assert_memory_equal(&count.sides[SP_WHITE], &white, sizeof white);
}

static void announces_the_half_count_in_quarters(void **state)
{
    (void)state;
    /* 14 points and half a neutral one, against (30 + 7.5) / 2. */
    sp_record record = record_of(test_arena(), "chinese", WALLS(". X . O . ."), "");
    sp_counts counts = counts_of(game_of(test_arena(), &record), (sp_points){{0}});
    assert_int_equal(counts.half_count.black, 4 * 14 + 2);
    assert_int_equal(counts.half_count.par, 4 * 18 + 3);
}

static void compensates_white_for_a_handicap_by_area_only(void **state)
{
    (void)state;
    static const struct {
        const char *rules;
        int handicap, compensation;
    } ROWS[] = {{"chinese", 4, 4}, {"aga", 4, 3}, {"new-zealand", 4, 0}, {"chinese", 1, 0}, {"aga", 0, 0}};
    for (size_t i = 0; i < SP_COUNT(ROWS); i++) {
        sp_record record = record_of(test_arena(), ROWS[i].rules, WALLS(". . X O . ."), "");
        record.has_komi = true;
        record.handicap = ROWS[i].handicap;
        sp_counts counts = counts_of(game_of(test_arena(), &record), (sp_points){{0}});
        assert_int_equal(sp_result_lead(counts.area.result), -2 * ROWS[i].compensation);
        assert_int_equal(counts.territory.sides[SP_WHITE].total, 2 * 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eyes_in_seki_are_owned_by_area_only),
        cmocka_unit_test(itemises_the_territory_count),
        cmocka_unit_test(announces_the_half_count_in_quarters),
        cmocka_unit_test(compensates_white_for_a_handicap_by_area_only),
    };
    return RUN_CASES(CASES, counts_both_ways) + cmocka_run_group_tests(tests, NULL, NULL);
}
