/* What HTTP cannot reach quickly: the passing of time, and a full cache. */
#include <stdio.h>
#include <unistd.h>

#include "app/games/cache.h"
#include "app/games/command.h"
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

static const int64_t MS = 1000;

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

static bool is_held_at(sp_uptime *uptime, const char *game, int64_t deadline)
{
    sp_buf held = {0};
    assert_true(sp_uptime_settle(&held, uptime, 900 * MS) >= deadline);
    bool is_held = sp_is_held(held.data, game, deadline);
    sp_buf_free(&held);
    return is_held;
}

static void a_move_on_its_way_holds_back_only_the_deadlines_that_it_could_beat(void **state)
{
    (void)state;
    sp_uptime uptime = SP_UPTIME_INITIALIZER;
    sp_hold first, second;
    sp_uptime_follow(&uptime, 0, false, 0);
    assert_int_equal(sp_uptime_hold(&uptime, &first, "game", 100 * MS), 100);
    assert_int_equal(sp_uptime_hold(&uptime, &second, "game", 300 * MS), 300);
    assert_true(is_held_at(&uptime, "game", 101));
    assert_false(is_held_at(&uptime, "game", 100) || is_held_at(&uptime, "other", 500));
    sp_uptime_release(&uptime, &first);
    assert_false(is_held_at(&uptime, "game", 101));
    sp_uptime_release(&uptime, &second);
    assert_false(is_held_at(&uptime, "game", 500));
}

static bool has_ended(const sp_call *call, const sp_id *id)
{
    sp_game_row row;
    sp_error err;
    assert_done(sp_games_find(&row, call, id->text, &err));
    return sp_game_row_is_finished(&row);
}

static sp_id create_brief_game(const sp_call *call, int64_t start_time)
{
    sp_game_command command = {.call = *call};
    sp_new_game game = {.query.record = record_of(call->arena, "chinese", ". . / . .", ""),
                        .conditions.start_time = start_time};
    sp_error err;
    assert_done(sp_game_command_create(&command, &game, &err) && sp_game_command_commit(&command, &err));
    return command.game.row.id;
}

/* The other game's deadline is the later, so once that has ended the timer has passed this one's. */
static void the_timer_waits_for_a_move_that_came_in_time_and_ends_other_games_meanwhile(void **state)
{
    (void)state;
    sp_caller host = {.role = SP_ROLE_CLIENT, .id = {"0123456789abcdef"}, .owner = {"0123456789abcdef"}};
    sp_call call = {app, &host, test_arena()};
    sp_id id = create_brief_game(&call, SP_UPTIME_LEAD_MS + 1);
    sp_game_command move = {
        .call = call,
        .action = {.type = SP_ACTION_MOVE, .actor.color = SP_BLACK, .point = SP_PASS, .move_number = 1}};
    sp_game_command_hold(&move, id.text);
    sp_id other = create_brief_game(&call, SP_UPTIME_LEAD_MS + 300);
    for (int tries = 0; !has_ended(&call, &other); tries++) {
        assert_true(tries < 3000);
        usleep(20000);
    }
    sp_error err;
    assert_done(sp_game_command_load(&move, id.text, &err) && sp_game_command_decide(&move, &err) &&
                sp_game_command_commit(&move, &err));
    sp_game_command_release(&move);
    assert_false(has_ended(&call, &id));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cache_catches_up_with_the_store),
        cmocka_unit_test(the_cache_keeps_the_games_in_use_and_forgets_on_request),
        cmocka_unit_test(the_cache_keeps_the_later_version_and_drops_a_finished_game),
        cmocka_unit_test(uptime_runs_only_while_the_store_confirms_it),
        cmocka_unit_test(a_move_on_its_way_holds_back_only_the_deadlines_that_it_could_beat),
        cmocka_unit_test(the_timer_waits_for_a_move_that_came_in_time_and_ends_other_games_meanwhile),
        cmocka_unit_test(a_ticket_lasts_one_minute),
    };
    return cmocka_run_group_tests(tests, open_app, close_app);
}
