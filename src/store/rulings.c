/* Reading rulings, one at a time or by the page. */
#include <stdlib.h>
#include <string.h>

#include "store/parts.h"

enum {
    MOST_WHOLE = 32, /* in one statement: 1.0.0 could store megabytes for each */
    FULL_BYTES = 8 << 20,
};

/* A whole ruling starts with the columns of a summary, and ends with those that its summary repeats. */
#define WHOLE                                                                                          \
    "SELECT s.sequence, s.id, s.issued_at, (SELECT players FROM ruling_personal WHERE number = "       \
    "s.sequence), "                                                                                    \
    "m.cells, (SELECT id FROM ruling WHERE supersedes = s.id), "                                       \
    "s.owner, s.reference, s.game, s.supersedes, s.stored_receipt, s.report, "                         \
    "(SELECT id FROM ruling WHERE origin = coalesce(s.origin, s.id) ORDER BY revision DESC LIMIT 1), " \
    "m.id, m.issued_at, m.superseded_by, (SELECT max(number) FROM ruling_summary) "                    \
    "FROM ruling s LEFT JOIN ruling_summary m ON m.number = s.sequence WHERE "
#define SUMMARY "SELECT number, id, issued_at, players, cells, superseded_by FROM ruling_summary WHERE "
#define RIVALS(these)                                                                               \
    "SELECT later, earlier, earlier_owner, (SELECT id FROM ruling_summary WHERE number = earlier) " \
    "FROM ruling_conflict WHERE later " these " UNION ALL "                                         \
    "SELECT earlier, later, later_owner, (SELECT id FROM ruling_summary WHERE number = later) "     \
    "FROM ruling_conflict WHERE earlier " these
#define IN_RUN "BETWEEN $1 AND $2"

/* A few rulings of a page, whose `sequence` is set. They are in its order, which may be either. */
typedef struct part {
    const sp_store *store;
    sp_arena *arena;
    sp_ruling_row *items;
    size_t count;
} part;

static sp_ruling_row *item_numbered(const part *some, int64_t number)
{
    uint64_t up = (uint64_t)number - (uint64_t)some->items[0].sequence, guess = up < some->count ? up : -up;
    if (guess < some->count && some->items[guess].sequence == number)
        return &some->items[guess];
    for (size_t i = 0; i < some->count; i++)
        if (some->items[i].sequence == number)
            return &some->items[i];
    return NULL;
}

static bool copy(sp_text *out, sp_arena *arena, const sp_value *value, sp_error *err)
{
    *out = (sp_text){value->is_null ? NULL : sp_arena_copy(arena, value->bytes), value->bytes.length};
    return value->is_null || out->data || sp_fail_memory(err);
}

/* Rulings are filed in order, so only the last ones may have no summary yet. */
static bool summary_agrees(const sp_ruling_row *ruling, const sp_value *columns)
{
    if (columns[0].is_null)
        return ruling->sequence > columns[3].integer;
    return strcmp(sp_value_id(&columns[0]).text, ruling->id.text) == 0 &&
           columns[1].integer == ruling->issued_at &&
           strcmp(sp_value_id(&columns[2]).text, ruling->superseded_by.text) == 0;
}

static bool decode_rest(sp_ruling_row *out, sp_arena *arena, const sp_value *row, sp_error *err)
{
    sp_text reference;
    out->owner = sp_value_id(&row[6]);
    out->game = sp_value_id(&row[8]);
    out->supersedes = sp_value_id(&row[9]);
    if (out->superseded_by.text[0])
        out->current = sp_value_id(&row[12]);
    out->has_false_summary = !summary_agrees(out, &row[13]);
    bool is_copied = copy(&reference, arena, &row[7], err) && copy(&out->receipt, arena, &row[10], err) &&
                     copy(&out->report, arena, &row[11], err) && sp_inflate(&out->receipt, arena, err) &&
                     sp_inflate(&out->report, arena, err);
    out->reference = reference.data;
    return is_copied;
}

static bool take_ruling(void *context, const sp_value *row, size_t width, sp_error *err)
{
    const part *some = context;
    sp_ruling_row *out = item_numbered(some, row[0].integer);
    if (!out)
        return true;
    sp_value_to_string(out->id.text, sizeof out->id, &row[1]);
    sp_value_to_string(out->superseded_by.text, sizeof out->superseded_by, &row[5]);
    out->issued_at = row[2].integer;
    return sp_personal_decode(&out->personal, some->store, some->arena, &out->id, &row[3], err) &&
           copy(&out->cells, some->arena, &row[4], err) &&
           (width == 6 || decode_rest(out, some->arena, row, err));
}

static bool take_rival(void *context, const sp_value *row, size_t width, sp_error *err)
{
    (void)width;
    const part *some = context;
    sp_ruling_row *ruling = item_numbered(some, row[0].integer);
    if (!ruling)
        return true;
    sp_rival *rivals = sp_arena_grow(some->arena, ruling->rivals, ruling->rival_count, sizeof *rivals);
    if (!rivals)
        return sp_fail_memory(err);
    size_t at = ruling->rival_count++;
    for (; at && rivals[at - 1].sequence > row[1].integer; at--)
        rivals[at] = rivals[at - 1];
    rivals[at] = (sp_rival){row[1].integer, sp_value_id(&row[3]), sp_value_id(&row[2])};
    ruling->rivals = rivals;
    return true;
}

/* Fills in as many of `some` as one statement can, and cuts it to those. */
static bool fetch_part(part *some, sp_db *db, bool are_summaries, sp_error *err)
{
    static const char *const RULINGS[2][2] = {
        {WHOLE "s.sequence " SP_SQL_IN_LIST, WHOLE "s.sequence " IN_RUN},
        {SUMMARY "number " SP_SQL_IN_LIST, SUMMARY "number " IN_RUN}};
    const sp_ruling_row *items = some->items;
    size_t run = 1, longest = are_summaries || some->count < MOST_WHOLE ? some->count : MOST_WHOLE;
    while (run < longest && llabs(items[run].sequence - items[run - 1].sequence) == 1)
        run++;
    bool is_run = run >= SP_SQL_LISTED || run == some->count;
    some->count = is_run ? run : some->count < SP_SQL_LISTED ? some->count : SP_SQL_LISTED;
    sp_value values[SP_SQL_LISTED];
    for (size_t i = 0; i < SP_SQL_LISTED; i++)
        values[i] = sp_sql_integer(items[i < some->count ? i : 0].sequence);
    if (is_run) {
        bool falls = items[0].sequence > items[run - 1].sequence;
        values[falls] = sp_sql_integer(items[0].sequence);
        values[!falls] = sp_sql_integer(items[run - 1].sequence);
    }
    size_t count = is_run ? 2 : SP_SQL_LISTED;
    return sp_db_each_row(db, &(sp_statement){RULINGS[are_summaries][is_run], values, count}, take_ruling,
                          some, err) &&
           sp_db_each_row(db,
                          &(sp_statement){is_run ? RIVALS(IN_RUN) : RIVALS(SP_SQL_IN_LIST), values, count},
                          take_rival, some, err);
}

/* Someone may have cut rulings out of the log, which it is for the verifier to say. */
static void drop_missing(sp_ruling_page *page)
{
    size_t kept = 0;
    for (size_t i = 0; i < page->count; i++)
        if (page->items[i].id.text[0] && kept++ != i)
            page->items[kept - 1] = page->items[i];
    page->count = kept;
}

bool sp_rulings_fetch(sp_ruling_page *out, const sp_store *store, sp_db *db, sp_arena *arena,
                      const sp_filter *filter, sp_error *err)
{
    size_t found = 0, used = sp_arena_used(arena);
    int64_t *numbers = sp_arena_reserve(db->scratch, filter->limit + 1, sizeof *numbers);
    if (!(numbers || sp_fail_memory(err)) || !sp_rulings_find(numbers, &found, store, db, filter, err))
        return false;
    size_t wanted = found < filter->limit ? found : filter->limit;
    *out = (sp_ruling_page){.items = SP_NEW(arena, sp_ruling_row, wanted + 1)};
    if (!out->items)
        return sp_fail_memory(err);
    for (size_t i = 0; i < wanted; i++)
        out->items[i].sequence = numbers[i];
    while (out->count < wanted && (!out->count || sp_arena_used(arena) - used < FULL_BYTES)) {
        part some = {store, arena, out->items + out->count, wanted - out->count};
        if (!fetch_part(&some, db, filter->only_summaries, err))
            return false;
        out->count += some.count;
    }
    out->next = out->count < found ? numbers[out->count - 1] : 0;
    drop_missing(out);
    return true;
}

typedef struct page_request {
    sp_ruling_page *out;
    const sp_store *store;
    sp_arena *arena;
    const sp_filter *filter;
} page_request;

static bool read_page(sp_db *db, void *context, sp_error *err)
{
    const page_request *page = context;
    return sp_rulings_fetch(page->out, page->store, db, page->arena, page->filter, err);
}

bool sp_store_list_rulings(sp_ruling_page *out, sp_store *store, sp_arena *arena, const sp_filter *filter,
                           sp_error *err)
{
    return sp_store_read(store, read_page, &(page_request){out, store, arena, filter}, err);
}

static bool take_only_ruling(void *context, const sp_value *row, size_t width, sp_error *err)
{
    ((part *)context)->items->sequence = row[0].integer;
    return take_ruling(context, row, width, err);
}

bool sp_store_read_rivals(sp_ruling_row *ruling, sp_store *store, sp_arena *arena, sp_error *err)
{
    return !ruling->reference ||
           sp_store_each_row(store, SP_SQL(RIVALS("= $1"), sp_sql_integer(ruling->sequence)), take_rival,
                             &(part){store, arena, ruling, 1}, err);
}

bool sp_store_read_ruling(sp_ruling_row *out, sp_store *store, sp_arena *arena, const char *id, sp_error *err)
{
    *out = (sp_ruling_row){0};
    return sp_store_each_row(store, SP_SQL(WHOLE "s.id = $1", sp_sql_string(id)), take_only_ruling,
                             &(part){store, arena, out, 1}, err) &&
           (out->sequence || sp_fail(err, SP_E_NOT_FOUND, "there is no ruling %s", id)) &&
           sp_store_read_rivals(out, store, arena, err);
}

bool sp_store_ruling_follows(bool *out, sp_store *store, sp_arena *arena, const sp_id *later,
                             const sp_id *earlier, sp_error *err)
{
    static const char SQL[] =
        "SELECT a.sequence FROM ruling a CROSS JOIN ruling b WHERE a.id = $1 AND b.id = $2 "
        "AND coalesce(a.origin, a.id) = coalesce(b.origin, b.id) "
        "AND a.sequence - b.sequence >= 0";
    sp_rows rows = {0};
    bool is_read = sp_store_query(&rows, store, arena,
                                  SP_SQL(SQL, sp_sql_string(later->text), sp_sql_string(earlier->text)), err);
    *out = rows.count;
    return is_read;
}

bool sp_store_read_log(sp_ruling_page *out, sp_store *store, sp_arena *arena, int64_t after, size_t limit,
                       sp_error *err)
{
    static const char SQL[] =
        "SELECT sequence, stored_receipt FROM ruling WHERE sequence > $1 ORDER BY sequence LIMIT $2";
    sp_rows rows;
    if (!sp_store_query(&rows, store, arena,
                        SP_SQL(SQL, sp_sql_integer(after), sp_sql_integer((int64_t)limit + 1)), err))
        return false;
    size_t count = rows.count < limit ? rows.count : limit;
    *out = (sp_ruling_page){SP_NEW(arena, sp_ruling_row, count + 1), count,
                            rows.count > limit ? sp_row(&rows, limit - 1)->integer : 0};
    for (size_t i = 0; out->items && i < count; i++) {
        out->items[i] =
            (sp_ruling_row){.sequence = sp_row(&rows, i)[0].integer, .receipt = sp_row(&rows, i)[1].bytes};
        if (!sp_inflate(&out->items[i].receipt, arena, err))
            return false;
    }
    return out->items || sp_fail_memory(err);
}
