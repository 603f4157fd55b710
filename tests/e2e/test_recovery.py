"""No fault of the disk, the database or the operator starts a second log, or loses what was acknowledged."""
import contextlib
import json
import os
import shutil
import signal
import sqlite3
import subprocess

import pytest
from games import Game, Watcher
from harness import POSTGRESQL, database_flags, shinpan, wait_until
from stored import RESIGNED, assert_verifies, id_of, new_key, only_on_sqlite, refusal_to_start, rule

only_on_postgresql = pytest.mark.skipif(not POSTGRESQL, reason="needs PostgreSQL")


def try_to_rule(server):
    return server.post("/v1/rulings", RESIGNED, key=server.admin_key).status


def signer_of(ruling):
    return ruling["receipt"].partition(".")[0]


def wait_for_warning(server, words):
    wait_until(lambda: words in json.dumps(server.log))


def psql(server, sql):
    command = ["psql", "-qAtX", server.store_flags[-1], "-c", sql]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@only_on_sqlite
def test_an_emptied_database_does_not_start_a_second_log(start_server):
    server = start_server()
    server.stop()
    (server.data / "shinpan.db").write_bytes(b"")
    for _ in range(2):
        assert "has the key files of a store" in refusal_to_start(server)
    assert shinpan("keys", "create", "--role", "admin", *server.store_flags).returncode != 0


@only_on_postgresql
def test_the_keys_of_a_store_do_not_head_another_database(start_server, tmp_path):
    server = start_server()
    done = shinpan("serve", "--port", 0, "--data", server.data, *database_flags(tmp_path / "other"))
    assert done.returncode == 3 and "has the key files of a store" in done.stderr


@only_on_sqlite
def test_a_first_start_that_was_cut_short_goes_on(start_server):
    server = start_server()
    server.stop()
    (server.data / "shinpan.db").write_bytes(b"")
    (server.data / "being-set-up").touch()
    rule(start_server())
    assert not (server.data / "being-set-up").exists()


@pytest.fixture
def overtaken_backup(start_server, tmp_path):
    """A stopped server that went on after its backup: to a revocation, and ruling 2."""
    server = start_server()
    key = new_key(server, "referee")
    rule(server)
    assert shinpan("backup", *server.store_flags, tmp_path / "backup").returncode == 0
    server.delete(f"/v1/keys/{id_of(key)}", key=server.admin_key)
    lost = rule(server)
    server.stop()
    return server, tmp_path / "backup", key, lost


@only_on_sqlite
def test_a_served_backup_gets_a_new_key_and_names_the_keys_that_work(start_server, overtaken_backup):
    _, backup, key, lost = overtaken_backup
    restored = start_server(data=backup)
    wait_for_warning(restored, f"shinpan keys revoke {id_of(key)}")
    again = rule(restored)
    assert again["sequence"] == lost["sequence"] and signer_of(again) != signer_of(lost)
    restored.stop()
    assert signer_of(rule(start_server(data=backup))) == signer_of(again)
    assert "Verified 3 rulings" in assert_verifies("--data", backup)


@only_on_sqlite
def test_a_cursor_that_a_restore_lost_is_refused_however_the_store_grows(start_server, overtaken_backup):
    original = start_server()
    kept, lost = (item["cursor"] for item in original.get("/v1/events", key=original.admin_key)["items"])
    restored = start_server(data=overtaken_backup[1])
    later = [rule(restored)["id"] for _ in range(3)]
    assert restored.get(f"/v1/events?after={lost}", key=original.admin_key)["code"] == "stale"
    page = restored.get(f"/v1/events?after={kept}", key=original.admin_key)
    assert [item["ruling"] for item in page["items"]] == later
    assert restored.get(f"/v1/events?after={page['next']}", key=original.admin_key)["items"] == []


@only_on_sqlite
def test_a_database_that_is_put_back_alone_keeps_its_revocations(start_server, overtaken_backup):
    server, backup, key, lost = overtaken_backup
    shutil.copy(backup / "shinpan.db", server.data)
    restored = start_server()
    wait_for_warning(restored, "revoked again")
    assert restored.get("/v1/rulings", key=key).status == 401
    assert signer_of(rule(restored)) != signer_of(lost)


@only_on_postgresql
def test_a_database_that_loses_rulings_signs_again_only_under_a_new_key(start_server):
    server = start_server()
    rule(server)
    lost = rule(server)
    psql(server, "SET session_replication_role = replica; DELETE FROM ruling WHERE sequence = 2")
    psql(server, "DELETE FROM ruling_summary WHERE number = 2; DELETE FROM feed WHERE number = 2")
    assert (try_to_rule(server), server.get("/readyz").status) == (503, 503)
    assert "keys rotate" in refusal_to_start(server)
    assert shinpan("keys", "rotate", *server.store_flags).returncode == 0
    assert server.get("/readyz").status == 200
    again = rule(server)
    assert again["sequence"] == lost["sequence"] and signer_of(again) != signer_of(lost)


@only_on_sqlite
def test_a_damaged_index_is_found_by_verify_backup_and_the_start(start_server, tmp_path):
    server = start_server()
    rule(server, reference="round 1")
    server.stop()
    path = server.data / "shinpan.db"
    with contextlib.closing(sqlite3.connect(path)) as database:
        (size,) = database.execute("PRAGMA page_size").fetchone()
        (page,) = database.execute(
            "SELECT rootpage FROM sqlite_schema WHERE type = 'index' AND tbl_name = 'game'"
        ).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    flags = server.store_flags
    for done in shinpan("verify", *flags), shinpan("backup", *flags, tmp_path / "b"):
        assert done.returncode != 0 and "is damaged" in done.stderr
    assert "is damaged" in refusal_to_start(server)


@only_on_sqlite
@pytest.mark.parametrize("pattern", ["*", "shinpan.db", "shinpan.db-wal"])
def test_nothing_is_acknowledged_once_the_files_are_gone(start_server, pattern):
    server = start_server()
    key = server.admin_key
    rule(server)
    for path in server.data.glob(pattern):
        path.unlink()
    for _ in range(2):
        assert server.post("/v1/rulings", RESIGNED, key=key).status == 503
    assert server.get("/readyz").status == 503


@contextlib.contextmanager
def frozen(server, last_query):
    """Stops the backend of `server` whose last statement was this."""
    find = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() "
    find += f"AND query ~ '^({last_query})$'"
    wait_until(lambda: psql(server, find))
    (backend,) = map(int, psql(server, find))
    os.kill(backend, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(backend, signal.SIGCONT)


@only_on_postgresql
def test_a_frozen_writer_is_given_up(start_server):
    server = start_server()
    rule(server)
    with frozen(server, "COMMIT"):
        assert [try_to_rule(server) for _ in range(2)] == [503, 201]
    assert "Verified 2 rulings" in assert_verifies(*server.store_flags)


@only_on_postgresql
def test_a_watcher_misses_nothing_behind_a_frozen_listener(start_server):
    watched = start_server()
    game = Game(watched, size=9)
    with frozen(watched, "LISTEN shinpan|SELECT"):
        game.server = start_server()
        with Watcher(watched, f"{game.path}/events", game.tokens["spectator"], last_id=1) as watcher:
            game.play("E5")
            assert next(watcher)["move"] == "E5"
