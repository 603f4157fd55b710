"""The packed npm package in Node, beside @sabaki/deadstones. The timing is in time_npm.mjs."""
import json
import subprocess
import tempfile

from harness import ROOT
from table import row
from workload import games


def main():
    archive = max((ROOT / "build").glob("shinpan-*.tgz"), key=lambda path: path.stat().st_mtime)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-xzf", archive, "-C", folder], check=True)
        command = ["node", ROOT / "tests/bench/time_npm.mjs", f"{folder}/package/node.js"]
        times = json.loads(subprocess.check_output(command, input=json.dumps(games(19)), text=True))
    row("npm, packed", archive.stat().st_size / 1e6, "MB", at_most=1.5)
    row("npm, load and first count", times["first"], "ms")
    row("npm, validate 19x19", times["validate"], "ms")
    row("npm, count 19x19 with the dead stones given", times["given"], "ms")
    row("npm, estimate 19x19 at move 120", times["estimate"], "ms")
    row("npm, count 19x19 with detection", times["detected"], "ms", at_most=2)
    row("npm, dead stones: @sabaki/deadstones", times["sabaki"], "ms")
    ratio = times["sabaki"] / times["detected"]
    row("npm, dead stones: @sabaki/deadstones against Shinpan", ratio, "times", at_least=2)


if __name__ == "__main__":
    main()
