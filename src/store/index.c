/* Filing a ruling so that it can be found: its summary, its tags, and the rulings that it contradicts. */
#include <string.h>

#include "base/text.h"
#include "store/tags.h"
#include "store/words.h"

#define AT_TAG " WHERE era = $1 AND tag = $2 AND block = $3"

/* $5 is where the bits of a new row start. Rulings get their tags in order, except for being superseded. */
static bool change_tag(sp_db *db, const char *sql, int64_t number, sp_tag tag, sp_error *err)
{
    int64_t start = number - number % (tag.bytes[0] == SP_TAG_SUPERSEDED ? SP_TAG_BLOCK : 64);
    return sp_db_run(db,
                     SP_SQL(sql, sp_sql_integer(number / SP_ERA), sp_tag_value(&tag),
                            sp_sql_integer(number / SP_TAG_BLOCK), sp_sql_integer(number),
                            sp_sql_integer(start), sp_sql_blob(NULL, 0)),
                     err);
}

typedef bool tag_change(sp_db *db, int64_t number, sp_tag tag, sp_error *err);

static bool add_tag(sp_db *db, int64_t number, sp_tag tag, sp_error *err)
{
    return change_tag(db,
                      "INSERT INTO ruling_tag AS t VALUES ($1, $2, $3, $5, with_bit($6, $4 - $5, 1)) "
                      "ON CONFLICT (era, tag, block) DO UPDATE SET bits = with_bit(t.bits, $4 - t.start, 1)",
                      number, tag, err);
}

static bool remove_tag(sp_db *db, int64_t number, sp_tag tag, sp_error *err)
{
    return change_tag(db,
                      "UPDATE ruling_tag SET bits = with_bit(bits, $4 - start, 0)" AT_TAG " AND start <= $4",
                      number, tag, err) &&
           change_tag(db, "DELETE FROM ruling_tag" AT_TAG " AND bits = with_bit($6, 8 * length(bits) - 1, 0)",
                      number, tag, err);
}

static bool tag_person(const sp_store *store, sp_db *db, tag_change *change, int64_t number,
                       const sp_person *person, uint8_t side, sp_error *err)
{
    const char *words = sp_words_of(db->scratch, sp_text_of(person->name));
    if (!words)
        return sp_fail_memory(err);
    const sp_text exact[] = {sp_text_of(person->name), sp_text_of(person->id)};
    for (size_t i = 0; i < SP_COUNT(exact); i++)
        if (exact[i].length &&
            !change(db, number, sp_tag_with(sp_tag_of_person(store, SP_TAG_PLAYER, exact[i]), side), err))
            return false;
    for (sp_text word; (word = sp_take_spaced_word(&words)).length;)
        if (!change(db, number, sp_tag_with(sp_tag_of_person(store, SP_TAG_WORD, word), side), err))
            return false;
    return true;
}

static bool tag_reference(sp_db *db, int64_t number, sp_text reference, sp_error *err)
{
    for (size_t at = 0, depth = 0; at < reference.length && depth < SP_DEEPEST_REFERENCE; at++) {
        if (reference.data[at] != '/')
            continue;
        depth++;
        if (!add_tag(db, number, sp_tag_of_reference((sp_text){reference.data, at + 1}, true), err))
            return false;
    }
    return !reference.length || add_tag(db, number, sp_tag_of_reference(reference, false), err);
}

static bool add_tags(const sp_store *store, sp_db *db, const sp_ruling_row *row, const sp_listing *listing,
                     sp_error *err)
{
    int64_t number = row->sequence;
    return add_tag(db, number, sp_tag_of(SP_TAG_OWNER, sp_text_of(row->owner.text)), err) &&
           (!listing->needs_person ||
            add_tag(db, number, sp_tag_of(SP_TAG_NEEDS_PERSON, (sp_text){0}), err)) &&
           tag_reference(db, number, sp_text_of(row->reference), err) &&
           tag_person(store, db, add_tag, number, &row->personal.black, SP_BLACK_SIDE, err) &&
           tag_person(store, db, add_tag, number, &row->personal.white, SP_WHITE_SIDE, err);
}

/* ---- One result a game ---- */

/* `kind` tells names from ids. Only the last few rulings are compared, in case thousands share all three. */
static bool pair(const sp_store *store, sp_db *db, const sp_ruling_row *row, const sp_listing *listing,
                 char kind, const char *const players[SP_SIDE_COUNT], sp_error *err)
{
    static const char COMPARE[] =
        "INSERT INTO ruling_conflict SELECT $2, p.number, $3, p.owner FROM "
        "(SELECT * FROM ruling_pairing WHERE label = $1 ORDER BY label DESC, number DESC LIMIT 8) p "
        "WHERE p.winner <> $4 OR p.result <> $5 ON CONFLICT DO NOTHING";
    const char *black = players[SP_BLACK_SIDE], *white = players[SP_WHITE_SIDE];
    if (!black || !white || !*black || !*white)
        return true;
    /* The same game with its colours swapped is a contradiction too. */
    bool swaps = strcmp(black, white) > 0;
    const char *game = sp_arena_format(db->scratch, "%c%zu %zu %s%s%s", kind, strlen(row->reference),
                                       strlen(swaps ? white : black), row->reference, swaps ? white : black,
                                       swaps ? black : white);
    const char *winner = sp_arena_format(db->scratch, "%d%s", swaps, listing->winner);
    if (!game || !winner)
        return sp_fail_memory(err);
    sp_label label = sp_label_of(store, sp_text_of(game));
    sp_value values[] = {sp_sql_blob(&label, sizeof label), sp_sql_integer(row->sequence),
                         sp_sql_string(row->owner.text), sp_sql_string(winner),
                         sp_sql_string(listing->result)};
    return sp_db_run(db, &(sp_statement){COMPARE, values, SP_COUNT(values)}, err) &&
           sp_db_run(db,
                     &(sp_statement){"INSERT INTO ruling_pairing VALUES ($1, $2, $3, $4, $5)", values,
                                     SP_COUNT(values)},
                     err);
}

static bool add_pairings(const sp_store *store, sp_db *db, const sp_ruling_row *row,
                         const sp_listing *listing, sp_error *err)
{
    if (!listing->winner || !row->reference || !*row->reference)
        return true;
    const sp_person *black = &row->personal.black, *white = &row->personal.white;
    const char *names[] = {sp_words_of(db->scratch, sp_text_of(black->name)),
                           sp_words_of(db->scratch, sp_text_of(white->name))};
    return ((names[0] && names[1]) || sp_fail_memory(err)) &&
           pair(store, db, row, listing, 'n', names, err) &&
           pair(store, db, row, listing, 'i', (const char *[]){black->id, white->id}, err);
}

static bool remove_pairings(sp_db *db, int64_t number, sp_error *err)
{
    return sp_db_run(db, SP_SQL("DELETE FROM ruling_pairing WHERE number = $1", sp_sql_integer(number)), err);
}

static bool supersede(sp_db *db, const sp_id *id, const sp_id *by, sp_error *err)
{
    sp_rows rows;
    if (!sp_db_query(&rows, db, db->scratch,
                     SP_SQL("SELECT sequence FROM ruling WHERE id = $1", sp_sql_string(id->text)), err))
        return false;
    if (!rows.count)
        return true;
    sp_value number = rows.values[0];
    return add_tag(db, number.integer, sp_tag_of(SP_TAG_SUPERSEDED, (sp_text){0}), err) &&
           sp_db_run(db,
                     SP_SQL("UPDATE ruling_summary SET superseded_by = $2 WHERE number = $1", number,
                            sp_sql_string(by->text)),
                     err) &&
           remove_pairings(db, number.integer, err) &&
           sp_db_run(db, SP_SQL("DELETE FROM ruling_conflict WHERE later = $1", number), err) &&
           sp_db_run(db, SP_SQL("DELETE FROM ruling_conflict WHERE earlier = $1", number), err);
}

bool sp_index_add(sp_stretch *stretch, const sp_store *store, sp_db *db, const sp_ruling_row *row,
                  const sp_listing *listing, sp_error *err)
{
    static const char SUMMARISE[] = "INSERT INTO ruling_summary VALUES ($1, $2, $3, $4, $5, "
                                    "(SELECT players FROM ruling_personal WHERE number = $1), $6)";
    *stretch = (sp_stretch){stretch->number + (row->issued_at < stretch->latest), row->issued_at};
    return sp_db_run(db,
                     SP_SQL(SUMMARISE, sp_sql_integer(row->sequence), sp_sql_string(row->id.text),
                            sp_sql_integer(stretch->number), sp_sql_integer(row->issued_at),
                            sp_sql_blob(listing->cells.data, listing->cells.length),
                            sp_sql_optional(row->superseded_by.text)),
                     err) &&
           (!row->supersedes.text[0] || supersede(db, &row->supersedes, &row->id, err)) &&
           add_tags(store, db, row, listing, err) && add_pairings(store, db, row, listing, err) &&
           ((row->sequence + 1) % SP_ERA || sp_prefixes_add(db, row->sequence / SP_ERA, err));
}

bool sp_index_find_last_conflict(int64_t *out, sp_db *db, sp_error *err)
{
    return sp_db_each_row(db, SP_PLAIN_SQL("SELECT max(later) FROM ruling_conflict"), sp_take_integer, out,
                          err);
}

bool sp_index_forget(const sp_store *store, sp_db *db, int64_t number, const sp_person *person, bool is_white,
                     sp_error *err)
{
    return tag_person(store, db, remove_tag, number, person, is_white ? SP_WHITE_SIDE : SP_BLACK_SIDE, err) &&
           remove_pairings(db, number, err);
}

/* ---- Rulings that an earlier release stored ---- */

typedef struct catching_up {
    const sp_store *store;
    sp_lister *list;
    sp_arena *arena;
    bool is_done;
} catching_up;

/* Starts from what is stored, under the lock, since other servers may be doing the same. */
static bool index_some(sp_db *db, void *context, sp_error *err)
{
    static const char LAST[] =
        "SELECT number, stretch, issued_at FROM ruling_summary ORDER BY number DESC LIMIT 1";
    enum { AT_ONCE = 500 };
    catching_up *job = context;
    sp_rows last;
    sp_ruling_page page;
    sp_arena_reset(job->arena);
    if (!sp_db_query(&last, db, job->arena, SP_PLAIN_SQL(LAST), err))
        return false;
    const sp_value *end = last.count ? last.values : (sp_value[3]){{0}};
    sp_stretch stretch = {end[1].integer, end[2].integer};
    if (!sp_rulings_fetch(&page, job->store, db, job->arena,
                          &(sp_filter){.after = end[0].integer, .limit = AT_ONCE}, err))
        return false;
    job->is_done = !page.next;
    for (const sp_ruling_row *row = page.items; row < page.items + page.count; row++) {
        sp_listing listing;
        if (!job->list(&listing, job->arena, row, err) ||
            !sp_index_add(&stretch, job->store, db, row, &listing, err))
            return false;
    }
    return true;
}

bool sp_store_index_rulings(sp_store *store, sp_lister *list, sp_error *err)
{
    catching_up job = {store, list, sp_arena_new(SP_ARENA_LIMIT), false};
    bool fine = (job.arena || sp_fail_memory(err)) && sp_personal_require_secret(store, err);
    while (fine && !job.is_done)
        fine = sp_store_write(store, index_some, &job, err);
    sp_arena_free(job.arena);
    return fine;
}
