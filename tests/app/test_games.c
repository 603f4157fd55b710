/* What HTTP cannot reach quickly: the passing of time, and a full cache. */
#include <stdio.h>

#include "app/games/cache.h"
#include "app/games/games.h"
#include "app/games/service.h"
#include "app/games/tickets.h"
#include "app/parts.h"
#include "support/stores.h"

static const char CREATED[] = "1 1000 host - k1 created 9 9 13 0 0 0 black - 0 - 0 - japanese";
static sp_app *app;

static void ignore_notice(void *context, const char *game, int64_t version)
{
    (void)context, (void)game, (void)version;
}

static int open_app(void **state)
{
    (void)state;
    sp_error err;
    return !(
        sp_app_open(&app, &(sp_app_options){.folder = new_folder(), .use = SP_APP_SERVE}, &err) &&
        sp_games_serve(app, &(sp_games_options){.watcher = ignore_notice, .cache_bytes = 1 << 20}, &err));
}

static int close_app(void **state)
{
    (void)state;
    sp_games_stop(app);
    sp_app_close(app);
    return 0;
}

/* As another process would: behind the cache's back. */
static void store(sp_id id, int64_t based_on, const char *event)
{
    assert_int_equal(commit_event(app->store, id.text, based_on, event, "playing"), SP_OK);
}

static void cache_event(sp_id id, const char *event)
{
    sp_match match;
    sp_error err;
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_text bytes = sp_text_of(event);
    assert_true(sp_game_cache_copy(&match, app->games, &id, arena, &err) &&
                sp_match_apply_stored(&match, &bytes, 1, &err));
    sp_game_cache_keep(app->games, &id, &match);
    sp_arena_free(arena);
}

/* -1 if the game can be had from neither the cache nor the store. */
static int moves_at(sp_id id, int64_t version)
{
    sp_stored_game game;
    sp_error err;
    sp_call call = {app, &sp_operator, sp_arena_new(SP_ARENA_LIMIT)};
    bool is_folded = sp_games_fold(&game, &call, &(sp_game_row){.id = id, .version = version}, &err);
    int moves = is_folded ? game.match.state->move_count : -1;
    sp_arena_free(call.arena);
    return moves;
}

static void the_cache_catches_up_with_the_store(void **state)
{
    (void)state;
    sp_id id = sp_id_new();
    store(id, 0, CREATED);
    assert_int_equal(moves_at(id, 1), 0);
    store(id, 1, "1 2000 seat black - moved ee 1");
    assert_int_equal(moves_at(id, 2), 1);
    store(id, 2, "damaged");
    assert_int_equal(moves_at(id, 3), -1);
}

static void the_cache_keeps_the_games_in_use_and_forgets_on_request(void **state)
{
    (void)state;
    sp_id idle = {"idle"}, busy = {"busy"}, other;
    cache_event(idle, CREATED);
    cache_event(busy, CREATED);
    for (int i = 0; i < 1000; i++) {
        snprintf(other.text, sizeof other.text, "game %d", i);
        cache_event(other, CREATED);
        assert_int_equal(moves_at(busy, 1), 0);
    }
    assert_int_equal(moves_at(idle, 1), -1);
    sp_game_cache_forget(app->games);
    assert_int_equal(moves_at(busy, 1), -1);
}

static void the_cache_keeps_the_later_version_and_drops_a_finished_game(void **state)
{
    (void)state;
    sp_id id = {"game"};
    sp_match earlier;
    sp_error err;
    cache_event(id, CREATED);
    assert_true(sp_game_cache_copy(&earlier, app->games, &id, test_arena(), &err));
    cache_event(id, "1 2000 seat black - moved ee 1");
    sp_game_cache_keep(app->games, &id, &earlier);
    assert_int_equal(earlier.state->move_count, 0);
    assert_int_equal(moves_at(id, 2), 1);
    cache_event(id, "1 3000 seat black - finished - resignation white 0 1 r1");
    assert_int_equal(moves_at(id, 1), -1);
}

static void a_ticket_lasts_one_minute(void **state)
{
    (void)state;
    sp_caller spectator = {.role = SP_ROLE_SEAT, .id = sp_id_new(), .seat = SP_SEAT_SPECTATOR}, holder;
    const char *game = spectator.id.text;
    store(spectator.id, 0, CREATED);
    sp_ticket issued;
    sp_error err;
    assert_true(sp_games_issue_ticket(&issued, &(sp_call){app, &spectator, test_arena()}, game, 5000, &err));
    const char *ticket = issued.text;
    assert_true(sp_games_redeem_ticket(&holder, app, game, ticket, 65000, &err));
    assert_int_equal(holder.seat, SP_SEAT_SPECTATOR);
    assert_false(sp_games_redeem_ticket(&holder, app, game, ticket, 65001, &err));
    assert_int_equal(err.code, SP_E_UNAUTHORIZED);
}

enum { MS = 1000 };

static void uptime_runs_only_while_the_store_confirms_it(void **state)
{
    (void)state;
    sp_uptime uptime = SP_UPTIME_INITIALIZER;
    sp_uptime_follow(&uptime, 5000, false, 70 * MS);
    assert_int_equal(sp_uptime_at(&uptime, 370 * MS), 5300);
    sp_uptime_follow(&uptime, 5200, false, 370 * MS);
    assert_int_equal(sp_uptime_at(&uptime, 400 * MS), 5330);
    /* A minute without the database. */
    assert_int_equal(sp_uptime_at(&uptime, 60000 * MS), 5200 + SP_UPTIME_LEAD_MS);
    sp_uptime_follow(&uptime, 5200, false, 60000 * MS);
    sp_uptime_follow(&uptime, 6200, false, 60000 * MS);
    assert_int_equal(sp_uptime_at(&uptime, 60010 * MS), 6210);
    /* Another server was ahead. */
    sp_uptime_follow(&uptime, 9000, false, 60010 * MS);
    assert_int_equal(sp_uptime_at(&uptime, 60020 * MS), 9010);
    sp_uptime_follow(&uptime, 9000, true, 60500 * MS);
    assert_int_equal(sp_uptime_at(&uptime, 60500 * MS), 9000);
}

static void a_move_on_its_way_holds_back_only_the_deadlines_that_it_could_beat(void **state)
{
    (void)state;
    sp_uptime uptime = SP_UPTIME_INITIALIZER;
    sp_hold hold;
    sp_uptime_follow(&uptime, 0, false, 0);
    assert_int_equal(sp_uptime_hold(&uptime, &hold, 100 * MS), 100);
    assert_int_equal(sp_uptime_settled(&uptime, 900 * MS), 100);
    sp_uptime_narrow(&uptime, &hold, 500);
    assert_int_equal(sp_uptime_settled(&uptime, 900 * MS), 499);
    sp_uptime_release(&uptime, &hold);
    assert_int_equal(sp_uptime_settled(&uptime, 900 * MS), 900);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cache_catches_up_with_the_store),
        cmocka_unit_test(the_cache_keeps_the_games_in_use_and_forgets_on_request),
        cmocka_unit_test(the_cache_keeps_the_later_version_and_drops_a_finished_game),
        cmocka_unit_test(uptime_runs_only_while_the_store_confirms_it),
        cmocka_unit_test(a_move_on_its_way_holds_back_only_the_deadlines_that_it_could_beat),
        cmocka_unit_test(a_ticket_lasts_one_minute),
    };
    return cmocka_run_group_tests(tests, open_app, close_app);
}
