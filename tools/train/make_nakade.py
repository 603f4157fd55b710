"""Makes enclosed groups with one small eye space, as in a book of problems.

Players settle a killing shape at once, so real games hardly ever show one that is still open. The teacher has
seen as few, and takes a bulky five for alive, so exact search corrects its labels.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

import numpy as np
import torch

from batches import Pool
from lessons import Lessons, read, taught, write
from library import BLACK, EMPTY, WHITE, Array, Label, count, fate_of, relabel
from teacher import Teacher

BOARDS_A_PART = 500
SIDES = (7, 8, 9, 9, 9, 9, 10, 11, 13)
SAFE = 70  # ownership, whoever moves


@dataclass
class Problem:
    grid: Array
    space: Array
    site: Array  # all that the black wall encloses


def grown(mask: Array, diagonally: bool = True) -> Array:
    wide = np.pad(mask, 1)
    across = wide[:, :-2] | wide[:, 1:-1] | wide[:, 2:]
    upright = across if diagonally else wide[:, 1:-1]
    return np.array(across[1:-1] | upright[:-2] | upright[2:])


def some_of(mask: Array, most: int, rng: np.random.Generator) -> Array:
    return np.array(rng.permutation(np.flatnonzero(mask))[:most])


def eye_space(shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """Three to eight points, most often in the upper left corner or on an edge near it."""
    space = np.zeros(shape, bool)
    space[tuple(rng.choice([0, 0, 0, 1, 2, 3], 2))] = True
    keeps_to_a_line = rng.random() < 0.25
    for _ in range(rng.choice([2, 2, 3, 3, 4, 4, 5, 5, 6, 7])):
        beside = grown(space, diagonally=False) & ~space
        if keeps_to_a_line:
            beside &= space.any(1, keepdims=True) if space.sum() < 3 else True
        space.flat[some_of(beside, 1, rng)] = True
    return space


def plain_board(shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """As people compose one: Black has the left, and each side is a bare wall or solid with a few eyes."""
    grid, border = np.zeros(shape, np.uint8), shape[1] - rng.integers(0, shape[1] // 2)
    for color, part in ((BLACK, grid[:, :border]), (WHITE, grid[:, border:][:, ::-1])):
        if rng.random() < 0.3:
            part[:] = np.where(rng.random(part.shape) < 0.2, EMPTY, color)
        if border < shape[1]:
            part[:, -1] = color
    return grid


def with_group(grid: Array, rng: np.random.Generator) -> Problem:
    """Stamps a white group on `grid`, inside a black wall."""
    space = eye_space(grid.shape, rng)
    body = grown(space)
    if rng.random() < 0.3:
        body |= grown(body, diagonally=False) & (rng.random(grid.shape) < 0.3)
    breath = body.copy()
    breath.flat[some_of(grown(body, diagonally=False) & ~body, rng.choice([0, 0, 0, 1, 2, 3]), rng)] = True
    grid[grown(breath)], grid[breath], grid[body & ~space] = BLACK, EMPTY, WHITE
    corners = some_of(body & ~grown(space, diagonally=False), rng.choice([0, 0, 1, 2, 3]), rng)
    grid.flat[corners] = rng.choice([EMPTY, BLACK, BLACK], len(corners))
    grid.flat[some_of(space, rng.choice([0, 0, 0, 0, 1, 1, 2, 3]), rng)] = BLACK
    relabel("mend", grid, np.zeros_like(grid), 0)
    return Problem(grid, space, breath)


def correct(problem: Problem, owners: Array, leads: Array) -> None:
    """Changes the teacher's `owners` and `leads`, with each side to move, to what search finds."""
    grid, space, site = problem.grid, problem.space, problem.site
    group, held = site & (grid == WHITE), owners * np.where(grid == BLACK, 1, -1)
    fate = fate_of(grid, group, ~site & (grid != EMPTY) & (held.min(0) > SAFE))
    elsewhere = np.abs(owners[0].astype(int) - owners[1])[~site].sum() / 100
    if fate == Label.UNKNOWN or (fate == Label.UNSETTLED and elsewhere > site.sum()):
        return
    for side, dies in enumerate((fate in (Label.DEAD, Label.UNSETTLED), fate == Label.DEAD)):
        before = owners[side].sum(dtype=int)
        if dies:
            owners[side][site] = 100
        elif fate == Label.ALIVE or not (grid[space] == BLACK).any():
            owners[side][group | space] = -100
        else:
            owners[side][group] = -100  # perhaps by seki, so the space stays as the teacher has it
        leads[side] += (owners[side].sum(dtype=int) - before) / 100


def real_boards(pool: Pool, rng: np.random.Generator) -> Array:
    """Endings of 9x9 games, with the side that owns the upper left as Black."""
    taken = pool.take(rng.choice(np.flatnonzero((pool.sizes == 9).all(1)), BOARDS_A_PART))
    grids, owners = (array.reshape(-1, 9, 9) for array in (taken.cells, taken.owners[:, 0]))
    is_whites = owners[:, :6, :6].mean((1, 2), keepdims=True) < 0
    return np.where(is_whites, np.array([EMPTY, WHITE, BLACK], np.uint8)[grids], grids)


def problems(teacher: Teacher, pool: Pool, parts: int, rng: np.random.Generator) -> Iterator[Lessons]:
    for part in range(parts):
        shape = tuple(rng.choice(SIDES, 2))
        if part % 2:
            boards = list(real_boards(pool, rng))
        else:
            boards = [plain_board(shape, rng) for _ in range(BOARDS_A_PART)]
        made = [with_group(grid, rng) for grid in boards]
        grids = np.array([problem.grid for problem in made])
        guesses = np.array([count(grid, np.zeros(grid.shape, bool)).lead for grid in grids])
        lessons = taught(teacher, "nakade", grids, guesses, rng.random(len(grids)) < 1 / 50)
        for problem, owners, leads in zip(made, lessons.owners, lessons.leads):
            correct(problem, owners, leads)
        yield lessons


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("endings", type=Path, help="as label_endings.py writes them")
    parser.add_argument("--teacher", type=Path, required=True)
    parser.add_argument("--parts", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    torch.set_num_threads(1)
    pool = Pool([part for part in read(options.endings) if part.source == "ending"])
    rng = np.random.default_rng(options.seed)
    write(options.out, problems(Teacher(options.teacher), pool, options.parts, rng))


if __name__ == "__main__":
    main()
