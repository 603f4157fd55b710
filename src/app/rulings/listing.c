#include "app/rulings/listing.h"

#include <string.h>

#include "app/parts.h"
#include "base/csv.h"
#include "receipt/recall.h"
#include "shinpan/report.h"

/* New columns go at the end, since programs count them. */
const char sp_listing_header[] =
    "sequence,id,issued_at,reference,game,black_name,black_id,black_rank,white_name,white_id,white_rank,"
    "result,winner,margin,reason,certain,supersedes,superseded_by,opengotha,pairgoth,egf_black,egf_white,"
    "komi,handicap,needs_person,issued_by,conflicts_with\n";

/* Three runs of cells, with a NUL where the players go and another for `superseded_by`. */
static void add_cells(sp_buf *out, const sp_provenance *provenance, const sp_terms *terms, sp_outcome outcome,
                      const char *needs_person)
{
    sp_result result = outcome.result;
    sp_result_codes codes = sp_result_codes_of(result);
    sp_csv_add_text(out, provenance->reference);
    sp_csv_add_text(out, provenance->game.text);
    sp_buf_add_char(out, '\0');
    sp_csv_add_text(out, sp_result_name(result).text);
    sp_csv_add_text(out, sp_color_name(result.winner));
    sp_csv_add_number(out, sp_result_has_margin(result) ? sp_half_points_name(result.margin).text : NULL);
    sp_csv_add_text(out, sp_reason_name(result.reason));
    sp_csv_add_text(out, outcome.certain ? "true" : "false");
    sp_csv_add_text(out, provenance->supersedes.text);
    sp_buf_add_char(out, '\0');
    sp_csv_add_number(out, codes.opengotha);
    sp_csv_add_number(out, codes.pairgoth);
    SP_EACH_COLOR (color)
        sp_csv_add_number(out, codes.egf[color]);
    sp_csv_add_number(out, sp_half_points_name(terms->komi).text);
    sp_csv_add_int(out, terms->handicap);
    sp_csv_add_text(out, needs_person);
    sp_csv_add_text(out, provenance->issuer.text);
}

/* Who won, or else how the game ended. */
static const char *winner_of(sp_result result)
{
    if (result.winner || result.reason == SP_REASON_WITHDRAWN)
        return sp_color_name(result.winner);
    return sp_reason_name(result.reason == SP_REASON_COUNT ? SP_REASON_DRAW : result.reason);
}

bool sp_listing_of(sp_listing *out, sp_arena *arena, const sp_provenance *provenance, const sp_terms *terms,
                   sp_outcome outcome, const char *needs_person, sp_error *err)
{
    sp_buf cells = {0};
    add_cells(&cells, provenance, terms, outcome, needs_person);
    sp_name name = sp_result_name(outcome.result);
    const char *result = sp_arena_copy(arena, sp_text_of(name.text));
    bool names_only_winner = outcome.result.winner && !name.text[strlen("B+")];
    *out = (sp_listing){
        .cells = {cells.failed ? NULL : sp_arena_copy(arena, sp_buf_text(&cells)), cells.length},
        .needs_person = needs_person,
        .winner = winner_of(outcome.result),
        .result = names_only_winner ? NULL : result,
    };
    sp_buf_free(&cells);
    return (result && out->cells.data) || sp_fail_memory(err);
}

bool sp_listing_of_signed(sp_listing *out, sp_arena *arena, const sp_payload *payload, sp_text report,
                          sp_error *err)
{
    const char *needs_person;
    return sp_report_needs_person(&needs_person, arena, report, err) &&
           sp_listing_of(out, arena, &payload->provenance, &payload->terms,
                         (sp_outcome){.result = payload->outcome, .certain = payload->certain}, needs_person,
                         err);
}

/* One ruling that has been damaged must not keep the server from starting. */
static bool list_stored(sp_listing *out, sp_arena *arena, const sp_ruling_row *ruling, sp_error *err)
{
    sp_payload payload;
    return (sp_payload_of_receipt(&payload, arena, ruling->receipt, err) &&
            sp_listing_of_signed(out, arena, &payload, ruling->report, err)) ||
           (err->code != SP_E_NO_MEMORY &&
            sp_listing_of(out, arena, &(sp_provenance){.reference = ruling->reference}, &(sp_terms){0},
                          (sp_outcome){0}, "the stored ruling cannot be read", err));
}

bool sp_rulings_index(sp_app *app, sp_error *err)
{
    return sp_store_index_rulings(app->store, list_stored, err);
}

static void add_run(sp_buf *out, sp_text *cells)
{
    size_t length = cells->length ? strnlen(cells->data, cells->length) : 0;
    sp_buf_add(out, cells->data, length);
    length += length < cells->length;
    *cells = (sp_text){cells->data + length, cells->length - length};
}

void sp_listing_add_row(sp_buf *out, const sp_ruling_row *ruling)
{
    const sp_person *black = &ruling->personal.black, *white = &ruling->personal.white;
    const char *players[] = {black->name, black->id, black->rank, white->name, white->id, white->rank};
    sp_text cells = ruling->cells;
    sp_csv_add_int(out, ruling->sequence);
    sp_csv_add_text(out, ruling->id.text);
    sp_csv_add_number(out, sp_timestamp_of(ruling->issued_at).text);
    add_run(out, &cells);
    for (size_t i = 0; i < SP_COUNT(players); i++)
        sp_csv_add_text(out, players[i]);
    add_run(out, &cells);
    sp_csv_add_text(out, ruling->superseded_by.text);
    add_run(out, &cells);
    for (size_t i = 0; i < ruling->rival_count; i++)
        sp_buf_format(out, "%s%s", i ? " " : "", ruling->rivals[i].id.text);
    sp_buf_add_char(out, '\n');
}
