#include "life/model/graph.h"

#include <string.h>

#include "life/model/survey.h"
#include "rules/points.h"

/* No point gives rise to more links than this, as a stone or as an empty point. */
enum { MOST_LINKS_A_POINT = 64 };

typedef struct builder {
    sp_graph *graph;
    const sp_survey *survey;
    int link_count;
    int16_t dragon_nodes[SP_MAX_SIZE * SP_MAX_SIZE]; /* -1 for a dragon that needs no node */
} builder;

/* Links to `color`'s view of whatever is at `point`, if that is in the graph. */
static void link_to(builder *b, int point, sp_color color)
{
    int node = b->graph->node_at[point];
    sp_color there = b->survey->board->at[point];
    b->graph->links[b->link_count] = (uint16_t)(2 * node + (color != (there ? there : SP_BLACK)));
    b->link_count += node >= 0;
}

static void end_list(builder *b)
{
    b->graph->list_starts[++b->graph->list_count] = b->link_count;
}

static void link_points(builder *b, const sp_points *points, sp_color color)
{
    SP_EACH_POINT (point, points)
        link_to(b, point, color);
    end_list(b);
}

/* One stone of each chain in `stones`. */
static sp_points one_per_chain(const sp_survey *survey, sp_points stones)
{
    sp_points firsts = {{0}};
    SP_EACH_POINT (stone, &stones)
        sp_points_add(&firsts, survey->chains[survey->chain_at[stone]].first);
    return firsts;
}

/* Links once to each chain of colour `owner` beside `point`, other than `except`. */
static void link_chains_beside(builder *b, sp_point point, sp_color owner, sp_color color, int except)
{
    int seen[4];
    for (int side = 0; side < 4; side++) {
        int neighbor = point + SP_SIDES[side];
        seen[side] = b->survey->board->at[neighbor] == owner ? b->survey->chain_at[neighbor] : except;
        bool is_new = seen[side] != except;
        for (int earlier = 0; earlier < side; earlier++)
            is_new &= seen[earlier] != seen[side];
        if (is_new)
            link_to(b, neighbor, color);
    }
}

static void link_surroundings(builder *b, const sp_chain_facts *chain)
{
    const sp_survey *survey = b->survey;
    sp_color color = chain->color, opponent = sp_opponent(color);
    sp_points enemies =
        one_per_chain(survey, sp_points_and(sp_points_around(chain->stones), survey->stones[opponent]));
    link_points(b, &enemies, color);
    link_points(b, &enemies, opponent);
    link_points(b, &chain->liberties, color);
    link_points(b, &chain->liberties, opponent);
    sp_points friends = sp_points_minus(survey->stones[color], chain->stones);
    friends = one_per_chain(survey, sp_points_and(sp_points_diagonal(chain->stones), friends));
    link_points(b, &friends, color);
}

static void link_chain(builder *b, const sp_chain_facts *chain)
{
    link_surroundings(b, chain);
    /* A friend is linked once for each shared liberty, since two of them make a connection. */
    SP_EACH_POINT (liberty, &chain->liberties)
        link_chains_beside(b, liberty, chain->color, chain->color, b->survey->chain_at[chain->first]);
    end_list(b);
    int dragon = b->dragon_nodes[chain->dragon];
    int node = b->graph->node_at[chain->first];
    b->graph->dragon_of[node] = (int16_t)(dragon >= 0 ? dragon : node);
    b->graph->links[b->link_count++] = (uint16_t)(2 * b->graph->dragon_of[node]);
    end_list(b);
}

static void link_dragon(builder *b, const sp_dragon *dragon)
{
    link_surroundings(b, &dragon->whole);
    sp_points members = one_per_chain(b->survey, dragon->whole.stones);
    link_points(b, &members, dragon->whole.color);
    end_list(b);
}

static void link_point(builder *b, sp_point point, sp_color color)
{
    link_to(b, point, sp_opponent(color));
    end_list(b);
    SP_EACH_NEIGHBOR (neighbor, point)
        if (b->survey->board->at[neighbor] == SP_EMPTY)
            link_to(b, neighbor, color);
    end_list(b);
    link_chains_beside(b, point, color, color, -1);
    end_list(b);
    link_chains_beside(b, point, sp_opponent(color), color, -1);
    end_list(b);
    for (int side = 0; side < 4; side++)
        link_to(b, point + SP_DIAGONALS[side], color);
    end_list(b);
}

static void number_nodes(builder *b, const sp_unconditional proofs[SP_COLORS])
{
    sp_graph *graph = b->graph;
    const sp_survey *survey = b->survey;
    memset(graph->node_at, -1, sizeof graph->node_at);
    SP_EACH_COLOR (color)
        SP_EACH_POINT (stone, &proofs[color].alive)
            graph->node_at[stone] = (int16_t)(color - SP_BLACK);
    graph->chain_count = SP_PROVED_NODES;
    for (int i = 0; i < survey->chain_count; i++) {
        if (!sp_points_has(&survey->wanted, survey->chains[i].first))
            continue;
        SP_EACH_POINT (stone, &survey->chains[i].stones)
            graph->node_at[stone] = (int16_t)graph->chain_count;
        graph->chain_count++;
    }
    for (int i = 0; i < survey->dragon_count; i++) {
        const sp_dragon *dragon = &survey->dragons[i];
        bool needs_node = dragon->chain_count > 1 && sp_points_meet(dragon->whole.stones, survey->wanted);
        b->dragon_nodes[i] = (int16_t)(needs_node ? graph->chain_count++ : -1);
    }
    graph->point_count = 0;
    sp_points empty = sp_points_and(survey->wanted, survey->stones[SP_EMPTY]);
    SP_EACH_POINT (point, &empty)
        graph->node_at[point] = (int16_t)(graph->chain_count + graph->point_count++);
}

static void describe_nodes(builder *b)
{
    sp_graph *graph = b->graph;
    const sp_survey *survey = b->survey;
    graph->list_count = graph->list_starts[0] = 0;
    for (int node = 0; node < SP_PROVED_NODES; node++) {
        sp_proved_features(&graph->features[2 * node]);
        for (int list = 0; list < SP_CHAIN_LISTS; list++)
            end_list(b);
    }
    for (int i = 0; i < survey->chain_count; i++) {
        const sp_chain_facts *chain = &survey->chains[i];
        if (sp_points_has(&survey->wanted, chain->first)) {
            sp_chain_features(&graph->features[2 * graph->node_at[chain->first]], survey, chain);
            link_chain(b, chain);
        }
    }
    for (int i = 0; i < survey->dragon_count; i++) {
        if (b->dragon_nodes[i] >= 0) {
            sp_dragon_features(&graph->features[2 * b->dragon_nodes[i]], survey, &survey->dragons[i]);
            link_dragon(b, &survey->dragons[i]);
        }
    }
    sp_points empty = sp_points_and(survey->wanted, survey->stones[SP_EMPTY]);
    SP_EACH_POINT (point, &empty) {
        SP_EACH_COLOR (color) {
            sp_point_features(graph->features[2 * graph->node_at[point] + (color == SP_WHITE)], survey, point,
                              color);
            link_point(b, point, color);
        }
    }
}

bool sp_graph_build(sp_graph *out, sp_arena *arena, const sp_board *board,
                    const sp_unconditional proofs[SP_COLORS])
{
    sp_points open = sp_board_all(board);
    SP_EACH_COLOR (color)
        open = sp_points_minus(open, sp_points_or(proofs[color].alive, proofs[color].secured));
    builder b = {.graph = out, .survey = sp_survey_board(arena, board, &open)};
    if (!b.survey)
        return false;
    number_nodes(&b, proofs);
    size_t lists = (size_t)out->chain_count * SP_CHAIN_LISTS + (size_t)out->point_count * 2 * SP_POINT_LISTS;
    out->features =
        sp_arena_reserve(arena, 2 * (size_t)(out->chain_count + out->point_count), sizeof *out->features);
    out->list_starts = sp_arena_reserve(arena, lists + 1, sizeof *out->list_starts);
    out->links = sp_arena_reserve(arena, (size_t)board->width * board->height * MOST_LINKS_A_POINT,
                                  sizeof *out->links);
    out->dragon_of = SP_NEW(arena, int16_t, (size_t)out->chain_count);
    if (!out->dragon_of || !out->features || !out->list_starts || !out->links)
        return false;
    describe_nodes(&b);
    return true;
}
