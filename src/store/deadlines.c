/* Servers' heartbeats, and the games that are due. */
#include "store/parts.h"

/* In uptime. A server that has been silent for so long has crashed, and the moves that it held are lost. */
enum { DEAD_AFTER_MS = 2000 };

bool sp_heartbeat_write(sp_db *db, const sp_heartbeat *beat, sp_error *err)
{
    return sp_db_run(db,
                     SP_SQL("INSERT INTO heartbeat VALUES ($1, $2, $3, $4) "
                            "ON CONFLICT (server) DO UPDATE SET uptime = $2, settled = $3, held = $4",
                            sp_sql_string(beat->server.text), sp_sql_integer(beat->uptime),
                            sp_sql_integer(beat->settled), sp_sql_string(beat->held ? beat->held : "")),
                     err) &&
           sp_db_run(db,
                     SP_SQL("DELETE FROM heartbeat WHERE uptime < $1",
                            sp_sql_integer(beat->uptime - DEAD_AFTER_MS)),
                     err);
}

static bool take_pulse(void *context, const sp_value *row, size_t width, sp_error *err)
{
    (void)width, (void)err;
    *(sp_pulse *)context = (sp_pulse){row[0].integer, row[1].is_null ? INT64_MAX : row[1].integer,
                                      row[2].integer, row[3].integer};
    return true;
}

bool sp_store_read_pulse(sp_pulse *out, sp_store *store, const sp_id *server, sp_error *err)
{
    static const char SQL[] = "SELECT (SELECT max(uptime) FROM heartbeat), "
                              "(SELECT min(settled) FROM heartbeat WHERE server <> $1), "
                              "(SELECT min(deadline) FROM game WHERE deadline IS NOT NULL), "
                              "(SELECT count(*) FROM api_key WHERE revoked_at IS NOT NULL)";
    return sp_store_each_row(store, SP_SQL(SQL, sp_sql_string(server->text)), take_pulse, out, err);
}

static bool take_held(void *out, const sp_value *row, size_t width, sp_error *err)
{
    (void)width;
    sp_buf_add(out, row[0].bytes.data, row[0].bytes.length);
    return !((sp_buf *)out)->failed || sp_fail_memory(err);
}

bool sp_store_read_held(sp_buf *out, sp_store *store, const sp_id *server, sp_error *err)
{
    return sp_store_each_row(
        store, SP_SQL("SELECT held FROM heartbeat WHERE server <> $1", sp_sql_string(server->text)),
        take_held, out, err);
}

static bool take_due(void *context, const sp_value *row, size_t width, sp_error *err)
{
    (void)width, (void)err;
    sp_due_game **next = context;
    *(*next)++ = (sp_due_game){sp_value_id(&row[0]), sp_value_id(&row[1]), row[2].integer};
    return true;
}

bool sp_store_list_due(sp_due_game *out, size_t *count, sp_store *store, sp_due_filter filter, sp_error *err)
{
    static const char SQL[] = "SELECT id, owner, deadline FROM game WHERE deadline > $1 AND deadline <= $2 "
                              "AND (phase = 'marking') = ($3 = 1) ORDER BY deadline LIMIT $4";
    sp_due_game *next = out;
    bool is_read =
        sp_store_each_row(store,
                          SP_SQL(SQL, sp_sql_integer(filter.after), sp_sql_integer(filter.until),
                                 sp_sql_integer(filter.is_marking), sp_sql_integer((int64_t)filter.limit)),
                          take_due, &next, err);
    *count = (size_t)(next - out);
    return is_read;
}
