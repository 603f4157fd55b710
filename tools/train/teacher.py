"""KataGo's 10-block network, which labels positions. In bfloat16 it is 3 to 6 times as fast as KataGo."""

import gzip
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from library import BLACK, Array, call

PLANES, GLOBALS = 22, 19
KOMI, TERRITORY_SCORING, NO_POINTS_IN_SEKI = 5, 9, 10  # among the globals
POINTS_A_BATCH = 2600  # a layer's inputs and outputs then stay in the cache
Layer = Callable[[Tensor], Tensor]


class Reader:
    """The layers of a .bin.gz file of version 8, in order. Each starts with its name."""

    def __init__(self, path: Path) -> None:
        self.file = gzip.open(path)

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

    def convolution(self) -> Layer:
        shape = self.sizes(6)[:4]
        kernel = (
            self.numbers(*shape).permute(3, 2, 0, 1).bfloat16().contiguous(memory_format=torch.channels_last)
        )
        return lambda planes: functional.conv2d(planes, kernel, padding=shape[0] // 2)

    def activation(self) -> Layer:
        """A normalisation and the rectifier after it."""
        _, channels, epsilon, has_scale, has_bias = self.words(5)
        mean, variance = self.numbers(int(channels)), self.numbers(int(channels))
        scale = (self.numbers(len(mean)) if int(has_scale) else 1) / (variance + float(epsilon)).sqrt()
        bias = (self.numbers(len(mean)) if int(has_bias) else 0) - mean * scale
        scale, bias = scale.bfloat16()[:, None, None], bias.bfloat16()[:, None, None]
        self.words(1)
        return lambda planes: torch.addcmul(bias, planes, scale).relu_()

    def matrix(self) -> Tensor:
        return self.numbers(*self.sizes(2))

    def bias(self) -> Tensor:
        return self.numbers(*self.sizes(1))

    def pooling(self) -> Layer:
        """What the whole board adds to each point."""
        activate, matrix = self.activation(), self.matrix()

        def pool(planes: Tensor) -> Tensor:
            planes = activate(planes).float()
            mean = planes.mean((2, 3))
            pooled = torch.cat([mean, mean * size_of(planes), planes.amax((2, 3))], 1)
            return (pooled @ matrix).bfloat16()[:, :, None, None]

        return pool

    def block(self) -> Layer:
        kind, _ = self.words(2)
        first, inner = self.activation(), self.convolution()
        aside, pool = (self.convolution(), self.pooling()) if kind == "gpool_block" else (None, None)
        second, outer = self.activation(), self.convolution()

        def run(trunk: Tensor) -> Tensor:
            planes = first(trunk)
            middle = inner(planes).add_(pool(aside(planes))) if aside and pool else inner(planes)
            return outer(second(middle)).add_(trunk)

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

    def policy(self, trunk: Tensor) -> Tensor:
        planes = self.pooled_activation(self.to_pooled(trunk)).float()
        mean = planes.mean((2, 3))
        pooled = torch.cat([mean, mean * size_of(planes), planes.amax((2, 3))], 1)
        moves = self.to_moves(trunk) + (pooled @ self.pooled_to_moves).bfloat16()[:, :, None, None]
        return self.to_policy(self.move_activation(moves))[:, 0].float() - (pooled @ self.to_pass)[:, :, None]

    def evaluate(self, grids: Array, movers: Array, komis: Array) -> tuple[Array, Array, Array]:
        planes = np.empty((*grids.shape, PLANES), np.uint8)
        call("bridge_teacher_planes", planes, len(grids), grids.shape[2], grids.shape[1], grids, movers)
        signs = np.where(movers == BLACK, 1, -1).astype(np.float32)
        facts = torch.zeros(len(grids), GLOBALS)
        facts[:, KOMI] = torch.from_numpy(-signs * komis / 20)
        facts[:, [TERRITORY_SCORING, NO_POINTS_IN_SEKI]] = 1
        trunk = self.from_planes(torch.from_numpy(planes).permute(0, 3, 1, 2).bfloat16())
        trunk += (facts @ self.from_globals).bfloat16()[:, :, None, None]
        for layer in self.trunk:
            trunk = layer(trunk)
        values = self.value_activation(self.to_values(trunk))
        mean, size = values.float().mean((2, 3)), size_of(values)
        hidden = (
            torch.cat([mean, mean * size, mean * (size * size - 0.1)], 1) @ self.to_hidden + self.hidden_bias
        )
        leads = 20 * (hidden.relu() @ self.to_scores + self.score_bias)[:, 2].numpy()
        owners = self.to_owners(values)[:, 0].float().tanh().numpy()
        return signs * leads + komis, signs[:, None, None] * owners, self.policy(trunk).numpy()

    def ask(self, grids: Array, movers: Array, komis: Array) -> Opinions:
        """For grids of one size. `komis` is the board lead at which each game would be drawn."""
        step = max(POINTS_A_BATCH // grids[0].size, 1)
        inputs = np.ascontiguousarray(grids), movers.astype(np.uint8), komis.astype(np.float32)
        parts = [
            self.evaluate(*(array[at : at + step] for array in inputs)) for at in range(0, len(grids), step)
        ]
        return Opinions(*(np.concatenate(arrays) for arrays in zip(*parts)))
