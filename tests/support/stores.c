#include "support/stores.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/sql.h"

void assert_done_at(bool done, const sp_error *err, int line)
{
    if (!done) {
        fail_msg("line %d: %s", line, err->message);
        abort(); /* not reached, which the analyser cannot see */
    }
}

static char root[256];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_root(void)
{
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *new_folder(void)
{
    if (!root[0]) {
        const char *temporary = getenv("TMPDIR");
        snprintf(root, sizeof root, "%s/shinpan-XXXXXX", temporary ? temporary : "/tmp");
        assert_non_null(mkdtemp(root));
        assert_int_equal(atexit(remove_root), 0);
    }
    return mkdtemp(sp_arena_format(test_arena(), "%s/XXXXXX", root));
}

const char *new_store_target(void)
{
    static int count;
    const char *url = getenv("SHINPAN_TEST_DATABASE");
    if (!url)
        return sp_arena_format(test_arena(), "%s/shinpan.db", new_folder());
    const char *schema = sp_arena_format(test_arena(), "test_%d_%d", getpid(), ++count);
    sp_db *db;
    sp_error err;
    assert_done(sp_db_open(&db, url, SP_STORE_WRITE, &err));
    assert_done(db->driver->script(db, sp_arena_format(test_arena(), "CREATE SCHEMA %s", schema), &err));
    sp_db_close(db);
    return sp_arena_format(test_arena(), "%s%coptions=-csearch_path%%3D%s", url, strchr(url, '?') ? '&' : '?',
                           schema);
}

static bool found(sp_founding *out, void *context, sp_error *err)
{
    (void)context, (void)err;
    *out = (sp_founding){.admin = {.id = {"admin"}, .role = "admin"}, .signer = {.kid = "first"}};
    return true;
}

sp_store *open_store(const char *target)
{
    sp_store *store;
    sp_error err;
    assert_done(sp_store_open(&store, target, SP_STORE_CREATE, &err));
    assert_done(sp_store_found(store, found, NULL, &err));
    sp_store_unlock(store, &(sp_digest){{1}});
    return store;
}

static bool seal(sp_text *receipt, void *arena, const sp_link *link, sp_error *err)
{
    (void)err;
    *receipt = sp_text_of(sp_arena_format(arena, "%" PRId64 " %02x", link->sequence, link->prev.bytes[0]));
    return true;
}

sp_ruling_change plain_ruling(sp_arena *arena, const char *id)
{
    sp_ruling_change ruling = {
        .row = {.owner = {"admin"}, .report = sp_text_of("report")}, .seal = seal, .context = arena};
    snprintf(ruling.row.id.text, sizeof ruling.row.id.text, "%s", id);
    return ruling;
}

sp_code commit_ruling(sp_store *store, sp_ruling_change *ruling)
{
    sp_earlier earlier;
    sp_error err;
    return sp_store_commit(&earlier, store, ruling->context, &(sp_change){.ruling = ruling}, &err) ? SP_OK
                                                                                                   : err.code;
}

sp_code commit_event(sp_store *store, const char *game, int64_t based_on, const char *body, const char *phase)
{
    sp_text event = sp_text_of(body);
    sp_game_change change = {.based_on = based_on, .events = {&event, 1}, .phase = phase, .owner = {"admin"}};
    snprintf(change.id.text, sizeof change.id.text, "%s", game);
    sp_earlier earlier;
    sp_error err;
    return sp_store_commit(&earlier, store, NULL, &(sp_change){.game = &change}, &err) ? SP_OK : err.code;
}
