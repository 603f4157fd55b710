/* Creating, reading and playing stored games. */
#include <inttypes.h>

#include "app/games/tickets.h"
#include "http/routes/call.h"
#include "wire/stored/games.h"
#include "wire/stored/match.h"
#include "wire/write/estimate.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

typedef struct posted_command {
    sp_game_command command;
    sp_new_game *created; /* or NULL */
} posted_command;

static sp_game_command *command_of(const sp_request *request)
{
    return &((posted_command *)request->state)->command;
}

static bool tag_reply(sp_request *request, const sp_stored_game *game, sp_error *err)
{
    sp_text body = sp_buf_text(&request->reply.body);
    return sp_reply_etag(request, err, "%016" PRIx64,
                         request->format == SP_FORMAT_JSON ? sp_game_fingerprint(body, game)
                                                           : sp_games_fingerprint(body));
}

static bool answer(sp_request *request, sp_error *err)
{
    posted_command *posted = request->state;
    sp_stored_game *game = &posted->command.game;
    if (!sp_games_add_count(game, &posted->command.call, err))
        return false;
    if (!posted->created) {
        sp_put_game(&request->reply.body, NULL, game);
        return tag_reply(request, game, err);
    }
    sp_put_new_game(&request->reply.body, game, request->app, &posted->created->warnings);
    request->reply.status = 201;
    return sp_reply_header(request, err, "Location", "/v1/games/%s", game->row.id.text);
}

/* Passes `err` on, with what an app needs in order to show the refusal and carry on. */
static bool refuse(sp_request *request, const sp_error *err)
{
    sp_game_command *command = command_of(request);
    sp_buf *evidence = &request->reply.evidence;
    if (err->code == SP_E_ILLEGAL_MOVE && command->decision.board)
        sp_put_violation(evidence, "violation", command->decision.board, &command->decision.violation);
    bool follows_from_state = err->code == SP_E_STALE || err->code == SP_E_WRONG_PHASE ||
                              err->code == SP_E_CONFLICT || err->code == SP_E_ILLEGAL_MOVE;
    if (command->game.match.version && follows_from_state &&
        sp_games_add_count(&command->game, &command->call, &(sp_error){0}))
        sp_put_game(evidence, "state", &command->game);
    return false;
}

static sp_step load;

static bool commit(sp_request *request, sp_error *err)
{
    sp_game_command *command = command_of(request);
    if (!sp_game_command_commit(command, err))
        return err->code == SP_E_STALE && request->path_values[0] &&
               sp_continue_on(request, SP_LANE_STORE, load);
    if (command->decision.ruling && !command->is_retry)
        sp_request_count_ruling(request, command->decision.ruling->outcome.certain);
    return answer(request, err);
}

static bool decide(sp_request *request, sp_error *err)
{
    sp_game_command *command = command_of(request);
    if (!sp_game_command_decide(command, err))
        return refuse(request, err);
    return command->decision.event_count ? sp_continue_on(request, SP_LANE_STORE, commit)
                                         : answer(request, err);
}

static bool load(sp_request *request, sp_error *err)
{
    sp_game_command *command = command_of(request);
    const sp_match *match = &command->game.match;
    sp_action *action = &command->action;
    if (!sp_game_command_load(command, request->path_values[0], err))
        return false;
    if (command->is_retry)
        return answer(request, err);
    return sp_action_read(action, action->type, &request->input, match->state->board, request->arena, err) &&
           sp_continue_on(request, sp_action_is_slow(action, match) ? SP_LANE_COMPUTE : SP_LANE_STORE,
                          decide);
}

static bool make_state(sp_request *request)
{
    request->state = request->state ? request->state : SP_NEW(request->arena, posted_command, 1);
    if (request->state)
        command_of(request)->call = sp_request_call(request);
    return request->state;
}

static bool start_command(sp_request *request, sp_error *err)
{
    return (make_state(request) || sp_fail_memory(err)) &&
           sp_request_retry(&command_of(request)->retry, request, err);
}

static bool act(sp_request *request, sp_action_type type, sp_error *err)
{
    if (!start_command(request, err))
        return false;
    command_of(request)->action.type = type;
    return load(request, err);
}

#define COMMAND_STEP(name, type)                         \
    static bool name(sp_request *request, sp_error *err) \
    {                                                    \
        return act(request, type, err);                  \
    }
COMMAND_STEP(post_move, SP_ACTION_MOVE)
COMMAND_STEP(post_undo, SP_ACTION_UNDO)
COMMAND_STEP(delete_undo, SP_ACTION_DECLINE_UNDO)
COMMAND_STEP(put_dead, SP_ACTION_MARK)
COMMAND_STEP(post_accept, SP_ACTION_ACCEPT)
COMMAND_STEP(post_resume, SP_ACTION_RESUME)
COMMAND_STEP(post_resign, SP_ACTION_RESIGN)
COMMAND_STEP(post_adjudicate, SP_ACTION_ADJUDICATE)
COMMAND_STEP(post_end, SP_ACTION_END)
COMMAND_STEP(post_pause, SP_ACTION_PAUSE)
COMMAND_STEP(delete_pause, SP_ACTION_UNPAUSE)

static void release_command(sp_request *request)
{
    sp_game_command_release(command_of(request));
}

/* A held command's wait is charged to nobody, so one that leaves its sender's clock running is not held: a
 * player could gain time by making it wait. */
void sp_route_arrived(sp_request *request)
{
    sp_step *step = request->route->step;
    request->goes_to_game = step == post_move;
    bool stops_clock = step == post_move || step == post_accept || step == post_resume || step == post_pause;
    if (!stops_clock || !make_state(request))
        return;
    sp_game_command_hold(command_of(request), request->path_values[0]);
    request->release = release_command;
}

static bool create(sp_request *request, sp_error *err)
{
    posted_command *posted = request->state;
    return sp_game_command_create(&posted->command, posted->created, err)
               ? sp_continue_on(request, SP_LANE_STORE, commit)
               : refuse(request, err);
}

static bool post_game(sp_request *request, sp_error *err)
{
    sp_new_game *game = SP_NEW(request->arena, sp_new_game, 1);
    if (!game)
        return sp_fail_memory(err);
    if (!start_command(request, err) || !sp_new_game_read(game, request->arena, &request->input, err))
        return false;
    ((posted_command *)request->state)->created = game;
    const sp_record *record = &game->query.record;
    bool may_have_stopped = record->move_count && record->moves[record->move_count - 1].point == SP_PASS;
    return sp_continue_on(request, may_have_stopped ? SP_LANE_COMPUTE : SP_LANE_STORE, create);
}

static bool post_token(sp_request *request, sp_error *err)
{
    sp_call call = sp_request_call(request);
    sp_buf *out = &request->reply.body;
    sp_fields fields;
    sp_json value;
    int seat = 0;
    sp_retry retry;
    sp_token token;
    if (!sp_fields_read(&fields, request->arena, &request->input, SP_NAMES("seat"), err) ||
        !sp_field_required(&value, &fields, "seat", err) ||
        !sp_json_choice(&seat, value, sp_seat_names, err) || !sp_request_retry(&retry, request, err) ||
        !sp_games_replace_token(&token, &call, request->path_values[0], (sp_seat)(SP_SEAT_BLACK + seat),
                                &retry, err))
        return false;
    sp_put_object(out, NULL);
    sp_put_string(out, "seat", sp_seat_names[seat]);
    sp_put_string(out, "token", token.text);
    sp_put_object_end(out);
    return true;
}

static bool get_games(sp_request *request, sp_error *err)
{
    sp_call call = sp_request_call(request);
    sp_filter filter;
    sp_game_list list;
    if (!sp_game_filter_read(&filter, request->arena, &request->input, err) ||
        !sp_games_list(&list, &call, filter, err))
        return false;
    sp_put_game_list(&request->reply.body, &list);
    return true;
}

static bool export_game(sp_request *request, sp_stored_game *game, sp_json move, sp_error *err)
{
    int shown = game->match.state->move_count;
    sp_report report;
    return sp_json_int(&shown, move, 0, shown, err) &&
           sp_games_report(&report, game, shown, request->arena, err) &&
           sp_report_write(&request->reply.body, &report, sp_report_format_of(request->format), err);
}

static bool get_game(sp_request *request, sp_error *err)
{
    sp_call call = sp_request_call(request);
    sp_fields fields;
    sp_stored_game game;
    bool is_json = request->format == SP_FORMAT_JSON;
    if (!sp_fields_read(&fields, request->arena, &request->input, is_json ? NULL : SP_NAMES("move"), err) ||
        !sp_games_load(&game, &call, request->path_values[0], err) ||
        !(is_json ? sp_games_add_count(&game, &call, err)
                  : export_game(request, &game, sp_field(&fields, "move"), err)))
        return false;
    if (is_json)
        sp_put_game(&request->reply.body, NULL, &game);
    return tag_reply(request, &game, err);
}

typedef struct asked_estimate {
    sp_stored_game game;
    int move_count;
} asked_estimate;

static bool estimate(sp_request *request, sp_error *err)
{
    asked_estimate *asked = request->state;
    sp_estimate made;
    if (!sp_games_estimate(&made, &asked->game, asked->move_count, request->arena, err))
        return false;
    sp_put_estimate(&request->reply.body, NULL, &made);
    return true;
}

static bool get_estimate(sp_request *request, sp_error *err)
{
    sp_call call = sp_request_call(request);
    sp_fields fields;
    asked_estimate *asked = request->state = SP_NEW(request->arena, asked_estimate, 1);
    if (!asked)
        return sp_fail_memory(err);
    if (!sp_fields_read(&fields, request->arena, &request->input, SP_NAMES("move"), err) ||
        !sp_games_load(&asked->game, &call, request->path_values[0], err) ||
        !sp_games_check_estimates(&asked->game, call.caller, err))
        return false;
    asked->move_count = asked->game.match.state->move_count;
    return sp_json_int(&asked->move_count, sp_field(&fields, "move"), 0, asked->move_count, err) &&
           sp_continue_on(request, SP_LANE_COMPUTE, estimate);
}

static bool get_sgf(sp_request *request, sp_error *err)
{
    request->format = SP_FORMAT_SGF;
    return get_game(request, err);
}

static bool get_svg(sp_request *request, sp_error *err)
{
    request->format = SP_FORMAT_SVG;
    return get_game(request, err);
}

const sp_route sp_game_routes[] = {
    {"POST", "/v1/games", SP_ACCESS_BEARER, SP_MAX_BODY, SP_LANE_NETWORK, post_game, 0},
    {"GET", "/v1/games", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_games, 0},
    {"GET", "/v1/games/{id}", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_game, SP_OFFER_DIAGRAMS},
    {"GET", "/v1/games/{id}.sgf", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_sgf, SP_OFFER(SP_FORMAT_SGF)},
    {"GET", "/v1/games/{id}.svg", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_svg, SP_OFFER(SP_FORMAT_SVG)},
    {"GET", "/v1/games/{id}/estimate", SP_ACCESS_BEARER, 0, SP_LANE_STORE, get_estimate, 0},
    {"POST", "/v1/games/{id}/moves", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_move, 0},
    {"POST", "/v1/games/{id}/undo", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_undo, 0},
    {"DELETE", "/v1/games/{id}/undo", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, delete_undo, 0},
    {"PUT", "/v1/games/{id}/dead", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, put_dead, 0},
    {"POST", "/v1/games/{id}/accept", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_accept, 0},
    {"POST", "/v1/games/{id}/resume", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_resume, 0},
    {"POST", "/v1/games/{id}/resign", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_resign, 0},
    {"POST", "/v1/games/{id}/adjudicate", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_adjudicate, 0},
    {"POST", "/v1/games/{id}/end", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_end, 0},
    {"POST", "/v1/games/{id}/pause", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_pause, 0},
    {"DELETE", "/v1/games/{id}/pause", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, delete_pause, 0},
    {"POST", "/v1/games/{id}/tokens", SP_ACCESS_BEARER, SP_SMALL_BODY, SP_LANE_STORE, post_token, 0},
    {0},
};
