/* What a receipt signs (docs/auditing.md). A version, once released, must stay readable for ever. */
#ifndef SP_RECEIPT_PAYLOAD_H
#define SP_RECEIPT_PAYLOAD_H

#include "base/id.h"
#include "receipt/signature.h"
#include "shinpan/ruling.h"
#include "json/read.h"

enum { SP_PAYLOAD_VERSION = 2 };

/* What a payload says besides the game and its outcome. An empty id or hash is `null`. */
typedef struct sp_provenance {
    sp_id id, owner, supersedes;
    const char *reference; /* or NULL */
    sp_id issuer;          /* the key that asked; empty for a seat token */
    const char *issuer_role;
    sp_id game; /* the stored game that it ends */
    int64_t event_count;
    sp_hex events_hash, report_hash, original_hash, grounds_hash;
} sp_provenance;

/* All of a ruling that is known before it has its place in the log. Both are runs of JSON members. */
typedef struct sp_draft {
    sp_text report;  /* what the API answers of it, which is stored beside the receipt */
    sp_text members; /* of the payload */
} sp_draft;

/* Fills in the `report_hash` of `provenance`. Fails with SP_E_SYSTEM if the ruling would not verify. */
SP_MUST_USE bool sp_draft_write(sp_draft *out, sp_arena *arena, sp_provenance provenance,
                                const sp_case *question, const sp_ruling *ruling, sp_error *err);

/* The bytes to sign. `prev` is the SHA-256 of the receipt before. Fails only for lack of memory. */
SP_MUST_USE bool sp_payload_write(sp_text *out, sp_arena *arena, const sp_draft *draft, int64_t sequence,
                                  int64_t issued_at, const sp_digest *prev, sp_error *err);

typedef struct sp_payload {
    int version;
    sp_text text; /* the whole of it, */
    sp_json json; /* and that parsed */
    int64_t sequence;
    sp_hex prev;
    const char *issued_at;
    sp_provenance provenance;
    sp_terms terms;
    sp_case question; /* the whole of it, with any override */
    sp_json illegal_moves;
    bool counted;
    sp_points dead, owned[SP_COLORS];
    sp_record finishing; /* only its moves */
    const char *count_result;
    const char *result; /* the outcome's */
    sp_result outcome;
    bool certain;
} sp_payload;

/* Fails with SP_E_NOT_VERIFIED and a phrase, as do sp_payload_of_receipt and sp_payload_recount. */
SP_MUST_USE bool sp_payload_read(sp_payload *out, sp_arena *arena, sp_text json, sp_error *err);

/* The same from a receipt, whose signature it does not check. */
SP_MUST_USE bool sp_payload_of_receipt(sp_payload *out, sp_arena *arena, sp_text receipt, sp_error *err);

/* A draft that repeats the decision of `earlier` and its stored `report` byte for byte, and so has its
 * version. Otherwise as sp_draft_write. */
SP_MUST_USE bool sp_draft_carry_over(sp_draft *out, sp_arena *arena, sp_provenance provenance,
                                     const sp_payload *earlier, sp_text report, sp_error *err);

/* What is carried over: the members of a payload from `game` on, and of a stored report from `outcome` on. */
sp_text sp_payload_decision(const sp_payload *payload);
sp_text sp_report_findings(sp_text report);

/* Whether it signs this option of the rules. One that came after it did not apply then. */
bool sp_payload_has_option(const sp_payload *payload, size_t option);

/* Replays the moves, adds up the signed ownership and compares the outcome. It runs no model and no seki
 * method, since those will change. */
SP_MUST_USE bool sp_payload_recount(const sp_payload *payload, sp_arena *arena, sp_error *err);

#endif
