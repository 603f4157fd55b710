#include "app/rulings/rulings.h"

#include "app/parts.h"
#include "app/players.h"
#include "receipt/payload.h"

enum { RULINGS_A_READ = 100 };

bool sp_rulings_read(sp_ruling_row *out, const sp_call *call, const char *id, sp_error *err)
{
    return sp_store_read_ruling(out, call->app->store, call->arena, id, err) &&
           (sp_caller_sees(call->caller, &out->owner, &out->game) ||
            sp_fail(err, SP_E_NOT_FOUND, "there is no ruling %s", id));
}

bool sp_rulings_read_original(sp_text *out, const sp_call *call, const char *id, sp_error *err)
{
    sp_ruling_row ruling;
    return sp_rulings_read(&ruling, call, id, err) &&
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
    sp_players_of(out->players, &ruling->personal);
    out->result = payload.outcome;
    out->has_dead = payload.counted;
    out->dead = payload.dead;
    return true;
}

static bool take_some(sp_ruling_list *list, sp_store *store, sp_arena *arena, sp_error *err)
{
    sp_filter filter = list->filter;
    filter.limit = filter.limit < RULINGS_A_READ ? filter.limit : RULINGS_A_READ;
    sp_ruling_page page;
    if (!(list->is_log ? sp_store_read_log(&page, store, arena, filter.after, filter.limit, err)
                       : sp_store_list_rulings(&page, store, arena, &filter, err)))
        return false;
    for (size_t i = 0; i < page.count; i++) {
        if (list->only_current && page.items[i].superseded_by.text[0])
            continue;
        if (!list->take(list, &page.items[i], arena, err))
            return false;
        list->filter.limit--;
    }
    list->filter.after = page.next;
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
        taken = take_some(list, call->app->store, arena, err);
        more = taken && list->filter.after && list->filter.limit && !list->is_full;
    }
    sp_arena_free(arena);
    return taken;
}
