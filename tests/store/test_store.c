/* The store's promises, on either engine. Two stores on one target stand for two processes. */
#include <inttypes.h>
#include <pthread.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "shinpan/buffer.h"
#include "store/games.h"
#include "support/stores.h"

enum { THREADS = 8, EACH = 25 };

static sp_store *stores[2];
static sp_arena *arena;
static sp_error err;

static int open_both(void **state)
{
    (void)state;
    const char *target = new_store_target();
    stores[0] = open_store(target);
    stores[1] = open_store(target);
    arena = sp_arena_new(SP_ARENA_LIMIT);
    return 0;
}

static int close_both(void **state)
{
    (void)state;
    sp_store_close(stores[0]);
    sp_store_close(stores[1]);
    sp_arena_free(arena);
    return 0;
}

typedef struct racer {
    pthread_t thread;
    int index, wins, faults;
    sp_store *store;
    sp_arena *arena;
} racer;

/* Returns the wins of all. */
static int race(void *(*body)(void *))
{
    racer racers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        racers[i] = (racer){.index = i, .store = stores[i % 2], .arena = sp_arena_new(SP_ARENA_LIMIT)};
        assert_int_equal(pthread_create(&racers[i].thread, NULL, body, &racers[i]), 0);
    }
    int wins = 0, faults = 0;
    for (int i = 0; i < THREADS; i++) {
        pthread_join(racers[i].thread, NULL);
        sp_arena_free(racers[i].arena);
        wins += racers[i].wins;
        faults += racers[i].faults;
    }
    assert_int_equal(faults, 0);
    return wins;
}

static void score(racer *self, sp_code code, sp_code loss)
{
    self->wins += code == SP_OK;
    self->faults += code != SP_OK && code != loss;
}

/* Every thread also tries one id that all share, which no check foresees. */
static void *issue_rulings(void *context)
{
    racer *self = context;
    for (int i = 0; i < EACH; i++) {
        sp_ruling_change own =
            plain_ruling(self->arena, sp_arena_format(self->arena, "%d-%d", self->index, i));
        sp_ruling_change shared = plain_ruling(self->arena, "shared");
        score(self, commit_ruling(self->store, &own), SP_OK);
        score(self, commit_ruling(self->store, &shared), SP_E_CONFLICT);
    }
    return NULL;
}

static void the_chain_has_no_gap_though_some_changes_of_a_batch_fail(void **state)
{
    (void)state;
    assert_int_equal(race(issue_rulings), THREADS * EACH + 1);
    sp_ruling_page log;
    assert_done(sp_store_read_log(&log, stores[0], arena, 0, 1000, &err));
    assert_int_equal(log.count, THREADS * EACH + 1);
    uint8_t prev[32] = {0};
    for (size_t i = 0; i < log.count; i++) {
        sp_text receipt = log.items[i].receipt;
        assert_string_equal(receipt.data, sp_arena_format(arena, "%zu %02x", i + 1, prev[0]));
        crypto_hash_sha256(prev, (const uint8_t *)receipt.data, receipt.length);
    }
}

static void *play_every_version(void *context)
{
    racer *self = context;
    for (int version = 0; version < EACH; version++)
        score(self,
              commit_event(self->store, "g", version, sp_arena_format(self->arena, "%d", version), "playing"),
              SP_E_STALE);
    return NULL;
}

static void of_racing_changes_to_a_game_one_wins(void **state)
{
    (void)state;
    assert_int_equal(race(play_every_version), EACH);
    assert_int_equal(commit_event(stores[0], "g", EACH + 1, "ahead", "playing"), SP_E_STALE);
    assert_int_equal(commit_event(stores[0], "unknown", 1, "", "playing"), SP_E_STALE);
    sp_events events;
    assert_done(sp_store_read_events(&events, stores[1], arena, "g", 3, 2, &err));
    assert_int_equal(events.count, 2);
    assert_string_equal(events.items[1].data, "4");
    assert_done(sp_store_read_events(&events, stores[1], arena, "g", 0, 0, &err));
    assert_int_equal(events.count, EACH);
}

static void *retry_one_request(void *context)
{
    racer *self = context;
    sp_ruling_change ruling = plain_ruling(self->arena, sp_arena_format(self->arena, "%d", self->index));
    sp_earlier earlier;
    sp_error failure;
    sp_change change = {.ruling = &ruling, .retry = {true, {{1}}, {{2}}}};
    self->faults = !sp_store_commit(&earlier, self->store, self->arena, &change, &failure);
    self->wins = !earlier.found;
    return NULL;
}

static void a_retry_key_is_used_once(void **state)
{
    (void)state;
    assert_int_equal(race(retry_one_request), 1);
    sp_earlier earlier;
    sp_ruling_row row;
    assert_done(sp_store_find_earlier(&earlier, stores[0], &(sp_retry){true, {{1}}, {{2}}}, &err));
    assert_done(sp_store_read_ruling(&row, stores[1], arena, earlier.id.text, &err));
    assert_false(sp_store_find_earlier(&earlier, stores[0], &(sp_retry){true, {{1}}, {{3}}}, &err));
    assert_int_equal(err.code, SP_E_IDEMPOTENCY_MISMATCH);
}

static bool refuse_to_seal(sp_text *receipt, void *context, const sp_link *link, sp_error *failure)
{
    (void)receipt, (void)context, (void)link;
    return sp_fail(failure, SP_E_BUSY, "no key");
}

static void a_change_is_written_whole_or_not_at_all(void **state)
{
    (void)state;
    sp_ruling_change first = plain_ruling(arena, "first"), same_id = first,
                     unsealed = plain_ruling(arena, "unsealed");
    assert_int_equal(commit_ruling(stores[0], &first), SP_OK);
    unsealed.seal = refuse_to_seal;
    sp_text event = sp_text_of("event");
    sp_game_change game = {.id = {"g"}, .events = {&event, 1}, .phase = "finished", .owner = {"admin"}};
    sp_ruling_change *failing[] = {&same_id, &unsealed};
    for (size_t i = 0; i < SP_COUNT(failing); i++) {
        sp_earlier earlier;
        sp_game_row row;
        sp_change change = {.game = &game, .ruling = failing[i], .retry = {.stated = true}};
        assert_false(sp_store_commit(&earlier, stores[0], arena, &change, &err));
        assert_false(sp_store_read_game(&row, stores[0], arena, "g", &err));
        assert_done(sp_store_find_earlier(&earlier, stores[0], &change.retry, &err));
        assert_false(earlier.found);
    }
}

enum { OWN = 1, REFERENCE = 2, NAMED = 4, MARKING = 8, WAITS = 16, REFEREE = 32, CHOICES = 64 };

static void commit_game(sp_game_change game)
{
    sp_text event = sp_text_of("event");
    sp_earlier earlier;
    game.events = (sp_events){&event, 1};
    assert_done(sp_store_commit(&earlier, stores[0], arena, &(sp_change){.game = &game}, &err));
}

static void commit_listed_game(int number, unsigned choice)
{
    sp_game_change game = {.phase = "playing", .owner = {"other"}, .personal.black.id = "mover"};
    snprintf(game.id.text, sizeof game.id.text, "%d", number);
    game.owner = choice & OWN ? (sp_id){"own"} : game.owner;
    game.reference = choice & REFERENCE ? "open" : NULL;
    game.personal.white =
        (sp_person){choice & NAMED ? "named" : "someone", choice & NAMED ? "named" : NULL, NULL};
    commit_game(game);
    game.based_on = 1;
    game.phase = choice & MARKING ? "marking" : "playing";
    game.waiting = choice & WAITS ? 1 + number % 2 * 2 : 2;
    game.needs_referee = choice & REFEREE;
    commit_game(game);
}

static void list_all(sp_buf *out, unsigned asked, bool newest_first)
{
    sp_filter filter = {.owner = asked & OWN ? "own" : NULL,
                        .reference = asked & REFERENCE ? "open" : NULL,
                        .player = asked & NAMED ? "named" : NULL,
                        .phase = asked & MARKING ? "marking" : NULL,
                        .waiting_for = asked & WAITS ? "mover" : NULL,
                        .needs_referee = asked & REFEREE,
                        .newest_first = newest_first,
                        .limit = 3};
    do {
        sp_game_page page;
        assert_done(sp_store_list_games(&page, stores[1], arena, &filter, &err));
        for (size_t i = 0; i < page.count; i++)
            sp_buf_format(out, "%s ", page.items[i].id.text);
        filter.after = page.next;
    } while (filter.after);
}

static void every_mix_of_filters_pages_through_just_its_matches(void **state)
{
    (void)state;
    for (int i = 0; i < CHOICES; i++)
        commit_listed_game(i, (unsigned)i * 37 % CHOICES);
    for (unsigned asked = 0; asked < 2 * CHOICES; asked++) {
        bool newest_first = asked >= CHOICES;
        sp_buf wanted = {0}, got = {0};
        for (int step = 0; step < CHOICES; step++) {
            int i = newest_first ? CHOICES - 1 - step : step;
            if (((unsigned)i * 37 % CHOICES & asked) == asked % CHOICES)
                sp_buf_format(&wanted, "%d ", i);
        }
        list_all(&got, asked, newest_first);
        assert_non_null(wanted.data);
        assert_string_equal(got.data, wanted.data);
        sp_buf_free(&wanted);
        sp_buf_free(&got);
    }
}

/* The owner `rare` has one entry in forty, so that some blocks have none after a cursor. */
static void an_owners_feed_is_its_part_of_the_whole(void **state)
{
    (void)state;
    for (int i = 0; i < 100; i++) {
        sp_game_change game = {.phase = "playing", .owner = {"busy"}};
        sp_ruling_change ruling = plain_ruling(arena, sp_arena_format(arena, "r%d", i));
        snprintf(game.id.text, sizeof game.id.text, "g%d", i);
        game.owner = i % 40 == 0 ? (sp_id){"rare"} : game.owner;
        ruling.row.owner = i % 40 == 31 ? (sp_id){"rare"} : (sp_id){"busy"};
        commit_game(game);
        assert_int_equal(commit_ruling(stores[1], &ruling), SP_OK);
    }
    sp_feed_page page;
    sp_buf got = {0};
    sp_filter filter = {.owner = "rare", .limit = 2};
    do {
        assert_done(sp_store_read_feed(&page, stores[1], arena, &filter, &err));
        for (const sp_feed_row *row = page.items; row < page.items + page.count; row++)
            sp_buf_format(&got, "%" PRId64 ":%s%s ", filter.after = row->place, row->game.text,
                          row->ruling.text);
    } while (page.count);
    assert_string_equal(got.data, "1:g0 64:r31 81:g40 144:r71 161:g80 ");
    sp_buf_free(&got);
    assert_done(sp_store_read_feed(&page, stores[0], arena, &(sp_filter){.after = 10, .limit = 500}, &err));
    assert_int_equal(page.count, 190);
    assert_string_equal(page.items[0].event.data, "event");
    assert_false(sp_store_read_feed(&page, stores[0], arena, &(sp_filter){.after = 201, .limit = 1}, &err));
    assert_int_equal(err.code, SP_E_STALE);
}

static void beat(sp_heartbeat heartbeat)
{
    sp_earlier earlier;
    assert_done(sp_store_commit(&earlier, stores[1], arena, &(sp_change){.heartbeat = &heartbeat}, &err));
}

static void a_deadline_waits_for_the_servers_that_are_alive(void **state)
{
    (void)state;
    sp_pulse pulse;
    sp_due_game due[2];
    size_t count;
    commit_game((sp_game_change){.id = {"played"}, .phase = "playing", .deadline = 700});
    commit_game((sp_game_change){.id = {"marked"}, .phase = "marking", .deadline = 600});
    commit_game((sp_game_change){.id = {"paused"}, .phase = "playing", .deadline = 500});
    commit_game((sp_game_change){.id = {"paused"}, .phase = "playing", .based_on = 1});
    beat((sp_heartbeat){{"other"}, 900, 650, NULL});
    beat((sp_heartbeat){{"own"}, 1000, 10, NULL});
    assert_done(sp_store_read_pulse(&pulse, stores[0], &(sp_id){"own"}, &err));
    assert_true(pulse.uptime == 1000 && pulse.settled == 650 && pulse.next_deadline == 600);
    beat((sp_heartbeat){{"own"}, 3000, 3000, NULL});
    assert_done(sp_store_read_pulse(&pulse, stores[0], &(sp_id){"own"}, &err));
    assert_true(pulse.settled == INT64_MAX);
    assert_done(sp_store_list_due(due, &count, stores[0], (sp_due_filter){0, 700, false, 2}, &err));
    assert_int_equal(count, 1);
    assert_string_equal(due[0].id.text, "played");
}

static size_t count_rulings_of(const char *player)
{
    sp_ruling_page page;
    assert_done(
        sp_store_list_rulings(&page, stores[0], arena, &(sp_filter){.player = player, .limit = 1000}, &err));
    return page.count;
}

static void erasure_takes_one_player_and_leaves_the_other(void **state)
{
    (void)state;
    enum { RULINGS = 101 }; /* more than one transaction erases */
    for (int i = 0; i < RULINGS; i++) {
        sp_ruling_change ruling = plain_ruling(arena, sp_arena_format(arena, "%d", i));
        ruling.row.personal =
            (sp_personal){{"Lee", "id-1", "9p"}, {"Lee", "id-2", NULL}, "grounds", sp_text_of("file"), false};
        assert_int_equal(commit_ruling(stores[0], &ruling), SP_OK);
    }
    sp_erased erased;
    assert_done(sp_store_erase(&erased, stores[1], &(sp_erasing){.player = "id-1"}, &err));
    assert_int_equal(erased.rulings, RULINGS);
    sp_ruling_row row;
    sp_text original;
    assert_done(sp_store_read_ruling(&row, stores[0], arena, "100", &err));
    assert_done(sp_store_read_original(&original, stores[0], arena, SP_STORED_RULING, row.sequence, &err));
    assert_true(!row.personal.black.name && !row.personal.black.rank && !row.personal.grounds &&
                !original.length);
    assert_string_equal(row.personal.white.name, "Lee");
    assert_int_equal(count_rulings_of("id-1"), 0);
    assert_int_equal(count_rulings_of("Lee"), RULINGS);
    assert_done(sp_store_erase(&erased, stores[1], &(sp_erasing){.player = "Lee"}, &err));
    assert_int_equal(count_rulings_of("id-2"), 0);
}

static void note_version(void *context, const char *game, int64_t version)
{
    if (game && strcmp(game, "watched") == 0)
        atomic_store((_Atomic int64_t *)context, version);
}

static void a_watcher_hears_of_a_commit_and_not_of_a_refusal(void **state)
{
    (void)state;
    _Atomic int64_t heard = 0;
    sp_store_watch(stores[0], note_version, &heard);
    assert_int_equal(commit_event(stores[0], "watched", 0, "", "playing"), SP_OK);
    assert_int_equal(commit_event(stores[0], "watched", 5, "", "playing"), SP_E_STALE);
    sp_store_watch(stores[0], NULL, NULL);
    assert_int_equal(commit_event(stores[0], "watched", 1, "", "playing"), SP_OK);
    assert_int_equal(heard, 1);
}

static const char *fresh_target;

static void *open_fresh(void *context)
{
    racer *self = context;
    sp_store *store = NULL;
    sp_error failure;
    self->faults = !sp_store_open(&store, fresh_target, SP_STORE_CREATE, &failure);
    if (self->faults)
        print_error("%s\n", failure.message);
    sp_store_close(store);
    return NULL;
}

static void stores_that_start_together_migrate_once(void **state)
{
    (void)state;
    fresh_target = new_store_target();
    race(open_fresh);
}

int main(void)
{
#define ON_NEW_STORES(test) cmocka_unit_test_setup_teardown(test, open_both, close_both)
    const struct CMUnitTest tests[] = {
        ON_NEW_STORES(the_chain_has_no_gap_though_some_changes_of_a_batch_fail),
        ON_NEW_STORES(of_racing_changes_to_a_game_one_wins),
        ON_NEW_STORES(a_retry_key_is_used_once),
        ON_NEW_STORES(a_change_is_written_whole_or_not_at_all),
        ON_NEW_STORES(every_mix_of_filters_pages_through_just_its_matches),
        ON_NEW_STORES(an_owners_feed_is_its_part_of_the_whole),
        ON_NEW_STORES(a_deadline_waits_for_the_servers_that_are_alive),
        ON_NEW_STORES(erasure_takes_one_player_and_leaves_the_other),
        ON_NEW_STORES(a_watcher_hears_of_a_commit_and_not_of_a_refusal),
        ON_NEW_STORES(stores_that_start_together_migrate_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
