"""Runs one stage of training on two cores. The same lessons, checkpoint and options give the same weights."""

import argparse
import copy
import time
from multiprocessing.synchronize import Barrier
from pathlib import Path

import numpy as np
import torch
from torch import multiprocessing

from batches import Batch
from library import Array
from losses import losses
from network import Network
from optimizer import Optimizer
from progress import report
from sources import STEPS_A_DRAW, Source, sources_of

WORKERS = 2
WARM_UP = 200  # steps
AVERAGING = 0.99  # what is saved is a running mean of the weights, taken at every fourth step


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
    for source, some, theirs in zip(sources, chosen, weighed.split([len(some) for some in chosen])):
        source.remember(some, theirs)


class Training:
    """What the workers share."""

    def __init__(self) -> None:
        torch.manual_seed(1)
        self.network, self.step = Network(), 0
        self.average = copy.deepcopy(self.network).requires_grad_(False).share_memory()
        self.gradients = [torch.zeros(WORKERS, *array.shape) for array in self.network.parameters()]
        for array in (*self.network.parameters(), *self.gradients):
            array.share_memory_()
        self.together: Barrier = multiprocessing.get_context("fork").Barrier(WORKERS)

    def save(self, path: Path) -> None:
        torch.save([self.step, self.network.state_dict(), self.average.state_dict()], path)

    def load(self, path: Path) -> None:
        self.step, latest, average = torch.load(path)
        self.network.load_state_dict(latest)
        self.average.load_state_dict(average)

    def advance(self, worker: int, optimizer: Optimizer, rate: float) -> None:
        for array, gradients in zip(self.network.parameters(), self.gradients):
            gradients[worker] = array.grad
        self.together.wait()
        optimizer.step(rate * min((optimizer.steps + 1) / WARM_UP, 1), self.gradients)
        self.step += 1
        if self.step % 4 == 0:
            for mean, latest in zip(self.average.parameters(), optimizer.shares):
                optimizer.share_of(mean).lerp_(latest, 1 - min(AVERAGING, self.step / (self.step + 40)))
        self.together.wait()


def fit(worker: int, training: Training, sources: list[Source], options: argparse.Namespace) -> None:
    torch.set_num_threads(1)  # a fork forgets it
    rng = np.random.default_rng([training.step, worker])
    optimizer, start = Optimizer(training.network, worker, WORKERS), time.monotonic()
    for source in sources:
        source.drawn_from = source.drawn_from[worker::WORKERS]
        if source.name in options.survey:
            source.survey(training.average)
    for step, rate in enumerate(np.linspace(options.rates[0], options.rates[1], options.steps)):
        if step % STEPS_A_DRAW == 0:
            draws = [source.draw(rng) for source in sources]
        at = step % STEPS_A_DRAW
        learn(training.network, sources, [d[0][at] for d in draws], np.concatenate([d[1][at] for d in draws]))
        training.advance(worker, optimizer, float(rate))
        if (step + 1) % options.report_every == 0 or step + 1 == options.steps:
            if worker == 0:
                print(f"step {training.step}, {time.monotonic() - start:.0f} s", flush=True)
                training.save(options.out)
                training.average.save(options.out.with_suffix(".bin"), options.version)
            for source in sources[worker::WORKERS]:
                print(f"  {source.name}: {report(training.average, source.pool, source.teaches)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", type=Path, nargs="+")
    parser.add_argument("--start", type=Path, help="the checkpoint of the stage before")
    parser.add_argument(
        "--out", type=Path, required=True, help="the checkpoint; the weights go beside it, as .bin"
    )
    parser.add_argument("--version", required=True, help="the name that replies give the model")
    parser.add_argument(
        "--draws", nargs="+", required=True, help="positions in a worker's batch, as ending=8 ending/large=2"
    )
    parser.add_argument("--survey", nargs="*", default=[], help="sources to search for hard positions first")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rates", type=float, nargs=2, required=True, help="of learning, first and last")
    parser.add_argument("--report-every", type=int, default=8000)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    training = Training()
    if options.start:
        training.load(options.start)
    arguments = training, sources_of(options.lessons, options.draws), options
    multiprocessing.start_processes(fit, arguments, WORKERS, start_method="fork")


if __name__ == "__main__":
    main()
