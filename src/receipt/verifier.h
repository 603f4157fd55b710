/* Checks receipts or a log, in constant memory. A call that finds something wrong fails with
 * SP_E_NOT_VERIFIED and a sentence that names the ruling. docs/auditing.md says what this proves. */
#ifndef SP_RECEIPT_VERIFIER_H
#define SP_RECEIPT_VERIFIER_H

#include "receipt/answer.h"
#include "receipt/chain.h"

typedef struct sp_kept_receipt {
    int64_t sequence;
    sp_hex hash;
} sp_kept_receipt;

typedef struct sp_verifier {
    /* What has been found in order. */
    int64_t count, last_sequence;
    sp_hex last_hash;
    sp_id last_id;
    char last_result[16];
    int64_t game_count;
    bool is_lone_receipt; /* from the middle of a log, and checked by itself */
    sp_unchecked unchecked;

    sp_arena *arena, *scratch;
    sp_key_set keys;
    sp_chain chain;
    int64_t after, entry_count;
    sp_kept_receipt *kept;
    size_t kept_count, kept_seen;
} sp_verifier;

/* The log must start with ruling `after` + 1. Free the verifier even if this fails. */
SP_MUST_USE bool sp_verifier_init(sp_verifier *out, int64_t after, sp_error *err);
void sp_verifier_free(sp_verifier *verifier);

/* First say whose signatures count: those of a JSON Web Key Set, or set `keys`. */
SP_MUST_USE bool sp_verifier_trust_jwks(sp_verifier *verifier, sp_text json, sp_error *err);

/* Then give any receipts that someone kept, which the log must have. */
SP_MUST_USE bool sp_verifier_keep(sp_verifier *verifier, sp_text receipt, sp_error *err);

/* Then the log, entry by entry. */
SP_MUST_USE bool sp_verifier_add(sp_verifier *verifier, sp_text receipt, sp_error *err);
/* The same, and `*is_sound` says whether `payload` was read and is in its place. It lives in `scratch`. */
SP_MUST_USE bool sp_verifier_add_and_read(sp_payload *payload, bool *is_sound, sp_verifier *verifier,
                                          sp_text receipt, sp_error *err);

/* Or receipts that are no whole log, such as a round's. */
SP_MUST_USE bool sp_verifier_add_alone(sp_verifier *verifier, sp_text receipt, sp_error *err);

SP_MUST_USE bool sp_verifier_conclude(sp_verifier *verifier, sp_error *err);

/* Passes `take` the receipts of an answer of the API: a ruling, a list of rulings or a page of the log. Fails
 * if a ruling is not as its receipt has it. */
typedef bool sp_receipt_taker(sp_verifier *verifier, sp_text receipt, sp_error *err);
SP_MUST_USE bool sp_verifier_unwrap(sp_verifier *verifier, sp_text json, sp_receipt_taker *take,
                                    sp_error *err);

#endif
