#include "app/rulings/draft.h"

#include <sodium.h>

#include "app/games/ruling.h"
#include "app/parts.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

/* Moves the buffer's bytes into the arena. */
static bool keep(sp_text *out, sp_buf *buf, sp_arena *arena, sp_error *err)
{
    *out = (sp_text){buf->failed ? NULL : sp_arena_copy(arena, sp_buf_text(buf)), buf->length};
    sp_buf_free(buf);
    return out->data || sp_fail_memory(err);
}

static bool write_payload(sp_text *out, const sp_draft *draft, const sp_link *link, sp_error *err)
{
    sp_buf payload = {0};
    sp_put_object(&payload, NULL);
    sp_payload_put_link(&payload, link);
    sp_put_raw(&payload, NULL, draft->members);
    sp_put_object_end(&payload);
    return keep(out, &payload, draft->arena, err);
}

static bool seal(sp_text *receipt, void *context, const sp_link *link, sp_error *err)
{
    const sp_draft *draft = context;
    sp_text payload;
    sp_signer signer;
    bool sealed = write_payload(&payload, draft, link, err) &&
                  sp_keyring_signer(&signer, draft->app, link->kid, err) &&
                  sp_receipt_sign(receipt, draft->arena, &signer, payload, err);
    sodium_memzero(&signer, sizeof signer);
    return sealed;
}

/* The log is for ever, so one receipt that does not verify would spoil it for good. */
static bool check_before_signing(const sp_draft *draft, sp_error *err)
{
    sp_text json;
    sp_payload payload;
    sp_error cause;
    return (write_payload(&json, draft, &(sp_link){.sequence = 1}, &cause) &&
            sp_payload_read(&payload, draft->arena, json, &cause) &&
            sp_payload_recount(&payload, draft->arena, &cause)) ||
           sp_fail(err, SP_E_SYSTEM, "the ruling was not issued, since it would not verify: %.300s",
                   cause.message);
}

bool sp_draft_write(sp_draft *out, sp_app *app, sp_arena *arena, const sp_caller *caller,
                    sp_particulars particulars, const sp_personal *personal, const sp_case *question,
                    const sp_ruling *ruling, sp_error *err)
{
    *out = (sp_draft){.change = {.seal = seal, .context = out}, .app = app, .arena = arena};
    sp_ruling_row *row = &out->change.row;
    *row = (sp_ruling_row){
        .id = particulars.id,
        .owner = particulars.owner,
        .reference = particulars.reference,
        .game = particulars.game,
        .supersedes = particulars.supersedes,
        .personal = *personal,
    };
    particulars.issuer = caller->role == SP_ROLE_SEAT ? (sp_id){{0}} : caller->id;
    particulars.issuer_role = sp_role_name(caller->role);
    sp_buf text = {0};
    sp_payload_put_issuer(&text, &particulars);
    sp_put_ruling_members(&text, ruling);
    if (!keep(&row->report, &text, arena, err))
        return false;
    particulars.report_hash = sp_sha256_hex(row->report);
    if (personal->original.length)
        particulars.original_hash = sp_sha256_hex(personal->original);
    if (personal->grounds)
        particulars.grounds_hash = sp_sha256_hex(sp_text_of(personal->grounds));
    if (!sp_payload_put_ruling(&text, arena, &particulars, question, ruling, err)) {
        sp_buf_free(&text);
        return false;
    }
    return keep(&out->members, &text, arena, err) && check_before_signing(out, err);
}

bool sp_app_commit_ending(sp_earlier *earlier, sp_app *app, sp_arena *arena, const sp_game_change *change,
                          const sp_retry *retry, const sp_game_ending *ending, sp_error *err)
{
    sp_game_row game = {.owner = change->owner, .reference = change->reference};
    sp_events before = {0};
    if (change->based_on && (!sp_store_read_game(&game, app->store, arena, change->id.text, err) ||
                             !sp_store_read_events(&before, app->store, arena, change->id.text, 0,
                                                   (size_t)change->based_on, err)))
        return false;
    sp_particulars particulars = {
        .id = ending->ruling_id,
        .owner = game.owner,
        .reference = game.reference,
        .game = change->id,
        .event_count = (int64_t)(before.count + change->events.count),
        .events_hash =
            sp_sha256_of_pieces(before.items, before.count, change->events.items, change->events.count),
    };
    sp_draft draft;
    return sp_draft_write(&draft, app, arena, ending->caller, particulars, &(sp_personal){0},
                          ending->question, ending->ruling, err) &&
           sp_store_commit(earlier, app->store, arena,
                           &(sp_change){.game = change, .ruling = &draft.change, .retry = *retry}, err);
}
