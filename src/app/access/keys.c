#include "app/access/keys.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "app/parts.h"
#include "base/utf8.h"
#include "json/put.h"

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

bool sp_keys_create(sp_new_key *out, sp_app *app, const sp_caller *caller, const char *role, const char *name,
                    const sp_retry *retry, sp_error *err)
{
    sp_role granted = sp_role_of_key(sp_text_of(role));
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
    if (!sp_store_commit(&earlier, app->store, NULL, &(sp_change){.key = &out->row, .retry = *retry}, err) ||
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
    return require_admin(caller, err) && sp_store_revoke_key(app->store, id, sp_now_ms(), err) &&
           sp_store_read_key(out, app->store, id, err);
}

void sp_put_key(sp_buf *out, const sp_key_row *key, const char *secret)
{
    sp_put_object(out, NULL);
    sp_put_string(out, "id", key->id.text);
    sp_put_string(out, "role", key->role);
    sp_put_string(out, "name", key->name[0] ? key->name : NULL);
    sp_put_string(out, "created_at", sp_timestamp_of(key->created_at).text);
    sp_timestamp revoked_at = sp_timestamp_of(key->revoked_at);
    sp_put_string(out, "revoked_at", key->revoked_at ? revoked_at.text : NULL);
    if (secret)
        sp_put_string(out, "key", secret);
    sp_put_object_end(out);
}

void sp_put_keys(sp_buf *out, const sp_key_row *keys, size_t count)
{
    sp_put_object(out, NULL);
    sp_put_array(out, "items");
    for (size_t i = 0; i < count; i++)
        sp_put_key(out, &keys[i], NULL);
    sp_put_array_end(out);
    sp_put_object_end(out);
}

bool sp_keys_put_jwks(sp_buf *out, sp_app *app, sp_arena *arena, sp_error *err)
{
    sp_key_set set;
    if (!sp_keyring_public_keys(&set, app, arena, err))
        return false;
    sp_put_object(out, NULL);
    sp_put_array(out, "keys");
    for (const sp_public_key *key = set.keys; key < set.keys + set.count; key++) {
        sp_put_object(out, NULL);
        sp_put_raw(out, NULL,
                   sp_text_of("\"kty\":\"OKP\",\"crv\":\"Ed25519\",\"alg\":\"EdDSA\",\"use\":\"sig\""));
        sp_put_string(out, "kid", key->kid);
        sp_put_string(out, "x", key->x);
        sp_put_int(out, "first_sequence", key->first_sequence);
        if (key->last_sequence != INT64_MAX)
            sp_put_int(out, "last_sequence", key->last_sequence);
        sp_put_object_end(out);
    }
    sp_put_array_end(out);
    sp_put_object_end(out);
    return true;
}

bool sp_app_erase(sp_erased *out, sp_app *app, const sp_caller *caller, const char *player, sp_error *err)
{
    return sp_caller_require(caller, SP_ROLE_ADMIN, "erase a player", err) &&
           (*player || sp_fail(err, SP_E_BAD_VALUE, "`player` must be the player's exact name or id")) &&
           sp_store_erase(out, app->store, player, err);
}
