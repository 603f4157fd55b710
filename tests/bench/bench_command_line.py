"""Whole processes: start-up, and collections of games."""
import os
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from harness import BINARY
from table import row
from workload import as_sgf, games


def cost(*command):
    """CPU seconds and wall seconds of one run."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, time.monotonic() - start


def peak_kilobytes(folder, *command):
    """A child of Python would be charged with Python's own peak."""
    cost("/usr/bin/time", "--format=%M", "--output", folder / "peak", *command)
    return int((folder / "peak").read_text())


def time_start(folder, records):
    files = [folder / f"{number}.sgf" for number in range(len(records))]
    for file, record in zip(files, records):
        file.write_text(record)
    for work, runs, target in (
        ("--version", [["--version"]] * len(files), None),
        ("validate, one SGF file", [["validate", file] for file in files], None),
        ("score, one SGF file, with detection", [["score", file] for file in files], 5),
    ):
        seconds = statistics.median(cost(BINARY, *words)[0] for words in runs)
        row(f"shinpan {work}", seconds * 1e3, "ms", at_most=target)


def time_collections(folder, records):
    small, large = folder / "small.sgf", folder / "large.sgf"
    for file, count in ((small, 500), (large, 5000)):
        file.write_text("".join((records * count)[:count]))
    row(
        "shinpan validate, 5,000 games",
        cost(BINARY, "validate", "--json", large)[0] / 5000 * 1e6,
        "µs a game",
    )
    score = (BINARY, "score", "--json")
    (few, _), (many, wall) = cost(*score, small), cost(*score, large)
    row("shinpan score, 5,000 games, with detection", many / 5000 * 1e6, "µs a game")
    row(f"shinpan score, cores kept busy, of {len(os.sched_getaffinity(0))}", many / wall, "cores")
    row("Ten times the file (500 to 5,000 games): time", many / few, "times")
    growth = peak_kilobytes(folder, *score, large) / peak_kilobytes(folder, *score, small)
    row("Ten times the file (500 to 5,000 games): memory", growth, "times")


def main():
    records = as_sgf(games(19)[:250])
    with tempfile.TemporaryDirectory() as name:
        time_start(Path(name), records[:50])
        time_collections(Path(name), records)


if __name__ == "__main__":
    main()
