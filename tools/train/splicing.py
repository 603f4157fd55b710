"""Joins parts of real endings along a line where they nearly agree.

The result looks like a finished game, but a group that crosses the seam has lost the eyes that it had on the
far side, and may have found others. That gives the large dead groups and races that real games seldom keep.
"""

import numpy as np
import torch

from library import BLACK, EMPTY, WHITE, Array, relabel

MARGIN = 4  # lines that each part has at least
CHOICE = 40_000  # parts among which the best match is sought


def turned(boards: Array, count: int, rng: np.random.Generator) -> Array:
    """Random boards in random symmetries and colours. A board is two planes: its stones and its owners."""
    groups = []
    for symmetry in range(16):
        some = boards[rng.integers(len(boards), size=count // 16)]
        some = some[:, :, :: 1 if symmetry & 1 else -1, :: 1 if symmetry & 2 else -1]
        some = some.swapaxes(2, 3) if symmetry & 4 and some.shape[2] == some.shape[3] else some
        groups.append(-some if symmetry & 8 else some)
    return np.concatenate(groups)


def seam_of(boards: Array, column: int) -> torch.Tensor:
    """The lines on both sides of a cut before `column`, as numbers whose product says how well two agree."""
    lines = torch.from_numpy(boards[..., column - 1 : column + 1].copy()).flatten(2).bfloat16()
    stones, owners = lines.unbind(1)
    return torch.cat([stones / 2, stones.abs() - 0.5, owners], 1)


def narrowed(boards: Array, width: int, count: int, rng: np.random.Generator) -> Array:
    lefts, rights = turned(boards, count, rng), turned(boards, CHOICE, rng)
    cuts = rng.integers(MARGIN, width - MARGIN + 1, len(lefts))
    joined = np.empty((*lefts.shape[:3], width), np.int8)
    for cut in np.unique(cuts):
        theirs = boards.shape[3] - width + cut
        agreement = seam_of(lefts[cuts == cut], cut) @ seam_of(rights, theirs).T
        # The very best may be the part's own other half.
        best = agreement.topk(3).indices[:, 2].numpy()
        joined[cuts == cut] = np.concatenate([lefts[cuts == cut, ..., :cut], rights[best, ..., theirs:]], 3)
    return joined


def spliced(
    grids: Array, owners: Array, shape: tuple[int, int], count: int, rng: np.random.Generator
) -> Array:
    """About `count` grids of `shape`, from square ones that are at least as large."""
    boards = np.stack([np.array([0, 1, -1], np.int8)[grids], np.sign(owners)], 1)
    if shape[0] < grids.shape[1]:
        boards = narrowed(boards, shape[0], 3 * count, rng).swapaxes(2, 3)
    stones = narrowed(boards, shape[1], count, rng)[:, 0]
    made = np.ascontiguousarray(np.array([EMPTY, BLACK, WHITE], np.uint8)[stones])
    for grid in made:
        relabel("mend", grid, np.zeros_like(grid), 0)
    return made
