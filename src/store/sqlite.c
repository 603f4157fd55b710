/* The SQLite driver. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shinpan/buffer.h"
#include "store/sql.h"

enum {
    BUSY_MS = 5000,
    RESET_WAIT_MS = 100, /* for readers to leave the WAL; writes wait meanwhile */
    SCRUB_WAIT_MS = 20,  /* the same, for each of an erasure's tries */
    /* 64 MB. Writes wait for a checkpoint, but moves keep changing the same pages, so a late one takes no
       longer. */
    CHECKPOINT_PAGES = 16000,
    SMALL_FILE_BYTES = 256 << 20, /* whose pages take well under a second to walk */
    RESET_PAGES = 2 * CHECKPOINT_PAGES,
};

typedef struct connection {
    sp_db db;
    sqlite3 *handle;
    sqlite3_stmt **prepared;
    /* SQLite up to 3.51.2 can corrupt a file when one connection checkpoints while another commits, and the
     * command line writes beside the server. So writers lock this file around both. */
    int write_lock;
    int wal_pages, next_reset;
} connection;

static bool fail_damaged(connection *c, const char *finding, sp_error *err)
{
    c->db.has_met_damage = true;
    return sp_fail(err, SP_E_STORE_UNAVAILABLE, "the database is damaged (%.200s); restore a backup",
                   finding);
}

static bool fail(connection *c, sp_error *err)
{
    int code = sqlite3_errcode(c->handle) & 0xff;
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        return fail_damaged(c, sqlite3_errmsg(c->handle), err);
    if (code == SQLITE_FULL)
        return sp_fail(err, SP_E_STORE_FULL, "the database's disk is full; make room and try again");
    bool passes = code == SQLITE_BUSY || code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    return sp_fail(err,
                   code == SQLITE_CONSTRAINT ? SP_E_CONFLICT
                   : code == SQLITE_NOMEM    ? SP_E_NO_MEMORY
                   : passes                  ? SP_E_STORE_UNAVAILABLE
                                             : SP_E_SYSTEM,
                   "SQLite: %s", sqlite3_errmsg(c->handle));
}

static bool script(sp_db *db, const char *sql, sp_error *err)
{
    connection *c = (connection *)db;
    return sqlite3_exec(c->handle, sql, NULL, NULL, NULL) == SQLITE_OK || fail(c, err);
}

static bool prepare(sp_db *db, const sp_statement *statement, sp_error *err)
{
    connection *c = (connection *)db;
    sqlite3_stmt **prepared = reallocarray(c->prepared, db->statement_count + 1, sizeof(sqlite3_stmt *));
    if (!prepared)
        return sp_fail_memory(err);
    c->prepared = prepared;
    char *sql = sp_arena_copy(db->scratch, sp_text_of(statement->sql));
    if (!sql)
        return sp_fail_memory(err);
    /* SQLite would number `$2` by where it first appears. */
    for (char *at = strchr(sql, '$'); at; at = strchr(at, '$'))
        *at = '?';
    return sqlite3_prepare_v3(c->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &prepared[db->statement_count],
                              NULL) == SQLITE_OK ||
           fail(c, err);
}

static int bind(sqlite3_stmt *prepared, int index, const sp_value *value)
{
    if (value->is_null)
        return sqlite3_bind_null(prepared, index);
    if (value->type == SP_SQL_INTEGER)
        return sqlite3_bind_int64(prepared, index, value->integer);
    if (value->type == SP_SQL_TEXT)
        return sqlite3_bind_text(prepared, index, value->bytes.data, (int)value->bytes.length, SQLITE_STATIC);
    return sqlite3_bind_blob(prepared, index, value->bytes.data, (int)value->bytes.length, SQLITE_STATIC);
}

static sp_value column(sqlite3_stmt *prepared, int index)
{
    sqlite3_value *held = sqlite3_column_value(prepared, index); /* safe, since no other thread is here */
    int type = sqlite3_value_type(held);
    if (type == SQLITE_NULL)
        return (sp_value){.is_null = true};
    if (type == SQLITE_INTEGER)
        return sp_sql_integer(sqlite3_value_int64(held));
    const void *bytes = sqlite3_value_blob(held);
    sp_value value = sp_sql_blob(bytes, bytes ? (size_t)sqlite3_value_bytes(held) : 0);
    value.type = type == SQLITE_TEXT ? SP_SQL_TEXT : SP_SQL_BLOB;
    return value;
}

static bool step_through(connection *c, sqlite3_stmt *prepared, sp_row_reader *read, void *context,
                         sp_error *err)
{
    int status;
    while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
        sp_value columns[SP_SQL_MOST_VALUES];
        int width = 0, count = sqlite3_column_count(prepared);
        for (; width < count && width < SP_SQL_MOST_VALUES; width++)
            columns[width] = column(prepared, width);
        if (read && !read(context, columns, (size_t)width, err))
            return false;
    }
    return status == SQLITE_DONE || fail(c, err);
}

static bool execute(sp_db *db, size_t number, const sp_statement *statement, sp_row_reader *read,
                    void *context, sp_error *err)
{
    connection *c = (connection *)db;
    sqlite3_stmt *prepared = c->prepared[number];
    for (int i = 0; i < (int)statement->count && i < sqlite3_bind_parameter_count(prepared); i++)
        if (bind(prepared, i + 1, &statement->values[i]) != SQLITE_OK)
            return fail(c, err);
    bool done = step_through(c, prepared, read, context, err);
    sqlite3_reset(prepared); /* or its snapshot would keep the WAL from ever being reused */
    return done;
}

static void lock_writers(const connection *c, int how)
{
    while (flock(c->write_lock, how) != 0 && errno == EINTR)
        continue;
}

static bool begin(sp_db *db, sp_error *err)
{
    lock_writers((connection *)db, LOCK_EX);
    return sp_db_run(db, SP_PLAIN_SQL("BEGIN IMMEDIATE"), err);
}

static void rollback(sp_db *db)
{
    connection *c = (connection *)db;
    if (!sqlite3_get_autocommit(c->handle)) /* a full disk may have rolled it back already */
        sqlite3_exec(c->handle, "ROLLBACK", NULL, NULL, NULL);
    lock_writers(c, LOCK_UN);
}

/* Writes to a file that has been deleted succeed, and are lost when it is closed. */
static bool check_files(connection *c, sp_error *err)
{
    int has_moved = 0;
    sqlite3_file_control(c->handle, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    bool lacks_wal =
        c->wal_pages && access(sqlite3_filename_wal(sqlite3_db_filename(c->handle, "main")), F_OK) != 0;
    return !(has_moved || lacks_wal) ||
           fail_damaged(c, "its files were deleted or replaced while in use", err);
}

static bool take_finding(void *context, const sp_value *row, size_t width, sp_error *err)
{
    (void)width;
    char finding[200];
    sp_value_to_string(finding, sizeof finding, row);
    const char *last_line = strrchr(finding, '\n');
    return strcmp(finding, "ok") == 0 || fail_damaged(context, last_line ? last_line + 1 : finding, err);
}

static bool inspect(sp_db *db, sp_inspection depth, sp_error *err)
{
    struct stat file;
    connection *c = (connection *)db;
    bool is_small =
        stat(sqlite3_db_filename(c->handle, "main"), &file) == 0 && file.st_size <= SMALL_FILE_BYTES;
    if (!check_files(c, err))
        return false;
    if (depth == SP_INSPECT_ALL)
        return sp_db_each_row(db, SP_PLAIN_SQL("PRAGMA integrity_check(1)"), take_finding, c, err);
    return depth == SP_INSPECT_FILES || !is_small ||
           sp_db_each_row(db, SP_PLAIN_SQL("PRAGMA quick_check(1)"), take_finding, c, err);
}

static bool commit(sp_db *db, sp_error *err)
{
    bool committed = sp_db_run(db, SP_PLAIN_SQL("COMMIT"), err) && check_files((connection *)db, err);
    rollback(db);
    return committed;
}

static int checkpoint(connection *c, int mode, int wait_ms)
{
    lock_writers(c, LOCK_EX);
    sqlite3_busy_timeout(c->handle, wait_ms);
    int status = sqlite3_wal_checkpoint_v2(c->handle, NULL, mode, NULL, NULL);
    sqlite3_busy_timeout(c->handle, BUSY_MS);
    lock_writers(c, LOCK_UN);
    return status;
}

/* Replaces SQLite's own checkpoints, which would run before the replies go. */
static int note_wal_size(void *context, sqlite3 *handle, const char *name, int pages)
{
    (void)handle, (void)name;
    ((connection *)context)->wal_pages = pages;
    return SQLITE_OK;
}

static void tidy(sp_db *db)
{
    connection *c = (connection *)db;
    if (c->wal_pages < CHECKPOINT_PAGES) {
        c->next_reset = RESET_PAGES;
    } else if (c->wal_pages < c->next_reset) {
        checkpoint(c, SQLITE_CHECKPOINT_PASSIVE, 0);
    } else {
        /* Overlapping readers keep the WAL from starting over, so wait for them; but a backup reads for long,
         * so do not wait after every commit. */
        checkpoint(c, SQLITE_CHECKPOINT_RESTART, RESET_WAIT_MS);
        c->next_reset = c->wal_pages + CHECKPOINT_PAGES;
    }
}

static bool scrub(sp_db *db, sp_error *err)
{
    connection *c = (connection *)db;
    int status = checkpoint(c, SQLITE_CHECKPOINT_TRUNCATE, SCRUB_WAIT_MS);
    if (status == SQLITE_BUSY)
        return sp_fail(err, SP_E_BUSY,
                       "a backup is still reading the old data; repeat this when it has ended");
    return status == SQLITE_OK || fail(c, err);
}

static bool is_alive(sp_db *db)
{
    (void)db;
    return true;
}

static void disconnect(sp_db *db)
{
    connection *c = (connection *)db;
    for (size_t i = 0; i < db->statement_count; i++)
        sqlite3_finalize(c->prepared[i]);
    sqlite3_close(c->handle);
    if (c->write_lock >= 0)
        close(c->write_lock);
    free(c->prepared);
    free(c);
}

static int read_flag(void *context, int width, char **values, char **names)
{
    (void)names;
    *(bool *)context = width == 1 && values[0] && strcmp(values[0], "1") == 0;
    return 0;
}

/* A pragma that cannot take effect is ignored without an error, so they are read back. */
static bool set_up_writer(connection *c, const char *path, sp_error *err)
{
    static const char SET[] =
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        "PRAGMA recursive_triggers = ON; PRAGMA secure_delete = ON;"
        "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16384;"
        "PRAGMA journal_size_limit = 70000000";
    static const char CHECK[] =
        "SELECT journal_mode = 'wal' AND synchronous = 2 AND foreign_keys AND recursive_triggers AND "
        "secure_delete "
        "FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys, pragma_recursive_triggers, "
        "pragma_secure_delete";
    char lock_path[PATH_MAX];
    sqlite3_snprintf(sizeof lock_path, lock_path, "%s-lock", path);
    c->write_lock = open(lock_path, O_RDONLY | O_CREAT | O_CLOEXEC, 0644);
    if (c->write_lock < 0)
        return sp_fail(err, SP_E_SYSTEM, "cannot open %s: %s", lock_path, strerror(errno));
    bool took_effect = false;
    lock_writers(c, LOCK_EX);
    bool set = script(&c->db, SET, err) &&
               (sqlite3_exec(c->handle, CHECK, read_flag, &took_effect, NULL) == SQLITE_OK || fail(c, err));
    lock_writers(c, LOCK_UN);
    sqlite3_wal_hook(c->handle, note_wal_size, c);
    return set &&
           (took_effect || sp_fail(err, SP_E_SYSTEM, "%s cannot have a WAL; keep it on a local disk", path));
}

/* Reading a WAL database makes files beside it. On read-only media with no WAL, nothing can change it. */
static bool is_immutable(const char *path)
{
    char other[PATH_MAX];
    sqlite3_snprintf(sizeof other, other, "%s-wal", path);
    return access(other, F_OK) != 0 && access(dirname(other), W_OK) != 0;
}

static int open_file(connection *c, const char *path, sp_store_mode mode)
{
    sp_buf uri = {0};
    sp_buf_add_string(&uri, "file:");
    for (const char *at = path; *at; at++)
        sp_buf_format(&uri, "%%%02X", (unsigned char)*at);
    if (mode == SP_STORE_READ && is_immutable(path))
        sp_buf_add_string(&uri, "?immutable=1");
    int flags = mode == SP_STORE_READ ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
    int status = uri.failed ? SQLITE_NOMEM
                            : sqlite3_open_v2(uri.data, &c->handle,
                                              flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
    sp_buf_free(&uri);
    return status;
}

/* SQLite would make the file readable by all. Only a new file is opened here, since closing any descriptor of
 * a database drops the locks that this process has on it. */
static void create_privately(const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0)
        close(file);
}

/* See migration 0003. */
static void with_bit(sqlite3_context *call, int count, sqlite3_value **values)
{
    (void)count;
    const void *old = sqlite3_value_blob(values[0]);
    int had = sqlite3_value_bytes(values[0]), index = sqlite3_value_int(values[1]);
    int length = index / 8 < had ? had : index / 8 + 1;
    uint8_t *bits = index < 0 ? NULL : calloc((size_t)length, 1);
    if (!bits) {
        sqlite3_result_error_code(call, index < 0 ? SQLITE_RANGE : SQLITE_NOMEM);
        return;
    }
    if (had)
        memcpy(bits, old, (size_t)had);
    unsigned bit = 1U << (unsigned)(index % 8);
    bits[index / 8] =
        (uint8_t)(sqlite3_value_int(values[2]) ? bits[index / 8] | bit : bits[index / 8] & ~bit);
    sqlite3_result_blob(call, bits, length, free);
}

static bool set_up(connection *c, const char *path, sp_store_mode mode, sp_error *err)
{
    if (mode == SP_STORE_CREATE)
        create_privately(path);
    if (open_file(c, path, mode) != SQLITE_OK)
        return sp_fail(err, SP_E_STORE_UNAVAILABLE, "cannot open %s: %s", path,
                       strerror(sqlite3_system_errno(c->handle)));
    sqlite3_busy_timeout(c->handle, BUSY_MS);
    /* Otherwise a misspelt "column" is read as a string. */
    sqlite3_db_config(c->handle, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_db_config(c->handle, SQLITE_DBCONFIG_DQS_DDL, 0, NULL);
    return (sqlite3_create_function(c->handle, "with_bit", 3, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                                    with_bit, NULL, NULL) == SQLITE_OK ||
            fail(c, err)) &&
           (mode == SP_STORE_READ || set_up_writer(c, path, err));
}

/* To count its memory, SQLite takes one lock around every allocation of every thread. */
static void stop_counting_memory(void)
{
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

static bool connect(sp_db **out, const char *path, sp_store_mode mode, sp_error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, stop_counting_memory);
    connection *c = calloc(1, sizeof *c);
    if (!c)
        return sp_fail_memory(err);
    c->write_lock = -1;
    if (!set_up(c, path, mode, err)) {
        disconnect(&c->db);
        return false;
    }
    *out = &c->db;
    return true;
}

const sp_driver sp_sqlite_driver = {
    .migrations = "migrations/sqlite/",
    .connect = connect,
    .close = disconnect,
    .is_alive = is_alive,
    .prepare = prepare,
    .execute = execute,
    .script = script,
    .find_table = "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = $1",
    .begin = begin,
    .commit = commit,
    .rollback = rollback,
    .inspect = inspect,
    .tidy = tidy,
    .scrub = scrub,
};
