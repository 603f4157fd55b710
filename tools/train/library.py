"""The C library, as training calls it (bridge.h). A grid is an array of rows: 0 empty, 1 Black, 2 White."""
import ctypes
import enum
import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
EMPTY, BLACK, WHITE = 0, 1, 2
UNKNOWN = 3  # in a grid of owners
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
# As in src/life/model/graph.h.
VIEW_FEATURES, FEATURE_IDS, CHAIN_LISTS, POINT_LISTS, PROVED_NODES = 12, 960, 7, 5, 2

_bridge = ctypes.CDLL(os.environ.get("SHINPAN_BRIDGE", "build/libbridge.so"))


def call(name: str, *arguments: Any) -> int:
    converted = (ctypes.c_void_p(a.ctypes.data) if isinstance(a, np.ndarray) else a for a in arguments)
    return int(getattr(_bridge, f"bridge_{name}")(*converted))


def is_held_out(game_id: str) -> bool:
    """Three games in sixteen are never trained on."""
    return game_id[-1] in "012"


def grid_of(rows: list[str]) -> Array:
    return np.array([[".XO".index(cell) for cell in row] for row in rows], np.uint8)


def rows_of(grid: Array) -> list[str]:
    return ["".join(".XO"[cell] for cell in row) for row in grid]


def index_of(name: str, grid: Array) -> int:
    height, width = grid.shape
    return -1 if name.lower() == "pass" else (height - int(name[1:])) * width + COLUMNS.index(name[0].upper())


def name_of(index: int, grid: Array) -> str:
    height, width = grid.shape
    return f"{COLUMNS[index % width]}{height - index // width}" if 0 <= index < grid.size else "pass"


def mask_of(names: list[str], grid: Array) -> Array:
    mask = np.zeros(grid.shape, bool)
    mask.flat[[index_of(name, grid) for name in names]] = True
    return mask


def names_of(mask: Array) -> list[str]:
    return [name_of(int(index), mask) for index in np.flatnonzero(mask)]


def replay(start: Array, first_color: int, moves: list[str]) -> Array:
    """The grid before the first move and after each one."""
    grids = np.empty((len(moves) + 1, *start.shape), np.uint8)
    grids[0] = start
    indices = np.array([index_of(move, start) for move in moves], np.int16)
    call("replay", grids, start.shape[1], start.shape[0], first_color, indices, len(moves))
    return grids


@dataclass
class Count:
    lead: float  # Black's, without komi or prisoners
    owners: Array
    seki: Array


def count(grid: Array, dead: Array, rules: str = "chinese") -> Count:
    owners, seki = np.empty_like(grid), np.empty(grid.shape, bool)
    lead = call("count", owners, seki, grid.shape[1], grid.shape[0], grid, dead, rules.encode())
    return Count(lead / 2, owners, seki)


class Label(enum.IntEnum):
    UNKNOWN, ALIVE, DEAD, SEKI = range(4)


def labels_of(grid: Array, dead: Array) -> Array:
    return np.where(dead, Label.DEAD, np.where(grid == EMPTY, Label.UNKNOWN, Label.ALIVE)).astype(np.uint8)


def relabel(how: str, grid: Array, labels: Array, argument: Any) -> bool:
    """One of read_out, vary, strain and scramble, which change the arrays in place."""
    return bool(call(how, grid, labels, grid.shape[1], grid.shape[0], argument) & 1)


@dataclass
class Graph:
    chains: int
    points: int
    node_at: Array
    features: Array
    list_lengths: Array
    links: Array


def graph_of(grid: Array) -> Graph:
    counts, node_at = np.empty(3, np.int32), np.empty(grid.size, np.int16)
    features = np.empty((3 * (grid.size + PROVED_NODES), VIEW_FEATURES), np.uint16)
    starts, links = np.empty(16 * (grid.size + PROVED_NODES), np.int32), np.empty(64 * grid.size, np.uint16)
    if not call("graph", counts, node_at, features, starts, links, grid.shape[1], grid.shape[0], grid) & 1:
        raise MemoryError
    chains, points, lists = counts.tolist()
    views = 2 * (chains + points)
    return Graph(
        chains, points, node_at, features[:views], np.diff(starts[: lists + 1]), links[: starts[lists]]
    )
