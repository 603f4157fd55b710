/* Random filters against a plain search, on rulings that fill several eras and whose clock falls twice. They
 * are stored as an earlier release would have, and filed afterwards. */
#include <stdio.h>
#include <string.h>

#include "base/numbers.h"
#include "store/tags.h"
#include "store/words.h"
#include "support/stores.h"

enum { RULINGS = 2 * SP_ERA + 300, FILTERS = 200, PAGES = 3 };

static const char *const REFERENCES[] = {NULL, "a/1/x", "a/1/y", "a/10", "b/1/x"};
static const char *const NAMES[] = {"Ann Lee", "Bo Lee", "Ann Kim"};

/* Most rulings are alike, so that matches lie far apart. */
static bool is_odd_one(int64_t number)
{
    return number % 97 == 0 || number % SP_ERA < 2 || number % SP_ERA == SP_ERA - 1;
}

static sp_ruling_row ruling_numbered(int64_t number)
{
    sp_ruling_row row = {.sequence = number, .owner = {"usual"}, .issued_at = 1 + number % 7000 / 3};
    snprintf(row.id.text, sizeof row.id.text, "%d", (int)number);
    if (!is_odd_one(number)) {
        static char flat[32]; /* each is a tag of its own; it lasts until the next call */
        snprintf(flat, sizeof flat, "%s-%d", number % 4000 < 3000 ? "game" : "match", (int)number);
        row.reference = flat;
        return row;
    }
    row.owner = number % 2 ? (sp_id){"odd"} : row.owner;
    row.reference = REFERENCES[number % 5];
    row.personal.black.name = NAMES[number % 3];
    row.personal.white.name = NAMES[number / 3 % 3];
    return row;
}

static bool needs_person(int64_t number)
{
    return number % 1000 < 3;
}

static bool store_rulings(sp_db *db, void *store, sp_error *err)
{
    for (int64_t number = 1; number <= RULINGS; number++) {
        sp_ruling_row row = ruling_numbered(number);
        if (!sp_db_run(
                db,
                SP_SQL("INSERT INTO ruling VALUES ($1, $2, $3, $4, $5, NULL, NULL, NULL, NULL, $6, $6)",
                       sp_sql_integer(number), sp_sql_string(row.id.text), sp_sql_string(row.owner.text),
                       sp_sql_integer(row.issued_at), sp_sql_string(row.reference), sp_sql_blob("x", 1)),
                err) ||
            !sp_personal_write(store, db, db->scratch, SP_STORED_RULING, &row.id, &row.personal, err))
            return false;
    }
    return true;
}

static bool list(sp_listing *out, sp_arena *arena, const sp_ruling_row *ruling, sp_error *err)
{
    (void)arena, (void)err;
    *out = (sp_listing){.cells = sp_text_of(ruling->id.text), .needs_person = needs_person(ruling->sequence)};
    return true;
}

static bool has(const char *text, const char *part)
{
    return text && strstr(text, part);
}

static bool passes(const sp_filter *by, int64_t number)
{
    sp_ruling_row row = ruling_numbered(number);
    const char *black = row.personal.black.name, *white = row.personal.white.name;
    return (!by->owner || strcmp(by->owner, row.owner.text) == 0) &&
           (!by->reference || sp_text_is(sp_text_of(row.reference), by->reference)) &&
           (!by->reference_prefix ||
            (row.reference && strstr(row.reference, by->reference_prefix) == row.reference)) &&
           (!by->player || has(black, by->player) || has(white, by->player)) &&
           (!by->player_name || has(black, by->player_name) || has(white, by->player_name)) &&
           (!by->needs_person || needs_person(number) == (by->needs_person == SP_WITH)) &&
           row.issued_at >= by->since && (!by->until || row.issued_at < by->until);
}

static int64_t below(uint64_t *seed, size_t limit)
{
    return (int64_t)(sp_random(seed) % limit);
}

#define NOW_AND_THEN(seed, ...) \
    (below(seed, 4) ? NULL      \
                    : (const char *[]){__VA_ARGS__}[below(seed, SP_COUNT(((const char *[]){__VA_ARGS__})))])

static sp_filter choose_filter(uint64_t *seed)
{
    sp_filter filter = {.limit = 1 + (size_t)below(seed, 60)};
    filter.owner = NOW_AND_THEN(seed, "odd", "usual");
    filter.reference = NOW_AND_THEN(seed, "a/1/x", "a/10", "a/");
    filter.reference_prefix = NOW_AND_THEN(seed, "a/", "a/1", "a/1/", "b", "game-", "game-1", "game-81",
                                           "game-819", "m", "match-110");
    filter.player = NOW_AND_THEN(seed, "Ann Lee", "Bo Lee");
    filter.player_name = NOW_AND_THEN(seed, "Ann", "Lee", "Ann Lee");
    filter.needs_person = below(seed, 3) ? SP_EITHER : (sp_wish)below(seed, 3);
    filter.since = below(seed, 3) ? 0 : below(seed, 2400);
    filter.until = below(seed, 3) ? 0 : filter.since + 1 + below(seed, 400);
    filter.after = below(seed, 2) ? 0 : 1 + below(seed, RULINGS);
    filter.newest_first = below(seed, 2);
    filter.only_summaries = below(seed, 2);
    return filter;
}

/* The match that follows the cursor `after`, or 0. */
static int64_t next_match(const sp_filter *filter, int64_t after)
{
    int step = filter->newest_first ? -1 : 1;
    int64_t number = (!after && filter->newest_first ? RULINGS + 1 : after) + step;
    while (number >= 1 && number <= RULINGS && !passes(filter, number))
        number += step;
    return number <= RULINGS ? number : 0;
}

static void filters_find_what_a_plain_search_does(void **state)
{
    (void)state;
    sp_error err;
    sp_store *store = open_store(new_store_target());
    assert_done(sp_store_write(store, store_rulings, store, &err));
    sp_ruling_change later = plain_ruling(test_arena(), "later");
    assert_int_equal(commit_ruling(store, &later), SP_E_STORE_UNAVAILABLE);
    assert_done(sp_store_index_rulings(store, list, &err));
    uint64_t seed = 18;
    size_t found = 0;
    for (int i = 0; i < FILTERS; i++) {
        sp_filter filter = choose_filter(&seed);
        sp_ruling_page page = {.next = 1};
        for (int pages = 0; pages < PAGES && page.next; pages++, found += page.count) {
            assert_done(sp_store_list_rulings(&page, store, test_arena(), &filter, &err));
            for (const sp_ruling_row *row = page.items; row < page.items + page.count; row++) {
                assert_int_equal(row->sequence, filter.after = next_match(&filter, filter.after));
                assert_string_equal(row->cells.data, ruling_numbered(row->sequence).id.text);
            }
            assert_int_equal(page.next, next_match(&filter, filter.after) ? filter.after : 0);
        }
    }
    assert_true(found > 10 * FILTERS);
    sp_store_close(store);
}

static void a_page_of_large_rulings_is_short(void **state)
{
    (void)state;
    enum { LARGE = 300000, COUNT = 40 };
    sp_error err;
    sp_store *store = open_store(new_store_target());
    sp_text report = {sp_arena_alloc(test_arena(), LARGE, 1), LARGE};
    memset((char *)report.data, '"', LARGE);
    for (int i = 0; i < COUNT; i++) {
        sp_ruling_change ruling = plain_ruling(test_arena(), sp_arena_format(test_arena(), "%d", i));
        ruling.row.report = report;
        assert_int_equal(commit_ruling(store, &ruling), SP_OK);
    }
    sp_ruling_page page;
    assert_done(sp_store_list_rulings(&page, store, test_arena(), &(sp_filter){.limit = COUNT}, &err));
    assert_in_range(page.count, 1, COUNT - 1);
    assert_int_equal(page.next, page.count);
    sp_store_close(store);
}

/* Their hashes are stored, so these may never change. */
static void words_are_folded_as_they_always_were(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {" LEE,  Se-dol ", "lee se dol"},
        {"Rene\xcc\x81 GROß", "rené gross"},
        {"井山　裕太", "井山 裕太"},
        {"ΟΔΥΣΣΕΥΣ", "οδυσσευσ"},
        {"a\xff"
         "b",
         "a b"},
        {"?!", ""},
    };
    for (size_t i = 0; i < SP_COUNT(CASES); i++)
        assert_string_equal(sp_words_of(test_arena(), sp_text_of(CASES[i][0])), CASES[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_find_what_a_plain_search_does),
        cmocka_unit_test(a_page_of_large_rulings_is_short),
        cmocka_unit_test(words_are_folded_as_they_always_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
