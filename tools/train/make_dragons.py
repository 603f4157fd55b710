"""Makes endings with large groups that have one eye or barely two, and has the teacher label them.

Real games have few dead dragons, so a network learns that whatever is large lives. It is then sure, and
make_puzzles.py, which looks for doubt, never finds its mistake.
"""

import argparse
from pathlib import Path
from typing import Iterator

import numpy as np
import torch

from batches import Pool
from lessons import Lessons, read, write
from library import BLACK, WHITE, Array, dead_by, labels_of, relabel
from teacher import Teacher

POINTS_A_PART = 200_000  # of candidates


def starved(pool: Pool, side: int, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Grids, the board leads of the games that they were, and whether those are for validation."""
    chosen = rng.choice(np.flatnonzero((pool.sizes == side).all(1)), POINTS_A_PART // side**2)
    taken = pool.take(chosen)
    grids, owners = (array.reshape(-1, side, side) for array in (taken.cells, taken.owners[:, 0]))
    changed = [
        relabel("starve", grid, labels_of(grid, dead_by(owned, grid)), int(rng.integers(1 << 31)))
        for grid, owned in zip(grids, owners)
    ]
    return grids[changed], np.nanmax(taken.leads, 1)[changed], pool.is_validation[chosen][changed]


def dragons(teacher: Teacher, pool: Pool, parts: int, rng: np.random.Generator) -> Iterator[Lessons]:
    for side in np.resize([19, 9, 19], parts):
        grids, leads, is_validation = starved(pool, int(side), rng)
        black = teacher.ask(grids, np.full(len(grids), BLACK), np.floor(leads) + 0.5)
        white = teacher.ask(grids, np.full(len(grids), WHITE), np.floor((leads + black.leads) / 2) + 0.5)
        owners = np.round(100 * np.stack([black.owners, white.owners], 1)).astype(np.int8)
        yield Lessons("dragon", grids, is_validation, owners, np.stack([black.leads, white.leads], 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("endings", type=Path, help="as label_endings.py writes them")
    parser.add_argument("--teacher", type=Path, required=True)
    parser.add_argument("--parts", type=int, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    torch.set_num_threads(1)
    pool = Pool([part for part in read(options.endings) if part.source == "ending"])
    write(options.out, dragons(Teacher(options.teacher), pool, options.parts, np.random.default_rng(1)))


if __name__ == "__main__":
    main()
