#include <string.h>

#include "shinpan/buffer.h"
#include "support/support.h"
#include "json/read.h"
#include "json/scan.h"

static sp_json parsed(const char *text)
{
    sp_json value;
    sp_error err;
    if (!sp_json_parse(&value, test_arena(), sp_text_of(text), &err))
        fail_msg("%s", err.message);
    return value;
}

static void assert_says(const sp_error *err, sp_code code, const char *words)
{
    if (err->code != code || !strstr(err->message, words))
        fail_msg("code %d: %s", err->code, err->message);
}

static struct refusal {
    const char *name, *text, *cause;
    int line;
} REFUSALS[] = {
    {"nothing", "", "ends before", 1},
    {"an open bracket", "{\"a\": [1,\n2", "ends before", 2},
    {"junk after the end", "{} {}", "follows the end", 1},
    {"a trailing comma", "{\r\n\"a\": 1,\r\n}", "remove the comma", 3},
    {"a missing comma", "[1 2]", "expected a comma", 1},
    {"a missing colon", "{\"a\" 1}", "colon", 1},
    {"quotes that a shell removed", "{rules:japanese}", "double quotes", 1},
    {"single quotes", "{'a': 1}", "straight double quotes", 1},
    {"a word processor's quotes", "{\u201Ca\u201D: 1}", "straight double quotes", 1},
    {"a no-break space", "{\"a\":\u00A01}", "no-break space", 1},
    {"a comment", "{\n// komi\n}", "no comments", 2},
    {"Python's True", "[True]", "expected a value", 1},
    {"an escaped NUL, which cJSON would cut at", "[\"Q16\\u0000zz\"]", "\\u0000", 1},
    {"an escaped NUL in a name", "{\"komi\\u0000x\": 1}", "\\u0000", 1},
    {"an escape that is not hexadecimal", "[\"\\uZZZZ\"]", "no escape", 1},
    {"a Windows path", "[\"C:\\games\"]", "no escape", 1},
    {"a backslash at the very end", "[\"\\", "no escape", 1},
    {"a lone high surrogate", "[\"\\ud83d.\"]", "surrogate", 1},
    {"a lone low surrogate", "[\"\\ude00\"]", "surrogate", 1},
    {"Latin-1", "[\"Ren\xe9\"]", "not UTF-8", 1},
    {"overlong UTF-8", "[\"\xc0\xaf\"]", "not UTF-8", 1},
    {"a raw line break in a string", "[\"a\nb\"]", "line break", 1},
    {"a leading zero", "[01]", "write numbers", 1},
    {"a bare decimal point", "[1.]", "write numbers", 1},
    {"no whole part", "[-.5]", "write numbers", 1},
    {"more digits than cJSON reads", "[1000000000000000000000000000000000000000000000000000000000000000000]",
     "write numbers", 1},
};

static void names_the_cause(void **state)
{
    const struct refusal *refusal = *state;
    /* With no NUL after it, so that reading past the end is seen. */
    sp_text text = sp_text_of(refusal->text);
    text.data = memcpy(sp_arena_reserve(test_arena(), text.length, 1), text.data, text.length);
    sp_error err;
    assert_false(sp_json_parse(&(sp_json){0}, test_arena(), text, &err));
    assert_says(&err, SP_E_BAD_JSON, refusal->cause);
    assert_int_equal(err.line, refusal->line);
}

static void reads_what_editors_save(void **state)
{
    (void)state;
    sp_json value = parsed("\xEF\xBB\xBF {\r\n\t\"a\": \"\\ud83d\\ude00 \u7881\", \"b\": -1.5E+1}\r\n");
    double number = 0;
    assert_string_equal(sp_json_text(sp_json_member(value, "a")).data, "\U0001F600 \u7881");
    assert_true(sp_json_number(&number, sp_json_member(value, "b"), &(sp_error){0}));
    assert_true(number == -15);
    assert_null(sp_json_member(value, "A").node);
}

static sp_code parse_repeated(const char *opening, const char *middle, const char *closing, size_t times)
{
    sp_buf text = {0};
    sp_buf_add_char(&text, '[');
    for (size_t i = 0; i <= 2 * times; i++)
        sp_buf_add_string(&text, i < times ? opening : i == times ? middle : closing);
    sp_buf_add_char(&text, ']');
    sp_error err = {.code = SP_OK};
    bool is_read = sp_json_parse(&(sp_json){0}, test_arena(), sp_buf_text(&text), &err);
    sp_buf_free(&text);
    return is_read ? SP_OK : err.code;
}

static void limits_depth_and_values(void **state)
{
    (void)state;
    assert_int_equal(parse_repeated("[", "0", "]", SP_JSON_MAX_DEPTH - 1), SP_OK);
    assert_int_equal(parse_repeated("[", "0", "]", SP_JSON_MAX_DEPTH), SP_E_LIMIT);
    assert_int_equal(parse_repeated("{\"a\":", "0", "}", 100000), SP_E_LIMIT);
    assert_int_equal(parse_repeated("0,", "0", "", SP_JSON_MAX_VALUES), SP_E_LIMIT);
}

static void reports_a_full_arena(void **state)
{
    (void)state;
    sp_arena *small = sp_arena_new(200);
    sp_error err;
    assert_false(sp_json_parse(&(sp_json){0}, small, sp_text_of("[1,2,3,4,5,6]"), &err));
    assert_int_equal(err.code, SP_E_NO_MEMORY);
    sp_arena_free(small);
}

static void checks_member_names(void **state)
{
    (void)state;
    sp_error err;
    assert_false(sp_json_check_object(parsed("{\"komi\": 1, \"komi\": 2}"), SP_NAMES("komi"), &err));
    assert_says(&err, SP_E_BAD_VALUE, "twice");
    assert_false(sp_json_check_object(parsed("{\"Komi\": 1}"), SP_NAMES("rules", "komi"), &err));
    assert_says(&err, SP_E_UNKNOWN_FIELD, "did you mean `komi`?");
    assert_false(sp_json_check_object(parsed("{\"a/b~\": 1}"), SP_NAMES("rules", "komi"), &err));
    assert_says(&err, SP_E_UNKNOWN_FIELD, "use rules or komi");
    assert_string_equal(err.pointer, "/a~1b~0");
}

static void points_at_the_value(void **state)
{
    (void)state;
    sp_json list = sp_json_member(sp_json_member(parsed("{\"x\": [1], \"a\": {\"b\": [1, 2]}}"), "a"), "b");
    sp_error err;
    assert_false(sp_json_bool(&(bool){false}, sp_json_next(sp_json_first(list)), &err));
    assert_string_equal(err.message, "`a.b[1]` must be true or false");
    assert_string_equal(err.pointer, "/a/b/1");
}

enum { REFUSED = -99, DEFAULT = 7 };

static struct whole_number {
    const char *text;
    int64_t value;
} WHOLE_NUMBERS[] = {
    {"19", 19},
    {"19.0", 19},
    {"\" 19 \"", 19},
    {"null", DEFAULT},
    {"\"9007199254740993\"", 9007199254740993},
    {"9007199254740993", REFUSED},
    {"19.9", REFUSED},
    {"1e999", REFUSED},
    {"-1", REFUSED},
    {"\"0x13\"", REFUSED},
    {"\"nan\"", REFUSED},
    {"\"\"", REFUSED},
    {"true", REFUSED},
    {"[19]", REFUSED},
};

static void reads_whole_numbers_exactly(void **state)
{
    const struct whole_number *number = *state;
    int64_t value = DEFAULT;
    bool is_read = sp_json_int64(&value, parsed(number->text), 0, INT64_MAX, &(sp_error){0});
    assert_int_equal(is_read ? value : REFUSED, number->value);
}

static void finds_a_member_without_parsing(void **state)
{
    (void)state;
    sp_text object =
        sp_text_of("{\"a\": {\"b\": 1}, \"c\": \"\\\"b\\\":\", \"b\": {\"d\": [2]}, \"e\": [1]}");
    assert_true(sp_text_is(sp_json_find_member(object, "b"), "{\"d\": [2]}"));
    assert_true(sp_text_is(sp_json_find_member(object, "e"), "[1]"));
    assert_int_equal(sp_json_find_member(object, "d").length, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_editors_save), cmocka_unit_test(limits_depth_and_values),
        cmocka_unit_test(reports_a_full_arena),    cmocka_unit_test(checks_member_names),
        cmocka_unit_test(points_at_the_value),     cmocka_unit_test(finds_a_member_without_parsing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + RUN_CASES(REFUSALS, names_the_cause) +
           RUN_CASES(WHOLE_NUMBERS, reads_whole_numbers_exactly);
}
