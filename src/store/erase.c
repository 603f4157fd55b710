/* Erasing a player. Free text may name anyone, and no index can say where, so all personal data is read. */
#include <poll.h>

#include "store/parts.h"

enum { READ_AT_ONCE = 32 }; /* each may have a file of megabytes */

typedef struct erasure_sql {
    const char *next, *one, *overwrite;
} erasure_sql;

#define OF_PERSONAL(table, number) \
    " FROM " table "_personal p CROSS JOIN " table " s WHERE s." number " = p.number AND p.number "
#define ERASURE_SQL(table, number)                                                                          \
    {                                                                                                       \
        .next = "SELECT p.number, s.id, p.players, p.original" OF_PERSONAL(                                 \
            table, number) "> $1 "                                                                          \
                           "ORDER BY p.number LIMIT $2",                                                    \
        .one =                                                                                              \
            "SELECT s.id, p.players, CAST(length(p.original) AS bigint)" OF_PERSONAL(table, number) "= $1", \
        .overwrite = "UPDATE " table                                                                        \
                     "_personal SET players = $2, original = coalesce($3, original) WHERE number = $1",     \
    }

static const erasure_sql SQL[] = {
    [SP_STORED_RULING] = ERASURE_SQL("ruling", "sequence"),
    [SP_STORED_GAME] = ERASURE_SQL("game", "number"),
};

typedef struct erasure {
    sp_store *store;
    const sp_erasing *asked;
    sp_stored_kind kind;
    sp_arena *arena;
    int64_t last_read;
    size_t read_count, match_count;
    struct match {
        int64_t number;
        sp_mentions mentions;
    } matches[READ_AT_ONCE];
} erasure;

static bool has_player(const sp_personal *personal, const char *player)
{
    return sp_person_is_called(&personal->black, player) || sp_person_is_called(&personal->white, player);
}

static bool look_at(void *context, const sp_value *row, size_t width, sp_error *err)
{
    (void)width;
    erasure *job = context;
    const sp_erasing *asked = job->asked;
    sp_id id = sp_value_id(&row[1]);
    sp_personal personal;
    sp_arena_reset(job->arena);
    job->last_read = row[0].integer;
    job->read_count++;
    if (!sp_personal_decode(&personal, job->store, job->arena, &id, &row[2], err) ||
        (!sp_personal_decode_original(&personal.original, job->store, job->arena, &id, &row[3], err) &&
         err->code != SP_E_NOT_VERIFIED))
        return false;
    bool plays = has_player(&personal, asked->player);
    sp_mentions mentions = {plays, plays};
    if (!plays && asked->find && !asked->find(&mentions, job->arena, &personal, asked->player, err))
        return false;
    if (mentions.in_grounds || mentions.in_original)
        job->matches[job->match_count++] = (struct match){job->last_read, mentions};
    return true;
}

/* A game's labels have no colour, so one that the other player shares stays. */
static bool unlabel_game(const erasure *job, sp_db *db, int64_t number, const sp_person *person,
                         const sp_person *other, sp_error *err)
{
    const char *names[] = {person->name, person->id};
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        sp_label label = sp_label_of(job->store, sp_text_of(names[i]));
        if (names[i] && !sp_person_is_called(other, names[i]) &&
            !sp_db_run(db,
                       SP_SQL("DELETE FROM game_player WHERE label = $1 AND number = $2",
                              sp_sql_blob(&label, sizeof label), sp_sql_integer(number)),
                       err))
            return false;
    }
    return true;
}

static bool forget(const erasure *job, sp_db *db, int64_t number, sp_personal *personal, bool is_white,
                   sp_error *err)
{
    sp_person *person = is_white ? &personal->white : &personal->black, was = *person;
    if (!sp_person_is_called(person, job->asked->player))
        return true;
    *person = (sp_person){0};
    return job->kind == SP_STORED_RULING
               ? sp_index_forget(job->store, db, number, &was, is_white, err)
               : unlabel_game(job, db, number, &was, is_white ? &personal->black : &personal->white, err);
}

/* The row is read again under the lock, since another erasure may have changed it. */
static bool erase_row(const erasure *job, sp_db *db, const struct match *match, sp_error *err)
{
    sp_value number = sp_sql_integer(match->number), players;
    sp_rows rows;
    sp_personal personal;
    if (!sp_db_query(&rows, db, db->scratch, SP_SQL(SQL[job->kind].one, number), err))
        return false;
    if (!rows.count)
        return true;
    const sp_value *row = rows.values;
    sp_id id = sp_value_id(&row[0]);
    if (!sp_personal_decode(&personal, job->store, db->scratch, &id, &row[1], err) ||
        !forget(job, db, match->number, &personal, false, err) ||
        !forget(job, db, match->number, &personal, true, err))
        return false;
    personal.grounds = match->mentions.in_grounds ? NULL : personal.grounds;
    sp_value zeros =
        sp_sql_blob(sp_arena_alloc(db->scratch, (size_t)row[2].integer + 1, 1), (size_t)row[2].integer);
    zeros.is_null = !match->mentions.in_original;
    return (zeros.bytes.data || sp_fail_memory(err)) &&
           sp_personal_reseal(&players, job->store, db->scratch, &id, &personal, row[1].bytes.length, err) &&
           sp_db_run(db, SP_SQL(SQL[job->kind].overwrite, number, players, zeros), err) &&
           (job->kind != SP_STORED_RULING ||
            sp_db_run(db, SP_SQL("UPDATE ruling_summary SET players = $2 WHERE number = $1", number, players),
                      err));
}

static bool erase_matches(sp_db *db, void *context, sp_error *err)
{
    const erasure *job = context;
    for (size_t i = 0; i < job->match_count; i++, sp_arena_reset(db->scratch))
        if (!erase_row(job, db, &job->matches[i], err))
            return false;
    return true;
}

/* It ends only on a read that finds nothing, so it reaches a correction that inherited the name meanwhile. */
static bool erase_all(int64_t *total, erasure job, sp_error *err)
{
    *total = 0;
    do {
        job.read_count = job.match_count = 0;
        if (!sp_store_each_row(
                job.store,
                SP_SQL(SQL[job.kind].next, sp_sql_integer(job.last_read), sp_sql_integer(READ_AT_ONCE)),
                look_at, &job, err) ||
            (job.match_count && !sp_store_write(job.store, erase_matches, &job, err)))
            return false;
        *total += (int64_t)job.match_count;
    } while (job.read_count);
    return true;
}

static bool scrub(sp_db *db, void *context, sp_error *err)
{
    (void)context;
    return !db->driver->scrub || db->driver->scrub(db, err);
}

/* Writers wait while it waits for readers, so it tries often and briefly. */
static bool scrub_between_writes(sp_store *store, sp_error *err)
{
    enum { TRIES = 20, PAUSE_MS = 100 };
    for (int tries = 1; !sp_store_with_writer(store, scrub, NULL, err); tries++) {
        if (err->code != SP_E_BUSY || tries == TRIES)
            return false;
        poll(NULL, 0, PAUSE_MS);
    }
    return true;
}

/* Games go first, since one that ends meanwhile hands its players to a ruling. */
bool sp_store_erase(sp_erased *out, sp_store *store, const sp_erasing *asked, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    bool is_erased =
        (arena || sp_fail_memory(err)) && sp_personal_require_secret(store, err) &&
        erase_all(&out->games,
                  (erasure){.store = store, .asked = asked, .kind = SP_STORED_GAME, .arena = arena}, err) &&
        erase_all(&out->rulings,
                  (erasure){.store = store, .asked = asked, .kind = SP_STORED_RULING, .arena = arena}, err) &&
        scrub_between_writes(store, err);
    sp_arena_free(arena);
    return is_erased;
}
