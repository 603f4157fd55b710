/* The feed. Writers take turns, so an entry can never appear before one that a reader has already seen. */
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "store/parts.h"

enum { BLOCK = 64 }; /* as in the migration, and the SQL below */

bool sp_feed_append(sp_feed_end *end, sp_db *db, const sp_id *owner, const sp_id *id, int64_t version,
                    sp_error *err)
{
    static const char LAST_PLACE[] = "SELECT max(place) FROM feed";
    static const char EVENT[] = "INSERT INTO feed VALUES ($1, (SELECT number FROM game WHERE id = $2), $3)";
    static const char RULING[] = "INSERT INTO feed VALUES ($1, (SELECT sequence FROM ruling WHERE id = $2), "
                                 "nullif($3, 0))";
    if (!end->place && !sp_db_each_row(db, SP_PLAIN_SQL(LAST_PLACE), sp_take_integer, &end->place, err))
        return false;
    bool is_new_owner = strcmp(end->owner.text, owner->text) != 0;
    end->owner = *owner;
    end->place++;
    if (!sp_db_run(db,
                   SP_SQL(version ? EVENT : RULING, sp_sql_integer(end->place), sp_sql_string(id->text),
                          sp_sql_integer(version)),
                   err))
        return false;
    if (!is_new_owner && end->place % BLOCK)
        return true;
    return sp_db_run(db,
                     SP_SQL("INSERT INTO feed_block VALUES ($1, $2) ON CONFLICT DO NOTHING",
                            sp_sql_string(owner->text), sp_sql_integer(end->place / BLOCK)),
                     err) &&
           sp_db_announce(db, owner->text, 0, err);
}

/* The row that ends the gap is of no game and no ruling. Its length is random, since one backup can be
 * restored twice. */
bool sp_feed_leave_gap(sp_db *db, sp_error *err)
{
    int64_t length = (int64_t)INT32_MAX + randombytes_uniform(INT32_MAX);
    return sp_db_run(db,
                     SP_SQL("INSERT INTO feed SELECT coalesce(max(place), 0) + $1, 0, NULL FROM feed",
                            sp_sql_integer(length)),
                     err);
}

#define FEED_COLUMNS                                                                                         \
    "SELECT f.place, r.id, g.id, g.reference, (SELECT players FROM game_personal WHERE number = g.number), " \
    "f.version, (SELECT body FROM game_event WHERE game = g.number AND sequence = f.version), "              \
    "(SELECT substr(body, 1, 128) FROM game_event WHERE game = g.number AND sequence = 1) FROM "
#define FEED_SUBJECTS                                                     \
    " LEFT JOIN game g ON f.version IS NOT NULL AND g.number = f.number " \
    "LEFT JOIN ruling r ON f.version IS NULL AND r.sequence = f.number WHERE "

static const char OF_ALL[] =
    FEED_COLUMNS "feed f" FEED_SUBJECTS "f.place > $1 AND f.number > 0 ORDER BY f.place LIMIT $2";
static const char OF_OWNER[] = FEED_COLUMNS
    "feed_block b CROSS JOIN feed f" FEED_SUBJECTS
    "b.owner = $3 AND b.block >= $1 / 64 AND f.place BETWEEN b.block * 64 AND b.block * 64 + 63 "
    "AND f.place - $1 > 0 AND coalesce(g.owner, r.owner) = $3 ORDER BY b.block, f.place LIMIT $2";

static bool check_cursor(sp_store *store, int64_t after, sp_error *err)
{
    int64_t found = 0;
    return sp_store_each_row(store, SP_SQL("SELECT place FROM feed WHERE place = $1", sp_sql_integer(after)),
                             sp_take_integer, &found, err) &&
           (found == after ||
            sp_fail(err, SP_E_STALE,
                    "this store never gave out the cursor %" PRId64 "; was it put back to a backup?", after));
}

bool sp_store_read_feed(sp_feed_page *out, sp_store *store, sp_arena *arena, const sp_filter *filter,
                        sp_error *err)
{
    sp_value values[] = {sp_sql_integer(filter->after), sp_sql_integer((int64_t)filter->limit),
                         sp_sql_string(filter->owner)};
    sp_rows rows;
    if (!sp_store_query(&rows, store, arena,
                        &(sp_statement){filter->owner ? OF_OWNER : OF_ALL, values, SP_COUNT(values)}, err))
        return false;
    *out = (sp_feed_page){SP_NEW(arena, sp_feed_row, rows.count + 1), rows.count};
    if (!out->items)
        return sp_fail_memory(err);
    for (size_t i = 0; i < rows.count; i++) {
        const sp_value *row = sp_row(&rows, i);
        sp_feed_row *item = &out->items[i];
        *item = (sp_feed_row){.place = row[0].integer,
                              .ruling = sp_value_id(&row[1]),
                              .game = sp_value_id(&row[2]),
                              .reference = row[3].bytes.data,
                              .version = row[5].integer,
                              .event = row[6].bytes,
                              .opening = row[7].bytes};
        if (!sp_personal_decode(&item->personal, store, arena, &item->game, &row[4], err))
            return false;
    }
    bool follows_cursor = rows.count && out->items[0].place - 1 == filter->after;
    return follows_cursor || check_cursor(store, filter->after, err);
}
