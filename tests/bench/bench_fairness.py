"""One caller's game, while another does all the harm that it can from a process of its own, on loopback."""
import collections
import contextlib
import http.client
import json
import multiprocessing
import os
import random
import socket
import statistics
import tempfile
import threading
import time
from pathlib import Path

from games import send_move
from harness import Server
from sockets import allow_most_open_files, bearer, head
from stored import new_key
from table import row
from traffic import cpu_seconds, hard_game, resident_megabytes, walled_game

SECONDS, MOVES_A_SECOND = 10, 200
HARD_BATCH = json.dumps({"games": [hard_game()] * 100}).encode()
ILLEGAL_GAME = json.dumps({"moves": "A1 " * 10000, "on_illegal": "continue"}).encode()
WORDY_BATCH = json.dumps({"games": [{"moves": "A1 " * 100, "on_illegal": "continue"}] * 1000}).encode()


def legal_moves(seed):
    return walled_game(random.Random(seed))["moves"][:-2]


class Attack:
    """Each kind of harm is bounded in count, and all of it ends with the process."""

    def __init__(self, server):
        self.server, self.key, self.sockets = server, new_key(server, "client"), []
        self.game = server.post("/v1/games", {}, key=self.key, check=False).json

    def send(self, target, body, secret, *headers, method="POST", length=None):
        connection = self.server.connect()
        self.sockets.append(connection)
        headers += (bearer(secret), f"Content-Length: {length or len(body)}")
        with contextlib.suppress(ConnectionError):
            connection.sendall(head(target, *headers, method=method) + body)
        return connection

    def until_refused(self, most, *request, **options):
        """Reads no more of each reply than its status."""
        for count in range(most):
            if self.send(*request, **options).recv(12, socket.MSG_WAITALL) != b"HTTP/1.1 200":
                return count
        return most

    def repeat(self, threads, times, action):
        def run():
            for number in range(times):
                with contextlib.suppress(OSError, http.client.HTTPException):
                    action(number)

        for _ in range(threads):
            threading.Thread(target=run, daemon=True).start()

    def abandon_upload(self, _):
        self.send("/v1/validate", bytes(1 << 20), self.key, length=8 << 20).close()
        time.sleep(0.05)

    def wake_streams(self, number):
        send_move(self.server, self.game, number + 1, legal_moves(0)[number])
        time.sleep(0.2)

    def start(self):
        """Returns how many streams it holds."""
        server, key = self.server, self.key
        events = f"/v1/games/{self.game['id']}/events?after=1"
        spectator = self.game["tokens"]["spectator"]
        streams = self.until_refused(20000, events, b"", spectator, "Accept: text/event-stream", method="GET")
        self.until_refused(8, "/v1/batch/validate", WORDY_BATCH, key)
        for _ in range(300):
            self.send("/v1/batch/score", HARD_BATCH, key)
        self.repeat(8, 15, lambda _: server.post("/v1/rulings", ILLEGAL_GAME, key=key, check=False))
        self.repeat(32, 10000, lambda _: server.post("/v1/validate", ILLEGAL_GAME, check=False))
        self.repeat(8, 10000, lambda _: server.get("/v1/rulings", key=key, check=False))
        self.repeat(1, 1000, self.abandon_upload)
        self.repeat(1, 200, self.wake_streams)
        return streams


def attack(server, pipe):
    os.nice(5)  # a real one has its own machine
    server.forget_connections()
    harm = Attack(server)
    pipe.send(harm.start())
    pipe.poll(3 * SECONDS)
    os._exit(0)


@contextlib.contextmanager
def under_attack(server):
    ours, theirs = multiprocessing.Pipe()
    attacker = multiprocessing.get_context("fork").Process(target=attack, args=(server, theirs))
    attacker.start()
    theirs.close()
    try:
        yield ours.recv()
    finally:
        attacker.kill()
        attacker.join()


def play(server, key):
    """The milliseconds that each move took, and each of the few rulings that need a compute thread."""
    waits, deadline = collections.defaultdict(list), time.monotonic() + SECONDS

    def timed(kind, status, call, *arguments, **options):
        started = time.perf_counter()
        reply = call(*arguments, **options)
        waits[kind].append((time.perf_counter() - started) * 1e3)
        assert reply.status == status, reply
        time.sleep(max(0, 1 / MOVES_A_SECOND - waits[kind][-1] / 1e3))

    while time.monotonic() < deadline:
        game, moves = server.post("/v1/games", {}, key=key, check=False).json, legal_moves(len(waits["move"]))
        for number, move in enumerate(moves[:50], 1):
            timed("move", 200, send_move, server, game, number, move)
        body = {"moves": [*moves, "pass", "pass"]}
        timed("ruling", 201, server.post, "/v1/rulings", body, key=key, check=False)
    return waits["move"], waits["ruling"]


def percentile(waits, rank):
    return statistics.quantiles(waits, n=100)[rank - 1]


def main():
    allow_most_open_files()
    with tempfile.TemporaryDirectory(dir="build") as folder, contextlib.ExitStack() as stack:
        server = Server(Path(folder) / "data", "--quiet")
        stack.callback(server.kill)
        key = new_key(server, "client")
        row("A stored move, alone on the server, p99", percentile(play(server, key)[0], 99), "ms")
        with under_attack(server) as streams:
            moves, rulings = play(server, key)
            memory = resident_megabytes(server.process)
        row("A stored move beside a hostile caller, median", percentile(moves, 50), "ms")
        row("  99th percentile", percentile(moves, 99), "ms", at_most=20)
        row("  a ruling with detection, median", statistics.median(rulings), "ms")
        row("  the streams that the hostile caller got", streams, "streams")
        row("  the server's memory", memory, "MB")
        time.sleep(1)
        cpu = cpu_seconds(server.process)
        time.sleep(2)
        busy = (cpu_seconds(server.process) - cpu) / 2
        row("  its CPU from a second after that caller left", 100 * busy, "% of a core")


if __name__ == "__main__":
    main()
