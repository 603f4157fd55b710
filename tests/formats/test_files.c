/* Whole files: their text, their games and their limits. */
#include <string.h>

#include "shinpan/formats.h"
#include "support/readings.h"

/* clang-format off */
static const struct name_case {
    const char *name, *file, *charset, *black, *warning;
} NAMES[] = {
    {"UTF-8 by default", "(;PB[ 本因坊\n\t秀策 \\] ])", NULL, "本因坊 秀策 ]", NULL},
    {"escaped spaces and soft line breaks", "(;PB[\\ ku\\\r\nro \\ san\\ ])", NULL, "kuro san", NULL},
    {"as CA says, wherever it stands", "(;PB[\xba\xda]CA[GB2312])", NULL, "黑", NULL},
    {"a trail byte that is a backslash", "(;CA[Shift_JIS]PB[\x95\\\x8e\x86\x95\\])", NULL, "表紙表", NULL},
    {"the caller's charset wins", "(;CA[UTF-8]PB[\xc8\xe6])", "euc-kr", "흑", NULL},
    {"no guessing", "(;PB[Ren\xe9])", NULL, "Ren\xef\xbf\xbd", "text_undecoded"},
    {"an unknown CA", "(;CA[Klingon]PB[Ren\xe9])", NULL, "\xef\xbf\xbd", "text_undecoded"},
    {"UGF's own declaration", "[Header]\nLang=SJIS\nPlayerB=\x8d\x95,3d,,\n", NULL, "黒", NULL},
    {"GIB", "\\HS\n\\[GAMEBLACKNAME=\xba\xda (3D)\\]\n\\GS\n\\GE\n", "GBK", "黑", NULL},
    {"NGF names White first", "t\n9\nshiro 2D\nkuro san  1K\n\n1\n0\n0\n\n\n\n1\nPMABBFFFF\n", NULL, "kuro san", NULL},
};
/* clang-format on */

static sp_error err;

static bool read_bytes(sp_record *out, sp_text file, const char *charset)
{
    return sp_record_read(out, test_arena(), (sp_source){.bytes = file, .first_line = 1}, charset, &err);
}

static void decodes_name(void **state)
{
    const struct name_case *row = *state;
    sp_record record;
    assert_true(read_bytes(&record, sp_text_of(row->file), row->charset));
    assert_string_equal(record.players[SP_BLACK].name, row->black);
    assert_int_equal(record.warnings.count, row->warning != NULL);
    if (row->warning)
        assert_string_equal(record.warnings.items[0].code, row->warning);
}

static void refuses_an_unknown_charset(void **state)
{
    (void)state;
    sp_record record;
    assert_false(read_bytes(&record, sp_text_of("(;)"), "Klingon"));
    assert_int_equal(err.code, SP_E_BAD_CHARSET);
}

static void reads_utf16_only_when_told(void **state)
{
    (void)state;
    static const char BYTES[] = "\xff\xfe(\0;\0P\0B\0[\0\xd1\x9e]\0)";
    const sp_text file = {BYTES, sizeof BYTES};
    sp_record record;
    assert_false(read_bytes(&record, file, NULL));
    assert_non_null(strstr(err.message, "charset=UTF-16"));
    sp_source *games;
    size_t count;
    assert_true(sp_record_split(&games, &count, test_arena(), file, "UTF-16", SIZE_MAX, &err));
    assert_true(read_bytes(&record, games[0].bytes, "UTF-16"));
    assert_string_equal(record.players[SP_BLACK].name, "黑");
}

static void each_game_of_a_collection_fails_by_itself(void **state)
{
    (void)state;
    sp_source *games;
    size_t count;
    sp_record record;
    const char *file =
        "Round 1\n(;SZ[9]C[(;)];B[ee](;W[aa])(;W[bb]))\n(;SZ[9]\n;B[?])\n(;SZ[9];B[aa]\n(;SZ[5];B[cc])";
    assert_true(sp_record_split(&games, &count, test_arena(), sp_text_of(file), NULL, SIZE_MAX, &err));
    assert_int_equal(count, 4);
    assert_false(sp_record_read(&record, test_arena(), games[1], NULL, &err));
    assert_int_equal(err.line, 4);
    assert_true(sp_record_read(&record, test_arena(), games[3], NULL, &err));
    assert_string_equal(summary_of(&record), "5x5 | B C3");
    assert_true(sp_record_split(&games, &count, test_arena(), sp_text_of(file), NULL, 2, &err));
    assert_int_equal(count, 2);
}

static bool read_repeated(sp_record *out, const char *start, const char *piece, size_t times)
{
    sp_buf file = {0};
    sp_buf_add_string(&file, start);
    for (size_t i = 0; i < times; i++)
        sp_buf_add_string(&file, piece);
    bool is_read = read_bytes(out, sp_buf_text(&file), NULL);
    sp_buf_free(&file);
    return is_read;
}

static void nesting_needs_no_stack(void **state)
{
    (void)state;
    sp_record record;
    assert_true(read_repeated(&record, "(;", "(;B[](;W[]", SP_MAX_MOVES / 2));
    assert_int_equal(record.move_count, SP_MAX_MOVES);
    assert_true(read_repeated(&record, "(;", "(;", 1000000));
}

static void refuses_what_is_past_a_limit(void **state)
{
    (void)state;
    sp_record record;
    assert_false(read_repeated(&record, "(;", ";B[]", SP_MAX_MOVES + 1));
    assert_int_equal(err.code, SP_E_LIMIT);
    assert_false(read_repeated(&record, "(;", "C[a comment of some thirty bytes]", SP_MAX_BODY / 32));
    assert_int_equal(err.code, SP_E_TOO_LARGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_an_unknown_charset),
        cmocka_unit_test(reads_utf16_only_when_told),
        cmocka_unit_test(each_game_of_a_collection_fails_by_itself),
        cmocka_unit_test(nesting_needs_no_stack),
        cmocka_unit_test(refuses_what_is_past_a_limit),
    };
    return RUN_CASES(NAMES, decodes_name) + cmocka_run_group_tests(tests, NULL, NULL);
}
