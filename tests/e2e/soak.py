"""soak.py SECONDS RATE: mixed good and bad traffic against one server, at RATE requests a second.

Fails on a 5xx other than `busy`, on memory or open files that keep growing, or on a WAL past its bound.
"""
import collections
import concurrent.futures
import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path

from harness import Server
from test_protocol import head
from test_scoring import SGF
from test_watchers import ask_to_watch
from traffic import finished_game, resident_megabytes

CLIENTS = 4
SAMPLES = 10
MOST_WAL_MEGABYTES = 140  # the writer forces a reset at 128 MiB


class Client:
    def __init__(self, server, seed, rate):
        self.server, self.key, self.chance = server, server.admin_key, random.Random(seed)
        self.pause, self.due = 1 / rate, time.monotonic()
        self.outcomes = collections.Counter()

    def call(self, method, target, body=None):
        self.due += self.pause
        time.sleep(max(0, self.due - time.monotonic()))
        reply = self.server.request(method, target, body, key=self.key, check=False)
        self.outcomes[reply.status] += 1
        assert reply.status < 500 or reply["code"] == "busy", (target, body, reply)
        return reply

    def game(self):
        return finished_game(self.chance, self.chance.choice([9, 9, 13, 19]))

    def score(self):
        target = self.chance.choice(["validate", "score?dead=", "score", "score?format=svg", "adjudicate"])
        assert self.call("POST", f"/v1/{target}", self.game()).status == 200

    def batch(self):
        assert (
            self.call("POST", "/v1/batch/score?dead=", {"games": [self.game(), SGF, {"kom": 1}] * 20}).status
            == 200
        )

    def rule(self):
        ruling = self.call("POST", "/v1/rulings", self.game())
        assert self.call("GET", f"/v1/rulings/{ruling['id']}")["receipt"] == ruling["receipt"]
        self.call("GET", "/v1/rulings?limit=20")

    def play(self):
        game = self.call("POST", "/v1/games", {"size": 9})["id"]
        with self.server.connect() as watcher:
            ask_to_watch(self.server, watcher, game)
            for number, move in enumerate(finished_game(self.chance, 9)["moves"][:10], 1):
                command = {"move": move, "move_number": number, "color": "black" if number % 2 else "white"}
                assert self.call("POST", f"/v1/games/{game}/moves", command).status == 200
        self.call("POST", f"/v1/games/{game}/resign", {"color": "white"})

    def garble(self):
        body = bytearray(self.chance.choice([json.dumps(self.game()), SGF]).encode())
        for _ in range(self.chance.randint(1, 4)):
            body[self.chance.randrange(len(body))] = self.chance.randrange(256)
        self.call(
            "POST", self.chance.choice(["/v1/score", "/v1/rulings", "/v1/games", "/v1/batch/validate"]), body
        )

    def hang_up(self):
        body = json.dumps(self.game()).encode()
        request = head("/v1/score", f"Content-Length: {self.chance.choice([len(body), 1 << 30])}") + body
        with self.server.connect() as connection:
            connection.sendall(request[: self.chance.choice([None, self.chance.randrange(len(request))])])

    def run(self, until):
        habits = {self.score: 40, self.batch: 1, self.rule: 5, self.play: 2, self.garble: 20, self.hang_up: 5}
        while time.monotonic() < until:
            self.chance.choices(list(habits), list(habits.values()))[0]()
        return self.outcomes


def sample(server):
    wal = sum(file.stat().st_size for file in server.data.glob("*-wal")) / 1e6
    figures = resident_megabytes(server.process), wal, len(os.listdir(f"/proc/{server.process.pid}/fd"))
    print("memory {:.1f} MB, WAL {:.1f} MB, {} open files".format(*figures), flush=True)
    return figures


def main(seconds, rate):
    with tempfile.TemporaryDirectory() as folder, concurrent.futures.ThreadPoolExecutor(CLIENTS) as threads:
        server = Server(Path(folder) / "data")
        try:
            until = time.monotonic() + seconds
            runs = [
                threads.submit(Client(server, seed, rate / CLIENTS).run, until) for seed in range(CLIENTS)
            ]
            samples = []
            while len(samples) < SAMPLES:
                concurrent.futures.wait(runs, seconds / SAMPLES)
                samples.append(sample(server))
            print("replies by status:", dict(sum((run.result() for run in runs), collections.Counter())))
        finally:
            server.stop()
    memory, wal, files = zip(*samples)
    half = SAMPLES // 2
    assert max(memory[half:]) <= 1.15 * max(memory[:half]), "memory keeps growing"
    assert max(files[half:]) <= 1.5 * max(files[:half]), "open files keep growing"
    assert max(wal) <= MOST_WAL_MEGABYTES, "the WAL has outgrown its bound"


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
