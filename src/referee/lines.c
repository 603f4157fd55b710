#include "referee/lines.h"

#include <string.h>

#include "base/numbers.h"

bool sp_turn_is_open(const sp_query *query, const sp_state *state)
{
    return state->passes_in_a_row >= 2 ||
           (!state->move_count && !query->game && !query->record.to_play && state->terms->handicap < 2);
}

bool sp_line_of(sp_line *out, sp_arena *arena, const sp_query *query, sp_game *game, const sp_move *moves,
                int count, sp_error *err)
{
    *out = (sp_line){0};
    if (!count)
        return true;
    sp_move *line = SP_NEW(arena, sp_move, (size_t)count + 1);
    if (!line)
        return sp_fail_memory(err);
    const sp_state *state = sp_game_state(game);
    int start = state->move_count;
    int waits = state->passes_in_a_row < 2 && moves[0].color != state->to_play;
    int skipped = waits && sp_turn_is_open(query, state);
    line[0] = (sp_move){.point = SP_PASS, .color = (uint8_t)state->to_play};
    memcpy(line + waits, moves, (size_t)count * sizeof *line);
    int length = 0, most = sp_min(count + waits, SP_MAX_MOVES - start);
    for (sp_judgement judgement; length < most; length++) {
        if (!sp_game_play(&judgement, game, line[length], err))
            return false;
        if (judgement.legality != SP_LEGAL)
            break;
    }
    sp_game_rewind(game, start);
    while (length && line[length - 1].point == SP_PASS)
        length--;
    if (length)
        *out = (sp_line){line + skipped, (size_t)(length - skipped)};
    return true;
}
