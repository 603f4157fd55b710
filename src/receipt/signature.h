/* Receipts: compact JWS with EdDSA (RFC 7515 and 8037), over opaque bytes. */
#ifndef SP_RECEIPT_SIGNATURE_H
#define SP_RECEIPT_SIGNATURE_H

#include "base/codes.h"
#include "shinpan/buffer.h"

enum { SP_KEY_BYTES = 32 }; /* of a seed, a public key and a hash alike */

/* 32 bytes in lower-case hex. */
typedef struct sp_hex {
    char text[2 * SP_KEY_BYTES + 1];
} sp_hex;

sp_hex sp_hex_of(const uint8_t bytes[SP_KEY_BYTES]);
SP_MUST_USE bool sp_hex_parse(uint8_t out[SP_KEY_BYTES], sp_text text);
sp_hex sp_sha256_hex(sp_text bytes);
/* SHA-256 of the pieces, each after its length as 8 bytes, big-endian. `second` follows `first`. */
sp_hex sp_sha256_of_pieces(const sp_text *first, size_t first_count, const sp_text *second,
                           size_t second_count);

typedef struct sp_public_key {
    uint8_t bytes[SP_KEY_BYTES];
    char x[48];                            /* the bytes as a JWK has them */
    char kid[48];                          /* the JWK thumbprint (RFC 7638) */
    char header[128];                      /* how each of its receipts starts, up to the first dot */
    int64_t first_sequence, last_sequence; /* the rulings that it may sign */
} sp_public_key;

/* These two give a key that may sign any ruling. */
sp_public_key sp_public_key_of(const uint8_t bytes[SP_KEY_BYTES]);
SP_MUST_USE bool sp_public_key_parse(sp_public_key *out, sp_text x);

typedef struct sp_signer {
    sp_public_key public_key;
    uint8_t secret[2 * SP_KEY_BYTES];
} sp_signer;

void sp_signer_init(sp_signer *out, const uint8_t seed[SP_KEY_BYTES]);

/* The receipt lives in `arena` and ends with a NUL. Fails only for lack of memory. */
SP_MUST_USE bool sp_receipt_sign(sp_text *out, sp_arena *arena, const sp_signer *signer, sp_text payload,
                                 sp_error *err);

typedef struct sp_key_set {
    const sp_public_key *keys;
    size_t count;
} sp_key_set;

/* Finds the key that signed `receipt`. Fails with SP_E_NOT_VERIFIED and a phrase, as does the next. */
SP_MUST_USE bool sp_receipt_check(const sp_public_key **out, sp_key_set keys, sp_text receipt, sp_error *err);
/* Decodes the payload, whoever signed it. It ends with a NUL. */
SP_MUST_USE bool sp_receipt_payload(sp_text *out, sp_arena *arena, sp_text receipt, sp_error *err);
/* The start of the payload as a string, as far as it can be decoded. */
void sp_receipt_peek(char *out, size_t size, sp_text receipt);

/* Mail and paper break a receipt into lines. This appends one without its white space and quoting. */
void sp_receipt_add_piece(sp_buf *receipt, sp_text piece);
/* Whether `text` starts as every receipt does, and whether it goes on to the end of a signature. */
bool sp_receipt_starts(sp_text text);
bool sp_receipt_is_whole(sp_text text);

#endif
