/* One connection, and the little that an engine's driver must supply. Parameters are $1, $2 and so on. */
#ifndef SP_STORE_SQL_H
#define SP_STORE_SQL_H

#include "store/admin.h"

enum { SP_SQL_MOST_VALUES = 40 }; /* parameters of a statement, or columns of a row */

/* Statements are prepared once, so a list has a fixed length. A shorter one repeats a value. */
enum { SP_SQL_LISTED = 32 };
#define SP_SQL_IN_LIST                                                                                     \
    "IN ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, " \
    "$22, "                                                                                                \
    "$23, $24, $25, $26, $27, $28, $29, $30, $31, $32)"

typedef enum sp_sql_type { SP_SQL_UNKNOWN, SP_SQL_INTEGER, SP_SQL_TEXT, SP_SQL_BLOB } sp_sql_type;

/* A NULL has zero in `integer` and `bytes`. */
typedef struct sp_value {
    sp_sql_type type;
    bool is_null;
    int64_t integer;
    sp_text bytes;
} sp_value;

static inline sp_value sp_sql_integer(int64_t integer)
{
    return (sp_value){.type = SP_SQL_INTEGER, .integer = integer};
}

/* A NULL string is NULL. */
static inline sp_value sp_sql_string(const char *string)
{
    return (sp_value){.type = SP_SQL_TEXT, .is_null = !string, .bytes = sp_text_of(string)};
}

/* An empty string is NULL too. */
static inline sp_value sp_sql_optional(const char *string)
{
    return sp_sql_string(string && *string ? string : NULL);
}

static inline sp_value sp_sql_blob(const void *bytes, size_t length)
{
    return (sp_value){.type = SP_SQL_BLOB, .bytes = {length ? bytes : "", length}};
}

typedef struct sp_statement {
    const char *sql;
    const sp_value *values;
    size_t count;
} sp_statement;

#define SP_SQL(sql, ...) \
    (&(sp_statement){(sql), (sp_value[]){__VA_ARGS__}, SP_COUNT(((sp_value[]){__VA_ARGS__}))})
#define SP_PLAIN_SQL(sql) (&(sp_statement){(sql), NULL, 0})

/* `columns` last only for the call. */
typedef bool sp_row_reader(void *context, const sp_value *columns, size_t width, sp_error *err);

/* Puts the first column in the int64_t that `context` points to. */
sp_row_reader sp_take_integer;

typedef struct sp_driver sp_driver;

/* A driver's connection starts with this. One thread uses it at a time. */
typedef struct sp_db {
    const sp_driver *driver;
    sp_arena *scratch; /* emptied whenever the connection changes hands */
    char **statements; /* the SQL that has been prepared */
    size_t statement_count;
    bool has_met_damage; /* the database is corrupt, or its files are gone */
} sp_db;

/* Calls fail with SP_E_CONFLICT if a constraint is broken. */
struct sp_driver {
    const char *migrations;   /* their folder */
    bool plans_by_statistics; /* and so may pass over the index that a list needs */

    bool (*connect)(sp_db **out, const char *target, sp_store_mode mode, sp_error *err);
    void (*close)(sp_db *db);
    /* Whether an idle connection is still there. */
    bool (*is_alive)(sp_db *db);

    /* Prepares `statement` as number `db->statement_count`. */
    bool (*prepare)(sp_db *db, const sp_statement *statement, sp_error *err);
    /* With no `read`, the driver may return before the engine has answered; a failure then comes out of a
     * later call, at the latest `commit`. */
    bool (*execute)(sp_db *db, size_t number, const sp_statement *statement, sp_row_reader *read,
                    void *context, sp_error *err);
    /* Several statements, with no parameters and no rows. */
    bool (*script)(sp_db *db, const char *sql, sp_error *err);
    /* A query that has a row if the table $1 exists. */
    const char *find_table;

    /* Starts a transaction that excludes every other writer, in any process. */
    bool (*begin)(sp_db *db, sp_error *err);
    /* Ends it, whatever happens. */
    bool (*commit)(sp_db *db, sp_error *err);
    void (*rollback)(sp_db *db);

    /* The rest may be NULL. */

    /* Looks for damage that the engine would not notice by itself. */
    bool (*inspect)(sp_db *db, sp_inspection depth, sp_error *err);
    /* Housekeeping between transactions. */
    void (*tidy)(sp_db *db);
    /* Removes what is left on disk of overwritten rows. */
    bool (*scrub)(sp_db *db, sp_error *err);
    /* Tells other processes of a change, as sp_watcher has it, once the transaction commits. */
    bool (*announce)(sp_db *db, const char *id, int64_t version, sp_error *err);
    /* Passes on a NULL game and then announcements, until `stop` is readable or the connection fails. */
    void (*listen)(sp_db *db, int stop, sp_watcher *watcher, void *context);
};

extern const sp_driver sp_sqlite_driver, sp_postgresql_driver;

SP_MUST_USE bool sp_db_open(sp_db **out, const char *target, sp_store_mode mode, sp_error *err);
/* NULL is harmless. */
void sp_db_close(sp_db *db);

/* A statement with no rows, inside a transaction. Its failure may come later, as for `execute`. */
SP_MUST_USE bool sp_db_run(sp_db *db, const sp_statement *statement, sp_error *err);
SP_MUST_USE bool sp_db_each_row(sp_db *db, const sp_statement *statement, sp_row_reader *read, void *context,
                                sp_error *err);

/* Harmless if the driver has no `announce`. */
SP_MUST_USE bool sp_db_announce(sp_db *db, const char *id, int64_t version, sp_error *err);

typedef struct sp_rows {
    sp_value *values;
    size_t count, width;
} sp_rows;

/* Copies every row into `arena`, with a NUL after each text and blob. */
SP_MUST_USE bool sp_db_query(sp_rows *out, sp_db *db, sp_arena *arena, const sp_statement *statement,
                             sp_error *err);

static inline const sp_value *sp_row(const sp_rows *rows, size_t index)
{
    return rows->values + index * rows->width;
}

/* Copies a text, cut to fit, or a blob, which is zeros unless it has that size. */
void sp_value_to_string(char *out, size_t size, const sp_value *value);
void sp_value_to_bytes(void *out, size_t size, const sp_value *value);
sp_id sp_value_id(const sp_value *value);

typedef bool sp_db_work(sp_db *db, void *context, sp_error *err);

/* Does `work` between the driver's `begin` and `commit`, or undoes it. */
SP_MUST_USE bool sp_db_transaction(sp_db *db, sp_db_work *work, void *context, sp_error *err);

/* Checks the migrations that have been applied and, unless `mode` is SP_STORE_READ, applies the rest. If it
 * is, fails with SP_E_CONFLICT if any are left. */
SP_MUST_USE bool sp_db_migrate(sp_db *db, sp_store_mode mode, sp_error *err);

#endif
