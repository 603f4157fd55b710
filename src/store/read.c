/* Reading games, events and rulings, one at a time or by the page. */
#include "shinpan/buffer.h"
#include "store/parts.h"

/* The row itself is always `s`. */
#define GAME_COLUMNS                                                                                \
    "SELECT s.number, s.id, s.owner, s.version, s.phase, s.reference, s.created_at, s.updated_at, " \
    "(SELECT players FROM game_personal WHERE number = s.number), s.waiting, s.needs_referee"
#define RULING_COLUMNS                                                                              \
    "SELECT s.sequence, s.id, s.owner, s.issued_at, s.reference, s.game, s.supersedes, s.receipt, " \
    "s.report, "                                                                                    \
    "(SELECT players FROM ruling_personal WHERE number = s.sequence), "                             \
    "(SELECT id FROM ruling WHERE supersedes = s.id), "                                             \
    "(SELECT id FROM ruling WHERE origin = coalesce(s.origin, s.id) ORDER BY revision DESC LIMIT 1)"

static bool decode_game(sp_game_row *out, const sp_store *store, sp_arena *arena, const sp_value *row,
                        sp_error *err)
{
    *out = (sp_game_row){
        .number = row[0].integer,
        .id = sp_value_id(&row[1]),
        .owner = sp_value_id(&row[2]),
        .version = row[3].integer,
        .phase = row[4].bytes.data,
        .reference = row[5].bytes.data,
        .created_at = row[6].integer,
        .updated_at = row[7].integer,
        .waiting = (unsigned)row[9].integer,
        .needs_referee = row[10].integer,
    };
    return sp_personal_decode(&out->personal, store, arena, &out->id, &row[8], err);
}

static bool decode_ruling(sp_ruling_row *out, const sp_store *store, sp_arena *arena, const sp_value *row,
                          sp_error *err)
{
    *out = (sp_ruling_row){
        .sequence = row[0].integer,
        .id = sp_value_id(&row[1]),
        .owner = sp_value_id(&row[2]),
        .issued_at = row[3].integer,
        .reference = row[4].bytes.data,
        .game = sp_value_id(&row[5]),
        .supersedes = sp_value_id(&row[6]),
        .receipt = row[7].bytes,
        .report = row[8].bytes,
        .superseded_by = sp_value_id(&row[10]),
    };
    if (!row[10].is_null)
        out->current = sp_value_id(&row[11]);
    return sp_personal_decode(&out->personal, store, arena, &out->id, &row[9], err);
}

bool sp_store_read_game(sp_game_row *out, sp_store *store, sp_arena *arena, const char *id, sp_error *err)
{
    sp_rows rows;
    return sp_store_query(&rows, store, arena,
                          SP_SQL(GAME_COLUMNS " FROM game s WHERE s.id = $1", sp_sql_string(id)), err) &&
           (rows.count || sp_fail(err, SP_E_NOT_FOUND, "there is no game %s", id)) &&
           decode_game(out, store, arena, rows.values, err);
}

bool sp_store_read_ruling(sp_ruling_row *out, sp_store *store, sp_arena *arena, const char *id, sp_error *err)
{
    sp_rows rows;
    return sp_store_query(&rows, store, arena,
                          SP_SQL(RULING_COLUMNS " FROM ruling s WHERE s.id = $1", sp_sql_string(id)), err) &&
           (rows.count || sp_fail(err, SP_E_NOT_FOUND, "there is no ruling %s", id)) &&
           decode_ruling(out, store, arena, rows.values, err);
}

bool sp_store_read_events(sp_events *out, sp_store *store, sp_arena *arena, const char *game, int64_t after,
                          size_t limit, sp_error *err)
{
    static const char SQL[] =
        "SELECT body FROM game_event WHERE game = (SELECT number FROM game WHERE id = $1) "
        "AND sequence > $2 ORDER BY sequence LIMIT $3";
    sp_rows rows;
    if (!sp_store_query(&rows, store, arena,
                        SP_SQL(SQL, sp_sql_string(game), sp_sql_integer(after),
                               sp_sql_integer(limit ? (int64_t)limit : INT32_MAX)),
                        err))
        return false;
    sp_text *items = SP_NEW(arena, sp_text, rows.count + 1);
    if (!items)
        return sp_fail_memory(err);
    for (size_t i = 0; i < rows.count; i++)
        items[i] = rows.values[i].bytes;
    *out = (sp_events){items, rows.count};
    return true;
}

/* ---- Lists ---- */

/* The parameters of every list: $1 after, $2 limit, $3 owner, $4 reference, $5 player, $6 phase or game, $7
 * the player waited for, $8 needs_referee, $9 the bound at the far end. */
typedef struct listing {
    const char *columns, *table, *number, *own_filters;
} listing;

static const listing GAMES = {
    GAME_COLUMNS, "game", "s.number",
    "($6 IS NULL OR s.phase = $6) AND ($8 IS NULL OR s.needs_referee = $8) AND ($7 IS NULL OR "
    "(s.waiting & (SELECT seats FROM game_player WHERE label = $7 AND number = s.number)) > 0)"};
static const listing RULINGS = {RULING_COLUMNS, "ruling", "s.sequence", "($6 IS NULL OR s.game = $6)"};

/* The index that a list walks: `column` = `value`, in the order of `number`. */
typedef struct path {
    const char *column, *value, *number;
    bool by_player;
    const char *also; /* what else the index needs: its first column, or the condition of a partial one */
} path;

/* The filter that matches fewest rows, as far as its kind tells. */
static path choose_path(const listing *list, const sp_filter *filter)
{
    if (list == &RULINGS && filter->game)
        return (path){"s.game", "$6", list->number, false, ""};
    if (filter->waiting_for)
        return (path){"p.label", "$7", "p.number", true, "p.seats IS NOT NULL AND "};
    if (filter->needs_referee)
        return (path){"s.needs_referee", "$8", list->number, false, "s.needs_referee = 1 AND "};
    if (filter->reference)
        return (path){"s.reference", "$4", list->number, false, ""};
    if (filter->player)
        return (path){"p.label", "$5", "p.number", true, ""};
    if (list == &GAMES && filter->phase)
        return (path){"s.phase", "$6", list->number, false, filter->owner ? "s.owner = $3 AND " : ""};
    return (path){filter->owner ? "s.owner" : NULL, "$3", list->number, false, ""};
}

/* A planner that trusts statistics would walk the primary key if most rows match the usual value. So it gets
 * a range that only the one index can put in order. */
static void add_seek(sp_buf *sql, path by, bool newest_first, bool plans_by_statistics)
{
    const char *past = newest_first ? "<" : ">", *within = newest_first ? ">=" : "<=";
    const char *order = newest_first ? " DESC" : "";
    sp_buf_add_string(sql, by.also);
    if (by.column && plans_by_statistics) {
        sp_buf_format(sql, "(%s, %s) %s (%s, $1) AND (%s, %s) %s (%s, $9) ORDER BY %s%s, %s%s", by.column,
                      by.number, past, by.value, by.column, by.number, within, by.value, by.column, order,
                      by.number, order);
        return;
    }
    if (by.column)
        sp_buf_format(sql, "%s = %s AND ", by.column, by.value);
    sp_buf_format(sql, "%s %s $1 AND %s %s $9 ORDER BY %s%s", by.number, past, by.number, within, by.number,
                  order);
}

/* The other filters are written so that no index can serve them. */
static void write_list_sql(sp_buf *sql, const listing *list, const sp_filter *filter,
                           bool plans_by_statistics)
{
    const char *table = list->table;
    path by = choose_path(list, filter);
    if (by.by_player)
        sp_buf_format(sql, "%s FROM %s_player p CROSS JOIN %s s WHERE %s = p.number AND ", list->columns,
                      table, table, list->number);
    else
        sp_buf_format(sql, "%s FROM %s s WHERE ", list->columns, table);
    sp_buf_format(sql, "($5 IS NULL OR (SELECT 1 FROM %s_player WHERE label = $5 AND number = %s) = 1)",
                  table, list->number);
    sp_buf_format(sql, " AND ($3 IS NULL OR s.owner = $3) AND ($4 IS NULL OR s.reference = $4) AND %s AND ",
                  list->own_filters);
    add_seek(sql, by, filter->newest_first, plans_by_statistics);
    sp_buf_add_string(sql, " LIMIT $2");
}

typedef struct page_request {
    sp_rows *out;
    const sp_store *store;
    sp_arena *arena;
    const listing *list;
    const sp_filter *filter;
} page_request;

/* The numbers that a page may have: above < number <= last. */
typedef struct span {
    int64_t above, last;
} span;

/* Times rise with the sequence, so a date is a cursor. */
static bool find_last_before(int64_t *sequence, sp_db *db, int64_t time, sp_error *err)
{
    static const char SQL[] =
        "SELECT sequence FROM ruling WHERE issued_at < $1 ORDER BY issued_at DESC, sequence DESC LIMIT 1";
    sp_rows rows;
    if (!sp_db_query(&rows, db, db->scratch, SP_SQL(SQL, sp_sql_integer(time)), err))
        return false;
    *sequence = rows.count ? rows.values[0].integer : 0;
    return true;
}

static bool find_span(span *out, const sp_filter *filter, sp_db *db, sp_error *err)
{
    *out = (span){0, INT64_MAX - 1};
    if ((filter->since && !find_last_before(&out->above, db, filter->since, err)) ||
        (filter->until && !find_last_before(&out->last, db, filter->until, err)))
        return false;
    if (!filter->newest_first && filter->after > out->above)
        out->above = filter->after;
    if (filter->newest_first && filter->after && filter->after <= out->last)
        out->last = filter->after - 1;
    return true;
}

static sp_value label_value(sp_label *room, const sp_store *store, const char *player)
{
    if (player)
        *room = sp_personal_label(store, player);
    return (sp_value){SP_SQL_BLOB, .is_null = !player, .bytes = {(const char *)room, sizeof *room}};
}

/* Reads one row more than the limit, to tell whether another page follows. */
static bool read_page(sp_db *db, void *context, sp_error *err)
{
    const page_request *page = context;
    const sp_filter *filter = page->filter;
    span numbers;
    if (!find_span(&numbers, filter, db, err))
        return false;
    sp_label player, waited_for;
    sp_value values[] = {
        sp_sql_integer(filter->newest_first ? numbers.last + 1 : numbers.above),
        sp_sql_integer((int64_t)filter->limit + 1),
        sp_sql_string(filter->owner),
        sp_sql_string(filter->reference),
        label_value(&player, page->store, filter->player),
        sp_sql_string(page->list == &GAMES ? filter->phase : filter->game),
        label_value(&waited_for, page->store, filter->waiting_for),
        {SP_SQL_INTEGER, .is_null = !filter->needs_referee && !filter->needs_no_referee,
         .integer = filter->needs_referee},
        sp_sql_integer(filter->newest_first ? numbers.above + 1 : numbers.last),
    };
    sp_buf sql = {0};
    write_list_sql(&sql, page->list, filter, db->driver->plans_by_statistics);
    bool is_read = sql.failed ? sp_fail_memory(err)
                              : sp_db_query(page->out, db, page->arena,
                                            &(sp_statement){sql.data, values, SP_COUNT(values)}, err);
    sp_buf_free(&sql);
    return is_read;
}

/* Drops the extra row, and returns the cursor of the next page. */
static int64_t cut_page(sp_rows *rows, size_t limit)
{
    if (rows->count <= limit)
        return 0;
    rows->count = limit;
    return sp_row(rows, limit - 1)->integer;
}

static bool decode_games(sp_game_page *out, const sp_store *store, sp_arena *arena, sp_rows *rows,
                         size_t limit, sp_error *err)
{
    out->next = cut_page(rows, limit);
    out->count = rows->count;
    out->items = SP_NEW(arena, sp_game_row, rows->count + 1);
    if (!out->items)
        return sp_fail_memory(err);
    for (size_t i = 0; i < rows->count; i++)
        if (!decode_game(&out->items[i], store, arena, sp_row(rows, i), err))
            return false;
    return true;
}

bool sp_store_list_games(sp_game_page *out, sp_store *store, sp_arena *arena, const sp_filter *filter,
                         sp_error *err)
{
    sp_rows rows;
    return sp_store_read(store, read_page, &(page_request){&rows, store, arena, &GAMES, filter}, err) &&
           decode_games(out, store, arena, &rows, filter->limit, err);
}

bool sp_store_list_incomplete(sp_game_page *out, sp_store *store, sp_arena *arena, size_t limit,
                              sp_error *err)
{
    static const char SQL[] =
        GAME_COLUMNS " FROM game_incomplete i CROSS JOIN game s WHERE s.number = i.number "
                     "ORDER BY i.number LIMIT $1";
    sp_rows rows;
    return sp_store_query(&rows, store, arena, SP_SQL(SQL, sp_sql_integer((int64_t)limit + 1)), err) &&
           decode_games(out, store, arena, &rows, limit, err);
}

static bool start_ruling_page(sp_ruling_page *out, sp_rows *rows, sp_arena *arena, size_t limit,
                              sp_error *err)
{
    out->next = cut_page(rows, limit);
    out->count = rows->count;
    out->items = SP_NEW(arena, sp_ruling_row, rows->count + 1);
    return out->items || sp_fail_memory(err);
}

bool sp_store_list_rulings(sp_ruling_page *out, sp_store *store, sp_arena *arena, const sp_filter *filter,
                           sp_error *err)
{
    sp_rows rows;
    if (!sp_store_read(store, read_page, &(page_request){&rows, store, arena, &RULINGS, filter}, err))
        return false;
    if (!start_ruling_page(out, &rows, arena, filter->limit, err))
        return false;
    for (size_t i = 0; i < rows.count; i++)
        if (!decode_ruling(&out->items[i], store, arena, sp_row(&rows, i), err))
            return false;
    return true;
}

bool sp_store_read_log(sp_ruling_page *out, sp_store *store, sp_arena *arena, int64_t after, size_t limit,
                       sp_error *err)
{
    static const char SQL[] =
        "SELECT sequence, receipt FROM ruling WHERE sequence > $1 ORDER BY sequence LIMIT $2";
    sp_rows rows;
    if (!sp_store_query(&rows, store, arena,
                        SP_SQL(SQL, sp_sql_integer(after), sp_sql_integer((int64_t)limit + 1)), err) ||
        !start_ruling_page(out, &rows, arena, limit, err))
        return false;
    for (size_t i = 0; i < rows.count; i++)
        out->items[i] =
            (sp_ruling_row){.sequence = sp_row(&rows, i)[0].integer, .receipt = sp_row(&rows, i)[1].bytes};
    return true;
}
