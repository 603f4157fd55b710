#include "app/rulings/issue.h"

#include <stdio.h>
#include <string.h>

#include "app/parts.h"
#include "app/players.h"
#include "app/rulings/rulings.h"

bool sp_issuing_check(sp_issuing *issuing, sp_error *err)
{
    const sp_caller *caller = issuing->call.caller;
    sp_ruling_request *request = &issuing->request;
    if (request->is_dry_run)
        request->retry = (sp_retry){0};
    return (request->is_dry_run ? sp_caller_require(caller, SP_ROLES_KEYS, "try a ruling", err)
                                : sp_caller_require(caller, SP_ROLES_CREATE, "issue a ruling", err)) &&
           (!request->overrides || sp_caller_require(caller, SP_ROLES_OVERRIDE, "override the service", err));
}

static bool take_earlier(sp_issuing *issuing, const sp_earlier *earlier, sp_error *err)
{
    issuing->is_retry = earlier->found;
    if (!earlier->found)
        return true;
    if (!sp_store_read_ruling(&issuing->row, issuing->call.app->store, issuing->call.arena, earlier->id.text,
                              err))
        return false;
    issuing->row.superseded_by = issuing->row.current = (sp_id){{0}};
    return true;
}

/* A client may correct its own mistakes, but must not be able to undo a referee or the players. */
static bool check_standing(const sp_issuing *issuing, sp_error *err)
{
    const sp_caller *caller = issuing->call.caller;
    const sp_provenance *appealed = &issuing->appealed.provenance;
    bool is_callers_own = strcmp(appealed->issuer.text, caller->id.text) == 0 && !appealed->game.text[0];
    return issuing->request.is_dry_run || is_callers_own ||
           sp_caller_require(caller, SP_ROLES_OVERRIDE, "correct the ruling of a referee or of a stored game",
                             err);
}

static bool look_up_appealed(sp_issuing *issuing, sp_error *err)
{
    const sp_ruling_request *request = &issuing->request;
    sp_ruling_row row;
    if (!sp_rulings_read(&row, &issuing->call, request->supersedes, err)) {
        snprintf(err->pointer, sizeof err->pointer, "/supersedes");
        return false;
    }
    if (!sp_payload_of_receipt(&issuing->appealed, issuing->call.arena, row.receipt, err))
        return false;
    /* A retry of this very appeal may be what superseded it, and only the commit can tell. */
    if (row.superseded_by.text[0] && !request->is_dry_run && !request->retry.stated)
        return sp_fail(err, SP_E_SUPERSEDED,
                       "ruling %s has already been superseded; appeal against the current one, %s",
                       row.id.text, row.current.text);
    return check_standing(issuing, err);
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
    const sp_provenance *appealed = &issuing->appealed.provenance;
    const char *reference = issuing->request.reference;
    return (sp_provenance){
        .id = sp_id_new(),
        .owner = issuing->request.supersedes ? appealed->owner : issuing->call.caller->id,
        .supersedes = appealed->id,
        .reference = reference ? reference : appealed->reference,
        .game = appealed->game,
        .event_count = appealed->event_count,
        .events_hash = appealed->events_hash,
    };
}

/* A reader's warning may quote a name from the file, as in RE[Lee won], and a report cannot be erased. */
static bool drop_quotations(sp_warnings *warnings, sp_arena *arena, sp_error *err)
{
    for (size_t i = 0; i < warnings->count; i++) {
        const char **message = &warnings->items[i].message;
        const char *first = strchr(*message, '"'), *last = strrchr(*message, '"');
        if (first != last)
            *message = sp_arena_format(arena, "%.*s\"...%s", (int)(first - *message), *message, last);
        if (!*message)
            return sp_fail_memory(err);
    }
    return true;
}

bool sp_issuing_decide(sp_issuing *issuing, sp_error *err)
{
    const sp_ruling_request *request = &issuing->request;
    sp_record *record = &issuing->question.query.record;
    if (!request->is_dry_run && !drop_quotations(&record->warnings, issuing->call.arena, err))
        return false;
    sp_personal personal = sp_personal_of(record->players);
    personal.grounds = request->grounds;
    personal.original = issuing->original;
    return sp_app_check_labels(request->reference, &personal, err) &&
           sp_referee_adjudicate(&issuing->ruling, issuing->call.arena, &issuing->question, err) &&
           (request->is_dry_run || issuing->is_retry ||
            sp_rulings_draft(&issuing->drafted, &issuing->call, provenance_of(issuing), &personal,
                             &issuing->question, &issuing->ruling, err));
}

bool sp_issuing_commit(sp_issuing *issuing, sp_error *err)
{
    sp_earlier earlier;
    sp_change change = {.ruling = &issuing->drafted.change, .retry = issuing->request.retry};
    if (!sp_store_commit(&earlier, issuing->call.app->store, issuing->call.arena, &change, err))
        return false;
    issuing->row = change.ruling->row;
    return take_earlier(issuing, &earlier, err);
}
