#include "wire/stored/match.h"

#include "system/clock.h"
#include "wire/stored/clocks.h"
#include "wire/values.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

static bool read_move_number(int *out, const sp_fields *fields, const char *name, int least, sp_error *err)
{
    sp_json number;
    return sp_field_required(&number, fields, name, err) && sp_json_int(out, number, least, INT32_MAX, err);
}

static bool read_end(sp_action *action, sp_json reason, sp_json winner, sp_error *err)
{
    action->aborts = sp_text_is_any_case(sp_json_text(reason), "aborted");
    if (!action->aborts)
        return sp_json_declared(&action->result, reason, winner, err);
    return !sp_json_is_given(winner) ||
           sp_json_fail(err, SP_E_BAD_VALUE, winner, "must be left out, since an aborted game has none");
}

static bool read_own_fields(sp_action *action, const sp_fields *fields, const sp_board *board, sp_error *err)
{
    sp_json value;
    switch (action->type) {
    case SP_ACTION_MOVE:
        return sp_field_required(&value, fields, "move", err) &&
               sp_json_point(&action->point, value, board, err) &&
               read_move_number(&action->move_number, fields, "move_number", 1, err);
    case SP_ACTION_UNDO:
        return read_move_number(&action->move_number, fields, "to_move_number", 0, err);
    case SP_ACTION_MARK:
    case SP_ACTION_ACCEPT:
        action->dead.stated = true;
        return sp_field_required(&value, fields, "dead", err) &&
               sp_json_points(&action->dead.stones, value, board, err);
    case SP_ACTION_ADJUDICATE:
        return sp_json_override(&action->dead, &action->result, sp_field(fields, "override"), board, err);
    case SP_ACTION_END:
        return read_end(action, sp_field(fields, "reason"), sp_field(fields, "winner"), err);
    case SP_ACTION_DECLINE_UNDO:
    case SP_ACTION_RESUME:
    case SP_ACTION_RESIGN:
    case SP_ACTION_PAUSE:
    case SP_ACTION_UNPAUSE:
    case SP_ACTION_EXPIRE:
        break;
    }
    return true;
}

bool sp_action_read(sp_action *out, sp_action_type type, const sp_input *input, const sp_board *board,
                    sp_arena *arena, sp_error *err)
{
    static const char *const FIELDS[][6] = {
        [SP_ACTION_MOVE] = {"version", "color", "move", "move_number"},
        [SP_ACTION_UNDO] = {"version", "color", "to_move_number"},
        [SP_ACTION_DECLINE_UNDO] = {"version", "color"},
        [SP_ACTION_MARK] = {"version", "color", "dead"},
        [SP_ACTION_ACCEPT] = {"version", "color", "dead"},
        [SP_ACTION_RESUME] = {"version", "color"},
        [SP_ACTION_RESIGN] = {"version", "color"},
        [SP_ACTION_ADJUDICATE] = {"version", "color", "override", "expect"},
        [SP_ACTION_END] = {"version", "color", "reason", "winner", "expect"},
        [SP_ACTION_PAUSE] = {"version", "color"},
        [SP_ACTION_UNPAUSE] = {"version", "color"},
        [SP_ACTION_EXPIRE] = {NULL},
    };
    *out = (sp_action){.type = type};
    sp_fields fields;
    return sp_fields_read(&fields, arena, input, FIELDS[type], err) &&
           sp_json_int(&out->version, sp_field(&fields, "version"), 1, INT32_MAX, err) &&
           sp_json_color(&out->actor.color, sp_field(&fields, "color"), err) &&
           sp_json_result(&out->expected, sp_field(&fields, "expect"), err) &&
           read_own_fields(out, &fields, board, err);
}

static void put_position(sp_buf *out, const sp_match *match)
{
    sp_state state = *match->state;
    state.to_play = sp_match_to_play(match);
    sp_points forbidden = sp_game_forbidden(match->game, state.to_play);
    sp_points captured = sp_game_captured_by(match->game, state.move_count);
    sp_put_object(out, "position");
    sp_put_position_members(out, &state, &forbidden);
    sp_put_points(out, "captured", state.board, &captured);
    sp_put_int(out, "stones_to_place", state.stones_to_place);
    sp_put_object_end(out);
}

static void put_flags(sp_buf *out, const char *key, const bool flags[SP_COLORS])
{
    sp_put_object(out, key);
    SP_EACH_COLOR (color)
        sp_put_bool(out, sp_color_name(color), flags[color]);
    sp_put_object_end(out);
}

static void put_undo(sp_buf *out, const sp_talk *talk)
{
    if (talk->undo_asker == SP_EMPTY) {
        sp_put_null(out, "undo");
        return;
    }
    sp_put_object(out, "undo");
    sp_put_color(out, "color", talk->undo_asker);
    sp_put_int(out, "to_move_number", talk->undo_to);
    sp_put_object_end(out);
}

void sp_put_match_members(sp_buf *out, const sp_match *match)
{
    const sp_state *state = match->state;
    sp_put_terms_members(out, state->terms);
    put_position(out, match);
    sp_put_moves(out, "moves", state->board, state->moves, (size_t)state->move_count);
    put_undo(out, &match->talk);
    put_flags(out, "offers_no_result", match->talk.offers_no_result);
    sp_put_points(out, "dead", state->board, &match->marking.dead);
    put_flags(out, "accepted", match->marking.accepted);
    sp_put_object(out, "resumptions_left");
    SP_EACH_COLOR (color)
        sp_put_int(out, sp_color_name(color), sp_match_resumptions_left(match, color));
    sp_put_object_end(out);
    sp_put_points(out, "unsettled", state->board, &match->unsettled);
    sp_put_conditions_members(out, &match->conditions);
    sp_put_bool(out, "paused", match->is_paused);
}

void sp_put_waiting(sp_buf *out, const char *key, unsigned waiting)
{
    sp_put_array(out, key);
    SP_EACH_COLOR (color)
        if (waiting & color)
            sp_put_color(out, NULL, color);
    sp_put_array_end(out);
}

void sp_put_ending(sp_buf *out, const char *key, const sp_event *ending)
{
    static const char ABORTED[] =
        "{\"result\":\"Void\",\"winner\":null,\"margin\":null,\"reason\":\"aborted\",\"certain\":true,\"to_"
        "play\":null,"
        "\"codes\":{\"opengotha\":null,\"pairgoth\":null,\"egf\":{\"black\":null,\"white\":null}}}";
    if (ending->is_aborted)
        sp_put_raw(out, key, sp_text_of(ABORTED));
    else
        sp_put_outcome(out, key, &ending->outcome);
}

static void put_opening_members(sp_buf *out, const sp_opening *opening)
{
    const sp_terms *terms = &opening->terms;
    sp_put_terms_members(out, terms);
    sp_put_board(out, "board", &terms->board);
    sp_put_color(out, "to_play", terms->to_play);
    sp_put_captures(out, "captures", terms->captures);
    sp_put_moves(out, "moves", &terms->board, opening->moves, (size_t)opening->move_count);
    sp_put_conditions_members(out, &opening->conditions);
}

void sp_put_event_members(sp_buf *out, const sp_event *event, int64_t version, const sp_board *board)
{
    sp_put_int(out, "version", version);
    sp_put_string(out, "type", sp_event_name(event->type));
    sp_put_object(out, "actor");
    sp_put_string(out, "role", sp_authority_name(event->actor.authority));
    sp_put_color(out, "color", event->actor.color);
    sp_put_optional(out, "key", event->actor.key);
    sp_put_object_end(out);
    if (sp_event_has(event, SP_PART_OPENING))
        put_opening_members(out, event->opening);
    if (sp_event_has(event, SP_PART_POINT))
        sp_put_point(out, "move", board, event->point);
    if (sp_event_has(event, SP_PART_MOVE_NUMBER))
        sp_put_int(out, event->type == SP_EVENT_MOVED ? "move_number" : "to_move_number", event->move_number);
    if (sp_event_has(event, SP_PART_POINTS))
        sp_put_points(out, event->type == SP_EVENT_UNSETTLED ? "unsettled" : "dead", board, &event->points);
    if (sp_event_has(event, SP_PART_TO_PLAY))
        sp_put_color(out, "to_play", event->to_play);
    if (sp_event_has(event, SP_PART_ENDING)) {
        sp_put_ending(out, "outcome", event);
        sp_put_string(out, "ruling", event->is_aborted ? NULL : event->ruling);
    }
    if (!event->is_version_1)
        sp_put_waiting(out, "waiting_for", event->waiting);
    if (event->clocks.are_kept)
        sp_put_clocks(out, "clock", &event->clocks, event->at);
    sp_put_string(out, "at", sp_timestamp_of(event->at).text);
}
