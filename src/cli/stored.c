/* export, backup and migrate. */
#include "cli/stored.h"

#include "app/folder/copies.h"

static void warn(void *context, const char *message)
{
    (void)context;
    fprintf(stderr, "shinpan: %s\n", message);
}

static bool with_database(const char *database, sp_app_use use, sp_stored_work *work,
                          const sp_arguments *arguments, sp_error *err)
{
    sp_app *app = NULL;
    sp_app_options options = {sp_flag_value(arguments, "data"), database, use, warn, NULL};
    bool done = sp_app_open(&app, &options, err) && work(app, arguments, err);
    sp_app_close(app);
    return done;
}

bool sp_with_store(sp_app_use use, sp_stored_work *work, const sp_arguments *arguments, sp_error *err)
{
    return with_database(sp_flag_value(arguments, "database"), use, work, arguments, err);
}

static bool export_log(sp_app *app, const sp_arguments *arguments, sp_error *err)
{
    int64_t after = 0;
    return sp_flag_int(&after, arguments, "after", 0, INT64_MAX, err) &&
           sp_app_export(stdout, app, after, err);
}

static bool run_export(int *status, const sp_arguments *arguments, sp_error *err)
{
    (void)status;
    return sp_with_store(SP_APP_READ, export_log, arguments, err);
}

const sp_command sp_export_command = {
    .name = "export",
    .summary = "Print the log of rulings, one signed receipt a line",
    .details = "It works while the server runs. `shinpan verify` checks what it prints.\n",
    .examples = "shinpan export --data data > log.txt\n",
    .flags = (const sp_flag[]){SP_DATA_FLAG,
                               SP_DATABASE_FLAG,
                               {"after", "N", "start after the ruling with this sequence", NULL, false},
                               {0}},
    .run = run_export,
};

static bool back_up(sp_app *app, const sp_arguments *arguments, sp_error *err)
{
    if (!sp_app_back_up(app, arguments->operands[0], err))
        return false;
    printf("Backed up to %s. It holds the signing key, so keep it as safe as the data folder.\n",
           arguments->operands[0]);
    return true;
}

static bool run_backup(int *status, const sp_arguments *arguments, sp_error *err)
{
    (void)status;
    if (arguments->operand_count != 1)
        return sp_fail(err, SP_E_BAD_VALUE,
                       "name one new folder for the copy, as in `shinpan backup backups/monday`");
    return sp_with_store(SP_APP_READ, back_up, arguments, err);
}

const sp_command sp_backup_command = {
    .name = "backup",
    .operands = "FOLDER",
    .summary = "Copy a SQLite store and its key files, while the server runs",
    .details =
        "FOLDER must be new or empty. It becomes a data folder: to restore, serve it or a copy of it.\n"
        "It then signs with a new key, and logs which access keys work in it.\n",
    .examples = "shinpan backup --data data backups/monday\n",
    .flags = (const sp_flag[]){SP_DATA_FLAG, SP_DATABASE_FLAG, {0}},
    .run = run_backup,
};

static bool move(sp_app *app, const sp_arguments *arguments, sp_error *err)
{
    if (!sp_app_move(app, sp_flag_value(arguments, "database"), err))
        return false;
    printf("Moved. Serve with --database and the key files in %s.\n"
           "Delete shinpan.db there once you are satisfied, since erasures no longer reach it.\n",
           sp_flag_value(arguments, "data"));
    return true;
}

static bool run_migrate(int *status, const sp_arguments *arguments, sp_error *err)
{
    (void)status;
    if (!sp_flag_is_set(arguments, "database"))
        return sp_fail(err, SP_E_BAD_VALUE,
                       "name the empty PostgreSQL database with --database postgresql://...");
    return with_database(NULL, SP_APP_EDIT, move, arguments, err);
}

const sp_command sp_migrate_command = {
    .name = "migrate",
    .summary = "Move a SQLite store into an empty PostgreSQL database",
    .details = "Stop the server first. Keys, seat tokens and receipts stay valid.\n",
    .examples = "shinpan migrate --data data --database postgresql://shinpan@db/shinpan\n",
    .flags = (const sp_flag[]){SP_DATA_FLAG, {"database", "URL", "the database to fill", NULL, true}, {0}},
    .run = run_migrate,
};
