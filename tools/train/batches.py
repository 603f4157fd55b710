"""Labelled games, and batches of their positions as graphs."""
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from library import (
    BLACK,
    CHAIN_LISTS,
    EMPTY,
    FEATURE_IDS,
    POINT_LISTS,
    PROVED_NODES,
    UNKNOWN,
    VIEW_FEATURES,
    WHITE,
    Array,
    Graph,
    count,
    graph_of,
    grid_of,
    is_held_out,
    mask_of,
    replay,
)
from network import Links


@dataclass
class Game:
    source: str
    held_out: bool
    hard: bool
    grids: Array  # the last position, and then some earlier ones
    owners: Array


@dataclass
class Position:
    graph: Graph
    targets: Array  # for each node: alive for a chain, Black's for a point; NaN if it has no label
    is_last: bool


def earlier_grids(request: dict[str, Any], last: Array, rng: np.random.Generator) -> Array:
    """Mostly from the endgame, where the same groups stand with other liberties. A few from the middle
    game teach the model what an unsettled board looks like."""
    moves = request["moves"]
    start = np.zeros_like(last)
    for color, name in ((BLACK, "black"), (WHITE, "white")):
        start[mask_of(request.get("setup", {}).get(name, []), start)] = color
    grids = replay(start, WHITE if request.get("handicap", 0) > 1 else BLACK, moves)
    if (grids[-1] != last).any():
        return grids[:0]
    back = np.concatenate([2 + rng.exponential(last.size / 20, 19), rng.uniform(0, len(moves), 1)])
    return grids[np.maximum(len(moves) - back.astype(int), 0)]


def game_of(row: dict[str, Any], rng: np.random.Generator) -> Game:
    last = grid_of(row["board"])
    dead, unknown = mask_of(row["dead"], last), mask_of(row.get("unknown", []), last)
    counted = count(last, dead)
    # A count gives nobody the points under dead stones whose surroundings are open, but they are still dead.
    owners = np.where(dead, BLACK + WHITE - last, counted.owners)
    if unknown.any():
        owners[unknown | (owners == EMPTY)] = UNKNOWN
    earlier = earlier_grids(row["game"], last, rng) if row["game"].get("moves") else last[None][:0]
    hard = bool(row.get("hard") or (counted.seki & ~unknown).any())
    return Game(row["source"], is_held_out(row["id"]), hard, np.concatenate([last[None], earlier]), owners)


def read_games(paths: list[Path], rng: np.random.Generator) -> list[Game]:
    return [game_of(json.loads(line), rng) for path in paths for line in path.open()]


def position_of(game: Game, index: int) -> Position:
    grid, owners = game.grids[index].ravel(), game.owners.ravel()
    graph = graph_of(game.grids[index])
    wanted = np.where(owners == EMPTY, 0.5, owners == np.where(grid == EMPTY, BLACK, grid))
    shown, nodes = (graph.node_at >= PROVED_NODES) & (owners != UNKNOWN), graph.chains + graph.points
    with np.errstate(invalid="ignore"):
        targets = np.bincount(graph.node_at[shown], wanted[shown], nodes) / np.bincount(
            graph.node_at[shown], None, nodes
        )
    # Nobody stopped at a strained position, so it says little of how players count a doubtful group.
    return Position(graph, targets, index == 0 and game.source != "strained")


def padding(chains: int, points: int) -> Position:
    """Nodes with no features or links. Batches of a few fixed sizes let the matrix kernels be reused."""
    nodes, lists = chains + points, chains * CHAIN_LISTS + 2 * points * POINT_LISTS
    graph = Graph(
        chains,
        points,
        np.empty(0),
        np.zeros((2 * nodes, VIEW_FEATURES), np.uint16),
        np.zeros(lists, np.int32),
        np.empty(0, np.uint16),
    )
    return Position(graph, np.full(nodes, np.nan), False)


def links_of(rows: Array, lengths: Array, row_count: int) -> Links:
    def starts_of(counts: Array) -> Tensor:
        return torch.from_numpy((np.cumsum(counts) - counts).astype(np.int32))

    order = np.argsort(rows.astype(np.uint16), kind="stable")  # 16 bits get numpy's radix sort
    lists = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[order]
    return Links(
        torch.from_numpy(rows.astype(np.int32)),
        starts_of(lengths),
        torch.from_numpy(lists),
        starts_of(np.bincount(rows, minlength=row_count)),
    )


class Batch:
    """Several graphs as one, with all their chains before all their points."""

    def __init__(self, positions: list[Position]) -> None:
        self.size = len(positions)
        positions = positions + [
            padding(
                -sum(p.graph.chains for p in positions) % 64, -sum(p.graph.points for p in positions) % 128
            )
        ]
        graphs = [position.graph for position in positions]
        chains, points = np.array([g.chains for g in graphs]), np.array([g.points for g in graphs])
        views = 2 * int(chains.sum() + points.sum())
        first_chains, first_points = np.cumsum(chains) - chains, chains.sum() + np.cumsum(points) - points
        rows, lengths, features, targets = ([[], []] for _ in range(4))  # type: ignore[var-annotated]
        for position, graph, first_chain, first_point in zip(positions, graphs, first_chains, first_points):
            shift = np.where(
                graph.links < 2 * graph.chains, 2 * first_chain, 2 * (first_point - graph.chains)
            )
            lists = graph.chains * CHAIN_LISTS
            for halves, whole, cut in (
                (rows, graph.links + shift, graph.list_lengths[:lists].sum()),
                (lengths, graph.list_lengths, lists),
                (features, graph.features, 2 * graph.chains),
                (targets, position.targets, graph.chains),
            ):
                halves[0].append(whole[:cut])
                halves[1].append(whole[cut:])
        ids = np.concatenate(features[0] + features[1]).ravel()
        self.inputs = (
            links_of(ids, np.full(views, VIEW_FEATURES), FEATURE_IDS),
            *(links_of(np.concatenate(rows[i]), np.concatenate(lengths[i]), views) for i in (0, 1)),
        )
        alive, black = (torch.from_numpy(np.concatenate(half)).float() for half in targets)
        self.alive, self.black = alive.nan_to_num(), black.nan_to_num()
        self.chain_is_labelled, self.point_is_labelled = ~alive.isnan(), ~black.isnan()
        self.position_of_chain = torch.from_numpy(np.repeat(np.arange(len(graphs)), chains))
        self.is_last = torch.tensor([position.is_last for position in positions[:-1]])

    def per_position(self, per_chain: Tensor) -> Tensor:
        labelled = per_chain * self.chain_is_labelled
        return torch.zeros(self.size + 1).index_add(0, self.position_of_chain, labelled)[:-1]
