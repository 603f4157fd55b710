/* Access keys, the public signing keys, and erasure. */
#include "wire/stored/keys.h"
#include "http/routes/call.h"
#include "json/put.h"

static bool read_fields(sp_fields *out, const sp_request *request, sp_names known, sp_error *err)
{
    return sp_fields_read(out, request->arena, &request->input, known, err);
}

static bool create_key(sp_request *request, sp_error *err)
{
    sp_fields fields;
    sp_json value;
    sp_key_request asked = {0};
    sp_new_key key;
    if (!read_fields(&fields, request, SP_NAMES("role", "name", "replaces"), err) ||
        !sp_field_required(&value, &fields, "role", err) ||
        !sp_json_string(&asked.role, value, SP_MAX_LABEL, err) ||
        !sp_json_string(&asked.name, sp_field(&fields, "name"), SP_MAX_LABEL, err) ||
        !sp_json_string(&asked.replaces, sp_field(&fields, "replaces"), SP_MAX_LABEL, err) ||
        !sp_request_retry(&asked.retry, request, err) ||
        !sp_keys_create(&key, request->app, request->caller, &asked, err))
        return false;
    request->reply.status = 201;
    sp_put_key(&request->reply.body, &key.row, key.secret.text);
    return true;
}

static bool list_keys(sp_request *request, sp_error *err)
{
    sp_key_row *keys;
    size_t count;
    if (!sp_request_has_no_fields(request, err) ||
        !sp_keys_list(&keys, &count, request->app, request->arena, request->caller, err))
        return false;
    sp_put_keys(&request->reply.body, keys, count);
    return true;
}

static bool get_own_key(sp_request *request, sp_error *err)
{
    sp_key_row key;
    if (!sp_request_has_no_fields(request, err) ||
        !sp_keys_read_own(&key, request->app, request->caller, err))
        return false;
    sp_put_key(&request->reply.body, &key, NULL);
    return true;
}

static bool revoke_key(sp_request *request, sp_error *err)
{
    sp_key_row key;
    if (!sp_request_has_no_fields(request, err) ||
        !sp_keys_revoke(&key, request->app, request->caller, request->path_values[0], err))
        return false;
    sp_put_key(&request->reply.body, &key, NULL);
    return true;
}

static bool get_jwks(sp_request *request, sp_error *err)
{
    sp_key_set set;
    if (!sp_keyring_public_keys(&set, request->app, request->arena, err))
        return false;
    sp_put_jwks(&request->reply.body, set);
    return true;
}

static bool erase_player(sp_request *request, sp_error *err)
{
    sp_fields fields;
    sp_json value;
    const char *player = NULL;
    sp_erased erased;
    if (!read_fields(&fields, request, SP_NAMES("player"), err) ||
        !sp_field_required(&value, &fields, "player", err) ||
        !sp_json_string(&player, value, SP_MAX_LABEL, err) ||
        !sp_app_erase(&erased, request->app, request->caller, player, err))
        return false;
    sp_buf *out = &request->reply.body;
    sp_put_object(out, NULL);
    sp_put_int(out, "rulings", erased.rulings);
    sp_put_int(out, "games", erased.games);
    sp_put_object_end(out);
    return true;
}

const sp_route sp_key_routes[] = {
    {"POST", "/v1/keys", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, create_key, 0},
    {"GET", "/v1/keys", SP_ACCESS_BEARER, 0, SP_LANE_STORE, list_keys, 0},
    {"GET", "/v1/key", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_own_key, 0},
    {"DELETE", "/v1/keys/{id}", SP_ACCESS_BEARER, 0, SP_LANE_STORE, revoke_key, 0},
    {"GET", "/.well-known/jwks.json", SP_ACCESS_OPEN, 0, SP_LANE_STORE, get_jwks, 0},
    {"POST", "/v1/erasures", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, erase_player, 0},
    {0},
};
