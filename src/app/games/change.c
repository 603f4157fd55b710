/* Changing stored games: load, decide, commit. Nothing is locked while the commit waits for the disk; if
 * another command gets in first, the store refuses the events and the command is decided again. */
#include <stdio.h>

#include "app/games/ruling.h"
#include "app/games/state.h"
#include "app/players.h"
#include "system/clock.h"
#include "wire/match.h"
#include "wire/values.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

/* Each lost race is another command's success, so this many in a row means that someone is flooding. */
enum { MOST_ATTEMPTS = 32 };

typedef struct job job;
typedef bool job_step(job *work, sp_error *err);

struct job {
    sp_game_job public; /* first, so that either pointer is the other */
    job_step *next;
    sp_game_call call;
    sp_retry retry;
    sp_game_row row; /* its version is the one that `decision` follows */
    sp_action action;
    sp_decision decision;
    int attempts;
    sp_match match;  /* a private copy, for slow decisions */
    sp_query *query; /* only when creating */
    sp_warnings warnings;
};

static job_step load, commit;

static bool go_on(job *work, sp_game_need need, job_step *next)
{
    work->public.need = need;
    work->next = next;
    return true;
}

bool sp_game_job_step(sp_game_job *public, sp_error *err)
{
    job *work = (job *)public;
    public->need = SP_GAME_DONE;
    return work->next(work, err);
}

static void put_tokens(const job *work)
{
    static const char *const SEATS[] = {
        [SP_SEAT_BLACK] = "black", [SP_SEAT_WHITE] = "white", [SP_SEAT_SPECTATOR] = "spectator"};
    sp_put_object(work->call.out, "tokens");
    for (sp_seat seat = SP_SEAT_BLACK; seat <= SP_SEAT_SPECTATOR; seat++)
        sp_put_string(work->call.out, SEATS[seat],
                      sp_app_seat_token(work->call.app, &work->row.id, seat).text);
    sp_put_object_end(work->call.out);
}

static bool answer(job *work, const sp_match *match, sp_error *err)
{
    sp_buf *out = work->call.out;
    work->public.id = work->row.id;
    sp_put_object(out, NULL);
    if (!sp_game_put_state_members(out, &work->call, &work->row, match, err))
        return false;
    if (work->query) {
        put_tokens(work);
        sp_put_warnings(out, "warnings", match->state->board, &work->warnings);
    }
    sp_put_object_end(out);
    return true;
}

static bool fold_privately(job *work, int64_t version, sp_error *err)
{
    const sp_game_call *call = &work->call;
    work->match = sp_match_empty(call->arena);
    return sp_game_fold(&work->match, sp_app_store(call->app), &work->row.id, version, call->arena, err);
}

/* Gives the answer that the first request with this Idempotency-Key got. */
static bool answer_again(job *work, const sp_earlier *earlier, sp_error *err)
{
    work->call.id = earlier->id.text;
    return sp_game_find(&work->row, &work->call, err) && fold_privately(work, earlier->version, err) &&
           answer(work, &work->match, err);
}

static bool encode_events(sp_events *out, const sp_decision *decision, sp_arena *arena, sp_error *err)
{
    sp_text *items = SP_NEW(arena, sp_text, decision->event_count);
    sp_buf bytes = {0};
    bool encoded = items;
    for (size_t i = 0; encoded && i < decision->event_count; i++) {
        sp_buf_truncate(&bytes, 0);
        sp_event_encode(&bytes, &decision->events[i]);
        items[i] = (sp_text){sp_arena_copy(arena, sp_buf_text(&bytes)), bytes.length};
        encoded = items[i].data && !bytes.failed;
    }
    sp_buf_free(&bytes);
    *out = (sp_events){items, decision->event_count};
    return encoded || sp_fail_memory(err);
}

static bool store_decision(sp_earlier *earlier, sp_game_change *change, job *work, sp_error *err)
{
    const sp_game_call *call = &work->call;
    sp_decision *decision = &work->decision;
    const sp_game_row *row = &work->row;
    sp_game_ending ending = {
        .caller = call->caller, .question = decision->question, .ruling = decision->ruling};
    if (decision->ruling) {
        ending.ruling_id = sp_id_new();
        snprintf(decision->events[decision->event_count - 1].ruling, SP_EVENT_ID_SIZE, "%s",
                 ending.ruling_id.text);
    }
    *change = (sp_game_change){.id = row->id,
                               .based_on = row->version,
                               .phase = sp_phase_names[decision->phase],
                               .at = work->action.at,
                               .owner = row->owner,
                               .reference = row->reference,
                               .personal = row->personal};
    if (!encode_events(&change->events, decision, call->arena, err))
        return false;
    if (decision->ruling)
        return sp_app_commit_ending(earlier, call->app, call->arena, change, &work->retry, &ending, err);
    return sp_store_commit(earlier, sp_app_store(call->app), call->arena,
                           &(sp_change){.game = change, .retry = work->retry}, err);
}

static bool commit(job *work, sp_error *err)
{
    sp_earlier earlier = {0};
    sp_game_change change;
    if (!store_decision(&earlier, &change, work, err)) {
        if (err->code != SP_E_STALE || work->query)
            return false;
        return ++work->attempts < MOST_ATTEMPTS
                   ? go_on(work, SP_GAME_NEEDS_STORE, load)
                   : sp_fail(err, SP_E_BUSY, "the game is changing too fast for this command; send it again");
    }
    if (earlier.found)
        return answer_again(work, &earlier, err);
    work->public.issued = work->decision.ruling;

    sp_game_cache *cache = sp_games_cache(work->call.app);
    const sp_match *match;
    if (!sp_game_cache_take_changed(&match, cache, &change, work->call.arena, err))
        return false;
    bool answered = answer(work, match, err);
    sp_game_cache_release(cache, &change.id);
    return answered;
}

/* Passes `err` on, with what an app needs in order to show the refusal and carry on. */
static bool refuse(const job *work, const sp_match *match, const sp_error *err)
{
    sp_buf *evidence = work->call.evidence;
    sp_error ignored;
    if (err->code == SP_E_ILLEGAL_MOVE && work->decision.board)
        sp_put_violation(evidence, "violation", work->decision.board, &work->decision.violation);
    bool follows_from_state = err->code == SP_E_STALE || err->code == SP_E_WRONG_PHASE ||
                              err->code == SP_E_CONFLICT || err->code == SP_E_ILLEGAL_MOVE;
    if (match && follows_from_state)
        sp_game_put_state(evidence, "state", &work->call, &work->row, match, &ignored);
    return false;
}

static bool decide(job *work, const sp_match *match, sp_error *err)
{
    work->row.version = match->version;
    work->action.at = sp_now_ms();
    if (!sp_match_decide(&work->decision, match, &work->action, work->call.arena, err))
        return refuse(work, match, err);
    return work->decision.event_count ? go_on(work, SP_GAME_NEEDS_STORE, commit) : answer(work, match, err);
}

/* A game that is not finished has no ruling to read, so nothing here waits for the store. */
static bool decide_slowly(job *work, sp_error *err)
{
    return decide(work, &work->match, err);
}

static bool prepare_slow_decision(job *work, sp_error *err)
{
    return fold_privately(work, work->row.version, err) && go_on(work, SP_GAME_NEEDS_COMPUTE, decide_slowly);
}

static sp_actor actor_of_key(const sp_caller *caller, sp_color color)
{
    sp_actor actor = {caller->role & SP_ROLES_OVERRIDE ? SP_AS_REFEREE : SP_AS_HOST, color, ""};
    snprintf(actor.key, sizeof actor.key, "%s", caller->id.text);
    return actor;
}

/* Completes an actor that has only the colour that the request names. */
static bool identify(sp_actor *actor, const sp_caller *caller, sp_error *err)
{
    if (caller->role != SP_ROLE_SEAT) {
        *actor = actor_of_key(caller, actor->color);
        return true;
    }
    sp_color own = (sp_color)caller->seat;
    if (actor->color != SP_EMPTY && actor->color != own)
        return sp_fail(err, SP_E_FORBIDDEN, "this token is %s's, and cannot act for %s", sp_color_title(own),
                       sp_color_title(actor->color));
    *actor = (sp_actor){SP_AS_SEAT, own, ""};
    return true;
}

static bool read_and_decide(job *work, const sp_match *match, sp_error *err)
{
    const sp_game_call *call = &work->call;
    sp_action *action = &work->action;
    /* Looked for only now that the state is fixed: had the first request made that state, it would be found.
     */
    sp_earlier earlier;
    if (!sp_store_find_earlier(&earlier, sp_app_store(call->app), &work->retry, err))
        return false;
    if (earlier.found)
        return answer_again(work, &earlier, err);
    if (!sp_action_read(action, action->type, call->input, match->state->board, call->arena, err) ||
        !identify(&action->actor, call->caller, err))
        return false;
    if (!sp_action_is_slow(action, match))
        return decide(work, match, err);
    work->row.version = match->version;
    return go_on(work, SP_GAME_NEEDS_STORE, prepare_slow_decision);
}

static bool load(job *work, sp_error *err)
{
    const sp_game_call *call = &work->call;
    sp_game_cache *cache = sp_games_cache(call->app);
    const sp_match *match;
    if (!sp_game_find(&work->row, call, err))
        return false;
    if (call->caller->seat == SP_SEAT_SPECTATOR || call->caller->role == SP_ROLE_AUDITOR)
        return sp_fail(err, SP_E_FORBIDDEN, "spectators and auditors may only read a game");
    sp_id id = work->row.id;
    if (!sp_game_cache_take(&match, cache, &id, work->row.version, call->arena, err))
        return false;
    bool decided = read_and_decide(work, match, err);
    sp_game_cache_release(cache, &id);
    return decided;
}

static job *new_job(const sp_game_call *call, const sp_retry *retry)
{
    job *work = SP_NEW(call->arena, job, 1);
    if (work) {
        work->call = *call;
        work->retry = *retry;
    }
    return work;
}

bool sp_games_act(sp_game_job **out, const sp_game_call *call, sp_action_type type, const sp_retry *retry,
                  sp_error *err)
{
    job *work = new_job(call, retry);
    if (!work)
        return sp_fail_memory(err);
    work->action.type = type;
    *out = &work->public;
    return go_on(work, SP_GAME_NEEDS_STORE, load);
}

static bool open_game(job *work, sp_error *err)
{
    sp_actor creator = actor_of_key(work->call.caller, SP_EMPTY);
    work->action.at = sp_now_ms();
    if (!sp_match_open(&work->decision, &work->warnings, work->query, &creator, work->action.at,
                       work->call.arena, err))
        return refuse(work, NULL, err);
    return go_on(work, SP_GAME_NEEDS_STORE, commit);
}

bool sp_games_create(sp_game_job **out, const sp_game_call *call, const sp_retry *retry, sp_error *err)
{
    if (!sp_caller_require(call->caller, SP_ROLES_CREATE, "create games", err))
        return false;
    job *work = new_job(call, retry);
    sp_query *query = SP_NEW(call->arena, sp_query, 1);
    if (!work || !query)
        return sp_fail_memory(err);
    sp_fields fields;
    sp_game_row *row = &work->row;
    if (!sp_query_read(query, &fields, call->arena, call->input, SP_NAMES("players", "reference"), err) ||
        !sp_json_string(&row->reference, sp_field(&fields, "reference"), SIZE_MAX, err))
        return false;
    const sp_record *record = &query->record;
    row->id = sp_id_new();
    row->owner = call->caller->id;
    row->personal = sp_personal_of(record->players);
    row->personal.original = fields.file;
    work->query = query;
    *out = &work->public;
    bool may_have_stopped = record->move_count && record->moves[record->move_count - 1].point == SP_PASS;
    return sp_app_check_labels(row->reference, &row->personal, err) &&
           go_on(work, may_have_stopped ? SP_GAME_NEEDS_COMPUTE : SP_GAME_NEEDS_STORE, open_game);
}
