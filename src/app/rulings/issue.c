#include "app/rulings/issue.h"

#include <stdio.h>
#include <string.h>

#include "app/games/correction.h"
#include "app/parts.h"
#include "app/players.h"
#include "app/rulings/rulings.h"
#include "receipt/recall.h"
#include "rules/warnings.h"

bool sp_issuing_check(sp_issuing *issuing, sp_error *err)
{
    const sp_caller *caller = issuing->call.caller;
    sp_ruling_request *request = &issuing->request;
    if (request->is_dry_run)
        request->retry = (sp_retry){0};
    return (request->is_dry_run ? sp_caller_require(caller, SP_ROLES_KEYS, "try a ruling", err)
                                : sp_caller_require(caller, SP_ROLES_CREATE, "issue a ruling", err)) &&
           (!request->overrides ||
            sp_caller_require(caller, SP_ROLES_OVERRIDE, "override the service", err)) &&
           (!request->penalises || sp_caller_require(caller, SP_ROLES_OVERRIDE, "give a penalty", err));
}

/* The answer is the same whenever it is given, so it leaves out what later rulings have done. */
static void complete_answer(sp_issuing *issuing)
{
    sp_ruling_row *row = &issuing->row;
    row->superseded_by = row->current = (sp_id){{0}};
    while (row->rival_count && row->rivals[row->rival_count - 1].sequence > row->sequence)
        row->rival_count--;
    sp_rulings_hide_rivals(row, issuing->call.caller);
    issuing->token = sp_app_ruling_token(issuing->call.app, &row->id);
}

static bool take_earlier(sp_issuing *issuing, const sp_earlier *earlier, sp_error *err)
{
    issuing->is_retry = earlier->found;
    if (!earlier->found)
        return true;
    if (!sp_store_read_ruling(&issuing->row, issuing->call.app->store, issuing->call.arena, earlier->id.text,
                              err))
        return false;
    complete_answer(issuing);
    return true;
}

/* A client may correct its own mistakes, but must not be able to undo a referee or the players. */
static bool check_standing(const sp_issuing *issuing, sp_error *err)
{
    const sp_caller *caller = issuing->call.caller;
    const sp_provenance *appealed = &issuing->appealed.payload.provenance;
    bool is_callers_own = strcmp(appealed->owner.text, caller->owner.text) == 0 && !appealed->game.text[0] &&
                          sp_role_of_key(sp_text_of(appealed->issuer_role)) == SP_ROLE_CLIENT;
    return issuing->request.is_dry_run || is_callers_own ||
           sp_caller_require(caller, SP_ROLES_OVERRIDE, "correct the ruling of a referee or of a stored game",
                             err);
}

/* Or whoever can write to the database could have the next appeal sign what they like. */
static bool check_unaltered(const sp_signed_ruling *ruling, const sp_call *call, sp_error *err)
{
    const sp_provenance *signed_as = &ruling->payload.provenance;
    sp_key_set keys;
    const sp_public_key *key;
    return sp_keyring_public_keys(&keys, call->app, call->arena, err) &&
           ((sp_receipt_check(&key, keys, ruling->row.receipt, err) &&
             strcmp(signed_as->id.text, ruling->row.id.text) == 0 &&
             strcmp(signed_as->report_hash.text, sp_sha256_hex(ruling->row.report).text) == 0) ||
            sp_fail(err, SP_E_NOT_VERIFIED,
                    "ruling %s is not stored as it was signed, so its decision cannot be carried over; run "
                    "`shinpan verify`, and appeal with the game",
                    ruling->row.id.text));
}

static bool look_up_appealed(sp_issuing *issuing, sp_error *err)
{
    const sp_ruling_request *request = &issuing->request;
    sp_ruling_row *row = &issuing->appealed.row;
    if (!sp_rulings_read(row, &issuing->call, request->supersedes, err)) {
        snprintf(err->pointer, sizeof err->pointer, "/supersedes");
        return false;
    }
    if (!sp_payload_of_receipt(&issuing->appealed.payload, issuing->call.arena, row->receipt, err))
        return false;
    /* A retry of this very appeal may be what superseded it, and only the commit can tell. */
    if (row->superseded_by.text[0] && !request->is_dry_run && !request->retry.stated)
        return sp_fail(err, SP_E_SUPERSEDED,
                       "ruling %s has already been superseded; appeal against the current one, %s",
                       row->id.text, row->current.text);
    return check_standing(issuing, err) &&
           (!request->only_relabels || check_unaltered(&issuing->appealed, &issuing->call, err));
}

bool sp_issuing_look_up(sp_issuing *issuing, sp_error *err)
{
    sp_earlier earlier;
    return sp_store_find_earlier(&earlier, issuing->call.app->store, &issuing->request.retry, err) &&
           take_earlier(issuing, &earlier, err) &&
           (!issuing->request.supersedes || look_up_appealed(issuing, err));
}

static sp_provenance provenance_of(const sp_issuing *issuing)
{
    const sp_provenance *appealed = &issuing->appealed.payload.provenance;
    return (sp_provenance){
        .id = sp_id_new(),
        .owner = issuing->request.supersedes ? appealed->owner : issuing->call.caller->owner,
        .supersedes = appealed->id,
        .reference = issuing->request.reference,
        .game = appealed->game,
        .event_count = appealed->event_count,
        .events_hash = appealed->events_hash,
    };
}

static bool check_outcome(const sp_issuing *issuing, sp_error *err)
{
    const sp_ruling_request *request = &issuing->request;
    sp_result result = issuing->ruling.outcome.result;
    sp_name name = sp_result_name(result);
    if (result.reason == SP_REASON_WITHDRAWN && !request->supersedes)
        return sp_fail(err, SP_E_BAD_VALUE,
                       "to withdraw a ruling, name it in `supersedes` and give `grounds`");
    if (!request->expected || strcmp(request->expected, name.text) == 0)
        return true;
    sp_error_set(err, SP_E_CONFLICT, "the ruling would be %s, not the %s that you expect; nothing was stored",
                 name.text, request->expected);
    snprintf(err->pointer, sizeof err->pointer, "/expect");
    return false;
}

static bool judge(sp_issuing *issuing, const sp_personal *personal, sp_error *err)
{
    const sp_ruling_request *request = &issuing->request;
    sp_record *record = &issuing->question.query.record;
    if (!request->is_dry_run) /* a file's text may name a player, and a report cannot be erased */
        sp_warnings_unquote(&record->warnings);
    if (!request->penalises) /* it stands also when an appeal brings the game's record */
        memcpy(record->penalty_points, issuing->appealed.payload.terms.penalty_points,
               sizeof record->penalty_points);
    return sp_referee_adjudicate(&issuing->ruling, issuing->call.arena, &issuing->question, err) &&
           check_outcome(issuing, err) &&
           (request->is_dry_run || sp_rulings_draft(&issuing->drafted, &issuing->call, provenance_of(issuing),
                                                    personal, &issuing->question, &issuing->ruling, err));
}

/* This release might judge the game otherwise, and mending a name must not change who won. */
static bool carry_over(sp_issuing *issuing, const sp_personal *personal, sp_error *err)
{
    const sp_signed_ruling *appealed = &issuing->appealed;
    return sp_ruling_recall(&issuing->ruling, issuing->call.arena, &appealed->payload, appealed->row.report,
                            err) &&
           check_outcome(issuing, err) &&
           (issuing->request.is_dry_run ||
            sp_rulings_carry_over(&issuing->drafted, &issuing->call, provenance_of(issuing), personal,
                                  appealed, &issuing->ruling, err));
}

static bool recall_first_answer(sp_issuing *issuing, sp_error *err)
{
    sp_payload payload;
    sp_players_of(issuing->question.query.record.players, &issuing->row.personal);
    return sp_payload_of_receipt(&payload, issuing->call.arena, issuing->row.receipt, err) &&
           sp_ruling_recall(&issuing->ruling, issuing->call.arena, &payload, issuing->row.report, err);
}

bool sp_issuing_decide(sp_issuing *issuing, sp_error *err)
{
    if (issuing->is_retry)
        return recall_first_answer(issuing, err);
    sp_ruling_request *request = &issuing->request;
    sp_player *players = issuing->question.query.record.players;
    sp_personal given = sp_personal_of(players), shown = given;
    given.grounds = request->grounds;
    given.original = issuing->original;
    /* Only for the answer: what is stored is inherited under the store's lock. */
    sp_personal_complete(&shown, &issuing->appealed.row.personal);
    sp_players_of(players, &shown);
    request->reference =
        request->reference ? request->reference : issuing->appealed.payload.provenance.reference;
    return sp_app_check_labels(request->reference, &given, err) &&
           (request->only_relabels ? carry_over : judge)(issuing, &given, err);
}

sp_text sp_issuing_carried_findings(const sp_issuing *issuing)
{
    return issuing->request.only_relabels ? sp_report_findings(issuing->appealed.row.report) : (sp_text){0};
}

bool sp_issuing_commit(sp_issuing *issuing, bool may_wait, sp_error *err)
{
    sp_earlier earlier;
    sp_change change = {
        .ruling = &issuing->drafted.change, .retry = issuing->request.retry, .may_wait = may_wait};
    const sp_ruling_row *row = &change.ruling->row;
    const sp_ruling *ruling = &issuing->ruling;
    sp_game_change corrected;
    change.game = row->game.text[0] ? &corrected : NULL;
    if ((change.game &&
         !sp_games_draft_correction(&corrected, &issuing->call, &row->game, &row->id, ruling->outcome,
                                    ruling->counted ? ruling->score.dead : (sp_points){{0}}, err)) ||
        !sp_store_commit(&earlier, issuing->call.app->store, issuing->call.arena, &change, err))
        return false;
    if (earlier.found)
        return take_earlier(issuing, &earlier, err);
    issuing->row = *row;
    /* The ruling is on disk, and an error now would have the caller issue it again. */
    sp_error unread;
    if (change.ruling->may_have_rivals &&
        !sp_store_read_rivals(&issuing->row, issuing->call.app->store, issuing->call.arena, &unread))
        sp_app_warn(issuing->call.app, "a ruling was answered without its conflicts: %s", unread.message);
    complete_answer(issuing);
    return true;
}
