"""Trains the model on labelled games. Those whose id ends in 0, 1 or 2 are kept out, and only measured."""
import argparse
import collections
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from batches import Batch, Game, Position, position_of, read_games
from library import Array
from network import Network

NODES_A_BATCH = 4000
# How often a game of each source is drawn, against the others. Generated shapes are many and alike.
SHARES = dict(
    agreed=2.0, server=1.3, record=0.8, generated=1.5, varied=1.0, seki=0.2, scrambled=0.4, strained=0.6
)


class Muon(torch.optim.Optimizer):
    """Momentum with each matrix's update orthogonalised, for all matrices of one shape at once."""

    def __init__(self, matrices: list[Tensor]) -> None:
        shapes = sorted({matrix.shape for matrix in matrices})
        super().__init__(
            [{"params": [m for m in matrices if m.shape == shape]} for shape in shapes], {"lr": 0}
        )

    @torch.no_grad()  # type: ignore[misc]
    def step(self) -> None:
        for group in self.param_groups:
            gradient = torch.stack([matrix.grad.T for matrix in group["params"]])
            group["momentum"] = gradient + 0.95 * group.get("momentum", 0)
            update = gradient + 0.95 * group["momentum"]
            update = (update / (update.norm(dim=(1, 2), keepdim=True) + 1e-9)).bfloat16()
            for _ in range(5):
                square = update @ update.mT
                update = 3.4445 * update + (-4.775 * square + 2.0315 * square @ square) @ update
            size = 0.2 * update.shape[2] ** 0.5
            for matrix, change in zip(group["params"], update.float()):
                matrix.mul_(1 - 0.1 * group["lr"]).add_(change.T, alpha=-size * group["lr"])


def measure(network: Network, games: list[Game]) -> str:
    """Games whose whole list is wrong, by source."""
    wrong: dict[str, list[float]] = collections.defaultdict(list)
    for first in range(0, len(games), 32):
        some = games[first : first + 32]
        batch = Batch([position_of(game, 0) for game in some])
        alive = network(*batch.inputs)[0][:, 0] > 0
        for game, misses in zip(some, batch.per_position((alive != (batch.alive > 0.25)).float()).tolist()):
            wrong[game.source].append(misses > 0)
    return ", ".join(f"{source} {sum(misses)}/{len(misses)}" for source, misses in sorted(wrong.items()))


def losses(network: Network, batch: Batch) -> tuple[Tensor, Tensor]:
    """The batch's loss, and how wrong each position's chains are."""
    chains, points = network(*batch.inputs)
    if_stopped, if_played = (cross_entropy(chains[:, i], batch.alive, reduction="none") for i in (0, 1))
    stopped = batch.per_position(if_stopped)
    total = (stopped * torch.where(batch.is_last, 1, 0.15)).sum() + 0.4 * batch.per_position(if_played).sum()
    total += 0.06 * cross_entropy(points, batch.black, batch.point_is_labelled.float(), reduction="sum")
    return total / 32, stopped.detach()


class Curriculum:
    """Draws hard games more often: nine in ten teach nothing after the first minutes."""

    def __init__(self, games: list[Game], rng: np.random.Generator) -> None:
        self.games, self.rng = games, rng
        self.base = np.array([SHARES[game.source] for game in games])
        self.floor = np.array([0.6 if game.hard else 0.12 for game in games])
        self.difficulty = np.full(len(games), 0.3)
        self.queue: list[int] = []

    def draw(self) -> tuple[Array, list[Position]]:
        drawn: list[int] = []
        positions: list[Position] = []
        while sum(len(position.targets) for position in positions) < NODES_A_BATCH:
            if not self.queue:
                odds = self.base * (self.floor + self.difficulty)
                self.queue = self.rng.choice(len(odds), 2000, p=odds / odds.sum()).tolist()
            drawn.append(self.queue.pop())
            game = self.games[drawn[-1]]
            positions.append(
                position_of(game, 0 if self.rng.random() < 0.3 else self.rng.integers(len(game.grids)))
            )
        return np.array(drawn), positions

    def learn(self, drawn: Array, is_last: Array, wrongness: Array) -> None:
        seen = drawn[is_last]
        self.difficulty[seen] = 0.7 * self.difficulty[seen] + 0.3 * np.minimum(2 * wrongness[is_last], 1)


def fit(network: Network, curriculum: Curriculum, held_out: list[Game], options: argparse.Namespace) -> None:
    is_matrix = {name: p.ndim == 2 and "updates" in name for name, p in network.named_parameters()}
    optimizers = [
        Muon([p for name, p in network.named_parameters() if is_matrix[name]]),
        torch.optim.AdamW(
            [p for name, p in network.named_parameters() if not is_matrix[name]],
            betas=(0.9, 0.99),
            weight_decay=0.05,
            fused=True,
        ),
    ]
    started, positions_seen, reports, recent = time.process_time(), 0, 0, []
    while (progress := (time.process_time() - started) / (60 * options.minutes)) < 1:
        drawn, positions = curriculum.draw()
        batch = Batch(positions)
        loss, wrongness = losses(network, batch)
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 3, foreach=True)
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = options.rate * min(progress * 50 + 0.01, 1, (1 - progress) / 0.8 + 0.005)
            optimizer.step()
        curriculum.learn(drawn, batch.is_last.numpy(), wrongness.numpy())
        positions_seen += len(positions)
        recent.append(loss.item())
        if progress * options.reports >= reports + 1:
            reports += 1
            print(
                f"{progress:.0%}: {positions_seen} positions, loss {np.mean(recent):.3f}; "
                f"wrong: {measure(network, held_out)}",
                flush=True,
            )
            torch.save(network.state_dict(), options.out.with_suffix(".pt"))
            network.save(options.out, options.version)
            recent = []
    print(f"done: {positions_seen} positions; wrong: {measure(network, held_out)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="labelled games, one a line")
    parser.add_argument("--out", type=Path, required=True, help="the weights; a checkpoint goes beside them")
    parser.add_argument("--version", required=True, help="the name that replies give the model")
    parser.add_argument("--minutes", type=float, default=72, help="of CPU")
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--reports", type=int, default=8)
    parser.add_argument("--start", type=Path, help="a checkpoint to go on from")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    rng = np.random.default_rng(1)
    games = read_games(options.files, rng)
    network = Network()
    if options.start:
        network.load_state_dict(torch.load(options.start))
    fit(
        network,
        Curriculum([game for game in games if not game.held_out], rng),
        [game for game in games if game.held_out],
        options,
    )
    torch.save(network.state_dict(), options.out.with_suffix(".pt"))
    network.save(options.out, options.version)


if __name__ == "__main__":
    main()
