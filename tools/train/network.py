"""The graph network. src/life/model computes the same thing from the file that `save` writes."""

import ctypes
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from batches import Batch
from library import CHAIN_LISTS, FEATURE_IDS, POINT_LISTS, call

VIEW = 32  # numbers in one view of a node
ROUNDS = 12
# What a view claims at the end, and the board for the side to move, as in src/life/model/weights.h.
IF_STOPPED, POOLED, CLAIMS = 2, 4, 16
SUMMARY = 2 * (CLAIMS - POOLED) + 8  # numbers that describe the board to one side
CORRECTION, PLAY_SPREAD, NEAR_SPREAD, FAR_SPREAD, FAR_ODDS, FAR_GAIN, VERDICTS = range(7)
WEIGHT_UNIT, STATE_UNIT = 1 / 4096, 1 / 256  # weights and states are 16-bit multiples of these
ROOMY, RESTRAINT = 16, 1e-6  # a state past the first is pulled back, so that it always fits


class Rows(ctypes.Structure):
    """rounds_rows in rounds.h."""

    _fields_ = [("count", ctypes.c_int32), ("first_view", ctypes.c_int32), ("arrays", ctypes.c_void_p * 3)]


class Workspace:
    """Memory that is kept from one batch to the next, since fresh pages cost more than the arithmetic."""

    def __init__(self) -> None:
        self.kept: dict[object, Tensor] = {}
        self.inputs: dict[int, Tensor] = {}  # of each layer in the last batch, by round and row

    def array(self, name: object, *shape: int, dtype: torch.dtype = torch.bfloat16) -> Tensor:
        count = int(np.prod(shape))
        if name not in self.kept or len(self.kept[name]) < count:
            self.kept[name] = torch.empty(count * 3 // 2, dtype=dtype)
        return self.kept[name][:count].view(shape)


def interleaved(matrices: Tensor) -> Tensor:
    halves = matrices.unflatten(1, (-1, 2)).unbind(2)
    return torch.stack(halves, 3)


def in_kernel_order(matrices: Tensor) -> Tensor:
    """As `apply` in src/life/model/kernel.h reads them."""
    return interleaved(matrices).unflatten(2, (-1, VIEW // 2, 2)).transpose(3, 4)


class Rounds(torch.autograd.Function):
    """rounds.c. `weights` has each layer's matrix and bias, stacked over the rounds; the chains' first."""

    @staticmethod
    def forward(context: Any, batch: Batch, space: Workspace, embedding: Tensor, *weights: Tensor) -> Tensor:
        counts = batch.chains, 2 * (batch.nodes - batch.chains)
        links = zip(batch.tile_starts, batch.views, batch.slots)
        rows = (Rows * 2)(
            *(
                Rows(n, at, tuple(a.ctypes.data for a in arrays))
                for n, at, arrays in zip(counts, (0, 2 * counts[0]), links)
            )
        )
        context.gradients = [torch.zeros_like(array) for array in (embedding, *weights)]
        context.arrays = []
        for layer, (matrices, biases) in enumerate(zip(weights[::2], weights[1::2])):
            inputs = space.array(layer, ROUNDS, counts[layer // 2], matrices.shape[1])
            space.inputs[layer], rounded = inputs, matrices.bfloat16()
            gradients = context.gradients[1 + 2 * layer : 3 + 2 * layer]
            context.arrays += [interleaved(rounded), interleaved(rounded.mT), biases, *gradients, inputs]
        layers = np.array(
            [a.data_ptr() + a.stride(0) * a.itemsize * np.arange(ROUNDS) for a in context.arrays]
        )
        states = space.array("states", ROUNDS + 1, 2 * batch.nodes, VIEW)
        context.shared = ctypes.c_void_p(states.data_ptr()), 2 * batch.nodes, ROUNDS, rows, layers.T.copy()
        context.batch, context.space, context.last = batch, space, states[-1]
        call("rounds_forward", *context.shared, embedding.detach().numpy(), batch.features)
        return states[-1].float()

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Any, ...]:
        gradients = context.space.array("gradients", 3, *gradient.shape, dtype=torch.float32)
        gradients[1:] = 0
        torch.add(gradient, functional.softshrink(context.last, ROOMY), alpha=RESTRAINT, out=gradients[0])
        call(
            "rounds_backward",
            gradients.numpy(),
            *context.shared,
            context.gradients[0].numpy(),
            context.batch.features,
        )
        return None, None, *context.gradients


@dataclass
class Outlook:
    """The last dimension of all but `alive` is the side to move: Black, then White."""

    alive: Tensor  # by chain, in log-odds
    owners: Tensor  # by node, Black's log-odds
    leads: Tensor  # by position, Black's board lead
    verdicts: Tensor  # by position and by VERDICTS


def layers_of(width: int, lists: int) -> list[nn.Parameter]:
    own = torch.randn(ROUNDS, width, width) * 0.6 / width**0.5
    heard = torch.randn(ROUNDS, lists * VIEW, width) / (lists * VIEW) ** 0.5
    out = torch.randn(ROUNDS, width, width) * 0.3 / width**0.5
    arrays = torch.cat([own, heard], 1), torch.zeros(ROUNDS, width), out, torch.zeros(ROUNDS, width)
    return [nn.Parameter(array) for array in arrays]


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(FEATURE_IDS, VIEW) * 0.1)
        self.rounds = nn.ParameterList(layers_of(2 * VIEW, CHAIN_LISTS) + layers_of(VIEW, POINT_LISTS))
        self.chain_head, self.point_head = nn.Linear(2 * VIEW, 2 * CLAIMS), nn.Linear(VIEW, CLAIMS)
        self.board_hidden, self.board_head = nn.Linear(SUMMARY, VIEW), nn.Linear(VIEW, VERDICTS)
        self.space = Workspace()

    def forward(self, batch: Batch) -> Outlook:
        views = Rounds.apply(batch, self.space, self.embedding, *self.rounds)
        chains, points = views.split([2 * batch.chains, len(views) - 2 * batch.chains])
        chains = self.chain_head(chains.view(-1, 2 * VIEW)).view(-1, 2, CLAIMS)
        by_color = torch.where(batch.is_white[:, None, None], chains.flip(1), chains)
        claims = torch.cat([by_color, self.point_head(points).view(-1, 2, CLAIMS)])
        first, second, _, extra, pooled = claims.split([1, 1, 1, 1, CLAIMS - POOLED], 2)
        gains = first[:, :, 0] - second[:, :, 0].flip(1)  # log-odds for the side to move
        kept, sizes = (gains / 2).tanh(), batch.node_sizes[:, None]
        points_won = batch.by_position(sizes * kept + extra[:, :, 0] / 64)
        hidden = self.board_hidden(summary(batch, kept.detach(), pooled)).relu()
        verdicts, signs = self.board_head(hidden).mT, torch.tensor([1, -1])
        leads = batch.proved_leads[:, None] + signs * (points_won + verdicts[:, CORRECTION])
        return Outlook(chains[:, 0, IF_STOPPED], gains * signs, leads, verdicts)

    def save(self, path: Path, version: str) -> None:
        """In the order of `weights` in weights.h."""
        as_state = WEIGHT_UNIT / STATE_UNIT  # the kernel's biases
        rounds = [in_kernel_order(array) if array.ndim == 3 else array * as_state for array in self.rounds]
        arrays = [self.embedding, *(array[round_] for round_ in range(ROUNDS) for array in rounds)]
        both_views = torch.block_diag(*[self.point_head.weight] * 2)
        arrays += [in_kernel_order(self.chain_head.weight.T[None]), self.chain_head.bias * as_state]
        arrays += [in_kernel_order(both_views.T[None]), self.point_head.bias.repeat(2) * as_state]
        arrays += [
            self.board_hidden.weight.T,
            self.board_hidden.bias,
            self.board_head.weight.T,
            self.board_head.bias,
        ]
        numbers = np.concatenate([array.detach().numpy().ravel() for array in arrays]) / WEIGHT_UNIT
        if np.abs(numbers).max() > 32767:
            raise OverflowError("a weight does not fit 16 bits")
        path.write_bytes(version.encode().ljust(64, b"\0") + numbers.round().astype("<i2").tobytes())


def summary(batch: Batch, kept: Tensor, pooled: Tensor) -> Tensor:
    """For each position and side to move: that side's facts, then the opponent's. Square roots of sums keep
    the largest item in sight, and the numbers in range on any board."""
    sizes, doubt, swing = (
        batch.node_sizes[:, None],
        1 - kept * kept,
        kept.sum(1, keepdim=True).abs().expand(-1, 2),
    )
    facts = torch.stack(
        [sizes * doubt, sizes * sizes * doubt / 16, sizes * swing, (sizes * swing).square() / 16], 2
    )
    sums = batch.by_position(torch.cat([pooled.relu().square(), facts], 2))
    roots = (sums + 0.01).sqrt().sqrt()
    return torch.cat([roots, roots.flip(1)], 2)
