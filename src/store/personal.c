/* Personal data. It is encrypted under a key that the database never sees, because PostgreSQL
 * keeps old rows in its WAL and archives, where no statement can reach them. */
#include <sodium.h>
#include <string.h>

#include "store/parts.h"

/* A sealed value is a version byte, a nonce, and XChaCha20-Poly1305 of the bytes with their place as
 * associated data, so that it cannot be moved. An erased one is all zeros. The bytes of `players` are FIELDS
 * strings, each ended by a NUL, and then any padding. */
enum {
    VERSION = 1,
    NONCE = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    OVERHEAD = 1 + NONCE + crypto_aead_xchacha20poly1305_ietf_ABYTES,
    FIELDS = 7,
    LABELS = 4,
};

typedef struct personal_sql {
    const char *insert, *players, *original;
} personal_sql;

#define NUMBER_OF(table, number) "(SELECT " number " FROM " table " WHERE id = $1)"
#define PERSONAL_SQL(table, number)                                                                   \
    {                                                                                                 \
        .insert = "INSERT INTO " table "_personal VALUES (" NUMBER_OF(table, number) ", $2, $3)",     \
        .players = "SELECT players FROM " table "_personal WHERE number = " NUMBER_OF(table, number), \
        .original = "SELECT s.id, p.original FROM " table " s, " table "_personal p "                 \
                    "WHERE s." number " = $1 AND p.number = $1",                                      \
    }

static const personal_sql SQL[] = {
    [SP_STORED_RULING] = PERSONAL_SQL("ruling", "sequence"),
    [SP_STORED_GAME] = PERSONAL_SQL("game", "number"),
};

void sp_store_unlock(sp_store *store, const sp_digest *secret)
{
    crypto_kdf_derive_from_key(store->cipher_key.bytes, sizeof(sp_digest), 1, "personal", secret->bytes);
    crypto_kdf_derive_from_key(store->label_key.bytes, sizeof(sp_digest), 2, "personal", secret->bytes);
    store->is_unlocked = true;
}

bool sp_personal_require_secret(const sp_store *store, sp_error *err)
{
    return store->is_unlocked || sp_fail(err, SP_E_SYSTEM, "personal data needs the store's secret key");
}

sp_label sp_label_of(const sp_store *store, sp_text text)
{
    sp_label label;
    crypto_generichash(label.bytes, sizeof label, (const uint8_t *)text.data, text.length,
                       store->label_key.bytes, sizeof store->label_key);
    return label;
}

typedef struct place {
    char text[64];
} place;

static place place_of(const sp_id *id, const char *column)
{
    place where;
    _Static_assert(sizeof where > sizeof *id + sizeof "original", "a place has room");
    sp_text name = sp_text_of(id->text);
    stpcpy(stpcpy(mempcpy(where.text, name.data, name.length), "/"), column);
    return where;
}

static bool seal(sp_value *out, const sp_store *store, sp_arena *arena, place where, sp_text plain,
                 sp_error *err)
{
    *out = sp_sql_blob(NULL, 0);
    if (!plain.length)
        return true;
    uint8_t *sealed = sp_arena_reserve(arena, plain.length + OVERHEAD, 1);
    if (!sealed)
        return sp_fail_memory(err);
    sealed[0] = VERSION;
    randombytes_buf(sealed + 1, NONCE);
    crypto_aead_xchacha20poly1305_ietf_encrypt(sealed + 1 + NONCE, NULL, (const uint8_t *)plain.data,
                                               plain.length, (const uint8_t *)where.text, strlen(where.text),
                                               NULL, sealed + 1, store->cipher_key.bytes);
    *out = sp_sql_blob(sealed, plain.length + OVERHEAD);
    return true;
}

static bool unseal(sp_text *out, const sp_store *store, sp_arena *arena, place where, sp_text sealed,
                   sp_error *err)
{
    *out = (sp_text){0};
    const uint8_t *bytes = (const uint8_t *)sealed.data;
    if (!store->is_unlocked || sealed.length < OVERHEAD || bytes[0] == 0)
        return true;
    size_t length = sealed.length - OVERHEAD;
    char *plain = sp_arena_alloc(arena, length + 1, 1);
    if (!plain)
        return sp_fail_memory(err);
    if (bytes[0] != VERSION ||
        crypto_aead_xchacha20poly1305_ietf_decrypt(
            (uint8_t *)plain, NULL, NULL, bytes + 1 + NONCE, sealed.length - 1 - NONCE,
            (const uint8_t *)where.text, strlen(where.text), bytes + 1, store->cipher_key.bytes) != 0)
        return sp_fail(err, SP_E_NOT_VERIFIED, "the stored %s has been altered", where.text);
    *out = (sp_text){plain, length};
    return true;
}

typedef struct field_list {
    const char **at[FIELDS];
} field_list;

static field_list fields_of(sp_personal *p)
{
    return (field_list){{&p->black.name, &p->black.id, &p->black.rank, &p->white.name, &p->white.id,
                         &p->white.rank, &p->grounds}};
}

static size_t encoded_length(sp_personal personal)
{
    field_list fields = fields_of(&personal);
    size_t length = FIELDS;
    for (size_t i = 0; i < FIELDS; i++)
        length += sp_text_of(*fields.at[i]).length;
    return length;
}

/* `length` is at least the encoded length. */
static bool seal_players(sp_value *out, const sp_store *store, sp_arena *arena, const sp_id *id,
                         sp_personal personal, size_t length, sp_error *err)
{
    char *plain = sp_arena_alloc(arena, length, 1), *at = plain;
    if (!plain)
        return sp_fail_memory(err);
    field_list fields = fields_of(&personal);
    for (size_t i = 0; i < FIELDS; i++)
        at = stpcpy(at, *fields.at[i] ? *fields.at[i] : "") + 1;
    return seal(out, store, arena, place_of(id, "players"), (sp_text){plain, length}, err);
}

bool sp_personal_reseal(sp_value *out, const sp_store *store, sp_arena *arena, const sp_id *id,
                        const sp_personal *personal, size_t sealed_length, sp_error *err)
{
    return seal_players(out, store, arena, id, *personal,
                        sealed_length > OVERHEAD + FIELDS ? sealed_length - OVERHEAD : FIELDS, err);
}

bool sp_personal_decode_original(sp_text *out, const sp_store *store, sp_arena *arena, const sp_id *id,
                                 const sp_value *original, sp_error *err)
{
    return unseal(out, store, arena, place_of(id, "original"), original->bytes, err);
}

bool sp_personal_decode(sp_personal *out, const sp_store *store, sp_arena *arena, const sp_id *id,
                        const sp_value *players, sp_error *err)
{
    sp_text plain;
    *out = (sp_personal){.is_damaged =
                             !unseal(&plain, store, arena, place_of(id, "players"), players->bytes, err)};
    if (out->is_damaged)
        return err->code == SP_E_NOT_VERIFIED;
    field_list fields = fields_of(out);
    for (size_t i = 0, at = 0; i < FIELDS && at < plain.length; i++) {
        *fields.at[i] = plain.data[at] ? plain.data + at : NULL;
        at += strlen(plain.data + at) + 1;
    }
    return true;
}

static bool same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

/* The distinct names and ids. Returns how many. */
static size_t list_labels(const char *out[LABELS], const sp_personal *personal)
{
    const char *all[LABELS] = {personal->black.name, personal->black.id, personal->white.name,
                               personal->white.id};
    size_t count = 0;
    for (size_t i = 0; i < LABELS; i++) {
        bool is_new = all[i] && *all[i];
        for (size_t j = 0; j < count; j++)
            is_new = is_new && !same(all[i], out[j]);
        if (is_new)
            out[count++] = all[i];
    }
    return count;
}

bool sp_personal_write(sp_store *store, sp_db *db, sp_arena *arena, sp_stored_kind kind, const sp_id *id,
                       const sp_personal *personal, sp_error *err)
{
    size_t length = encoded_length(*personal);
    if (length == FIELDS && !personal->original.length)
        return true;
    sp_value players, original;
    if (!sp_personal_require_secret(store, err) ||
        !seal_players(&players, store, arena, id, *personal, length, err) ||
        !seal(&original, store, arena, place_of(id, "original"), personal->original, err) ||
        !sp_db_run(db, SP_SQL(SQL[kind].insert, sp_sql_string(id->text), players, original), err))
        return false;
    static const char LABEL[] =
        "INSERT INTO game_player (label, number) VALUES ($2, " NUMBER_OF("game", "number") ")";
    const char *names[LABELS];
    for (size_t count = kind == SP_STORED_GAME ? list_labels(names, personal) : 0; count--;) {
        sp_label label = sp_label_of(store, sp_text_of(names[count]));
        if (!sp_db_run(db, SP_SQL(LABEL, sp_sql_string(id->text), sp_sql_blob(&label, sizeof label)), err))
            return false;
    }
    return true;
}

bool sp_person_is_called(const sp_person *person, const char *label)
{
    return same(person->name, label) || same(person->id, label);
}

bool sp_personal_seat(const sp_store *store, sp_db *db, const sp_id *id, const sp_personal *personal,
                      sp_error *err)
{
    static const char SEAT[] =
        "UPDATE game_player SET seats = $3 WHERE label = $2 AND number = " NUMBER_OF("game", "number");
    const char *names[LABELS];
    for (size_t count = list_labels(names, personal); count--;) {
        sp_label label = sp_label_of(store, sp_text_of(names[count]));
        int seats = sp_person_is_called(&personal->black, names[count]) +
                    2 * sp_person_is_called(&personal->white, names[count]);
        if (!sp_db_run(db,
                       SP_SQL(SEAT, sp_sql_string(id->text), sp_sql_blob(&label, sizeof label),
                              sp_sql_integer(seats)),
                       err))
            return false;
    }
    return true;
}

static bool is_same_person(const sp_person *a, const sp_person *b)
{
    return same(a->name, b->name) || same(a->id, b->id);
}

static void complete(sp_person *person, const sp_person *earlier)
{
    *person = (sp_person){person->name ? person->name : earlier->name, person->id ? person->id : earlier->id,
                          person->rank ? person->rank : earlier->rank};
}

void sp_personal_complete(sp_personal *personal, const sp_personal *earlier)
{
    bool has_swapped = (is_same_person(&personal->black, &earlier->white) ||
                        is_same_person(&personal->white, &earlier->black)) &&
                       !is_same_person(&personal->black, &earlier->black) &&
                       !is_same_person(&personal->white, &earlier->white);
    complete(&personal->black, has_swapped ? &earlier->white : &earlier->black);
    complete(&personal->white, has_swapped ? &earlier->black : &earlier->white);
}

bool sp_personal_inherit(sp_personal *personal, sp_store *store, sp_db *db, sp_arena *arena,
                         sp_stored_kind kind, const sp_id *id, sp_error *err)
{
    sp_rows rows;
    sp_personal source = {0};
    if (!sp_db_query(&rows, db, arena, SP_SQL(SQL[kind].players, sp_sql_string(id->text)), err) ||
        (rows.count && !sp_personal_decode(&source, store, arena, id, rows.values, err)))
        return false;
    sp_personal_complete(personal, &source);
    return true;
}

bool sp_store_read_original(sp_text *out, sp_store *store, sp_arena *arena, sp_stored_kind kind,
                            int64_t number, sp_error *err)
{
    sp_rows rows;
    *out = (sp_text){0};
    if (!sp_store_query(&rows, store, arena, SP_SQL(SQL[kind].original, sp_sql_integer(number)), err))
        return false;
    if (!rows.count)
        return true;
    sp_id id = sp_value_id(&rows.values[0]);
    return sp_personal_decode_original(out, store, arena, &id, &rows.values[1], err);
}
