"""Makes positions with sekis, nakade and capturing races, labelled by exact search; prints one a line.

Most are labelled games with a few points of one group changed, so that the model sees nearly equal shapes
with opposite fates. The rest come from random play on small boards.
"""
import argparse
import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import numpy as np

from library import EMPTY, Array, Label, count, grid_of, labels_of, mask_of, names_of, relabel, rows_of


@dataclass
class Shape:
    id: str  # a variation keeps its game's, and so stays out of training if the game does
    grid: Array
    labels: Array

    def has_seki(self) -> bool:
        return bool((self.labels == Label.SEKI).any())

    def line(self, source: str) -> str:
        unknown = (self.labels == Label.UNKNOWN) & (self.grid != EMPTY)
        return json.dumps(
            dict(
                id=self.id,
                source=source,
                game=dict(rules="japanese"),
                board=rows_of(self.grid),
                dead=names_of(self.labels == Label.DEAD),
                unknown=names_of(unknown),
            )
        )


def shape_of(line: str) -> Shape:
    row = json.loads(line)
    grid = grid_of(row["board"])
    dead = mask_of(row["dead"], grid)
    shape = Shape(row["id"], grid, labels_of(grid, dead))
    shape.labels[count(grid, dead).seki] = Label.SEKI
    return shape


def varied(originals: list[Shape], rng: np.random.Generator) -> Optional[Shape]:
    before = originals[rng.integers(len(originals))]
    after = Shape(before.id, before.grid.copy(), before.labels.copy())
    if not relabel("vary", after.grid, after.labels, int(rng.integers(1 << 31))):
        return None
    other_fate = (after.grid == before.grid) & ((after.labels == Label.DEAD) != (before.labels == Label.DEAD))
    return after if after.has_seki() or rng.random() < (0.8 if other_fate.sum() >= 4 else 0.2) else None


def scrambled(rng: np.random.Generator) -> Optional[Shape]:
    size = rng.integers(6, 14, 2)
    shape = Shape(f"{rng.integers(1 << 48):012x}", np.zeros(size, np.uint8), np.zeros(size, np.uint8))
    if not relabel("scramble", shape.grid, shape.labels, int(rng.integers(1 << 31))):
        return None
    return shape if shape.has_seki() or rng.random() < (shape.labels == Label.DEAD).sum() / 40 else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="labelled games, one a line")
    parser.add_argument("--minutes", type=float, default=10, help="of CPU")
    options = parser.parse_args()
    rng = np.random.default_rng(1)
    games = [shape_of(line) for path in options.files for line in path.open()]
    sekis = [game for game in games if game.has_seki()]
    spent = dict(varied=0.0, seki=0.0, scrambled=0.0)
    while sum(spent.values()) < 60 * options.minutes:
        started, source = time.process_time(), min(spent, key=spent.__getitem__)
        shape = scrambled(rng) if source == "scrambled" else varied(sekis if source == "seki" else games, rng)
        spent[source] += time.process_time() - started
        if shape:
            print(shape.line(source))
            if source != "seki" and shape.has_seki():
                sekis.append(shape)


if __name__ == "__main__":
    main()
