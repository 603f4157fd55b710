#include "life/survey.h"

#include <string.h>

#include "base/numbers.h"
#include "rules/points.h"

int sp_shape_of(const sp_points *stones, int size)
{
    if (size <= 3)
        return size;
    if (size > 7)
        return size <= 10 ? 4 : 5;
    int most_neighbors = 0;
    bool has_square = false;
    SP_EACH_POINT (stone, stones) {
        int neighbors = 0;
        SP_EACH_NEIGHBOR (neighbor, stone)
            neighbors += sp_points_has(stones, (sp_point)neighbor);
        most_neighbors = sp_max(most_neighbors, neighbors);
        has_square |= sp_points_has(stones, stone + 1) && sp_points_has(stones, stone + SP_STRIDE) &&
                      sp_points_has(stones, stone + SP_STRIDE + 1);
    }
    return 6 + (size - 4) * 6 + (most_neighbors - 2) * 2 + has_square;
}

static void survey_chains(sp_survey *survey)
{
    SP_EACH_COLOR (color) {
        sp_points rest = survey->stones[color], stones;
        while (sp_points_take_part(&stones, &rest)) {
            sp_points liberties = sp_points_and(sp_points_around(stones), survey->stones[SP_EMPTY]);
            SP_EACH_POINT (stone, &stones)
                survey->chain_at[stone] = (uint16_t)survey->chain_count;
            survey->chains[survey->chain_count++] = (sp_chain){
                stones, liberties, sp_points_first(&stones), color, sp_points_count(&stones), sp_points_count(&liberties)};
        }
    }
}

/* Describes the parts of `space` that meet `wanted`, for a wall made of `walls`. */
static void survey_enclosures(sp_enclosure *by_point, const sp_survey *survey, sp_points space, sp_points walls,
                              const sp_points *wanted)
{
    sp_points rest = sp_points_flood(*wanted, space), beside_walls = sp_points_around(walls), part;
    while (sp_points_take_part(&part, &rest)) {
        sp_points empty = sp_points_and(part, survey->stones[SP_EMPTY]);
        sp_points interior = sp_points_minus(part, beside_walls);
        sp_enclosure enclosure = {(uint16_t)sp_points_count(&part), (uint16_t)sp_points_count(&empty),
                                  (uint16_t)sp_points_count(&interior)};
        SP_EACH_POINT (point, &part)
            by_point[point] = enclosure;
    }
}

static void survey_distances(sp_survey *survey, sp_color color)
{
    memset(survey->distances[color], 0, sizeof survey->distances[color]);
    sp_points front = survey->stones[color], unreached = survey->stones[SP_EMPTY];
    for (int distance = 1; distance < SP_FAR; distance++) {
        front = sp_points_and(sp_points_around(front), unreached);
        unreached = sp_points_minus(unreached, front);
        SP_EACH_POINT (point, &front)
            survey->distances[color][point] = (uint8_t)distance;
    }
}

static sp_placing try_placing(const sp_survey *survey, sp_point point, sp_color color)
{
    sp_points stones = sp_points_of(point), room = survey->stones[SP_EMPTY];
    int captured = 0;
    SP_EACH_NEIGHBOR (neighbor, point) {
        sp_color there = survey->board->at[neighbor];
        if (there != SP_BLACK && there != SP_WHITE)
            continue;
        const sp_chain *chain = &survey->chains[survey->chain_at[neighbor]];
        if (there == color) {
            stones = sp_points_or(stones, chain->stones);
        } else if (chain->liberty_count == 1 && !sp_points_has(&room, chain->first)) {
            room = sp_points_or(room, chain->stones);
            captured += chain->size;
        }
    }
    sp_points_remove(&room, point);
    sp_points liberties = sp_points_and(sp_points_around(stones), room);
    int count = sp_points_count(&liberties);
    return (sp_placing){(uint8_t)sp_min(count, UINT8_MAX), (uint8_t)sp_min(captured, UINT8_MAX),
                        (uint8_t)(count == 1 ? sp_shape_of(&stones, sp_points_count(&stones)) : 0)};
}

sp_survey *sp_survey_board(sp_arena *arena, const sp_board *board, const sp_points *wanted)
{
    sp_points all = sp_board_all(board), stones = sp_board_stones(board);
    sp_survey *survey = sp_arena_reserve(arena, 1, sizeof *survey);
    sp_chain *chains = sp_arena_reserve(arena, (size_t)sp_points_count(&stones), sizeof *chains);
    if (!survey || !chains)
        return NULL;
    survey->board = board;
    survey->chains = chains;
    survey->chain_count = 0;
    for (sp_color color = SP_EMPTY; color <= SP_WHITE; color++)
        survey->stones[color] = sp_board_points(board, color);
    survey_chains(survey);
    survey_enclosures(survey->enclosures[SP_EMPTY], survey, survey->stones[SP_EMPTY], stones, wanted);
    sp_points playable = sp_points_and(*wanted, survey->stones[SP_EMPTY]);
    SP_EACH_COLOR (color) {
        sp_points own = survey->stones[color];
        survey_enclosures(survey->enclosures[color], survey, sp_points_minus(all, own), own, wanted);
        survey_distances(survey, color);
        SP_EACH_POINT (point, &playable)
            survey->placings[color][point] = try_placing(survey, point, color);
    }
    return survey;
}
