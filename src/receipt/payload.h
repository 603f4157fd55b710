/* What a receipt signs (docs/auditing.md). A version, once released, must stay readable for ever. */
#ifndef SP_APP_PAYLOAD_H
#define SP_APP_PAYLOAD_H

#include "app/app.h"
#include "receipt/signature.h"
#include "shinpan/buffer.h"
#include "shinpan/ruling.h"
#include "json/read.h"

/* What a payload says besides the game and its outcome. An empty id or hash is `null`. */
typedef struct sp_particulars {
    sp_id id, owner, supersedes;
    const char *reference; /* or NULL */
    sp_id issuer;          /* the key that asked; empty for a seat token */
    const char *issuer_role;
    sp_id game; /* the stored game that it ends */
    int64_t event_count;
    sp_hex events_hash, report_hash, original_hash, grounds_hash;
} sp_particulars;

/* A payload is `{`, the members of its link, and then the members that are known before the commit. */
void sp_payload_put_link(sp_buf *out, const sp_link *link);
SP_MUST_USE bool sp_payload_put_ruling(sp_buf *out, sp_arena *arena, const sp_particulars *particulars,
                                       const sp_case *question, const sp_ruling *ruling, sp_error *err);

/* The `issued_by` member, which a ruling's answer has too. */
void sp_payload_put_issuer(sp_buf *out, const sp_particulars *particulars);

typedef struct sp_payload {
    int64_t sequence;
    sp_hex prev;
    const char *issued_at;
    sp_particulars particulars;
    sp_case question;     /* without any override */
    const char *override; /* `dead`, `result` or NULL */
    sp_json illegal_moves;
    bool counted;
    sp_points dead, owned[SP_COLORS];
    sp_record finishing; /* only its moves */
    const char *count_result;
    const char *result; /* the outcome's */
    sp_result outcome;
} sp_payload;

/* Fails with SP_E_NOT_VERIFIED and a phrase, as do the next two. */
SP_MUST_USE bool sp_payload_read(sp_payload *out, sp_arena *arena, sp_text json, sp_error *err);

/* The same from a receipt, whose signature it does not check. */
SP_MUST_USE bool sp_payload_of_receipt(sp_payload *out, sp_arena *arena, sp_text receipt, sp_error *err);

/* Replays the moves, adds up the signed ownership and compares the outcome. It runs no model and no seki
 * method, since those will change. */
SP_MUST_USE bool sp_payload_recount(const sp_payload *payload, sp_arena *arena, sp_error *err);

#endif
