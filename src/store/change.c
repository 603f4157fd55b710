/* The SQL of one change. Every check has a constraint behind it, which is what holds when it is skipped. */
#include <inttypes.h>
#include <string.h>

#include "store/parts.h"
#include "system/clock.h"
#include "system/sha256.h"

enum { LARGEST_DRIFT_MS = 5000 }; /* between the clocks of two servers, or of one that is being adjusted */

/* ---- Checks: each refuses the job, or fails if it cannot be made. ---- */

static bool refuse(sp_queued_change *job)
{
    job->is_refused = true;
    return true;
}

static bool check_retry(sp_db *db, void *context, sp_error *err)
{
    sp_queued_change *job = context;
    const sp_retry *retry = &job->change->retry;
    sp_rows rows;
    if (!sp_db_query(&rows, db, db->scratch,
                     SP_SQL("SELECT request, made, version FROM retry WHERE key = $1",
                            sp_sql_blob(&retry->key, sizeof retry->key)),
                     err))
        return false;
    if (!rows.count)
        return true;
    sp_digest request;
    sp_value_to_bytes(&request, sizeof request, &rows.values[0]);
    if (memcmp(&request, &retry->request, sizeof request) != 0) {
        sp_retry_mismatch(&job->refusal);
        return refuse(job);
    }
    job->earlier = (sp_earlier){true, sp_value_id(&rows.values[1]), rows.values[2].integer};
    return true;
}

bool sp_store_find_earlier(sp_earlier *out, sp_store *store, const sp_retry *retry, sp_error *err)
{
    sp_queued_change job = {.change = &(sp_change){.retry = *retry}};
    if (retry->stated && !sp_store_read(store, check_retry, &job, err))
        return false;
    *out = job.earlier;
    if (job.is_refused)
        *err = job.refusal;
    return !job.is_refused;
}

static bool check_version(sp_db *db, sp_queued_change *job, sp_error *err)
{
    const sp_game_change *game = job->change->game;
    sp_rows rows;
    if (!sp_db_query(&rows, db, db->scratch,
                     SP_SQL("SELECT version FROM game WHERE id = $1", sp_sql_string(game->id.text)), err))
        return false;
    int64_t version = rows.count ? rows.values[0].integer : 0;
    if (version == game->based_on)
        return true;
    sp_error_set(&job->refusal, SP_E_STALE, "the game is now at version %" PRId64 "; read it again", version);
    return refuse(job);
}

static bool check_appeal(sp_db *db, sp_queued_change *job, sp_error *err)
{
    const char *appealed = job->change->ruling->row.supersedes.text;
    sp_rows rows;
    if (!sp_db_query(&rows, db, db->scratch,
                     SP_SQL("SELECT id FROM ruling WHERE supersedes = $1", sp_sql_string(appealed)), err))
        return false;
    if (!rows.count)
        return true;
    sp_error_set(&job->refusal, SP_E_SUPERSEDED,
                 "ruling %s has already been superseded by %s; appeal against the current ruling", appealed,
                 rows.values[0].bytes.data);
    return refuse(job);
}

static bool is_settled(const sp_queued_change *job)
{
    return job->is_refused || job->earlier.found;
}

static bool check(sp_db *db, sp_queued_change *job, sp_error *err)
{
    const sp_change *change = job->change;
    bool is_appeal = change->ruling && change->ruling->row.supersedes.text[0];
    return (!change->retry.stated || check_retry(db, job, err)) &&
           (is_settled(job) || !is_appeal || check_appeal(db, job, err)) &&
           (is_settled(job) || !change->game || check_version(db, job, err));
}

/* ---- Rulings ---- */

static void advance(sp_head *head, int64_t sequence, int64_t issued_at, sp_text receipt)
{
    head->sequence = sequence;
    head->issued_at = issued_at;
    sp_sha256(head->hash.bytes, receipt);
}

static bool read_head(sp_head *head, sp_db *db, sp_error *err)
{
    static const char SQL[] =
        "SELECT k.kid, r.sequence, r.issued_at, r.stored_receipt, "
        "(SELECT stretch FROM ruling_summary WHERE number = r.sequence) FROM signing_key k "
        "LEFT JOIN ruling r ON r.sequence = (SELECT max(sequence) FROM ruling) "
        "ORDER BY k.number DESC LIMIT 1";
    sp_rows rows;
    if (!sp_db_query(&rows, db, db->scratch, SP_PLAIN_SQL(SQL), err))
        return false;
    if (!rows.count)
        return sp_fail(err, SP_E_SYSTEM, "the store has no signing key");
    sp_value *columns = rows.values;
    head->is_read = true;
    sp_value_to_string(head->kid, sizeof head->kid, &columns[0]);
    if (columns[1].is_null)
        return true;
    if (!sp_inflate(&columns[3].bytes, db->scratch, err))
        return false;
    advance(head, columns[1].integer, columns[2].integer, columns[3].bytes);
    head->stretch = (sp_stretch){columns[4].integer, head->issued_at};
    return !columns[4].is_null || sp_fail(err, SP_E_STORE_UNAVAILABLE,
                                          "the last ruling has no summary; restart the server to make it");
}

static bool seal(sp_queued_change *job, sp_head *head, sp_db *db, sp_error *err)
{
    if (!head->is_read && !read_head(head, db, err))
        return false;
    sp_ruling_change *ruling = job->change->ruling;
    sp_ruling_row *row = &ruling->row;
    int64_t now = sp_now_ms();
    row->sequence = head->sequence + 1;
    int64_t setback = head->issued_at - now > LARGEST_DRIFT_MS ? head->issued_at - now : 0;
    row->issued_at = now > head->issued_at || setback ? now : head->issued_at;
    sp_link link = {row->sequence, row->issued_at, head->hash, head->kid, setback};
    if (!ruling->seal(&row->receipt, ruling->context, &link, &job->refusal))
        return refuse(job);
    advance(head, row->sequence, row->issued_at, row->receipt);
    return true;
}

/* Players are inherited here, under the lock, so that a name erased a moment ago cannot come back. */
static bool write_ruling_personal(sp_store *store, sp_db *db, sp_queued_change *job, sp_error *err)
{
    sp_ruling_row *row = &job->change->ruling->row;
    bool is_appeal = row->supersedes.text[0] != '\0';
    const sp_id *source = is_appeal ? &row->supersedes : &row->game;
    row->personal = job->given;
    if (source->text[0] && !sp_personal_inherit(&row->personal, store, db, job->arena,
                                                is_appeal ? SP_STORED_RULING : SP_STORED_GAME, source, err))
        return false;
    return sp_personal_write(store, db, job->arena, SP_STORED_RULING, &row->id, &row->personal, err);
}

static bool append_ruling(sp_head *head, sp_store *store, sp_db *db, sp_queued_change *job, sp_error *err)
{
    static const char SQL[] = "INSERT INTO ruling VALUES ($1, $2, $3, $4, $5, $6, $7, "
                              "(SELECT coalesce(origin, id) FROM ruling WHERE id = $7), "
                              "(SELECT coalesce(revision, 0) + 1 FROM ruling WHERE id = $7), $8, $9)";
    const sp_ruling_row *row = &job->change->ruling->row;
    sp_text receipt = row->receipt, report = row->report;
    if (row->game.text[0] && !(sp_deflate(&receipt, job->arena, err) && sp_deflate(&report, job->arena, err)))
        return false;
    return sp_db_run(db,
                     SP_SQL(SQL, sp_sql_integer(row->sequence), sp_sql_string(row->id.text),
                            sp_sql_string(row->owner.text), sp_sql_integer(row->issued_at),
                            sp_sql_optional(row->reference), sp_sql_optional(row->game.text),
                            sp_sql_optional(row->supersedes.text), sp_sql_blob(receipt.data, receipt.length),
                            sp_sql_blob(report.data, report.length)),
                     err) &&
           write_ruling_personal(store, db, job, err) &&
           sp_index_add(&head->stretch, store, db, row, &job->change->ruling->listing, err) &&
           sp_feed_append(&head->feed, db, &row->owner, &row->id, 0, err);
}

static sp_earlier made_by(const sp_change *change)
{
    if (change->game && !change->game->based_on)
        return (sp_earlier){true, change->game->id, (int64_t)change->game->events.count};
    if (change->seat)
        return (sp_earlier){true, change->seat->game, change->seat->serial};
    if (change->ruling)
        return (sp_earlier){true, change->ruling->row.id, 0};
    return (sp_earlier){true, change->key ? change->key->id : (sp_id){{0}}, 0};
}

static bool remember_retry(sp_db *db, const sp_change *change, sp_error *err)
{
    const sp_retry *retry = &change->retry;
    sp_earlier made = made_by(change);
    return sp_db_run(db,
                     SP_SQL("INSERT INTO retry VALUES ($1, $2, $3, $4)",
                            sp_sql_blob(&retry->key, sizeof retry->key),
                            sp_sql_blob(&retry->request, sizeof retry->request), sp_sql_string(made.id.text),
                            sp_sql_integer(made.version)),
                     err);
}

bool sp_change_write(sp_queued_change *job, sp_head *head, sp_store *store, sp_db *db, bool checks_first,
                     sp_error *err)
{
    const sp_change *change = job->change;
    job->is_refused = false;
    job->earlier = (sp_earlier){0};
    if (checks_first && !check(db, job, err))
        return false;
    if (!is_settled(job) && change->ruling && !seal(job, head, db, err))
        return false;
    if (is_settled(job))
        return true;
    return (!change->game || sp_game_write(&head->feed, store, db, job->arena, change->game, err)) &&
           (!change->ruling || append_ruling(head, store, db, job, err)) &&
           (!change->key || sp_key_insert(db, change->key, err)) &&
           (!change->seat || sp_seat_write(db, change->seat, err)) &&
           (!change->heartbeat || sp_heartbeat_write(db, change->heartbeat, err)) &&
           (!change->retry.stated || remember_retry(db, change, err));
}
