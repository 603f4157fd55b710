/* Writing a game: its row, its events, the retries of its commands and its seats' tokens. */
#include <string.h>

#include "store/parts.h"

static bool is_finished(const char *phase)
{
    return strcmp(phase, "finished") == 0;
}

static uint64_t first_bits(const sp_digest *hash, unsigned count)
{
    uint64_t number = 0;
    for (size_t i = 0; i < sizeof number; i++)
        number = number * 256 + hash->bytes[i];
    return number >> (64 - count);
}

/* As the migration describes. */
static sp_value short_retry(const sp_retry *retry)
{
    uint64_t bits = first_bits(&retry->key, 43) << 20U | first_bits(&retry->request, 20);
    return (sp_value){SP_SQL_INTEGER, .is_null = !retry->stated, .integer = (int64_t)bits};
}

static bool take_command(void *context, const sp_value *row, size_t width, sp_error *err)
{
    (void)width;
    *(int64_t *)context = row[0].integer;
    return row[0].integer || sp_retry_mismatch(err);
}

/* Schema 1 kept the retries of commands with all the others. */
bool sp_store_find_command(int64_t *version, sp_store *store, int64_t game, const sp_retry *retry,
                           sp_error *err)
{
    static const char SQL[] =
        "SELECT CASE WHEN retry = $2 THEN sequence END FROM game_event WHERE game = $1 AND retry >> 20 = $2 "
        ">> 20 "
        "UNION ALL SELECT CASE WHEN request = $4 THEN version END FROM retry WHERE key = $3";
    *version = 0;
    return !retry->stated || sp_store_each_row(store,
                                               SP_SQL(SQL, sp_sql_integer(game), short_retry(retry),
                                                      sp_sql_blob(&retry->key, sizeof retry->key),
                                                      sp_sql_blob(&retry->request, sizeof retry->request)),
                                               take_command, version, err);
}

static bool create(sp_store *store, sp_db *db, sp_arena *arena, const sp_game_change *game, sp_error *err)
{
    return sp_db_run(db,
                     SP_SQL("INSERT INTO game VALUES ((SELECT coalesce(max(number), 0) + 1 FROM game), "
                            "$1, $2, $3, $4, 0, $5, $5, 0, 0, NULL)",
                            sp_sql_string(game->id.text), sp_sql_string(game->owner.text),
                            sp_sql_optional(game->reference), sp_sql_string(game->phase),
                            sp_sql_integer(game->at)),
                     err) &&
           sp_personal_write(store, db, arena, SP_STORED_GAME, &game->id, &game->personal, err) &&
           sp_personal_seat(store, db, &game->id, &game->personal, err);
}

static bool append_events(sp_feed_end *feed, sp_db *db, const sp_game_change *game, sp_error *err)
{
    /* At any other version the game's number comes out NULL, which the table refuses. */
    static const char SQL[] = "INSERT INTO game_event VALUES "
                              "((SELECT number FROM game WHERE id = $1 AND version = $2), $3, $4, $5)";
    for (size_t i = 0; i < game->events.count; i++) {
        sp_text body = game->events.items[i];
        int64_t version = game->based_on + 1 + (int64_t)i;
        const sp_retry *retry = i + 1 == game->events.count ? &game->retry : &(sp_retry){0};
        if (!sp_db_run(db,
                       SP_SQL(SQL, sp_sql_string(game->id.text), sp_sql_integer(game->based_on),
                              sp_sql_integer(version), sp_sql_blob(body.data, body.length),
                              short_retry(retry)),
                       err) ||
            !sp_feed_append(feed, db, &game->owner, &game->id, version, err))
            return false;
    }
    return true;
}

/* SQLite rewrites an index whenever its column is set, even to the same value. So what seldom changes has an
 * update of its own. */
static bool update_row(sp_db *db, const sp_game_change *game, int64_t version, sp_error *err)
{
    static const char UNTIMED[] = "UPDATE game SET version = $2, changed_at = $3, waiting = $4 WHERE id = $1";
    static const char TIMED[] =
        "UPDATE game SET version = $2, changed_at = $3, waiting = $4, deadline = $5 WHERE id = $1";
    static const char SELDOM[] =
        "UPDATE game SET phase = $2, needs_referee = $3, deadline = nullif($4, 0) WHERE id = $1 "
        "AND (phase <> $2 OR needs_referee <> $3 OR coalesce(deadline, 0) <> $4)";
    sp_value id = sp_sql_string(game->id.text), deadline = sp_sql_integer(game->deadline);
    return sp_db_run(db,
                     SP_SQL(game->deadline ? TIMED : UNTIMED, id, sp_sql_integer(version),
                            sp_sql_integer(game->at), sp_sql_integer(game->waiting), deadline),
                     err) &&
           (game->is_routine || sp_db_run(db,
                                          SP_SQL(SELDOM, id, sp_sql_string(game->phase),
                                                 sp_sql_integer(game->needs_referee), deadline),
                                          err));
}

bool sp_game_write(sp_feed_end *feed, sp_store *store, sp_db *db, sp_arena *arena, const sp_game_change *game,
                   sp_error *err)
{
    static const char UNSEAT[] =
        "UPDATE game_player SET seats = NULL "
        "WHERE number = (SELECT number FROM game WHERE id = $1) AND seats IS NOT NULL";
    int64_t version = game->based_on + (int64_t)game->events.count;
    return (game->based_on || create(store, db, arena, game, err)) && append_events(feed, db, game, err) &&
           update_row(db, game, version, err) &&
           (!is_finished(game->phase) || sp_db_run(db, SP_SQL(UNSEAT, sp_sql_string(game->id.text)), err)) &&
           sp_db_announce(db, game->id.text, version, err);
}

typedef struct completion {
    const sp_store *store;
    const sp_game_page *games;
} completion;

static bool complete_rows(sp_db *db, void *context, sp_error *err)
{
    static const char SQL[] =
        "UPDATE game SET waiting = $2, needs_referee = $3 WHERE number = $1 AND version = $4";
    const completion *job = context;
    for (const sp_game_row *game = job->games->items; game < job->games->items + job->games->count; game++) {
        sp_value number = sp_sql_integer(game->number);
        if (!sp_db_run(db,
                       SP_SQL(SQL, number, sp_sql_integer(game->waiting), sp_sql_integer(game->needs_referee),
                              sp_sql_integer(game->version)),
                       err) ||
            !(is_finished(game->phase) ||
              sp_personal_seat(job->store, db, &game->id, &game->personal, err)) ||
            !sp_db_run(db, SP_SQL("DELETE FROM game_incomplete WHERE number = $1", number), err))
            return false;
    }
    return true;
}

bool sp_store_complete(sp_store *store, const sp_game_page *games, sp_error *err)
{
    return sp_store_write(store, complete_rows, &(completion){store, games}, err);
}

bool sp_store_read_seat(sp_seat_row *row, sp_store *store, sp_error *err)
{
    row->serial = 0;
    return sp_store_each_row(store,
                             SP_SQL("SELECT serial FROM seat_token WHERE game = $1 AND seat = $2",
                                    sp_sql_string(row->game.text), sp_sql_integer(row->seat)),
                             sp_take_integer, &row->serial, err);
}

bool sp_seat_write(sp_db *db, const sp_seat_row *row, sp_error *err)
{
    return sp_db_run(db,
                     SP_SQL("INSERT INTO seat_token VALUES ($1, $2, $3) "
                            "ON CONFLICT (game, seat) DO UPDATE SET serial = $3",
                            sp_sql_string(row->game.text), sp_sql_integer(row->seat),
                            sp_sql_integer(row->serial)),
                     err) &&
           sp_db_announce(db, row->game.text, 0, err);
}
