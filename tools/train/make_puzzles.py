"""Makes positions that real games seldom reach. The teacher labels those that a young network finds hard.

Large boards are folded into small ones of every size, which cuts groups and leaves them short of eyes.
Endings are strained until a group is on the edge of life. Some of either are then played on by the teacher,
into the races and one-eyed dragons that a kill leaves behind. With --spliced they come from splicing.py.
"""

import argparse
import itertools
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

import numpy as np
import torch

from batches import Batch, Pool, Positions
from fit import Training
from lessons import Lessons, read, taught, write
from library import BLACK, WHITE, Array, relabel, strained
from network import Network
from splicing import spliced
from teacher import Teacher

POINTS_A_PART = 200_000  # of candidates
KEPT = 0.15  # of them
SPLICES = ((19, 13), (13, 13), (19, 11), (19, 19), (19, 15), (13, 13), (11, 11))
SIDES = (5, 6, 7, 7, 8, 9, 9, 9, 10, 11, 11, 12, 13, 13, 13, 13)


def folded(grid: Array, shape: tuple[int, int], rng: np.random.Generator) -> Array:
    """Without some of its middle lines, so that it keeps real corners and edges."""
    for axis, side in enumerate(shape):
        start = rng.integers(side + 1)
        grid = np.delete(grid, slice(start, start + grid.shape[axis] - side), axis)
    grid = np.ascontiguousarray(grid)
    relabel("mend", grid, np.zeros_like(grid), 0)
    return grid


def candidates(pool: Pool, kind: str, rng: np.random.Generator) -> Array:
    side = int(rng.choice(SIDES))
    shape = dict(
        fold=(side, side if rng.random() < 0.8 else int(rng.choice(SIDES))), strain=(9, 9), large=(19, 19)
    )
    fitting = np.flatnonzero((pool.sizes == (9 if kind == "strain" else 19)).all(1) & ~pool.is_validation)
    chosen = pool.take(rng.choice(fitting, POINTS_A_PART // int(np.prod(shape[kind]))))
    grids, owners = (array.reshape(-1, *chosen.sizes[0]) for array in (chosen.cells, chosen.owners[:, 0]))
    if kind == "fold":
        return np.array([folded(grid, shape[kind], rng) for grid in grids])
    return np.array([strained(grid, owner, rng) for grid, owner in zip(grids, owners)])


def splices(pool: Pool, rng: np.random.Generator) -> Iterator[Array]:
    endings = pool.take(np.flatnonzero((pool.sizes == 19).all(1) & ~pool.is_validation))
    grids, owners = (array.reshape(-1, 19, 19) for array in (endings.cells, endings.owners[:, 0]))
    for shape in itertools.cycle(SPLICES):
        yield spliced(grids, owners, shape, 2 * POINTS_A_PART // (shape[0] * shape[1]), rng)


def judged(network: Network, grids: Array) -> tuple[Array, Array]:
    """How unsure the network is of each grid's groups, and its two board leads."""
    doubts, leads = [], []
    for some in np.array_split(grids, grids.size // 10_000 + 1):
        batch = Batch([Positions.of_grids(some)])
        outlook = network(batch)
        black = outlook.owners[: batch.chains].sigmoid()
        settled = 1 - black.diff()[:, 0].abs()
        unsure = (-outlook.alive.abs() / 2).exp() * settled**3 + (black * (1 - black)).mean(1)
        doubts.append(batch.by_position(unsure * batch.node_sizes[: batch.chains]).numpy())
        leads.append(outlook.leads.numpy())
    return np.concatenate(doubts), np.concatenate(leads)


@dataclass
class Picker:
    teacher: Teacher
    network: Network
    rng: np.random.Generator

    def played_on(self, grids: Array, leads: Array) -> Array:
        movers = self.rng.choice([BLACK, WHITE], len(grids))
        for _ in range(self.rng.integers(1, 4)):
            grids = self.teacher.moved(grids, movers, leads, self.rng, looseness=0.5)
            movers = BLACK + WHITE - movers
        return grids

    def lessons(self, source: str, grids: Array, most_doubt: float, goes_on: bool) -> Lessons:
        """Far past `most_doubt` nothing on a board is settled, and nobody asks to have it counted."""
        doubts, leads = judged(self.network, grids)
        odds = 0.01 + np.minimum(doubts, most_doubt) ** 2 / (1 + (doubts / (1 + 2 * most_doubt)) ** 2)
        chosen = self.rng.choice(len(grids), int(KEPT * len(grids)), replace=False, p=odds / odds.sum())
        grids, leads = grids[chosen], leads[chosen]
        if goes_on:
            some = len(grids) // 3
            grids[:some] = self.played_on(grids[:some], leads[:some].mean(1))
            leads[:some] = judged(self.network, grids[:some])[1]
        return taught(self.teacher, source, grids, leads, self.rng.random(len(grids)) < 1 / 50)


def puzzles(picker: Picker, pools: dict[str, Pool]) -> Iterator[Lessons]:
    kinds = [("fold", "ending"), ("strain", "ending"), ("fold", "ending"), ("strain", "near_ending")]
    kinds += [("fold", "played"), ("strain", "ending"), ("large", "ending")]
    for kind, source in itertools.cycle(kinds):
        grids, is_over = candidates(pools[source], kind, picker.rng), source != "played"
        yield picker.lessons("made", grids, 3 if is_over else 0, is_over and kind != "large")


def spliced_puzzles(picker: Picker, pools: dict[str, Pool]) -> Iterator[Lessons]:
    return (picker.lessons("spliced", grids, 8, True) for grids in splices(pools["ending"], picker.rng))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("endings", type=Path, help="as label_endings.py writes them")
    parser.add_argument("--teacher", type=Path, required=True)
    parser.add_argument(
        "--checkpoint", type=Path, required=True, help="of the network that picks the hard ones"
    )
    parser.add_argument("--spliced", action="store_true")
    parser.add_argument("--parts", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    torch.set_num_threads(1)
    training, parts = Training(), list(read(options.endings))
    training.load(options.checkpoint)
    pools = {
        name: Pool([p for p in parts if p.source == name]) for name in ("ending", "near_ending", "played")
    }
    picker = Picker(Teacher(options.teacher), training.average, np.random.default_rng(options.seed))
    made = (spliced_puzzles if options.spliced else puzzles)(picker, pools)
    write(options.out, itertools.islice(made, options.parts))


if __name__ == "__main__":
    main()
