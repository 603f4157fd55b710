#include "app/rulings/rulings.h"

#include "app/parts.h"
#include "app/players.h"
#include "receipt/payload.h"

enum { RULINGS_A_READ = 100, SUMMARIES_A_READ = 1000 };

static bool fail_unknown(const char *id, sp_error *err)
{
    return sp_fail(err, SP_E_NOT_FOUND, "there is no ruling %s", id);
}

static bool read_by_id_or_sequence(sp_ruling_row *out, const sp_call *call, const char *id, sp_error *err)
{
    sp_filter filter = {.limit = 1};
    sp_ruling_page page;
    if (!sp_text_to_int(&filter.sequence, sp_text_of(id)) || filter.sequence < 1)
        return sp_store_read_ruling(out, call->app->store, call->arena, id, err);
    if (!sp_store_list_rulings(&page, call->app->store, call->arena, &filter, err))
        return false;
    *out = page.items[0];
    return page.count || fail_unknown(id, err);
}

void sp_rulings_hide_rivals(sp_ruling_row *ruling, const sp_caller *caller)
{
    size_t kept = 0;
    for (size_t i = 0; i < ruling->rival_count; i++)
        if (sp_caller_sees(caller, &ruling->rivals[i].owner, &(sp_id){{0}}))
            ruling->rivals[kept++] = ruling->rivals[i];
    ruling->rival_count = kept;
}

bool sp_rulings_read(sp_ruling_row *out, const sp_call *call, const char *id, sp_error *err)
{
    const sp_caller *caller = call->caller;
    if (!read_by_id_or_sequence(out, call, id, err))
        return false;
    bool sees = sp_caller_sees(caller, &out->owner, &out->game);
    sp_rulings_hide_rivals(out, caller);
    return (caller->role != SP_ROLE_RULING_TOKEN ||
            sp_store_ruling_follows(&sees, call->app->store, call->arena, &out->id, &caller->id, err)) &&
           (sees || fail_unknown(id, err));
}

bool sp_rulings_share(sp_token *out, sp_id *shared, const sp_call *call, const char *id, sp_error *err)
{
    sp_ruling_row ruling;
    if (!sp_rulings_read(&ruling, call, id, err) ||
        !sp_caller_require(call->caller, SP_ROLES_CREATE, "hand out a ruling's link", err))
        return false;
    *shared = ruling.id;
    *out = sp_app_ruling_token(call->app, shared);
    return true;
}

/* A file can hold more than was ruled on, such as the players' chat, so a ruling's token does not read it. */
bool sp_rulings_read_original(sp_text *out, const sp_call *call, const char *id, sp_error *err)
{
    sp_ruling_row ruling;
    return sp_rulings_read(&ruling, call, id, err) &&
           sp_caller_require(call->caller, SP_ROLES_KEYS | SP_ROLE_SEAT, "read the original file", err) &&
           sp_store_read_original(out, call->app->store, call->arena, SP_STORED_RULING, ruling.sequence,
                                  err) &&
           (out->length || sp_fail(err, SP_E_NOT_FOUND,
                                   "ruling %s came with no record file, or the file has been erased", id));
}

bool sp_rulings_record(sp_record *out, sp_arena *arena, const sp_ruling_row *ruling, sp_error *err)
{
    sp_payload payload;
    if (!sp_payload_of_receipt(&payload, arena, ruling->receipt, err))
        return false;
    *out = payload.question.query.record;
    sp_record_state_terms(out, &payload.terms);
    sp_players_of(out->players, &ruling->personal);
    out->result = payload.outcome;
    out->has_dead = payload.counted;
    out->dead = payload.dead;
    return true;
}

static bool take_some(sp_ruling_list *list, const sp_call *call, sp_arena *arena, sp_error *err)
{
    sp_store *store = call->app->store;
    sp_filter filter = list->filter;
    size_t most = filter.only_summaries ? SUMMARIES_A_READ : RULINGS_A_READ;
    filter.limit = filter.limit < most ? filter.limit : most;
    sp_ruling_page page;
    if (!(list->is_log ? sp_store_read_log(&page, store, arena, filter.after, filter.limit, err)
                       : sp_store_list_rulings(&page, store, arena, &filter, err)))
        return false;
    size_t taken = 0;
    for (; taken < page.count && !list->is_full; taken++) {
        sp_rulings_hide_rivals(&page.items[taken], call->caller);
        list->take(list, &page.items[taken]);
    }
    list->filter.limit -= taken;
    list->filter.after = taken < page.count ? page.items[taken - 1].sequence : page.next;
    return true;
}

bool sp_rulings_list(sp_ruling_list *list, const sp_call *call, sp_error *err)
{
    if (!(list->is_log ? sp_caller_require(call->caller, SP_ROLES_READ_ALL, "read the log", err)
                       : sp_caller_require(call->caller, SP_ROLES_KEYS, "list rulings", err)))
        return false;
    list->filter.owner = sp_caller_scope(call->caller);
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    bool taken = arena || sp_fail_memory(err);
    for (bool more = taken; more; sp_arena_reset(arena)) {
        taken = take_some(list, call, arena, err);
        more = taken && list->filter.after && list->filter.limit && !list->is_full;
    }
    sp_arena_free(arena);
    return taken;
}
