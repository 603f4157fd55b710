"""Plays small-board games at low strength and labels their dead stones; prints one game a line.

The labels are model-labelled. KataGo plays each finished game out until every dead stone is captured, once
with each side starting. A game is kept only if both playouts leave every stone with the same owner.
"""
import argparse
import hashlib
import json
import time
from pathlib import Path
from typing import Any, Optional

import numpy as np

from engines import GnuGo, KataGo
from library import BLACK, WHITE, Array, count, name_of, names_of, replay, rows_of


def is_over(moves: list[str]) -> bool:
    return moves[-2:] == ["pass", "pass"]


def loose_move(policy: Array, temperature: float, rng: np.random.Generator) -> int:
    """A beginner's move: often a poor one, but a pass when nothing is left."""
    if policy.argmax() == policy.size - 1:
        return -1
    odds = np.maximum(policy[:-1], 0) ** (1 / temperature)
    return int(rng.choice(odds.size, p=odds / odds.sum()))


def play(katago: KataGo, gnugo: Optional[GnuGo], empty: Array, rng: np.random.Generator) -> list[str]:
    """KataGo's bare policy at a high temperature plays itself, or GNU Go plays one side or both."""
    temperatures = rng.uniform(0.9, 1.7) * rng.uniform(0.9, 1.1, 2)
    gnugo_sides = [[0], [1], [0, 1]][rng.integers(3)] if gnugo else []
    # Beginners steady as the board fills, and some stop before the end.
    steady_from = empty.size * rng.uniform(0.5, 1.0)
    if gnugo:
        gnugo.command(f"boardsize {len(empty)}")
        gnugo.command("clear_board")
    moves: list[str] = []
    while not is_over(moves) and len(moves) < 2 * empty.size:
        side = len(moves) % 2
        if gnugo and side in gnugo_sides and len(moves) > 5:
            moves.append(gnugo.command(f"genmove {'bw'[side]}").replace("PASS", "pass"))
            continue
        policy = np.array(katago.analyse(empty, BLACK, moves, "japanese", 6.5)["policy"])
        temperature = temperatures[side] if len(moves) < steady_from else 0.8
        moves.append(name_of(loose_move(policy, temperature, rng), empty))
        if gnugo:
            gnugo.command(f"play {'bw'[side]} {moves[-1]}")
    return moves


def play_out(katago: KataGo, grid: Array, first: int, visits: int) -> Array:
    """Each point's owner once nothing is left to capture. An even komi keeps both sides trying."""
    lead = katago.analyse(grid, first, [], "tromp-taylor", 0.5)["rootInfo"]["scoreLead"]
    komi = float(np.clip(round(lead), -140, 140)) + 0.5
    moves: list[str] = []
    while not is_over(moves) and len(moves) < grid.size:
        answer = katago.analyse(grid, first, moves, "tromp-taylor", komi, visits)
        searched = answer["moveInfos"]
        moves.append(searched[0]["move"] if searched else name_of(int(np.argmax(answer["policy"])), grid))
    end = replay(grid, first, moves)[-1]
    # A side that has lost anyway may leave its dead stones where they stand.
    leaning = katago.ownership(end, first)
    left_dead = ((end == BLACK) & (leaning < -0.8)) | ((end == WHITE) & (leaning > 0.8))
    return count(end, left_dead).owners


def labelled(katago: KataGo, empty: Array, moves: list[str], visits: int) -> Optional[dict[str, Any]]:
    grid = replay(empty, BLACK, moves)[-1]
    lists = [(grid != 0) & (play_out(katago, grid, first, visits) == 3 - grid) for first in (BLACK, WHITE)]
    if (lists[0] != lists[1]).any():
        return None
    game = dict(rules="japanese", size=len(grid), komi=6.5, moves=moves)
    return dict(
        id=hashlib.sha256(json.dumps(game).encode()).hexdigest()[:12],
        source="generated",
        bot=False,
        doubtful=False,
        game=game,
        board=rows_of(grid),
        dead=names_of(lists[0]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path, help="a KataGo network file")
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--visits", type=int, default=1, help="for each move of the labelling playouts")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = np.random.default_rng([options.seed, options.size])
    katago, gnugo = KataGo(options.network, options.size), GnuGo(0, options.seed)
    empty = np.zeros((options.size, options.size), np.uint8)
    deadline = time.monotonic() + 60 * options.minutes
    while time.monotonic() < deadline:
        try:
            moves = play(katago, gnugo if rng.random() < 0.15 else None, empty, rng)
            row = labelled(katago, empty, moves, options.visits) if is_over(moves) else None
        except ValueError:  # the two engines differ on a repetition
            continue
        if row:
            print(json.dumps(row), flush=True)


if __name__ == "__main__":
    main()
