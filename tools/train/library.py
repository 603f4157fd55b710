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
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
# As in src/life/model/graph.h.
VIEW_FEATURES, FEATURE_IDS, CHAIN_LISTS, POINT_LISTS = 13, 1152, 7, 5

_bridge = ctypes.CDLL(os.environ.get("SHINPAN_BRIDGE", "build/libbridge.so"))


def call(name: str, *arguments: Any) -> int:
    converted = (ctypes.c_void_p(a.ctypes.data) if isinstance(a, np.ndarray) else a for a in arguments)
    return int(getattr(_bridge, name)(*converted))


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
    call("bridge_replay", grids, start.shape[1], start.shape[0], first_color, indices, len(moves))
    return grids


def played(grids: Array, movers: Array, moves: Array) -> Array:
    """Each grid after one move, which is an index into it."""
    return np.array([replay(g, int(c), [name_of(m, g)])[1] for g, c, m in zip(grids, movers, moves)])


@dataclass
class Count:
    lead: float  # Black's, without komi or prisoners
    owners: Array
    seki: Array


def count(grid: Array, dead: Array, rules: str = "chinese") -> Count:
    owners, seki = np.empty_like(grid), np.empty(grid.shape, bool)
    lead = call("bridge_count", owners, seki, grid.shape[1], grid.shape[0], grid, dead, rules.encode())
    return Count(lead / 2, owners, seki)


def owners_of(grid: Array, dead: Array) -> Array:
    """100 for Black, -100 for White. A count gives nobody a dead stone in the open, but it is still dead."""
    return np.array([0, 100, -100], np.int8)[np.where(dead, BLACK + WHITE - grid, count(grid, dead).owners)]


class Label(enum.IntEnum):
    UNKNOWN, ALIVE, DEAD, SEKI, UNSETTLED = range(5)


def labels_of(grid: Array, dead: Array) -> Array:
    return np.where(dead, Label.DEAD, np.where(grid == EMPTY, Label.UNKNOWN, Label.ALIVE)).astype(np.uint8)


def relabel(how: str, grid: Array, labels: Array, argument: Any) -> bool:
    """`how` is vary, strain, starve, mend or scramble, which change the arrays in place."""
    return bool(call(f"bridge_{how}", grid, labels, grid.shape[1], grid.shape[0], argument) & 1)


def fate_of(grid: Array, group: Array, safe: Array) -> Label:
    """By exact search, given the stones that live whatever becomes of `group`."""
    labels = np.select([group, safe], [Label.DEAD, Label.ALIVE], Label.UNKNOWN).astype(np.uint8)
    return Label(call("bridge_fate", grid, labels, grid.shape[1], grid.shape[0]))


def dead_by(owners: Array, grid: Array) -> Array:
    return np.array((grid != EMPTY) & ((grid == BLACK) != (owners > 0)))


def strained(grid: Array, owners: Array, rng: np.random.Generator) -> Array:
    labels = labels_of(grid, dead_by(owners, grid))
    for _ in range(1 + grid.size // 150):
        relabel("strain", grid, labels, int(rng.integers(1 << 31)))
    return grid
