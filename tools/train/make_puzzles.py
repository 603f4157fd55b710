"""Makes positions that real games seldom reach. The teacher labels those that a young network finds hard.

Large boards are folded into small ones of every size, which cuts groups and leaves them short of eyes.
Endings are strained until a group is on the edge of life. Some of either are then played on by the teacher,
into the races and one-eyed dragons that a kill leaves behind.
"""

import argparse
from pathlib import Path
from typing import Iterator

import numpy as np
import torch

from batches import Batch, Pool, Positions
from fit import Training
from lessons import Lessons, read, taught, write
from library import BLACK, EMPTY, WHITE, Array, played, relabel, strained
from network import Network
from teacher import Teacher

POINTS_A_PART = 200_000  # of candidates
KEPT = 0.15  # of them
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


def played_on(teacher: Teacher, grids: Array, leads: Array, rng: np.random.Generator) -> Array:
    movers = rng.choice([BLACK, WHITE], len(grids))
    for _ in range(rng.integers(1, 4)):
        odds = teacher.ask(grids, movers, leads).policies + rng.gumbel(size=grids.shape) / 2
        moves = np.where(grids == EMPTY, odds, -np.inf).reshape(len(grids), -1).argmax(1)
        grids = played(grids, movers, moves)
        movers = BLACK + WHITE - movers
    return grids


def puzzles(
    teacher: Teacher, network: Network, pools: dict[str, Pool], options: argparse.Namespace
) -> Iterator[Lessons]:
    rng = np.random.default_rng(options.seed)
    kinds = [("fold", "ending"), ("strain", "ending"), ("fold", "ending"), ("strain", "near_ending")]
    kinds += [("fold", "played"), ("strain", "ending"), ("large", "ending")]
    for part in range(options.parts):
        kind, source = kinds[part % len(kinds)]
        grids = candidates(pools[source], kind, rng)
        doubts, leads = judged(network, grids)
        # Past a limit more doubt is only a board where nothing is settled, which nobody asks to have counted.
        odds = (
            np.ones(len(grids))
            if source == "played"
            else 0.01 + np.minimum(doubts, 3) ** 2 / (1 + (doubts / 7) ** 2)
        )
        chosen = rng.choice(len(grids), int(KEPT * len(grids)), replace=False, p=odds / odds.sum())
        grids, leads = grids[chosen], leads[chosen]
        if source != "played" and kind != "large":
            some = len(grids) // 3
            grids[:some] = played_on(teacher, grids[:some], leads[:some].mean(1), rng)
            leads[:some] = judged(network, grids[:some])[1]
        yield taught(teacher, "made", grids, leads, rng.random(len(grids)) < 1 / 50)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("endings", type=Path, help="as label_endings.py writes them")
    parser.add_argument("--teacher", type=Path, required=True)
    parser.add_argument(
        "--checkpoint", type=Path, required=True, help="of the network that picks the hard ones"
    )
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
    write(options.out, puzzles(Teacher(options.teacher), training.average, pools, options))


if __name__ == "__main__":
    main()
