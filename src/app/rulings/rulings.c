#include "app/rulings/rulings.h"

#include <string.h>

#include "app/games/ruling.h"
#include "app/players.h"
#include "base/csv.h"
#include "receipt/payload.h"
#include "shinpan/formats.h"
#include "store/admin.h"
#include "wire/read/dates.h"
#include "wire/values.h"
#include "json/put.h"

enum { PAGE = 100, LARGEST_PAGE = 1000, LARGEST_CSV = 100000 };

bool sp_rulings_read(sp_ruling_row *out, sp_app *app, sp_arena *arena, const sp_caller *caller,
                     const char *id, sp_error *err)
{
    return sp_store_read_ruling(out, sp_app_store(app), arena, id, err) &&
           (sp_caller_sees(caller, &out->owner, &out->game) ||
            sp_fail(err, SP_E_NOT_FOUND, "there is no ruling %s", id));
}

bool sp_rulings_read_original(sp_text *out, sp_app *app, sp_arena *arena, const sp_caller *caller,
                              const char *id, sp_error *err)
{
    sp_ruling_row ruling;
    return sp_rulings_read(&ruling, app, arena, caller, id, err) &&
           sp_store_read_original(out, sp_app_store(app), arena, SP_SUBJECT_RULING, ruling.sequence, err) &&
           (out->length || sp_fail(err, SP_E_NOT_FOUND,
                                   "ruling %s came with no record file, or the file has been erased", id));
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

bool sp_app_put_ruling(sp_buf *out, const char *key, sp_app *app, sp_arena *arena, const sp_id *id,
                       sp_error *err)
{
    sp_ruling_row ruling;
    if (!sp_store_read_ruling(&ruling, sp_app_store(app), arena, id->text, err))
        return false;
    sp_put_stored_ruling(out, key, &ruling);
    return true;
}

bool sp_rulings_write_sgf(sp_buf *out, sp_arena *arena, const sp_ruling_row *ruling, sp_error *err)
{
    sp_payload payload;
    if (!sp_payload_of_receipt(&payload, arena, ruling->receipt, err))
        return false;
    sp_record *record = &payload.question.query.record;
    sp_players_of(record->players, &ruling->personal);
    record->result = payload.outcome;
    record->has_dead = payload.counted;
    record->dead = payload.dead;
    sp_sgf_write(out, record);
    return true;
}

/* ---- CSV (RFC 4180) ---- */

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

static bool add_csv_row(sp_buf *out, sp_arena *arena, const sp_ruling_row *ruling, sp_error *err)
{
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

/* ---- Lists ---- */

typedef struct listing listing;

struct listing {
    sp_app *app;
    sp_filter filter; /* its `limit` is that of the whole answer */
    bool only_current;
    bool is_log;
    bool (*add)(sp_buf *out, sp_arena *arena, const sp_ruling_row *ruling, sp_error *err);
};

static bool add_json(sp_buf *out, sp_arena *arena, const sp_ruling_row *ruling, sp_error *err)
{
    (void)arena, (void)err;
    sp_put_stored_ruling(out, NULL, ruling);
    return true;
}

static bool add_log_entry(sp_buf *out, sp_arena *arena, const sp_ruling_row *ruling, sp_error *err)
{
    (void)arena, (void)err;
    sp_put_object(out, NULL);
    sp_put_int(out, "sequence", ruling->sequence);
    sp_put_text(out, "receipt", ruling->receipt);
    sp_put_object_end(out);
    return true;
}

static bool add_log_line(sp_buf *out, sp_arena *arena, const sp_ruling_row *ruling, sp_error *err)
{
    (void)arena, (void)err;
    sp_buf_add(out, ruling->receipt.data, ruling->receipt.length);
    sp_buf_add_char(out, '\n');
    return true;
}

/* Adds one small page, and takes it off the filter. `after` ends as 0 if nothing follows. */
static bool add_page(sp_buf *out, listing *list, sp_arena *arena, sp_error *err)
{
    sp_store *store = sp_app_store(list->app);
    sp_filter filter = list->filter;
    filter.limit = filter.limit < PAGE ? filter.limit : PAGE;
    sp_ruling_page page;
    if (!(list->is_log ? sp_store_read_log(&page, store, arena, filter.after, filter.limit, err)
                       : sp_store_list_rulings(&page, store, arena, &filter, err)))
        return false;
    for (size_t i = 0; i < page.count; i++) {
        if (list->only_current && page.items[i].superseded_by.text[0])
            continue;
        if (!list->add(out, arena, &page.items[i], err))
            return false;
        list->filter.limit--;
    }
    list->filter.after = page.next;
    return true;
}

/* An answer also ends once it is large, since a ruling can be a hundred times the usual size. */
static bool add_pages(sp_buf *out, int64_t *next, listing list, bool is_json, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    bool added = arena || sp_fail_memory(err);
    if (is_json) {
        sp_put_object(out, NULL);
        sp_put_array(out, "items");
    }
    for (bool more = true; added && more; sp_arena_reset(arena)) {
        added = add_page(out, &list, arena, err);
        more = list.filter.after && list.filter.limit && out->length < (size_t)2 * SP_MAX_BODY;
    }
    sp_arena_free(arena);
    *next = list.filter.after;
    if (is_json) {
        sp_put_array_end(out);
        if (*next)
            sp_put_int(out, "next", *next);
        else
            sp_put_null(out, "next");
        sp_put_object_end(out);
    }
    return added;
}

static bool read_cursor(sp_filter *filter, const sp_fields *fields, int limit, int most, sp_error *err)
{
    bool is_read = sp_json_int64(&filter->after, sp_field(fields, "after"), 0, INT64_MAX, err) &&
                   sp_json_int(&limit, sp_field(fields, "limit"), 1, most, err);
    filter->limit = (size_t)limit;
    return is_read;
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

/* A parameter that is left empty, as in `?reference=&after=`, does not filter. A bare `current` is true. */
static bool read_parameters(sp_fields *out, sp_arena *arena, sp_input input, sp_names known, sp_error *err)
{
    sp_parameter *kept = SP_NEW(arena, sp_parameter, input.parameter_count + 1);
    if (!kept)
        return sp_fail_memory(err);
    size_t count = 0;
    for (const sp_parameter *given = input.parameters;
         given && given < input.parameters + input.parameter_count; given++)
        if (*given->value || sp_names_find(known, given->name) < 0 || strcmp(given->name, "current") == 0)
            kept[count++] = *given;
    input.parameters = kept;
    input.parameter_count = count;
    return sp_fields_read(out, arena, &input, known, err);
}

bool sp_rulings_list(sp_buf *out, int64_t *next, sp_app *app, sp_arena *arena, const sp_caller *caller,
                     const sp_input *input, bool as_csv, sp_error *err)
{
    listing list = {
        .app = app, .filter.owner = sp_caller_scope(caller), .add = as_csv ? add_csv_row : add_json};
    sp_filter *filter = &list.filter;
    sp_fields fields;
    if (!sp_caller_require(caller, SP_ROLES_KEYS, "list rulings", err) ||
        !read_parameters(
            &fields, arena, *input,
            SP_NAMES("reference", "game", "player", "date", "since", "until", "current", "after", "limit"),
            err) ||
        !sp_json_string(&filter->reference, sp_field(&fields, "reference"), SP_MAX_LABEL, err) ||
        !sp_json_string(&filter->game, sp_field(&fields, "game"), SP_MAX_LABEL, err) ||
        !sp_json_string(&filter->player, sp_field(&fields, "player"), SP_MAX_LABEL, err) ||
        !sp_json_bool(&list.only_current, sp_field(&fields, "current"), err) ||
        !read_dates(filter, &fields, err) ||
        !read_cursor(filter, &fields, as_csv ? LARGEST_CSV : PAGE, as_csv ? LARGEST_CSV : LARGEST_PAGE, err))
        return false;
    if (as_csv)
        sp_buf_add_string(out, CSV_HEADER);
    return add_pages(out, next, list, !as_csv, err);
}

bool sp_rulings_log(sp_buf *out, int64_t *next, sp_app *app, sp_arena *arena, const sp_caller *caller,
                    const sp_input *input, bool as_lines, sp_error *err)
{
    listing list = {.app = app, .is_log = true, .add = as_lines ? add_log_line : add_log_entry};
    sp_fields fields;
    return sp_caller_require(caller, SP_ROLES_READ_ALL, "read the log", err) &&
           read_parameters(&fields, arena, *input, SP_NAMES("after", "limit"), err) &&
           read_cursor(&list.filter, &fields, LARGEST_PAGE, LARGEST_PAGE, err) &&
           add_pages(out, next, list, !as_lines, err);
}
