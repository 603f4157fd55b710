/* Access keys, signing keys, and the founding of a store with the first of each. */
#include "store/parts.h"

#define KEY_COLUMNS \
    "SELECT id, hash, role, name, created_at, revoked_at, replaces, coalesce(owner, id) FROM api_key"

static bool take_key(void *context, const sp_value *row, size_t width, sp_error *err)
{
    (void)width, (void)err;
    sp_key_row *key = context;
    *key = (sp_key_row){.id = sp_value_id(&row[0]),
                        .created_at = row[4].integer,
                        .revoked_at = row[5].integer,
                        .replaces = sp_value_id(&row[6]),
                        .owner = sp_value_id(&row[7])};
    sp_value_to_bytes(&key->hash, sizeof key->hash, &row[1]);
    sp_value_to_string(key->role, sizeof key->role, &row[2]);
    sp_value_to_string(key->name, sizeof key->name, &row[3]);
    return true;
}

bool sp_store_read_key(sp_key_row *out, sp_store *store, const char *id, sp_error *err)
{
    *out = (sp_key_row){0};
    /* The id is not quoted, since the whole key may have been typed in its place. */
    return sp_store_each_row(store, SP_SQL(KEY_COLUMNS " WHERE id = $1", sp_sql_string(id)), take_key, out,
                             err) &&
           (out->id.text[0] ||
            sp_fail(err, SP_E_NOT_FOUND, "there is no key with that id; list the keys to find it"));
}

bool sp_store_list_keys(sp_key_row **out, size_t *count, sp_store *store, sp_arena *arena, sp_error *err)
{
    sp_rows rows;
    if (!sp_store_query(&rows, store, arena, SP_PLAIN_SQL(KEY_COLUMNS " ORDER BY created_at, id"), err))
        return false;
    *count = rows.count;
    *out = SP_NEW(arena, sp_key_row, rows.count + 1);
    for (size_t i = 0; *out && i < rows.count; i++)
        take_key(&(*out)[i], sp_row(&rows, i), rows.width, err);
    return *out || sp_fail_memory(err);
}

bool sp_key_insert(sp_db *db, const sp_key_row *key, sp_error *err)
{
    return sp_db_run(db,
                     SP_SQL("INSERT INTO api_key VALUES ($1, $2, $3, $4, $5, NULL, $6, $7)",
                            sp_sql_string(key->id.text), sp_sql_blob(&key->hash, sizeof key->hash),
                            sp_sql_string(key->role), sp_sql_optional(key->name),
                            sp_sql_integer(key->created_at), sp_sql_optional(key->replaces.text),
                            sp_sql_optional(key->owner.text)),
                     err);
}

static bool run_statement(sp_db *db, void *statement, sp_error *err)
{
    return sp_db_run(db, statement, err);
}

bool sp_store_revoke_key(sp_store *store, const char *id, int64_t at, sp_error *err)
{
    sp_key_row key;
    return sp_store_read_key(&key, store, id, err) &&
           sp_store_write(store, run_statement,
                          SP_SQL("UPDATE api_key SET revoked_at = $2 WHERE id = $1 AND revoked_at IS NULL",
                                 sp_sql_string(id), sp_sql_integer(at)),
                          err);
}

bool sp_store_list_signers(sp_signer_row **out, size_t *count, sp_store *store, sp_arena *arena,
                           sp_error *err)
{
    sp_rows rows;
    if (!sp_store_query(
            &rows, store, arena,
            SP_PLAIN_SQL("SELECT kid, verifying_key, first_sequence FROM signing_key ORDER BY number"), err))
        return false;
    if (!rows.count)
        return sp_fail(err, SP_E_NOT_FOUND, "the store has not been set up; start `shinpan serve` on it");
    *count = rows.count;
    *out = SP_NEW(arena, sp_signer_row, rows.count);
    for (size_t i = 0; *out && i < rows.count; i++) {
        sp_signer_row *signer = &(*out)[i];
        const sp_value *row = sp_row(&rows, i);
        sp_value_to_string(signer->kid, sizeof signer->kid, &row[0]);
        sp_value_to_bytes(signer->public_key, sizeof signer->public_key, &row[1]);
        signer->first_sequence = row[2].integer;
    }
    return *out || sp_fail_memory(err);
}

static bool insert_signer(sp_db *db, void *context, sp_error *err)
{
    static const char SQL[] =
        "INSERT INTO signing_key VALUES ((SELECT coalesce(max(number), 0) + 1 FROM signing_key), $1, $2, "
        "(SELECT coalesce(max(sequence), 0) + 1 FROM ruling)) RETURNING first_sequence";
    sp_signer_row *signer = context;
    sp_rows rows;
    if (!sp_db_query(&rows, db, db->scratch,
                     SP_SQL(SQL, sp_sql_string(signer->kid),
                            sp_sql_blob(signer->public_key, sizeof signer->public_key)),
                     err))
        return false;
    signer->first_sequence = rows.values[0].integer;
    return true;
}

/* Every restore that is noticed comes this way. */
static bool insert_later_signer(sp_db *db, void *signer, sp_error *err)
{
    return insert_signer(db, signer, err) && sp_feed_leave_gap(db, err);
}

bool sp_store_add_signer(sp_store *store, sp_signer_row *signer, sp_error *err)
{
    return sp_store_write(store, insert_later_signer, signer, err);
}

typedef struct founder {
    bool (*found)(sp_founding *out, void *context, sp_error *err);
    void *context;
} founder;

static const char SECRET_CHECK[] = "SELECT value FROM setting WHERE name = 'secret_check'";

static bool found_once(sp_db *db, void *context, sp_error *err)
{
    const founder *by = context;
    sp_rows rows;
    if (!sp_db_query(&rows, db, db->scratch, SP_PLAIN_SQL(SECRET_CHECK), err))
        return false;
    sp_founding first;
    return rows.count || (by->found(&first, by->context, err) && sp_key_insert(db, &first.admin, err) &&
                          insert_signer(db, &first.signer, err) &&
                          sp_db_run(db,
                                    SP_SQL("INSERT INTO setting VALUES ('secret_check', $1)",
                                           sp_sql_blob(&first.secret_check, sizeof first.secret_check)),
                                    err));
}

bool sp_store_found(sp_store *store, bool (*found)(sp_founding *out, void *context, sp_error *err),
                    void *context, sp_error *err)
{
    return sp_store_write(store, found_once, &(founder){found, context}, err);
}

static bool take_digest(void *context, const sp_value *row, size_t width, sp_error *err)
{
    (void)width, (void)err;
    sp_value_to_bytes(context, sizeof(sp_digest), row);
    return true;
}

bool sp_store_read_secret_check(sp_digest *out, sp_store *store, sp_error *err)
{
    *out = (sp_digest){{0}};
    return sp_store_each_row(store, SP_PLAIN_SQL(SECRET_CHECK), take_digest, out, err);
}

bool sp_store_last_sequence(int64_t *out, sp_store *store, sp_error *err)
{
    return sp_store_each_row(store, SP_PLAIN_SQL("SELECT max(sequence) FROM ruling"), sp_take_integer, out,
                             err);
}
