/* A receipt, or a payload. No fuzzer can forge a signature, so a payload is signed here to get it past the
 * check. */
#include <sodium.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "receipt/payload.h"

static const sp_signer *signer(void)
{
    static sp_signer made;
    if (!made.public_key.kid[0]) {
        require(sodium_init() >= 0, "libsodium starts");
        sp_signer_init(&made, (const uint8_t[SP_KEY_BYTES]){0});
    }
    return &made;
}

static void try_input(sp_text input, sp_arena *arena)
{
    sp_error err;
    sp_text receipt = input, json;
    bool is_payload = sp_json_starts_object(input);
    require(!is_payload || sp_receipt_sign(&receipt, arena, signer(), input, &err), "a payload is signed");
    const sp_public_key *key;
    require(sp_receipt_check(&key, (sp_key_set){&signer()->public_key, 1}, receipt, &err) == is_payload,
            "only what was signed is genuine");
    bool is_decoded = sp_receipt_payload(&json, arena, receipt, &err);
    require(!is_payload ||
                (is_decoded && json.length == input.length && !memcmp(json.data, input.data, input.length)),
            "a payload comes back as it was signed");
    sp_payload payload;
    if (!is_decoded || !sp_payload_read(&payload, arena, json, &err) ||
        !sp_payload_recount(&payload, arena, &err))
        require(err.code != SP_E_NO_MEMORY && err.message[0], "a refusal has a reason");
}
