#include "wire/stored/keys.h"

#include "json/put.h"

void sp_put_key(sp_buf *out, const sp_key_row *key, const char *secret)
{
    sp_put_object(out, NULL);
    sp_put_string(out, "id", key->id.text);
    sp_put_string(out, "role", key->role);
    sp_put_optional(out, "name", key->name);
    sp_put_string(out, "created_at", sp_timestamp_of(key->created_at).text);
    sp_timestamp revoked_at = sp_timestamp_of(key->revoked_at);
    sp_put_string(out, "revoked_at", key->revoked_at ? revoked_at.text : NULL);
    sp_put_optional(out, "replaces", key->replaces.text);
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

void sp_put_jwks(sp_buf *out, sp_key_set set)
{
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
}
