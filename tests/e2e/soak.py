"""soak.py SECONDS RATE: mixed good and bad traffic against one server, at RATE requests a second.

Fails on a 5xx other than `busy`, a feed that skips or repeats, a flag that does not fall, memory or open
files that do not level off, or a WAL past its bound.
"""
import collections
import concurrent.futures
import json
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from games import Watcher, mover
from harness import Server, wait_until
from sockets import head
from test_scoring import SGF
from traffic import resident_megabytes, slip, time_control, walled_game

CLIENTS, RUSHING_CLIENTS = 4, 48
SAMPLES = 20
GAME_MEBIBYTES = 1  # the open games pass this early on
MOST_GROWTH_MEGABYTES = 2  # from the third quarter of the run to the last
MOST_WAL_MEGABYTES = 140  # the writer forces a reset at 128 MiB


class Client:
    def __init__(self, server, seed, rate):
        self.server, self.chance = server, random.Random(seed)
        self.key = server.post("/v1/keys", {"role": "client"}, key=server.admin_key)["key"]
        self.open_games, self.unflagged = [], set()
        self.cursor, self.versions = 0, collections.Counter()
        self.pause, self.due = 1 / rate, time.monotonic()
        self.outcomes = collections.Counter()

    def call(self, method, target, body=None, key=None):
        self.due = max(self.due + self.pause, time.monotonic())  # making up for a stall would raise the rate
        time.sleep(max(0, self.due - time.monotonic()))
        reply = self.server.request(method, target, body, key=key or self.key, check=False)
        self.outcomes[reply.status] += 1
        assert reply.status < 500 or reply["code"] == "busy", (target, body, reply)
        return reply

    def game(self):
        return walled_game(self.chance, self.chance.choice([9, 9, 13, 19]))

    def score(self):
        target = self.chance.choice(
            ["validate", "score?dead=", "score", "score?format=svg", "adjudicate", "estimate"]
        )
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

    def report(self):
        ruling = self.call("POST", "/v1/rulings", slip(self.chance))
        assert self.call("GET", f"/v1/rulings/{ruling['id']}", key=ruling["token"]).status == 200
        self.call("GET", "/v1/rulings?reference_prefix=soak/r1/&player_name=player&limit=20")

    def start(self, seconds, **fields):
        return self.call("POST", "/v1/games", {"time_control": time_control(self.chance, seconds), **fields})

    def act(self, game, seat, route, body=None):
        reply = self.call("POST", f"/v1/games/{game['id']}/{route}", body, game["tokens"].get(seat))
        assert reply.status == 200, reply
        return reply

    def play(self):
        game = self.start(600, size=9, estimates=True)
        path = f"/v1/games/{game['id']}"
        ticket = self.act(game, "spectator", "tickets")["ticket"]
        with Watcher(self.server, f"{path}/events?ticket={ticket}") as watcher:
            for number, move in enumerate(walled_game(self.chance, 9)["moves"][:10], 1):
                self.act(game, mover(number), "moves", {"move": move, "move_number": number})
            self.act(game, "host", "tokens", {"seat": "spectator"})
            assert len(list(watcher)) <= 11, "the stream ends with its token"
        assert self.call("GET", f"{path}/estimate", key=game["tokens"]["black"]).status == 200
        self.act(game, "host", "pause")
        self.act(game, "white", "resign")

    def leave_open(self):
        """And look at another such game, which has probably been dropped from memory."""
        game = self.start(86400, moves=self.game()["moves"][:-2])
        self.act(game, "black", "moves", {"move": "pass", "move_number": len(game["moves"]) + 1})
        self.open_games.append(game["id"])
        assert self.call("GET", f"/v1/games/{self.chance.choice(self.open_games)}")["phase"] == "playing"

    def abandon(self):
        """In play, or in marking."""
        if self.chance.random() < 0.5:
            self.start(600, **self.game(), marking_time=0.2)
            return
        game = self.start(0.2, size=9)
        self.unflagged.add(game["id"])
        self.act(game, "black", "moves", {"move": "E5", "move_number": 1})

    def take_item(self, item):
        assert item["cursor"] > self.cursor
        self.cursor = item["cursor"]
        if item["type"] != "ruling":
            self.versions[item["game"]] += 1
            assert item["version"] == self.versions[item["game"]], item
        elif item["outcome"]["reason"] == "time":
            self.unflagged.remove(item["game"])

    def read_feed(self):
        items = self.call("GET", f"/v1/events?after={self.cursor}")["items"]
        if items and self.chance.random() < 0.5:
            with Watcher(self.server, f"/v1/events?after={self.cursor}", self.key) as watcher:
                assert [next(watcher)["cursor"] for _ in items] == [item["cursor"] for item in items]
        for item in items:
            self.take_item(item)
        self.call("GET", "/v1/games?order=newest&needs_referee=false&limit=20")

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
        habits = {self.score: 30, self.batch: 1, self.rule: 4, self.report: 3, self.garble: 20}
        habits |= {self.hang_up: 5, self.play: 2, self.leave_open: 15, self.abandon: 4, self.read_feed: 2}
        while time.monotonic() < until:
            self.chance.choices(list(habits), list(habits.values()))[0]()
        wait_until(lambda: self.read_feed() or not self.unflagged)
        return self.outcomes


def rush(server):
    """Threads and database connections start as they are needed. A stall late in the run would start more,
    which would look like a leak."""
    with concurrent.futures.ThreadPoolExecutor(RUSHING_CLIENTS) as threads:
        clients = [Client(server, -seed, 1000) for seed in range(RUSHING_CLIENTS)]
        list(threads.map(lambda client: client.run(time.monotonic() + 10), clients))


def sample(server):
    wal = sum(file.stat().st_size for file in server.data.glob("*-wal")) / 1e6
    figures = resident_megabytes(server.process), wal, len(os.listdir(f"/proc/{server.process.pid}/fd"))
    print("memory {:.1f} MB, WAL {:.1f} MB, {} open files".format(*figures), flush=True)
    return figures


def main(seconds, rate):
    with tempfile.TemporaryDirectory() as folder, concurrent.futures.ThreadPoolExecutor(CLIENTS) as threads:
        server = Server(Path(folder) / "data", "--game-memory", GAME_MEBIBYTES)
        try:
            rush(server)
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
    third, last = memory[half : half + half // 2], memory[half + half // 2 :]
    growth = statistics.median(last) - statistics.median(third)
    assert growth <= MOST_GROWTH_MEGABYTES, f"memory has not levelled off: it grew by {growth:.1f} MB"
    assert max(files[half:]) <= 1.5 * max(files[:half]), "open files keep growing"
    assert max(wal) <= MOST_WAL_MEGABYTES, "the WAL has outgrown its bound"


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
