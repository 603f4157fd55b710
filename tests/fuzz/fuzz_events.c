/* A game's stored events, one a line, as `verify` meets them in a store that someone has altered. */
#include "formats/spelling.h"
#include "fuzz/fuzz.h"
#include "match/match.h"

static void require_same_again(const sp_event *event, const sp_game_origin *origin, sp_arena *arena)
{
    sp_buf bytes = {0};
    sp_event again;
    sp_error err;
    sp_event_encode(&bytes, event, origin);
    require(sp_event_decode(&again, arena, sp_buf_text(&bytes), origin, &err) && again.type == event->type &&
                again.at == event->at &&
                sp_clocks_deadline(&again.clocks) == sp_clocks_deadline(&event->clocks),
            "an event comes back as it was written");
    sp_buf_free(&bytes);
}

static void try_input(sp_text input, sp_arena *arena)
{
    sp_match match = sp_match_empty(arena);
    sp_event event;
    sp_error err;
    while (input.length && sp_event_decode(&event, arena, sp_take_field(&input, '\n'), &match.origin, &err)) {
        if (!event.is_version_1)
            require_same_again(&event, &match.origin, arena);
        if (!sp_match_apply(&match, &event, &err))
            return;
    }
}
