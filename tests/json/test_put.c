#include "base/numbers.h"
#include "base/utf8.h"
#include "support/support.h"
#include "json/put.h"
#include "json/read.h"

static void assert_written(sp_buf *out, const char *wanted)
{
    assert_string_equal(out->data, wanted);
    sp_buf_free(out);
}

static void places_commas(void **state)
{
    (void)state;
    sp_buf out = {0};
    sp_put_object(&out, NULL);
    sp_put_array(&out, "a");
    sp_put_string(&out, NULL, "[ ");
    sp_put_string(&out, NULL, NULL);
    sp_put_array_end(&out);
    sp_put_raw(&out, NULL, sp_text_of(""));
    sp_put_raw(&out, NULL, sp_text_of("\"b\":1"));
    sp_put_bool(&out, "c", true);
    sp_put_object_end(&out);
    assert_written(&out, "{\"a\":[\"[ \",null],\"b\":1,\"c\":true}");
}

static void writes_numbers_exactly(void **state)
{
    (void)state;
    sp_buf out = {0};
    sp_put_int(&out, NULL, 9007199254740991);
    sp_put_fraction(&out, NULL, -1, 2);
    sp_put_fraction(&out, NULL, -15, 2);
    sp_put_fraction(&out, NULL, 14, 2);
    sp_put_fraction(&out, NULL, 737, 4);
    sp_put_fraction(&out, NULL, 5, 100);
    assert_written(&out, "9007199254740991,-0.5,-7.5,7,184.25,0.05");
}

static void escapes_strings(void **state)
{
    (void)state;
    sp_buf out = {0};
    sp_put_string(&out, NULL, "\"\\\n\x1b\u7881\xe7\xa2");
    assert_written(&out, "\"\\\"\\\\\\n\\u001b\u7881\uFFFD\uFFFD\"");
}

static void any_bytes_make_json_and_text_survives(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        char bytes[8] = "";
        for (size_t i = 0, length = sp_random(&seed) % sizeof bytes; i < length; i++)
            bytes[i] = (char)(1 + sp_random(&seed) % 255);
        sp_buf out = {0};
        sp_put_string(&out, NULL, bytes);
        sp_json value;
        assert_true(sp_json_parse(&value, test_arena(), sp_buf_text(&out), &(sp_error){0}));
        if (sp_utf8_is_valid(sp_text_of(bytes)))
            assert_string_equal(sp_json_text(value).data, bytes);
        sp_buf_free(&out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_commas),
        cmocka_unit_test(writes_numbers_exactly),
        cmocka_unit_test(escapes_strings),
        cmocka_unit_test(any_bytes_make_json_and_text_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
