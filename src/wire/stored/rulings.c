#include "wire/stored/rulings.h"

#include "app/players.h"
#include "base/csv.h"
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

static bool read_appeal(sp_ruling_request *out, const sp_fields *fields, sp_error *err)
{
    sp_json value;
    if (!sp_field_is_given(fields, "supersedes") && !sp_field_is_given(fields, "grounds"))
        return true;
    return sp_field_required(&value, fields, "supersedes", err) &&
           sp_json_string(&out->supersedes, value, sizeof(sp_id) - 1, err) &&
           sp_field_required(&value, fields, "grounds", err) &&
           sp_json_string(&out->grounds, value, LONGEST_GROUNDS, err) &&
           (sp_text_trim(sp_text_of(out->grounds)).length ||
            sp_json_fail(err, SP_E_BAD_VALUE, value, "must say why the ruling is corrected"));
}

bool sp_ruling_request_read(sp_ruling_request *out, sp_fields *fields, sp_arena *arena, const sp_input *input,
                            sp_error *err)
{
    if (!sp_case_parse(fields, arena, input, SP_NAMES("reference", "supersedes", "grounds", "dry_run"),
                       err) ||
        !sp_json_bool(&out->is_dry_run, sp_field(fields, "dry_run"), err) ||
        !sp_json_string(&out->reference, sp_field(fields, "reference"), SP_MAX_LABEL, err) ||
        !read_appeal(out, fields, err))
        return false;
    out->overrides = sp_field_is_given(fields, "override");
    /* A no-show has no moves. */
    return sp_fields_have_game(fields) || out->supersedes || sp_field_is_given(fields, "declared") ||
           sp_fail(err, SP_E_BAD_RECORD,
                   "there is no game to rule on; send a record file, `moves`, a `board` or a `declared` end");
}

static void put_id(sp_buf *out, const char *key, const sp_id *id)
{
    sp_put_string(out, key, id->text[0] ? id->text : NULL);
}

/* An empty string is stored as none, and the first answer must equal every later one. */
static const char *or_none(const char *string)
{
    return string && *string ? string : NULL;
}

void sp_put_stored_ruling(sp_buf *out, const char *key, const sp_ruling_row *ruling)
{
    sp_player players[SP_COLORS] = {{0}};
    sp_players_of(players, &ruling->personal);
    SP_EACH_COLOR (color)
        players[color] = (sp_player){or_none(players[color].name), or_none(players[color].id),
                                     or_none(players[color].rank)};
    sp_put_object(out, key);
    put_id(out, "id", &ruling->id);
    sp_put_int(out, "sequence", ruling->sequence);
    sp_put_string(out, "issued_at", sp_timestamp_of(ruling->issued_at).text);
    sp_put_string(out, "reference", or_none(ruling->reference));
    put_id(out, "game", &ruling->game);
    sp_put_players(out, "players", players);
    put_id(out, "supersedes", &ruling->supersedes);
    sp_put_string(out, "grounds", ruling->personal.grounds);
    put_id(out, "superseded_by", &ruling->superseded_by);
    put_id(out, "current", ruling->current.text[0] ? &ruling->current : &ruling->id);
    sp_put_raw(out, NULL, ruling->report);
    sp_put_text(out, "receipt", ruling->receipt);
    sp_put_object_end(out);
}

void sp_put_dry_run(sp_buf *out, const sp_issuing *issuing)
{
    sp_put_object(out, NULL);
    sp_put_string(out, "reference", issuing->request.reference);
    sp_put_players(out, "players", issuing->question.query.record.players);
    sp_put_ruling_members(out, &issuing->ruling);
    sp_put_object_end(out);
}

/* ---- Lists ---- */

static sp_buf *page_of(sp_ruling_list *list)
{
    sp_buf *out = list->context;
    list->is_full = out->length >= FULL_PAGE_BYTES;
    return out;
}

static const char CSV_HEADER[] =
    "sequence,id,issued_at,reference,game,black_name,black_id,black_rank,white_name,white_id,white_rank,"
    "result,winner,margin,reason,certain,supersedes,superseded_by\n";

static bool add_outcome_cells(sp_buf *out, sp_arena *arena, sp_text report, sp_error *err)
{
    const char *object = sp_arena_format(arena, "{%s}", report.data);
    sp_json root;
    if (!object)
        return sp_fail_memory(err);
    if (!sp_json_parse(&root, arena, sp_text_of(object), err))
        return false;
    sp_json outcome = sp_json_member(root, "outcome");
    double margin = -1;
    bool certain = false;
    if (!sp_json_number(&margin, sp_json_member(outcome, "margin"), err) ||
        !sp_json_bool(&certain, sp_json_member(outcome, "certain"), err))
        return false;
    sp_csv_add_text(out, sp_json_text(sp_json_member(outcome, "result")).data);
    sp_csv_add_text(out, sp_json_text(sp_json_member(outcome, "winner")).data);
    sp_csv_add_text(out, margin < 0 ? "" : sp_half_points_name((int)(2 * margin)).text);
    sp_csv_add_text(out, sp_json_text(sp_json_member(outcome, "reason")).data);
    sp_csv_add_text(out, certain ? "true" : "false");
    return true;
}

static bool add_csv_row(sp_ruling_list *list, const sp_ruling_row *ruling, sp_arena *arena, sp_error *err)
{
    sp_buf *out = page_of(list);
    const sp_person *black = &ruling->personal.black, *white = &ruling->personal.white;
    sp_timestamp issued_at = sp_timestamp_of(ruling->issued_at);
    const char *cells[] = {ruling->id.text, issued_at.text, ruling->reference, ruling->game.text,
                           black->name,     black->id,      black->rank,       white->name,
                           white->id,       white->rank};
    sp_csv_add_int(out, ruling->sequence);
    for (size_t i = 0; i < SP_COUNT(cells); i++)
        sp_csv_add_text(out, cells[i]);
    if (!add_outcome_cells(out, arena, ruling->report, err))
        return false;
    sp_csv_add_text(out, ruling->supersedes.text);
    sp_csv_add_text(out, ruling->superseded_by.text);
    sp_csv_end_row(out);
    return true;
}

static bool add_json(sp_ruling_list *list, const sp_ruling_row *ruling, sp_arena *arena, sp_error *err)
{
    (void)arena, (void)err;
    sp_put_stored_ruling(page_of(list), NULL, ruling);
    return true;
}

static bool add_log_entry(sp_ruling_list *list, const sp_ruling_row *ruling, sp_arena *arena, sp_error *err)
{
    (void)arena, (void)err;
    sp_buf *out = page_of(list);
    sp_put_object(out, NULL);
    sp_put_int(out, "sequence", ruling->sequence);
    sp_put_text(out, "receipt", ruling->receipt);
    sp_put_object_end(out);
    return true;
}

static bool add_log_line(sp_ruling_list *list, const sp_ruling_row *ruling, sp_arena *arena, sp_error *err)
{
    (void)arena, (void)err;
    sp_buf *out = page_of(list);
    sp_buf_add(out, ruling->receipt.data, ruling->receipt.length);
    sp_buf_add_char(out, '\n');
    return true;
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
    filter->until = filter->until > 0 ? filter->until : 1;
    return true;
}

bool sp_ruling_list_start(sp_ruling_list *list, sp_buf *out, sp_format format, sp_arena *arena,
                          const sp_input *input, sp_error *err)
{
    bool as_csv = format == SP_FORMAT_CSV;
    *list = (sp_ruling_list){.take = as_csv ? add_csv_row : add_json, .context = out};
    sp_filter *filter = &list->filter;
    sp_fields fields;
    if (as_csv)
        sp_buf_add_string(out, CSV_HEADER);
    else
        sp_put_page(out);
    return sp_page_read(
               filter, &fields, arena, input,
               SP_NAMES("reference", "game", "player", "date", "since", "until", "current", "after", "limit"),
               as_csv ? (sp_page_size){LARGEST_CSV, LARGEST_CSV} : (sp_page_size){PAGE, LARGEST_PAGE}, err) &&
           sp_json_string(&filter->reference, sp_field(&fields, "reference"), SP_MAX_LABEL, err) &&
           sp_json_string(&filter->game, sp_field(&fields, "game"), SP_MAX_LABEL, err) &&
           sp_json_string(&filter->player, sp_field(&fields, "player"), SP_MAX_LABEL, err) &&
           sp_json_bool(&list->only_current, sp_field(&fields, "current"), err) &&
           read_dates(filter, &fields, err);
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
