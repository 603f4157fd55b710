/* What training needs from the library, in flat arrays for Python's ctypes. A grid is width * height bytes in
 * reading order, each an sp_color or a flag. */
#include "bridge.h"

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
