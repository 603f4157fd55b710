#include "app/folder/copies.h"

#include <dirent.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "app/parts.h"

enum { PAGE = 256 };

static const char DRAFT[] = SP_DATABASE_FILE ".partial";

bool sp_app_export(FILE *out, sp_app *app, int64_t after, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    bool fine = arena || sp_fail_memory(err);
    sp_ruling_page page = {.next = after};
    while (fine && (fine = sp_store_read_log(&page, app->store, arena, page.next, PAGE, err))) {
        for (size_t i = 0; i < page.count; i++)
            fprintf(out, "%s\n", page.items[i].receipt.data);
        sp_arena_reset(arena);
        if (!page.next || ferror(out))
            break;
    }
    sp_arena_free(arena);
    return fine;
}

static bool is_empty(const char *folder)
{
    DIR *entries = opendir(folder);
    size_t count = 0;
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    if (entries)
        closedir(entries);
    return count == 0;
}

static bool copy_key_file(const sp_app *app, const char *folder, const char *name, sp_error *err)
{
    char text[1024];
    bool copied = sp_file_read_small(text, sizeof text, app->folder, name, err) &&
                  sp_file_write_private(folder, name, sp_text_of(text), err);
    sodium_memzero(text, sizeof text);
    return copied;
}

/* The key files must fit the copy, which they would not had the key been rotated in between. */
static bool check_backup(const char *folder, sp_error *err)
{
    sp_app *copy = NULL;
    bool fits = sp_app_open(&copy, &(sp_app_options){.folder = folder, .use = SP_APP_READ}, err) &&
                sp_app_ready(copy, err) && sp_keyring_unlock(copy, err);
    sp_app_close(copy);
    return fits;
}

/* The database goes before the keys, so that a backup that was cut short refuses to start. */
static bool write_backup(sp_app *app, const char *folder, sp_error *err)
{
    static const char NOTE[] =
        "This folder is a backup. When it is first served, it gets a new signing key.\n";
    return sp_file_write_private(folder, SP_BACKUP_FILE, sp_text_of(NOTE), err) &&
           sp_file_write_private(folder, DRAFT, sp_text_of(""), err) &&
           sp_store_back_up(app->store, sp_path_in(folder, DRAFT).text, err) &&
           sp_file_publish(folder, DRAFT, SP_DATABASE_FILE, err) &&
           (!sp_app_has_file(app, SP_ADMIN_KEY_FILE) || copy_key_file(app, folder, SP_ADMIN_KEY_FILE, err)) &&
           copy_key_file(app, folder, SP_SECRET_KEY_FILE, err) &&
           copy_key_file(app, folder, SP_SIGNING_KEY_FILE, err) && check_backup(folder, err);
}

bool sp_app_back_up(sp_app *app, const char *folder, sp_error *err)
{
    static const char *const FILES[] = {
        DRAFT, SP_DATABASE_FILE, SP_ADMIN_KEY_FILE, SP_SECRET_KEY_FILE, SP_SIGNING_KEY_FILE, SP_BACKUP_FILE};
    if (!app->is_local)
        return sp_fail(
            err, SP_E_BAD_VALUE,
            "this store is in PostgreSQL; back it up with pg_dump, and keep a copy of the key files in %s",
            app->folder);
    if (!*folder || !is_empty(folder))
        return sp_fail(err, SP_E_CONFLICT, "a backup needs a new or empty folder, which \"%s\" is not",
                       folder);
    if (!sp_store_inspect(app->store, SP_INSPECT_ALL, err) || !sp_app_ready(app, err) ||
        !sp_keyring_unlock(app, err) || !sp_folder_make(folder, err))
        return false;
    if (write_backup(app, folder, err))
        return true;
    for (size_t i = 0; i < SP_COUNT(FILES); i++)
        unlink(sp_path_in(folder, FILES[i]).text);
    return false;
}

/* The mark comes first: a crash must not leave both copies able to sign. */
bool sp_app_move(sp_app *app, const char *url, sp_error *err)
{
    static const char NOTE[] =
        "This store now lives in PostgreSQL. " SP_DATABASE_FILE " is no longer used.\n";
    if (!sp_store_is_postgresql(url))
        return sp_fail(err, SP_E_BAD_VALUE, "--database must be a URL that starts with postgresql://");
    sp_store *target = NULL;
    if (!sp_app_lock_folder(app, err) || !sp_store_inspect(app->store, SP_INSPECT_ALL, err) ||
        !sp_restore_mend(app, err) || !sp_store_open(&target, url, SP_STORE_CREATE, err))
        return false;
    bool moved = sp_file_write_private(app->folder, SP_MOVED_FILE, sp_text_of(NOTE), err) &&
                 sp_store_copy(target, app->store, err);
    if (!moved)
        unlink(sp_path_in(app->folder, SP_MOVED_FILE).text);
    sp_store_close(target);
    return moved;
}
