"""Records, diagrams and requests as people send them, from the first byte to a verified ruling."""
import gzip
import json

import pytest
from harness import shinpan
from stored import appeal, assert_verifies, read, rule

WALLS = ";B[cc];W[dc];B[cd];W[dd];B[ce];W[de];B[];W[])"
# B4 is lifted again, and C4 and D4 are set by hand.
EDITED = "(;SZ[5]KM[0.5]RU[Japanese];B[ca];W[da];B[bb];W[];AE[bb]AB[cb]AW[db]" + WALLS
BOARD = ["..XO."] * 5


def test_a_ruling_on_an_edited_record_verifies_and_exports(start_server):
    server = start_server()
    ruling = rule(server, EDITED, target="/v1/rulings?dead=none")
    assert ruling["outcome"]["result"] == "B+4.5"
    renamed = appeal(server, ruling, players={"black": {"name": "Kuro"}})
    assert renamed["outcome"]["result"] == "B+4.5"
    assert read(server, ruling)["current"] == renamed["id"]

    sgf = server.get(f"/v1/rulings/{renamed['id']}?format=sgf", key=server.admin_key).text
    assert ";AE[bb]AB[cb]AW[db];B[cc]" in sgf.replace("\n", "")
    again = server.post("/v1/score", sgf)
    assert (again["result"], again["board"]) == ("B+4.5", BOARD)
    assert [w["points"] for w in again["warnings"] if w["code"] == "record_edited"] == [["B4", "C4", "D4"]]
    server.stop()
    assert_verifies(*server.store_flags)


def test_a_stored_game_does_not_lose_the_edits(server):
    reply = server.post("/v1/games", EDITED, key=server.admin_key)
    assert reply.status in (400, 422) and "board" in reply["detail"]


@pytest.mark.parametrize("command", ["validate", "score"])
def test_it_reads_the_board_that_it_prints(command):
    game = {"board": BOARD, "rules": "japanese", "komi": 2.5, "captures": {"black": 1, "white": 7}}
    printed = shinpan(command, stdin=json.dumps(game)).stdout
    assert json.loads(shinpan("score", "--json", "--dead", "none", stdin=printed).stdout)["result"] == "W+3.5"


def test_a_form_is_a_body(server):
    assert server.post("/v1/score", "board=..XO./..XO.&komi=0.5&dead=none")["result"] == "B+1.5"


def test_an_archive_is_named(server):
    assert "gzip" in server.post("/v1/score", gzip.compress(EDITED.encode()))["detail"]


@pytest.mark.parametrize("name", ["game.json", "games.jsonl"])
def test_json_as_powershell_writes_it(name, tmp_path):
    (tmp_path / name).write_text(json.dumps({"board": BOARD, "dead": []}) + "\r\n", encoding="utf-16")
    assert json.loads(shinpan("score", "--json", tmp_path / name).stdout)["result"] == "W+2.5"
