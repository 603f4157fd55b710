/* Reading stored games: the state, exports and lists. */
#include "app/games/state.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/games/ruling.h"
#include "app/players.h"
#include "system/clock.h"
#include "wire/match.h"
#include "wire/values.h"
#include "wire/write/verdicts.h"
#include "json/put.h"
#include "json/scan.h"

struct sp_games {
    sp_game_cache *cache;
    sp_watcher *watcher;
    void *context;
};

static void pass_on_notice(void *context, const char *game, int64_t version)
{
    const struct sp_games *games = context;
    if (!game)
        sp_game_cache_forget(games->cache);
    games->watcher(games->context, game, version);
}

bool sp_games_start(sp_app *app, sp_watcher *watcher, void *context, sp_error *err)
{
    struct sp_games *games = malloc(sizeof *games);
    sp_game_cache *cache = games ? sp_game_cache_new(sp_app_store(app)) : NULL;
    if (!cache) {
        free(games);
        return sp_fail_memory(err);
    }
    *games = (struct sp_games){cache, watcher, context};
    sp_app_set_games(app, games);
    sp_store_watch(sp_app_store(app), pass_on_notice, games);
    return true;
}

void sp_games_stop(sp_app *app)
{
    struct sp_games *games = sp_app_games(app);
    if (!games)
        return;
    sp_store_watch(sp_app_store(app), NULL, NULL);
    sp_app_set_games(app, NULL);
    sp_game_cache_free(games->cache);
    free(games);
}

sp_game_cache *sp_games_cache(sp_app *app)
{
    return sp_app_games(app)->cache;
}

bool sp_game_find(sp_game_row *out, const sp_game_call *call, sp_error *err)
{
    bool found = sp_store_read_game(out, sp_app_store(call->app), call->arena, call->id, err);
    if (!found && err->code != SP_E_NOT_FOUND)
        return false;
    return (found && sp_caller_sees(call->caller, &out->owner, &out->id)) ||
           sp_fail(err, SP_E_NOT_FOUND, "there is no game with this id that this key or token may see");
}

/* What a state and an item of a list have in common. `finish` is NULL until the game is finished. */
static void put_summary_members(sp_buf *out, const sp_game_row *row, const sp_event *finish)
{
    sp_player players[SP_COLORS] = {{0}};
    sp_players_of(players, &row->personal);
    sp_put_string(out, "id", row->id.text);
    sp_put_int(out, "version", row->version);
    sp_put_string(out, "phase", row->phase);
    sp_put_string(out, "reference", row->reference);
    sp_put_players(out, "players", players);
    sp_put_string(out, "created_at", sp_timestamp_of(row->created_at).text);
    sp_put_string(out, "updated_at", sp_timestamp_of(row->updated_at).text);
    if (finish)
        sp_put_outcome(out, "outcome", &finish->outcome);
    else
        sp_put_null(out, "outcome");
}

/* The count is copied from the stored ruling and not made again, so that no upgrade can change it. */
static bool put_final_count(sp_buf *out, const sp_game_call *call, const sp_match *match, sp_error *err)
{
    sp_id id;
    snprintf(id.text, sizeof id.text, "%.*s", (int)sizeof id.text - 1, match->finish.ruling);
    sp_buf ruling = {0};
    bool found = sp_app_put_ruling(&ruling, NULL, call->app, call->arena, &id, err) &&
                 (!ruling.failed || sp_fail_memory(err));
    if (found) {
        sp_text score = sp_json_find_member(sp_buf_text(&ruling), "score");
        sp_put_raw(out, "score", score.length ? score : sp_text_of("null"));
        sp_put_raw(out, "ruling", sp_buf_text(&ruling));
    }
    sp_buf_free(&ruling);
    return found;
}

static bool put_running_count(sp_buf *out, const sp_game_call *call, const sp_match *match, sp_error *err)
{
    sp_score score;
    if (match->phase != SP_PHASE_MARKING)
        sp_put_null(out, "score");
    else if (sp_match_score(&score, match, call->arena, err))
        sp_put_score(out, "score", &score);
    else
        return false;
    sp_put_null(out, "ruling");
    return true;
}

bool sp_game_put_state_members(sp_buf *out, const sp_game_call *call, const sp_game_row *row,
                               const sp_match *match, sp_error *err)
{
    bool is_finished = match->phase == SP_PHASE_FINISHED;
    sp_game_row summary = *row;
    summary.version = match->version;
    summary.phase = sp_phase_names[match->phase];
    summary.created_at = match->created_at;
    summary.updated_at = match->updated_at;
    put_summary_members(out, &summary, is_finished ? &match->finish : NULL);
    sp_put_match_members(out, match);
    return (is_finished ? put_final_count : put_running_count)(out, call, match, err);
}

bool sp_game_put_state(sp_buf *out, const char *key, const sp_game_call *call, const sp_game_row *row,
                       const sp_match *match, sp_error *err)
{
    size_t start = out->length;
    sp_put_object(out, key);
    bool written = sp_game_put_state_members(out, call, row, match, err);
    sp_put_object_end(out);
    if (!written)
        sp_buf_truncate(out, start);
    return written;
}

bool sp_game_put_current_state(sp_buf *out, const char *key, const sp_game_call *call, const sp_game_row *row,
                               sp_error *err)
{
    sp_game_cache *cache = sp_games_cache(call->app);
    const sp_match *match;
    if (!sp_game_cache_take(&match, cache, &row->id, row->version, call->arena, err))
        return false;
    bool written = sp_game_put_state(out, key, call, row, match, err);
    sp_game_cache_release(cache, &row->id);
    return written;
}

static bool export_game(const sp_game_call *call, const sp_game_row *row, const sp_match *match, sp_json move,
                        sp_format format, sp_error *err)
{
    int last = match->state->move_count, shown = last;
    sp_query query;
    sp_score score;
    if (!sp_json_int(&shown, move, 0, last, err) || !sp_match_query(&query, match, shown, call->arena, err))
        return false;
    sp_result result = shown == last ? match->finish.outcome.result : (sp_result){0};
    bool is_counted = shown == last && (match->phase == SP_PHASE_MARKING || result.reason == SP_REASON_COUNT);
    if (is_counted ? !sp_match_score(&score, match, call->arena, err)
                   : !sp_referee_validate(&score.replay, call->arena, &query, err))
        return false;

    sp_players_of(query.record.players, &row->personal);
    query.record.result = result;
    query.record.date = sp_arena_format(call->arena, "%.10s", sp_timestamp_of(match->created_at).text);
    sp_report report = {.game = score.replay.game, .record = &query.record};
    if (is_counted)
        report.dead = score.dead;
    /* A count that is not the game's result is never shown as if it were. */
    if (is_counted && result.reason == SP_REASON_COUNT &&
        sp_result_lead(result) == sp_result_lead(score.result))
        report.score = &score;
    return sp_report_write(call->out, &report, sp_report_format_of(format), err);
}

bool sp_games_read(const sp_game_call *call, sp_format format, sp_error *err)
{
    sp_fields fields;
    sp_game_row row;
    bool is_json = format == SP_FORMAT_JSON;
    if (!sp_fields_read(&fields, call->arena, call->input, is_json ? NULL : SP_NAMES("move"), err) ||
        !sp_game_find(&row, call, err))
        return false;
    if (is_json)
        return sp_game_put_current_state(call->out, NULL, call, &row, err);
    sp_match match = sp_match_empty(call->arena);
    return sp_game_fold(&match, sp_app_store(call->app), &row.id, row.version, call->arena, err) &&
           export_game(call, &row, &match, sp_field(&fields, "move"), format, err);
}

static bool read_filter(sp_filter *out, const sp_game_call *call, sp_error *err)
{
    enum { USUAL_PAGE = 50, LARGEST_PAGE = 500 };
    int limit = USUAL_PAGE, phase = -1;
    sp_fields fields;
    *out = (sp_filter){.owner = sp_caller_scope(call->caller)};
    if (!sp_fields_read(&fields, call->arena, call->input,
                        SP_NAMES("player", "reference", "phase", "after", "limit"), err) ||
        !sp_json_string(&out->player, sp_field(&fields, "player"), SIZE_MAX, err) ||
        !sp_json_string(&out->reference, sp_field(&fields, "reference"), SIZE_MAX, err) ||
        !sp_json_choice(&phase, sp_field(&fields, "phase"), sp_phase_names, err) ||
        !sp_json_int64(&out->after, sp_field(&fields, "after"), 0, INT64_MAX, err) ||
        !sp_json_int(&limit, sp_field(&fields, "limit"), 1, LARGEST_PAGE, err))
        return false;
    out->phase = phase < 0 ? NULL : sp_phase_names[phase];
    out->limit = (size_t)limit;
    return true;
}

static bool put_list_item(const sp_game_call *call, const sp_game_row *row, sp_error *err)
{
    sp_events last = {0};
    sp_event finish;
    if (strcmp(row->phase, sp_phase_names[SP_PHASE_FINISHED]) == 0 &&
        !sp_store_read_events(&last, sp_app_store(call->app), call->arena, row->id.text, row->version - 1, 1,
                              err))
        return false;
    if (last.count && !sp_event_decode(&finish, call->arena, last.items[0], err))
        return false;
    sp_put_object(call->out, NULL);
    put_summary_members(call->out, row, last.count ? &finish : NULL);
    sp_put_object_end(call->out);
    return true;
}

bool sp_games_list(const sp_game_call *call, sp_error *err)
{
    sp_filter filter;
    sp_game_page page;
    if (!sp_caller_require(call->caller, SP_ROLES_KEYS, "list games", err) ||
        !read_filter(&filter, call, err) ||
        !sp_store_list_games(&page, sp_app_store(call->app), call->arena, &filter, err))
        return false;
    sp_put_object(call->out, NULL);
    sp_put_array(call->out, "items");
    for (size_t i = 0; i < page.count; i++)
        if (!put_list_item(call, &page.items[i], err))
            return false;
    sp_put_array_end(call->out);
    if (page.next)
        sp_put_int(call->out, "next", page.next);
    else
        sp_put_null(call->out, "next");
    sp_put_object_end(call->out);
    return true;
}

uint64_t sp_games_fingerprint(sp_text answer)
{
    static const unsigned char NO_SECRET[crypto_shorthash_KEYBYTES] = {0};
    uint64_t hash;
    _Static_assert(sizeof hash == crypto_shorthash_BYTES, "the hash fills the number");
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)answer.data, answer.length, NO_SECRET);
    return hash;
}
