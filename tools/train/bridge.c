/* What training needs from the library, in flat arrays for Python's ctypes. A grid is width * height bytes in
 * reading order, each an sp_color or a flag. */
#include "bridge.h"

#include <string.h>

#include "life/model/graph.h"
#include "rules/position.h"
#include "shinpan/count.h"

static sp_point point_of(int width, int index)
{
    return sp_point_at(index % width, index / width);
}

sp_board bridge_board(int width, int height, const uint8_t *grid)
{
    sp_board board;
    sp_board_init(&board, width, height);
    for (int i = 0; i < width * height; i++)
        board.at[point_of(width, i)] = grid[i];
    return board;
}

void bridge_grid(uint8_t *grid, const sp_board *board)
{
    for (int i = 0; i < board->width * board->height; i++)
        grid[i] = board->at[point_of(board->width, i)];
}

bool bridge_graph(int32_t counts[3], int16_t *node_at, uint16_t *features, int32_t *list_starts,
                  uint16_t *links, int width, int height, const uint8_t *grid)
{
    sp_board board = bridge_board(width, height, grid);
    sp_unconditional proofs[SP_COLORS];
    SP_EACH_COLOR (color)
        proofs[color] = sp_benson(&board, color);
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    sp_graph graph;
    bool built = arena && sp_graph_build(&graph, arena, &board, proofs);
    if (built) {
        counts[0] = graph.chain_count;
        counts[1] = graph.point_count;
        counts[2] = graph.list_count;
        for (int i = 0; i < width * height; i++)
            node_at[i] = graph.node_at[point_of(width, i)];
        memcpy(features, graph.features,
               2 * (size_t)(graph.chain_count + graph.point_count) * sizeof *graph.features);
        memcpy(list_starts, graph.list_starts, ((size_t)graph.list_count + 1) * sizeof *list_starts);
        memcpy(links, graph.links, (size_t)graph.list_starts[graph.list_count] * sizeof *links);
    }
    sp_arena_free(arena);
    return built;
}

void bridge_replay(uint8_t *grids, int width, int height, int first_color, const int16_t *moves, int count)
{
    sp_board start = bridge_board(width, height, grids);
    sp_position position;
    sp_position_init(&position, &start);
    sp_color color = (sp_color)first_color;
    for (int i = 0; i < count; i++, color = sp_opponent(color)) {
        if (moves[i] >= 0 && position.board.at[point_of(width, moves[i])] == SP_EMPTY)
            sp_position_play(&position, point_of(width, moves[i]), color, NULL);
        bridge_grid(grids + (size_t)(i + 1) * width * height, &position.board);
    }
}

int bridge_count(uint8_t *owners, uint8_t *seki, int width, int height, const uint8_t *grid,
                 const uint8_t *dead, const char *rules)
{
    sp_terms terms = {.rules = *sp_rules_find(sp_text_of(rules))};
    sp_ending ending = {.board = bridge_board(width, height, grid)};
    for (int i = 0; i < width * height; i++)
        if (dead[i])
            sp_points_add(&ending.dead, point_of(width, i));
    ending.dead = sp_board_chains(&ending.board, &ending.dead);
    sp_counts counts;
    sp_count_both(&counts, &ending, &terms);
    for (int i = 0; i < width * height; i++) {
        sp_point point = point_of(width, i);
        owners[i] = (uint8_t)(sp_points_has(&counts.area.owned[SP_BLACK], point) * SP_BLACK +
                              sp_points_has(&counts.area.owned[SP_WHITE], point) * SP_WHITE);
        seki[i] = sp_points_has(&counts.seki, point);
    }
    return sp_result_lead(sp_counts_deciding(&counts, &terms.rules)->result);
}
