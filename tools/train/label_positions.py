"""Has the teacher label positions of real games."""

import collections
from typing import Any, Iterator

import numpy as np
import torch

from games import Game, labelling_parser, read_games
from lessons import LARGE, Lessons, taught, write
from library import BLACK, WHITE, Array
from teacher import Teacher

POSITIONS_A_PART = 2000
HANDICAP_STONE = 10  # points, as a guess at the lead


def guess_at(game: Game, at: int) -> float:
    return float(game.komis[at] + game.final_lead * min(1.3 * at / len(game.grids), 1))


def in_parts(rows: Iterator[tuple[Any, ...]]) -> Iterator[list[Array]]:
    """Gathers rows that start with a grid into columns, by the grid's size."""
    waiting: dict[tuple[int, ...], list[tuple[Any, ...]]] = collections.defaultdict(list)
    for row in rows:
        waiting[row[0].shape].append(row)
        if len(waiting[row[0].shape]) == POSITIONS_A_PART:
            yield [np.array(column) for column in zip(*waiting.pop(row[0].shape))]
    for rest in waiting.values():
        yield [np.array(column) for column in zip(*rest)]


def moments(game: Game, rng: np.random.Generator) -> Array:
    """A real game shows one side's move alone, and beginners' games go anywhere from there, so small boards
    get the most labels: the end, the moves just before it, and one from any time."""
    last = len(game.grids) - 1
    back: list[float]
    if game.grids[0].size <= LARGE:
        back = [0, rng.integers(1, 4), rng.integers(4, 9), rng.integers(9, 18), rng.integers(last + 1)]
    else:
        back = [rng.exponential(8)]
    return np.unique(np.maximum(last - np.array(back, int), 0))


def for_both_sides(teacher: Teacher, games: Iterator[Game], rng: np.random.Generator) -> Iterator[Lessons]:
    rows = ((g.grids[at].copy(), guess_at(g, at), g.is_validation) for g in games for at in moments(g, rng))
    return (taught(teacher, "real", *columns) for columns in in_parts(rows))


def middle_game(game: Game, count: int, rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for progress in ((np.arange(count) + rng.random(count)) / count) ** 0.65:
        at = int(progress * (len(game.grids) - 5))
        guess = guess_at(game, at) + HANDICAP_STONE * game.row["game"].get("handicap", 0) * (1 - progress)
        yield game.grids[at].copy(), game.movers[at], guess, game.is_validation


def for_the_mover(
    teacher: Teacher, games: Iterator[Game], count: int, rng: np.random.Generator
) -> Iterator[Lessons]:
    """How a game ended is a noisy label for its middle: one of the teacher's is worth many of those."""
    rows = (row for game in games for row in middle_game(game, count, rng))
    for grids, movers, guesses, is_validation in in_parts(rows):
        said = teacher.ask(grids, movers, np.floor(guesses) + 0.5)
        owners = np.round(100 * said.owners).astype(np.int8)
        leads = np.where(movers[:, None] == (BLACK, WHITE), said.leads[:, None], np.nan)
        yield Lessons("middle", grids, is_validation, np.stack([owners, owners], 1), leads)


def main() -> None:
    parser = labelling_parser(__doc__)
    parser.add_argument(
        "--middle", type=int, help="label so many positions of each game, and only for the mover"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(1)
    teacher, games = Teacher(options.teacher), read_games(options.games, options.test_ids)
    rng = np.random.default_rng(options.seed)
    if options.middle:
        write(options.out, for_the_mover(teacher, games, options.middle, rng))
    else:
        write(options.out, for_both_sides(teacher, games, rng))


if __name__ == "__main__":
    main()
