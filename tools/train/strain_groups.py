"""Makes positions with loose groups at the edge of life and death; prints one a line.

Such groups are too large for exact search and too rare in real games. The built model picks the positions,
and they are model-labelled: by KataGo, wherever it says the same whoever moves first.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from engines import KataGo
from label_games import life_by_katago
from library import BLACK, EMPTY, WHITE, Label, relabel
from make_shapes import Shape, shape_of

CLEAR = 0.6  # of KataGo's ownership


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path, help="a KataGo network file")
    parser.add_argument("files", type=Path, nargs="+", help="labelled games, one a line")
    parser.add_argument("--minutes", type=float, default=14)
    options = parser.parse_args()
    rng, katago = np.random.default_rng(1), KataGo(options.network, 19)
    games = [shape_of(line) for path in options.files for line in path.open()]
    games = [game for game in games if not game.has_seki()]
    deadline = time.monotonic() + 60 * options.minutes
    while time.monotonic() < deadline:
        game = games[rng.integers(len(games))]
        shape = Shape(game.id, game.grid.copy(), game.labels.copy())
        if not relabel("strain", shape.grid, shape.labels, int(rng.integers(1 << 31))):
            continue
        life = np.array([life_by_katago(katago, shape.grid, (side,)) for side in (BLACK, WHITE)])
        found = np.select(
            [life.min(0) > CLEAR, life.max(0) < -CLEAR], [Label.ALIVE, Label.DEAD], Label.UNKNOWN
        )
        keeps_label = (shape.labels == Label.UNKNOWN) | (shape.labels == found)
        shape.labels = np.where(keeps_label & (shape.grid != EMPTY), found, Label.UNKNOWN)
        print(shape.line("strained"))


if __name__ == "__main__":
    main()
