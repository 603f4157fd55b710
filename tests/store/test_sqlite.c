/* SQLite's traps, and what its files hold. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "store/parts.h"
#include "support/stores.h"
#include "system/input.h"

enum { MEGABYTE = 1 << 20 };

static const char *path;
static sp_store *store;
static sp_arena *arena;
static sp_error err;

static int open_new(void **state)
{
    (void)state;
    arena = sp_arena_new(SP_ARENA_LIMIT);
    path = sp_arena_format(arena, "%s/shinpan.db", new_folder());
    store = open_store(path);
    return 0;
}

static int close_it(void **state)
{
    (void)state;
    sp_store_close(store);
    sp_arena_free(arena);
    return 0;
}

static bool run_script(sp_db *db, void *sql, sp_error *failure)
{
    return db->driver->script(db, sql, failure);
}

static bool on_writer(const char *sql)
{
    return sp_store_with_writer(store, run_script, sp_arena_copy(arena, sp_text_of(sql)), &err);
}

static const char *wal_path(void)
{
    return sp_arena_format(arena, "%s-wal", path);
}

static off_t wal_size(void)
{
    struct stat wal;
    assert_int_equal(stat(wal_path(), &wal), 0);
    return wal.st_size;
}

static char *filler(size_t length)
{
    return memset(sp_arena_alloc(arena, length + 1, 1), 'x', length);
}

static void the_connection_is_strict(void **state)
{
    (void)state;
    assert_int_equal(commit_event(store, "g", 0, "event", "playing"), SP_OK);
    static const char *const REFUSED[] = {
        "SELECT \"no_such_column\" FROM game",
        "INSERT INTO game_event VALUES (99, 1, x'', NULL)",
        "REPLACE INTO game_event VALUES (1, 1, x'', NULL)",
        "INSERT INTO api_key VALUES ('k', zeroblob(32), 'root', NULL, 0, NULL, NULL, NULL)",
        "UPDATE game SET version = 'many'",
    };
    for (size_t i = 0; i < SP_COUNT(REFUSED); i++)
        if (on_writer(REFUSED[i]))
            fail_msg("%s was allowed", REFUSED[i]);
    assert_false(sp_store_each_row(store, SP_PLAIN_SQL("UPDATE game SET version = 2"), NULL, NULL, &err));
}

static void a_full_database_fails_the_change_and_then_recovers(void **state)
{
    (void)state;
    assert_int_equal(commit_event(store, "g", 0, "event", "playing"), SP_OK);
    assert_done(on_writer("PRAGMA max_page_count = 1"));
    assert_int_equal(commit_event(store, "g", 1, filler(100000), "finished"), SP_E_STORE_FULL);
    sp_game_row game;
    assert_done(sp_store_read_game(&game, store, arena, "g", &err));
    assert_string_equal(game.phase, "playing");
    assert_done(on_writer("PRAGMA max_page_count = 100000"));
    assert_int_equal(commit_event(store, "g", 1, filler(100000), "finished"), SP_OK);
}

static bool refuse_row(void *context, const sp_value *columns, size_t width, sp_error *failure)
{
    (void)context, (void)columns, (void)width;
    return sp_fail(failure, SP_E_LIMIT, "enough");
}

/* It would not, had the read that stops early kept its snapshot. */
static void a_wal_that_a_reader_made_grow_shrinks_again(void **state)
{
    (void)state;
    sp_db *reader;
    const char *body = filler(8 * MEGABYTE);
    int version = 0;
    assert_false(
        sp_store_each_row(store, SP_PLAIN_SQL("SELECT name FROM sqlite_schema"), refuse_row, NULL, &err));
    assert_done(sp_db_open(&reader, path, SP_STORE_READ, &err));
    assert_done(reader->driver->script(reader, "BEGIN; SELECT * FROM game", &err));
    while (version < 9)
        assert_int_equal(commit_event(store, "g", version++, body, "playing"), SP_OK);
    assert_true(wal_size() > 70 * MEGABYTE);
    sp_db_close(reader);
    while (version < 12)
        assert_int_equal(commit_event(store, "g", version++, "small", "playing"), SP_OK);
    assert_true(wal_size() < 70 * MEGABYTE);
}

static void a_failed_transaction_takes_its_schema_changes_with_it(void **state)
{
    (void)state;
    char half_good[] = "CREATE TABLE later (x); INSERT INTO nowhere VALUES (1)";
    assert_false(sp_store_write(store, run_script, half_good, &err));
    assert_false(on_writer("SELECT * FROM later"));
    assert_int_equal(commit_event(store, "g", 0, "event", "playing"), SP_OK);
}

/* How many of the blobs have their last bytes somewhere in the file. */
static size_t count_found(const char *file, const sp_rows *blobs)
{
    enum { TAIL = 12 };
    sp_reader reader;
    sp_text bytes = {0};
    assert_done(sp_reader_open(&reader, file, (size_t)64 * MEGABYTE, &err) &&
                sp_reader_all(&bytes, &reader, &err));
    size_t found = 0;
    for (size_t i = 0; i < blobs->count * blobs->width; i++) {
        sp_text blob = blobs->values[i].bytes;
        found += bytes.length && memmem(bytes.data, bytes.length, blob.data + blob.length - TAIL, TAIL);
    }
    sp_reader_close(&reader);
    return found;
}

static void erasure_leaves_no_copy_in_the_file_or_the_wal(void **state)
{
    (void)state;
    for (size_t i = 0; i < 120; i++) {
        sp_ruling_change ruling = plain_ruling(arena, sp_arena_format(arena, "%zu", i));
        ruling.row.personal.black.name = i % 3 ? "stays" : "goes";
        ruling.row.personal.original = sp_text_of(filler(1 + i * i % 7 * 900));
        assert_int_equal(commit_ruling(store, &ruling), SP_OK);
    }
    sp_rows sealed;
    assert_done(sp_store_query(
        &sealed, store, arena,
        SP_PLAIN_SQL("SELECT players, original FROM ruling_personal WHERE number % 3 = 1"), &err));
    assert_in_range(count_found(wal_path(), &sealed), 70, 80);
    sp_erased erased;
    assert_done(sp_store_erase(&erased, store, &(sp_erasing){.player = "goes"}, &err));
    assert_int_equal(count_found(wal_path(), &sealed) + count_found(path, &sealed), 0);
}

static void erasure_does_not_claim_success_while_a_reader_holds_the_old_pages(void **state)
{
    (void)state;
    sp_ruling_change ruling = plain_ruling(arena, "1");
    ruling.row.personal.black.name = "goes";
    assert_int_equal(commit_ruling(store, &ruling), SP_OK);
    sp_db *reader;
    sp_erased erased;
    assert_done(sp_db_open(&reader, path, SP_STORE_READ, &err));
    assert_done(reader->driver->script(reader, "BEGIN; SELECT * FROM ruling", &err));
    assert_false(sp_store_erase(&erased, store, &(sp_erasing){.player = "goes"}, &err));
    assert_int_equal(err.code, SP_E_BUSY);
    sp_db_close(reader);
    assert_done(sp_store_erase(&erased, store, &(sp_erasing){.player = "goes"}, &err));
    assert_int_equal(wal_size(), 0);
}

static void personal_data_that_was_moved_to_another_ruling_is_left_out(void **state)
{
    (void)state;
    sp_ruling_change rulings[] = {plain_ruling(arena, "1"), plain_ruling(arena, "2")};
    for (size_t i = 0; i < SP_COUNT(rulings); i++) {
        rulings[i].row.personal.black.name = rulings[i].row.id.text;
        assert_int_equal(commit_ruling(store, &rulings[i]), SP_OK);
    }
    assert_done(on_writer(
        "UPDATE ruling_personal SET players = (SELECT players FROM ruling_personal WHERE number = 1)"));
    sp_ruling_row row;
    assert_done(sp_store_read_ruling(&row, store, arena, "1", &err));
    assert_string_equal(row.personal.black.name, "1");
    assert_done(sp_store_read_ruling(&row, store, arena, "2", &err));
    assert_true(row.personal.is_damaged && !row.personal.black.name);
}

int main(void)
{
#define ON_NEW_STORE(test) cmocka_unit_test_setup_teardown(test, open_new, close_it)
    const struct CMUnitTest tests[] = {
        ON_NEW_STORE(the_connection_is_strict),
        ON_NEW_STORE(a_full_database_fails_the_change_and_then_recovers),
        ON_NEW_STORE(a_wal_that_a_reader_made_grow_shrinks_again),
        ON_NEW_STORE(a_failed_transaction_takes_its_schema_changes_with_it),
        ON_NEW_STORE(erasure_leaves_no_copy_in_the_file_or_the_wal),
        ON_NEW_STORE(erasure_does_not_claim_success_while_a_reader_holds_the_old_pages),
        ON_NEW_STORE(personal_data_that_was_moved_to_another_ruling_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
