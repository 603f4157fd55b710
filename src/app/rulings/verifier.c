#include "app/rulings/verifier.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/parts.h"
#include "receipt/payload.h"

enum { PAGE = 64 };

bool sp_verifier_init(sp_verifier *out, int64_t after, sp_error *err)
{
    *out = (sp_verifier){.after = after, .chain.sequence = after};
    out->arena = sp_arena_new(SP_ARENA_LIMIT);
    out->scratch = sp_arena_new(SP_ARENA_LIMIT);
    return (out->arena && out->scratch) || sp_fail_memory(err);
}

void sp_verifier_free(sp_verifier *verifier)
{
    sp_arena_free(verifier->arena);
    sp_arena_free(verifier->scratch);
}

bool sp_verifier_trust_jwks(sp_verifier *verifier, sp_text json, sp_error *err)
{
    sp_json root;
    if (!sp_json_parse(&root, verifier->arena, json, err))
        return false;
    sp_json list = sp_json_member(root, "keys");
    sp_public_key *keys = SP_NEW(verifier->arena, sp_public_key, sp_json_count(list) + 1), *key = keys;
    if (!keys)
        return sp_fail_memory(err);
    SP_EACH_ITEM (item, list) {
        if (!sp_text_is(sp_json_text(sp_json_member(item, "crv")), "Ed25519") ||
            !sp_public_key_parse(key, sp_json_text(sp_json_member(item, "x"))))
            continue;
        if (!sp_json_int64(&key->first_sequence, sp_json_member(item, "first_sequence"), 0, INT64_MAX, err) ||
            !sp_json_int64(&key->last_sequence, sp_json_member(item, "last_sequence"), 0, INT64_MAX, err))
            return false;
        key++;
    }
    verifier->keys = (sp_key_set){keys, (size_t)(key - keys)};
    return key > keys ||
           sp_fail(err, SP_E_BAD_VALUE, "there is no Ed25519 key in it; use /.well-known/jwks.json");
}

bool sp_verifier_trust_store(sp_verifier *verifier, sp_app *app, sp_error *err)
{
    return sp_keyring_public_keys(&verifier->keys, app, verifier->arena, err);
}

static bool open_receipt(sp_payload *out, sp_verifier *verifier, sp_text receipt, sp_error *err)
{
    const sp_public_key *key;
    sp_arena_reset(verifier->scratch);
    return sp_receipt_check(&key, verifier->keys, receipt, err) &&
           sp_payload_of_receipt(out, verifier->scratch, receipt, err) &&
           ((out->sequence >= key->first_sequence && out->sequence <= key->last_sequence) ||
            sp_fail(err, SP_E_NOT_VERIFIED, "its key was not in force for that ruling"));
}

/* Puts the phrase in `err`, if it is a finding, after `format`'s words. */
static SP_PRINTF(2, 3) bool explain(sp_error *err, const char *format, ...)
{
    if (err->code != SP_E_NOT_VERIFIED)
        return false;
    char subject[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(subject, sizeof subject, format, arguments);
    va_end(arguments);
    sp_error finding = *err;
    return sp_fail(err, SP_E_NOT_VERIFIED, "%s: %s", subject, finding.message);
}

bool sp_verifier_keep(sp_verifier *verifier, sp_text receipt, sp_error *err)
{
    sp_payload payload;
    if (!open_receipt(&payload, verifier, receipt, err))
        return explain(err, "the kept receipt is not one of this log's");
    if (payload.sequence < verifier->after)
        return sp_fail(err, SP_E_BAD_VALUE, "the kept receipt, of ruling %" PRId64 ", is from before --after",
                       payload.sequence);
    sp_kept_receipt kept = {payload.sequence, sp_sha256_hex(receipt)};
    if (kept.sequence == verifier->after) {
        verifier->chain.hash = kept.hash;
        return true;
    }
    sp_kept_receipt *list = sp_arena_grow(verifier->arena, verifier->kept, verifier->kept_count, sizeof kept);
    if (!list)
        return sp_fail_memory(err);
    list[verifier->kept_count++] = kept;
    verifier->kept = list;
    return true;
}

static int by_sequence(const void *a, const void *b)
{
    int64_t first = ((const sp_kept_receipt *)a)->sequence, second = ((const sp_kept_receipt *)b)->sequence;
    return (first > second) - (first < second);
}

static bool compare_with_kept(sp_verifier *verifier, const sp_chain_entry *entry, sp_error *err)
{
    if (verifier->entry_count == 1 && verifier->kept_count)
        qsort(verifier->kept, verifier->kept_count, sizeof *verifier->kept, by_sequence);
    for (; verifier->kept_seen < verifier->kept_count; verifier->kept_seen++) {
        const sp_kept_receipt *kept = &verifier->kept[verifier->kept_seen];
        if (kept->sequence != entry->sequence)
            break;
        if (strcmp(kept->hash.text, entry->hash.text) != 0)
            return sp_fail(err, SP_E_NOT_VERIFIED,
                           "the log was rewritten: its ruling %" PRId64 " is not the one in the kept receipt",
                           entry->sequence);
    }
    return true;
}

/* `*is_sound` says whether `payload` was read and is in its place. */
static bool add_receipt(sp_payload *payload, bool *is_sound, sp_verifier *verifier, sp_text receipt,
                        sp_error *err)
{
    sp_chain_entry entry = {.fault = err->message};
    if (open_receipt(payload, verifier, receipt, err))
        entry = (sp_chain_entry){NULL, payload->sequence, payload->prev, sp_sha256_hex(receipt)};
    else if (err->code != SP_E_NOT_VERIFIED)
        return false;
    *is_sound = sp_chain_add(&verifier->chain, &entry) && !entry.fault;
    verifier->is_lone_receipt =
        ++verifier->entry_count == 1 && !*is_sound && !verifier->after && !verifier->kept_count;
    if (entry.fault || (!*is_sound && !verifier->is_lone_receipt))
        return true;
    if (!sp_payload_recount(payload, verifier->scratch, err))
        return explain(err, "ruling %" PRId64 " is signed, but wrong", entry.sequence);
    verifier->count++;
    verifier->last_sequence = entry.sequence;
    verifier->last_hash = entry.hash;
    verifier->last_id = payload->particulars.id;
    snprintf(verifier->last_result, sizeof verifier->last_result, "%s", payload->result);
    return compare_with_kept(verifier, &entry, err);
}

bool sp_verifier_add(sp_verifier *verifier, sp_text receipt, sp_error *err)
{
    sp_payload payload;
    bool is_sound;
    return add_receipt(&payload, &is_sound, verifier, receipt, err);
}

bool sp_verifier_conclude(sp_verifier *verifier, sp_error *err)
{
    if (verifier->is_lone_receipt)
        return verifier->count ||
               sp_fail(err, SP_E_NOT_VERIFIED, "the receipt was altered: %s", verifier->chain.breaker_fault);
    if (!sp_chain_conclude(&verifier->chain, err))
        return false;
    return verifier->kept_seen == verifier->kept_count ||
           sp_fail(err, SP_E_NOT_VERIFIED,
                   "the log was cut short: it ends at ruling %" PRId64
                   ", but the kept receipt is of ruling %" PRId64,
                   verifier->chain.sequence, verifier->kept[verifier->kept_seen].sequence);
}

/* ---- Answers of the API ---- */

static bool says_otherwise(sp_json shown, const char *signed_text)
{
    return sp_json_is_given(shown) && !sp_text_is(sp_json_text(shown), signed_text);
}

static bool unwrap_one(sp_verifier *verifier, sp_json answer, sp_receipt_taker *take, sp_error *err)
{
    sp_text receipt = sp_json_text(sp_json_member(answer, "receipt"));
    if (!receipt.length)
        return sp_fail(err, SP_E_BAD_VALUE,
                       "this JSON has no `receipt`; give a ruling, or receipts one a line");
    sp_payload payload;
    if (!sp_payload_of_receipt(&payload, verifier->scratch, receipt, err))
        return take(verifier, receipt, err);
    int64_t sequence = payload.sequence;
    if (!sp_json_int64(&sequence, sp_json_member(answer, "sequence"), 0, INT64_MAX, err))
        return false;
    if (sequence != payload.sequence ||
        says_otherwise(sp_json_member(answer, "id"), payload.particulars.id.text) ||
        says_otherwise(sp_json_member(sp_json_member(answer, "outcome"), "result"), payload.result))
        return sp_fail(err, SP_E_NOT_VERIFIED,
                       "ruling %" PRId64
                       " was altered: its id, sequence or result is not that of its receipt",
                       payload.sequence);
    return take(verifier, receipt, err);
}

bool sp_verifier_unwrap(sp_verifier *verifier, sp_text json, sp_receipt_taker *take, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_json root = {0};
    bool taken = arena ? sp_json_parse(&root, arena, json, err) : sp_fail_memory(err);
    sp_json items = sp_json_member(root, "items"), ruling = sp_json_member(root, "ruling");
    if (taken && !items.node)
        taken = unwrap_one(verifier, sp_json_is_given(ruling) ? ruling : root, take, err);
    SP_EACH_ITEM (item, items)
        taken = taken && unwrap_one(verifier, item, take, err);
    sp_arena_free(arena);
    return taken;
}

/* ---- Stores ---- */

static bool same(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

/* Empty bytes have been erased, or cannot be read without the secret key. */
static bool is_absent_or_hashes_to(sp_text bytes, const sp_hex *hash)
{
    return !bytes.length || same(sp_sha256_hex(bytes).text, hash->text);
}

static const char *column_that_differs(const sp_ruling_row *row, sp_text original, const sp_payload *payload)
{
    const sp_particulars *signed_as = &payload->particulars;
    const struct {
        const char *column;
        bool agrees;
    } checks[] = {
        {"sequence", row->sequence == payload->sequence},
        {"id", same(row->id.text, signed_as->id.text)},
        {"owner", same(row->owner.text, signed_as->owner.text)},
        {"issued_at", same(sp_timestamp_of(row->issued_at).text, payload->issued_at)},
        {"reference", same(row->reference, signed_as->reference)},
        {"game", same(row->game.text, signed_as->game.text)},
        {"supersedes", same(row->supersedes.text, signed_as->supersedes.text)},
        {"report", same(sp_sha256_hex(row->report).text, signed_as->report_hash.text)},
        {"pair of players", !row->personal.is_damaged},
        {"grounds", is_absent_or_hashes_to(sp_text_of(row->personal.grounds), &signed_as->grounds_hash)},
        {"original file", is_absent_or_hashes_to(original, &signed_as->original_hash)},
    };
    for (size_t i = 0; i < SP_COUNT(checks); i++)
        if (!checks[i].agrees)
            return checks[i].column;
    return NULL;
}

static bool check_row(sp_verifier *verifier, sp_store *store, const sp_ruling_row *row,
                      const sp_payload *payload, sp_error *err)
{
    const sp_particulars *signed_as = &payload->particulars;
    sp_text original = {0};
    if (signed_as->original_hash.text[0] &&
        !sp_store_read_original(&original, store, verifier->scratch, SP_SUBJECT_RULING, row->sequence, err))
        return false;
    const char *column = column_that_differs(row, original, payload);
    if (column)
        return sp_fail(err, SP_E_NOT_VERIFIED,
                       "ruling %" PRId64 " was altered: its stored %s is not as issued", payload->sequence,
                       column);
    if (!row->game.text[0])
        return true;
    sp_events events;
    verifier->game_count += !row->supersedes.text[0];
    return sp_store_read_events(&events, store, verifier->scratch, row->game.text, 0, 0, err) &&
           (same(sp_sha256_of_pieces(events.items, events.count, NULL, 0).text,
                 signed_as->events_hash.text) ||
            sp_fail(err, SP_E_NOT_VERIFIED, "game %s was altered: its events no longer match ruling %" PRId64,
                    row->game.text, row->sequence));
}

static bool add_rulings(sp_verifier *verifier, sp_store *store, sp_arena *arena, sp_filter *filter,
                        sp_error *err)
{
    sp_ruling_page page;
    if (!sp_store_list_rulings(&page, store, arena, filter, err))
        return false;
    filter->after = page.next;
    for (const sp_ruling_row *row = page.items; row < page.items + page.count; row++) {
        sp_payload payload;
        bool is_sound;
        if (!add_receipt(&payload, &is_sound, verifier, row->receipt, err) ||
            (is_sound && !check_row(verifier, store, row, &payload, err)))
            return false;
    }
    return true;
}

/* The chain cannot show that its last rulings are gone, but a finished game can. */
static bool find_rulings_of_games(sp_verifier *verifier, sp_store *store, sp_arena *arena, sp_filter *filter,
                                  sp_error *err)
{
    sp_game_page page;
    if (!sp_store_list_games(&page, store, arena, filter, err))
        return false;
    filter->after = page.next;
    for (const sp_game_row *game = page.items; game < page.items + page.count; game++) {
        sp_ruling_page rulings;
        sp_arena_reset(verifier->scratch);
        if (!sp_store_list_rulings(&rulings, store, verifier->scratch,
                                   &(sp_filter){.game = game->id.text, .limit = 1}, err))
            return false;
        if (!rulings.count)
            return sp_fail(err, SP_E_NOT_VERIFIED, "the ruling that ended game %s was removed",
                           game->id.text);
    }
    return true;
}

typedef bool page_check(sp_verifier *verifier, sp_store *store, sp_arena *arena, sp_filter *filter,
                        sp_error *err);

static bool check_pages(sp_verifier *verifier, sp_store *store, page_check *check, sp_filter filter,
                        sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    bool fine = arena || sp_fail_memory(err);
    for (bool more = fine; more; sp_arena_reset(arena))
        more = (fine = check(verifier, store, arena, &filter, err)) && filter.after;
    sp_arena_free(arena);
    return fine;
}

bool sp_verifier_add_store(sp_verifier *verifier, sp_app *app, sp_error *err)
{
    sp_error unread; /* an auditor's copy has no key files, and its personal data then goes unchecked */
    bool is_unlocked = sp_keyring_unlock(app, &unread);
    (void)is_unlocked;
    if (!check_pages(verifier, app->store, add_rulings, (sp_filter){.after = verifier->after, .limit = PAGE},
                     err))
        return false;
    verifier->is_lone_receipt = false;
    return sp_chain_conclude(&verifier->chain, err) &&
           check_pages(verifier, app->store, find_rulings_of_games,
                       (sp_filter){.phase = "finished", .limit = PAGE}, err);
}
