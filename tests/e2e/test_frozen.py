"""Each folder in frozen/ was written by a release, and every later one must open, verify and go on with it.

To add one for a new release, run this file with the release's number. Never change one that is there.
"""
import json
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from games import KO, Game
from harness import POSTGRESQL, Server, database_flags, shinpan
from stored import ENDED, appeal, assert_verifies, id_of, new_key, rule, run_sql

FROZEN = Path(__file__).with_name("frozen")
RETRY = {"Idempotency-Key": "frozen"}
UNDO = {"to_move_number": 0}
FILE = "(;SZ[9]HA[2]KM[0.5]RU[Japanese]PB[René]PW[White]RE[W+T];B[cc];B[gg];W[ee];W[ec];B[zz];W[ce])"


def holds(now, then):
    """Whether an answer still has all that it had. It may have gained members."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(name in now and holds(now[name], then[name]) for name in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("release", sorted(folder.name for folder in FROZEN.glob("*")))
def test_a_frozen_folder_opens_verifies_and_goes_on(start_server, tmp_path, release):
    data = shutil.copytree(FROZEN / release, tmp_path / "data")
    then = json.loads((data / "expected.json").read_text())
    if POSTGRESQL:
        assert shinpan("migrate", "--data", data, *database_flags(data)).returncode == 0
    server, client = start_server(), then["client"]
    count = len(then["answers"]["/v1/rulings"]["items"])
    assert f"Verified {count} rulings" in assert_verifies(*server.store_flags)
    feed = server.get("/v1/events", key=client)["items"]
    assert [item["sequence"] for item in feed if item["type"] == "ruling"] == list(range(1, count + 1))
    for game in server.get("/v1/games", key=client)["items"]:
        versions = [item["version"] for item in feed if item["game"] == game["id"] and "version" in item]
        assert versions == list(range(1, game["version"] + 1))
        assert game["waiting_for"] == server.get(f"/v1/games/{game['id']}", key=client)["waiting_for"]
    for path, answer in then["answers"].items():
        now = server.get(path, key=client, check=False).json
        if "keys" in answer:  # a backup goes on under a signing key of its own
            del now["keys"][len(answer["keys"]) :]
        assert holds(now, answer), path
    assert server.get("/v1/rulings", key=then["revoked"]).status == 401
    if "timed" in then:
        timed = then["timed"]
        assert server.get(timed["path"], key=timed["replaced"]).status == 401
        assert server.delete(f"{timed['path']}/pause", key=timed["key"])["clock"]["white"] == timed["white"]
        move = {"move": "G7", "move_number": 4}
        assert server.post(f"{timed['path']}/moves", move, key=timed["token"])["clock"]["running"] == "black"
        resent = server.post(f"{timed['path']}/undo", UNDO, key=timed["black"], headers=RETRY)
        assert resent["undo"] and server.get(timed["path"], key=client)["undo"] is None
    retried = server.post("/v1/rulings", FILE, key=client, headers=RETRY, check=False)
    assert retried["sequence"] == 1
    assert server.get(f"/v1/rulings/{retried['id']}/original", key=client).text == FILE
    assert appeal(server, retried, result="B+T")["outcome"]["result"] == "B+T"
    retake = {"move": "B3", "move_number": 2}
    assert server.post(f"{then['playing']}/moves", retake, key=then["white"])["violation"]["reason"] == "ko"
    assert server.post(f"{then['playing']}/resign", {}, key=then["white"]).status == 200
    assert f"Verified {count + 2} rulings" in assert_verifies(*server.store_flags)


@pytest.mark.parametrize("release", sorted(folder.name for folder in FROZEN.glob("*")))
def test_a_frozen_folder_is_verified_and_backed_up_as_it_is(tmp_path, release):
    data = shutil.copytree(FROZEN / release, tmp_path / "data")
    assert shinpan("backup", "--data", data, tmp_path / "copy").returncode == 0
    assert assert_verifies("--data", tmp_path / "copy") == assert_verifies("--data", data)
    assert (data / "shinpan.db").read_bytes() == (FROZEN / release / "shinpan.db").read_bytes()


@pytest.mark.parametrize(
    "column, table", [("updated_at", "game"), ("receipt", "ruling"), ("public_key", "signing_key")]
)
def test_a_first_release_that_still_runs_is_shut_out(server, column, table):
    """It reads these for every game, every ruling and /readyz."""
    assert run_sql(server, f"SELECT count(*) FROM {table}") == ""
    assert column in run_sql(server, f"SELECT {column} FROM {table}")


def fill_timed(server, client):
    """A paused game with clocks, made by the client's replacement, and with White's token replaced."""
    key = server.post("/v1/keys", {"role": "client", "replaces": id_of(client)}, key=server.admin_key)["key"]
    Game(server, key, size=9).do(key, "end", reason="aborted")
    control = {"system": "byoyomi", "main": 600, "period": 30, "periods": 5}
    game = Game(server, key, size=9, time_control=control)
    game.play("E5 C3 G3")
    game.send("black", "undo", headers=RETRY, **UNDO)
    token = game.do(key, "tokens", seat="white")["token"]
    white = game.do(key, "pause")["clock"]["white"]
    replaced, black = game.tokens["white"], game.tokens["black"]
    return dict(path=game.path, key=key, token=token, replaced=replaced, black=black, white=white)


def fill(server):
    """Something of every kind that is stored."""
    client, revoked = new_key(server, "client"), new_key(server, "auditor")
    server.delete(f"/v1/keys/{id_of(revoked)}", key=server.admin_key)
    server.post("/v1/rulings", FILE, key=client, headers=RETRY)
    players = {"black": {"name": "René", "rank": "1d"}, "white": {"id": "erased"}}
    appeal(server, rule(server, ENDED, client, reference="frozen", players=players), override={"dead": []})
    assert shinpan("keys", "rotate", *server.store_flags).returncode == 0
    rule(
        server, ENDED, client, rules={"preset": "aga", "scoring": "territory"}, handicap=2, moves="pass pass"
    )
    rule(server, {"rules": "japanese", "board": ["..X.O.."] * 5, "dead": [], "finish": True}, client)
    finished = Game(server, client, board=ENDED["board"], rules="japanese", players=players)
    finished.play("pass")
    for seat in ("black", "white"):
        finished.do(seat, "undo", to_move_number=0)
    finished.play("pass pass")
    finished.do("black", "resume")
    finished.play("pass pass")
    finished.do("white", "dead", "PUT", dead=[])
    finished.do("black", "dead", "PUT", dead=["A3"])
    for seat in ("black", "white"):
        finished.do(seat, "accept", dead=["A3"])
    appeal(server, finished.state["ruling"], override={"result": "W+F"})
    timed = fill_timed(server, client)
    playing = Game(server, client, **KO)
    playing.play("C3")
    server.post("/v1/erasures", {"player": "erased"}, key=server.admin_key)
    paths = ["/v1/rulings", "/.well-known/jwks.json", "/v1/games?player=Ren%C3%A9", f"{finished.path}/events"]
    paths += ["/v1/events", "/v1/games"]
    answers = {path: server.get(path, key=client).json for path in paths}
    for game in (finished, playing):
        state = server.get(game.path, key=client)
        answers[game.path] = {name: state[name] for name in ("phase", "moves", "position", "dead", "outcome")}
    return dict(
        client=client,
        revoked=revoked,
        playing=playing.path,
        white=playing.tokens["white"],
        answers=answers,
        timed=timed,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        live = Server(scratch)
        try:
            expected = fill(live)
            assert shinpan("backup", *live.store_flags, FROZEN / sys.argv[1]).returncode == 0
        finally:
            live.stop()
    (FROZEN / sys.argv[1] / "expected.json").write_text(json.dumps(expected) + "\n")
