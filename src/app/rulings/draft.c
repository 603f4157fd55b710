#include "app/rulings/draft.h"

#include <inttypes.h>
#include <sodium.h>

#include "app/parts.h"
#include "app/rulings/listing.h"

static bool seal(sp_text *receipt, void *context, const sp_link *link, sp_error *err)
{
    const sp_unsigned_ruling *ruling = context;
    const sp_call *call = &ruling->call;
    if (link->setback)
        sp_app_warn(call->app,
                    "the clock is %" PRId64 " s behind the time of ruling %" PRId64
                    ", so it is wrong now or was wrong then; rulings are signed with the time that it shows",
                    link->setback / 1000, link->sequence - 1);
    sp_text payload;
    sp_signer signer;
    bool sealed = sp_payload_write(&payload, call->arena, &ruling->draft, link->sequence, link->issued_at,
                                   &link->prev, err) &&
                  sp_restore_check_unsigned(call->app, link->kid, link->sequence, err) &&
                  sp_keyring_signer(&signer, call->app, link->kid, err) &&
                  sp_receipt_sign(receipt, call->arena, &signer, payload, err);
    sodium_memzero(&signer, sizeof signer);
    return sealed;
}

static void note_stored(void *context)
{
    const sp_unsigned_ruling *ruling = context;
    sp_restore_note_signed(ruling->call.app, ruling->change.row.sequence);
}

static void start(sp_unsigned_ruling *out, sp_provenance *provenance, const sp_call *call,
                  const sp_personal *personal)
{
    *out =
        (sp_unsigned_ruling){.change = {.seal = seal, .stored = note_stored, .context = out}, .call = *call};
    provenance->issuer = call->caller->role == SP_ROLE_SEAT ? (sp_id){{0}} : call->caller->id;
    provenance->issuer_role = sp_role_name(call->caller->role);
    if (personal->original.length)
        provenance->original_hash = sp_sha256_hex(personal->original);
    if (personal->grounds)
        provenance->grounds_hash = sp_sha256_hex(sp_text_of(personal->grounds));
    out->change.row = (sp_ruling_row){
        .id = provenance->id,
        .owner = provenance->owner,
        .reference = provenance->reference,
        .game = provenance->game,
        .supersedes = provenance->supersedes,
        .personal = *personal,
    };
}

static bool finish(sp_unsigned_ruling *out, const sp_provenance *provenance, const sp_ruling *ruling,
                   sp_error *err)
{
    out->change.row.report = out->draft.report;
    return sp_listing_of(&out->change.listing, out->call.arena, provenance, ruling->score.replay.state->terms,
                         ruling->outcome, ruling->needs_person, err);
}

bool sp_rulings_draft(sp_unsigned_ruling *out, const sp_call *call, sp_provenance provenance,
                      const sp_personal *personal, const sp_case *question, const sp_ruling *ruling,
                      sp_error *err)
{
    start(out, &provenance, call, personal);
    return sp_draft_write(&out->draft, call->arena, provenance, question, ruling, err) &&
           finish(out, &provenance, ruling, err);
}

bool sp_rulings_carry_over(sp_unsigned_ruling *out, const sp_call *call, sp_provenance provenance,
                           const sp_personal *personal, const sp_signed_ruling *earlier,
                           const sp_ruling *recalled, sp_error *err)
{
    start(out, &provenance, call, personal);
    return sp_draft_carry_over(&out->draft, call->arena, provenance, &earlier->payload, earlier->row.report,
                               err) &&
           finish(out, &provenance, recalled, err);
}
