/* A payload gives its game back, every honest one adds up, and one that its signer got wrong does not. */
#include <string.h>

#include "base/numbers.h"
#include "receipt/payload.h"
#include "support/rulings.h"

enum { ROUNDS = 24 };

static sp_error err;

static const char *payload_of(sp_arena *arena, const sp_case *question, const sp_ruling *ruling)
{
    sp_draft draft;
    sp_text json = {0};
    assert_true(
        sp_draft_write(&draft, arena, (sp_provenance){.issuer_role = "admin"}, question, ruling, &err) &&
        sp_payload_write(&json, arena, &draft, 1, 0, &(sp_digest){{0}}, &err));
    return json.data;
}

static bool verifies(sp_payload *out, sp_arena *arena, const char *json)
{
    return sp_payload_read(out, arena, sp_text_of(json), &err) && sp_payload_recount(out, arena, &err);
}

static struct forgery {
    const char *name, *from, *to, *finding;
} FORGERIES[] = {
    {"another komi", "\"komi\":6.5", "\"komi\":5.5", "adds up to"},
    {"another prisoner", "\"captures\":{\"black\":0", "\"captures\":{\"black\":1", "adds up to"},
    {"a point of territory left out", "[\"BBBBWWW\"", "[\".BBBWWW\"", "adds up to"},
    {"territory behind the other wall", "\",\"BBBBWWW\"", "\",\"BBBBWBW\"", "ownership of F4"},
    {"a dead stone left out", "\"count\":{\"dead\":[\"A3\"]", "\"count\":{\"dead\":[]", "does not agree"},
    {"half a chain dead", "\"count\":{\"dead\":[\"A3\"]", "\"count\":{\"dead\":[\"D1\"]", "whole chains"},
    {"another winner", "\"winner\":\"white\"", "\"winner\":\"black\"", "does not follow"},
    {"another outcome", "W+2.5\",\"winner\":\"white", "B+2.5\",\"winner\":\"black", "does not follow"},
    {"an illegal move hushed up", "B pass", "B C3", "move 1 is illegal"},
    {"a legal move called illegal", "\"illegal_moves\":[]", "\"illegal_moves\":[2]", "move 2 is legal"},
    {"a move that is none", "B pass", "B spa", "not a list of moves"},
    {"a penalty that was not taken off", "\"assumed\"", "\"penalty_points\":{\"white\":2},\"assumed\"",
     "adds up to"},
    {"a slip that says otherwise", "\"declared\":null",
     "\"declared\":{\"reason\":\"count\",\"winner\":\"white\"}", "does not follow"},
    {"an edit before the first move", "B pass", "AE D1 B pass", "not a list of moves"},
    {"a later version", "\"version\":2", "\"version\":3", "upgrade"},
};

static void a_forgery_is_found(void **state)
{
    const struct forgery *forgery = *state;
    sp_case question = case_of("japanese",
                               ". X X X O O O /"
                               "X X . X O . O /"
                               "O . X X O O O /"
                               "X X X X O . O /"
                               ". X X X O O O /",
                               "pass pass");
    question.query.dead_source = SP_DEAD_GIVEN;
    question.query.dead = list_of(&question, "A3").stones;
    question.query.record.has_captures = true;
    sp_ruling ruling = ruling_on(&question);
    sp_payload payload;
    const char *honest = payload_of(test_arena(), &question, &ruling), *at = strstr(honest, forgery->from);
    assert_true(verifies(&payload, test_arena(), honest));
    assert_non_null(at);
    const char *forged = sp_arena_format(test_arena(), "%.*s%s%s", (int)(at - honest), honest, forgery->to,
                                         at + strlen(forgery->from));
    assert_false(verifies(&payload, test_arena(), forged));
    if (!strstr(err.message, forgery->finding))
        fail_msg("%s", err.message);
}

static int below(uint64_t *seed, int limit)
{
    return (int)(sp_random(seed) % (uint64_t)limit);
}

static void choose_terms(sp_record *record, uint64_t *seed)
{
    size_t presets = 1;
    while (sp_rules_preset(presets))
        presets++;
    sp_record_init(record, 3 + below(seed, 5), 3 + below(seed, 5));
    record->has_rules = record->has_komi = true;
    record->rules = *sp_rules_preset((size_t)below(seed, (int)presets));
    record->rules.pass_stones = below(seed, 2);
    record->komi = below(seed, 30) - 10;
    record->handicap = below(seed, 3) ? 0 : 2 + below(seed, 2);
    record->placement = SP_PLACE_FREE;
    record->is_position = !below(seed, 4);
    record->has_captures = below(seed, 2);
    record->captures[SP_WHITE] = record->has_captures ? below(seed, 3) : 0;
}

/* Mostly legal, with now and then a move that is off the board, out of turn or otherwise illegal. */
static void choose_moves(sp_record *record, sp_arena *arena, uint64_t *seed)
{
    sp_terms terms;
    sp_game *game = NULL;
    assert_true(sp_terms_of(&terms, &(sp_warnings){0}, arena, record, &err) &&
                sp_game_new(&game, arena, &terms, 0, &err));
    for (int tries = below(seed, 120); tries--;) {
        const sp_board *board = &record->board;
        sp_move move = {.point = sp_board_point(board, below(seed, board->width + 1) - 1,
                                                below(seed, board->height + 1))};
        move.point = below(seed, 12) ? move.point : SP_PASS;
        if (!below(seed, 30) && !sp_game_state(game)->stones_to_place && record->move_count) {
            move.color = (uint8_t)sp_opponent(sp_game_state(game)->to_play);
            move.after_omitted_pass = below(seed, 2);
        }
        if (sp_game_judge(game, move).legality == SP_LEGAL || !below(seed, tries ? 150 : 4))
            assert_true(sp_game_force(game, move, &err) && sp_record_add_move(record, arena, move, &err));
    }
}

/* The report has the warnings about defaults, which a signed game no longer needs. */
static const char *after_report_hash(const char *json)
{
    return strstr(json, "\"stored_game\"");
}

static void random_rulings_verify_and_give_their_question_back(void **state)
{
    (void)state;
    uint64_t seed = 6;
    int counted = 0, illegal = 0;
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    for (int round = 0; round < ROUNDS; round++, sp_arena_reset(arena)) {
        sp_case question = {.query = {.finish = (sp_choice)below(&seed, 3)}, .has_penalty = below(&seed, 2)};
        choose_terms(&question.query.record, &seed);
        choose_moves(&question.query.record, arena, &seed);
        question.query.dead_source = below(&seed, 2) ? SP_DEAD_GIVEN : SP_DEAD_DEFAULT;
        if (round % 4 == 0)
            question.override_result = (sp_result){.winner = SP_WHITE};
        sp_ruling ruling, again;
        sp_payload payload;
        assert_true(sp_referee_adjudicate(&ruling, arena, &question, &err));
        const char *json = payload_of(arena, &question, &ruling);
        if (!verifies(&payload, arena, json))
            fail_msg("%s: %s", err.message, json);
        assert_true(sp_referee_adjudicate(&again, arena, &payload.question, &err));
        assert_string_equal(after_report_hash(payload_of(arena, &payload.question, &again)),
                            after_report_hash(json));
        counted += ruling.counted;
        illegal += ruling.score.replay.violation_count > 0;
    }
    sp_arena_free(arena);
    assert_true(counted > ROUNDS / 2 && illegal > ROUNDS / 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_rulings_verify_and_give_their_question_back)};
    return RUN_CASES(FORGERIES, a_forgery_is_found) + cmocka_run_group_tests(tests, NULL, NULL);
}
