"""Makes tools/accuracy/generated.jsonl: hard boards from no real game, labelled by the teacher.

The teacher plays itself loosely, and each last board is strained. A board is kept for its dead list if the
teacher gives the same one in two orientations with either side to move, and has a large dead group or a seki;
and for its leads if the two orientations agree. Komi is then set so that the game is close. No network of
ours has a say.
"""

import argparse
import json
from pathlib import Path
from typing import Any, Iterator

import numpy as np
import torch

from lessons import taught
from library import BLACK, EMPTY, WHITE, Array, count, names_of, played, rows_of, strained
from teacher import Teacher

GAMES = {7: 150, 9: 450, 11: 120, 13: 120}  # by size
LARGE_GROUP = 7  # dead stones of one colour
CLEAR = 75  # of ownership
AGREED = 1.5  # points between the two orientations


def last_boards(teacher: Teacher, side: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Grids and their board leads. A game stops when its best move is hardly better than a pass."""
    grids, leads = np.zeros((GAMES[side], side, side), np.uint8), np.full(GAMES[side], 6.5)
    heats, going = rng.uniform(1, 1.8, len(grids)), np.arange(len(grids))
    for mover in np.resize([BLACK, WHITE], int(1.1 * side * side)):
        said = teacher.ask(grids[going], np.full(len(going), mover), leads[going])
        odds = np.where(grids[going] == EMPTY, said.policies, -np.inf)
        moves = (
            (odds / heats[going, None, None] + rng.gumbel(size=odds.shape)).reshape(len(going), -1).argmax(1)
        )
        leads[going], goes_on = said.leads, odds.max((1, 2)) > 2
        going = going[goes_on]
        if not len(going):
            break
        grids[going] = played(grids[going], np.full(len(going), mover), moves[goes_on])
    return grids, leads


def row_of(grid: Array, owners: Array, leads: Array, rng: np.random.Generator) -> dict[str, Any]:
    """`owners` and `leads` are by orientation and by side to move."""
    extra_stones = int((grid == BLACK).sum() - (grid == WHITE).sum())
    margins = leads.mean(0) - extra_stones
    komi = float(np.floor(rng.choice(margins) + rng.uniform(-9, 9)) + 0.5)
    game = dict(rules="japanese", komi=komi, board=rows_of(grid), captures=dict(black=0, white=0))
    row: dict[str, Any] = dict(game=game)
    life = (owners * np.where(grid == BLACK, 1, -1)).reshape(4, *grid.shape)
    dead = (grid != EMPTY) & (life.max(0) < -CLEAR)
    is_hard = max((dead & (grid == color)).sum() for color in (BLACK, WHITE)) >= LARGE_GROUP
    if ((life.min(0) > CLEAR) | dead | (grid == EMPTY)).all() and (is_hard or count(grid, dead).seki.any()):
        row["dead"] = names_of(dead)
    if np.abs(leads[0] - leads[1]).max() < AGREED and ("dead" in row or rng.random() < 0.25):
        row["lead"] = dict(black=round(float(margins[0] - komi), 1), white=round(float(margins[1] - komi), 1))
    return row


def rows(teacher: Teacher, side: int, rng: np.random.Generator) -> Iterator[dict[str, Any]]:
    grids, guesses = last_boards(teacher, side, rng)
    owners = teacher.ask(grids, np.full(len(grids), BLACK), guesses).owners
    grids = np.array(
        [strained(grid, owned, rng) if rng.random() < 0.7 else grid for grid, owned in zip(grids, owners)]
    )
    upright, turned = (
        taught(teacher, "", some, guesses, guesses < 0) for some in (grids, grids.swapaxes(1, 2))
    )
    owners = np.stack([upright.owners, turned.owners.swapaxes(2, 3)], 1)
    for grid, owned, leads in zip(grids, owners, np.stack([upright.leads, turned.leads], 1)):
        row = row_of(grid, owned, leads, rng)
        if len(row) > 1:
            yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teacher", type=Path, required=True)
    teacher, rng = Teacher(parser.parse_args().teacher), np.random.default_rng(1)
    torch.set_num_threads(1)
    for side in GAMES:
        for number, row in enumerate(rows(teacher, side, rng)):
            print(json.dumps(dict(id=f"{side}-{number}", **row), separators=(",", ":")))


if __name__ == "__main__":
    main()
