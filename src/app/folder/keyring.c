/* The key files. Each line of signing.key and secret.key is 32 bytes in hex. */
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/access/keys.h"
#include "app/parts.h"

enum { FILE_SIZE = 1024 };

static bool write_line(const sp_app *app, const char *name, const char *before, const char *line,
                       sp_error *err)
{
    char text[2 * FILE_SIZE];
    snprintf(text, sizeof text, "%s%s\n", before, line);
    bool written = sp_file_write_private(app->folder, name, sp_text_of(text), err);
    sodium_memzero(text, sizeof text);
    return written;
}

static sp_digest random_key(void)
{
    sp_digest key;
    randombytes_buf(&key, sizeof key);
    return key;
}

/* Takes the next line off `rest`. False at the end, or if the line is no key. */
static bool take_key(sp_digest *out, const char **rest)
{
    *rest += strspn(*rest, " \r\n");
    sp_text line = {*rest, strcspn(*rest, " \r\n")};
    *rest += line.length;
    return sp_hex_parse(out->bytes, line);
}

static bool read_key(sp_digest *out, const sp_app *app, const char *name, sp_error *err)
{
    char text[FILE_SIZE];
    const char *rest = text;
    bool is_read =
        sp_file_read_small(text, sizeof text, app->folder, name, err) &&
        (take_key(out, &rest) ||
         sp_fail(err, SP_E_SYSTEM, "%s/%s is damaged; restore it from a backup", app->folder, name));
    sodium_memzero(text, sizeof text);
    return is_read;
}

/* A file that is there already is kept: an earlier first start may have been cut short. */
static bool ensure_file(const sp_app *app, const char *name, const char *line, sp_error *err)
{
    return sp_app_has_file(app, name) || write_line(app, name, "", line, err);
}

static bool ensure_key(sp_digest *out, const sp_app *app, const char *name, sp_error *err)
{
    return ensure_file(app, name, sp_hex_of(random_key().bytes).text, err) && read_key(out, app, name, err);
}

static bool ensure_admin_key(sp_key_row *out, sp_app *app, sp_error *err)
{
    sp_id id = sp_key_id_new();
    sp_digest secret = random_key();
    char text[FILE_SIZE];
    if (!ensure_file(app, SP_ADMIN_KEY_FILE, sp_key_text(&id, &secret).text, err) ||
        !sp_file_read_small(text, sizeof text, app->folder, SP_ADMIN_KEY_FILE, err))
        return false;
    app->new_admin_key_file = sp_path_in(app->folder, SP_ADMIN_KEY_FILE);
    if (!sp_key_row_of(out, sp_text_trim(sp_text_of(text))))
        return sp_fail(err, SP_E_SYSTEM, "%s holds no key; delete it", app->new_admin_key_file.text);
    snprintf(out->role, sizeof out->role, "%s", sp_role_name(SP_ROLE_ADMIN));
    snprintf(out->name, sizeof out->name, SP_ADMIN_KEY_FILE);
    out->created_at = sp_now_ms();
    return true;
}

static sp_signer_row row_of(const sp_digest *seed)
{
    sp_signer signer;
    sp_signer_init(&signer, seed->bytes);
    sp_signer_row row = {.first_sequence = 0};
    memcpy(row.kid, signer.public_key.kid, sizeof row.kid);
    memcpy(row.public_key, signer.public_key.bytes, sizeof row.public_key);
    sodium_memzero(&signer, sizeof signer);
    return row;
}

static sp_digest secret_check(const sp_app *app)
{
    return sp_app_mac(app, "check", sp_text_of(""));
}

static bool make_founding(sp_founding *out, void *context, sp_error *err)
{
    sp_app *app = context;
    if (!app->is_local && sp_app_has_file(app, SP_DATABASE_FILE))
        return sp_fail(
            err, SP_E_CONFLICT,
            "the database is empty, but %s holds a SQLite store; move it with `shinpan migrate`, or "
            "choose another folder with --data",
            app->folder);
    /* Key files are kept only from a first start that was cut short. Any others have headed a log. */
    if (sp_app_has_file(app, SP_SIGNING_KEY_FILE) && !sp_app_has_file(app, SP_FOUNDING_FILE))
        return sp_fail(
            err, SP_E_SYSTEM,
            "the database is empty, but %s has the key files of a store; restore that store's database, or "
            "choose another folder with --data",
            app->folder);
    sp_digest seed;
    if (!sp_folder_make(app->folder, err) ||
        !sp_file_write_private(app->folder, SP_FOUNDING_FILE, sp_text_of(""), err) ||
        !ensure_key(&app->secret, app, SP_SECRET_KEY_FILE, err) ||
        !ensure_key(&seed, app, SP_SIGNING_KEY_FILE, err))
        return false;
    out->signer = row_of(&seed);
    out->secret_check = secret_check(app);
    sodium_memzero(&seed, sizeof seed);
    return ensure_admin_key(&out->admin, app, err);
}

bool sp_keyring_found(sp_app *app, sp_error *err)
{
    if (!sp_store_found(app->store, make_founding, app, err))
        return false;
    unlink(sp_path_in(app->folder, SP_FOUNDING_FILE).text);
    return true;
}

bool sp_keyring_unlock(sp_app *app, sp_error *err)
{
    sp_digest stored;
    if (!sp_store_read_secret_check(&stored, app->store, err))
        return false;
    bool is_read = read_key(&app->secret, app, SP_SECRET_KEY_FILE, err);
    if (!is_read && err->code != SP_E_NOT_FOUND)
        return false;
    if (!is_read || sodium_memcmp(secret_check(app).bytes, stored.bytes, sizeof stored) != 0)
        return sp_fail(err, SP_E_SYSTEM,
                       "%s/" SP_SECRET_KEY_FILE " is %s; copy it from a backup or another replica",
                       app->folder, is_read ? "that of another store" : "missing");
    sp_store_unlock(app->store, &app->secret);
    return true;
}

static bool load_signer(sp_signer *out, const sp_app *app, const char *kid, sp_error *err)
{
    char text[FILE_SIZE] = "";
    if (!sp_file_read_small(text, sizeof text, app->folder, SP_SIGNING_KEY_FILE, err) &&
        err->code != SP_E_NOT_FOUND)
        return false;
    bool found = false, is_missing = !*text;
    sp_digest seed;
    for (const char *rest = text; !found && take_key(&seed, &rest);) {
        sp_signer_init(out, seed.bytes);
        found = strcmp(out->public_key.kid, kid) == 0;
    }
    sodium_memzero(text, sizeof text);
    sodium_memzero(&seed, sizeof seed);
    return found ||
           sp_fail(err, SP_E_STORE_UNAVAILABLE,
                   "the signing key %s/" SP_SIGNING_KEY_FILE " is %s; copy it from a backup or another "
                   "replica, or replace it with `shinpan keys rotate`",
                   app->folder, is_missing ? "missing" : "not the one in force");
}

bool sp_keyring_signer(sp_signer *out, sp_app *app, const char *kid, sp_error *err)
{
    pthread_mutex_lock(&app->signer_lock);
    *out = app->signer;
    bool found = strcmp(out->public_key.kid, kid) == 0 || load_signer(out, app, kid, err);
    if (found)
        app->signer = *out;
    pthread_mutex_unlock(&app->signer_lock);
    return found;
}

bool sp_keyring_public_keys(sp_key_set *out, sp_app *app, sp_arena *arena, sp_error *err)
{
    sp_signer_row *rows;
    size_t count;
    if (!sp_store_list_signers(&rows, &count, app->store, arena, err))
        return false;
    sp_public_key *keys = SP_NEW(arena, sp_public_key, count);
    if (!keys)
        return sp_fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        keys[i] = sp_public_key_of(rows[i].public_key);
        keys[i].first_sequence = rows[i].first_sequence;
        if (i + 1 < count)
            keys[i].last_sequence = rows[i + 1].first_sequence - 1;
    }
    *out = (sp_key_set){keys, count};
    return true;
}

bool sp_keyring_in_force(sp_public_key *out, sp_app *app, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    if (!arena)
        return sp_fail_memory(err);
    sp_key_set set;
    sp_signer signer = {0};
    bool found = sp_keyring_public_keys(&set, app, arena, err) &&
                 sp_keyring_signer(&signer, app, set.keys[set.count - 1].kid, err);
    *out = signer.public_key;
    sodium_memzero(&signer, sizeof signer);
    sp_arena_free(arena);
    return found;
}

/* The file holds both keys while the store changes over, so a crash at any point leaves the one in force. */
static bool replace_signer(sp_signer_row *out, sp_app *app, sp_error *err)
{
    char old[FILE_SIZE] = "";
    if (!sp_file_read_small(old, sizeof old, app->folder, SP_SIGNING_KEY_FILE, err) &&
        err->code != SP_E_NOT_FOUND)
        return false;
    sp_digest seed = random_key();
    char line[FILE_SIZE];
    snprintf(line, sizeof line, "%s\n", sp_hex_of(seed.bytes).text);
    *out = row_of(&seed);
    return write_line(app, SP_SIGNING_KEY_FILE, line, old, err) &&
           sp_store_add_signer(app->store, out, err) &&
           sp_file_write_private(app->folder, SP_SIGNING_KEY_FILE, sp_text_of(line), err);
}

/* The secret shows that this is the store's own folder, and so that its servers will find the new key. */
bool sp_keys_rotate(sp_rotation *out, sp_app *app, sp_error *err)
{
    int lock;
    sp_signer_row row;
    if (!sp_keyring_unlock(app, err) || !sp_file_lock(&lock, app->folder, "rotation.lock", err))
        return false;
    bool rotated = replace_signer(&row, app, err);
    close(lock);
    if (rotated) {
        memcpy(out->kid, row.kid, sizeof out->kid);
        out->first_sequence = row.first_sequence;
    }
    return rotated;
}
