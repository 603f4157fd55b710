"""What each source of positions teaches, and how wrong the network is about a batch."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from batches import Batch
from network import FAR_ODDS, FAR_GAIN, FAR_SPREAD, NEAR_SPREAD, PLAY_SPREAD, Outlook

CLEAR = 0.7  # a chain that the teacher gives to one side by this much, whoever moves, is counted so


@dataclass
class Teaches:
    """The weight of each loss."""

    alive: float = 0
    owners: float = 0
    lead: float = 0
    error: float = 0  # how far the teacher's lead is from the network's
    play: float = 0  # how far the players' result is


TEACHES = dict(
    ending=Teaches(alive=1),
    near_ending=Teaches(alive=0.25),
    shape=Teaches(alive=0.6, owners=0.3),
    real=Teaches(alive=0.3, owners=1, lead=1, error=1),
    made=Teaches(alive=0.4, owners=1, lead=0.7, error=0.5),
    spliced=Teaches(alive=0.7, owners=0.7, lead=0.2, error=0.2),
    nakade=Teaches(alive=0.3, owners=1, lead=0.5, error=0.3),
    dragon=Teaches(alive=0.8, owners=0.5),
    middle=Teaches(owners=2.5, lead=2.5, error=0.5),
    played=Teaches(owners=1.5, lead=0.5, play=1),
    played_loosely=Teaches(play=1),
)


def surprise(misses: Tensor, log_spreads: Tensor) -> Tensor:
    """Minus the logarithm of a logistic density."""
    distance = misses.abs() * (-log_spreads).exp()
    return distance + 2 * functional.softplus(-distance) + log_spreads


def excess(log_odds: Tensor, chances: Tensor) -> Tensor:
    """Cross-entropy beyond what a perfect answer would have."""
    floor = torch.special.entr(chances) + torch.special.entr(1 - chances)
    return functional.binary_cross_entropy_with_logits(log_odds, chances, reduction="none") - floor


def alive_loss(outlook: Outlook, batch: Batch) -> Tensor:
    kept = batch.owners[: batch.chains] * torch.where(batch.is_white, -1, 1)[:, None]
    is_alive, is_dead = kept.amin(1) > CLEAR, kept.amax(1) < -CLEAR
    weights = (is_alive | is_dead) * batch.labelled[: batch.chains].pow(0.3)
    return batch.by_position(weights * excess(outlook.alive, is_alive.float()))


def losses(outlook: Outlook, batch: Batch) -> Tensor:
    """By position, in the order of Teaches."""
    is_labelled = ~batch.leads.isnan()
    owners = batch.by_position(excess(outlook.owners, (batch.owners + 1) / 2) * batch.labelled[:, None])
    misses = (batch.leads.nan_to_num() - outlook.leads) * torch.tensor([1, -1])  # in the mover's favour
    lead = (misses.square() + 1).sqrt() - 1
    misses, verdicts = misses.detach(), outlook.verdicts.clamp(-12, 12)
    odds, far_spread = verdicts[:, FAR_ODDS] - 1, verdicts[:, FAR_SPREAD] + 1
    near = surprise(misses, verdicts[:, NEAR_SPREAD]) + functional.softplus(odds)
    far = surprise(misses - verdicts[:, FAR_GAIN] * far_spread.exp(), far_spread) + functional.softplus(-odds)
    error, play = -torch.logaddexp(-near, -far), surprise(misses, verdicts[:, PLAY_SPREAD])
    by_side = torch.stack([0.1 * owners, 0.04 * lead, 0.08 * error, 0.08 * play], 2) * is_labelled[:, :, None]
    return torch.cat([alive_loss(outlook, batch)[:, None], by_side.sum(1)], 1)
