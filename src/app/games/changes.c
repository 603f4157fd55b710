#include "app/games/changes.h"

#include <stdio.h>
#include <string.h>

const sp_caller sp_service_caller = {.role = SP_ROLE_SERVICE};

sp_actor sp_actor_of(const sp_caller *caller, sp_color color)
{
    if (caller->role == SP_ROLE_SERVICE)
        return (sp_actor){SP_AS_SERVICE, SP_EMPTY, ""};
    if (caller->role == SP_ROLE_SEAT)
        return (sp_actor){SP_AS_SEAT, (sp_color)caller->seat, ""};
    sp_actor actor = {caller->role & SP_ROLES_OVERRIDE ? SP_AS_REFEREE : SP_AS_HOST, color, ""};
    snprintf(actor.key, sizeof actor.key, "%s", caller->id.text);
    return actor;
}

static bool encode_events(sp_events *out, const sp_decision *decision, sp_arena *arena, sp_error *err)
{
    sp_text *items = SP_NEW(arena, sp_text, decision->event_count);
    sp_buf bytes = {0};
    bool encoded = items;
    for (size_t i = 0; encoded && i < decision->event_count; i++) {
        sp_buf_truncate(&bytes, 0);
        sp_event_encode(&bytes, &decision->events[i], &decision->origin);
        items[i] = (sp_text){sp_arena_copy(arena, sp_buf_text(&bytes)), bytes.length};
        encoded = items[i].data && !bytes.failed;
    }
    sp_buf_free(&bytes);
    *out = (sp_events){items, decision->event_count};
    return encoded || sp_fail_memory(err);
}

bool sp_game_change_of(sp_game_change *out, const sp_game_row *row, int64_t based_on,
                       const sp_decision *decision, sp_arena *arena, sp_error *err)
{
    const sp_event *last = &decision->events[decision->event_count - 1];
    *out = (sp_game_change){.id = row->id,
                            .based_on = based_on,
                            .at = last->at,
                            .owner = row->owner,
                            .phase = sp_phase_names[decision->standing.phase],
                            .waiting = decision->standing.waiting,
                            .needs_referee = decision->standing.needs_referee,
                            .deadline = sp_clocks_deadline(&last->clocks),
                            .reference = row->reference,
                            .personal = row->personal};
    out->is_routine = based_on && row->version == based_on && strcmp(row->phase, out->phase) == 0 &&
                      row->needs_referee == out->needs_referee && (out->deadline || !last->clocks.are_kept);
    return encode_events(&out->events, decision, arena, err);
}
