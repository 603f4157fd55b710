#include <string.h>

#include "base/numbers.h"
#include "rules/points.h"
#include "support/rulings.h"

/* A white corner, drawn in its first three rows, among walls that can never be captured. */
#define WALLS               \
    "X X X X X X X X X X /" \
    ". X . X . X X X X X /" \
    "X X X X X X X X X X /" \
    "O O O O O O O O O O /" \
    ". O . O . O O O O O /" \
    "O O O O O O O O O O /" \
    "O O O O O O O O O O /"

#define SQUARE_FOUR ". . o X X X X X X X/ . . o X X X X X X X/ o o o X X X X X X X/" WALLS
#define STRAIGHT_THREE ". . . o X X X X X X/ o o o o X X X X X X/ X X X X X X X X X X/" WALLS
#define STRAIGHT_FOUR ". . . . o X X X X X/ o o o o o X X X X X/ X X X X X X X X X X/" WALLS
#define TWO_EYES ". o . o X X X X X X/ o o o o X X X X X X/ X X X X X X X X X X/" WALLS
#define SEKI ". X X X . o X X X X/ o o o o o o X X X X/ X X X X X X X X X X/" WALLS
#define BENT_FOUR "X X . o X X X X X X/ X o o o X X X X X X/ . o X X X X X X X X/ o o X X X X X X X X/" WALLS

enum { SILENT, LIVES, DIES }; /* what a list says of the marked group */

static const struct dispute_case {
    const char *name, *rules, *diagram;
    int black, white, given;
    sp_status status;
    sp_basis basis;
    bool counted_dead;
    sp_color plays_on;
    const char *says;
} CASES[] = {
    {"a dead shape is shown to die", "japanese", SQUARE_FOUR, DIES, LIVES, SILENT, SP_DEAD, SP_BY_SEARCH,
     true, SP_EMPTY, "however it is defended"},
    {"a living shape is shown to live", "chinese", STRAIGHT_FOUR, DIES, LIVES, SILENT, SP_ALIVE, SP_BY_SEARCH,
     false, SP_EMPTY, "Black has no way to kill it"},
    {"two eyes are a proof", "chinese", TWO_EYES, DIES, LIVES, SILENT, SP_ALIVE, SP_BY_PROOF, false, SP_EMPTY,
     "passed every move"},
    {"seki is named", "japanese", SEKI, DIES, LIVES, SILENT, SP_SEKI, SP_BY_SEARCH, false, SP_EMPTY,
     "alive in seki"},
    {"bent four is dead in hypothetical play", "japanese", BENT_FOUR, DIES, LIVES, SILENT, SP_DEAD,
     SP_BY_SEARCH, true, SP_EMPTY, "White starts: White passes"},
    {"bent four is played out under Chinese rules", "chinese", BENT_FOUR, DIES, LIVES, SILENT, SP_UNSETTLED,
     SP_BY_SEARCH, false, SP_BLACK, "hangs on a ko"},
    {"under Chinese rules the claimant starts", "chinese", STRAIGHT_THREE, DIES, LIVES, SILENT, SP_UNSETTLED,
     SP_BY_SEARCH, false, SP_BLACK, "If White starts: White B10"},
    {"under AGA rules play goes on in turn", "aga", STRAIGHT_THREE, DIES, LIVES, SILENT, SP_UNSETTLED,
     SP_BY_SEARCH, false, SP_WHITE, "If Black starts: Black B10"},
    {"under Japanese rules the opponent starts, on paper", "japanese", STRAIGHT_THREE, DIES, LIVES, SILENT,
     SP_UNSETTLED, SP_BY_SEARCH, true, SP_EMPTY, "may ask to resume"},
    {"Tromp-Taylor removes nothing in dispute", "tromp-taylor", SQUARE_FOUR, DIES, LIVES, SILENT, SP_ALIVE,
     SP_BY_AGREEMENT, false, SP_EMPTY, "every stone left on the board counts"},
    {"a lone claim is checked", "chinese", STRAIGHT_FOUR, DIES, SILENT, SILENT, SP_ALIVE, SP_BY_SEARCH, false,
     SP_EMPTY, "By Black's list"},
    {"a lone claim that leaves a group out is checked", "chinese", SQUARE_FOUR, SILENT, LIVES, SILENT,
     SP_DEAD, SP_BY_SEARCH, true, SP_EMPTY, "By White's list"},
    {"a claim may contest the given list", "japanese", SQUARE_FOUR, DIES, SILENT, LIVES, SP_DEAD,
     SP_BY_SEARCH, true, SP_EMPTY, "is dead"},
    {"a dead group left unmarked is pointed out", "japanese", SQUARE_FOUR, SILENT, SILENT, LIVES, SP_DEAD,
     SP_BY_SEARCH, false, SP_EMPTY, "With the list corrected"},
    {"a living group marked dead is pointed out", "japanese", STRAIGHT_FOUR, SILENT, SILENT, DIES, SP_ALIVE,
     SP_BY_SEARCH, true, SP_EMPTY, "The agreed list has it dead"},
    {"no agreement kills two eyes", "chinese", TWO_EYES, DIES, DIES, SILENT, SP_ALIVE, SP_BY_PROOF, false,
     SP_EMPTY, "is alive"},
};

static sp_dead_list saying(int word, sp_points group)
{
    return (sp_dead_list){word != SILENT, word == DIES ? group : (sp_points){{0}}};
}

static sp_case dispute_over(sp_points *group, const char *rules, const char *diagram, int black, int white)
{
    sp_case question = case_of(rules, diagram, "W pass, B pass");
    board_of(diagram, group);
    question.claims[SP_BLACK] = saying(black, *group);
    question.claims[SP_WHITE] = saying(white, *group);
    return question;
}

static void rules_on_group(void **state)
{
    const struct dispute_case *c = *state;
    sp_points group;
    sp_case question = dispute_over(&group, c->rules, c->diagram, c->black, c->white);
    question.query.dead_source = c->given ? SP_DEAD_GIVEN : SP_DEAD_DEFAULT;
    question.query.dead = saying(c->given, group).stones;
    sp_ruling ruling = ruling_on(&question);
    assert_explains(&ruling, c->says);
    assert_true(ruling.dispute_count > 0);
    const sp_dispute *dispute = &ruling.disputes[0];
    assert_points_equal(&question.query.record.board, dispute->group.stones, group);
    assert_int_equal(dispute->group.status, c->status);
    assert_int_equal(dispute->group.basis, c->basis);
    assert_int_equal(dispute->line.count > 0, c->basis == SP_BY_SEARCH);
    assert_int_equal(dispute->called_dead_by[SP_BLACK], c->black == DIES);
    assert_int_equal(ruling.outcome.to_play, c->plays_on);
    assert_int_equal(ruling.outcome.result.reason, c->plays_on ? SP_REASON_PLAY_ON : SP_REASON_COUNT);
    if (!c->plays_on)
        assert_points_equal(&question.query.record.board, ruling.score.dead,
                            saying(LIVES + c->counted_dead, group).stones);
}

static void counts_each_claim(void **unused)
{
    (void)unused;
    sp_points group;
    sp_case question = dispute_over(&group, "chinese", SQUARE_FOUR, DIES, LIVES);
    sp_ruling ruling = ruling_on(&question);
    assert_string_equal(sp_result_name(ruling.claim_results[SP_BLACK]).text, "B+12.5");
    assert_string_equal(sp_result_name(ruling.claim_results[SP_WHITE]).text, "W+5.5");
    assert_string_equal(sp_result_name(ruling.outcome.result).text, "B+12.5");
    assert_true(ruling.winner_depends_on_claims && ruling.outcome.certain);

    question.query.record.has_komi = true;
    assert_false(ruling_on(&question).winner_depends_on_claims);
}

static void a_wrong_list_that_changes_the_winner_is_doubted_unless_both_players_gave_it(void **unused)
{
    (void)unused;
    sp_points group;
    for (int word = SILENT; word <= LIVES; word++) {
        sp_case question = dispute_over(&group, "chinese", SQUARE_FOUR, word, word);
        question.query.dead_source = word == SILENT ? SP_DEAD_GIVEN : SP_DEAD_DEFAULT;
        sp_ruling ruling = ruling_on(&question);
        assert_string_equal(sp_result_name(ruling.outcome.result).text, "W+5.5");
        assert_string_equal(sp_result_name(ruling.reviewed_result).text, "B+12.5");
        assert_int_equal(ruling.outcome.certain, word == LIVES);
        assert_int_equal(ruling.priority, SP_PRIORITY_WRONG_LIST);
    }
}

static void an_unsettled_group_is_a_doubt_until_both_players_agree(void **unused)
{
    (void)unused;
    sp_points group;
    sp_case question = dispute_over(&group, "japanese", STRAIGHT_THREE, DIES, DIES);
    sp_ruling ruling = ruling_on(&question);
    assert_true(ruling.outcome.certain && !ruling.doubts.count);
    for (int word = LIVES; word <= DIES; word++) {
        question = dispute_over(&group, "japanese", STRAIGHT_THREE, SILENT, word);
        assert_false(ruling_on(&question).outcome.certain);
    }
}

static void an_agreed_list_is_reviewed_unless_its_shape_bears_it_out(void **unused)
{
    (void)unused;
    const char *diagram =
        ". . . . X O . . ./ . o . . X O . . ./ . . . . X O . . ./ . . . . X O . . ./ . . . . X O . . ./";
    for (int word = LIVES; word <= DIES; word++) {
        sp_points group;
        sp_case question = dispute_over(&group, "chinese", diagram, word, word);
        sp_ruling ruling = ruling_on(&question);
        assert_int_equal(ruling.score.assessment == NULL, word == DIES);
        assert_points_equal(&question.query.record.board, ruling.score.dead, saying(word, group).stones);
    }
}

static void a_claim_must_name_stones(void **unused)
{
    (void)unused;
    sp_case question = case_of("chinese", SQUARE_FOUR, "");
    question.claims[SP_WHITE] = list_of(&question, "A10");
    sp_ruling ruling;
    sp_error err;
    assert_false(sp_referee_adjudicate(&ruling, test_arena(), &question, &err));
    assert_int_equal(err.code, SP_E_BAD_DEAD);
}

/* Legal moves at random, but never into the mover's own eye, so that groups form. */
static sp_case random_game(uint64_t *seed, size_t preset, sp_board *last)
{
    sp_case question = case_of(sp_rules_preset(preset)->preset, "....../....../....../....../....../", "");
    sp_validation played;
    sp_error err;
    assert_true(sp_referee_validate(&played, test_arena(), &question.query, &err));
    const sp_board *board = played.state->board;
    for (uint64_t tries = 60 + sp_random(seed) % 80; tries; tries--) {
        uint64_t bits = sp_random(seed);
        sp_move move = {.point =
                            sp_point_at((int)(bits % board->width), (int)((bits >> 32) % board->height))};
        bool fills_eye = true;
        SP_EACH_NEIGHBOR (neighbor, move.point)
            fills_eye &= board->at[neighbor] == played.state->to_play || board->at[neighbor] == SP_EDGE;
        sp_judgement judgement = {SP_ILLEGAL_OCCUPIED, -1};
        assert_true(fills_eye || sp_game_play(&judgement, played.game, move, &err));
        assert_true(judgement.legality != SP_LEGAL ||
                    sp_record_add_move(&question.query.record, test_arena(), move, &err));
    }
    for (uint64_t passes = sp_random(seed) % 3; passes; passes--)
        assert_true(sp_record_add_move(&question.query.record, test_arena(), (sp_move){0}, &err));
    *last = *board;
    return question;
}

static void assert_legal_after(const sp_case *question, sp_line line)
{
    sp_query query = question->query;
    sp_error err;
    query.record.moves = NULL;
    query.record.move_count = 0;
    for (size_t i = 0; i < question->query.record.move_count; i++)
        assert_true(sp_record_add_move(&query.record, test_arena(), question->query.record.moves[i], &err));
    for (size_t i = 0; i < line.count; i++)
        assert_true(sp_record_add_move(&query.record, test_arena(), line.moves[i], &err));
    sp_validation replayed;
    assert_true(sp_referee_validate(&replayed, test_arena(), &query, &err));
    assert_int_equal(replayed.violation_count, 0);
}

static void every_line_is_legal_and_every_contested_stone_is_ruled_on(void **unused)
{
    (void)unused;
    enum { GAMES = 44, COUNTED_PRESETS = 11 };
    uint64_t seed = 5;
    size_t moves_checked = 0;
    for (size_t game = 0; game < GAMES; game++) {
        sp_board board;
        sp_case question = random_game(&seed, game % COUNTED_PRESETS, &board);
        SP_EACH_COLOR (color)
            question.claims[color] = (sp_dead_list){true, sp_board_points(&board, sp_opponent(color))};
        sp_ruling ruling = ruling_on(&question);
        sp_points ruled = {{0}};
        for (size_t i = 0; i < ruling.dispute_count; i++) {
            const sp_dispute *dispute = &ruling.disputes[i];
            assert_false(sp_points_meet(ruled, dispute->group.stones));
            ruled = sp_points_or(ruled, dispute->group.stones);
            assert_legal_after(&question, dispute->line);
            assert_legal_after(&question, dispute->other_line);
            moves_checked += dispute->line.count + dispute->other_line.count;
        }
        if (ruling.counted)
            assert_points_equal(&board, ruled, sp_board_stones(&board));
        sp_points black_dead = sp_points_and(ruling.score.dead, sp_board_points(&board, SP_BLACK));
        assert_false(
            sp_points_meet(sp_points_around(black_dead), sp_points_minus(ruling.score.dead, black_dead)));
        assert_memory_equal(ruling.score.replay.state->board, &board, sizeof board);
    }
    assert_true(moves_checked > (size_t)10 * GAMES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_each_claim),
        cmocka_unit_test(a_wrong_list_that_changes_the_winner_is_doubted_unless_both_players_gave_it),
        cmocka_unit_test(an_unsettled_group_is_a_doubt_until_both_players_agree),
        cmocka_unit_test(an_agreed_list_is_reviewed_unless_its_shape_bears_it_out),
        cmocka_unit_test(a_claim_must_name_stones),
        cmocka_unit_test(every_line_is_legal_and_every_contested_stone_is_ruled_on),
    };
    return RUN_CASES(CASES, rules_on_group) + cmocka_run_group_tests(tests, NULL, NULL);
}
