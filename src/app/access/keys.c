#include "app/access/keys.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "app/parts.h"
#include "base/utf8.h"

const sp_caller sp_operator = {.role = SP_ROLE_ADMIN};

static bool require_admin(const sp_caller *caller, sp_error *err)
{
    return sp_caller_require(caller, SP_ROLE_ADMIN, "manage keys", err);
}

/* A retry must get the same key back, though only its hash is stored, so its secret is derived. */
static sp_digest new_secret(const sp_app *app, const sp_retry *retry)
{
    if (retry->stated)
        return sp_app_mac(app, "access key", (sp_text){(const char *)&retry->key, sizeof retry->key});
    sp_digest secret;
    randombytes_buf(&secret, sizeof secret);
    return secret;
}

static bool inherit(sp_key_row *key, sp_app *app, const char *replaces, sp_error *err)
{
    sp_key_row old;
    if (!sp_store_read_key(&old, app->store, replaces, err))
        return err->code == SP_E_NOT_FOUND &&
               sp_fail(err, SP_E_BAD_VALUE, "`replaces` must be the id of a key; list the keys to find it");
    key->replaces = old.id;
    key->owner = old.owner;
    return true;
}

bool sp_keys_create(sp_new_key *out, sp_app *app, const sp_caller *caller, const sp_key_request *request,
                    sp_error *err)
{
    const char *name = request->name;
    const sp_retry *retry = &request->retry;
    sp_role granted = sp_role_of_key(sp_text_of(request->role));
    sp_text note = sp_text_of(name);
    if (!require_admin(caller, err))
        return false;
    if (!granted)
        return sp_fail(err, SP_E_BAD_VALUE, "`role` must be admin, referee, client or auditor");
    if (note.length >= sizeof out->row.name || !sp_utf8_is_valid(note))
        return sp_fail(err, SP_E_BAD_VALUE, "`name` must be UTF-8 of at most %zu bytes",
                       sizeof out->row.name - 1);

    sp_id id = sp_key_id_new();
    sp_digest secret = new_secret(app, retry);
    if (!sp_key_row_of(&out->row, sp_text_of(sp_key_text(&id, &secret).text)))
        return sp_fail(err, SP_E_SYSTEM, "a new key came out malformed");
    snprintf(out->row.role, sizeof out->row.role, "%s", sp_role_name(granted));
    snprintf(out->row.name, sizeof out->row.name, "%s", name ? name : "");
    out->row.created_at = sp_now_ms();
    sp_earlier earlier;
    if ((request->replaces && !inherit(&out->row, app, request->replaces, err)) ||
        !sp_store_commit(&earlier, app->store, NULL, &(sp_change){.key = &out->row, .retry = *retry}, err) ||
        (earlier.found && !sp_store_read_key(&out->row, app->store, earlier.id.text, err)))
        return false;
    out->secret = sp_key_text(&out->row.id, &secret);
    return true;
}

bool sp_keys_list(sp_key_row **out, size_t *count, sp_app *app, sp_arena *arena, const sp_caller *caller,
                  sp_error *err)
{
    return require_admin(caller, err) && sp_store_list_keys(out, count, app->store, arena, err);
}

bool sp_keys_revoke(sp_key_row *out, sp_app *app, const sp_caller *caller, const char *id, sp_error *err)
{
    if (!require_admin(caller, err) || !sp_store_revoke_key(app->store, id, sp_now_ms(), err) ||
        !sp_store_read_key(out, app->store, id, err))
        return false;
    sp_restore_note_revoked(app, &out->id);
    return true;
}

bool sp_keys_read_own(sp_key_row *out, sp_app *app, const sp_caller *caller, sp_error *err)
{
    return sp_caller_require(caller, SP_ROLES_KEYS, "read a key's own entry", err) &&
           sp_store_read_key(out, app->store, caller->id.text, err);
}
