#include "store/sql.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void sp_db_close(sp_db *db)
{
    if (!db)
        return;
    sp_db common = *db;
    db->driver->close(db);
    for (size_t i = 0; i < common.statement_count; i++)
        free(common.statements[i]);
    free(common.statements);
    sp_arena_free(common.scratch);
}

static bool find_prepared(size_t *number, sp_db *db, const sp_statement *statement, sp_error *err)
{
    for (*number = 0; *number < db->statement_count; ++*number)
        if (strcmp(db->statements[*number], statement->sql) == 0)
            return true;
    char **statements = reallocarray(db->statements, *number + 1, sizeof *statements);
    if (!statements)
        return sp_fail_memory(err);
    db->statements = statements;
    char *sql = strdup(statement->sql);
    if (!sql)
        return sp_fail_memory(err);
    if (!db->driver->prepare(db, statement, err)) {
        free(sql);
        return false;
    }
    statements[db->statement_count++] = sql;
    return true;
}

bool sp_db_each_row(sp_db *db, const sp_statement *statement, sp_row_reader *read, void *context,
                    sp_error *err)
{
    size_t number;
    return find_prepared(&number, db, statement, err) &&
           db->driver->execute(db, number, statement, read, context, err);
}

bool sp_db_run(sp_db *db, const sp_statement *statement, sp_error *err)
{
    return sp_db_each_row(db, statement, NULL, NULL, err);
}

bool sp_db_announce(sp_db *db, const char *id, int64_t version, sp_error *err)
{
    return !db->driver->announce || db->driver->announce(db, id, version, err);
}

bool sp_take_integer(void *context, const sp_value *columns, size_t width, sp_error *err)
{
    (void)width, (void)err;
    *(int64_t *)context = columns[0].integer;
    return true;
}

typedef struct collector {
    sp_rows *rows;
    sp_arena *arena;
} collector;

static bool collect_row(void *context, const sp_value *columns, size_t width, sp_error *err)
{
    const collector *into = context;
    sp_rows *rows = into->rows;
    sp_value *values = sp_arena_grow(into->arena, rows->values, rows->count, width * sizeof *values);
    if (!values)
        return sp_fail_memory(err);
    sp_value *row = values + rows->count * width;
    *rows = (sp_rows){values, rows->count + 1, width};
    for (size_t i = 0; i < width; i++) {
        row[i] = columns[i];
        if (!columns[i].bytes.data)
            continue;
        row[i].bytes.data = sp_arena_copy(into->arena, columns[i].bytes);
        if (!row[i].bytes.data)
            return sp_fail_memory(err);
    }
    return true;
}

bool sp_db_query(sp_rows *out, sp_db *db, sp_arena *arena, const sp_statement *statement, sp_error *err)
{
    *out = (sp_rows){0};
    return sp_db_each_row(db, statement, collect_row, &(collector){out, arena}, err);
}

void sp_value_to_string(char *out, size_t size, const sp_value *value)
{
    size_t length = value->bytes.length < size ? value->bytes.length : size - 1;
    if (length)
        memcpy(out, value->bytes.data, length);
    out[length] = '\0';
}

void sp_value_to_bytes(void *out, size_t size, const sp_value *value)
{
    if (value->bytes.length == size)
        memcpy(out, value->bytes.data, size);
    else
        memset(out, 0, size);
}

sp_id sp_value_id(const sp_value *value)
{
    sp_id id = {{0}};
    sp_value_to_string(id.text, sizeof id.text, value);
    return id;
}

bool sp_db_transaction(sp_db *db, sp_db_work *work, void *context, sp_error *err)
{
    if (db->driver->begin(db, err) && work(db, context, err))
        return db->driver->commit(db, err);
    db->driver->rollback(db);
    return false;
}
