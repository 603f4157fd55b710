#include "life/model/survey.h"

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

static sp_chain_facts chain_of(const sp_survey *survey, const sp_points *stones, sp_color color)
{
    sp_points liberties = sp_points_and(sp_points_around(*stones), survey->stones[SP_EMPTY]);
    return (sp_chain_facts){*stones,
                            liberties,
                            sp_points_first(stones),
                            color,
                            sp_points_count(stones),
                            sp_points_count(&liberties),
                            0};
}

static void survey_chains(sp_survey *survey)
{
    SP_EACH_COLOR (color) {
        sp_points rest = survey->stones[color], stones;
        while (sp_points_take_part(&stones, &rest)) {
            SP_EACH_POINT (stone, &stones)
                survey->chain_at[stone] = (uint16_t)survey->chain_count;
            survey->chains[survey->chain_count++] = chain_of(survey, &stones, color);
        }
    }
}

/* Describes the parts of `space` that meet `wanted`, for a wall made of `walls`. */
static void survey_enclosures(sp_enclosure *by_point, const sp_survey *survey, sp_points space,
                              sp_points walls, const sp_points *wanted)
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
        const sp_chain_facts *chain = &survey->chains[survey->chain_at[neighbor]];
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

/* Whether the chains of `color` around an empty point stay connected if the opponent moves first. */
static bool connects(const sp_survey *survey, sp_point point, sp_color color)
{
    sp_placing cut = survey->placings[sp_opponent(color)][point];
    if (cut.liberties <= 1 && !cut.captured)
        return true;
    const sp_chain_facts *last = NULL;
    SP_EACH_NEIGHBOR (neighbor, point) {
        if (survey->board->at[neighbor] != color)
            continue;
        const sp_chain_facts *chain = &survey->chains[survey->chain_at[neighbor]];
        if (last && last != chain) {
            sp_points shared = sp_points_and(last->liberties, chain->liberties);
            if (sp_points_count(&shared) > 1)
                return true;
        }
        last = chain;
    }
    return false;
}

/* The points where `outsiders` hold too many diagonals for an eye: two, or one at the edge. */
static sp_points false_points(sp_points outsiders, const sp_board *board)
{
    sp_points spoilt = {{0}};
    for (int row = 1; row <= board->height; row++) {
        uint32_t above = outsiders.rows[row - 1], below = outsiders.rows[row + 1];
        uint32_t one = (above | below) << 1 | (above | below) >> 1;
        uint32_t two =
            (above & below) << 1 | (above & below) >> 1 | ((above | below) << 1 & (above | below) >> 1);
        uint32_t edge = row == 1 || row == board->height ? ~0U : 2U | 1U << board->width;
        spoilt.rows[row] = two | (one & edge);
    }
    return spoilt;
}

static void survey_dragons(sp_survey *survey, sp_color color, const sp_points *wanted)
{
    sp_points own = survey->stones[color], others = sp_points_minus(*wanted, own), small = {{0}},
              joints = {{0}};
    SP_EACH_POINT (point, &others) {
        if (survey->enclosures[color][point].size <= SP_LARGEST_EYE)
            sp_points_add(&small, point);
        else if (survey->board->at[point] == SP_EMPTY && connects(survey, point, color))
            sp_points_add(&joints, point);
    }
    sp_points outsiders = sp_points_minus(survey->stones[sp_opponent(color)], small);
    sp_points roomy =
        sp_points_or(small, sp_points_minus(survey->stones[SP_EMPTY], sp_points_around(outsiders)));
    sp_points eyelike = sp_points_minus(roomy, false_points(outsiders, survey->board));
    sp_points rest = sp_points_flood(own, sp_points_or(own, sp_points_or(small, joints))), part;
    while (sp_points_take_part(&part, &rest)) {
        sp_points stones = sp_points_and(part, own), space;
        sp_points eyes = sp_points_flood(sp_points_around(stones), eyelike);
        sp_dragon dragon = {chain_of(survey, &stones, color), .eye_points = sp_points_count(&eyes)};
        while (sp_points_take_part(&space, &eyes))
            dragon.eye_spaces++;
        SP_EACH_POINT (stone, &stones) {
            sp_chain_facts *chain = &survey->chains[survey->chain_at[stone]];
            chain->dragon = survey->dragon_count;
            dragon.chain_count += chain->first == stone;
        }
        survey->dragons[survey->dragon_count++] = dragon;
    }
}

sp_survey *sp_survey_board(sp_arena *arena, const sp_board *board, const sp_points *wanted)
{
    sp_points all = sp_board_all(board), stones = sp_board_stones(board);
    sp_survey *survey = sp_arena_reserve(arena, 1, sizeof *survey);
    sp_chain_facts *chains = sp_arena_reserve(arena, (size_t)sp_points_count(&stones), sizeof *chains);
    sp_dragon *dragons = sp_arena_reserve(arena, (size_t)sp_points_count(&stones), sizeof *dragons);
    if (!survey || !chains || !dragons || !sp_ladders_read(&survey->ladders, arena, board, wanted))
        return NULL;
    survey->board = board;
    survey->wanted = *wanted;
    survey->chains = chains;
    survey->dragons = dragons;
    survey->chain_count = survey->dragon_count = 0;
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
    SP_EACH_COLOR (color)
        survey_dragons(survey, color, wanted);
    return survey;
}
