#include "wire/stored/rulings.h"

#include "app/players.h"
#include "app/rulings/listing.h"
#include "wire/read/dates.h"
#include "wire/stored/pages.h"
#include "wire/values.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

enum {
    LONGEST_GROUNDS = 4096,
    PAGE = 100,
    LARGEST_PAGE = 1000,
    LARGEST_CSV = 100000,
    FULL_PAGE_BYTES = 2 * SP_MAX_BODY
};

/* A correction and a penalty must each say why. */
static bool read_grounds(sp_ruling_request *out, const sp_fields *fields, sp_error *err)
{
    sp_json value;
    bool is_appeal =
        sp_field_is_given(fields, "supersedes") || (sp_field_is_given(fields, "grounds") && !out->penalises);
    if (is_appeal && !(sp_field_required(&value, fields, "supersedes", err) &&
                       sp_json_string(&out->supersedes, value, sizeof(sp_id) - 1, err)))
        return false;
    if (!is_appeal && !out->penalises)
        return true;
    return sp_field_required(&value, fields, "grounds", err) &&
           sp_json_string(&out->grounds, value, LONGEST_GROUNDS, err) &&
           (sp_text_trim(sp_text_of(out->grounds)).length ||
            sp_json_fail(err, SP_E_BAD_VALUE, value, "must give the reason for the %s",
                         is_appeal ? "correction" : "penalty"));
}

static bool read_expected(sp_ruling_request *out, sp_json value, sp_arena *arena, sp_error *err)
{
    sp_result result = {0};
    if (!sp_json_is_given(value))
        return true;
    return sp_json_result(&result, value, err) &&
           ((out->expected = sp_arena_copy(arena, sp_text_of(sp_result_name(result).text))) ||
            sp_fail_memory(err));
}

static bool only_relabels(const sp_fields *fields)
{
    const sp_names lists[] = {sp_query_fields, sp_case_fields};
    for (size_t i = 0; i < SP_COUNT(lists); i++)
        for (sp_names name = lists[i]; *name; name++)
            if (sp_field_is_given(fields, *name) && sp_names_find(SP_NAMES("players", "charset"), *name) < 0)
                return false;
    return !sp_fields_have_game(fields) &&
           (sp_field_is_given(fields, "players") || sp_field_is_given(fields, "reference"));
}

bool sp_ruling_request_read(sp_ruling_request *out, sp_fields *fields, sp_arena *arena, const sp_input *input,
                            sp_error *err)
{
    if (!sp_case_parse(fields, arena, input,
                       SP_NAMES("reference", "supersedes", "grounds", "expect", "dry_run"), err))
        return false;
    out->overrides = sp_field_is_given(fields, "override");
    out->penalises = sp_field_is_given(fields, "penalty_points");
    if (!sp_json_bool(&out->is_dry_run, sp_field(fields, "dry_run"), err) ||
        !sp_json_string(&out->reference, sp_field(fields, "reference"), SP_MAX_LABEL, err) ||
        !read_expected(out, sp_field(fields, "expect"), arena, err) || !read_grounds(out, fields, err))
        return false;
    out->only_relabels = out->supersedes && only_relabels(fields);
    return sp_fields_have_game(fields) || out->supersedes || sp_field_is_given(fields, "declared") ||
           sp_field_is_given(fields, "result") ||
           sp_fail(
               err, SP_E_BAD_RECORD,
               "there is no game to rule on; send a record file, `moves`, a `board`, or a slip's `result`");
}

/* An empty string is stored as none, and the first answer must equal every later one. */
static const char *or_none(const char *string)
{
    return string && *string ? string : NULL;
}

static void put_stored_members(sp_buf *out, const sp_ruling_row *ruling)
{
    sp_player players[SP_COLORS] = {{0}};
    sp_players_of(players, &ruling->personal);
    SP_EACH_COLOR (color)
        players[color] = (sp_player){or_none(players[color].name), or_none(players[color].id),
                                     or_none(players[color].rank)};
    sp_put_optional(out, "id", ruling->id.text);
    sp_put_int(out, "sequence", ruling->sequence);
    sp_put_string(out, "issued_at", sp_timestamp_of(ruling->issued_at).text);
    sp_put_optional(out, "reference", ruling->reference);
    sp_put_optional(out, "game", ruling->game.text);
    sp_put_players(out, "players", players);
    sp_put_optional(out, "supersedes", ruling->supersedes.text);
    sp_put_string(out, "grounds", ruling->personal.grounds);
    sp_put_optional(out, "superseded_by", ruling->superseded_by.text);
    sp_put_optional(out, "current", ruling->current.text[0] ? ruling->current.text : ruling->id.text);
    sp_put_array(out, "conflicts_with");
    for (size_t i = 0; i < ruling->rival_count; i++)
        sp_put_optional(out, NULL, ruling->rivals[i].id.text);
    sp_put_array_end(out);
    sp_put_raw(out, NULL, ruling->report);
    sp_put_text(out, "receipt", ruling->receipt);
}

void sp_put_stored_ruling(sp_buf *out, const char *key, const sp_ruling_row *ruling)
{
    sp_put_object(out, key);
    put_stored_members(out, ruling);
    sp_put_object_end(out);
}

void sp_put_issued_ruling(sp_buf *out, const char *key, const sp_ruling_row *ruling, const sp_token *token)
{
    sp_put_object(out, key);
    put_stored_members(out, ruling);
    sp_put_string(out, "token", token->text);
    sp_put_object_end(out);
}

void sp_put_dry_run(sp_buf *out, const sp_issuing *issuing)
{
    sp_put_object(out, NULL);
    sp_put_string(out, "reference", issuing->request.reference);
    sp_put_players(out, "players", issuing->question.query.record.players);
    sp_text carried = sp_issuing_carried_findings(issuing);
    if (carried.length)
        sp_put_raw(out, NULL, carried);
    else
        sp_put_ruling_members(out, &issuing->ruling);
    sp_put_object_end(out);
}

/* ---- Lists ---- */

static void note_size(sp_ruling_list *list)
{
    list->is_full = ((const sp_buf *)list->context)->length >= FULL_PAGE_BYTES;
}

static void add_csv_row(sp_ruling_list *list, const sp_ruling_row *ruling)
{
    sp_listing_add_row(list->context, ruling);
    note_size(list);
}

static void add_json(sp_ruling_list *list, const sp_ruling_row *ruling)
{
    sp_put_stored_ruling(list->context, NULL, ruling);
    note_size(list);
}

static void add_log_entry(sp_ruling_list *list, const sp_ruling_row *ruling)
{
    sp_buf *out = list->context;
    sp_put_object(out, NULL);
    sp_put_int(out, "sequence", ruling->sequence);
    sp_put_text(out, "receipt", ruling->receipt);
    sp_put_object_end(out);
    note_size(list);
}

static void add_log_line(sp_ruling_list *list, const sp_ruling_row *ruling)
{
    sp_buf_add(list->context, ruling->receipt.data, ruling->receipt.length);
    sp_buf_add_char(list->context, '\n');
    note_size(list);
}

static bool read_dates(sp_filter *filter, const sp_fields *fields, sp_error *err)
{
    sp_period day = {0, INT64_MAX}, since = day, until = day;
    if (!sp_json_period(&day, sp_field(fields, "date"), err) ||
        !sp_json_period(&since, sp_field(fields, "since"), err) ||
        !sp_json_period(&until, sp_field(fields, "until"), err))
        return false;
    filter->since = day.start > since.start ? day.start : since.start;
    filter->until = day.end < until.end ? day.end : until.end;
    filter->until = filter->until == INT64_MAX ? 0 : filter->until > 0 ? filter->until : 1;
    return true;
}

static bool read_wish(sp_wish *out, sp_json value, sp_error *err)
{
    bool is_wanted = false;
    bool is_read = sp_json_bool(&is_wanted, value, err);
    *out = !sp_json_is_given(value) ? SP_EITHER : is_wanted ? SP_WITH : SP_WITHOUT;
    return is_read;
}

static bool read_filter(sp_filter *filter, const sp_fields *fields, sp_error *err)
{
    return sp_json_string(&filter->reference, sp_field(fields, "reference"), SP_MAX_LABEL, err) &&
           sp_json_string(&filter->reference_prefix, sp_field(fields, "reference_prefix"), SP_MAX_LABEL,
                          err) &&
           sp_json_string(&filter->game, sp_field(fields, "game"), SP_MAX_LABEL, err) &&
           sp_json_string(&filter->player, sp_field(fields, "player"), SP_MAX_LABEL, err) &&
           sp_json_string(&filter->player_name, sp_field(fields, "player_name"), SP_MAX_LABEL, err) &&
           sp_json_int64(&filter->sequence, sp_field(fields, "sequence"), 1, INT64_MAX, err) &&
           sp_json_bool(&filter->only_current, sp_field(fields, "current"), err) &&
           read_wish(&filter->needs_person, sp_field(fields, "needs_person"), err) &&
           read_wish(&filter->conflicting, sp_field(fields, "conflicting"), err) &&
           read_dates(filter, fields, err);
}

bool sp_ruling_list_start(sp_ruling_list *list, sp_buf *out, sp_format format, sp_arena *arena,
                          const sp_input *input, sp_error *err)
{
    bool as_csv = format == SP_FORMAT_CSV;
    *list = (sp_ruling_list){.take = as_csv ? add_csv_row : add_json, .context = out};
    sp_fields fields;
    if (as_csv)
        sp_buf_add_string(out, sp_listing_header);
    else
        sp_put_page(out);
    if (!sp_page_read(
            &list->filter, &fields, arena, input,
            SP_NAMES("reference", "reference_prefix", "game", "player", "player_name", "sequence", "date",
                     "since", "until", "current", "needs_person", "conflicting", "order", "after", "limit"),
            as_csv ? (sp_page_size){LARGEST_CSV, LARGEST_CSV} : (sp_page_size){PAGE, LARGEST_PAGE}, err))
        return false;
    list->filter.only_summaries = as_csv;
    return read_filter(&list->filter, &fields, err);
}

bool sp_log_list_start(sp_ruling_list *list, sp_buf *out, sp_format format, sp_arena *arena,
                       const sp_input *input, sp_error *err)
{
    bool as_json = format == SP_FORMAT_JSON;
    *list = (sp_ruling_list){.is_log = true, .take = as_json ? add_log_entry : add_log_line, .context = out};
    if (as_json)
        sp_put_page(out);
    return sp_page_read(&list->filter, &(sp_fields){0}, arena, input, SP_NAMES("after", "limit"),
                        (sp_page_size){LARGEST_PAGE, LARGEST_PAGE}, err);
}
