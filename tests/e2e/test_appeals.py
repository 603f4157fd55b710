"""An appeal changes only what it names, and a ruling is about the game that was played."""
import json
import shutil
from pathlib import Path

import pytest
from games import SETTLED, Game
from harness import POSTGRESQL, database_flags, shinpan
from stored import ENDED, appeal, assert_verifies, new_key, payload_of, read, rule, tamper

PLAYERS = {"black": {"name": "Black", "id": "b1", "rank": "2d"}, "white": {"name": "White", "id": "w1"}}
UNMARKED = {**SETTLED, "komi": 0.5}
ILLEGAL = {"size": 5, "rules": "japanese", "moves": ["C3", "C3"]}


def ids(ruling):
    return [player["id"] for player in ruling["players"].values()]


def decision(ruling):
    """All of the answer and the receipt that is about the game."""
    names, payload = list(ruling), payload_of(ruling["receipt"])
    signed = list(payload)
    return (
        {name: ruling[name] for name in names[names.index("outcome") : names.index("receipt")]},
        {name: payload[name] for name in ["version", *signed[signed.index("game") :]]},
    )


def post(server, body, query, **options):
    return server.post(f"/v1/rulings?{query}", body, key=server.admin_key, **options)


each_question = pytest.mark.parametrize(
    "question",
    [
        {**ENDED, "dead": []},
        {**ENDED, "override": {"result": "W+F"}},
        {**ENDED, "override": {"result": "W+"}},
        {**ENDED, "override": {"dead": []}},
        {**ENDED, "declared": {"reason": "time", "winner": "white"}},
        {**UNMARKED, "claims": {"black": {"dead": ["A3"]}, "white": {"dead": []}}},
        {**UNMARKED, "result": "W+R"},
        {**UNMARKED, "finish": True, "dead": "auto"},
        {"rules": "japanese", "board": ["..X.O.."] * 5, "dead": [], "finish": True},
        {**ILLEGAL, "illegal_move_penalty": "pass"},
        {**ILLEGAL, "illegal_move_penalty": "forfeit"},
        {"size": 9, "rules": "aga", "moves": ["E5", "E5", "C3", "Z9"], "result": "W+R"},
        {"size": 9, "rules": "aga", "moves": ["E5", "C3", "pass", "pass"]},
        {"size": 19, "komi": 6.5, "result": "B+3.5"},
        {**UNMARKED, "board": ["X...X", ".....", "X...X"], "to_play": "white", "dead": []},
    ],
    ids=lambda question: " ".join(list(question)[2:]),
)


@each_question
def test_grounds_alone_ask_the_same_question_again(server, question):
    first = rule(server, question)
    second = appeal(server, first)
    assert (second["outcome"], second["found"]) == (first["outcome"], first["found"])
    before, after = payload_of(first["receipt"]), payload_of(second["receipt"])
    for member in ("game", "asked", "count", "override"):
        assert after[member] == before[member]


@each_question
def test_mending_a_name_carries_the_decision_over(server, question):
    first = rule(server, question, players=PLAYERS, reference="kept")
    mended = {"black": {"name": "Mended"}}
    tried, second = (appeal(server, first, players=mended, dry_run=is_dry).json for is_dry in (True, False))
    assert decision(second) == decision(first)
    assert second["players"] == {**first["players"], "black": {"name": "Mended", "id": "b1", "rank": "2d"}}
    assert tried == {"reference": "kept", "players": second["players"], **decision(first)[0]}


@each_question
@pytest.mark.parametrize("form", ["text", "svg", "sgf"])
def test_a_decision_that_is_retried_or_carried_over_is_drawn_as_it_was(server, question, form):
    body = {**question, "players": PLAYERS}
    retry = {"Idempotency-Key": form + json.dumps(question)[-200:]}
    first, retried = (post(server, body, f"format={form}", headers=retry) for _ in range(2))
    relabel = {"supersedes": first.headers["Location"].split("/")[-1], "grounds": "typo", "reference": "t2"}
    tried, issued = (post(server, relabel, f"format={form}&dry_run={is_dry}") for is_dry in ("true", "false"))
    assert retried.text == first.text and issued.text == tried.text
    # A position with no prisoners is the same game as a setup, and a receipt has one form for both.
    assert issued.text == first.text.replace("XS[start=position captures=0,0]", "")


def test_the_decisions_of_release_1_0_0_are_carried_over(start_server, tmp_path):
    data = shutil.copytree(Path(__file__).with_name("frozen") / "1.0.0", tmp_path / "data")
    if POSTGRESQL:
        assert shinpan("migrate", "--data", data, *database_flags(data)).returncode == 0
    server = start_server()
    standing = server.get("/v1/rulings?current=true", key=server.admin_key, check=False)["items"]
    assert any(old["game"] for old in standing)
    for old in standing:
        relabel = {"supersedes": old["id"], "grounds": "mistyped", "reference": "t2", "players": PLAYERS}
        game = old["game"] and server.get(f"/v1/games/{old['game']}", key=server.admin_key, check=False)
        assert old["explanation"][-1] in post(server, relabel, "dry_run=true&format=text").text
        assert post(server, relabel, "expect=W+99.5").status == 409
        new = post(server, relabel, "", check=False)
        assert decision(new.json) == decision(old) and new["reference"] == "t2"
        if game:
            now = server.get(f"/v1/games/{old['game']}", key=server.admin_key, check=False)
            assert (now["outcome"], now["dead"]) == (game["outcome"], game["dead"])
        (tmp_path / "new.json").write_text(new.text)
        (tmp_path / "jwks.json").write_text(server.get("/.well-known/jwks.json").text)
        assert_verifies("--jwks", tmp_path / "jwks.json", tmp_path / "new.json")
        assert appeal(server, new)["engine"] != old["engine"]
    assert_verifies(*server.store_flags)


@pytest.mark.parametrize("column", ["report", "stored_receipt"])
def test_a_decision_that_was_altered_in_the_store_is_not_signed_again(start_server, column):
    server = start_server()
    first, _ = rule(server, ENDED), rule(server, ENDED, dead=[])
    tamper(server, f"UPDATE ruling SET {column} = (SELECT {column} FROM ruling WHERE sequence = 2)")
    assert appeal(server, first, reference="t2")["code"] == "not_verified"


def test_new_dead_stones_lift_an_override_and_a_new_komi_does_not(server):
    overruled = appeal(server, rule(server, ENDED, override={"result": "W+F"}), komi=1.5)
    assert overruled["outcome"]["result"] == "W+F"
    recounted = appeal(server, overruled, dead="auto")
    assert (recounted["outcome"]["result"], recounted["found"]) == ("B+3.5", None)


def test_a_client_cannot_lift_a_referees_override(server):
    client = new_key(server, "client")
    overruled = appeal(server, rule(server, ENDED, client), override={"result": "W+F"})
    assert appeal(server, overruled, client, dead="auto").status == 403


def test_ids_stay_when_a_rulings_own_sgf_is_posted_back(server):
    first = rule(server, ENDED, players=PLAYERS)
    sgf = server.get(f"/v1/rulings/{first['id']}?format=sgf", key=server.admin_key).text
    assert ids(appeal(server, first, sgf=sgf)) == ["b1", "w1"]


def test_ids_follow_their_names_when_the_colours_are_put_right(server):
    first = rule(server, ENDED, players=PLAYERS)
    swapped = appeal(server, first, players={"black": "White", "white": "Black"})
    assert ids(swapped) == ids(read(server, swapped)) == ["w1", "b1"]


def test_an_override_that_names_only_the_winner_ends_a_stored_game(server):
    game = Game(server, **UNMARKED)
    game.play("pass pass")
    game.do(server.admin_key, "adjudicate", override={"result": "W+"})
    assert game.get()["outcome"]["result"] == "W+"


def test_a_handicap_adds_no_stones_to_a_board_that_was_given_empty(start_server):
    server = start_server()
    game = Game(server, board=["." * 9] * 9, handicap=2, captures={"black": 0, "white": 0})
    game.play("G7")
    signed = payload_of(game.do("white", "resign")["ruling"]["receipt"])
    assert ("board" in signed["game"], signed["illegal_moves"]) == (False, [])
    assert_verifies(*server.store_flags)


@pytest.mark.parametrize("route", ["games", "rulings", "log"])
def test_every_list_ignores_a_parameter_that_is_left_empty(server, route):
    empty = "after=&limit=" + ("" if route == "log" else "&reference=&player=")
    assert server.get(f"/v1/{route}?{empty}", key=server.admin_key).status == 200


def test_a_body_is_checked_even_where_a_parameter_wins_over_it(server):
    assert server.post("/v1/validate?moves=E5", b'{"size": 9, "moves": ["\\q"]}')["code"] == "bad_json"
