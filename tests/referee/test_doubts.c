/* What a count doubts, when that leaves the winner certain, and what it warns of. */
#include <string.h>

#include "referee/doubts/doubts.h"
#include "support/rulings.h"

/* With its last row, Black leads by 7 on the board. */
#define WALLS         \
    ". . . X O . . /" \
    ". . . X O . . /" \
    ". . . X O . . /" \
    ". . . X O . . /" \
    ". . . X O . . /" \
    ". . . X O . . /"
#define CLOSED WALLS ". . . X O . ."
#define EMPTY_ROWS        \
    ". . . . . . . . . /" \
    ". . . . . . . . . /" \
    ". . . . . . . . . /"
#define OPENING EMPTY_ROWS ". . X . . . O . . / . . . X . . . . . / . . . . . O . . . /" EMPTY_ROWS
#define CORNER_SIX        \
    ". . . O X X O . . /" \
    ". . . O X X O . . /" \
    "O O O O X X O . . /" \
    "X X X X X X O . . /" \
    ". . . . . X O . . /" \
    ". . . . . X O . . /" \
    ". . . . . X O . . /" \
    ". . . . . X O . . /" \
    ". . . . . X O . ."
/* White D6 wins two stones, so Black owes a move. */
#define OWES_A_MOVE   \
    ". . . . X O . /" \
    ". . . . X O . /" \
    ". . . X O O O /" \
    ". . . X O . O /" \
    ". X X X O O . /" \
    "X . X O O . . /" \
    ". X X O . . ."
#define DEAD_IN_SEKI          \
    "o . X . O . O X . X . /" \
    "X X X X O O O X X X X /" \
    "O O O O X X X X X X X /" \
    ". O . O X X X X X X X"

/* How the game is put. Lower-case stones are the dead list, where there is one. */
typedef enum sent { AS_IT_STANDS, WITH_LIST, BARE, PASSED, PASSED_WITH_LIST } sent;

/* `doubt` is the code and result of one that must be listed, and `says` is in its message. */
static const struct doubt_case {
    const char *name, *rules;
    int komi;
    sent how;
    const char *diagram;
    bool certain;
    const char *doubt, *says, *warning;
} CASES[] = {
    {"closed borders settle even half a point", "chinese", 15, WITH_LIST, CLOSED, true, NULL, NULL, NULL},
    {"and a draw", "chinese", 14, WITH_LIST, CLOSED, true, NULL, NULL, NULL},
    {"detection agrees", "chinese", 15, BARE, CLOSED, true, NULL, NULL, NULL},
    {"an odd neutral point can turn half a point by area", "chinese", 13, AS_IT_STANDS, WALLS ". . X . O . .",
     false, "remaining_move B+0.5", "neutral points", "neutral_points"},
    {"but not twenty", "chinese", 53, AS_IT_STANDS, WALLS ". . X . O . .", true, "remaining_move W+19.5",
     NULL, "neutral_points"},
    {"nor when the players have passed and marked", "chinese", 13, PASSED_WITH_LIST, WALLS ". . X . O . .",
     true, NULL, NULL, "neutral_points"},
    {"a protective move can turn a board", "japanese", 15, BARE, OWES_A_MOVE, false, "remaining_move W+0.5",
     "board is finished", NULL},
    {"also when its dead stones are given", "japanese", 15, WITH_LIST, OWES_A_MOVE, false,
     "remaining_move W+0.5", NULL, NULL},
    {"unless the caller has it counted as it stands", "japanese", 15, AS_IT_STANDS, OWES_A_MOVE, true, NULL,
     NULL, NULL},
    {"a corner that one move kills", "chinese", 15, PASSED, CORNER_SIX, false, "remaining_move B+19.5",
     "If Black starts at B8", NULL},
    {"is no doubt once the players have passed and marked it", "chinese", 15, PASSED_WITH_LIST, CORNER_SIX,
     true, NULL, NULL, NULL},
    {"a rabbity six, which takes longer to read", "chinese", 17, PASSED,
     "O . . O O X . . . / O . . . O X . . . / O O . O O X . . . /"
     "O O O O O X . . . / X X X X X X . . . / . . . . . . . . . /"
     "X X X X X X X X X / O O O O O O O O O / . . . . . . . . .",
     false, "remaining_move B+36.5", "If Black starts at C8", NULL},
    {"a group with no eye, in a race that cannot be read", "chinese", -3, BARE,
     ". . O O . X O . . / X O . O . X O . . / X . . . . X O . . /"
     "X X X X X X O . . / O O O O O O O . . / . . . . . . . . . /"
     "O O O O O O O O O / X X X X X X X X X / . . . . . . . . .",
     false, "group B+4.5", "too hard to read", "open_border"},
    {"one gap is named", "chinese", 13, PASSED, WALLS ". . . . O . .", false, "open_border B+0.5",
     "open at D1", "open_border"},
    {"and so is a gap behind a neutral point", "chinese", 9, AS_IT_STANDS,
     ". . . X O . . /" WALLS ". . . . . O . /"
     ". . . X O O .",
     false, "open_border B+5.5", "open at D2", "open_border"},
    {"a gap through both walls is two", "chinese", 15, AS_IT_STANDS, WALLS ". . . . . . . /" WALLS, false,
     "open_border B+32.5", "open at D7", "open_border"},
    {"a corner that one move kills, whatever a list says", "chinese", 15, WITH_LIST, CORNER_SIX, false,
     "remaining_move B+19.5", "If Black starts at B8", NULL},
    {"a gap too small to matter", "chinese", -41, AS_IT_STANDS,
     ". X O . . . . /"
     ". X O . . . . /"
     ". X O . . . . /"
     ". . O . . . . /"
     ". X O O O O O /"
     "X X X X X X X /"
     ". . . . . . . /"
     ". . . . . . .",
     true, "open_border B+26.5", "open at B5", "open_border"},
    {"an empty board is no result", "chinese", 15, BARE, EMPTY_ROWS EMPTY_ROWS EMPTY_ROWS, false,
     "unfinished ?", NULL, "unfinished_game"},
    {"nor is an opening", "chinese", 15, PASSED, OPENING, false, "unfinished ?", NULL, "unfinished_game"},
    {"one stone does not own the board", "chinese", 15, AS_IT_STANDS,
     EMPTY_ROWS ". . . . X . . . . /" EMPTY_ROWS EMPTY_ROWS, false, "unfinished ?", NULL, "unfinished_game"},
    {"two passes end a Tromp-Taylor game, however early", "tromp-taylor", 15, PASSED, OPENING, true, NULL,
     NULL, "unfinished_game"},
    {"a group with two eyes cannot be marked dead", "chinese", -9, AS_IT_STANDS,
     ". x . x O . . /"
     "x x x x O . . /"
     "O O O O O . . /",
     true, "group W+0.5", "never be captured", "living_stones_marked_dead"},
    {"and that may change the winner", "chinese", -11, AS_IT_STANDS,
     ". x . x O . . /"
     "x x x x O . . /"
     "O O O O O . . /",
     false, "group B+0.5", NULL, "living_stones_marked_dead"},
    {"only one side of a fight can die", "chinese", 15, AS_IT_STANDS, WALLS "x o . X O . .", false, "group ?",
     NULL, "both_sides_marked_dead"},
    {"a stone in an eye is dead, marked or not", "chinese", 3, AS_IT_STANDS,
     "O . X . X O . O /"
     "X X X X X O O . /",
     false, "group B+2.5", NULL, "dead_stones_unmarked"},
    {"a dead stone in a seki stays by the letter", "japanese", 1, PASSED, DEAD_IN_SEKI, false, "group W+0.5",
     "By the letter", NULL},
};

static const sp_doubt *find_doubt(const sp_doubts *doubts, const char *wanted)
{
    for (const sp_doubt *doubt = doubts->items; doubts->count && doubt < doubts->items + doubts->count;
         doubt++) {
        const char *found = sp_arena_format(test_arena(), "%s %s", sp_doubt_code_name(doubt->code),
                                            sp_result_name(doubt->result).text);
        if (!strcmp(found, wanted))
            return doubt;
    }
    for (size_t i = 0; i < doubts->count; i++)
        print_error("%s %s\n", doubts->items[i].message, sp_result_name(doubts->items[i].result).text);
    fail_msg("there is no doubt \"%s\"", wanted);
    return NULL;
}

static sp_score score_of(const sp_query *query)
{
    sp_score score;
    sp_error err;
    assert_true(sp_referee_score(&score, test_arena(), query, &err));
    return score;
}

static sp_query query_for(const char *rules, int komi, sent how, const char *diagram)
{
    bool has_passed = how == PASSED || how == PASSED_WITH_LIST;
    sp_query query = {record_of(test_arena(), rules, diagram, has_passed ? "B pass, W pass" : ""),
                      how == BARE || how == PASSED ? SP_DEAD_DEFAULT : SP_DEAD_GIVEN,
                      .finish = how == AS_IT_STANDS ? SP_NO : SP_UNSTATED};
    (void)board_of(diagram, &query.dead);
    query.record.is_position = query.record.has_komi = query.record.has_captures = true;
    query.record.komi = komi;
    return query;
}

static void lists_its_doubts(void **state)
{
    const struct doubt_case *c = *state;
    sp_query query = query_for(c->rules, c->komi, c->how, c->diagram);
    sp_score score = score_of(&query);
    if (c->doubt)
        assert_non_null(strstr(find_doubt(&score.doubts, c->doubt)->message, c->says ? c->says : ""));
    assert_int_equal(score.certain, c->certain);
    assert_true(c->doubt || !score.doubts.count);
    bool warned = false;
    for (size_t i = 0; i < score.replay.warnings.count; i++)
        warned |= !c->warning || sp_text_is(sp_text_of(score.replay.warnings.items[i].code), c->warning);
    assert_int_equal(warned, c->warning != NULL);
}

static void assert_doubts(const sp_query *query, const char *wanted, bool certain)
{
    sp_score score = score_of(query);
    assert_true(wanted ? find_doubt(&score.doubts, wanted)->decisive != certain : !score.doubts.count);
    assert_int_equal(score.certain, certain);
}

static void a_komi_is_doubted_unless_somebody_chose_it(void **unused)
{
    (void)unused;
    sp_query query = query_for("chinese", 0, PASSED_WITH_LIST, CLOSED);
    query.record.has_komi = false;
    assert_doubts(&query, NULL, true);
    query.record.from_file = true;
    assert_doubts(&query, "komi B+7", false);
    query.record.rules_are_chosen = true;
    assert_doubts(&query, NULL, true);
    query.record.has_komi = query.record.has_other_komi = true;
    query.record.other_komi = 13;
    assert_doubts(&query, "komi B+0.5", true);
}

static void unnamed_rules_are_doubted_where_the_counts_differ(void **unused)
{
    (void)unused;
    sp_query query = query_for("chinese", 15, PASSED_WITH_LIST, CLOSED);
    query.record.captures[SP_BLACK] = 3;
    assert_doubts(&query, NULL, true);
    query.record.has_rules = false;
    assert_doubts(&query, "rules B+2.5", false);
}

static void by_area_a_record_does_not_say_whether_the_neutral_points_were_filled(void **unused)
{
    (void)unused;
    sp_query query = query_for("chinese", 11, WITH_LIST, WALLS ". . X . . . .");
    query.record.to_play = SP_WHITE;
    query.record.moves = &(sp_move){.point = sp_point_at(4, 6)};
    query.record.move_count = 1;
    assert_doubts(&query, "remaining_move B+0.5", true);
    query.record.komi = 13;
    assert_doubts(&query, "remaining_move W+0.5", false);
    for (query.finish = SP_UNSTATED; query.finish <= SP_YES; query.finish++) {
        sp_score score = score_of(&query);
        bool is_doubted = score.doubts.count && strstr(score.doubts.items[0].message, "shared them");
        assert_int_equal(is_doubted, query.finish == SP_UNSTATED);
    }
}

static void a_board_does_not_show_its_prisoners(void **unused)
{
    (void)unused;
    sp_query query = query_for("japanese", 1, WITH_LIST, CLOSED);
    query.record.has_captures = false;
    assert_doubts(&query, "captures ?", false);
}

static void a_recorded_end_is_doubted_and_a_recorded_count_is_not(void **unused)
{
    (void)unused;
    sp_query query = query_for("chinese", 1, PASSED_WITH_LIST, CLOSED);
    query.record.has_unread_result = true;
    assert_doubts(&query, "recorded_end ?", false);
    query.record.result = (sp_result){SP_REASON_TIME, SP_WHITE, 0};
    assert_doubts(&query, "recorded_end W+T", false);
    query.record.result.winner = SP_BLACK;
    assert_doubts(&query, "recorded_end B+T", true);
    query.record.result = sp_result_of_lead(-9);
    assert_doubts(&query, NULL, true);
}

static void black_wins_a_tie_under_ing_rules(void **unused)
{
    (void)unused;
    sp_query query = query_for("ing", 14, PASSED_WITH_LIST, CLOSED);
    sp_score score = score_of(&query);
    assert_true(score.result.winner == SP_BLACK && score.certain);
    assert_string_equal(sp_result_name(score.result).text, "B+");
}

static void four_passes_leave_every_stone_alive_under_aga_rules(void **unused)
{
    (void)unused;
    const char *diagram = WALLS ". O . X O . .";
    sp_case question = case_of("aga", diagram, "B pass, W pass, B pass, W pass");
    question.query.record.has_komi = true;
    assert_doubts(&question.query, "group B+7", false);
    question.claims[SP_BLACK] = list_of(&question, "B1");
    question.claims[SP_WHITE] = list_of(&question, "");
    sp_ruling ruling = ruling_on(&question);
    assert_true(ruling.outcome.certain && ruling.outcome.result.winner == SP_WHITE);
    question.query = case_of("aga", diagram, "W pass, B pass, W pass").query;
    assert_true(sp_points_any(ruling_on(&question).score.dead));
}

static void an_unfinished_game_is_played_on(void **unused)
{
    (void)unused;
    sp_case question = case_of("japanese", OPENING, "B C3");
    sp_ruling ruling = ruling_on(&question);
    assert_true(ruling.outcome.result.reason == SP_REASON_PLAY_ON && ruling.outcome.to_play == SP_WHITE);
    assert_true(find_doubt(&ruling.doubts, "unfinished ?")->decisive);
    assert_int_equal(ruling.priority, SP_PRIORITY_UNFINISHED);
}

static void a_seki_of_three_groups_is_not_certainly_dead(void **unused)
{
    (void)unused;
    sp_case question = case_of("japanese", ".O.X.O/ OOOXXO/ XXOOXO/ OXXOXX/ OOXOO./ O.X.OO", "");
    question.claims[SP_BLACK] = list_of(&question, "");
    question.claims[SP_WHITE] = list_of(&question, "A4 D6");
    sp_ruling ruling = ruling_on(&question);
    for (size_t i = 0; i < ruling.dispute_count; i++)
        assert_false(ruling.disputes[i].group.color == SP_BLACK &&
                     ruling.disputes[i].group.basis == SP_BY_SEARCH && ruling.disputes[i].counted_dead);
    assert_true(!ruling.outcome.certain ||
                !sp_points_meet(ruling.score.dead, question.claims[SP_WHITE].stones));
}

static void a_doubt_covers_the_stones_that_share_the_fate(void **unused)
{
    (void)unused;
    sp_query query = query_for("chinese", 15, BARE,
                               "O O O . O . O X . . ./ O O . O O O X X . . ./ . O O X X X X . . . ./ O O X X "
                               ". . . . . . ./ X X X . . . . . . . .");
    sp_score score;
    sp_validation replay;
    sp_error err;
    assert_true(sp_referee_validate(&replay, test_arena(), &query, &err));
    assert_true(sp_count_game(&score, test_arena(), &replay, &query.dead, SP_EMPTY, &err));
    const sp_board *board = replay.state->board;
    assert_points_equal(board, sp_sharing_fate(&score, points_of(board, "G5")), points_of(board, "G5"));
    assert_points_equal(board, sp_sharing_fate(&score, points_of(board, "E5 D4 E4 F4")),
                        sp_board_points(board, SP_WHITE));
}

static bool is_certain_against(int margin, const char *first, const char *second, size_t *decisive)
{
    sp_board board = board_of(CLOSED, NULL);
    sp_doubt items[] = {{.points = points_of(&board, "G7"), .result = sp_result_of_lead(margin + 2)},
                        {.points = points_of(&board, first), .result = sp_result_of_lead(margin - 4)},
                        {.points = points_of(&board, second), .result = sp_result_of_lead(margin - 6)}};
    bool certain = sp_doubts_weigh(&(sp_doubts){items, SP_COUNT(items)}, sp_result_of_lead(margin));
    *decisive = (size_t)items[0].decisive + items[1].decisive + items[2].decisive;
    assert_int_equal(items[0].result.margin, margin - 6);
    return certain;
}

static void doubts_add_up_unless_they_are_about_one_place(void **unused)
{
    (void)unused;
    size_t decisive;
    assert_true(is_certain_against(11, "A1", "B1", &decisive) && decisive == 0);
    assert_true(!is_certain_against(10, "A1", "B1", &decisive) && decisive == 2);
    assert_true(is_certain_against(7, "A1", "A1 B1", &decisive) && decisive == 0);
    assert_true(!is_certain_against(6, "A1", "A1 B1", &decisive) && decisive == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_komi_is_doubted_unless_somebody_chose_it),
        cmocka_unit_test(unnamed_rules_are_doubted_where_the_counts_differ),
        cmocka_unit_test(by_area_a_record_does_not_say_whether_the_neutral_points_were_filled),
        cmocka_unit_test(a_board_does_not_show_its_prisoners),
        cmocka_unit_test(a_recorded_end_is_doubted_and_a_recorded_count_is_not),
        cmocka_unit_test(black_wins_a_tie_under_ing_rules),
        cmocka_unit_test(four_passes_leave_every_stone_alive_under_aga_rules),
        cmocka_unit_test(an_unfinished_game_is_played_on),
        cmocka_unit_test(a_seki_of_three_groups_is_not_certainly_dead),
        cmocka_unit_test(a_doubt_covers_the_stones_that_share_the_fate),
        cmocka_unit_test(doubts_add_up_unless_they_are_about_one_place),
    };
    return RUN_CASES(CASES, lists_its_doubts) + cmocka_run_group_tests(tests, NULL, NULL);
}
