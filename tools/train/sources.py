"""The kinds of position that a batch is drawn from."""

import collections
import dataclasses
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from batches import Batch, Pool
from lessons import LARGE, Lessons, read
from library import Array
from losses import TEACHES, losses
from network import Network
from progress import POINTS_A_BATCH

STEPS_A_DRAW = 200  # how often the odds of each position are brought up to date
MOST_FAVOUR, SURVEYED_FAVOUR = 8, 24  # times the mean loss; a position that is worse is drawn no more often


def wrongness_of(weighed: Tensor) -> Array:
    """From each position's losses, leaving out those of the spreads."""
    return weighed[:, :3].sum(1).detach().clamp(min=0).numpy()


class Source:
    """Draws hard positions more often, since most teach nothing after the first minutes."""

    def __init__(self, name: str, parts: list[Lessons], count: int) -> None:
        self.name, self.pool, self.count = name, Pool(parts), count
        self.teaches = torch.tensor(dataclasses.astuple(TEACHES[parts[0].source]), dtype=torch.float32)
        self.wrongness = np.full(len(self.pool.leads), np.nan, np.float32)
        self.drawn_from = np.flatnonzero(~self.pool.is_validation)
        self.most_favour = MOST_FAVOUR

    def survey(self, network: Network) -> None:
        """Finds the hard positions at once, for a source with so few that draws would miss them."""
        batches = self.pool.areas[self.drawn_from].sum() // POINTS_A_BATCH + 1
        for some in np.array_split(self.drawn_from, batches):
            batch = Batch([self.pool.take(some)])
            self.wrongness[some] = wrongness_of(losses(network(batch), batch) * self.teaches)
        self.most_favour = SURVEYED_FAVOUR

    def draw(self, rng: np.random.Generator) -> tuple[Array, Array]:
        """For each of the next steps, positions and how many times their fair chance they had."""
        odds, wrongness = np.ones(len(self.drawn_from)), self.wrongness[self.drawn_from]
        if not self.name.startswith("played") and not np.isnan(wrongness).all():
            relative = np.nan_to_num(wrongness / np.nanmean(wrongness), nan=1)
            odds = 0.25 + np.minimum(relative, self.most_favour).astype(float) ** 0.7
        chosen = rng.choice(len(odds), (STEPS_A_DRAW, self.count), p=odds / odds.sum())
        return self.drawn_from[chosen], odds[chosen] / odds.mean()

    def remember(self, chosen: Array, weighed: Tensor) -> None:
        wrongness = wrongness_of(weighed)
        self.wrongness[chosen] = np.fmax(wrongness, (self.wrongness[chosen] + wrongness) / 2)


def sources_of(paths: list[Path], draws: list[str]) -> list[Source]:
    parts = collections.defaultdict(list)
    for path in paths:
        for part in read(path):
            parts[part.source + "/large" * (part.grids[0].size > LARGE)].append(part)
    counts = dict(draw.split("=") for draw in draws)
    return [Source(name, parts.pop(name), int(counts[name])) for name in sorted(counts)]
