/* The parts of a request that are read with no connection: its target, Accept header and address. */
#include <string.h>

#include "base/embedded.h"
#include "http/protocol/negotiate.h"
#include "http/protocol/target.h"
#include "http/routes/routes.h"
#include "http/server/address.h"
#include "http/server/limiter.h"
#include "support/support.h"

static struct target_case {
    const char *raw, *read; /* the path, then each name and value, between bars; NULL if refused */
} TARGETS[] = {
    {"/v1/score/", "/v1/score"},
    {"/", "/"},
    {"http://go.example/healthz", "/healthz"},
    {"/v1/%73core?&dead&komi=-1&", "/v1/score|dead||komi|-1"},
    {"/?rules=New+Zealand&result=B+3.5&a%3Db=c%26d=e", "/|rules|New Zealand|result|B+3.5|a=b|c&d=e"},
    {"/?format=svg&x=1", "/|x|1"},
    {"/v1%2Fscore", NULL},
    {"/v1/games/1%00/x", NULL},
    {"/v1/score%0A", NULL},
    {"/?komi=6%00.5", NULL},
    {"/?reference=100%", NULL},
    {"/?format=svg&format=sgf", NULL},
};

static void splits_before_decoding(void **state)
{
    const struct target_case *row = *state;
    sp_arena *arena = test_arena();
    sp_target target;
    bool is_read = sp_target_read(&target, arena, sp_arena_copy(arena, sp_text_of(row->raw)), &(sp_error){0});
    assert_int_equal(is_read, row->read != NULL);
    const char *text = target.path;
    for (size_t i = 0; is_read && i < target.parameter_count; i++)
        text =
            sp_arena_format(arena, "%s|%s|%s", text, target.parameters[i].name, target.parameters[i].value);
    if (is_read)
        assert_string_equal(text, row->read);
}

static struct accept_case {
    const char *accept;
    sp_format format;
} ACCEPTS[] = {
    {"*/*", SP_FORMAT_JSON},
    {"application/json, text/plain, */*", SP_FORMAT_JSON},
    {"text/plain, application/json", SP_FORMAT_TEXT},
    {"text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", SP_FORMAT_JSON},
    {"image/webp,image/svg+xml,image/*,*/*;q=0.8", SP_FORMAT_SVG},
    {"TEXT/*", SP_FORMAT_TEXT},
    {"application/json; q=0.2, application/x-go-sgf; q=0.3", SP_FORMAT_SGF},
    {"application/json;q=0, */*", SP_FORMAT_TEXT},
    {"application/json;Q=0, */*", SP_FORMAT_TEXT},
    {"text/plain; charset=utf-8 ; Q=0.1, image/svg+xml;q=0.2", SP_FORMAT_SVG},
    {"text/plain;seq=0, application/json;q=0.5", SP_FORMAT_TEXT},
    {"text/plain;, q=0", SP_FORMAT_TEXT},
    {"text/csv", SP_FORMAT_JSON},
    {",;q=nan,text/plain;q=1e99", SP_FORMAT_JSON},
};

static void picks_the_best_liked_format(void **state)
{
    const struct accept_case *row = *state;
    sp_format format;
    assert_true(sp_negotiate(&format, SP_OFFER_DIAGRAMS, NULL, row->accept, &(sp_error){0}));
    assert_int_equal(format, row->format);
}

static void every_route_is_found_and_has_metrics(void **state)
{
    (void)state;
    assert_null(sp_route_at(SP_MOST_ROUTES));
    for (size_t i = 0; sp_route_at(i); i++) {
        sp_routing found = sp_route_find(sp_route_at(i)->method, sp_route_at(i)->path);
        assert_ptr_equal(found.route, sp_route_at(i));
        assert_int_equal(found.index, i);
    }
}

/* The file has each path at an indent of two, and its methods at four. */
static void the_openapi_file_has_exactly_the_servers_routes(void **state)
{
    (void)state;
    const sp_embedded *file = sp_embedded_find(sp_program_files, sp_text_of("api/openapi.yaml"));
    char *rest = sp_arena_copy(test_arena(), sp_embedded_text(file));
    const char *path = NULL;
    size_t operations = 0;
    for (char *line; (line = strsep(&rest, "\n")) && strcmp(line, "components:") != 0;) {
        line[strcspn(line, ":")] = '\0';
        if (strncmp(line, "  /", 3) == 0)
            path = line + 2;
        if (sp_names_find(SP_NAMES("    get", "    put", "    post", "    delete", "    patch"), line) < 0)
            continue;
        size_t i = 0;
        while (sp_route_at(i) && !(sp_text_is(sp_text_of(path), sp_route_at(i)->path) &&
                                   sp_text_is_any_case(sp_text_of(line + 4), sp_route_at(i)->method)))
            i++;
        if (!sp_route_at(i))
            fail_msg("the server has no%s %s", line + 3, path);
        operations++;
    }
    assert_null(sp_route_at(operations));
}

static void one_party_has_a_whole_ipv6_network(void **state)
{
    (void)state;
    sp_address first, second, mapped;
    assert_true(sp_address_parse(&first, sp_text_of("2001:db8::1")));
    assert_true(sp_address_parse(&second, sp_text_of("2001:db8::2")));
    assert_memory_equal(sp_address_party(&first).data, sp_address_party(&second).data,
                        sp_address_party(&first).length);
    assert_false(sp_address_is_loopback(&first));
    assert_true(sp_address_parse(&mapped, sp_text_of("::ffff:127.0.0.2")));
    assert_true(sp_address_is_loopback(&mapped));
    assert_string_equal(mapped.text, "127.0.0.2");
    assert_false(sp_address_parse(&first, sp_text_of("unknown")));
}

static int admitted(sp_limiter *limiter, const char *who, int64_t now_us)
{
    int count = 0;
    while (sp_limiter_admit(limiter, sp_text_of(who), 10, now_us))
        count++;
    return count;
}

static void a_limit_allows_a_burst_and_then_its_rate(void **state)
{
    (void)state;
    static sp_limiter limiter;
    assert_int_equal(admitted(&limiter, "a", 1000000), 10 * SP_BURST_SECONDS);
    assert_int_equal(admitted(&limiter, "b", 1000000), 10 * SP_BURST_SECONDS);
    assert_int_equal(admitted(&limiter, "a", 2000000), 10);
    assert_int_equal(admitted(&limiter, "a", 900000000), 10 * SP_BURST_SECONDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_is_found_and_has_metrics),
        cmocka_unit_test(the_openapi_file_has_exactly_the_servers_routes),
        cmocka_unit_test(one_party_has_a_whole_ipv6_network),
        cmocka_unit_test(a_limit_allows_a_burst_and_then_its_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + RUN_CASES(TARGETS, splits_before_decoding) +
           RUN_CASES(ACCEPTS, picks_the_best_liked_format);
}
