"""Durable rulings and moves, and verify; on PostgreSQL too where it is installed."""
import contextlib
import itertools
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from bench_games import commits_a_second, new_players, play, random_moves
from harness import BINARY, Server
from postgresql import Postgresql, program
from stored import rule
from table import row
from traffic import cpu_seconds
from workload import games as workload_games

SECONDS, WANTED_RATE = 3, 4000
ROUNDS = itertools.count()

# Each request has its own reference and players, as real ones do.
LOAD = """
local bodies, count = {%s}, 0
function request()
    count = count + 1
    local players = '"players":{"black":{"id":"%%d"},"white":{"id":"%%d"}},'
    local labels = '{"reference":"r%d-' .. count .. '",' .. players:format(math.random(1e5), math.random(1e5))
    return wrk.format("POST", nil, nil, labels .. bodies[count %% #bodies + 1])
end
"""


def issue_for_a_while(server, folder, games):
    """Returns rulings a second, and the server's CPU for each."""
    script = folder / "rulings.lua"
    script.write_text(LOAD % (",".join(f"[=[{json.dumps(game)[1:]}]=]" for game in games), next(ROUNDS)))
    command = ["wrk", "-t1", "-c64", f"-d{SECONDS}s", "--timeout", "30s", "-s", script]
    command += ["-H", f"Authorization: Bearer {server.admin_key}", f"{server.url}/v1/rulings"]
    cpu = cpu_seconds(server.process)
    report = subprocess.check_output(command, text=True)
    cpu = cpu_seconds(server.process) - cpu
    assert "Non-2xx" not in report, report
    count = int(re.search(r"(\d+) requests in", report)[1])
    return float(re.search(r"Requests/sec: +(\S+)", report)[1]), cpu / count * 1e6


def time_issuing(engine, server, folder, counted):
    """A counted game has its dead list reviewed, which costs more than all the rest."""
    resigned = [{**game, "dead": None, "result": "B+R"} for game in counted]
    target = None
    if engine == "SQLite":
        baseline = commits_a_second(folder, len(json.dumps(rule(server, resigned[0]), separators=(",", ":"))))
        row("SQLite: baseline, a bare commit of each ruling's bytes", baseline, "commits/s")
        target = min(WANTED_RATE, round(5 * baseline))
    for kind, games in (("resigned", resigned), ("counted", counted)):
        rate, cpu = issue_for_a_while(server, folder, games)
        row(f"{engine}: durable signed rulings, {kind} 19x19", rate, "rulings/s", at_least=target)
        row(f"{engine}: the server's CPU for a {kind} ruling", cpu, "µs")


def time_moves(engine, server):
    moves, players = random_moves(server), new_players(server, 64)
    rate = play(server, players, moves, 100)[0]
    row(f"{engine}: durable moves, 64 games at once", rate, "moves/s")
    for player in players:
        player.socket.close()


def verify(*flags):
    """Returns the rulings verified for each second of CPU, and the most memory seen in use."""
    with subprocess.Popen([BINARY, "verify", *flags], stdout=subprocess.PIPE, text=True) as process:
        peak = 0
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) / 1000 if found else peak
            time.sleep(0.02)
        count = int(re.match(r"Verified (\d+)", process.stdout.read())[1])
    return count / (ended[2].ru_utime + ended[2].ru_stime), peak


def time_verifying(server, folder, counted):
    """The log is of counted games, which take longest."""
    start = rule(server, counted[0])["sequence"]
    issue_for_a_while(server, folder, counted)
    jwks, log = folder / "jwks.json", folder / "log"
    jwks.write_bytes(server.get("/.well-known/jwks.json").body)
    with log.open("w") as file:
        subprocess.run(
            [BINARY, "export", *server.store_flags, "--after", str(start)], stdout=file, check=True
        )
    rate, small = verify("--jwks", jwks, "--after", str(start), log)
    row("verify: a log of counted 19x19 games", rate, "rulings/s a core", at_least=5000)
    row(f"verify: memory, a log of {log.stat().st_size / 1e6:.0f} MB", small, "MB")
    with log.open("w") as file:
        subprocess.run([BINARY, "export", *server.store_flags], stdout=file, check=True)
    row(f"verify: memory, a log of {log.stat().st_size / 1e6:.0f} MB", verify("--jwks", jwks, log)[1], "MB")
    rate, peak = verify(*server.store_flags)
    row("verify: a store", rate, "rulings/s a core")
    row("verify: memory, that store", peak, "MB")


def start_server(stack, data, on_postgresql):
    url = stack.enter_context(Postgresql(fsync=True)).url if on_postgresql else ""
    server = Server(data, "--quiet", "--database", url)
    stack.callback(server.kill)
    return server


def measure(engine):
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        busy = start_server(stack, folder / "busy", engine == "PostgreSQL")
        counted = workload_games(19)[:100]
        time_issuing(engine, busy, folder, counted)
        if engine == "SQLite":
            time_verifying(busy, folder, counted)
        time_moves(engine, busy)


if __name__ == "__main__":
    measure("SQLite")
    if program("initdb"):
        measure("PostgreSQL")
