"""Pools of labelled positions, and batches of them as one graph."""

import ctypes
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from lessons import UNLABELLED, Lessons
from library import VIEW_FEATURES, Array, call

TILE = 32  # as in rounds.h
MOST_LINKS_A_POINT = 64  # as in graph.c


def spans(starts: Array, lengths: Array) -> Array:
    """The indices of several ranges, one after another."""
    return np.array(np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum()))


@dataclass
class Positions:
    """Of any sizes. `cells` and `owners` run through each grid in turn."""

    sizes: Array
    cells: Array
    owners: Array
    leads: Array

    @staticmethod
    def of_grids(grids: Array) -> "Positions":
        sizes = np.tile(np.array(grids.shape[1:], np.uint8), (len(grids), 1))
        return Positions(sizes, grids.ravel(), np.zeros((grids.size, 2), np.int8), np.zeros((len(grids), 2)))


class Pool:
    def __init__(self, parts: list[Lessons]) -> None:
        self.sizes = np.concatenate([np.tile(p.grids.shape[1:], (len(p.grids), 1)) for p in parts]).astype(
            np.uint8
        )
        self.areas = self.sizes.prod(1, dtype=np.int64)
        self.starts = np.cumsum(self.areas) - self.areas
        self.cells = np.concatenate([part.grids.ravel() for part in parts])
        self.owners = np.concatenate([np.moveaxis(part.owners, 1, -1).reshape(-1, 2) for part in parts])
        keys = np.concatenate([np.arange(len(p.grids)) if p.key is None else p.key for p in parts])
        firsts = np.cumsum([0, *(part.owners.size // 2 for part in parts)])[:-1]
        self.owner_starts = np.repeat(firsts, [len(part.grids) for part in parts]) + keys * self.areas
        self.leads = np.concatenate([part.leads for part in parts])
        self.is_validation = np.concatenate([part.is_validation for part in parts]).astype(bool)

    def take(self, chosen: Array) -> Positions:
        cells, owners = (
            spans(starts[chosen], self.areas[chosen]) for starts in (self.starts, self.owner_starts)
        )
        return Positions(
            self.sizes[chosen], self.cells[cells], self.owners.take(owners, 0), self.leads[chosen]
        )


class Joined(ctypes.Structure):
    """bridge_batch in bridge.h."""

    _fields_ = [("chains", ctypes.c_int32), ("points", ctypes.c_int32), ("arrays", ctypes.c_void_p * 11)]


class Batch:
    """Labels are by node, and a last position stands for the padding and the proved chains."""

    def __init__(self, parts: list[Positions]) -> None:
        sizes, self.cells = np.concatenate([p.sizes for p in parts]), np.concatenate([p.cells for p in parts])
        self.count, room = len(sizes), 2 * (len(self.cells) + len(sizes) + TILE)
        self.features = np.zeros((2 * room, VIEW_FEATURES), np.uint16)
        self.tile_starts = np.zeros((2, 2 * room // TILE), np.int32)
        self.views = np.empty((2, MOST_LINKS_A_POINT * room), np.int32)
        self.slots = np.empty(self.views.shape, np.uint16)
        position_of, is_white = np.full(room, self.count, np.int32), np.zeros(room, bool)
        self.node_at, proved_leads = np.empty(len(self.cells), np.int32), np.empty(self.count, np.float32)
        arrays = (
            self.features,
            *self.tile_starts,
            *self.views,
            *self.slots,
            position_of,
            is_white,
            self.node_at,
        )
        joined = Joined(0, 0, tuple(array.ctypes.data for array in (*arrays, proved_leads)))
        if not call("bridge_join", ctypes.byref(joined), self.count, sizes, self.cells) & 1:
            raise MemoryError
        self.chains, self.nodes = joined.chains, joined.chains + joined.points
        self.position_of = torch.from_numpy(position_of[: self.nodes]).long()
        self.is_white = torch.from_numpy(is_white[: self.chains])
        self.proved_leads = torch.from_numpy(proved_leads)
        self.node_sizes = self.by_node(np.ones(len(self.cells)))
        self.leads = torch.from_numpy(np.concatenate([part.leads for part in parts])).float()
        self.label(np.concatenate([part.owners for part in parts]))

    def by_node(self, by_cell: Array) -> Tensor:
        return torch.from_numpy(np.bincount(self.node_at + 1, by_cell, self.nodes + 1)[1:]).float()

    def by_position(self, by_node: Tensor) -> Tensor:
        sums = torch.zeros(self.count + 1, *by_node.shape[1:])
        return sums.index_add(0, self.position_of[: len(by_node)], by_node)[:-1]

    def label(self, owners: Array) -> None:
        """`owners`, from 1 for Black to -1, with each side to move; `labelled`, the points that say so."""
        is_labelled = owners[:, 0] != UNLABELLED
        self.labelled = self.by_node(is_labelled)
        sums = torch.stack([self.by_node(owners[:, side] * is_labelled) for side in (0, 1)], 1)
        self.owners = sums / (100 * self.labelled.clamp(min=1)[:, None])
