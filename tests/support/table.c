#include "support/table.h"

#include "support/support.h"

void table_commit(table *game, const sp_decision *decision)
{
    for (size_t i = 0; i < decision->event_count; i++) {
        sp_buf bytes = {0};
        sp_event_encode(&bytes, &decision->events[i]);
        size_t count = (size_t)game->match.version;
        game->log = sp_arena_grow(game->arena, game->log, count, sizeof *game->log);
        game->log[count] = sp_text_of(sp_arena_copy(game->arena, sp_buf_text(&bytes)));
        sp_buf_free(&bytes);
        sp_error err;
        if (!sp_match_apply_stored(&game->match, &game->log[count], 1, &err))
            fail_msg("%s: %s", game->log[count].data, err.message);
    }
    assert_int_equal(game->match.phase, decision->phase);
}

table table_of_query(sp_arena *arena, const sp_query *query)
{
    table game = {.arena = arena, .match = sp_match_empty(arena)};
    sp_decision decision;
    sp_warnings warnings;
    sp_error err;
    if (!sp_match_open(&decision, &warnings, query, &(sp_actor){SP_AS_HOST, SP_EMPTY, "key"}, 1, arena, &err))
        fail_msg("%s", err.message);
    table_commit(&game, &decision);
    return game;
}

table table_of(sp_arena *arena, const char *rules, const char *diagram, const char *moves)
{
    return table_of_query(arena, &(sp_query){.record = record_of(arena, rules, diagram, moves)});
}
