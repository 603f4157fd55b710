"""Chooses the dead list to learn from for each real game; prints one game a line.

A line of input has `id`, `game` (a request body) and `board`, and then either `dead`, the players' own marks,
or `model_dead` and `model_error`: KataGo's list, and by how much its margin misses the recorded one.
"""
import argparse
import gzip
import itertools
import json
from pathlib import Path
from typing import Any, Iterator, Optional

import numpy as np

from engines import KataGo
from library import BLACK, EMPTY, WHITE, Array, Label, count, grid_of, labels_of, mask_of, names_of, relabel


def parts(stones: Array, links: Array) -> Iterator[Array]:
    """Splits `stones` into those that are joined through each other or through `links`."""
    rest = stones.copy()
    while rest.any():
        part = np.zeros_like(rest)
        part.flat[rest.argmax()] = True
        while True:
            wide = np.pad(part, 1)
            grown = (part | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]) & (
                stones | links
            )
            if (grown == part).all():
                break
            part = grown
        yield part & stones
        rest &= ~part


def life_by_katago(katago: KataGo, grid: Array, sides: tuple[int, ...]) -> Array:
    """For each stone, from 1 for alive to -1 for dead."""
    return np.mean([katago.ownership(grid, side) for side in sides], 0) * np.where(grid == BLACK, 1, -1)


def corrected(katago: KataGo, row: dict[str, Any], grid: Array, tolerance: float) -> Optional[Array]:
    """KataGo's list with one or two groups flipped so that the recorded result appears.

    A flip must be plausible, since players also leave dead stones unmarked: either KataGo doubted the group,
    or the group turns out to be in seki, which small networks misjudge with confidence.
    """
    dead, rules = mask_of(row["model_dead"], grid), row["game"]["rules"]
    wanted = count(grid, dead, rules).lead - row["model_error"]
    life = life_by_katago(katago, grid, (BLACK, WHITE))
    doubted = np.where(dead, life > -0.8, life < 0.8)
    groups = [
        part
        for color in (BLACK, WHITE)
        for stones in (dead, doubted & ~dead, doubted & dead)
        for part in parts(stones & (grid == color), grid == EMPTY)
    ]
    groups.sort(key=lambda group: float(np.abs(life[group]).mean()))
    for flipped in itertools.chain(groups, (a | b for a, b in itertools.combinations(groups[:6], 2))):
        counted = count(grid, dead ^ flipped, rules)
        surprising = flipped & ~counted.seki & ~doubted
        too_small_to_tell = tolerance and abs(row["model_error"]) <= 3
        if abs(counted.lead - wanted) <= tolerance and surprising.sum() <= flipped.sum() / 4:
            if disputed_by_search(grid, dead ^ flipped, dead).any():
                return dead
            return dead if too_small_to_tell and not (flipped & counted.seki).any() else dead ^ flipped
    return dead if abs(row["model_error"]) <= 2 + tolerance else None


def dead_list(katago: KataGo, row: dict[str, Any]) -> Optional[list[str]]:
    grid = grid_of(row["board"])
    if "dead" in row:
        if row["bot"]:  # programs often mark wrongly, so KataGo must agree
            found = (grid != EMPTY) & (life_by_katago(katago, grid, (BLACK,)) < 0)
            return row["dead"] if (found == mask_of(row["dead"], grid)).all() else None
        return None if row["doubtful"] else row["dead"]
    # A record that stops before the neutral points can be a point out with the right list.
    tolerance = 0 if row["game"]["moves"][-1] == "pass" else 1
    if abs(row["model_error"]) <= 2 * tolerance:
        return row["model_dead"]
    dead = corrected(katago, row, grid, tolerance)
    return None if dead is None else names_of(dead)


def disputed_by_search(grid: Array, dead: Array, katago_dead: Array) -> Array:
    """Stones on which exact search sides with KataGo against the corrected list."""
    labels = labels_of(grid, dead)
    relabel("read_out", grid.copy(), labels, dead ^ katago_dead)
    return (dead ^ katago_dead) & (labels != Label.UNKNOWN) & ((labels == Label.DEAD) != dead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path, help="a KataGo network file")
    parser.add_argument("files", type=Path, nargs="+", help="games, as gzipped JSON Lines")
    options = parser.parse_args()
    katago = KataGo(options.network, 19)
    for path in options.files:
        for row in map(json.loads, gzip.open(path)):
            dead = dead_list(katago, row)
            if dead is not None:
                hard = sorted(dead) != sorted(row.get("model_dead", dead))
                passed = row["game"]["moves"][-1:] == ["pass"]
                source = "agreed" if "dead" in row and not row["bot"] else "server" if passed else "record"
                print(
                    json.dumps(
                        dict(
                            id=row["id"],
                            source=source,
                            hard=hard,
                            game=row["game"],
                            board=row["board"],
                            dead=dead,
                        )
                    )
                )


if __name__ == "__main__":
    main()
