/* The graphs of many positions, joined into one with all its chains before all its points. */
#include <string.h>

#include "bridge.h"
#include "rules/points.h"

typedef struct joiner {
    bridge_batch *batch;
    int nodes[2], links[2]; /* the next free, for chains and for points */
} joiner;

static int whole_tiles(int rows)
{
    return (rows + TILE - 1) / TILE * TILE;
}

/* Pads the links of a tile to whole bundles, and deals them out so that those of one list lie apart. */
static void end_tile(joiner *j, int kind, int tile)
{
    bridge_batch *batch = j->batch;
    int first = batch->tile_starts[kind][tile], count = j->links[kind] - first;
    int bundles = (count + BUNDLE - 1) / BUNDLE;
    int32_t *views = batch->views[kind] + first, *spare_views = views + bundles * BUNDLE;
    uint16_t *slots = batch->slots[kind] + first, *spare_slots = slots + bundles * BUNDLE;
    memcpy(spare_views, views, sizeof *views * (size_t)count);
    memcpy(spare_slots, slots, sizeof *slots * (size_t)count);
    for (int at = 0; at < bundles * BUNDLE; at++) {
        int from = at % BUNDLE * bundles + at / BUNDLE;
        views[at] = from < count ? spare_views[from] : 0;
        slots[at] = from < count ? spare_slots[from] : TILE * (kind ? SP_POINT_LISTS : SP_CHAIN_LISTS);
    }
    batch->tile_starts[kind][tile + 1] = j->links[kind] = first + bundles * BUNDLE;
}

/* Numbers the links of one row, whose lists start at `starts`. */
static void join_row(joiner *j, int kind, int row, const sp_graph *graph, const int32_t *starts)
{
    bridge_batch *batch = j->batch;
    int lists = kind ? SP_POINT_LISTS : SP_CHAIN_LISTS;
    int shifts[2] = {2 * j->nodes[0], 2 * (j->nodes[1] - graph->chain_count)};
    for (int list = 0; list < lists; list++) {
        for (int link = starts[list]; link < starts[list + 1]; link++) {
            int view = graph->links[link];
            batch->views[kind][j->links[kind]] = view + shifts[view >= 2 * graph->chain_count];
            batch->slots[kind][j->links[kind]++] = (uint16_t)(row % TILE * lists + list);
        }
    }
    if (row % TILE == TILE - 1)
        end_tile(j, kind, row / TILE);
}

static void join_graph(joiner *j, const sp_graph *graph)
{
    bridge_batch *batch = j->batch;
    memcpy(batch->features[2 * j->nodes[0]], graph->features,
           sizeof *graph->features * 2 * (size_t)graph->chain_count);
    memcpy(batch->features[2 * j->nodes[1]], graph->features[2 * graph->chain_count],
           sizeof *graph->features * 2 * (size_t)graph->point_count);
    const int32_t *starts = graph->list_starts;
    for (int chain = 0; chain < graph->chain_count; chain++, starts += SP_CHAIN_LISTS)
        join_row(j, 0, j->nodes[0] + chain, graph, starts);
    for (int view = 0; view < 2 * graph->point_count; view++, starts += SP_POINT_LISTS)
        join_row(j, 1, 2 * (j->nodes[1] - batch->chains) + view, graph, starts);
}

/* Says where each node is, and what stands for each point. Returns the end of `node_at`. */
static int32_t *place_graph(joiner *j, int32_t *node_at, int position, const sp_graph *graph,
                            const sp_board *board)
{
    bridge_batch *batch = j->batch;
    for (int node = SP_PROVED_NODES; node < graph->chain_count; node++)
        batch->position_of[j->nodes[0] + node] = position;
    for (int point = 0; point < graph->point_count; point++)
        batch->position_of[j->nodes[1] + point] = position;
    sp_points all = sp_board_all(board);
    SP_EACH_POINT (point, &all) {
        int node = graph->node_at[point];
        *node_at++ = node < SP_PROVED_NODES      ? -1
                     : node < graph->chain_count ? j->nodes[0] + node
                                                 : j->nodes[1] + node - graph->chain_count;
        if (node >= SP_PROVED_NODES && board->at[point] == SP_WHITE)
            batch->is_white[j->nodes[0] + node] = batch->is_white[j->nodes[0] + graph->dragon_of[node]] =
                true;
    }
    return node_at;
}

static bool build_graphs(sp_graph *graphs, sp_board *boards, bridge_batch *batch, sp_arena *arena, int count,
                         const uint8_t (*sizes)[2], const uint8_t *grids)
{
    batch->chains = batch->points = 0;
    for (int i = 0; i < count; grids += sizes[i][0] * sizes[i][1], i++) {
        boards[i] = bridge_board(sizes[i][1], sizes[i][0], grids);
        sp_unconditional proofs[SP_COLORS];
        batch->proved_leads[i] = 0;
        SP_EACH_COLOR (color) {
            proofs[color] = sp_benson(&boards[i], color);
            sp_points owned = sp_points_or(proofs[color].alive, proofs[color].secured);
            batch->proved_leads[i] += (float)(sp_points_count(&owned) * (color == SP_BLACK ? 1 : -1));
        }
        if (!sp_graph_build(&graphs[i], arena, &boards[i], proofs))
            return false;
        batch->chains += graphs[i].chain_count;
        batch->points += graphs[i].point_count;
    }
    batch->chains = whole_tiles(batch->chains);
    batch->points = whole_tiles(batch->points);
    return true;
}

bool bridge_join(bridge_batch *batch, int count, const uint8_t (*sizes)[2], const uint8_t *grids)
{
    sp_arena *arena = sp_arena_new(4 * SP_ARENA_LIMIT);
    sp_graph *graphs = arena ? SP_NEW(arena, sp_graph, (size_t)count) : NULL;
    sp_board *boards = graphs ? SP_NEW(arena, sp_board, (size_t)count) : NULL;
    bool built = boards && build_graphs(graphs, boards, batch, arena, count, sizes, grids);
    joiner j = {batch, {0, batch->chains}, {0, 0}};
    int32_t *node_at = batch->node_at;
    for (int i = 0; built && i < count; i++) {
        join_graph(&j, &graphs[i]);
        node_at = place_graph(&j, node_at, i, &graphs[i], &boards[i]);
        j.nodes[0] += graphs[i].chain_count;
        j.nodes[1] += graphs[i].point_count;
    }
    for (int tile = j.nodes[0] / TILE; built && tile < batch->chains / TILE; tile++)
        end_tile(&j, 0, tile);
    for (int tile = 2 * (j.nodes[1] - batch->chains) / TILE; built && tile < 2 * batch->points / TILE; tile++)
        end_tile(&j, 1, tile);
    sp_arena_free(arena);
    return built;
}
