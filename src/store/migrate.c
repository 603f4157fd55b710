/* Applies the numbered files of migrations/ENGINE/, each in its own transaction with its checksum. */
#include <sodium.h>
#include <string.h>

#include "base/embedded.h"
#include "store/sql.h"
#include "system/sha256.h"

static const char CREATE_TABLE[] =
    "CREATE TABLE migration (number bigint PRIMARY KEY, name text NOT NULL, checksum text NOT NULL)";

typedef struct checksum {
    char text[2 * SHA256_DIGEST_SIZE + 1];
} checksum;

static checksum checksum_of(const sp_embedded *file)
{
    uint8_t hash[SHA256_DIGEST_SIZE];
    checksum sum;
    sp_sha256(hash, sp_embedded_text(file));
    sodium_bin2hex(sum.text, sizeof sum.text, hash, sizeof hash);
    return sum;
}

/* This engine's migration `index`, from 0, or NULL past the last. */
static const sp_embedded *migration(const sp_db *db, size_t index)
{
    const char *folder = db->driver->migrations;
    for (const sp_embedded *file = sp_program_files; file->path; file++)
        if (strncmp(file->path, folder, strlen(folder)) == 0 && index-- == 0)
            return file;
    return NULL;
}

static bool count_applied(size_t *out, sp_db *db, sp_error *err)
{
    sp_rows rows;
    if (!sp_db_query(&rows, db, db->scratch, SP_SQL(db->driver->find_table, sp_sql_string("migration")), err))
        return false;
    if (rows.count && !sp_db_query(&rows, db, db->scratch,
                                   SP_PLAIN_SQL("SELECT checksum FROM migration ORDER BY number"), err))
        return false;
    for (size_t i = 0; i < rows.count; i++) {
        const sp_embedded *file = migration(db, i);
        if (!file)
            return sp_fail(
                err, SP_E_SYSTEM,
                "the database has schema %zu, which is newer than this program's %zu; upgrade Shinpan",
                rows.count, i);
        if (!sp_text_is(sp_row(&rows, i)->bytes, checksum_of(file).text))
            return sp_fail(
                err, SP_E_SYSTEM,
                "%s is not the migration that this database was made with; use an unaltered release",
                file->path);
    }
    *out = rows.count;
    return true;
}

/* Counts again under the lock, since another process may have gone first. */
static bool apply_next(sp_db *db, void *context, sp_error *err)
{
    size_t *applied = context;
    if (!count_applied(applied, db, err))
        return false;
    const sp_embedded *file = migration(db, *applied);
    if (!file)
        return true;
    if (*applied == 0 && !db->driver->script(db, CREATE_TABLE, err))
        return false;
    checksum sum = checksum_of(file);
    ++*applied;
    return db->driver->script(db, file->bytes, err) &&
           sp_db_run(db,
                     SP_SQL("INSERT INTO migration VALUES ($1, $2, $3)", sp_sql_integer((int64_t)*applied),
                            sp_sql_string(strrchr(file->path, '/') + 1), sp_sql_string(sum.text)),
                     err);
}

bool sp_db_migrate(sp_db *db, sp_store_mode mode, sp_error *err)
{
    size_t applied;
    if (!count_applied(&applied, db, err))
        return false;
    if (applied == 0 && mode != SP_STORE_CREATE)
        return sp_fail(err, SP_E_NOT_FOUND, "the database holds no Shinpan store");
    if (migration(db, applied) && mode == SP_STORE_READ)
        return sp_fail(err, SP_E_CONFLICT,
                       "the database has an older schema; start `shinpan serve` on it once");
    while (migration(db, applied))
        if (!sp_db_transaction(db, apply_next, &applied, err))
            return false;
    return true;
}
