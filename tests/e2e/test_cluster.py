"""Several processes on one PostgreSQL database. `make test-postgresql` runs these."""
import contextlib
import http.client
import json
import os
import shutil
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from games import Game, Watcher, mover, quiet_move
from harness import PATIENCE, POSTGRESQL, ROOT, database_flags, shinpan, wait_until
from postgresql import Postgresql
from stored import RESIGNED, appeal, assert_verifies, export, id_of, new_key, read, rule, run_sql

pytestmark = pytest.mark.skipif(not POSTGRESQL, reason="needs PostgreSQL")


@pytest.fixture
def pair(start_server, tmp_path):
    """Two servers that start at the same moment on an empty database."""
    database_flags(tmp_path / "data")
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda _: start_server(), range(2)))


@pytest.fixture
def database():
    """A server that the test may crash."""
    with Postgresql() as own:
        yield own


def on_both(pair, send, times=8):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(lambda number: send(pair[number % 2], number), range(times)))


def test_processes_share_one_chain_and_one_of_each_race_wins(pair):
    key = pair[0].admin_key
    assert (
        len(pair[1].get("/v1/keys", key=key)["items"])
        == len(pair[1].get("/.well-known/jwks.json")["keys"])
        == 1
    )
    rulings = on_both(pair, lambda server, _: rule(server), 20)
    assert sorted(ruling["sequence"] for ruling in rulings) == list(range(1, 21))
    assert (
        sorted(reply.status for reply in on_both(pair, lambda server, _: appeal(server, rulings[0])))
        == [201] + [409] * 7
    )
    retries = on_both(
        pair,
        lambda server, _: server.post("/v1/rulings", RESIGNED, key=key, headers={"Idempotency-Key": "k"}),
    )
    assert {(reply.status, reply.body) for reply in retries} == {(201, retries[0].body)}
    game = Game(pair[0], size=9)
    moves = on_both(
        pair,
        lambda server, number: server.post(
            f"{game.path}/moves", {"move": f"A{number + 1}", "move_number": 1}, key=game.tokens["black"]
        ),
    )
    assert sorted(reply.status for reply in moves) == [200] + [409] * 7
    assert "Verified 22 rulings" in assert_verifies(*pair[0].store_flags)


def test_a_revocation_holds_on_every_process(pair):
    key = new_key(pair[0], "auditor")
    assert pair[1].get("/v1/log", key=key).status == 200
    pair[0].delete(f"/v1/keys/{id_of(key)}", key=pair[0].admin_key)
    assert pair[1].get("/v1/log", key=key).status == 401


def test_a_replica_with_its_own_folder_needs_the_key_files(start_server, tmp_path):
    first, own = start_server(), tmp_path / "own"
    flags = first.store_flags[2:]
    refused = shinpan("serve", "--data", own, *flags, "--port", 0)
    assert (refused.returncode, "signing.key is missing" in refused.stderr) == (3, True)
    second = start_server(*flags, data=shutil.copytree(first.data, own))
    assert shinpan("keys", "rotate", *first.store_flags).returncode == 0
    assert (
        second.get("/readyz").status
        == second.post("/v1/rulings", RESIGNED, key=first.admin_key).status
        == 503
    )
    shutil.copy(first.data / "signing.key", own)
    rule(second)
    assert_verifies("--data", tmp_path / "none", *flags)


def test_a_watcher_hears_another_process_and_catches_up_after_a_lost_listener(pair):
    game = Game(pair[0], size=9)
    with Watcher(pair[1], f"{game.path}/events", game.tokens["spectator"]) as watcher:
        assert next(watcher)["version"] == 1
        game.play("E5")
        assert next(watcher)["version"] == 2
        assert (
            run_sql(
                pair[0],
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND query IN ('LISTEN shinpan', 'SELECT')",
            )
            == ""
        )
        game.play("C3")
        assert next(watcher)["version"] == 3


def test_a_database_restart_gives_503_and_then_passes(database, start_server):
    server = start_server("--database", database.url)
    first = read(server, rule(server)).json
    database.crash()
    assert (
        server.get("/readyz").status
        == server.post("/v1/rulings", RESIGNED, key=server.admin_key).status
        == 503
    )
    assert server.get("/healthz").status == 200
    database.start()
    assert (server.get("/readyz").status, read(server, first).json, rule(server)["sequence"]) == (
        200,
        first,
        2,
    )


def test_a_password_is_never_printed(tmp_path):
    for url in (
        "postgresql://me:hunter2@[::1/db",
        f"postgresql://me:hunter2@/db?host={tmp_path}",
        "mysql://me:hunter2@/db",
    ):
        done = shinpan("serve", "--data", tmp_path, "--database", url)
        assert done.returncode in (2, 3) and "hunter2" not in done.stderr


def test_a_sqlite_folder_moves_with_its_keys_tokens_and_retries(start_server, tmp_path):
    old = start_server("--database", "")
    client, retry = new_key(old, "client"), {"Idempotency-Key": "k"}
    file = "(;SZ[9]PB[René]RE[B+R];B[ee])"
    first = old.post("/v1/rulings", file, key=client, headers=retry)
    correction, game = appeal(old, first), Game(old, client, size=9, players={"white": {"name": "René"}})
    game.play("E5")
    log, flags = export(old), database_flags(old.data)
    assert "another server" in shinpan("migrate", "--data", old.data, *flags).stderr
    old.stop()
    assert "shinpan migrate" in shinpan("serve", "--data", old.data, *flags).stderr
    assert shinpan("migrate", "--data", old.data, *flags).returncode == 0
    assert "has moved to PostgreSQL" in shinpan("serve", "--data", old.data).stderr
    new = game.server = start_server()
    assert export(new) == log and read(new, first, client)["current"] == correction["id"]
    assert new.post("/v1/rulings", file, key=client, headers=retry).body == first.body
    assert new.get(f"/v1/rulings/{first['id']}/original", key=client).text == file
    game.do("white", "resign")
    assert len(new.get("/v1/rulings?player=Ren%C3%A9", key=client)["items"]) == 3
    assert "Verified 3 rulings" in assert_verifies(*new.store_flags)
    other = start_server("--database", "", data=tmp_path / "other")
    other.stop()
    assert "already holds a store" in shinpan("migrate", "--data", other.data, *flags).stderr
    rule(start_server("--database", "", data=other.data))


class Proxy:
    """nginx with docker/nginx.conf, moved to a Unix socket and to these servers."""

    def __init__(self, folder, servers):
        self.path = str(folder / "proxy")
        text = (ROOT / "docker" / "nginx.conf").read_text().replace("listen 8080", f"listen unix:{self.path}")
        for number, server in enumerate(servers, 1):
            text = text.replace(f"shinpan-{number}:8080", f"127.0.0.1:{server.port}")
        paths = "".join(
            f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(text.replace("http {", "http {" + paths))
        self.process = subprocess.Popen(
            [
                shutil.which("nginx") or "/usr/sbin/nginx",
                "-e",
                folder / "nginx.log",
                "-c",
                folder / "nginx.conf",
                "-g",
                f"daemon off; master_process off; pid {folder}/nginx.pid;",
            ]
        )
        wait_until(lambda: os.path.exists(self.path))

    def open(self):
        connection = http.client.HTTPConnection("proxy")
        connection.sock = socket.socket(socket.AF_UNIX)
        connection.sock.settimeout(PATIENCE)
        connection.sock.connect(self.path)
        return connection

    def close(self):
        self.process.terminate()
        self.process.wait()


def persist(attempt):
    """Repeats `attempt`, as an app on a bad network does, until it gives something."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError, http.client.HTTPException):
            if result := attempt():
                return result
        time.sleep(0.25)
    raise AssertionError("the cluster never recovered")


class Table:
    """One game with its players and a spectator."""

    MOVES = [quiet_move(number) for number in range(1, 13)]

    def __init__(self, proxy, key, number):
        self.proxy, self.setbacks = proxy, 0
        self.state = self.post("/v1/games", {"reference": "cluster"}, key, f"game {number}")
        self.path, self.tokens, self.seen = f"/v1/games/{self.state['id']}", self.state["tokens"], []

    def post(self, path, body, key, retry_key):
        def attempt():
            self.setbacks += 1
            with contextlib.closing(self.proxy.open()) as connection:
                connection.request(
                    "POST",
                    path,
                    json.dumps(body),
                    {"Authorization": f"Bearer {key}", "Idempotency-Key": retry_key},
                )
                reply = connection.getresponse()
                text = reply.read()
            assert reply.status in (200, 201, 502, 503), text
            return reply.status < 300 and json.loads(text)

        self.setbacks -= 1
        return persist(attempt)

    def play(self, on_move):
        for number, move in enumerate(self.MOVES, 1):
            self.post(
                f"{self.path}/moves",
                {"move": move, "move_number": number},
                self.tokens[mover(number)],
                str(number),
            )
            on_move()
        self.state = self.post(f"{self.path}/resign", {}, self.tokens["black"], "resign")

    def watch(self):
        def attempt():
            last = self.seen[-1]["version"] if self.seen else None
            with Watcher(self.proxy, f"{self.path}/events", self.tokens["spectator"], last) as watcher:
                for event in watcher if watcher.status == 200 else ():
                    self.seen.append(event)
                    if event["type"] == "finished":
                        return True

        persist(attempt)


def test_200_games_outlive_a_killed_process_and_a_database_restart(database, start_server, tmp_path_factory):
    servers = [start_server("--database", database.url, "--quiet", "--address-rate", 0) for _ in range(2)]
    key, played = servers[0].admin_key, threading.Semaphore(0)

    def after_moves(count):
        assert all(played.acquire(timeout=PATIENCE) for _ in range(count))

    with contextlib.closing(Proxy(tmp_path_factory.mktemp("proxy"), servers)) as proxy, ThreadPoolExecutor(
        400
    ) as pool:
        tables = list(pool.map(lambda number: Table(proxy, key, number), range(200)))
        work = [pool.submit(table.watch) for table in tables]
        wait_until(lambda: all(table.seen for table in tables))
        work += [pool.submit(table.play, played.release) for table in tables]
        after_moves(500)
        database.crash()
        database.start()
        after_moves(700)
        servers[0].kill()
        for job in work:
            job.result()

    survivor = servers[1]
    assert sum(table.setbacks for table in tables) > 0, "the faults came too late to matter"
    for table in tables:
        assert [move for _, move in survivor.get(table.path, key=key, check=False)["moves"]] == Table.MOVES
        history = survivor.get(f"{table.path}/events", key=key, check=False)["items"]
        assert len(table.seen) == len(history) and all(
            seen.items() >= kept.items() for seen, kept in zip(table.seen, history)
        )
    assert sorted(export(survivor)) == sorted(table.state["ruling"]["receipt"] for table in tables)
    assert "Verified 200 rulings" in assert_verifies(*survivor.store_flags)
