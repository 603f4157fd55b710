"""Who may call what."""
import json
import re

import openapi
import pytest
from games import Game
from harness import shinpan
from stored import RESIGNED, id_of, new_key, only_on_sqlite, rule

# `owner` is the client that made the game and the ruling, and `stranger` another client. `player` is Black's
# token, and `outsider` Black's token of another game.
# `link` is the ruling's token, and `elsewhere` another ruling's.
CALLERS = "admin referee owner stranger auditor player spectator outsider revoked forged none".split()
CALLERS += ["link", "elsewhere"]
ANSWERS = {"-": "let in", "1": 401, "3": 403, "4": 404}

#                    a r o s a p s o r f n l e
OPEN = "             - - - - - - - - - - - - -"
ANY_KEY = "          - - - - - 3 3 3 1 1 1 3 3"
ADMIN = "            - 3 3 3 3 3 3 3 1 1 1 3 3"
READS_ALL = "        - - 3 3 - 3 3 3 1 1 1 3 3"
CREATES = "          - - - - 3 3 3 3 1 1 1 3 3"
READS_RULING = "     - - - 4 - 4 4 4 1 1 1 - 4"
READS_FILE = "       - - - 4 - 4 4 4 1 1 1 3 4"
HANDS_OUT = "        - - - 4 3 4 4 4 1 1 1 3 4"
READS_GAME = "       - - - 4 - - - 4 1 1 1 4 4"
PLAYS = "            - - - 4 3 - 3 4 1 1 1 4 4"
REPORTS = "          - - - 4 3 3 3 4 1 1 1 4 4"

ROUTES = {
    "GET /healthz": (OPEN, None),
    "GET /readyz": (OPEN, None),
    "GET /openapi.yaml": (OPEN, None),
    "GET /.well-known/jwks.json": (OPEN, None),
    "GET /": (OPEN, None),
    "GET /page/{name}.js": (OPEN, None),
    "GET /page/{name}.css": (OPEN, None),
    "GET /page/icon.svg": (OPEN, None),
    "GET /metrics": (ANY_KEY, None),
    "GET /v1/rules": (ANY_KEY, None),
    "POST /v1/validate": (ANY_KEY, {"size": 2}),
    "POST /v1/score": (ANY_KEY, {"size": 2}),
    "POST /v1/adjudicate": (ANY_KEY, {"size": 2}),
    "POST /v1/batch/validate": (ANY_KEY, {"games": []}),
    "POST /v1/batch/score": (ANY_KEY, {"games": []}),
    "POST /v1/batch/estimate": (ANY_KEY, {"games": []}),
    "POST /v1/estimate": (ANY_KEY, {"size": 9}),
    "POST /v1/rulings": (CREATES, RESIGNED),
    "GET /v1/rulings": (ANY_KEY, None),
    "GET /v1/rulings/{id}": (READS_RULING, None),
    "GET /v1/rulings/{id}/original": (READS_FILE, None),
    "GET /v1/rulings/{id}/link": (HANDS_OUT, None),
    "GET /v1/key": (ANY_KEY, None),
    "GET /v1/log": (READS_ALL, None),
    "POST /v1/erasures": (ADMIN, {"player": "nobody"}),
    "POST /v1/keys": (ADMIN, {"role": "admin"}),
    "GET /v1/keys": (ADMIN, None),
    "DELETE /v1/keys/{id}": (ADMIN, None),
    "POST /v1/games": (CREATES, {"size": 9}),
    "GET /v1/games": (ANY_KEY, None),
    "GET /v1/games/{id}": (READS_GAME, None),
    "GET /v1/games/{id}.sgf": (READS_GAME, None),
    "GET /v1/games/{id}.svg": (READS_GAME, None),
    "GET /v1/games/{id}/estimate": ("- - - 4 - 3 3 4 1 1 1 4 4", None),
    "GET /v1/games/{id}/events": (READS_GAME, None),
    "POST /v1/games/{id}/tickets": (READS_GAME, {}),
    "POST /v1/games/{id}/moves": (PLAYS, {"color": "black", "move": "E5", "move_number": 1}),
    "POST /v1/games/{id}/undo": (PLAYS, {"color": "black", "to_move_number": 0}),
    "DELETE /v1/games/{id}/undo": (PLAYS, {"color": "black"}),
    "PUT /v1/games/{id}/dead": (PLAYS, {"color": "black", "dead": []}),
    "POST /v1/games/{id}/accept": (PLAYS, {"color": "black", "dead": []}),
    "POST /v1/games/{id}/resume": (PLAYS, {"color": "black"}),
    "POST /v1/games/{id}/adjudicate": (PLAYS, {"color": "black"}),
    "POST /v1/games/{id}/resign": (PLAYS, {"color": "black"}),
    "POST /v1/games/{id}/pause": (REPORTS, {}),
    "DELETE /v1/games/{id}/pause": (REPORTS, {}),
    "POST /v1/games/{id}/tokens": (REPORTS, {"seat": "white"}),
    "GET /v1/events": (ANY_KEY, None),
    "POST /v1/games/{id}/end": (REPORTS, {"reason": "time", "winner": "black"}),
}


@pytest.fixture(scope="module")
def keys(server):
    roles = {
        "referee": "referee",
        "owner": "client",
        "stranger": "client",
        "auditor": "auditor",
        "revoked": "admin",
    }
    made = {caller: new_key(server, role) for caller, role in roles.items()}
    server.delete(f"/v1/keys/{id_of(made['revoked'])}", key=server.admin_key)
    forged = server.admin_key[:-1] + ("1" if server.admin_key.endswith("0") else "0")
    return {
        **made,
        "admin": server.admin_key,
        "outsider": Game(server).tokens["black"],
        "elsewhere": rule(server, key=made["owner"])["token"],
        "forged": forged,
        "none": None,
    }


def test_the_table_has_every_route():
    assert sorted(ROUTES) == sorted(" ".join(operation) for operation in openapi.OPERATIONS)


@pytest.mark.parametrize("route", ROUTES)
def test_each_caller_gets_what_the_table_says(server, keys, route):
    method, template = route.split()
    row, body = ROUTES[route]
    game = Game(server, keys["owner"], size=9)
    ruling = rule(server, "(;SZ[9]RE[B+R];B[ee])", keys["owner"])
    subject = {"games": game.id, "rulings": ruling["id"], "keys": id_of(keys["revoked"])}
    path = re.sub(r"(\w+)/\{id\}", lambda found: f"{found[1]}/{subject[found[1]]}", template)
    path = path.replace("{name}.js", "main.js").replace("{name}.css", "page.css")
    secrets = {**keys, "player": game.tokens["black"], "spectator": game.tokens["spectator"]}
    secrets["link"] = ruling["token"]
    wanted = dict(zip(CALLERS, map(ANSWERS.get, row.split()), strict=True))
    got = {}
    # The refused go first, while the game is open to every command. The header makes each request remote.
    for caller in sorted(CALLERS, key=lambda caller: wanted[caller] == "let in"):
        reply = server.request(
            method, path, body, key=secrets[caller], headers={"X-Forwarded-For": "127.0.0.1"}, check=False
        )
        got[caller] = "let in" if reply.status in (200, 201, 409) else reply.status
    assert got == wanted


def test_a_stranger_cannot_tell_a_ruling_from_none(server, keys):
    real, unreal = rule(server, key=keys["owner"])["id"], "01a2e7c4-5b10-7d3e-9a41-6f0c2b8d7e15"
    hidden, missing = (server.get(f"/v1/rulings/{id}", key=keys["stranger"]).text for id in (real, unreal))
    assert hidden.replace(real, unreal) == missing


def test_a_key_learns_its_own_role(server, keys):
    own = server.get("/v1/key", key=keys["auditor"])
    assert (own["id"], own["role"], "key" in own.json) == (id_of(keys["auditor"]), "auditor", False)


def test_a_seat_token_cannot_be_turned_into_another(server):
    game, other = Game(server), Game(server)
    assert game.get(who=game.tokens["spectator"].replace("_s_", "_b_")).status == 401
    assert other.get(who=game.tokens["black"].replace(game.id, other.id)).status == 401
    assert game.get(who=game.tokens["black"][:-1]).status == 401


def test_the_command_line_manages_the_keys_of_a_running_server(server):
    created = shinpan("keys", "create", *server.store_flags, "--role", "auditor", "--name", "the federation")
    key = created.stdout.removesuffix("\n")
    assert server.get("/v1/log", key=key).status == 200
    table = shinpan("keys", "list", *server.store_flags).stdout
    assert re.search(rf"^{id_of(key)} +auditor .* the federation$", table, re.MULTILINE) and key not in table
    as_json = json.loads(shinpan("keys", "list", *server.store_flags, "--json").stdout)
    assert as_json == server.get("/v1/keys", key=server.admin_key).json
    mistaken = shinpan("keys", "revoke", *server.store_flags, key)
    assert (mistaken.returncode, key in mistaken.stderr) == (2, False)
    assert shinpan("keys", "revoke", *server.store_flags, id_of(key)).returncode == 0
    assert "revoked" in server.get("/v1/log", key=key)["detail"]


@only_on_sqlite
def test_a_mistyped_command_makes_no_store(tmp_path):
    for words in (
        ["keys", "create", "--role", "root"],
        ["keys", "list"],
        ["keys", "rotate"],
        ["export"],
        ["verify"],
    ):
        done = shinpan(*words, "--data", tmp_path / "typo")
        assert (done.returncode, done.stdout, (tmp_path / "typo").exists()) == (2, "", False), done


def test_a_retried_creation_gives_the_same_key(server):
    def create(role):
        return server.post(
            "/v1/keys", {"role": role}, key=server.admin_key, headers={"Idempotency-Key": "new key"}
        )

    assert create("client").body == create("client").body
    assert server.get("/v1/rulings", key=create("client")["key"]).status == 200
    assert create("admin")["code"] == "idempotency_mismatch"


def test_no_secret_reaches_the_database_or_the_log(start_server):
    server = start_server()
    game = Game(server, new_key(server, "client"), size=9)
    game.do("black", "resign")
    server.get("/v1/log", key=game.key + "0")
    server.delete(f"/v1/keys/{game.key}", key=server.admin_key)
    secrets = [secret.rpartition("_")[2] for secret in (server.admin_key, game.key, *game.tokens.values())]
    secrets += [(server.data / name).read_text().strip() for name in ("signing.key", "secret.key")]
    assert {file.stat().st_mode & 0o077 for file in server.data.iterdir() if "lock" not in file.name} == {0}
    server.stop()
    stored = b"".join(file.read_bytes() for file in server.data.glob("shinpan.db*"))
    for secret in secrets:
        assert (
            secret not in server.log and secret.encode() not in stored and bytes.fromhex(secret) not in stored
        )
