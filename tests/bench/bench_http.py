"""The server's CPU for each kind of request, its throughput, and its latency under overload."""
import contextlib
import http.client
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from harness import BINARY, Server
from table import row
from traffic import cpu_seconds
from workload import games as games_of

ROUNDS = 5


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


def time_empty_request(server):
    with subprocess.Popen(
        [Path(BINARY).with_name("bare-server")], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as bare:
        yardstick, ours = medians(
            (bare, int(bare.stdout.readline()), "/", [None] * 2000),
            (server.process, server.port, "/healthz", [None] * 2000),
        )
    row("Empty request, bare libmicrohttpd", yardstick, "µs")
    row("Empty request, logged", ours, "µs")
    row("Empty request against bare libmicrohttpd", ours / yardstick, "times", at_most=1.3)


def time_games(server, size):
    games = games_of(size)[:200]
    given, unmarked = [encoded(game) for game in games], [encoded({**game, "dead": "auto"}) for game in games]
    works = {
        "empty": ("/healthz", [None] * 500),
        "Validate": ("/v1/validate", given),
        "Score": ("/v1/score", given),
        "Score with detection": ("/v1/score", unmarked[:50]),
    }
    if size == 19:
        works.update(
            {f"Score as {name.upper()}": (f"/v1/score?format={name}", given[:50]) for name in ("sgf", "svg")}
        )
    figures = dict(zip(works, medians(*((server.process, server.port, *work) for work in works.values()))))
    for name in list(works)[1:]:
        row(f"{name}, {size}x{size}", figures[name], "µs")
    for name, most in (("Validate", 3), ("Score", 5)) if size == 19 else ():
        ratio = figures[name] / figures["empty"]
        row(f"{name}, 19x19, against an empty request", ratio, "times", at_most=most)


def time_growth(server, games):
    for count in (1000, 10000):
        body = encoded({"moves": games_of("long")[0]["moves"][:count]})
        row(
            f"Validate {count:,} moves",
            *medians((server.process, server.port, "/v1/validate", [body] * 10)),
            "µs",
        )
    for count in (100, 1000):
        body = encoded({"games": (games * count)[:count]})
        [figure] = medians((server.process, server.port, "/v1/batch/score", [body]))
        row(f"Score a batch of {count:,}", figure / count, "µs a game")
    body = encoded({"games": (games * 1000)[:1000]})
    started, cpu_before = time.perf_counter(), cpu_seconds(server.process)
    server.post("/v1/batch/score?dead=auto", body, check=False)
    row(
        f"Cores that one batch keeps busy, of {os.cpu_count()}",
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
        row(f"wrk -c{connections}, empty requests", statistics.median(figures), "requests/s")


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
        "Score while the compute pool is saturated, p99",
        statistics.quantiles(waits, n=100)[98] * 1e3,
        "ms",
        at_most=10,
    )


def main():
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as stack:
        server = Server(Path(name) / "data")
        stack.callback(server.kill)
        time_empty_request(server)
        for size in (9, 19, 25):
            time_games(server, size)
        games = games_of(19)[:200]
        time_growth(server, games)
        time_under_overload(server, Path(name), games)
        time_throughput(server)


if __name__ == "__main__":
    main()
