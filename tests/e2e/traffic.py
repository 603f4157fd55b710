"""Generated games for benchmarks and the soak, and what the kernel says of a server's use of the machine."""
import time
from pathlib import Path

from games import COLUMNS


def walled_game(chance, size=19):
    """Each side builds a wall down the middle and fills two thirds of its own half. No stone dies."""
    middle, rows = size // 2, range(1, size + 1)
    halves = []
    for wall, columns in ((middle, range(middle)), (middle + 1, range(middle + 2, size))):
        inside = [f"{COLUMNS[x]}{y}" for x in columns for y in rows]
        halves.append(
            [f"{COLUMNS[wall]}{y}" for y in rows] + chance.sample(inside, size * (middle - 1) * 2 // 3)
        )
    moves = [move for pair in zip(*halves) for move in pair] + ["pass", "pass"]
    return {"rules": "japanese", "size": size, "komi": 6.5, "moves": moves}


def hard_game():
    """Costly to finish: the largest board, with every stone in atari."""
    rows = ["." * 25 if y % 3 == 0 else ("XO" * 13)[y % 2 :][:25] for y in range(25)]
    return {"board": rows, "rules": "japanese", "finish": True}


def time_control(chance, seconds):
    """Of any system, under which the first turn lasts about so long."""
    return chance.choice(
        [
            {"system": "absolute", "main": seconds},
            {"system": "simple", "period": seconds},
            {"system": "fischer", "main": seconds, "increment": seconds},
            {"system": "byoyomi", "main": 0, "period": seconds / 2, "periods": 2},
            {"system": "canadian", "main": seconds / 2, "period": seconds / 2, "stones": 5},
        ]
    )


def slip(chance):
    """A result that comes with no game, from a round of a tournament."""
    black, white = chance.sample(range(200), 2)
    return {
        "reference": f"soak/r{chance.randrange(50)}/b{chance.randrange(100)}",
        "players": {"black": {"name": f"Player {black}"}, "white": {"name": f"Player {white}"}},
        "declared": {"reason": "count", "winner": chance.choice(["black", "white"]), "margin": 3.5},
    }


def cpu_seconds(process):
    """Of all its threads."""
    return time.clock_gettime((~process.pid << 3) | 2)


def resident_megabytes(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * 4096 / 1e6
