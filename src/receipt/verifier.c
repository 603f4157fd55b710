#include "receipt/verifier.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

/* What even a spoilt receipt may still show, since every payload starts with it. 0 if it does not. */
static int64_t claimed_sequence(sp_text receipt)
{
    static const char START[] = "{\"sequence\":";
    char bytes[sizeof START + 20];
    sp_receipt_peek(bytes, sizeof bytes, receipt);
    return strncmp(bytes, START, strlen(START)) == 0 ? strtoll(bytes + strlen(START), NULL, 10) : 0;
}

static bool recount(sp_verifier *verifier, const sp_payload *payload, sp_hex hash, sp_error *err)
{
    if (!sp_payload_recount(payload, verifier->scratch, err))
        return explain(err, "ruling %" PRId64 " is signed, but wrong", payload->sequence);
    verifier->count++;
    verifier->last_sequence = payload->sequence;
    verifier->last_hash = hash;
    verifier->last_id = payload->provenance.id;
    snprintf(verifier->last_result, sizeof verifier->last_result, "%s", payload->result);
    return true;
}

static bool call_altered(int64_t claimed, sp_error *err)
{
    return claimed ? explain(err, "the receipt of ruling %" PRId64 " was altered", claimed)
                   : explain(err, "the receipt was altered");
}

bool sp_verifier_add_alone(sp_verifier *verifier, sp_text receipt, sp_error *err)
{
    sp_payload payload;
    verifier->is_lone_receipt = true;
    return open_receipt(&payload, verifier, receipt, err)
               ? recount(verifier, &payload, sp_sha256_hex(receipt), err)
               : call_altered(claimed_sequence(receipt), err);
}

bool sp_verifier_add_and_read(sp_payload *payload, bool *is_sound, sp_verifier *verifier, sp_text receipt,
                              sp_error *err)
{
    sp_chain_entry entry = {.fault = err->message, .sequence = claimed_sequence(receipt)};
    if (open_receipt(payload, verifier, receipt, err))
        entry = (sp_chain_entry){NULL, payload->sequence, payload->prev, sp_sha256_hex(receipt)};
    else if (err->code != SP_E_NOT_VERIFIED)
        return false;
    *is_sound = sp_chain_add(&verifier->chain, &entry) && !entry.fault;
    verifier->is_lone_receipt =
        ++verifier->entry_count == 1 && !*is_sound && !verifier->after && !verifier->kept_count;
    if (entry.fault || (!*is_sound && !verifier->is_lone_receipt))
        return true;
    return recount(verifier, payload, entry.hash, err) && compare_with_kept(verifier, &entry, err);
}

bool sp_verifier_add(sp_verifier *verifier, sp_text receipt, sp_error *err)
{
    sp_payload payload;
    bool is_sound;
    return sp_verifier_add_and_read(&payload, &is_sound, verifier, receipt, err);
}

bool sp_verifier_conclude(sp_verifier *verifier, sp_error *err)
{
    if (verifier->is_lone_receipt)
        return verifier->count || sp_fail(err, SP_E_NOT_VERIFIED, "%s", verifier->chain.breaker_fault) ||
               call_altered(verifier->chain.breaker.sequence, err);
    if (!sp_chain_conclude(&verifier->chain, err))
        return false;
    return verifier->kept_seen == verifier->kept_count ||
           sp_fail(err, SP_E_NOT_VERIFIED,
                   "the log was cut short: it ends at ruling %" PRId64
                   ", but the kept receipt is of ruling %" PRId64,
                   verifier->chain.sequence, verifier->kept[verifier->kept_seen].sequence);
}

/* ---- Answers of the API ---- */

/* A receipt's own faults are left to `take`, which knows its place in the log. */
static bool unwrap_one(sp_verifier *verifier, sp_json answer, sp_receipt_taker *take, sp_error *err)
{
    sp_text shown = sp_json_text(sp_json_member(answer, "receipt"));
    if (!shown.length)
        return sp_fail(err, SP_E_BAD_VALUE,
                       "this JSON has no `receipt`; give a ruling, or receipts one a line");
    sp_buf bytes = {0};
    sp_receipt_add_piece(&bytes, shown);
    sp_text receipt = sp_buf_text(&bytes);
    sp_payload payload;
    sp_error unsound;
    bool is_taken = (!bytes.failed || sp_fail_memory(err)) &&
                    (!open_receipt(&payload, verifier, receipt, &unsound) ||
                     sp_answer_check(&verifier->unchecked, answer, &payload, verifier->scratch, err) ||
                     explain(err, "ruling %" PRId64 " was altered", payload.sequence)) &&
                    take(verifier, receipt, err);
    sp_buf_free(&bytes);
    return is_taken;
}

bool sp_verifier_unwrap(sp_verifier *verifier, sp_text json, sp_receipt_taker *take, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_json root = {0};
    bool taken = arena ? sp_json_parse(&root, arena, json, err) : sp_fail_memory(err);
    sp_json items = sp_json_type_of(root) == SP_JSON_ARRAY ? root : sp_json_member(root, "items");
    sp_json ruling = sp_json_member(root, "ruling");
    if (sp_json_is_given(ruling))
        sp_unchecked_add(&verifier->unchecked, "all that stands outside `ruling`");
    if (taken && !items.node)
        taken = unwrap_one(verifier, sp_json_is_given(ruling) ? ruling : root, take, err);
    SP_EACH_ITEM (item, items)
        taken = taken && unwrap_one(verifier, item, take, err);
    sp_arena_free(arena);
    return taken;
}
