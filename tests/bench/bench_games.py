"""Stored games under load, on loopback. With SHINPAN_TEST_DATABASE set, they are kept in PostgreSQL."""
import contextlib
import itertools
import json
import random
import re
import resource
import select
import socket
import sqlite3
import statistics
import tempfile
import time
import uuid
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from games import COLUMNS, Game, moment, mover
from harness import POSTGRESQL, Server
from sockets import allow_most_open_files, bearer, head
from table import row
from traffic import cpu_seconds, resident_megabytes, walled_game

GAMES, WATCHERS, LONG_GAME, WANTED_RATE = 1000, 10000, 304, 5000
CLOCKS, FLAGS = 50000, 1000
TIMED = {"time_control": {"system": "byoyomi", "main": 3600, "period": 30, "periods": 5}}
CONTENT_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
EVENT_ID = re.compile(rb"\nid: (\d+)\n")


def random_moves(server):
    """A legal 19x19 game, captures and all. Few of the workload's games are long enough."""
    chance, game = random.Random(1), Game(server)
    for _ in range(LONG_GAME):
        position = game.state["position"]
        empty = {
            f"{COLUMNS[x]}{19 - y}"
            for y, line in enumerate(position["board"])
            for x, point in enumerate(line)
            if point == "."
        }
        game.play(chance.choice(sorted(empty - set(position["forbidden"]))))
    return [point for _, point in game.state["moves"]]


def open_stream(server, game, after):
    stream = server.connect()
    headers = "Accept: text/event-stream", bearer(game["tokens"]["spectator"])
    stream.sendall(head(f"/v1/games/{game['id']}/events?after={after}", *headers, method="GET"))
    assert stream.recv(4096).startswith(b"HTTP/1.1 200")
    return stream


class Player:
    """Plays both seats of one game over one connection."""

    def __init__(self, server, game, is_keyed):
        self.game, self.is_keyed = game, is_keyed
        self.socket = server.connect()
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(None)
        self.played, self.sent_at, self.reply = 0, {}, b""

    def send(self, moves):
        number = self.played + 1
        body = json.dumps({"move": moves[number - 1], "move_number": number})
        retry = f"Idempotency-Key: {uuid.uuid4()}\r\n" if self.is_keyed else ""
        self.sent_at[number] = time.perf_counter()
        self.socket.sendall(
            f"POST /v1/games/{self.game['id']}/moves HTTP/1.1\r\nHost: bench\r\n{retry}Authorization: Bearer "
            f"{self.game['tokens'][mover(number)]}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )

    def receive(self):
        """Whether the whole reply has come."""
        received = self.socket.recv(65536)
        assert received, "the server closed a connection"
        self.reply += received
        lines, found, body = self.reply.partition(b"\r\n\r\n")
        if not found or len(body) < int(CONTENT_LENGTH.search(lines)[1]):
            return False
        assert lines.startswith(b"HTTP/1.1 200"), self.reply
        self.played, self.reply = self.played + 1, b""
        return True


def new_players(server, count, fields=None, is_keyed=False):
    """They connect last, since the server closes a connection that sends nothing."""
    with ThreadPoolExecutor(16) as pool:
        key = server.admin_key
        bodies = [fields or {}] * count
        games = list(pool.map(lambda body: server.post("/v1/games", body, key=key, check=False).json, bodies))
    return [Player(server, game, is_keyed) for game in games]


def play(server, players, moves, until, rate=None, streams=()):
    """Takes every game to move `until`. Returns moves a second, CPU µs a move, and each event's delay."""
    by_socket = {player.socket.fileno(): player for player in players}
    watched = {stream.fileno(): (stream, player) for stream, player in zip(streams, players)}
    waiting, delays = deque(players), []
    total, sent, done = sum(until - player.played for player in players), 0, 0
    cpu, start = cpu_seconds(server.process), time.perf_counter()
    with select.epoll() as poll:
        for descriptor in [*by_socket, *watched]:
            poll.register(descriptor, select.EPOLLIN)
        while done < total or (streams and len(delays) < total):
            assert time.perf_counter() - start < 120, "the games have stalled"
            while waiting and (not rate or sent < rate * (time.perf_counter() - start)):
                waiting.popleft().send(moves)
                sent += 1
            for descriptor, _ in poll.poll(0.001 if rate else 1):
                if descriptor in watched:
                    stream, player = watched[descriptor]
                    delays += [
                        time.perf_counter() - player.sent_at[int(version) - 1]
                        for version in EVENT_ID.findall(stream.recv(65536))
                    ]
                elif (player := by_socket[descriptor]).receive():
                    done += 1
                    waiting.extend([player] * (player.played < until))
    return (
        total / (time.perf_counter() - start),
        (cpu_seconds(server.process) - cpu) / total * 1e6,
        sorted(delays),
    )


def commits_a_second(folder, size):
    """The most that a commit for each request allows: one insert of so many bytes, and no HTTP or Go."""
    with contextlib.closing(sqlite3.connect(folder / "baseline.db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (body)")
        start, commits = time.perf_counter(), 0
        while time.perf_counter() - start < 2:
            database.execute("INSERT INTO t VALUES (?)", [bytes(size)])
            commits += 1
        return commits / (time.perf_counter() - start)


def measure_long_games(server, moves):
    players = new_players(server, 200)
    early = play(server, players, moves, 8)[1]
    play(server, players, moves, LONG_GAME - 8)
    late = play(server, players, moves, LONG_GAME)[1]
    row("A stored move, numbers 1 to 8: CPU", early, "µs")
    row(f"A stored move, numbers {LONG_GAME - 7} to {LONG_GAME}: CPU", late, "µs")
    row("  against the early moves", late / early, "times", at_most=2)


def measure_many_games(server, moves, folder):
    players = new_players(server, GAMES)
    rate, cpu, _ = play(server, players, moves, 40)
    baseline = commits_a_second(folder, 40)
    row(
        f"Durable moves in {GAMES} games at once",
        rate,
        "a second",
        at_least=min(WANTED_RATE, round(5 * baseline)),
    )
    row("  the server's CPU for each", cpu, "µs")
    row("  baseline: SQLite alone, with a commit for each move", baseline, "a second")

    streams = [open_stream(server, player.game, player.played + 1) for player in players]
    rate, cpu, delays = play(server, players, moves, 60, min(WANTED_RATE, rate) / 2, streams)
    row("Moves at a paced rate, with a watcher for each game", rate, "a second")
    row("  the server's CPU for each, with its event", cpu, "µs")
    row("  from sending a move to its watcher, median", delays[len(delays) // 2] * 1000, "ms")
    row("  99th percentile", delays[len(delays) * 99 // 100] * 1000, "ms", at_most=20)
    return [player.game | {"version": player.played + 1} for player in players]


def measure_idle_watchers(server, games, count):
    streams = [open_stream(server, games[i % GAMES], games[i % GAMES]["version"]) for i in range(count)]
    seconds = 20  # one round of heartbeats
    cpu = cpu_seconds(server.process)
    time.sleep(seconds)
    memory, busy = resident_megabytes(server.process), (cpu_seconds(server.process) - cpu) / seconds
    row(f"The whole server after that, with {len(streams)} idle watchers", memory, "MB", at_most=300)
    row("  its CPU, heartbeats included", 100 * busy, "% of a core")


def measure_timed_moves(server, moves):
    """In turns, so that the disk and any other load treat both alike."""
    kinds = [new_players(server, 400), new_players(server, 400, TIMED)]
    rounds = [[play(server, players, moves, until)[:2] for players in kinds] for until in range(10, 101, 10)]
    rate, cpu = (statistics.median(timed[i] / plain[i] for plain, timed in rounds) for i in range(2))
    row("Durable moves with clocks, against those without: rate", rate, "times", at_least=0.85)
    row("  the server's CPU for each", cpu, "times", at_most=1.15)


def measure_flags(server, moves):
    """Each delay is from the deadline in the move's event to the time in the signed ruling."""
    players = new_players(server, FLAGS, {"time_control": {"system": "absolute", "main": 3}})
    play(server, players, moves, 1)
    key, deadlines = server.admin_key, {}
    time.sleep(5)
    delays, page = [], {"next": 0}
    while (page := server.get(f"/v1/events?after={page['next']}", key=key, check=False).json)["items"]:
        for item in page["items"]:
            if item["type"] == "moved":
                deadlines[item["game"]] = moment(item["clock"]["deadline"]).timestamp()
            elif item["type"] == "ruling":
                delays.append(moment(item["at"]).timestamp() - deadlines[item["game"]])
    assert len(delays) == FLAGS, f"{len(delays)} flags were ruled"
    spread = max(deadlines.values()) - min(deadlines.values())
    row(f"{FLAGS} flags that fall within {spread:.2f} s: longest wait", max(delays), "s", at_most=2)


def measure_running_clocks(server, moves):
    for _ in range(CLOCKS // GAMES):
        play(server, new_players(server, GAMES, TIMED), moves, 1)
    time.sleep(1)
    cpu, seconds = cpu_seconds(server.process), 10
    time.sleep(seconds)
    busy = (cpu_seconds(server.process) - cpu) / seconds
    row(f"{CLOCKS} running clocks", 100 * busy, "% of a core", at_most=1)
    row("  the whole server's memory", resident_megabytes(server.process), "MB")


def measure_disk(server, fields, work, at_most=None):
    """Whole games between named players: every move, both acceptances and the ruling on the count."""
    moves = walled_game(random.Random(1))["moves"]
    names = {"black": {"name": "Honinbo Shusaku", "id": "u17"}, "white": {"name": "Ota Yuzo", "id": "u42"}}
    players = new_players(server, 200, {**fields, "players": names}, is_keyed=True)
    play(server, players, moves, len(moves))
    for player, seat in itertools.product(players, ("black", "white")):
        path, token = f"/v1/games/{player.game['id']}", player.game["tokens"][seat]
        dead = server.get(path, key=token, check=False)["dead"]
        keyed = {"Idempotency-Key": "k"}
        last = server.post(f"{path}/accept", {"dead": dead}, key=token, headers=keyed, check=False)
    assert last["outcome"]["reason"] == "count"
    server.stop()
    size = (server.data / "shinpan.db").stat().st_size / len(players) / 1000
    row(work.format(len(moves)), size, "kB", at_most=at_most)


def measure_load(server, moves):
    measure_long_games(server, moves)
    games = measure_many_games(server, moves, server.data.parent)
    measure_idle_watchers(server, games, min(WATCHERS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 200))


def on_new_server(measure, *arguments):
    with tempfile.TemporaryDirectory(dir="build") as folder:
        server = Server(Path(folder) / "data", "--quiet")
        try:
            return measure(server, *arguments)
        finally:
            server.stop()


def main():
    allow_most_open_files()
    moves = on_new_server(random_moves)
    for measure in (measure_load, measure_timed_moves, measure_flags, measure_running_clocks):
        on_new_server(measure, moves)
    if not POSTGRESQL:
        on_new_server(measure_disk, {}, "Disk for a counted game of {} moves, each with a key", 20)
        on_new_server(measure_disk, TIMED, "  with clocks", 20)


if __name__ == "__main__":
    main()
