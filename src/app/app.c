/* Opening and closing a store with its data folder. */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/parts.h"
#include "app/rulings/listing.h"

/* Each refusal here keeps one signing key from heading two logs. */
static bool prepare_sqlite(sp_app *app, sp_app_use use, sp_error *err)
{
    bool creates = use <= SP_APP_SET_UP;
    if (sp_app_has_file(app, SP_MOVED_FILE))
        return sp_fail(
            err, SP_E_CONFLICT,
            "the store in %s has moved to PostgreSQL, so pass --database; or, if nothing has been stored "
            "there since, delete the file " SP_MOVED_FILE,
            app->folder);
    if (sp_app_has_file(app, SP_SIGNING_KEY_FILE) && !sp_app_has_file(app, SP_DATABASE_FILE))
        return sp_fail(err, SP_E_SYSTEM,
                       "%s has key files but no " SP_DATABASE_FILE
                       "; restore it, or pass --database if the store is "
                       "in PostgreSQL",
                       app->folder);
    if (!creates && !sp_app_has_file(app, SP_DATABASE_FILE))
        return sp_fail(err, SP_E_NOT_FOUND, "there is no store in %s; name the data folder with --data",
                       app->folder);
    return (!creates || sp_folder_make(app->folder, err)) &&
           (use != SP_APP_SERVE || sp_app_lock_folder(app, err));
}

static bool start(sp_app *app, const sp_app_options *options, sp_error *err)
{
    static const sp_store_mode MODES[] = {
        [SP_APP_SERVE] = SP_STORE_CREATE,
        [SP_APP_SET_UP] = SP_STORE_CREATE,
        [SP_APP_EDIT] = SP_STORE_WRITE,
        [SP_APP_READ] = SP_STORE_READ,
    };
    if (!app->folder)
        return sp_fail_memory(err);
    if (!*app->folder)
        return sp_fail(err, SP_E_BAD_VALUE, "--data must name a folder");
    if (!app->is_local && !sp_store_is_postgresql(options->database))
        return sp_fail(err, SP_E_BAD_VALUE, "--database must be a URL that starts with postgresql://");
    sp_path file = sp_path_in(app->folder, SP_DATABASE_FILE);
    sp_store_mode mode = MODES[options->use];
    return (!app->is_local || prepare_sqlite(app, options->use, err)) &&
           sp_store_open(&app->store, app->is_local ? file.text : options->database, mode, err) &&
           (mode != SP_STORE_CREATE || sp_keyring_found(app, err)) &&
           (options->use != SP_APP_SERVE || (sp_store_inspect(app->store, SP_INSPECT_QUICKLY, err) &&
                                             sp_restore_mend(app, err) && sp_rulings_index(app, err)));
}

bool sp_app_open(sp_app **out, const sp_app_options *options, sp_error *err)
{
    sp_app *app = malloc(sizeof *app);
    if (!app)
        return sp_fail_memory(err);
    *app = (sp_app){
        .folder = strdup(options->folder),
        .is_local = !options->database || !*options->database,
        .warn = options->warn,
        .warn_context = options->warn_context,
        .folder_lock = -1,
        .signer_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    if (!start(app, options, err)) {
        sp_app_close(app);
        return false;
    }
    *out = app;
    return true;
}

void sp_app_close(sp_app *app)
{
    if (!app)
        return;
    sp_store_close(app->store);
    if (app->folder_lock >= 0)
        close(app->folder_lock);
    free(app->folder);
    sodium_memzero(app, sizeof *app);
    free(app);
}

bool sp_app_ready(sp_app *app, sp_error *err)
{
    sp_public_key key;
    return sp_store_inspect(app->store, SP_INSPECT_FILES, err) && sp_keyring_in_force(&key, app, err) &&
           sp_restore_check_log(app, key.kid, err);
}

const char *sp_app_new_admin_key_file(const sp_app *app)
{
    return app->new_admin_key_file.text[0] ? app->new_admin_key_file.text : NULL;
}

bool sp_app_is_local(const sp_app *app)
{
    return app->is_local;
}

/* It starts with the time, so that new rows land together in an index. */
sp_id sp_id_new(void)
{
    uint64_t now = (uint64_t)sp_now_ms();
    uint16_t noise[5];
    randombytes_buf(noise, sizeof noise);
    sp_id id = {{0}};
    snprintf(id.text, sizeof id.text, "%08x-%04x-7%03x-%04x-%04x%04x%04x", (uint32_t)(now >> 16),
             (uint16_t)now, noise[0] & 0xfffU, (noise[1] & 0x3fffU) | 0x8000U, noise[2], noise[3], noise[4]);
    return id;
}

static bool check_label(const char *field, const char *value, sp_error *err)
{
    return !value || strlen(value) <= SP_MAX_LABEL ||
           sp_fail(err, SP_E_LIMIT, "%s is longer than %d bytes; give a shorter one", field, SP_MAX_LABEL);
}

bool sp_app_check_labels(const char *reference, const sp_personal *personal, sp_error *err)
{
    const sp_person *black = &personal->black, *white = &personal->white;
    const char *values[] = {black->name, black->id, black->rank, white->name, white->id, white->rank};
    for (size_t i = 0; i < SP_COUNT(values); i++)
        if (!check_label("a name, id or rank in `players`", values[i], err))
            return false;
    return check_label("`reference`", reference, err);
}
