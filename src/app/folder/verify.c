#include "app/folder/verify.h"

#include <inttypes.h>
#include <string.h>

#include "app/games/games.h"
#include "app/parts.h"
#include "app/rulings/listing.h"
#include "base/text.h"
#include "match/match.h"

enum { PAGE = 64 };

bool sp_verifier_trust_store(sp_verifier *verifier, sp_app *app, sp_error *err)
{
    return sp_keyring_public_keys(&verifier->keys, app, verifier->arena, err);
}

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
    const sp_provenance *signed_as = &payload->provenance;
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
        {"row of the CSV", !row->has_false_summary},
        {"pair of players", !row->personal.is_damaged},
        {"grounds", is_absent_or_hashes_to(sp_text_of(row->personal.grounds), &signed_as->grounds_hash)},
        {"original file", is_absent_or_hashes_to(original, &signed_as->original_hash)},
    };
    for (size_t i = 0; i < SP_COUNT(checks); i++)
        if (!checks[i].agrees)
            return checks[i].column;
    return NULL;
}

static bool is_signed_game(const sp_state *state, const sp_payload *payload)
{
    const sp_terms *played = state->terms, *terms = &payload->terms;
    const sp_record *record = &payload->question.query.record;
    bool is_same = memcmp(&played->board, &terms->board, sizeof terms->board) == 0 &&
                   played->komi == terms->komi && played->handicap == terms->handicap &&
                   played->to_play == terms->to_play && played->stones_to_place == terms->stones_to_place &&
                   memcmp(played->captures, terms->captures, sizeof terms->captures) == 0 &&
                   (size_t)state->move_count == record->move_count;
    for (size_t i = 0; sp_rules_option(i); i++)
        is_same = is_same && (!sp_payload_has_option(payload, i) ||
                              sp_rules_get(&played->rules, i) == sp_rules_get(&terms->rules, i));
    for (size_t i = 0; is_same && i < record->move_count; i++)
        is_same = state->moves[i].point == record->moves[i].point &&
                  state->moves[i].color == record->moves[i].color;
    return is_same;
}

/* Nothing but corrections may follow the events that were signed. */
static bool are_signed_events(const sp_events *events, const sp_provenance *signed_as, sp_arena *arena)
{
    size_t count = (size_t)signed_as->event_count;
    sp_event event;
    sp_error unread;
    for (size_t i = count; i < events->count; i++)
        if (!sp_event_decode(&event, arena, events->items[i], NULL, &unread) ||
            event.type != SP_EVENT_CORRECTED)
            return false;
    return count <= events->count &&
           same(sp_sha256_of_pieces(events->items, count, NULL, 0).text, signed_as->events_hash.text);
}

/* A game shows the outcome of its last event, which is unsigned if it is a correction. */
static bool shows_ruling(const sp_events *events, const sp_ruling_row *row, const sp_payload *payload,
                         sp_arena *arena)
{
    sp_event last;
    sp_error unread;
    return events->count == (size_t)payload->provenance.event_count ||
           (sp_event_decode(&last, arena, events->items[events->count - 1], NULL, &unread) &&
            same(last.ruling, row->id.text) &&
            same(sp_result_name(last.outcome.result).text, payload->result));
}

/* A server may be at work beside the verifier. */
static bool has_been_corrected_since(sp_verifier *verifier, sp_store *store, const sp_ruling_row *row)
{
    sp_ruling_row now;
    sp_error unread;
    return sp_store_read_ruling(&now, store, verifier->scratch, row->id.text, &unread) &&
           now.superseded_by.text[0];
}

/* Whether it is the decision that ended the game, though a name may have been mended since. */
static bool is_first_decision(sp_verifier *verifier, sp_store *store, const sp_ruling_row *row,
                              const sp_payload *payload)
{
    sp_ruling_page page;
    sp_payload first;
    sp_error unread;
    return !row->supersedes.text[0] ||
           (sp_store_list_rulings(&page, store, verifier->scratch,
                                  &(sp_filter){.game = row->game.text, .limit = 1}, &unread) &&
            page.count && sp_payload_of_receipt(&first, verifier->scratch, page.items[0].receipt, &unread) &&
            sp_text_equal(sp_payload_decision(&first), sp_payload_decision(payload)));
}

/* A correction may rule on another game than was stored, and a ruling that was corrected no longer stands. */
static bool check_events(sp_verifier *verifier, sp_store *store, const sp_events *events,
                         const sp_ruling_row *row, const sp_payload *payload, sp_error *err)
{
    if (!are_signed_events(events, &payload->provenance, verifier->scratch) ||
        (!row->superseded_by.text[0] && !shows_ruling(events, row, payload, verifier->scratch) &&
         !has_been_corrected_since(verifier, store, row)))
        return sp_fail(err, SP_E_NOT_VERIFIED,
                       "game %s was altered: its events no longer match ruling %" PRId64, row->game.text,
                       row->sequence);
    if (row->superseded_by.text[0] || !is_first_decision(verifier, store, row, payload))
        return true;
    sp_match match = sp_match_empty(verifier->scratch);
    return sp_match_apply_stored(&match, events->items, (size_t)payload->provenance.event_count, err) &&
           ((match.state && is_signed_game(match.state, payload)) ||
            sp_fail(err, SP_E_NOT_VERIFIED,
                    "ruling %" PRId64 " is signed, but wrong: its game is not the one that the events of %s "
                    "give; have a referee correct it",
                    row->sequence, row->game.text));
}

static bool check_row(sp_verifier *verifier, sp_store *store, const sp_ruling_row *row,
                      const sp_payload *payload, sp_error *err)
{
    const sp_provenance *signed_as = &payload->provenance;
    sp_text original = {0};
    if (signed_as->original_hash.text[0] &&
        !sp_store_read_original(&original, store, verifier->scratch, SP_STORED_RULING, row->sequence, err))
        return false;
    const char *column = column_that_differs(row, original, payload);
    sp_listing listing;
    if (!column && row->cells.length) {
        if (!sp_listing_of_signed(&listing, verifier->scratch, payload, row->report, err))
            return false;
        if (!sp_text_equal(listing.cells, row->cells))
            column = "row of the CSV";
    }
    if (column)
        return sp_fail(err, SP_E_NOT_VERIFIED,
                       "ruling %" PRId64 " was altered: its stored %s is not as issued", payload->sequence,
                       column);
    if (!row->game.text[0])
        return true;
    sp_events events;
    verifier->game_count += !row->supersedes.text[0];
    return sp_store_read_events(&events, store, verifier->scratch, row->game.text, 0, 0, err) &&
           check_events(verifier, store, &events, row, payload, err);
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
        if (!sp_verifier_add_and_read(&payload, &is_sound, verifier, row->receipt, err) ||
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
        sp_event ending = {0};
        if (!rulings.count && !sp_games_read_ending(&ending, store, verifier->scratch, game, err))
            return false;
        if (!rulings.count && !ending.is_aborted)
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
    if (!sp_store_inspect(app->store, SP_INSPECT_ALL, err) ||
        !check_pages(verifier, app->store, add_rulings, (sp_filter){.after = verifier->after, .limit = PAGE},
                     err))
        return false;
    verifier->is_lone_receipt = false;
    return sp_chain_conclude(&verifier->chain, err) &&
           check_pages(verifier, app->store, find_rulings_of_games,
                       (sp_filter){.phase = "finished", .limit = PAGE}, err);
}
