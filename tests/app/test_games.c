/* What HTTP cannot reach quickly: the passing of time, and a full cache. */
#include <stdio.h>

#include "app/games/state.h"
#include "support/stores.h"
#include "system/clock.h"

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
    return !(sp_app_open(&app, &(sp_app_options){new_folder(), NULL, SP_APP_SERVE}, &err) &&
             sp_games_start(app, ignore_notice, NULL, &err));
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
    assert_int_equal(commit_event(sp_app_store(app), id.text, based_on, event, "playing"), SP_OK);
}

/* The cache alone gets the game, so it can be taken for just as long as it is kept. */
static void cache_event(sp_id id, int64_t based_on, const char *event)
{
    const sp_match *match;
    sp_error err;
    sp_text bytes = sp_text_of(event);
    sp_game_change change = {.id = id, .based_on = based_on, .events = {&bytes, 1}};
    assert_true(sp_game_cache_take_changed(&match, sp_games_cache(app), &change, test_arena(), &err));
    sp_game_cache_release(sp_games_cache(app), &id);
}

/* -1 if the game cannot be had. */
static int moves_at(sp_id id, int64_t version)
{
    const sp_match *match;
    sp_error err;
    if (!sp_game_cache_take(&match, sp_games_cache(app), &id, version, test_arena(), &err))
        return -1;
    int moves = match->state->move_count;
    sp_game_cache_release(sp_games_cache(app), &id);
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
    cache_event(idle, 0, CREATED);
    cache_event(busy, 0, CREATED);
    for (int i = 0; i < 12000; i++) {
        snprintf(other.text, sizeof other.text, "game %d", i);
        cache_event(other, 0, CREATED);
        assert_int_equal(moves_at(busy, 1), 0);
    }
    assert_int_equal(moves_at(idle, 1), -1);
    sp_game_cache_forget(sp_games_cache(app));
    assert_int_equal(moves_at(busy, 1), -1);
}

static void the_cache_drops_idle_and_finished_games(void **state)
{
    (void)state;
    sp_id idle = {"idle"}, finished = {"finished"};
    cache_event(idle, 0, CREATED);
    for (int i = 0; i < 1000; i++)
        sp_game_cache_sweep(sp_games_cache(app), sp_steady_us());
    assert_int_equal(moves_at(idle, 1), 0);
    for (int i = 0; i < 1000; i++)
        sp_game_cache_sweep(sp_games_cache(app), sp_steady_us() + 61000000);
    assert_int_equal(moves_at(idle, 1), -1);

    cache_event(finished, 0, CREATED);
    cache_event(finished, 1, "1 2000 seat black - finished - resignation white 0 1 r1");
    assert_int_equal(moves_at(finished, 2), -1);
}

static void a_ticket_lasts_one_minute(void **state)
{
    (void)state;
    sp_caller spectator = {SP_ROLE_SEAT, sp_id_new(), SP_SEAT_SPECTATOR}, holder;
    const char *game = spectator.id.text;
    store(spectator.id, 0, CREATED);
    sp_buf out = {0};
    sp_json answer;
    sp_error err;
    sp_game_call call = {app, &spectator, game, &(sp_input){.body = {"", 0}}, test_arena(), &out, NULL};
    assert_true(sp_games_issue_ticket(&call, 5000, &err));
    assert_true(sp_json_parse(&answer, test_arena(), sp_buf_text(&out), &err));
    sp_buf_free(&out);
    const char *ticket = sp_json_text(sp_json_member(answer, "ticket")).data;
    assert_true(sp_games_redeem_ticket(&holder, app, game, ticket, 65000, &err));
    assert_int_equal(holder.seat, SP_SEAT_SPECTATOR);
    assert_false(sp_games_redeem_ticket(&holder, app, game, ticket, 65001, &err));
    assert_int_equal(err.code, SP_E_UNAUTHORIZED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cache_catches_up_with_the_store),
        cmocka_unit_test(the_cache_keeps_the_games_in_use_and_forgets_on_request),
        cmocka_unit_test(the_cache_drops_idle_and_finished_games),
        cmocka_unit_test(a_ticket_lasts_one_minute),
    };
    return cmocka_run_group_tests(tests, open_app, close_app);
}
