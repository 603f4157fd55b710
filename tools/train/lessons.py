"""Positions of one size with their labels, as they are kept on disk between the stages of training."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

import numpy as np

from library import BLACK, WHITE, Array
from teacher import Teacher

LARGE = 200  # points; a board with more is large
UNLABELLED = -128  # in a grid of owners
SURPRISE = 5  # points; the teacher judges best when the game is close, so past this it is asked again


@dataclass
class Lessons:
    source: str
    grids: Array
    is_validation: Array
    owners: Array  # for each position, a grid with Black to move and one with White, from 100 to -100
    leads: Array  # the two board leads, or NaN
    key: Optional[Array] = None  # where positions share their owners: each one's index into them


def opinions(teacher: Teacher, grids: Array, movers: Array, guesses: Array) -> tuple[Array, Array]:
    """Board leads and owners. A second opinion is of the board turned round, so that it errs elsewhere."""
    first = teacher.ask(grids, movers, np.floor(guesses) + 0.5)
    again = np.abs(first.leads - guesses) > SURPRISE * (grids[0].size / 81) ** 0.5
    if again.any():
        second = teacher.ask(grids[again, ::-1, ::-1], movers[again], np.floor(first.leads[again]) + 0.5)
        first.leads[again] += 0.75 * (second.leads - first.leads[again])
        first.owners[again] += 0.75 * (second.owners[:, ::-1, ::-1] - first.owners[again])
    return first.leads, np.round(100 * first.owners).astype(np.int8)


def taught(teacher: Teacher, source: str, grids: Array, guesses: Array, is_validation: Array) -> Lessons:
    """Labels `grids` with each side to move, given a guess at each board lead, or one for each side."""
    by_side = guesses.ndim == 2
    black = opinions(teacher, grids, np.full(len(grids), BLACK), guesses[:, 0] if by_side else guesses)
    white = opinions(
        teacher, grids, np.full(len(grids), WHITE), guesses[:, 1] if by_side else (guesses + black[0]) / 2
    )
    return Lessons(
        source, grids, is_validation, np.stack([black[1], white[1]], 1), np.stack([black[0], white[0]], 1)
    )


def write(path: Path, parts: Iterator[Lessons]) -> None:
    with path.open("wb") as file:
        for part in parts:
            pickle.dump(part, file)
            file.flush()


def read(path: Path) -> Iterator[Lessons]:
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)
