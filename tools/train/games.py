"""Real games, and the three splits that they fall into. docs/detection.md describes the files."""

import argparse
import gzip
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Optional

import numpy as np

from library import BLACK, WHITE, Array, grid_of, mask_of, replay


@dataclass
class Game:
    row: dict[str, Any]
    grids: Array  # before the first move, and after each up to the last stone
    movers: Array  # for each grid
    komis: Array  # for each grid, the board lead at which the game would be drawn

    @property
    def final_lead(self) -> float:
        """Black's, as recorded."""
        winner, _, margin = self.row["result"].partition("+")
        return float(margin or 0) * (1 if winner == "B" else -1)

    @property
    def is_validation(self) -> bool:
        """One game in sixteen is never trained on, and chooses the constants."""
        return bool(self.row["id"].endswith("0"))


def game_of(row: dict[str, Any]) -> Optional[Game]:
    """None if the moves, played in turn, do not reach the row's board."""
    request, last = row["game"], grid_of(row["board"])
    moves, handicap, start = list(request["moves"]), request.get("handicap", 0), np.zeros_like(last)
    while moves and moves[-1] == "pass":
        moves.pop()
    if len(moves) < 10 or any(" " in move for move in moves):
        return None
    for color, name in ((BLACK, "black"), (WHITE, "white")):
        start[mask_of(request.get("setup", {}).get(name, []), start)] = color
    first = WHITE if handicap > 1 else BLACK
    grids = replay(start, first, moves)
    if (grids[-1] != last).any():
        return None
    movers = np.resize(np.array([first, BLACK + WHITE - first], np.uint8), len(grids))
    signs = np.where(movers == BLACK, 1, -1)
    if request["rules"] in ("japanese", "korean"):
        placed = np.cumsum([0, *(signs[:-1] * [move != "pass" for move in moves])])
        owed = placed + np.count_nonzero(start == BLACK) - np.count_nonzero(start == WHITE)
    else:
        owed = (
            dict(chinese=handicap, aga=max(handicap - 1, 0), ing=handicap).get(request["rules"], 0)
            - signs / 2
        )
    return Game(row, grids, movers, (request["komi"] + owed).astype(np.float32))


def read_games(paths: list[Path], test_ids: Path) -> Iterator[Game]:
    """The games for training and validation: all but those that `test_ids` lists."""
    kept_out = set(test_ids.read_text().split())
    for path in paths:
        for row in map(json.loads, gzip.open(path)):
            game = None if row["id"] in kept_out else game_of(row)
            if game:
                yield game


def labelling_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("games", type=Path, nargs="+")
    for name in ("--teacher", "--test-ids", "--out"):
        parser.add_argument(name, type=Path, required=True)
    return parser
