/* What the files of the store share. */
#ifndef SP_STORE_PARTS_H
#define SP_STORE_PARTS_H

#include <pthread.h>
#include <stdatomic.h>

#include "store/games.h"
#include "store/sql.h"
#include "system/files.h"

enum { SP_MOST_READERS = 32 };

typedef struct sp_queued_change sp_queued_change;

struct sp_store {
    char *target;
    sp_path stand_in, stand_in_folder; /* of a migrated copy that is read in its place, or empty */
    sp_store_mode mode;
    bool is_unlocked;
    sp_digest cipher_key, label_key;

    pthread_mutex_t readers_lock;
    pthread_cond_t reader_returned;
    sp_db *idle_readers[SP_MOST_READERS];
    size_t idle_count, lent_count, reader_limit;

    pthread_mutex_t writer_lock;
    sp_db *writer; /* NULL while it is lost */
    atomic_bool is_damaged, has_lost_writer;

    pthread_mutex_t queue_lock;
    pthread_cond_t queued;
    sp_queued_change *first_job, *last_job;
    bool has_urgent_job, stopping, has_committer;
    pthread_t committer;

    pthread_rwlock_t watcher_lock;
    sp_watcher *watcher;
    void *watcher_context;
    int stop_listening; /* an eventfd, or -1 if there is no listener */
    pthread_t listener;
};

/* ---- connections.c ---- */

/* Does `work` on a connection that only reads. */
SP_MUST_USE bool sp_store_read(sp_store *store, sp_db_work *work, void *context, sp_error *err);
SP_MUST_USE bool sp_store_query(sp_rows *out, sp_store *store, sp_arena *arena, const sp_statement *statement,
                                sp_error *err);
SP_MUST_USE bool sp_store_each_row(sp_store *store, const sp_statement *statement, sp_row_reader *read,
                                   void *context, sp_error *err);

/* Does `work` on the one connection that writes: as it is, or inside a transaction. */
SP_MUST_USE bool sp_store_with_writer(sp_store *store, sp_db_work *work, void *context, sp_error *err);
SP_MUST_USE bool sp_store_write(sp_store *store, sp_db_work *work, void *context, sp_error *err);

/* Calls the watcher, if there is one. `store` is an sp_store. */
void sp_store_tell_watcher(void *store, const char *id, int64_t version);

/* ---- commit.c ---- */

/* The body of the thread that commits queued changes until `stopping`. */
void *sp_store_commit_queued(void *store);

/* ---- copy.c ---- */

SP_MUST_USE bool sp_stand_in_make(sp_store *store, sp_error *err);
/* Harmless if there is none. */
void sp_stand_in_remove(const sp_store *store);

/* ---- deflate.c ---- */

/* Each replaces `*text` with one in `arena`, and fails only for lack of memory. Inflating leaves alone a text
 * that is plain, or damaged, which verifying then shows. */
SP_MUST_USE bool sp_deflate(sp_text *text, sp_arena *arena, sp_error *err);
SP_MUST_USE bool sp_inflate(sp_text *text, sp_arena *arena, sp_error *err);

/* ---- feed.c ---- */

/* The feed's last entry, as a transaction finds and extends it. Zeroed is not yet read. */
typedef struct sp_feed_end {
    int64_t place;
    sp_id owner;
} sp_feed_end;

/* Adds that event of the game `id` or, with a `version` of 0, the ruling `id`, whose row has been written. */
SP_MUST_USE bool sp_feed_append(sp_feed_end *end, sp_db *db, const sp_id *owner, const sp_id *id,
                                int64_t version, sp_error *err);

/* Skips the cursors that a store which has since been restored may have given out. */
SP_MUST_USE bool sp_feed_leave_gap(sp_db *db, sp_error *err);

/* ---- games.c and deadlines.c ---- */

SP_MUST_USE bool sp_game_write(sp_feed_end *feed, sp_store *store, sp_db *db, sp_arena *arena,
                               const sp_game_change *game, sp_error *err);
SP_MUST_USE bool sp_seat_write(sp_db *db, const sp_seat_row *row, sp_error *err);
SP_MUST_USE bool sp_heartbeat_write(sp_db *db, const sp_heartbeat *beat, sp_error *err);

/* ---- index.c, find.c and rulings.c ---- */

/* Rulings whose times never fall. Zeroed is before the first. */
typedef struct sp_stretch {
    int64_t number, latest;
} sp_stretch;

/* Files the next ruling, whose row and personal data have been written, and moves `stretch` on to it. */
SP_MUST_USE bool sp_index_add(sp_stretch *stretch, const sp_store *store, sp_db *db, const sp_ruling_row *row,
                              const sp_listing *listing, sp_error *err);
/* The latest ruling that has an earlier rival, or 0. */
SP_MUST_USE bool sp_index_find_last_conflict(int64_t *out, sp_db *db, sp_error *err);
/* Removes all that was filed under one player of the ruling `number`. */
SP_MUST_USE bool sp_index_forget(const sp_store *store, sp_db *db, int64_t number, const sp_person *person,
                                 bool is_white, sp_error *err);
/* The sequences of a page, and one more if another page follows. */
SP_MUST_USE bool sp_rulings_find(int64_t *out, size_t *count, const sp_store *store, sp_db *db,
                                 const sp_filter *filter, sp_error *err);
SP_MUST_USE bool sp_rulings_fetch(sp_ruling_page *out, const sp_store *store, sp_db *db, sp_arena *arena,
                                  const sp_filter *filter, sp_error *err);

/* ---- change.c ---- */

static inline bool sp_retry_mismatch(sp_error *err)
{
    return sp_fail(err, SP_E_IDEMPOTENCY_MISMATCH,
                   "this Idempotency-Key was used for another request; use a new key for a new request");
}

/* The end of the log, as a transaction finds and extends it. Zeroed is not yet read. */
typedef struct sp_head {
    bool is_read;
    int64_t sequence, issued_at;
    sp_digest hash;
    char kid[48];
    sp_stretch stretch;
    sp_feed_end feed;
} sp_head;

struct sp_queued_change {
    const sp_change *change;
    sp_arena *arena;
    sp_personal given; /* the ruling's own, before any is inherited */
    /* The outcome, if the transaction commits. */
    bool is_refused;
    sp_error refusal;
    sp_earlier earlier;
    sp_queued_change *next;
};

/* Writes one job inside a transaction, or refuses it, which is no failure. Unless `checks_first`, a clash
 * with what is stored is left to the constraints, and so fails the transaction. */
SP_MUST_USE bool sp_change_write(sp_queued_change *job, sp_head *head, sp_store *store, sp_db *db,
                                 bool checks_first, sp_error *err);

/* ---- keys.c ---- */

SP_MUST_USE bool sp_key_insert(sp_db *db, const sp_key_row *key, sp_error *err);

/* ---- personal.c ---- */

typedef struct sp_label {
    uint8_t bytes[16];
} sp_label;

SP_MUST_USE bool sp_personal_require_secret(const sp_store *store, sp_error *err);
/* What personal text is indexed under: a keyed hash. */
sp_label sp_label_of(const sp_store *store, sp_text text);
/* Whether `label` is the person's name or id. */
bool sp_person_is_called(const sp_person *person, const char *label);

/* Stores `personal` for the game or ruling `id`, whose row has been written. */
SP_MUST_USE bool sp_personal_write(sp_store *store, sp_db *db, sp_arena *arena, sp_stored_kind kind,
                                   const sp_id *id, const sp_personal *personal, sp_error *err);
/* Notes in the index, for the game `id`, which colour each player has. */
SP_MUST_USE bool sp_personal_seat(const sp_store *store, sp_db *db, const sp_id *id,
                                  const sp_personal *personal, sp_error *err);
/* Takes each name, id and rank that `personal` lacks from the game or ruling `id`. */
SP_MUST_USE bool sp_personal_inherit(sp_personal *personal, sp_store *store, sp_db *db, sp_arena *arena,
                                     sp_stored_kind kind, const sp_id *id, sp_error *err);
/* Decodes the `players` column, which may be NULL, of the game or ruling `id`. */
SP_MUST_USE bool sp_personal_decode(sp_personal *out, const sp_store *store, sp_arena *arena, const sp_id *id,
                                    const sp_value *players, sp_error *err);
/* The same for `original`. Fails with SP_E_NOT_VERIFIED if it has been altered. */
SP_MUST_USE bool sp_personal_decode_original(sp_text *out, const sp_store *store, sp_arena *arena,
                                             const sp_id *id, const sp_value *original, sp_error *err);
/* A `players` column to overwrite one of `sealed_length` bytes, from which `personal` has only lost. */
SP_MUST_USE bool sp_personal_reseal(sp_value *out, const sp_store *store, sp_arena *arena, const sp_id *id,
                                    const sp_personal *personal, size_t sealed_length, sp_error *err);

#endif
