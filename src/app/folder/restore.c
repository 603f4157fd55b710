/* A restored database has forgotten the rulings and revocations since its backup. Two receipts with one
 * sequence and one key would fork the log, so such a store goes on only under a new signing key. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/parts.h"

/* The notes are only a second witness. They are not synced, and a folder that is read-only does without. */
static void write_note(const sp_app *app, const char *name, int flags, const char *line)
{
    int file = open(sp_path_in(app->folder, name).text, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0600);
    if (file < 0)
        return;
    if (write(file, line, strlen(line)) < 0)
        sp_app_warn(app, "cannot write %s in %s", name, app->folder);
    close(file);
}

/* The line has one length, so it replaces the last in one write. */
void sp_restore_note_signed(sp_app *app, int64_t sequence)
{
    char line[sizeof app->last_signed.kid + 32];
    pthread_mutex_lock(&app->signer_lock);
    memcpy(app->last_signed.kid, app->signer.public_key.kid, sizeof app->last_signed.kid);
    app->last_signed.sequence = sequence;
    snprintf(line, sizeof line, "%019" PRId64 " %s\n", sequence, app->last_signed.kid);
    pthread_mutex_unlock(&app->signer_lock);
    write_note(app, SP_SIGNED_FILE, 0, line);
}

void sp_restore_note_revoked(const sp_app *app, const sp_id *key)
{
    char line[sizeof *key + 1];
    snprintf(line, sizeof line, "%s\n", key->text);
    write_note(app, SP_REVOKED_FILE, O_APPEND, line);
}

/* 0 unless the note is of this key. */
static int64_t last_signed_by(sp_app *app, const char *kid)
{
    pthread_mutex_lock(&app->signer_lock);
    int64_t last = strcmp(app->last_signed.kid, kid) == 0 ? app->last_signed.sequence : 0;
    pthread_mutex_unlock(&app->signer_lock);
    return last;
}

typedef struct log_end {
    int64_t signed_by_key, stored;
} log_end;

static bool lacks_rulings(log_end end)
{
    return end.stored < end.signed_by_key;
}

static bool check_end(log_end end, sp_error *err)
{
    return !lacks_rulings(end) ||
           sp_fail(err, SP_E_STORE_UNAVAILABLE,
                   "the database ends at ruling %" PRId64 ", but its key has signed ruling %" PRId64
                   ", so it has been put back to an earlier state; run `shinpan keys rotate` to go on under "
                   "a new key",
                   end.stored, end.signed_by_key);
}

/* The note is read first, since rulings may be issued meanwhile. */
static bool read_end(log_end *out, sp_app *app, const char *kid, sp_error *err)
{
    *out = (log_end){.signed_by_key = last_signed_by(app, kid)};
    return sp_store_last_sequence(&out->stored, app->store, err);
}

bool sp_restore_check_unsigned(sp_app *app, const char *kid, int64_t sequence, sp_error *err)
{
    return check_end((log_end){last_signed_by(app, kid), sequence - 1}, err);
}

bool sp_restore_check_log(sp_app *app, const char *kid, sp_error *err)
{
    log_end end;
    return read_end(&end, app, kid, err) && check_end(end, err);
}

static void read_last_signed(sp_app *app)
{
    char line[sizeof app->last_signed.kid + 32], *rest;
    if (!sp_file_read_small(line, sizeof line, app->folder, SP_SIGNED_FILE, &(sp_error){0}))
        return;
    app->last_signed.sequence = strtoll(line, &rest, 10);
    sp_text kid = sp_text_trim(sp_text_of(rest));
    snprintf(app->last_signed.kid, sizeof app->last_signed.kid, "%.*s", (int)kid.length, kid.data);
}

static bool revoke_again(sp_app *app, sp_error *err)
{
    FILE *notes = fopen(sp_path_in(app->folder, SP_REVOKED_FILE).text, "re");
    bool done = true;
    for (sp_id id; done && notes && fgets(id.text, sizeof id.text, notes);) {
        sp_key_row key;
        id.text[strcspn(id.text, "\r\n")] = '\0';
        if (!sp_store_read_key(&key, app->store, id.text, err)) {
            done = err->code == SP_E_NOT_FOUND;
        } else if (!key.revoked_at) {
            done = sp_store_revoke_key(app->store, id.text, sp_now_ms(), err);
            sp_app_warn(
                app,
                "the database was restored from before the %s key %s was revoked, so it is revoked again",
                key.role, id.text);
        }
    }
    if (notes)
        fclose(notes);
    return done;
}

static bool tell_what_comes_back(sp_app *app, const sp_rotation *rotation, sp_arena *arena, sp_error *err)
{
    sp_key_row *keys;
    size_t count;
    if (!sp_store_list_keys(&keys, &count, app->store, arena, err))
        return false;
    sp_app_warn(
        app,
        "this store was restored from a backup that ends at ruling %" PRId64
        ". Later rulings are not in it, so it goes on under the new signing key %s; give auditors the new "
        "/.well-known/jwks.json. Seat tokens that were replaced and names that were erased since the backup "
        "are back: replace and erase them again",
        rotation->first_sequence - 1, rotation->kid);
    for (const sp_key_row *key = keys; key < keys + count; key++)
        if (!key->revoked_at)
            sp_app_warn(app,
                        "the %s key %s works in the restored store; if it was revoked after the backup, run "
                        "`shinpan keys revoke %s`",
                        key->role, key->id.text, key->id.text);
    return true;
}

static bool mend(sp_app *app, sp_arena *arena, sp_error *err)
{
    sp_public_key key;
    sp_rotation rotation;
    log_end end;
    if (!sp_keyring_in_force(&key, app, err) || !sp_keyring_unlock(app, err) || !revoke_again(app, err) ||
        !read_end(&end, app, key.kid, err))
        return false;
    /* Replicas may each have their own copy of the key, so there only the operator can replace it. */
    if (!app->is_local)
        return check_end(end, err);
    if (!sp_app_has_file(app, SP_BACKUP_FILE) && !lacks_rulings(end))
        return true;
    if (!sp_keys_rotate(&rotation, app, err) || !tell_what_comes_back(app, &rotation, arena, err))
        return false;
    unlink(sp_path_in(app->folder, SP_BACKUP_FILE).text);
    return true;
}

bool sp_restore_mend(sp_app *app, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    read_last_signed(app);
    bool mended = arena ? mend(app, arena, err) : sp_fail_memory(err);
    sp_arena_free(arena);
    return mended;
}
