#include "base/numbers.h"
#include "rules/points.h"
#include "shinpan/formats.h"
#include "support/records.h"
#include "support/support.h"

enum { ROUNDS = 2000 };

static uint64_t seed = 1;

static int below(int bound)
{
    return (int)(sp_random(&seed) % (uint64_t)bound);
}

static sp_point any_point(const sp_board *board)
{
    int x = below(board->width);
    return sp_point_at(x, below(board->height));
}

static const char *any_text(void)
{
    static const char *const TEXTS[] = {NULL,       "Kuro",    "];B[aa]",  "黑\\",
                                        "黑];W[bb", "a\\]b:c", "(;GM[1])", "<&>"};
    return TEXTS[below(SP_COUNT(TEXTS))];
}

static void choose_terms(sp_record *record)
{
    size_t presets = 1;
    while (sp_rules_preset(presets))
        presets++;
    record->has_rules = below(4);
    record->rules = *sp_rules_preset((size_t)below((int)presets));
    for (size_t option = 0; sp_rules_option(option); option++)
        if (!below(8))
            sp_rules_set(&record->rules, option, below(2));
    record->has_komi = below(4);
    record->komi = below(2) ? below(41) - 20 : 50 * below(30);
    record->has_captures = !below(4);
    SP_EACH_COLOR (color)
        record->captures[color] = record->has_captures ? below(50) : 0;
}

/* One of: an empty board, a fixed handicap, a free one, or a position. */
static void choose_start(sp_record *record)
{
    int kind = below(4);
    record->handicap = kind == 1 || kind == 2 ? 2 + below(8) : below(2);
    record->placement = kind == 2 ? SP_PLACE_FREE : (sp_placement)below(2);
    record->is_position = kind == 3;
    record->to_play = kind == 0 || kind == 3 ? (sp_color)below(3) : SP_EMPTY;
    for (int stones = kind == 3 ? below(20) : 0; stones; stones--)
        record->board.at[any_point(&record->board)] = (uint8_t)(1 + below(2));
}

static void choose_play(sp_record *record, sp_arena *arena)
{
    sp_error err;
    for (int moves = below(60), i = 0; i < moves; i++) {
        bool passes = i >= record->handicap && !below(8);
        sp_move move = {.point = passes ? SP_PASS : any_point(&record->board)};
        assert_true(sp_record_add_move(record, arena, move, &err));
    }
    sp_reason reason = (sp_reason)below(SP_REASON_PLAY_ON + 1);
    sp_color winner = reason < SP_REASON_NO_RESULT ? (sp_color)(1 + below(2)) : SP_EMPTY;
    record->result =
        reason == SP_REASON_COUNT ? sp_result_of_lead(below(101) - 50) : (sp_result){reason, winner, 0};
    record->has_dead = below(2);
    for (int marks = record->has_dead ? below(40) : 0; marks; marks--)
        sp_points_add(below(3) ? &record->territory[1 + below(2)] : &record->dead, any_point(&record->board));
}

static void writing_then_reading_gives_the_same_record(void **state)
{
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
        sp_record record;
        int width = 1 + below(SP_MAX_SIZE);
        sp_record_init(&record, width, below(2) ? width : 1 + below(SP_MAX_SIZE));
        record.from_file = true;
        choose_terms(&record);
        choose_start(&record);
        choose_play(&record, arena);
        SP_EACH_COLOR (color) {
            record.players[color].name = any_text();
            record.players[color].rank = any_text();
        }
        record.event = any_text();
        record.date = "2024-02-29";
        const char *fault = sgf_round_trip_fault(&record, arena);
        sp_arena_free(arena);
        if (fault)
            fail_msg("round %d changed %s", round, fault);
    }
}

static void writes_plain_ff4(void **state)
{
    (void)state;
    sp_record record = record_of(test_arena(), "japanese", ". . . / . . . / . . .", "B2 pass");
    record.has_komi = record.has_dead = true;
    record.komi = 13;
    record.result = sp_result_of_lead(3);
    record.players[SP_BLACK].name = "a]b\n";
    record.territory[SP_BLACK] = points_of(&record.board, "A3 C1");
    sp_buf sgf = {0};
    sp_sgf_write(&sgf, &record);
    assert_string_equal(sgf.data, "(;FF[4]GM[1]CA[UTF-8]AP[Shinpan:" SP_VERSION "]SZ[3]\n"
                                  "RU[Japanese]KM[6.5]RE[B+1.5]PB[a\\]b ]\n;B[bb];W[]\nTB[aa][cc])\n");
    sp_buf_free(&sgf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_then_reading_gives_the_same_record),
        cmocka_unit_test(writes_plain_ff4),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
