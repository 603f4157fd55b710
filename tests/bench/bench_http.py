"""The server's CPU for each kind of request, its throughput, and its latency under overload."""
import contextlib
import http.client
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))

from harness import BINARY, Server  # noqa: E402
from traffic import cpu_seconds, finished_game  # noqa: E402

ROUNDS = 5


def row(work, figure, unit):
    print(
        f"| {work:58} | {figure:12.{2 if figure < 10 else 1 if figure < 100 else 0}f} | {unit:18} |",
        flush=True,
    )


def encoded(game):
    return json.dumps(game, separators=(",", ":")).encode()


def call(connection, path, body):
    connection.request("GET" if body is None else "POST", path, body)
    reply = connection.getresponse()
    text = reply.read()
    assert reply.status == 200, text
    return text


def cpu_us(process, port, path, bodies):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        call(connection, path, bodies[0])
        start = cpu_seconds(process)
        for body in bodies:
            call(connection, path, body)
        return (cpu_seconds(process) - start) / len(bodies) * 1e6


def medians(*works):
    """The works take turns, so that a change in the machine's load touches all alike."""
    return [
        statistics.median(figures)
        for figures in zip(*([cpu_us(*work) for work in works] for _ in range(ROUNDS)))
    ]


def whole_games(size):
    if size == 19 and os.environ.get("SHINPAN_GAMES"):
        rows = map(json.loads, Path(os.environ["SHINPAN_GAMES"]).read_text().splitlines())
        return [game for game in (line.get("game", line) for line in rows) if game.get("size", 19) == 19][
            :200
        ]
    chance = random.Random(size)
    return [finished_game(chance, size) for _ in range(200)]


def with_dead(server, games):
    scores = server.post("/v1/batch/score", {"games": games}, check=False)["results"]
    return [{**game, "dead": score["dead"]} for game, score in zip(games, scores) if "dead" in score]


def time_empty_request(server):
    with subprocess.Popen(
        [Path(BINARY).with_name("bare-server")], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as bare:
        yardstick, ours = medians(
            (bare, int(bare.stdout.readline()), "/", [None] * 2000),
            (server.process, server.port, "/healthz", [None] * 2000),
        )
    row("HTTP: empty request, bare libmicrohttpd", yardstick, "us CPU")
    row("HTTP: empty request, logged", ours, "us CPU")
    row("HTTP: empty request against bare libmicrohttpd", ours / yardstick, "times")


def time_games(server, size):
    games = with_dead(server, whole_games(size))
    given, unmarked = [encoded(game) for game in games], [encoded({**game, "dead": "auto"}) for game in games]
    works = {
        "empty": ("/healthz", [None] * 500),
        "validate": ("/v1/validate", given),
        "score": ("/v1/score", given),
        "score with detection": ("/v1/score", unmarked[:50]),
    }
    if size == 19:
        works.update(
            {f"score as {name}": (f"/v1/score?format={name}", given[:50]) for name in ("sgf", "svg")}
        )
    figures = dict(zip(works, medians(*((server.process, server.port, *work) for work in works.values()))))
    for name in list(works)[1:]:
        row(f"HTTP: {name}, {size}x{size}", figures[name], "us CPU")
    for name in ("validate", "score") if size == 19 else ():
        row(f"HTTP: {name}, 19x19, against an empty request", figures[name] / figures["empty"], "times")


def time_growth(server, games):
    for count in (1000, 10000):
        body = encoded({"moves": games[0]["moves"] + ["pass"] * (count - len(games[0]["moves"]))})
        row(
            f"HTTP: validate {count:,} moves",
            *medians((server.process, server.port, "/v1/validate", [body] * 10)),
            "us CPU",
        )
    for count in (100, 1000):
        body = encoded({"games": (games * count)[:count]})
        [figure] = medians((server.process, server.port, "/v1/batch/score", [body]))
        row(f"HTTP: score a batch of {count:,}", figure / count, "us CPU a game")
    body = encoded({"games": (games * 1000)[:1000]})
    started, cpu_before = time.perf_counter(), cpu_seconds(server.process)
    server.post("/v1/batch/score?dead=auto", body, check=False)
    row(
        f"HTTP: cores that one batch keeps busy, of {os.cpu_count()}",
        (cpu_seconds(server.process) - cpu_before) / (time.perf_counter() - started),
        "cores",
    )


def wrk(server, path, connections, seconds, *options):
    return subprocess.Popen(
        ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", *options, server.url + path],
        stdout=subprocess.PIPE,
        text=True,
    )


def time_throughput(server):
    rates = {127: [], 128: [], 256: []}
    for connections in list(rates) * 3:
        report = wrk(server, "/healthz", connections, 1).communicate()[0]
        rates[connections].append(float(re.search(r"Requests/sec: +(\S+)", report)[1]))
    for connections, figures in rates.items():
        row(f"HTTP: wrk -c{connections}, empty requests", statistics.median(figures), "requests/s")


def time_under_overload(server, folder, games):
    script = folder / "post.lua"
    script.write_text(f'wrk.method = "POST"\nwrk.body = [=[{json.dumps({**games[0], "dead": "auto"})}]=]\n')
    flood = wrk(server, "/v1/adjudicate", 256, 5, "-s", script)
    time.sleep(0.5)
    waits, bodies = [], [encoded(game) for game in games]
    with contextlib.closing(server.open()) as connection:
        for body in bodies * (1000 // len(bodies)):
            started = time.perf_counter()
            call(connection, "/v1/score?finish=false", body)
            if flood.poll() is None:
                waits.append(time.perf_counter() - started)
            time.sleep(0.002)
    flood.communicate()
    row(
        "HTTP: score while the compute pool is saturated, p99",
        statistics.quantiles(waits, n=100)[98] * 1e3,
        "ms",
    )


def main():
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as stack:
        server = Server(Path(name) / "data")
        stack.callback(server.kill)
        time_empty_request(server)
        for size in (9, 19, 25):
            time_games(server, size)
        games = with_dead(server, whole_games(19))
        time_growth(server, games)
        time_under_overload(server, Path(name), games)
        time_throughput(server)


if __name__ == "__main__":
    main()
