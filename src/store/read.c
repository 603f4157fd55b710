/* Reading games and their events, one at a time or by the page. */
#include "shinpan/buffer.h"
#include "store/parts.h"

/* The row itself is always `s`. */
#define GAME_COLUMNS                                                                                \
    "SELECT s.number, s.id, s.owner, s.version, s.phase, s.reference, s.created_at, s.changed_at, " \
    "(SELECT players FROM game_personal WHERE number = s.number), s.waiting, s.needs_referee"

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

/* $1 is the id. Unless `serial` is NULL, it gets the last column. */
static bool read_game(sp_game_row *out, int64_t *serial, sp_store *store, sp_arena *arena,
                      const sp_statement *statement, sp_error *err)
{
    sp_rows rows;
    if (!sp_store_query(&rows, store, arena, statement, err))
        return false;
    if (!rows.count)
        return sp_fail(err, SP_E_NOT_FOUND, "there is no game %s", statement->values[0].bytes.data);
    if (serial)
        *serial = rows.values[rows.width - 1].integer;
    return decode_game(out, store, arena, rows.values, err);
}

bool sp_store_read_game(sp_game_row *out, sp_store *store, sp_arena *arena, const char *id, sp_error *err)
{
    return read_game(out, NULL, store, arena,
                     SP_SQL(GAME_COLUMNS " FROM game s WHERE s.id = $1", sp_sql_string(id)), err);
}

bool sp_store_read_seated_game(sp_game_row *out, sp_seat_row *seat, sp_store *store, sp_arena *arena,
                               sp_error *err)
{
    static const char SQL[] = GAME_COLUMNS ", (SELECT serial FROM seat_token WHERE game = $1 AND seat = $2) "
                                           "FROM game s WHERE s.id = $1";
    return read_game(out, &seat->serial, store, arena,
                     SP_SQL(SQL, sp_sql_string(seat->game.text), sp_sql_integer(seat->seat)), err);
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

/* The parameters of a list: $1 after, $2 limit, $3 owner, $4 reference, $5 player, $6 phase, $7 the player
 * waited for, $8 needs_referee, $9 the bound at the far end. */

/* The index that a list walks: `column` = `value`, in the order of `number`. */
typedef struct path {
    const char *column, *value, *number;
    bool by_player;
    const char *also; /* what else the index needs: its first column, or the condition of a partial one */
} path;

/* The filter that matches fewest rows, as far as its kind tells. */
static path choose_path(const sp_filter *filter)
{
    if (filter->waiting_for)
        return (path){"p.label", "$7", "p.number", true, "p.seats IS NOT NULL AND "};
    if (filter->needs_referee)
        return (path){"s.needs_referee", "$8", "s.number", false, "s.needs_referee = 1 AND "};
    if (filter->reference)
        return (path){"s.reference", "$4", "s.number", false, ""};
    if (filter->player)
        return (path){"p.label", "$5", "p.number", true, ""};
    if (filter->phase)
        return (path){"s.phase", "$6", "s.number", false, filter->owner ? "s.owner = $3 AND " : ""};
    return (path){filter->owner ? "s.owner" : NULL, "$3", "s.number", false, ""};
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
static void write_list_sql(sp_buf *sql, const sp_filter *filter, bool plans_by_statistics)
{
    path by = choose_path(filter);
    sp_buf_add_string(sql, by.by_player ? GAME_COLUMNS " FROM game_player p CROSS JOIN game s "
                                                       "WHERE s.number = p.number AND "
                                        : GAME_COLUMNS " FROM game s WHERE ");
    sp_buf_add_string(
        sql,
        "($5 IS NULL OR (SELECT 1 FROM game_player WHERE label = $5 AND number = s.number) = 1) AND "
        "($3 IS NULL OR s.owner = $3) AND ($4 IS NULL OR s.reference = $4) AND "
        "($6 IS NULL OR s.phase = $6) AND ($8 IS NULL OR s.needs_referee = $8) AND ($7 IS NULL OR "
        "(s.waiting & (SELECT seats FROM game_player WHERE label = $7 AND number = s.number)) > 0) AND ");
    add_seek(sql, by, filter->newest_first, plans_by_statistics);
    sp_buf_add_string(sql, " LIMIT $2");
}

typedef struct page_request {
    sp_rows *out;
    const sp_store *store;
    sp_arena *arena;
    const sp_filter *filter;
} page_request;

static sp_value label_value(sp_label *room, const sp_store *store, const char *player)
{
    if (player)
        *room = sp_label_of(store, sp_text_of(player));
    return (sp_value){SP_SQL_BLOB, .is_null = !player, .bytes = {(const char *)room, sizeof *room}};
}

/* Reads one row more than the limit, to tell whether another page follows. */
static bool read_page(sp_db *db, void *context, sp_error *err)
{
    const page_request *page = context;
    const sp_filter *filter = page->filter;
    sp_label player, waited_for;
    sp_value values[] = {
        sp_sql_integer(filter->newest_first && !filter->after ? INT64_MAX : filter->after),
        sp_sql_integer((int64_t)filter->limit + 1),
        sp_sql_string(filter->owner),
        sp_sql_string(filter->reference),
        label_value(&player, page->store, filter->player),
        sp_sql_string(filter->phase),
        label_value(&waited_for, page->store, filter->waiting_for),
        {SP_SQL_INTEGER, .is_null = !filter->needs_referee && !filter->needs_no_referee,
         .integer = filter->needs_referee},
        sp_sql_integer(filter->newest_first ? 0 : INT64_MAX),
    };
    sp_buf sql = {0};
    write_list_sql(&sql, filter, db->driver->plans_by_statistics);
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
    return sp_store_read(store, read_page, &(page_request){&rows, store, arena, filter}, err) &&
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
