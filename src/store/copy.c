/* Copies of a whole store. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shinpan/buffer.h"
#include "store/parts.h"

static const char *const STAND_IN_FILES[] = {"copy", "copy-wal", "copy-shm", "copy-lock"};

/* A stepped backup would start again after each write, and a copy of the file would miss the WAL. */
static bool copy_file(const char *from, const char *to, sp_error *err)
{
    sp_db *db = NULL;
    bool copied = sp_db_open(&db, from, SP_STORE_READ, err) &&
                  sp_db_run(db, SP_SQL("VACUUM INTO $1", sp_sql_string(to)), err);
    sp_db_close(db);
    return copied;
}

bool sp_store_back_up(sp_store *store, const char *path, sp_error *err)
{
    return copy_file(store->target, path, err);
}

bool sp_stand_in_make(sp_store *store, sp_error *err)
{
    const char *temporary = getenv("TMPDIR");
    sp_path folder = sp_path_in(temporary && *temporary ? temporary : "/tmp", "shinpan-XXXXXX");
    if (!mkdtemp(folder.text))
        return sp_fail(err, SP_E_SYSTEM, "the store has an older schema, and a copy cannot be made in %s: %s",
                       folder.text, strerror(errno));
    store->stand_in_folder = folder;
    store->stand_in = sp_path_in(folder.text, STAND_IN_FILES[0]);
    sp_db *db = NULL;
    bool made = copy_file(store->target, store->stand_in.text, err) &&
                sp_db_open(&db, store->stand_in.text, SP_STORE_WRITE, err) &&
                sp_db_migrate(db, SP_STORE_WRITE, err);
    sp_db_close(db);
    return made;
}

void sp_stand_in_remove(const sp_store *store)
{
    if (!store->stand_in.text[0])
        return;
    for (size_t i = 0; i < SP_COUNT(STAND_IN_FILES); i++)
        unlink(sp_path_in(store->stand_in_folder.text, STAND_IN_FILES[i]).text);
    rmdir(store->stand_in_folder.text);
}

/* Each after those that it refers to. Both engines' migrations give the columns in the same order. */
static const char *const TABLES[] = {
    "setting",     "api_key",        "signing_key",     "game",
    "game_event",  "ruling",         "game_personal",   "ruling_personal",
    "game_player", "retry",          "heartbeat",       "game_incomplete",
    "seat_token",  "feed",           "feed_block",      "ruling_summary",
    "ruling_tag",  "ruling_pairing", "ruling_conflict",
};

typedef struct transfer {
    sp_store *source;
    sp_db *to;
    const char *table;
} transfer;

static bool insert_row(void *context, const sp_value *columns, size_t width, sp_error *err)
{
    const transfer *copy = context;
    sp_buf sql = {0};
    sp_buf_format(&sql, "INSERT INTO %s VALUES ($1", copy->table);
    for (size_t i = 2; i <= width; i++)
        sp_buf_format(&sql, ", $%zu", i);
    sp_buf_add_char(&sql, ')');
    bool sent = sql.failed ? sp_fail_memory(err)
                           : sp_db_run(copy->to, &(sp_statement){sql.data, columns, width}, err);
    sp_buf_free(&sql);
    return sent;
}

static bool copy_tables(sp_db *from, void *context, sp_error *err)
{
    transfer *copy = context;
    if (!from->driver->script(from, "BEGIN", err))
        return false;
    bool copied = true;
    for (size_t i = 0; copied && i < SP_COUNT(TABLES); i++) {
        char sql[64];
        copy->table = TABLES[i];
        snprintf(sql, sizeof sql, "SELECT * FROM %s ORDER BY 1", TABLES[i]);
        copied = sp_db_each_row(from, SP_PLAIN_SQL(sql), insert_row, copy, err);
    }
    sp_error ignored;
    from->driver->script(from, "ROLLBACK", &ignored);
    return copied;
}

static bool fill(sp_db *to, void *source, sp_error *err)
{
    sp_rows rows;
    return sp_db_query(&rows, to, to->scratch, SP_PLAIN_SQL("SELECT name FROM setting"), err) &&
           (!rows.count ||
            sp_fail(err, SP_E_CONFLICT, "the database already holds a store; use an empty one")) &&
           sp_store_read(source, copy_tables, &(transfer){source, to, NULL}, err);
}

bool sp_store_copy(sp_store *to, sp_store *from, sp_error *err)
{
    return sp_store_write(to, fill, from, err);
}
