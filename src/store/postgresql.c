/* The PostgreSQL driver. Statements whose rows nobody reads are pipelined, so a whole batch of changes costs
 * one or two round trips. */
#include "store/libpq.h"
#include "store/sql.h"

#ifdef LIBPQ_HAS_PIPELINING

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum { BYTEA = 17, INT8 = 20, TEXT = 25, BINARY = 1, MOST_PENDING = 4096 };
enum {
    PATIENCE_MS = 7000, /* longer than `lock_timeout`, after which a backend that is running does answer */
    PING_MS = 1000,
    PING_PATIENCE_MS = 3000,
    FOR_EVER = -1,
};

/* The planner is left only index scans and nested loops, since it keeps plans that it made while the tables
 * were empty. The time-outs free the write lock from a process that has frozen. */
static const char SESSION[] =
    "SET client_encoding = 'UTF8'; SET default_transaction_isolation = 'read committed';"
    "SET plan_cache_mode = force_generic_plan; SET jit = off; SET enable_seqscan = off; SET enable_sort = "
    "off;"
    "SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;"
    "SET max_parallel_workers_per_gather = 0;"
    "SET lock_timeout = '6s'; SET idle_in_transaction_session_timeout = '5s';"
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = "
    "'off'";

typedef struct connection {
    sp_db db;
    PGconn *handle;
    size_t pending; /* statements sent and not yet answered */
    /* Announcements that have yet to be sent, as `ID VERSION,` each. A NOTIFY holds under 8,000 bytes. */
    char notices[4096];
    size_t notices_length;
} connection;

static sp_code code_of(const char *state)
{
    static const struct {
        const char *prefix;
        sp_code code;
    } CLASSES[] = {
        {"23", SP_E_CONFLICT},          {"53100", SP_E_STORE_FULL},     {"08", SP_E_STORE_UNAVAILABLE},
        {"25", SP_E_STORE_UNAVAILABLE}, {"40", SP_E_STORE_UNAVAILABLE}, {"53", SP_E_STORE_UNAVAILABLE},
        {"55", SP_E_STORE_UNAVAILABLE}, {"57", SP_E_STORE_UNAVAILABLE}, {"58", SP_E_STORE_UNAVAILABLE},
    };
    if (!state)
        return SP_E_STORE_UNAVAILABLE;
    for (size_t i = 0; i < SP_COUNT(CLASSES); i++)
        if (strncmp(state, CLASSES[i].prefix, strlen(CLASSES[i].prefix)) == 0)
            return CLASSES[i].code;
    return SP_E_SYSTEM;
}

/* `result` may be NULL. Only the first line is kept, since the rest may quote a row. */
static bool fail(const connection *c, const PGresult *result, sp_error *err)
{
    const char *message = sp_pq.resultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    message = message ? message : sp_pq.errorMessage(c->handle);
    return sp_fail(err, code_of(sp_pq.resultErrorField(result, PG_DIAG_SQLSTATE)), "PostgreSQL: %.*s",
                   (int)strcspn(message, "\n"), message);
}

static bool check(const connection *c, const PGresult *result, sp_error *err)
{
    ExecStatusType status = sp_pq.resultStatus(result);
    return status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || fail(c, result, err);
}

static sp_value column(const PGresult *result, int row, int index)
{
    if (sp_pq.getisnull(result, row, index))
        return (sp_value){.is_null = true};
    Oid type = sp_pq.ftype(result, index);
    sp_value value =
        sp_sql_blob(sp_pq.getvalue(result, row, index), (size_t)sp_pq.getlength(result, row, index));
    if (type == INT8) {
        uint64_t integer;
        sp_value_to_bytes(&integer, sizeof integer, &value);
        return sp_sql_integer((int64_t)be64toh(integer));
    }
    value.type = type == TEXT ? SP_SQL_TEXT : SP_SQL_BLOB;
    return value;
}

static bool read_rows(const PGresult *result, sp_row_reader *read, void *context, sp_error *err)
{
    for (int row = 0; row < sp_pq.ntuples(result); row++) {
        sp_value columns[SP_SQL_MOST_VALUES];
        int width = 0;
        for (; width < sp_pq.nfields(result) && width < SP_SQL_MOST_VALUES; width++)
            columns[width] = column(result, row, width);
        if (!read(context, columns, (size_t)width, err))
            return false;
    }
    return true;
}

/* A backend that has frozen keeps its socket open, and libpq would wait for ever. With the socket shut, libpq
 * fails as it does for any lost connection. */
static PGresult *next_result(const connection *c, int patience_ms)
{
    for (int unsent; (unsent = sp_pq.flush(c->handle)) >= 0 && (unsent || sp_pq.isBusy(c->handle));) {
        struct pollfd socket = {.fd = sp_pq.socket(c->handle), .events = unsent ? POLLIN | POLLOUT : POLLIN};
        int ready = poll(&socket, 1, patience_ms);
        if (ready == 0 || (ready < 0 && errno != EINTR))
            shutdown(socket.fd, SHUT_RDWR);
        if (!sp_pq.consumeInput(c->handle))
            break;
    }
    return sp_pq.getResult(c->handle);
}

/* Takes the results of the command that was sent last, and reports the first failure. */
static bool take_results(const connection *c, int patience_ms, sp_row_reader *read, void *context,
                         sp_error *err)
{
    bool fine = true;
    for (PGresult *result; sp_pq.status(c->handle) == CONNECTION_OK && (result = next_result(c, patience_ms));
         sp_pq.clear(result))
        fine = fine && check(c, result, err) && (!read || read_rows(result, read, context, err));
    return fine && (sp_pq.status(c->handle) == CONNECTION_OK || fail(c, NULL, err));
}

/* Waits for all that was sent, and reports the first failure. Any `read` gets the last statement's rows. */
static bool settle(connection *c, sp_row_reader *read, void *context, sp_error *err)
{
    if (sp_pq.pipelineStatus(c->handle) == PQ_PIPELINE_OFF)
        return true;
    bool fine = sp_pq.pipelineSync(c->handle) || fail(c, NULL, err);
    for (sp_error later; c->pending && sp_pq.status(c->handle) == CONNECTION_OK; c->pending--)
        fine = take_results(c, PATIENCE_MS, fine && c->pending == 1 ? read : NULL, context,
                            fine ? err : &later) &&
               fine;
    if (sp_pq.status(c->handle) == CONNECTION_OK)
        sp_pq.clear(next_result(c, PATIENCE_MS)); /* the sync's own */
    bool left = !c->pending && sp_pq.exitPipelineMode(c->handle);
    c->pending = 0;
    return fine && (left || fail(c, NULL, err));
}

static bool command(connection *c, const char *sql, int patience_ms, sp_error *err)
{
    return settle(c, NULL, NULL, err) && (sp_pq.sendQuery(c->handle, sql) || fail(c, NULL, err)) &&
           take_results(c, patience_ms, NULL, NULL, err);
}

/* A migration of a large store may take minutes. */
static bool script(sp_db *db, const char *sql, sp_error *err)
{
    return command((connection *)db, sql, FOR_EVER, err);
}

typedef struct statement_name {
    char text[24];
} statement_name;

static statement_name name_of(size_t number)
{
    statement_name name;
    snprintf(name.text, sizeof name.text, "s%zu", number);
    return name;
}

static bool prepare(sp_db *db, const sp_statement *statement, sp_error *err)
{
    static const Oid OIDS[] = {[SP_SQL_INTEGER] = INT8, [SP_SQL_TEXT] = TEXT, [SP_SQL_BLOB] = BYTEA};
    connection *c = (connection *)db;
    Oid types[SP_SQL_MOST_VALUES];
    for (size_t i = 0; i < statement->count; i++)
        types[i] = OIDS[statement->values[i].type];
    statement_name name = name_of(db->statement_count);
    return settle(c, NULL, NULL, err) &&
           (sp_pq.sendPrepare(c->handle, name.text, statement->sql, (int)statement->count, types) ||
            fail(c, NULL, err)) &&
           take_results(c, PATIENCE_MS, NULL, NULL, err);
}

static bool execute(sp_db *db, size_t number, const sp_statement *statement, sp_row_reader *read,
                    void *context, sp_error *err)
{
    connection *c = (connection *)db;
    const char *values[SP_SQL_MOST_VALUES];
    int lengths[SP_SQL_MOST_VALUES], formats[SP_SQL_MOST_VALUES];
    uint64_t integers[SP_SQL_MOST_VALUES];
    for (size_t i = 0; i < statement->count; i++) {
        const sp_value *value = &statement->values[i];
        integers[i] = htobe64((uint64_t)value->integer);
        sp_text bytes = value->type == SP_SQL_INTEGER ? (sp_text){(char *)&integers[i], 8} : value->bytes;
        values[i] = value->is_null ? NULL : bytes.data;
        lengths[i] = (int)bytes.length;
        formats[i] = BINARY;
    }
    if (!sp_pq.enterPipelineMode(c->handle) ||
        !sp_pq.sendQueryPrepared(c->handle, name_of(number).text, (int)statement->count, values, lengths,
                                 formats, BINARY))
        return fail(c, NULL, err);
    c->pending++;
    return (!read && c->pending < MOST_PENDING) || settle(c, read, context, err);
}

/* One lock for all writers keeps the chain unbroken and cursors in the order of commits, and rules out
 * deadlocks. NOTIFY would make the commits take turns in any case. The number is "Shinpan" in ASCII. */
static bool begin(sp_db *db, sp_error *err)
{
    return sp_db_run(db, SP_PLAIN_SQL("BEGIN"), err) &&
           sp_db_run(db, SP_PLAIN_SQL("SELECT pg_advisory_xact_lock(x'5368696e70616e'::bigint)"), err);
}

static void rollback(sp_db *db)
{
    connection *c = (connection *)db;
    sp_error ignored;
    c->notices_length = 0;
    settle(c, NULL, NULL, &ignored);
    if (sp_pq.transactionStatus(c->handle) != PQTRANS_IDLE)
        command(c, "ROLLBACK", PATIENCE_MS, &ignored);
}

static bool send_notices(connection *c, sp_error *err)
{
    bool is_sent =
        !c->notices_length ||
        sp_db_run(&c->db, SP_SQL("SELECT pg_notify('shinpan', $1)", sp_sql_string(c->notices)), err);
    c->notices_length = 0;
    return is_sent;
}

static bool commit(sp_db *db, sp_error *err)
{
    connection *c = (connection *)db;
    bool committed =
        send_notices(c, err) && sp_db_run(db, SP_PLAIN_SQL("COMMIT"), err) && settle(c, NULL, NULL, err);
    rollback(db);
    return committed;
}

/* The server says nothing to an idle connection unless it is closing it. */
static bool is_alive(sp_db *db)
{
    const connection *c = (connection *)db;
    struct pollfd socket = {.fd = sp_pq.socket(c->handle), .events = POLLIN};
    return sp_pq.transactionStatus(c->handle) == PQTRANS_IDLE &&
           sp_pq.pipelineStatus(c->handle) == PQ_PIPELINE_OFF && poll(&socket, 1, 0) == 0;
}

static bool announce(sp_db *db, const char *id, int64_t version, sp_error *err)
{
    enum { LONGEST_NOTICE = sizeof(sp_id) + sizeof " -9223372036854775808," };
    connection *c = (connection *)db;
    if (c->notices_length + LONGEST_NOTICE > sizeof c->notices && !send_notices(c, err))
        return false;
    c->notices_length += (size_t)snprintf(c->notices + c->notices_length, LONGEST_NOTICE, "%.*s %" PRId64 ",",
                                          (int)sizeof(sp_id), id, version);
    return true;
}

static void pass_on_notices(const connection *c, sp_watcher *watcher, void *context)
{
    for (PGnotify *notice; (notice = sp_pq.notifies(c->handle)); sp_pq.freemem(notice)) {
        for (char *rest = notice->extra, *id; (id = strsep(&rest, " ")) && rest;) {
            int64_t version;
            if (sp_text_to_int(&version, sp_text_of(strsep(&rest, ","))))
                watcher(context, id, version);
        }
    }
}

static void listen_until(sp_db *db, int stop, sp_watcher *watcher, void *context)
{
    connection *c = (connection *)db;
    sp_error ignored;
    if (!command(c, "LISTEN shinpan", PATIENCE_MS, &ignored))
        return;
    watcher(context, NULL, 0);
    for (bool alive = true; alive;) {
        pass_on_notices(c, watcher, context);
        struct pollfd waits[] = {{.fd = stop, .events = POLLIN},
                                 {.fd = sp_pq.socket(c->handle), .events = POLLIN}};
        int ready = poll(waits, SP_COUNT(waits), PING_MS);
        alive = !waits[0].revents &&
                (ready ? sp_pq.consumeInput(c->handle) : command(c, "SELECT", PING_PATIENCE_MS, &ignored));
    }
}

static void disconnect(sp_db *db)
{
    sp_pq.finish(((connection *)db)->handle);
    free(db);
}

static void ignore_notice(void *context, const char *message)
{
    (void)context, (void)message;
}

/* libpq's own complaint would quote the URL, password and all. */
static bool check_url(const char *url, sp_error *err)
{
    PQconninfoOption *options = sp_pq.conninfoParse(url, NULL);
    if (!options)
        return sp_fail(
            err, SP_E_BAD_VALUE,
            "the database URL cannot be read; write postgresql://USER:PASSWORD@HOST:PORT/NAME, with "
            "any special characters percent-encoded");
    sp_pq.conninfoFree(options);
    return true;
}

static bool connect_to(sp_db **out, const char *url, sp_store_mode mode, sp_error *err)
{
    (void)mode;
    /* The URL comes last, so that it can override these. They bound the wait for a host that has vanished. */
    static const char *const NAMES[] = {"application_name",
                                        "connect_timeout",
                                        "tcp_user_timeout",
                                        "keepalives_idle",
                                        "keepalives_interval",
                                        "dbname",
                                        NULL};
    const char *const values[] = {"shinpan", "3", "10000", "5", "2", url, NULL};
    if (!sp_libpq_load(err) || !check_url(url, err))
        return false;
    connection *c = calloc(1, sizeof *c);
    if (!c)
        return sp_fail_memory(err);
    c->handle = sp_pq.connectdbParams(NAMES, values, 1);
    sp_pq.setNoticeProcessor(c->handle, ignore_notice, NULL);
    bool is_open = sp_pq.status(c->handle) == CONNECTION_OK && sp_pq.setnonblocking(c->handle, 1) == 0;
    if (!(is_open ? command(c, SESSION, PATIENCE_MS, err) : fail(c, NULL, err))) {
        disconnect(&c->db);
        return false;
    }
    *out = &c->db;
    return true;
}

const sp_driver sp_postgresql_driver = {
    .migrations = "migrations/postgresql/",
    .plans_by_statistics = true,
    .connect = connect_to,
    .close = disconnect,
    .is_alive = is_alive,
    .prepare = prepare,
    .execute = execute,
    .script = script,
    .find_table = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = $1",
    .begin = begin,
    .commit = commit,
    .rollback = rollback,
    .announce = announce,
    .listen = listen_until,
};

#endif
