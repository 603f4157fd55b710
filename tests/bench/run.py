"""Runs the benchmarks that the arguments name, or all of them, and prints their rows as one table."""
import os
import platform
import re
import subprocess
import sys
import time
from pathlib import Path

import table
from harness import BINARY
from workload import FOLDER

HERE = Path(__file__).parent
TITLES = {
    "library": "The library",
    "formats": "Reading SGF",
    "rulings": "Disputes and audits",
    "peers": "Beside GNU Go, KataGo and @sabaki/sgf",
    "command_line": "The command line",
    "npm": "The npm package",
    "http": "HTTP",
    "games": "Stored games",
    "store": "Stored rulings",
    "lists": "Finding rulings",
    "erasure": "Erasing a player",
    "fairness": "One caller against another",
}


def describe_run():
    version = subprocess.run([BINARY, "--version"], text=True, capture_output=True, check=True).stdout.strip()
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    print(f"- Build: {version}, {os.environ['SHINPAN_COMPILER']}")
    print(
        f"- Machine: {len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}",
        end="",
    )
    print(f", at a load of {os.getloadavg()[0]:.1f} before the run, on {time.strftime('%Y-%m-%d')}")
    print(f"- Games: {(FOLDER / 'sources.txt').read_text()}\n")


def command_of(name):
    script = HERE / f"bench_{name}.py"
    return (
        [sys.executable, "-B", script]
        if script.exists()
        else [Path(BINARY).parent / f"tests/bench/bench_{name}"]
    )


def main(names):
    known = [*TITLES, *sorted({path.stem[len("bench_") :] for path in HERE.glob("bench_*.*")} - set(TITLES))]
    known = [name for name in known if any(HERE.glob(f"bench_{name}.*"))]
    if unknown := set(names) - set(known):
        sys.exit(f"There is no benchmark {unknown.pop()}. BENCH takes: {' '.join(known)}")
    describe_run()
    table.head()
    failed = []
    for name in names or known:
        table.heading(TITLES.get(name, name))
        if subprocess.run(command_of(name)).returncode != 0:
            failed.append(name)
    if failed:
        sys.exit(f"These benchmarks failed: {' '.join(failed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
