/* A record file in any format: it is split, read, replayed, written as SGF and read back. */
#include "fuzz/fuzz.h"
#include "shinpan/formats.h"
#include "shinpan/report.h"
#include "support/records.h"

static void try_game(sp_source source, const char *charset, sp_arena *arena)
{
    sp_query query = {.continue_after_illegal = true};
    sp_validation validation;
    sp_error err;
    if (!sp_record_read(&query.record, arena, source, charset, &err) ||
        !sp_referee_validate(&validation, arena, &query, &err)) {
        require_clear_refusal(&err);
        return;
    }
    const char *fault = sgf_round_trip_fault(&query.record, arena);
    require(!fault, fault);
    for (size_t i = 0; i < validation.warnings.count; i++)
        require(sp_utf8_is_valid(sp_text_of(validation.warnings.items[i].message)), "a warning is UTF-8");
    /* Drawing is slow beside reading, so few inputs get a picture. */
    sp_buf out = {0};
    sp_report report = {.validation = &validation, .record = &query.record};
    sp_report_format format = source.bytes.length % 16   ? SP_REPORT_SGF
                              : source.bytes.length % 32 ? SP_REPORT_TEXT
                                                         : SP_REPORT_SVG;
    require(sp_report_write(&out, &report, format, &err), "a report is written");
    require_text(&out);
}

static void try_input(sp_text input, sp_arena *arena)
{
    enum { MOST_GAMES = 3 };
    const char *charset = input.length % 7 ? NULL : input.length % 2 ? "Shift_JIS" : "UTF-16";
    sp_source *games;
    size_t count;
    sp_error err;
    if (!sp_record_split(&games, &count, arena, input, charset, MOST_GAMES, &err)) {
        require_clear_refusal(&err);
        return;
    }
    for (size_t i = 0; i < count; i++)
        try_game(games[i], charset, arena);
    sp_record record;
    if (count > 1)
        require(!sp_record_read(&record, arena, (sp_source){.bytes = input, .first_line = 1}, charset, &err),
                "a collection is not one game");
}
