/* What no request can bring about: a read that fails just as the start looks at the end of the log. */
#include <sqlite3.h>
#include <string.h>

#include "app/parts.h"
#include "support/stores.h"

static bool is_next_read_failing;

static int fail_one_read(void *context, int action, const char *table, const char *column,
                         const char *database, const char *trigger)
{
    (void)context, (void)column, (void)database, (void)trigger;
    if (!is_next_read_failing || action != SQLITE_READ || strcmp(table, "ruling") != 0)
        return SQLITE_OK;
    is_next_read_failing = false;
    return SQLITE_DENY;
}

static int watch_connection(sqlite3 *handle, char **message, const sqlite3_api_routines *routines)
{
    (void)message, (void)routines;
    return sqlite3_set_authorizer(handle, fail_one_read, NULL);
}

static sp_public_key key_after_a_start(const sp_app_options *options)
{
    sp_app *app;
    sp_public_key key;
    sp_error err;
    assert_done(sp_app_open(&app, options, &err) && sp_keyring_in_force(&key, app, &err));
    sp_app_close(app);
    return key;
}

static void a_failed_read_stops_the_start_and_keeps_the_key(void **state)
{
    (void)state;
    sp_app *app;
    sp_error err;
    sp_app_options options = {.folder = new_folder(), .use = SP_APP_SERVE};
    sp_public_key before = key_after_a_start(&options);
    assert_int_equal(sqlite3_auto_extension((void (*)(void))watch_connection), SQLITE_OK);
    is_next_read_failing = true;
    assert_false(sp_app_open(&app, &options, &err));
    assert_non_null(strstr(err.message, "ruling.sequence"));
    sp_public_key after = key_after_a_start(&options);
    assert_string_equal(after.kid, before.kid);
    sqlite3_reset_auto_extension();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failed_read_stops_the_start_and_keeps_the_key)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
