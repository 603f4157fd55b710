#include "support/support.h"
#include "support/table.h"

/* Version 1 as it is in users' databases. These lines may never change. */
static const char *const STORED[] = {
    ("1 1000 host - k1 created 5 4 13 0 0 1 white bb 2 cbcc 0 WddwaaB.. japanese scoring territory "
     "ko positional suicide true"),
    "1 2000 seat white - moved ea 4",
    "1 3000 seat white - undo_requested 3",
    "1 4000 seat black - undo_declined",
    "1 5000 host white k1 undo_requested 3",
    "1 6000 seat black - undone 3",
    "1 7000 seat white - moved .. 4",
    "1 7000 seat white - stopped -",
    "1 8000 seat black - marked aadd",
    "1 9000 seat black - accepted aadd",
    "1 9100 seat white - unsettled bb",
    "1 9100 seat white - resumed black",
    "1 9200 seat black - no_result_offered",
    "1 9300 referee - k2 finished aa count white 25 1 r1",
};

static void a_stored_game_folds_as_it_always_did(void **state)
{
    (void)state;
    sp_match match = sp_match_empty(test_arena());
    for (size_t i = 0; i < SP_COUNT(STORED); i++) {
        sp_event event;
        sp_error err;
        if (!sp_event_decode(&event, match.arena, sp_text_of(STORED[i]), &match.origin, &err) ||
            !sp_match_apply(&match, &event, &err))
            fail_msg("%s: %s", STORED[i], err.message);
    }
    sp_board wanted = board_of("O . . . . / . X O . . / . . O . . / . . . O .", NULL);
    assert_memory_equal(match.state->board, &wanted, sizeof wanted);
    assert_int_equal(match.state->terms->rules.ko, SP_KO_POSITIONAL);
    assert_int_equal(match.state->captures[SP_BLACK], 2);
    assert_int_equal(match.phase, SP_PHASE_FINISHED);
    assert_string_equal(sp_result_name(match.finish.outcome.result).text, "W+12.5");
    assert_string_equal(match.finish.ruling, "r1");
}

#define BYTES(text)            \
    {                          \
        text, sizeof(text) - 1 \
    }

/* The same for version 2: a timed game that is paused and aborted, and a correction. */
static const sp_text PACKED[] = {
    BYTES("\xa3\xd0\x0f\x01\x23\x45\x67\x89\xab\xcd\xef\xf9\x1f\xc8\x01\xc8\x01\xc7\x0f\xd8\x04\x3c\x3c\x04"
          "\x04\x08"
          "created 5 4 13 0 0 0 black - 0 - 0 - 4 100 30 0 0 2 300 200 1 japanese"),
    BYTES("\x8d\xd0\x0f\x2d\xc5\x01\xcf\x0f\x00\x04\x43"),
    BYTES("\x92\xd2\x0f\x00\x0b\xe0"),
    BYTES("\xe0\xa4\x1fpaused"),
    BYTES("\xe0\xa6\x1f"
          "finished - aborted - 0 1 -"),
    BYTES("\xe0\xa8\x1f"
          "corrected cd count white 25 1 r2"),
};

static void packed_events_read_and_write_as_they_always_did(void **state)
{
    (void)state;
    sp_match match = sp_match_empty(test_arena());
    sp_event event;
    sp_error err;
    for (size_t i = 0; i < SP_COUNT(PACKED); i++) {
        if (!sp_event_decode(&event, match.arena, PACKED[i], &match.origin, &err) ||
            !sp_match_apply(&match, &event, &err))
            fail_msg("event %zu: %s", i, err.message);
        /* Rules may gain options, which come last. */
        sp_buf again = {0};
        sp_event_encode(&again, &event, &match.origin);
        assert_memory_equal(again.data, PACKED[i].data, PACKED[i].length);
        sp_buf_free(&again);
    }
    assert_true(match.state->moves[0].point == sp_point_at(2, 3) && match.state->moves[1].point == SP_PASS);
    assert_true(match.clocks.running == SP_WHITE && sp_clocks_deadline(&match.clocks) == 166);
    assert_true(match.clocks.of[SP_BLACK].main == 2 && match.updated_at == 2004);
    assert_true(match.conditions.estimates && match.conditions.control.count == 2);
    assert_string_equal(match.finish.ruling, "r2");
    for (size_t length = 0; length < PACKED[1].length; length++)
        assert_false(
            sp_event_decode(&event, match.arena, (sp_text){PACKED[1].data, length}, &match.origin, &err));
    assert_false(sp_event_decode(&event, match.arena, PACKED[1], NULL, &err));
}

/* The ko is retaken at once, as a rule that has since been corrected might have allowed. */
static void folding_never_judges(void **state)
{
    (void)state;
    table game = table_of(test_arena(), "japanese", ". X O . / X O . O / . X O .", "C2");
    sp_text retake = sp_text_of("1 5 seat white - moved bb 2");
    sp_error err;
    assert_true(sp_match_apply_stored(&game.match, &retake, 1, &err));
    assert_int_equal(game.match.state->captures[SP_WHITE], 1);
}

static void other_bytes_are_refused(void **state)
{
    (void)state;
    static const char *const DAMAGED[] = {
        "",
        "2 5 seat black - moved aa 1",
        "1 5 seat black - moved aa",
        "1 5 seat black - moved aa 1 more",
        "1 5 seat black - moved az 1",
        "1 5 seat black - moved aa 2",
        "1 5 seat - - moved aa 1",
        "1 5 seat black - danced",
        "1 5 seat black - undone 1",
        "1 5 seat black - marked aab",
    };
    for (size_t i = 0; i <= SP_COUNT(DAMAGED); i++) {
        table game = table_of(test_arena(), "chinese", ". . / . .", "");
        sp_error err;
        sp_text bytes = sp_text_of(i < SP_COUNT(DAMAGED) ? DAMAGED[i] : STORED[0]);
        if (sp_match_apply_stored(&game.match, &bytes, 1, &err))
            fail_msg("accepted: %s", bytes.data);
        assert_int_equal(err.code, SP_E_SYSTEM);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stored_game_folds_as_it_always_did),
        cmocka_unit_test(packed_events_read_and_write_as_they_always_did),
        cmocka_unit_test(folding_never_judges),
        cmocka_unit_test(other_bytes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
