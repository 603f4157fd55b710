"""KataGo's 10-block network, which labels positions. Its trunk runs in 8 bits, for speed."""

import gzip
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from library import BLACK, EMPTY, WHITE, Array, call, played

PLANES, GLOBALS = 22, 19
KOMI, TERRITORY_SCORING, NO_POINTS_IN_SEKI = 5, 9, 10  # among the globals
POINTS_A_BATCH = 2600  # a layer's inputs and outputs then stay in the cache
HEADROOM = 1.15  # times the largest value that a channel had in calibration
Layer = Callable[[Tensor], Tensor]


class Activated:
    """A normalisation, a rectifier and a convolution. It measures its inputs until `quantise` is called."""

    def __init__(self, scale: Tensor, bias: Tensor, kernel: Tensor) -> None:
        self.scale, self.bias, self.kernel = scale, bias, kernel
        self.largest = torch.full_like(scale, 1e-3)
        self.total, self.calls = torch.zeros_like(scale), 0
        self.packed: tuple[Tensor, ...] = ()

    def quantise(self) -> None:
        units = self.largest * HEADROOM / 255
        self.scale, self.bias = self.scale / units, self.bias / units + 0.5
        kernel = self.kernel * units[:, None, None]
        steps = kernel.abs().amax((1, 2, 3)).clamp(min=1e-12) / 127
        whole = (kernel / steps[:, None, None, None]).round().to(torch.int8).contiguous()
        lost = kernel - whole * steps[:, None, None, None]
        mean_lost = lost.sum((2, 3)) @ (self.total / self.calls / units)
        packed = torch.ops.onednn.qconv_prepack(whole, steps, 1.0, 0, [1, 1], [1, 1], [1, 1], 1, None)
        self.packed = packed, steps, torch.zeros(len(steps), dtype=torch.long), mean_lost

    def __call__(self, planes: Tensor) -> Tensor:
        if not self.packed:
            planes = torch.addcmul(self.bias[:, None, None], planes, self.scale[:, None, None]).relu_()
            self.largest = torch.maximum(self.largest, planes.amax((0, 2, 3)))
            self.total, self.calls = self.total + planes.mean((0, 2, 3)), self.calls + 1
            return functional.conv2d(planes.bfloat16(), self.kernel.bfloat16(), padding=1).float()
        rows = planes.permute(0, 2, 3, 1).contiguous().numpy()
        whole = np.empty(rows.shape, np.uint8)
        channels = len(self.scale)
        factors = self.scale.numpy(), self.bias.numpy()
        call("bridge_teacher_rectify", whole, rows, rows.size // channels, channels, *factors)
        inputs = torch.from_numpy(whole).permute(0, 3, 1, 2)
        geometry = [1, 1], [1, 1], [1, 1], 1
        outputs: Tensor = torch.ops.onednn.qconv2d_pointwise(
            inputs, 1.0, 0, *self.packed, *geometry, 1.0, 0, torch.float32, "none", [], ""
        )
        return outputs


class Reader:
    """The layers of a .bin.gz file of version 8, in order. Each starts with its name."""

    def __init__(self, path: Path) -> None:
        self.file = gzip.open(path)
        self.activated: list[Activated] = []

    def words(self, count: int) -> list[str]:
        return [self.file.readline().decode().strip() for _ in range(count)]

    def sizes(self, count: int) -> list[int]:
        return [int(float(word)) for word in self.words(count + 1)[1:]]

    def numbers(self, *shape: int) -> Tensor:
        if self.file.read(5) != b"@BIN@":
            raise ValueError("not a binary KataGo network of version 8")
        numbers = np.frombuffer(self.file.read(4 * int(np.prod(shape))), "<f4")
        self.file.readline()
        return torch.tensor(numbers).view(shape)

    def kernel(self) -> Tensor:
        kernel = self.numbers(*self.sizes(6)[:4]).permute(3, 2, 0, 1)
        return kernel.contiguous(memory_format=torch.channels_last)

    def convolution(self) -> Layer:
        kernel = self.kernel().bfloat16()
        return lambda planes: functional.conv2d(planes.bfloat16(), kernel, padding="same").float()

    def normalisation(self) -> tuple[Tensor, Tensor]:
        """Each channel's scale and bias."""
        _, channels, epsilon, has_scale, has_bias = self.words(5)
        mean, variance = self.numbers(int(channels)), self.numbers(int(channels))
        scale = (self.numbers(len(mean)) if int(has_scale) else 1) / (variance + float(epsilon)).sqrt()
        bias = (self.numbers(len(mean)) if int(has_bias) else 0) - mean * scale
        self.words(1)
        return scale, bias

    def activation(self) -> Layer:
        scale, bias = (factors[:, None, None] for factors in self.normalisation())
        return lambda planes: torch.addcmul(bias, planes, scale).relu_()

    def matrix(self) -> Tensor:
        return self.numbers(*self.sizes(2))

    def bias(self) -> Tensor:
        return self.numbers(*self.sizes(1))

    def pooling(self) -> Layer:
        """What the whole board adds to each point."""
        activate, matrix = self.activation(), self.matrix()

        def pool(planes: Tensor) -> Tensor:
            planes = activate(planes)
            mean = planes.mean((2, 3))
            pooled = torch.cat([mean, mean * size_of(planes), planes.amax((2, 3))], 1)
            return (pooled @ matrix)[:, :, None, None]

        return pool

    def block(self) -> Layer:
        kind, _ = self.words(2)
        factors, kernel = self.normalisation(), self.kernel()
        aside, pool = (self.kernel(), self.pooling()) if kind == "gpool_block" else (kernel[:0], None)
        inner = Activated(*factors, torch.cat([kernel, aside]))
        outer = Activated(*self.normalisation(), self.kernel())
        self.activated += [inner, outer]

        def run(trunk: Tensor) -> Tensor:
            middle, pooled = inner(trunk).split([len(kernel), len(aside)], 1)
            return outer(middle + pool(pooled) if pool else middle).add_(trunk)

        return run


def size_of(planes: Tensor) -> float:
    return float(((planes.shape[2] * planes.shape[3]) ** 0.5 - 14) / 10)


@dataclass
class Opinions:
    leads: Array  # Black's board leads (src/life/model/outlook.h)
    owners: Array  # grids, from 1 for Black to -1 for White
    policies: Array  # grids of log-odds for the next move, against a pass


class Teacher:
    def __init__(self, path: Path) -> None:
        read = Reader(path)
        read.words(4)
        blocks = read.sizes(6)[0]
        self.from_planes, self.from_globals = read.convolution(), read.matrix()
        self.trunk = [read.block() for _ in range(blocks)] + [read.activation()]
        read.words(1)
        self.to_moves, self.to_pooled = read.convolution(), read.convolution()
        self.pooled_activation, self.pooled_to_moves = read.activation(), read.matrix()
        self.move_activation, self.to_policy, self.to_pass = (
            read.activation(),
            read.convolution(),
            read.matrix(),
        )
        read.words(1)
        self.to_values, self.value_activation = read.convolution(), read.activation()
        self.to_hidden, self.hidden_bias, _ = read.matrix(), read.bias(), read.words(1)
        read.matrix(), read.bias()  # the chance of winning
        self.to_scores, self.score_bias, self.to_owners = read.matrix(), read.bias(), read.convolution()
        self.calibrate()
        for layer in read.activated:
            layer.quantise()

    def calibrate(self) -> None:
        """Shows the trunk its range, on loose games that it plays against itself until the board is full."""
        rng = np.random.default_rng(1)
        for side, games in ((19, 2), (9, 8), (5, 8)):
            grids, movers = np.zeros((games, side, side), np.uint8), np.full(games, BLACK)
            for _ in range(side * side):
                grids = self.moved(grids, movers, rng.normal(0, 2 * side, games), rng, looseness=1.5)
                movers = BLACK + WHITE - movers

    def moved(
        self, grids: Array, movers: Array, komis: Array, rng: np.random.Generator, looseness: float
    ) -> Array:
        """Each grid after one move, which is never a pass."""
        odds = self.ask(grids, movers, komis).policies + rng.gumbel(size=grids.shape) * looseness
        return played(
            grids, movers, np.where(grids == EMPTY, odds, -np.inf).reshape(len(grids), -1).argmax(1)
        )

    def policy(self, trunk: Tensor) -> Tensor:
        planes = self.pooled_activation(self.to_pooled(trunk))
        mean = planes.mean((2, 3))
        pooled = torch.cat([mean, mean * size_of(planes), planes.amax((2, 3))], 1)
        moves = self.to_moves(trunk) + (pooled @ self.pooled_to_moves)[:, :, None, None]
        return self.to_policy(self.move_activation(moves))[:, 0] - (pooled @ self.to_pass)[:, :, None]

    def evaluate(self, grids: Array, movers: Array, komis: Array) -> tuple[Array, Array, Array]:
        planes = np.empty((*grids.shape, PLANES), np.uint8)
        call("bridge_teacher_planes", planes, len(grids), grids.shape[2], grids.shape[1], grids, movers)
        signs = np.where(movers == BLACK, 1, -1).astype(np.float32)
        facts = torch.zeros(len(grids), GLOBALS)
        facts[:, KOMI] = torch.from_numpy(-signs * komis / 20)
        facts[:, [TERRITORY_SCORING, NO_POINTS_IN_SEKI]] = 1
        trunk = self.from_planes(torch.from_numpy(planes).permute(0, 3, 1, 2))
        trunk += (facts @ self.from_globals)[:, :, None, None]
        for layer in self.trunk:
            trunk = layer(trunk)
        values = self.value_activation(self.to_values(trunk))
        mean, size = values.mean((2, 3)), size_of(values)
        hidden = (
            torch.cat([mean, mean * size, mean * (size * size - 0.1)], 1) @ self.to_hidden + self.hidden_bias
        )
        leads = 20 * (hidden.relu() @ self.to_scores + self.score_bias)[:, 2].numpy()
        owners = self.to_owners(values)[:, 0].tanh().numpy()
        return signs * leads + komis, signs[:, None, None] * owners, self.policy(trunk).numpy()

    def ask(self, grids: Array, movers: Array, komis: Array) -> Opinions:
        """For grids of one size. `komis` is the board lead at which each game would be drawn."""
        step = max(POINTS_A_BATCH // grids[0].size, 1)
        inputs = np.ascontiguousarray(grids), movers.astype(np.uint8), komis.astype(np.float32)
        parts = [
            self.evaluate(*(array[at : at + step] for array in inputs)) for at in range(0, len(grids), step)
        ]
        return Opinions(*(np.concatenate(arrays) for arrays in zip(*parts)))
