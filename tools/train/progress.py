"""How the network does on a pool's validation positions, beside as many that it was trained on."""

import numpy as np
import torch
from torch import Tensor

from batches import Batch, Pool
from library import Array
from losses import losses
from network import Network

POINTS_A_REPORT, POINTS_A_BATCH = 300_000, 12_000


def figures(network: Network, batch: Batch, teaches: Tensor) -> Tensor:
    """By position: the loss, whether its list is wrong, the wrong owners, and the error of the lead."""
    outlook, sides = network(batch), ~batch.leads.isnan()
    kept = (batch.owners[: batch.chains] * torch.where(batch.is_white, -1, 1)[:, None]).T
    wrong = torch.where(outlook.alive > 0, kept.amax(0) < -0.7, kept.amin(0) > 0.7)
    missed = batch.by_position(
        (outlook.owners * batch.owners < 0) * batch.labelled[:, None] * batch.owners.abs()
    )
    errors = (outlook.leads - batch.leads).abs().nan_to_num()
    loss = (losses(outlook, batch) * teaches)[:, :3].sum(1)
    means = ((by_side * sides).sum(1) / sides.sum(1) for by_side in (missed, errors))
    return torch.stack([loss, 100 * (batch.by_position(wrong.float()) > 0), *means], 1)


def report(network: Network, pool: Pool, teaches: Tensor) -> str:
    def measure(chosen: Array) -> Tensor:
        chosen = chosen[:: max(int(pool.areas[chosen].sum()) // POINTS_A_REPORT, 1)]
        parts = np.array_split(chosen, pool.areas[chosen].sum() // POINTS_A_BATCH + 1)
        return torch.cat([figures(network, Batch([pool.take(part)]), teaches) for part in parts]).mean(0)

    fresh, seen = measure(np.flatnonzero(pool.is_validation)), measure(np.flatnonzero(~pool.is_validation))
    names = "loss", "% wrong lists", "wrong owners", "lead error"
    return f"{len(pool.areas)}; " + ", ".join(f"{n} {a:.3f} ({b:.3f})" for n, a, b in zip(names, fresh, seen))
