"""Runs one stage of training. The same lessons, checkpoint and options give the same weights."""

import argparse
import collections
import copy
import dataclasses
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from batches import Batch, Pool
from lessons import LARGE, Lessons, read
from library import Array
from losses import TEACHES, losses
from network import Network
from progress import POINTS_A_BATCH, report

STEPS_A_DRAW = 200  # how often the odds of each position are brought up to date
MOST_FAVOUR, SURVEYED_FAVOUR = 8, 40  # times the mean loss; a position that is worse is drawn no more often
WARM_UP = 300  # steps
AVERAGING = 0.99  # what is saved is a running mean of the weights, taken at every fourth step


class Muon(torch.optim.Optimizer):
    """Momentum with each matrix's update orthogonalised. Each parameter is a stack of matrices."""

    def __init__(self, stacks: list[Tensor]) -> None:
        super().__init__(stacks, {"lr": 0})

    def step(self, closure: Any = None) -> Any:
        rate = self.param_groups[0]["lr"]
        for stack in self.param_groups[0]["params"]:
            momentum = self.state[stack].setdefault("momentum", torch.zeros_like(stack))
            update = stack.grad.add(momentum.mul_(0.95).add_(stack.grad), alpha=0.95)
            update = update.div_(update.norm(dim=(1, 2), keepdim=True) + 1e-9).bfloat16()
            for _ in range(5):
                square = update.mT @ update
                mixture = torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315)
                update = torch.baddbmm(update, update, mixture, beta=3.4445)
            stack.data.mul_(1 - 0.05 * rate).add_(update, alpha=-0.2 * stack.shape[1] ** 0.5 * rate)


class Source:
    """Draws hard positions more often, since most teach nothing after the first minutes."""

    def __init__(self, name: str, parts: list[Lessons], count: int) -> None:
        self.name, self.pool, self.count = name, Pool(parts), count
        self.teaches = torch.tensor(dataclasses.astuple(TEACHES[parts[0].source]), dtype=torch.float32)
        self.wrongness = np.full(len(self.pool.leads), np.nan, np.float32)
        self.most_favour = MOST_FAVOUR

    def survey(self, network: Network) -> None:
        """Finds the hard positions at once, for a source with so few that draws would miss them."""
        everything = np.arange(len(self.wrongness))
        for some in np.array_split(everything, self.pool.areas.sum() // POINTS_A_BATCH + 1):
            batch = Batch([self.pool.take(some)])
            self.wrongness[some] = (
                (losses(network(batch), batch) * self.teaches)[:, :3].sum(1).clamp(min=0).numpy()
            )
        self.most_favour = SURVEYED_FAVOUR

    def draw(self, rng: np.random.Generator) -> tuple[Array, Array]:
        """For each of the next steps, positions and how many times their fair chance they had."""
        odds = np.ones(len(self.wrongness))
        if not self.name.startswith("played") and not np.isnan(self.wrongness).all():
            relative = np.nan_to_num(self.wrongness / np.nanmean(self.wrongness), nan=1)
            odds = 0.25 + np.minimum(relative, self.most_favour) ** 0.7
        odds[self.pool.is_validation] = 0
        chosen = rng.choice(len(odds), (STEPS_A_DRAW, self.count), p=odds / odds.sum())
        return chosen, odds[chosen] / odds.mean()


def sources_of(paths: list[Path], draws: list[str]) -> list[Source]:
    parts = collections.defaultdict(list)
    for path in paths:
        for part in read(path):
            parts[part.source + "/large" * (part.grids[0].size > LARGE)].append(part)
    counts = dict(draw.split("=") for draw in draws)
    return [Source(name, parts.pop(name), int(counts[name])) for name in sorted(counts)]


def learn(network: Network, sources: list[Source], chosen: list[Array], favour: Array) -> None:
    """Leaves the gradient of one batch in the network."""
    batch = Batch([source.pool.take(some) for source, some in zip(sources, chosen)])
    weights = torch.cat([source.teaches.expand(len(some), -1) for source, some in zip(sources, chosen)])
    weighed = losses(network(batch), batch) * weights
    # The spreads must be fair, so they undo all of the favour shown to hard positions; the rest undo half.
    fairness = torch.from_numpy(favour[:, None] ** -np.array([0.5, 0.5, 0.5, 1, 1])).float()
    network.zero_grad()
    (weighed * fairness).sum().div(64).backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 2, foreach=True)
    wrongness = np.split(
        weighed[:, :3].sum(1).detach().clamp(min=0).numpy(), np.cumsum([len(c) for c in chosen])
    )
    for source, some, values in zip(sources, chosen, wrongness):
        source.wrongness[some] = np.fmax(values, (source.wrongness[some] + values) / 2)


class Training:
    def __init__(self) -> None:
        torch.manual_seed(1)
        self.network, self.step = Network(), 0
        self.average = copy.deepcopy(self.network).requires_grad_(False)
        stacks = [array for array in self.network.parameters() if array.ndim == 3]
        others = [array for array in self.network.parameters() if array.ndim < 3]
        self.optimizers = (
            Muon(stacks),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.03, fused=True),
        )
        self.parts: list[Any] = [self.network, self.average, *self.optimizers]

    def save(self, path: Path) -> None:
        torch.save([self.step, *(part.state_dict() for part in self.parts)], path)

    def load(self, path: Path) -> None:
        self.step, *states = torch.load(path)
        for part, state in zip(self.parts, states):
            part.load_state_dict(state)

    def advance(self, rate: float) -> None:
        self.step += 1
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = rate * min(self.step / WARM_UP, 1)
            optimizer.step()
        if self.step % 4 == 0:
            for mean, latest in zip(self.average.parameters(), self.network.parameters()):
                mean.data.lerp_(latest.data, 1 - min(AVERAGING, self.step / (self.step + 40)))


def fit(training: Training, sources: list[Source], options: argparse.Namespace) -> None:
    rng = np.random.default_rng(training.step)
    for source in sources:
        if source.name in options.survey:
            source.survey(training.average)
    for step, rate in enumerate(np.linspace(options.rates[0], options.rates[1], options.steps)):
        if step % STEPS_A_DRAW == 0:
            draws = [source.draw(rng) for source in sources]
        at = step % STEPS_A_DRAW
        learn(training.network, sources, [d[0][at] for d in draws], np.concatenate([d[1][at] for d in draws]))
        training.advance(float(rate))
        if (step + 1) % options.report_every == 0 or step + 1 == options.steps:
            print(f"step {training.step}, {time.process_time():.0f} s", flush=True)
            for source in sources:
                print(f"  {source.name}: {report(training.average, source.pool, source.teaches)}", flush=True)
            training.save(options.out)
            training.average.save(options.out.with_suffix(".bin"), options.version)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", type=Path, nargs="+")
    parser.add_argument("--start", type=Path, help="the checkpoint of the stage before")
    parser.add_argument(
        "--out", type=Path, required=True, help="the checkpoint; the weights go beside it, as .bin"
    )
    parser.add_argument("--version", required=True, help="the name that replies give the model")
    parser.add_argument(
        "--draws", nargs="+", required=True, help="positions in a batch, as ending=8 ending/large=2"
    )
    parser.add_argument("--survey", nargs="*", default=[], help="sources to search for hard positions first")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rates", type=float, nargs=2, required=True, help="of learning, first and last")
    parser.add_argument("--report-every", type=int, default=4000)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    training = Training()
    if options.start:
        training.load(options.start)
    fit(training, sources_of(options.lessons, options.draws), options)


if __name__ == "__main__":
    main()
