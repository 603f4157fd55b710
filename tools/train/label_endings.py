"""Takes the labels that real games carry: the dead stones, the owner of each point, and the margin."""

import collections
import itertools
from typing import Iterator, Optional

import numpy as np
import torch

from games import Game, labelling_parser, read_games
from lessons import LARGE, Lessons, taught, write
from library import BLACK, EMPTY, WHITE, Array, count, mask_of, owners_of
from teacher import Teacher

GAMES_A_PART = 500
CONVENTION = (
    2  # points; servers and records differ by this much over false eyes and the last protective moves
)


def parts(stones: Array, links: Array) -> Iterator[Array]:
    """Splits `stones` into those that are joined through each other or through `links`."""
    rest = stones.copy()
    while rest.any():
        part = np.zeros_like(rest)
        part.flat[rest.argmax()] = True
        while True:
            wide = np.pad(part, 1)
            grown = (part | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]) & (
                stones | links
            )
            if (grown == part).all():
                break
            part = grown
        yield part & stones
        rest &= ~part


def life_by_teacher(teacher: Teacher, game: Game) -> Array:
    """For each stone of the last grid, from 1 for alive to -1 for dead."""
    lesson = taught(teacher, "", game.grids[-1:], game.komis[-1:] + game.final_lead, np.zeros(1, bool))
    return np.array(lesson.owners[0].mean(0) * np.where(game.grids[-1] == BLACK, 0.01, -0.01))


def corrected(teacher: Teacher, game: Game) -> Optional[Array]:
    """A list that gives the recorded result: the teacher's, or that with one or two groups flipped.

    A flip must be plausible, since players also leave dead stones unmarked: either the teacher doubted the
    group, or the group turns out to be in seki, which small networks misjudge with confidence.
    """
    grid, rules, life = game.grids[-1], game.row["game"]["rules"], life_by_teacher(teacher, game)
    wanted = count(grid, mask_of(game.row["model_dead"], grid), rules).lead - game.row["model_error"]
    dead, doubted = (grid != EMPTY) & (life < 0), (grid != EMPTY) & (np.abs(life) < 0.7)
    groups = [
        part
        for color in (BLACK, WHITE)
        for stones in (dead, doubted, doubted & ~dead, doubted & dead)
        for part in parts(stones & (grid == color), grid == EMPTY)
    ]
    groups.sort(key=lambda group: float(np.abs(life[group]).mean()))
    pairs = (a | b for a, b in itertools.combinations(groups[:6], 2))
    for flipped in itertools.chain([np.zeros_like(dead)], groups, pairs):
        counted = count(grid, dead ^ flipped, rules)
        surprising = flipped & ~counted.seki & ~doubted
        tolerance = 1 if flipped.any() else CONVENTION
        if abs(counted.lead - wanted) <= tolerance and surprising.sum() <= flipped.sum() / 4:
            return np.array(dead ^ flipped)
    return None


def dead_stones(teacher: Teacher, game: Game) -> Optional[Array]:
    """None if no list can be trusted."""
    row, grid = game.row, game.grids[-1]
    if "dead" not in row:
        return mask_of(row["model_dead"], grid) if abs(row["model_error"]) <= 1 else corrected(teacher, game)
    dead = mask_of(row["dead"], grid)
    if row["bot"] or row["doubtful"]:  # programs often mark wrongly, so the teacher must agree
        return dead if (((grid != EMPTY) & (life_by_teacher(teacher, game) < 0)) == dead).all() else None
    return dead


def lessons_of(source: str, ended: list[tuple[Game, Array]], moments: list[Array]) -> Lessons:
    """The positions at `moments` of each game, labelled for the side that was to move."""
    games = [game for game, _ in ended]
    key = np.repeat(np.arange(len(games)), [len(at) for at in moments])
    movers = np.concatenate([game.movers[at] for game, at in zip(games, moments)])
    leads = np.concatenate([game.komis[at] + game.final_lead for game, at in zip(games, moments)])
    return Lessons(
        source,
        np.concatenate([game.grids[at] for game, at in zip(games, moments)]),
        np.array([game.is_validation for game in games])[key],
        np.array([[owners_of(game.grids[-1], dead)] * 2 for game, dead in ended]),
        np.where(movers[:, None] == (BLACK, WHITE), leads[:, None], np.nan),
        key,
    )


def part_of(ended: list[tuple[Game, Array]], rng: np.random.Generator) -> Iterator[Lessons]:
    lengths, is_large = [len(game.grids) for game, _ in ended], ended[0][1].size > LARGE
    yield lessons_of("ending", ended, [np.array([length - 1]) for length in lengths])
    # Just before the end the same groups stand with other liberties.
    before = [np.maximum(length - 2 - rng.exponential(length / 25, 3).astype(int), 0) for length in lengths]
    yield lessons_of("near_ending", ended, before)
    played = [(length * rng.beta(1.6, 1.1, 30 if is_large else 2)).astype(int) for length in lengths]
    yield lessons_of("played" if is_large else "played_loosely", ended, [np.unique(at) for at in played])


def labelled(teacher: Teacher, games: Iterator[Game]) -> Iterator[Lessons]:
    rng = np.random.default_rng(1)
    waiting: dict[tuple[int, ...], list[tuple[Game, Array]]] = collections.defaultdict(list)
    for game in games:
        dead = dead_stones(teacher, game)
        if dead is not None:
            waiting[dead.shape].append((game, dead))
            if len(waiting[dead.shape]) == GAMES_A_PART:
                yield from part_of(waiting.pop(dead.shape), rng)
    for ended in waiting.values():
        yield from part_of(ended, rng)


def main() -> None:
    options = labelling_parser(__doc__).parse_args()
    torch.set_num_threads(1)
    write(options.out, labelled(Teacher(options.teacher), read_games(options.games, options.test_ids)))


if __name__ == "__main__":
    main()
