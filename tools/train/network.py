"""The graph network. src/life/model/model.c computes the same thing from the file that `save` writes."""
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from library import CHAIN_LISTS, FEATURE_IDS, POINT_LISTS

VIEW = 32  # numbers in one view of a node
ROUNDS = 10
WEIGHT_UNIT = 1 / 4096  # weights are stored as 16-bit multiples of this


@dataclass
class Links:
    """Lists of rows, as embedding_bag takes them, and the same turned round for the backward pass."""

    rows: Tensor
    starts: Tensor
    lists: Tensor
    list_starts: Tensor


class SumLists(torch.autograd.Function):
    """Adds up the rows of each list. Several times faster backwards than embedding_bag's own gradient."""

    @staticmethod
    def forward(context: Any, table: Tensor, links: Links) -> Tensor:
        context.links = links
        return functional.embedding_bag(links.rows, table, links.starts, mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        links = context.links
        return (
            functional.embedding_bag(links.lists, gradient.contiguous(), links.list_starts, mode="sum"),
            None,
        )


class Saturate(torch.autograd.Function):
    """x / (x + 1): tells none from one from two, and makes many alike."""

    @staticmethod
    def forward(context: Any, sums: Tensor) -> Tensor:
        share = (sums + 1).reciprocal_()
        context.save_for_backward(share)
        return sums * share

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        (share,) = context.saved_tensors
        return gradient.mul_(share).mul_(share)


class Update(nn.Module):
    """One round for one kind of row: two layers on its state and on what its lists say."""

    def __init__(self, width: int, lists: int) -> None:
        super().__init__()
        self.own = nn.Parameter(torch.randn(width, width) * 0.6 / width**0.5)
        self.heard = nn.Parameter(torch.randn(lists * VIEW, width) / (lists * VIEW) ** 0.5)
        self.hidden_bias = nn.Parameter(torch.zeros(width))
        self.out = nn.Parameter(torch.randn(width, width) * 0.3 / width**0.5)
        self.out_bias = nn.Parameter(torch.zeros(width))

    def forward(self, state: Tensor, sums: Tensor) -> Tensor:
        own, heard, hidden_bias, out, out_bias = (weights.bfloat16() for weights in self.parameters())
        hidden = torch.addmm(hidden_bias, state, own).addmm_(Saturate.apply(sums.view(len(state), -1)), heard)
        return torch.addmm(out_bias, hidden.relu_(), out).add_(state)


def in_pairs(matrix: Tensor) -> Tensor:
    """Interleaves each view's row i with its row i + VIEW / 2, as the kernel multiplies them."""
    return matrix.view(-1, 2, VIEW // 2, matrix.shape[1]).permute(0, 2, 3, 1)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(FEATURE_IDS, VIEW) * 0.1)
        self.chain_updates = nn.ModuleList(Update(2 * VIEW, CHAIN_LISTS) for _ in range(ROUNDS))
        self.point_updates = nn.ModuleList(Update(VIEW, POINT_LISTS) for _ in range(ROUNDS))
        self.chain_head = nn.Linear(2 * VIEW, 2)
        self.point_head = nn.Linear(VIEW, 1, bias=False)

    def forward(self, features: Links, chain_links: Links, point_links: Links) -> tuple[Tensor, Tensor]:
        """Logits: for each chain, alive if play stops now and if it goes on; for each point, Black's."""
        views = SumLists.apply(self.embedding, features).bfloat16()  # a third faster than float32
        chain_views = 2 * len(chain_links.starts) // CHAIN_LISTS
        chains, points = views[:chain_views].view(-1, 2 * VIEW), views[chain_views:]
        for chain_update, point_update in zip(self.chain_updates, self.point_updates):
            said = torch.cat([chains.view(-1, VIEW), points]).relu_()
            chains = chain_update(chains, SumLists.apply(said, chain_links))
            points = point_update(points, SumLists.apply(said, point_links))
        claims = self.point_head(points.float()).view(-1, 2)
        return self.chain_head(chains.float()), claims[:, 0] - claims[:, 1]

    def save(self, path: Path, version: str) -> None:
        """In the order of `weights` in model.c."""
        arrays = [self.embedding]
        for updates in zip(self.chain_updates, self.point_updates):
            for update in updates:
                arrays += [in_pairs(array) if array.ndim == 2 else array for array in update.parameters()]
        arrays += [self.chain_head.weight, self.chain_head.bias, self.point_head.weight]
        numbers = np.concatenate([array.detach().numpy().ravel() for array in arrays]) / WEIGHT_UNIT
        if np.abs(numbers).max() > 32767:
            raise OverflowError("a weight does not fit 16 bits")
        path.write_bytes(version.encode().ljust(64, b"\0") + numbers.round().astype("<i2").tobytes())
