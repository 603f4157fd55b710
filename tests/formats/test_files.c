/* Whole files: their text, their games and their limits. */
#include <string.h>

#include "rules/warnings.h"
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
    {"a byte order mark outweighs a stale CA", "\xef\xbb\xbf(;CA[GB2312]PB[黑])", NULL, "黑", NULL},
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

static void a_byte_order_mark_declares_the_charset(void **state)
{
    (void)state;
    static const char BYTES[] = "\xff\xfe(\0;\0C\0A\0[\0G\0B\0K\0]\0P\0B\0[\0\xd1\x9e]\0)";
    const sp_text file = {BYTES, sizeof BYTES};
    sp_record record;
    sp_source *games;
    size_t count;
    assert_true(sp_record_split(&games, &count, test_arena(), file, NULL, SIZE_MAX, &err));
    assert_true(sp_record_read(&record, test_arena(), games[0], NULL, &err));
    assert_string_equal(record.players[SP_BLACK].name, "黑");

    const sp_text unmarked = {BYTES + 2, sizeof BYTES - 2};
    assert_false(read_bytes(&record, unmarked, NULL));
    assert_non_null(strstr(err.message, "charset=UTF-16LE"));
    assert_true(read_bytes(&record, unmarked, "UTF-16LE"));
    assert_string_equal(record.players[SP_BLACK].name, "黑");
}

static void no_warning_keeps_the_files_text_once_unquoted(void **state)
{
    (void)state;
    sp_record record;
    const char *file = "(;CA[Lee]PB[\xe9]KM[3.75 Lee]HA[Lee]RU[Lee]RE[Lee won]RE[\"Lee\"]AB[Lee])";
    assert_true(read_bytes(&record, sp_text_of(file), NULL));
    assert_int_equal(record.warnings.count, 7);
    assert_true(record.has_unread_result);
    for (size_t i = 0; i < record.warnings.count; i++)
        assert_non_null(strstr(record.warnings.items[i].message, "Lee"));
    sp_warnings_unquote(&record.warnings);
    for (size_t i = 0; i < record.warnings.count; i++)
        assert_null(strstr(record.warnings.items[i].message, "Lee"));
}

/* clang-format off */
static const struct date_case {
    const char *name, *file, *date;
} DATES[] = {
    {"Tygem's", "\\HS\n\\[GAMEDATE=2016- 3-26-17-29-25\\]\n\\GS\n\\GE", "2016-03-26"},
    {"in a charset that nobody named", "\\HS\n\\[GAMEDATE=2012\xc4\xea" "11\xd4\xc2" "2\xc8\xd5 6:30\\]\n\\GS\n\\GE", "2012-11-02"},
    {"WBaduk's", "t\n9\nw\nb\n\n0\n0\n0\n20170316 [09:37]\n\n\n1\nPMABBFFFF", "2017-03-16"},
    {"Pandanet's", "[Header]\nDate=2019/03/08,22:09:00", "2019-03-08"},
    {"with a time", "(;DT[2016-12-29 19:20:57])", "2016-12-29"},
    {"SGF's list of days", "(;DT[1996-05-06,07])", "1996-05-06,07"},
    {"a month", "(;DT[1996-5])", "1996-05"},
    {"day and month in doubt", "(;DT[01/02/2024])", "2024"},
    {"a month in words", "(;DT[2019 March 8])", "2019"},
};
/* clang-format on */

static void gives_an_iso_date(void **state)
{
    const struct date_case *row = *state;
    sp_record record;
    assert_true(read_bytes(&record, sp_text_of(row->file), NULL));
    assert_string_equal(record.date, row->date);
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
        cmocka_unit_test(a_byte_order_mark_declares_the_charset),
        cmocka_unit_test(each_game_of_a_collection_fails_by_itself),
        cmocka_unit_test(no_warning_keeps_the_files_text_once_unquoted),
        cmocka_unit_test(nesting_needs_no_stack),
        cmocka_unit_test(refuses_what_is_past_a_limit),
    };
    return RUN_CASES(NAMES, decodes_name) + RUN_CASES(DATES, gives_an_iso_date) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
