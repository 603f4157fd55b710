"""How a gradient changes the weights. Each worker changes its own share of every array."""

import torch
from torch import Tensor

from network import Network

MOMENTUM, DECAY = 0.95, 0.06
ADAM_RATE = 0.7  # times that of the matrices
STEPS_A_LOOK, ROWS_A_LOOK, MEMORY = 8, 512, 16  # at a layer's inputs; the last is in looks
STEPS_A_WHITENING, EARLY_WHITENINGS = 128, (16, 48)
DAMPING = 0.01  # of the inputs' mean variance
SILENT = 0.002  # a hidden number with a lower mean has nearly stopped learning


def orthogonalised(stack: Tensor) -> Tensor:
    """Newton-Schulz, with the coefficients of the Muon optimizer."""
    stack = (stack / (stack.norm(dim=(1, 2), keepdim=True) + 1e-12)).bfloat16()
    for _ in range(5):
        square = stack.mT @ stack
        mixture = torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315)
        stack = torch.baddbmm(stack, stack, mixture, beta=3.4445)
    return stack


class Layer:
    """Muon, as if the inputs were centred and partly whitened. They are all of one sign and much alike, so a
    plain step mostly shifts the bias, and that silences hidden numbers for good."""

    def __init__(self, matrices: Tensor, biases: Tensor) -> None:
        self.matrices, self.biases, self.momentum = matrices, biases, torch.zeros_like(matrices)
        rounds, inputs, _ = matrices.shape
        self.means, self.covariances = torch.zeros(rounds, 1, inputs), torch.zeros(rounds, inputs, inputs)
        self.whitening, self.looks = self.covariances, 0

    def look_at(self, inputs: Tensor) -> None:
        rows = inputs[:, :: max(inputs.shape[1] // ROWS_A_LOOK, 1) | 1].float()
        self.looks += 1
        self.means.lerp_(rows.mean(1, keepdim=True), 1 / min(self.looks, MEMORY // 4))
        rows = (rows - self.means).bfloat16()
        self.covariances.lerp_((rows.mT @ rows).float() / rows.shape[1], 1 / min(self.looks, MEMORY))

    def whiten(self) -> None:
        variances, axes = torch.linalg.eigh(self.covariances)
        scales = (variances.clamp(min=0) / variances.mean(1, keepdim=True) + DAMPING) ** -0.25
        self.whitening = (axes * scales[:, None] @ axes.mT).bfloat16()

    def step(self, rate: float, of_matrices: Tensor, of_biases: Tensor) -> None:
        gradient = torch.addcmul(of_matrices, self.means.mT, of_biases[:, None], value=-1)
        ahead = gradient.add(self.momentum.mul_(MOMENTUM).add_(gradient), alpha=MOMENTUM)
        change = (self.whitening @ orthogonalised(self.whitening @ ahead.bfloat16())).float()
        change *= 0.2 * change[0].numel() ** 0.5 / (change.norm(dim=(1, 2), keepdim=True) + 1e-12)
        change.add_(self.matrices, alpha=DECAY).mul_(rate)
        self.matrices -= change
        self.biases += (self.means @ change)[:, 0]


class Optimizer:
    """`Layer` for the rounds' matrices, and Adam for the rest."""

    def __init__(self, network: Network, worker: int, workers: int) -> None:
        self.space, self.worker, self.workers, self.steps = network.space, worker, workers, 0
        self.shares = [self.share_of(array) for array in network.parameters()]
        self.layers = {
            at: Layer(*self.shares[at : at + 2]) for at, share in enumerate(self.shares) if share.ndim == 3
        }
        others = [share for share in self.shares if share.ndim < 3]
        self.adam = torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.03, fused=True)

    def share_of(self, array: Tensor) -> Tensor:
        return array.data.chunk(self.workers)[self.worker]

    def step(self, rate: float, by_worker: list[Tensor]) -> None:
        """`by_worker` has every worker's gradient for each of the network's arrays."""
        gradients = [arrays.chunk(self.workers, 1)[self.worker].sum(0) for arrays in by_worker]
        for share, gradient in zip(self.shares, gradients):
            share.grad = gradient
        for index, (at, layer) in enumerate(self.layers.items()):
            if self.steps % STEPS_A_LOOK == 0:
                layer.look_at(self.share_of(self.space.inputs[index]))
            if self.steps % STEPS_A_WHITENING == 0 or self.steps in EARLY_WHITENINGS:
                layer.whiten()
            layer.step(rate, *gradients[at : at + 2])
        layers = list(self.layers.values())
        for hidden, output in zip(layers[::2], layers[1::2]):
            hidden.biases += rate * (output.means[:, 0] < SILENT)
        self.adam.param_groups[0]["lr"] = rate * ADAM_RATE
        self.adam.step()
        self.steps += 1
