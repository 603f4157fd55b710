"""Rulings, keys and receipts as their users handle them."""
import base64
import contextlib
import json
import sqlite3
import subprocess

import pytest
from games import SETTLED
from harness import POSTGRESQL, shinpan

only_on_sqlite = pytest.mark.skipif(bool(POSTGRESQL), reason="about SQLite's files")

# Black has 20 points of area and White 15.
ENDED = {"board": SETTLED["board"], "komi": 0.5, "dead": ["A3"]}
RESIGNED = {"size": 9, "moves": ["E5"], "declared": {"reason": "resignation", "winner": "black"}}


def new_key(server, role):
    return server.post("/v1/keys", {"role": role}, key=server.admin_key)["key"]


def id_of(key):
    return key.split("_")[1]


def rule(server, body=None, key=None, target="/v1/rulings", **fields):
    body = {**(RESIGNED if body is None else body), **fields} if not isinstance(body, (str, bytes)) else body
    reply = server.post(target, body, key=key or server.admin_key)
    assert reply.status == 201, reply
    return reply.json


def appeal(server, ruling, key=None, **fields):
    return server.post(
        "/v1/rulings",
        {"supersedes": ruling["id"], "grounds": "a review", **fields},
        key=key or server.admin_key,
    )


def read(server, ruling, key=None):
    return server.get(f"/v1/rulings/{ruling['id']}", key=key or server.admin_key)


def listed(server, query, key=None):
    reply = server.get(f"/v1/rulings?{query}", key=key or server.admin_key)
    return [item["id"] for item in reply["items"]]


def without_token(issued):
    """The ruling as it is read later."""
    return {name: value for name, value in issued.items() if name != "token"}


def payload_of(receipt):
    return json.loads(base64.urlsafe_b64decode(receipt.split(".")[1] + "=="))


def export(server):
    done = shinpan("export", *server.store_flags)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def assert_verifies(*flags):
    """Returns what it printed."""
    done = shinpan("verify", *flags)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal_to_start(server):
    done = shinpan("serve", *server.store_flags, "--port", 0)
    assert (done.returncode, done.stdout) == (3, ""), done
    return done.stderr


def run_sql(server, sql):
    """As the database's own administrator would. Returns the error, or an empty string."""
    if "--database" in server.store_flags:
        return subprocess.run(
            ["psql", "-qX", server.store_flags[-1], "-c", sql], capture_output=True, text=True
        ).stderr
    with contextlib.closing(sqlite3.connect(server.data / "shinpan.db")) as database:
        try:
            database.executescript(sql)
        except sqlite3.Error as error:
            return str(error)
    return ""


def tamper(server, sql):
    """Runs `sql` with the schema's guards out of the way."""
    triggers = [f"{table}_no_{what}" for table in ("ruling", "game_event") for what in ("update", "delete")]
    unguard = (
        "SET session_replication_role = replica;"
        if "--database" in server.store_flags
        else "".join(f"DROP TRIGGER IF EXISTS {trigger};" for trigger in triggers)
    )
    assert run_sql(server, unguard + sql) == ""
