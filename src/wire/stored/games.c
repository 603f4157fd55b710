#include "wire/stored/games.h"

#include <inttypes.h>
#include <string.h>

#include "app/players.h"
#include "wire/stored/clocks.h"
#include "wire/stored/match.h"
#include "wire/stored/pages.h"
#include "wire/stored/rulings.h"
#include "wire/values.h"
#include "wire/write/verdicts.h"
#include "json/put.h"
#include "json/scan.h"

bool sp_new_game_read(sp_new_game *out, sp_arena *arena, const sp_input *input, sp_error *err)
{
    sp_fields fields;
    if (!sp_query_read(
            &out->query, &fields, arena, input,
            SP_NAMES("players", "reference", "time_control", "start_time", "marking_time", "estimates"),
            err) ||
        !sp_conditions_read(&out->conditions, &fields, arena, err))
        return false;
    out->original = fields.file;
    return sp_json_string(&out->reference, sp_field(&fields, "reference"), SIZE_MAX, err);
}

bool sp_game_filter_read(sp_filter *out, sp_arena *arena, const sp_input *input, sp_error *err)
{
    int phase = -1;
    sp_fields fields;
    if (!sp_page_read(out, &fields, arena, input,
                      SP_NAMES("player", "reference", "phase", "waiting_for", "needs_referee", "order",
                               "after", "limit"),
                      (sp_page_size){.usual = 50, .largest = 500}, err) ||
        !sp_json_string(&out->player, sp_field(&fields, "player"), SIZE_MAX, err) ||
        !sp_json_string(&out->reference, sp_field(&fields, "reference"), SIZE_MAX, err) ||
        !sp_json_string(&out->waiting_for, sp_field(&fields, "waiting_for"), SIZE_MAX, err) ||
        !sp_json_bool(&out->needs_referee, sp_field(&fields, "needs_referee"), err) ||
        !sp_json_choice(&phase, sp_field(&fields, "phase"), sp_phase_names, err))
        return false;
    out->needs_no_referee = !out->needs_referee && sp_field_is_given(&fields, "needs_referee");
    out->phase = phase < 0 ? NULL : sp_phase_names[phase];
    return true;
}

const char *const sp_seat_names[] = {"black", "white", "spectator", NULL};

static void put_labels_members(sp_buf *out, const char *reference, const sp_personal *personal)
{
    sp_player players[SP_COLORS] = {{0}};
    sp_players_of(players, personal);
    sp_put_string(out, "reference", reference);
    sp_put_players(out, "players", players);
}

/* What a state and an item of a list have in common. */
static void put_summary_members(sp_buf *out, const sp_game_row *row, const sp_event *ending)
{
    sp_put_string(out, "id", row->id.text);
    sp_put_int(out, "version", row->version);
    sp_put_string(out, "phase", row->phase);
    put_labels_members(out, row->reference, &row->personal);
    sp_put_string(out, "created_at", sp_timestamp_of(row->created_at).text);
    sp_put_string(out, "updated_at", sp_timestamp_of(row->updated_at).text);
    if (sp_game_row_is_finished(row))
        sp_put_ending(out, "outcome", ending);
    else
        sp_put_null(out, "outcome");
    sp_put_waiting(out, "waiting_for", row->waiting);
    sp_put_bool(out, "needs_referee", row->needs_referee);
}

static void put_count_members(sp_buf *out, const sp_stored_game *game)
{
    sp_buf ruling = {0};
    if (game->ruling)
        sp_put_stored_ruling(&ruling, NULL, game->ruling);
    sp_text score = game->ruling ? sp_json_find_member(sp_buf_text(&ruling), "score") : (sp_text){0};
    if (game->score)
        sp_put_score(out, "score", game->score);
    else
        sp_put_raw(out, "score", score.length ? score : sp_text_of("null"));
    sp_put_raw(out, "ruling", game->ruling ? sp_buf_text(&ruling) : sp_text_of("null"));
    out->failed |= ruling.failed;
    sp_buf_free(&ruling);
}

static sp_clocks clocks_shown(const sp_stored_game *game)
{
    return sp_clocks_at(game->match.clocks, &game->match.conditions.control, game->uptime);
}

static void put_game_members(sp_buf *out, const sp_stored_game *game)
{
    const sp_match *match = &game->match;
    sp_game_row summary = game->row;
    summary.version = match->version;
    summary.phase = sp_phase_names[match->phase];
    summary.created_at = match->origin.at;
    summary.updated_at = match->updated_at;
    summary.waiting = sp_match_standing(match).waiting;
    summary.needs_referee = match->marking.needs_referee;
    put_summary_members(out, &summary, &match->finish);
    sp_put_match_members(out, match);
    put_count_members(out, game);
    sp_clocks clocks = clocks_shown(game);
    /* Last, for sp_game_fingerprint. */
    sp_put_clocks(out, "clock", &clocks, game->now);
}

uint64_t sp_game_fingerprint(sp_text state, const sp_stored_game *game)
{
    static const char CLOCK[] = ",\"clock\":{";
    sp_clocks clocks = clocks_shown(game);
    const char *clock =
        clocks.are_kept && state.data ? memmem(state.data, state.length, CLOCK, strlen(CLOCK)) : NULL;
    state.length = clock ? (size_t)(clock - state.data) : state.length;
    /* An outage moves the deadline, with no new event. */
    return sp_games_fingerprint(state) +
           (uint64_t)(clocks.has_deadline ? (game->now + clocks.left) / 1000 : 0);
}

void sp_put_game(sp_buf *out, const char *key, const sp_stored_game *game)
{
    sp_put_object(out, key);
    put_game_members(out, game);
    sp_put_object_end(out);
}

void sp_put_new_game(sp_buf *out, const sp_stored_game *game, const sp_app *app, const sp_warnings *warnings)
{
    sp_put_object(out, NULL);
    put_game_members(out, game);
    sp_put_object(out, "tokens");
    for (sp_seat seat = SP_SEAT_BLACK; seat <= SP_SEAT_SPECTATOR; seat++)
        sp_put_string(out, sp_seat_names[seat - SP_SEAT_BLACK],
                      sp_app_seat_token(app, &game->row.id, seat, 0).text);
    sp_put_object_end(out);
    sp_put_warnings(out, "warnings", game->match.state->board, warnings);
    sp_put_object_end(out);
}

void sp_put_game_list(sp_buf *out, const sp_game_list *list)
{
    sp_put_page(out);
    for (size_t i = 0; i < list->page.count; i++) {
        sp_put_object(out, NULL);
        put_summary_members(out, &list->page.items[i], &list->endings[i]);
        sp_put_object_end(out);
    }
    sp_put_page_end(out, list->page.next);
}

void sp_put_event_page(sp_buf *out, const sp_stored_game *game, int64_t after, const sp_game_events *events)
{
    sp_put_page(out);
    for (size_t i = 0; i < events->count; i++) {
        sp_put_object(out, NULL);
        sp_put_event_members(out, &events->items[i], ++after, game->match.state->board);
        sp_put_object_end(out);
    }
    sp_put_page_end(out, after < game->match.version ? after : 0);
}

void sp_put_event_stream(sp_buf *out, const sp_stored_game *game, int64_t after, const sp_game_events *events)
{
    for (size_t i = 0; i < events->count; i++) {
        sp_buf_format(out, "id: %" PRId64 "\ndata: {", ++after);
        sp_put_event_members(out, &events->items[i], after, game->match.state->board);
        if (after == game->match.version)
            sp_put_game(out, "state", game);
        sp_buf_add_string(out, "}\n\n");
    }
}

static void put_ruling_item_members(sp_buf *out, const sp_ruling_row *ruling)
{
    sp_buf whole = {0};
    sp_put_stored_ruling(&whole, NULL, ruling);
    sp_text outcome = sp_json_find_member(sp_buf_text(&whole), "outcome");
    sp_put_optional(out, "game", ruling->game.text);
    put_labels_members(out, ruling->reference, &ruling->personal);
    sp_put_string(out, "type", "ruling");
    sp_put_string(out, "ruling", ruling->id.text);
    sp_put_int(out, "sequence", ruling->sequence);
    sp_put_optional(out, "supersedes", ruling->supersedes.text);
    sp_put_raw(out, "outcome", outcome);
    sp_put_string(out, "at", sp_timestamp_of(ruling->issued_at).text);
    out->failed |= whole.failed;
    sp_buf_free(&whole);
}

void sp_put_feed_item(sp_buf *out, const sp_feed_item *item)
{
    const sp_feed_row *row = item->row;
    sp_put_object(out, NULL);
    sp_put_int(out, "cursor", row->place);
    if (item->ruling) {
        put_ruling_item_members(out, item->ruling);
    } else {
        sp_put_string(out, "game", row->game.text);
        put_labels_members(out, row->reference, &row->personal);
        sp_put_event_members(out, &item->event, row->version, &item->board);
    }
    sp_put_object_end(out);
}
