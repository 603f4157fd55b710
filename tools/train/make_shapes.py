"""Makes positions with sekis, nakade and capturing races, labelled by exact search.

Most are real endings with a few points of one group changed, so that the model sees nearly equal shapes with
opposite fates. The rest come from random play on small boards.
"""

import argparse
import collections
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

import numpy as np

from lessons import UNLABELLED, Lessons, read, write
from library import BLACK, EMPTY, Array, Label, count, dead_by, labels_of, relabel


@dataclass
class Shape:
    is_validation: bool  # as its game is
    grid: Array
    labels: Array

    def has_seki(self) -> bool:
        return bool((self.labels == Label.SEKI).any())

    def owners(self) -> Array:
        owners = np.where((self.grid == BLACK) != (self.labels == Label.DEAD), 100, -100)
        return np.where((self.labels == Label.UNKNOWN) | (self.grid == EMPTY), UNLABELLED, owners).astype(
            np.int8
        )


def endings(path: Path) -> Iterator[Shape]:
    for part in read(path):
        if part.source != "ending":
            continue
        for grid, owners, is_validation in zip(part.grids, part.owners[:, 0], part.is_validation):
            dead = dead_by(owners, grid)
            shape = Shape(is_validation, grid, labels_of(grid, dead))
            shape.labels[count(grid, dead).seki] = Label.SEKI
            yield shape


def varied(originals: list[Shape], rng: np.random.Generator) -> Optional[Shape]:
    before = originals[rng.integers(len(originals))]
    after = Shape(before.is_validation, before.grid.copy(), before.labels.copy())
    if not relabel("vary", after.grid, after.labels, int(rng.integers(1 << 31))):
        return None
    other_fate = (after.grid == before.grid) & ((after.labels == Label.DEAD) != (before.labels == Label.DEAD))
    return after if after.has_seki() or rng.random() < (0.8 if other_fate.sum() >= 4 else 0.2) else None


def scrambled(rng: np.random.Generator) -> Optional[Shape]:
    size = rng.integers(5, 13, 2)
    shape = Shape(rng.random() < 1 / 16, np.zeros(size, np.uint8), np.zeros(size, np.uint8))
    if not relabel("scramble", shape.grid, shape.labels, int(rng.integers(1 << 31))):
        return None
    return shape if shape.has_seki() or rng.random() < (shape.labels == Label.DEAD).sum() / 40 else None


def made(originals: list[Shape], tries: int, rng: np.random.Generator) -> Iterator[Lessons]:
    sekis = [shape for shape in originals if shape.has_seki()]
    by_size: dict[tuple[int, ...], list[Shape]] = collections.defaultdict(list)
    for kind in np.resize(["varied", "varied", "seki", "scrambled"], tries):
        shape = scrambled(rng) if kind == "scrambled" else varied(sekis if kind == "seki" else originals, rng)
        if shape:
            by_size[shape.grid.shape].append(shape)
            if kind != "seki" and shape.has_seki():
                sekis.append(shape)
    for shapes in by_size.values():
        yield Lessons(
            "shape",
            np.array([shape.grid for shape in shapes]),
            np.array([shape.is_validation for shape in shapes]),
            np.array([[shape.owners()] * 2 for shape in shapes]),
            np.zeros((len(shapes), 2)),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("endings", type=Path, help="as label_endings.py writes them")
    parser.add_argument("--tries", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    write(options.out, made(list(endings(options.endings)), options.tries, rng))


if __name__ == "__main__":
    main()
