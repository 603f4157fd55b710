#include "receipt/signature.h"

#include <endian.h>
#include <nettle/base64.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "system/sha256.h"

enum { BASE64URL = sodium_base64_VARIANT_URLSAFE_NO_PADDING };

sp_hex sp_hex_of(const uint8_t bytes[SP_KEY_BYTES])
{
    sp_hex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, bytes, SP_KEY_BYTES);
    return hex;
}

bool sp_hex_parse(uint8_t out[SP_KEY_BYTES], sp_text text)
{
    return text.length == sizeof(sp_hex) - 1 &&
           sodium_hex2bin(out, SP_KEY_BYTES, text.data, text.length, NULL, NULL, NULL) == 0;
}

sp_hex sp_sha256_hex(sp_text bytes)
{
    uint8_t hash[SP_KEY_BYTES];
    sp_sha256(hash, bytes);
    return sp_hex_of(hash);
}

sp_hex sp_sha256_of_pieces(const sp_text *first, size_t first_count, const sp_text *second,
                           size_t second_count)
{
    struct sha256_ctx state;
    sha256_init(&state);
    for (size_t i = 0; i < first_count + second_count; i++) {
        sp_text piece = i < first_count ? first[i] : second[i - first_count];
        uint64_t length = htobe64(piece.length);
        sha256_update(&state, sizeof length, (const uint8_t *)&length);
        sha256_update(&state, piece.length, (const uint8_t *)piece.data);
    }
    uint8_t hash[SP_KEY_BYTES];
    sha256_digest(&state, sizeof hash, hash);
    return sp_hex_of(hash);
}

/* Returns the end, where it puts a NUL. Nothing here is secret, so it does without libsodium's constant time.
 */
static char *encode(char *out, const void *bytes, size_t length)
{
    struct base64_encode_ctx state;
    char last[BASE64_ENCODE_FINAL_LENGTH];
    base64url_encode_init(&state);
    out += base64_encode_update(&state, out, length, bytes);
    if (base64_encode_final(&state, last))
        *out++ = last[0]; /* the rest is padding */
    *out = '\0';
    return out;
}

static bool decode_exactly(uint8_t *out, size_t size, sp_text text)
{
    size_t length;
    return sodium_base642bin(out, size, text.data, text.length, NULL, &length, NULL, BASE64URL) == 0 &&
           length == size;
}

sp_public_key sp_public_key_of(const uint8_t bytes[SP_KEY_BYTES])
{
    sp_public_key key = {.first_sequence = 1, .last_sequence = INT64_MAX};
    memcpy(key.bytes, bytes, sizeof key.bytes);
    encode(key.x, bytes, SP_KEY_BYTES);
    char json[96];
    uint8_t thumbprint[SP_KEY_BYTES];
    int length = snprintf(json, sizeof json, "{\"crv\":\"Ed25519\",\"kty\":\"OKP\",\"x\":\"%s\"}", key.x);
    sp_sha256(thumbprint, (sp_text){json, (size_t)length});
    encode(key.kid, thumbprint, sizeof thumbprint);
    length = snprintf(json, sizeof json, "{\"alg\":\"EdDSA\",\"kid\":\"%s\"}", key.kid);
    encode(key.header, json, (size_t)length);
    return key;
}

bool sp_public_key_parse(sp_public_key *out, sp_text x)
{
    uint8_t bytes[SP_KEY_BYTES];
    if (sodium_init() < 0 || !decode_exactly(bytes, sizeof bytes, x))
        return false;
    *out = sp_public_key_of(bytes);
    return true;
}

void sp_signer_init(sp_signer *out, const uint8_t seed[SP_KEY_BYTES])
{
    uint8_t public_key[SP_KEY_BYTES];
    crypto_sign_seed_keypair(public_key, out->secret, seed);
    out->public_key = sp_public_key_of(public_key);
}

bool sp_receipt_sign(sp_text *out, sp_arena *arena, const sp_signer *signer, sp_text payload, sp_error *err)
{
    uint8_t signature[crypto_sign_BYTES];
    size_t size = sizeof signer->public_key.header + sodium_base64_encoded_len(payload.length, BASE64URL) +
                  sodium_base64_encoded_len(sizeof signature, BASE64URL);
    char *receipt = sp_arena_reserve(arena, size, 1);
    if (!receipt)
        return sp_fail_memory(err);
    char *end = stpcpy(receipt, signer->public_key.header);
    *end++ = '.';
    end = encode(end, payload.data, payload.length);
    crypto_sign_detached(signature, NULL, (const uint8_t *)receipt, (size_t)(end - receipt), signer->secret);
    *end++ = '.';
    end = encode(end, signature, sizeof signature);
    *out = (sp_text){receipt, (size_t)(end - receipt)};
    return true;
}

typedef struct parts {
    sp_text header, payload, signature;
} parts;

static bool split(parts *out, sp_text receipt, sp_error *err)
{
    const char *first = receipt.length ? memchr(receipt.data, '.', receipt.length) : NULL;
    const char *last = first ? memrchr(receipt.data, '.', receipt.length) : NULL;
    if (first == last)
        return sp_fail(err, SP_E_NOT_VERIFIED, "it is not a receipt, which has three parts joined by dots");
    out->header = (sp_text){receipt.data, (size_t)(first - receipt.data)};
    out->payload = (sp_text){first + 1, (size_t)(last - first - 1)};
    out->signature = (sp_text){last + 1, (size_t)(receipt.data + receipt.length - last - 1)};
    return true;
}

/* A key has one header, so comparing its bytes leaves no room for another `alg`. */
bool sp_receipt_check(const sp_public_key **out, sp_key_set keys, sp_text receipt, sp_error *err)
{
    parts jws;
    if (!split(&jws, receipt, err))
        return false;
    for (const sp_public_key *key = keys.keys; key < keys.keys + keys.count; key++) {
        if (!sp_text_is(jws.header, key->header))
            continue;
        uint8_t signature[crypto_sign_BYTES];
        *out = key;
        return (decode_exactly(signature, sizeof signature, jws.signature) &&
                crypto_sign_verify_detached(signature, (const uint8_t *)receipt.data,
                                            jws.header.length + 1 + jws.payload.length, key->bytes) == 0) ||
               sp_fail(err, SP_E_NOT_VERIFIED, "its signature does not match");
    }
    return sp_fail(err, SP_E_NOT_VERIFIED,
                   "it names none of the trusted keys (if they have been rotated, fetch the JWKS again)");
}

bool sp_receipt_payload(sp_text *out, sp_arena *arena, sp_text receipt, sp_error *err)
{
    parts jws;
    if (!split(&jws, receipt, err))
        return false;
    char *bytes = sp_arena_reserve(arena, jws.payload.length + 1, 1);
    if (!bytes)
        return sp_fail_memory(err);
    size_t length;
    if (sodium_base642bin((uint8_t *)bytes, jws.payload.length, jws.payload.data, jws.payload.length, NULL,
                          &length, NULL, BASE64URL) != 0)
        return sp_fail(err, SP_E_NOT_VERIFIED, "its payload is not base64url");
    bytes[length] = '\0';
    *out = (sp_text){bytes, length};
    return true;
}

void sp_receipt_peek(char *out, size_t size, sp_text receipt)
{
    const char *dot = receipt.length ? memchr(receipt.data, '.', receipt.length) : NULL;
    size_t letters = (size - 1) / 3 * 4, length = 0;
    if (!dot || (size_t)(receipt.data + receipt.length - dot) <= letters ||
        sodium_base642bin((uint8_t *)out, size - 1, dot + 1, letters, NULL, &length, NULL, BASE64URL) != 0)
        length = 0;
    out[length] = '\0';
}

void sp_receipt_add_piece(sp_buf *receipt, sp_text piece)
{
    char *end = sp_buf_extend(receipt, piece.length);
    for (size_t i = 0; end && i < piece.length; i++) {
        *end = piece.data[i];
        end += (unsigned char)*end > ' ' && *end != '"' && *end != '>';
    }
    if (end)
        sp_buf_truncate(receipt, (size_t)(end - receipt->data));
}

bool sp_receipt_starts(sp_text text)
{
    static const char START[] = "eyJhbGciOiJFZERTQSIs"; /* {"alg":"EdDSA", */
    return text.length >= strlen(START) && memcmp(text.data, START, strlen(START)) == 0;
}

bool sp_receipt_is_whole(sp_text text)
{
    size_t signature = sodium_base64_encoded_len(crypto_sign_BYTES, BASE64URL) - 1;
    return text.length > signature && text.data[text.length - signature - 1] == '.' &&
           memchr(text.data, '.', text.length - signature - 1);
}
