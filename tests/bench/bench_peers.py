"""Shinpan and other programs on the same 19x19 games. The Go programs get the same GTP commands."""
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from gtp import GNUGO
from harness import BINARY, ROOT
from table import line, row
from traffic import cpu_seconds
from workload import as_sgf, games, without_last_passes

KATAGO, KATAGO_MODEL = shutil.which("katago"), os.environ.get("KATAGO_MODEL")
KATAGO_SETTINGS = """rules = japanese
numSearchThreads = 1
numEigenThreadsPerModel = 1
nnMaxBatchSize = 1
nnCacheSizePowerOfTwo = 10
nnMutexPoolSizePowerOfTwo = 8
logAllGTPCommunication = false
logSearchInfo = false
"""
SABAKI = """const sgf = require('@sabaki/sgf'), text = require('fs').readFileSync(0, 'utf8');
sgf.parse(text); const start = process.cpuUsage(); sgf.parse(text);
const {user, system} = process.cpuUsage(start); console.log(text.length / (user + system))"""
FEW_GAMES = 10  # GNU Go takes about a second over each


def gtp_seconds(command, scripts):
    """CPU seconds a script. Start-up is left out, and so is the first script, which warms the program."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as engine:

        def run(script):
            engine.stdin.write("".join(f"{order}\n" for order in script))
            engine.stdin.flush()
            for order in script:
                reply = engine.stdout.readline()
                assert reply.startswith("="), (command, order, reply)
                while engine.stdout.readline().strip():
                    pass

        run(scripts[0])
        start = cpu_seconds(engine)
        for script in scripts[1:]:
            run(script)
        return (cpu_seconds(engine) - start) / len(scripts[1:])


def compare(work, scripts, unit, units_a_second, at_least=None):
    ours = gtp_seconds([BINARY, "gtp"], scripts)
    row(f"{work}: Shinpan", ours * units_a_second, unit)
    if os.path.exists(GNUGO):
        theirs = gtp_seconds([GNUGO, "--mode", "gtp"], scripts)
        row(f"{work}: GNU Go", theirs * units_a_second, unit)
        row(f"{work}: GNU Go against Shinpan", theirs / ours, "times", at_least=at_least)
    else:
        line(f"{work}: GNU Go", "", "not installed")


def loading(folder, bodies, order):
    """For each game, a script that loads it and gives the order."""
    paths = [folder / f"{number}.sgf" for number in range(len(bodies))]
    for path, record in zip(paths, as_sgf(bodies)):
        path.write_text(record)
    return [[f"loadsgf {path}", order] for path in paths]


def time_moves(bodies):
    even = [body["moves"] for body in bodies if not body.get("handicap") and not body.get("setup")][:200]
    scripts = [
        ["clear_board", *(f"play {'bw'[number % 2]} {move}" for number, move in enumerate(moves))]
        for moves in even
        if all(isinstance(move, str) for move in moves)
    ]
    compare("GTP, play", scripts, "µs a move", 1e6 * len(scripts) / sum(map(len, scripts)), at_least=2)


def time_katago(folder, bodies):
    work = "GTP, dead stones"
    if not (KATAGO and KATAGO_MODEL):
        line(f"{work}: KataGo needs KATAGO_MODEL", "", "not run")
        return
    (folder / "katago.cfg").write_text(KATAGO_SETTINGS)
    command = [KATAGO, "gtp", "-model", KATAGO_MODEL, "-config", folder / "katago.cfg"]
    theirs = gtp_seconds(command, loading(folder, bodies, "kata-raw-nn 0"))
    ours = gtp_seconds([BINARY, "gtp"], loading(folder, bodies, "final_status_list dead"))
    row(f"{work}: KataGo, one evaluation", theirs * 1e3, "ms")
    row(f"{work}: KataGo against Shinpan", theirs / ours, "times", at_least=10)


def time_sabaki(bodies):
    command, records = ["node", "-e", SABAKI], "".join(as_sgf(bodies))
    peer = subprocess.run(
        command, input=records, cwd=ROOT / "tools/node", text=True, capture_output=True, check=True
    )
    row("Read SGF, moves alone: @sabaki/sgf", float(peer.stdout), "MB/s")


def main():
    bodies = games(19)
    few = bodies[: FEW_GAMES + 1]
    time_moves(bodies)
    with tempfile.TemporaryDirectory() as name:
        compare("GTP, dead stones", loading(Path(name), few, "final_status_list dead"), "ms", 1e3, at_least=2)
        time_katago(Path(name), bodies[:100])
        unfinished = loading(Path(name), [without_last_passes(body) for body in few], "final_score")
        compare("GTP, score without the last passes", unfinished, "ms", 1e3, at_least=100)
    time_sabaki(bodies[:200])


if __name__ == "__main__":
    main()
