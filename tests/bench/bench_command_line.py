"""Whole processes: start-up, batches and GTP, and @sabaki/sgf's parser on the same games."""
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))

from bench_http import row  # noqa: E402
from harness import BINARY, ROOT  # noqa: E402
from traffic import finished_game  # noqa: E402

GAMES = 1000
SABAKI = """const sgf = require('@sabaki/sgf'), text = require('fs').readFileSync(0, 'utf8');
sgf.parse(text); const start = process.cpuUsage(); sgf.parse(text);
const {user, system} = process.cpuUsage(start); console.log(text.length / (user + system))"""


def cost(*words, stdin=os.devnull):
    """CPU seconds and wall seconds of one run."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    with open(stdin) as source:
        subprocess.run(
            [BINARY, *words], stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
        )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, time.monotonic() - start


def time_start(folder):
    for work, words in (
        ("--version", ["--version"]),
        ("validate, one SGF file", ["validate", folder / "one.sgf"]),
        ("score, one SGF file, with detection", ["score", folder / "one.sgf"]),
    ):
        row(f"shinpan {work}", 1e3 * statistics.median(cost(*words)[0] for _ in range(50)), "ms of CPU")


def time_batches(folder):
    for command in ("validate", "score"):
        cpu, wall = cost(command, "--json", folder / "all.sgf")
        row(f"shinpan {command}, a collection, each game", cpu / GAMES * 1e6, "us of CPU")
    row("shinpan score, a collection, cores kept busy", cpu / wall, f"of {len(os.sched_getaffinity(0))}")


def time_gtp(folder, games):
    commands = []
    for game in games[:200]:
        commands += [
            "clear_board",
            *(f"play {'bw'[number % 2]} {move}" for number, move in enumerate(game["moves"])),
        ]
    (folder / "gtp").write_text("\n".join(commands))
    row("shinpan gtp, each play", cost("gtp", stdin=folder / "gtp")[0] / len(commands) * 1e6, "us of CPU")


def main():
    chance = random.Random(1)
    games = [finished_game(chance) for _ in range(GAMES)]
    sgf = subprocess.run(
        [BINARY, "validate", "--jsonl", "--format", "sgf"],
        input="\n".join(map(json.dumps, games)),
        text=True,
        capture_output=True,
        check=True,
    ).stdout
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "all.sgf").write_text(sgf)
        (folder / "one.sgf").write_text(sgf[: sgf.index(")") + 1])
        time_start(folder)
        time_batches(folder)
        time_gtp(folder, games)
    peer = subprocess.run(
        ["node", "-e", SABAKI],
        input=sgf[: sgf.index(")", len(sgf) // 5) + 1],
        cwd=ROOT / "tools/node",
        text=True,
        capture_output=True,
        check=True,
    )
    row("Read SGF, moves alone: @sabaki/sgf", float(peer.stdout), "MB/s")


if __name__ == "__main__":
    main()
