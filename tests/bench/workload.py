"""The games that every benchmark uses: request bodies with `dead`, one file a kind in $SHINPAN_WORKLOAD.

As a program it writes those files. Its argument, if any, is a JSON Lines file to take the games from.
"""
import gzip
import json
import os
import random
import subprocess
import sys
from pathlib import Path

from generator import endless_game, finished_game
from harness import BINARY

FOLDER = Path(os.environ["SHINPAN_WORKLOAD"])
GENERATED = {9: 300, 19: 400, 25: 50}
FEWEST_GIVEN, MOST_GIVEN = 20, 1000


def games(kind):
    """`kind` is a board size, or `long` for the one game of 10,000 moves."""
    return [json.loads(line) for line in (FOLDER / f"{kind}.jsonl").read_text().splitlines()]


def lines_of(bodies):
    return "".join(json.dumps(body, separators=(",", ":")) + "\n" for body in bodies)


def as_sgf(bodies):
    """One record a game, with the moves and no marks."""
    command = [BINARY, "validate", "--jsonl", "--format", "sgf"]
    text = subprocess.run(command, input=lines_of(bodies), text=True, capture_output=True, check=True).stdout
    return ["(;" + record for record in text.split("(;")[1:]]


def without_last_passes(body):
    moves = list(body["moves"])
    while moves and moves[-1] == "pass":
        moves.pop()
    return {**body, "moves": moves}


def read_bodies(path):
    """A row is a request body, or has one under `game` and perhaps `dead` beside it."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    return [{"dead": row.get("dead", "auto"), **row.get("game", row)} for row in rows]


def with_dead_lists(bodies):
    """Leaves out the games that cannot be scored. Those with no list get the one that is detected."""
    command = [BINARY, "score", "--jsonl", "--json"]
    scores = subprocess.run(command, input=lines_of(bodies), text=True, capture_output=True).stdout
    pairs = zip(bodies, map(json.loads, scores.splitlines()))
    return [{**body, "dead": score["dead"]} for body, score in pairs if "dead" in score]


def write(path):
    given, sources = read_bodies(path) if path else [], []
    FOLDER.mkdir(parents=True, exist_ok=True)
    for size, count in GENERATED.items():
        bodies = [body for body in given if body.get("size", 19) == size and body.get("moves")]
        bodies, source = with_dead_lists(bodies[:MOST_GIVEN]), path and f"from {path.name}"
        if len(bodies) < FEWEST_GIVEN:
            chance = random.Random(size)
            bodies, source = [finished_game(chance, size) for _ in range(count)], "generated"
        (FOLDER / f"{size}.jsonl").write_text(lines_of(bodies))
        moves = sum(len(body["moves"]) for body in bodies) / len(bodies)
        sources.append(f"{size}x{size}, {len(bodies):,} {source}, of {moves:.0f} moves on average")
    (FOLDER / "long.jsonl").write_text(lines_of([endless_game(random.Random(1), 10000)]))
    (FOLDER / "sources.txt").write_text("; ".join(sources))


if __name__ == "__main__":
    try:
        write(Path(sys.argv[1]) if sys.argv[1:] else None)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot read the games: {error}")
