#include "support/table.h"

#include "support/support.h"

void table_commit(table *game, const sp_decision *decision)
{
    for (size_t i = 0; i < decision->event_count; i++) {
        sp_buf bytes = {0};
        sp_event_encode(&bytes, &decision->events[i], &decision->origin);
        size_t count = (size_t)game->match.version;
        game->log = sp_arena_grow(game->arena, game->log, count, sizeof *game->log);
        game->log[count] = (sp_text){sp_arena_copy(game->arena, sp_buf_text(&bytes)), bytes.length};
        sp_buf_free(&bytes);
        sp_error err;
        if (!sp_match_apply_stored(&game->match, &game->log[count], 1, &err))
            fail_msg("%s: %s", sp_event_name(decision->events[i].type), err.message);
    }
    sp_standing standing = sp_match_standing(&game->match);
    assert_int_equal(standing.phase, decision->standing.phase);
    assert_int_equal(standing.waiting, decision->standing.waiting);
    assert_int_equal(standing.needs_referee, decision->standing.needs_referee);
    if (standing.phase <= SP_PHASE_PLAYING)
        assert_int_equal(standing.to_play, decision->standing.to_play);
}

table table_of_query(sp_arena *arena, const sp_query *query, sp_conditions conditions)
{
    table game = {.arena = arena, .match = sp_match_empty(arena)};
    sp_decision decision;
    sp_warnings warnings;
    sp_error err;
    if (!sp_match_open(&decision, &warnings, query, &conditions, &(sp_action){.actor.authority = SP_AS_HOST},
                       arena, &err))
        fail_msg("%s", err.message);
    table_commit(&game, &decision);
    return game;
}

table table_of(sp_arena *arena, const char *rules, const char *diagram, const char *moves)
{
    return table_of_query(arena, &(sp_query){.record = record_of(arena, rules, diagram, moves)},
                          (sp_conditions){0});
}
