"""Stored games over HTTP. The rules of each phase are in tests/match."""
import uuid

import pytest
from games import KILLABLE, KO, SETTLED, Game
from stored import new_key


def test_a_game_runs_from_its_first_move_to_a_signed_ruling(server):
    game = Game(server, rules="japanese", reference="table 4", players={"black": {"name": "本因坊"}}, **SETTLED)
    assert (game.state["version"], game.state["phase"], game.state["outcome"]) == (1, "playing", None)

    marking = game.play("pass pass")
    assert (marking["phase"], marking["dead"], marking["score"]["result"]) == ("marking", ["A3"], "W+2.5")
    assert game.do("black", "accept", dead=["A3"])["accepted"] == {"black": True, "white": False}
    changed = game.do("white", "dead", "PUT", dead=[])
    assert changed["accepted"] == {"black": False, "white": False}
    assert changed["score"]["result"] != "W+2.5"
    refused = game.send("black", "accept", dead=["A3"])
    assert (refused.status, refused["code"], refused["state"]) == (409, "stale", changed)

    game.do("black", "dead", "PUT", dead=["a3"])
    game.do("white", "accept", dead=["A3"])
    finished = game.do("black", "accept", dead=["A3"])
    assert (finished["phase"], finished["outcome"]["result"]) == ("finished", "W+2.5")
    ruling = server.get(f"/v1/rulings/{finished['ruling']['id']}", key=server.admin_key).json
    assert ruling == finished["ruling"]
    assert (ruling["outcome"], ruling["score"]) == (finished["outcome"], finished["score"])
    assert (ruling["reference"], ruling["players"]["black"]["name"]) == ("table 4", "本因坊")
    assert game.get().json == finished


def test_every_reply_has_what_an_app_needs_to_draw_the_board(server):
    game = Game(server, **KO)
    position = game.play("C3")["position"]
    assert position["board"] == [".XO..", "X.XO.", ".XO..", "....."]
    assert (position["captured"], position["to_play"], position["captures"]["black"]) == (["B3"], "white", 1)
    assert position["forbidden"] == ["A4", "B3"]

    refused = game.send("white", "moves", move="B3", move_number=2)
    assert (refused.status, refused["violation"]["reason"], refused["state"]) == (422, "ko", game.state)


def test_the_history_keeps_undone_moves_and_withdrawn_marks(server):
    game = Game(server, **SETTLED)
    game.play("B3")
    assert game.do("black", "undo", to_move_number=0)["undo"] == {"color": "black", "to_move_number": 0}
    assert game.do("white", "undo", "DELETE")["undo"] is None
    game.do("black", "undo", to_move_number=0)
    assert game.do(game.key, "undo", to_move_number=0, color="white")["position"]["board"] == SETTLED["board"]
    game.play("pass pass")
    game.do("white", "dead", "PUT", dead=[])
    assert game.do("white", "resume")["position"]["to_play"] == "black"
    game.do("white", "resign")

    events = game.events()
    assert [event["type"] for event in events] == [
        "created",
        "moved",
        "undo_requested",
        "undo_declined",
        "undo_requested",
        "undone",
        "moved",
        "moved",
        "stopped",
        "marked",
        "resumed",
        "finished",
    ]
    assert (events[1]["move"], events[1]["actor"]) == ("B3", {"role": "seat", "color": "black", "key": None})
    assert (events[5]["actor"]["role"], events[5]["actor"]["color"]) == ("referee", "white")
    assert (events[8]["dead"], events[9]["dead"], events[-1]["at"]) == (["A3"], [], game.state["updated_at"])
    page = game.get("/events?after=2&limit=3")
    assert (page["items"], page["next"]) == (events[2:5], 5)


def test_fixed_and_free_handicap(server):
    fixed = Game(server, size=9, handicap=2).state
    assert (fixed["phase"], fixed["position"]["to_play"], fixed["komi"]) == ("playing", "white", 0.5)
    assert "".join(fixed["position"]["board"]).count("X") == 2

    free = Game(server, size=9, handicap=2, placement="free")
    assert (free.state["phase"], free.state["position"]["stones_to_place"]) == ("placing", 2)
    placed = free.play("A1 J9")
    assert (placed["phase"], placed["position"]["to_play"]) == ("playing", "white")
    assert free.do("white", "resign")["ruling"]["handicap"] == 2


def test_a_record_is_imported_and_exported_at_any_move(server):
    record = "(;SZ[5]KM[0.5]RU[Japanese]PB[A \\] <b>]RE[B+R];B[bb];W[dd];B[cc])"
    game = Game(server, sgf=record)
    assert [warning["code"] for warning in game.state["warnings"]] == ["result_left_out"]
    game.play("A1")
    game.do(game.key, "end", reason="time", winner="white")

    whole = game.get(".sgf")
    assert "RE[W+T]" in whole.text and "PB[A \\] <b>]" in whole.text
    assert server.post("/v1/validate", whole.body)["position"]["board"] == game.state["position"]["board"]
    early = game.get(".sgf?move=1")
    assert "RE[" not in early.text and server.post("/v1/validate", early.body)["position"]["move_number"] == 1
    assert game.get(".svg").media_type == "image/svg+xml"
    assert game.get(".svg?move=1").text != game.get(".svg").text
    assert game.get(".sgf?move=5").status == 422


def test_an_illegal_record_is_not_imported(server):
    refused = server.post("/v1/games", {"size": 5, "moves": "C3 C3"}, key=server.admin_key)
    assert (refused.status, refused["violation"]["move_number"]) == (422, 2)


def test_a_record_that_is_already_over_gets_its_ruling(server):
    state = Game(server, rules="capture", moves="C3", **KO).state
    assert (state["phase"], state["outcome"]["reason"], state["ruling"]["game"]) == (
        "finished",
        "capture",
        state["id"],
    )


def test_a_resent_creation_or_command_gets_its_first_answer(server):
    def create(body):
        return server.post("/v1/games", body, key=server.admin_key, headers={"Idempotency-Key": name})

    name = str(uuid.uuid4())
    first = create({"size": 9})
    game = Game(server, size=9)
    game.path, game.tokens = first.headers["Location"], first["tokens"]
    keyed = {"Idempotency-Key": "undo once"}
    game.play("E5")
    asked = game.send("black", "undo", to_move_number=0, headers=keyed)
    game.play("C3")

    again = create({"size": 9})
    assert (again.status, again.json, again.headers["Location"]) == (201, first.json, game.path)
    assert create({"size": 13})["code"] == "idempotency_mismatch"
    assert game.send("black", "undo", to_move_number=0, headers=keyed).json == asked.json
    assert game.get()["undo"] is None


def test_a_resent_pass_changes_nothing_and_a_stale_command_gets_the_state(server):
    game = Game(server, size=9)
    passed = game.do("black", "moves", move="pass", move_number=1, version=1)
    assert game.do("black", "moves", move="pass", move_number=1, version=1) == passed
    for refused in game.send("black", "moves", move="E5", move_number=1), game.send(
        "white", "undo", to_move_number=0, version=1
    ):
        assert (refused.status, refused["code"], refused["state"]) == (409, "stale", passed)


@pytest.mark.parametrize(
    "body, code",
    [
        ({"move": "E5"}, "bad_value"),
        ({"move": "E5", "move_numbre": 1}, "unknown_field"),
        ({"move": "five", "move_number": 1}, "bad_point"),
        ({"move": "Z9", "move_number": 1}, "illegal_move"),
    ],
)
def test_a_bad_command_changes_nothing(server, body, code):
    game = Game(server, size=9)
    assert game.send("black", "moves", **body)["code"] == code
    assert game.get()["version"] == 1


def test_each_caller_reaches_only_what_is_theirs(server):
    owner, stranger, auditor, referee = (
        new_key(server, role) for role in ("client", "client", "auditor", "referee")
    )
    game, other = Game(server, owner, size=9), Game(server, owner, size=9)
    move = {"move": "E5", "move_number": 1, "color": "black"}

    assert server.get(game.path).status == server.get(game.path + "/events").status == 401
    for outsider in stranger, other.tokens["black"]:
        assert {game.get(suffix, outsider).status for suffix in ("", ".sgf", ".svg", "/events")} == {404}
        assert game.send(outsider, "moves", **move).status == game.send(outsider, "tickets").status == 404
    for reader in "spectator", auditor, "white":
        assert (game.get(who=reader).status, game.send(reader, "moves", **move).status) == (200, 403)
    assert "tokens" not in game.get(who=owner).json
    assert server.get("/v1/games", key=game.tokens["black"]).status == 403
    assert {server.post("/v1/games", {}, key=key).status for key in (auditor, game.tokens["black"])} == {403}
    assert server.get("/v1/games", key=stranger)["items"] == []

    game.do(owner, "moves", **move)
    game.do(referee, "moves", move="C3", move_number=2, color="white")
    assert game.send("black", "end", reason="time", winner="black").status == 403
    assert game.send(owner, "adjudicate", override={"result": "B+F"}).status == 403
    assert game.do(referee, "adjudicate", override={"result": "B+F"})["outcome"]["result"] == "B+F"
    assert [event["actor"]["role"] for event in game.events()] == ["host", "host", "referee", "referee"]


def test_games_are_listed_by_player_reference_and_phase(server):
    def ids(query):
        return [item["id"] for item in server.get(f"/v1/games?{query}", key=key)["items"]]

    key = new_key(server, "client")
    first = Game(
        server, key, size=9, reference="round 1", players={"black": {"id": "u1"}, "white": {"id": "u2"}}
    )
    second = Game(server, key, size=9, reference="round 2", players={"white": {"id": "u1", "name": "Two"}})
    second.do("black", "resign")

    assert ids("player=u1") == [first.id, second.id]
    assert ids("player=u2") == ids("reference=round%201") == ids("phase=playing") == [first.id]
    assert ids("player=Two&phase=finished") == [second.id]
    page = server.get("/v1/games?limit=1", key=key)
    last = server.get(f"/v1/games?limit=1&after={page['next']}", key=key)
    assert (last["items"][0]["outcome"]["result"], last["next"]) == ("W+R", None)


def test_an_etag_holds_until_anything_in_the_state_changes(server):
    def status():
        return game.get(headers={"If-None-Match": tag}).status

    game = Game(server, size=9)
    tag = game.send("black", "moves", move="E5", move_number=1).headers["ETag"]
    assert status() == 304
    tag = game.send("white", "resign").headers["ETag"]
    assert status() == 304
    correction = {
        "sgf": game.get(".sgf").text,
        "supersedes": game.state["ruling"]["id"],
        "grounds": "a slip",
        "override": {"result": "W+F"},
    }
    assert server.post("/v1/rulings", correction, key=server.admin_key).status == 201
    assert status() == 200


def test_seats_get_estimates_only_if_the_game_allows_them_or_has_ended(server):
    fields = {"size": 9, "rules": "japanese", "moves": "E5 C3 G4 C6"}
    closed, opened = Game(server, **fields), Game(server, **fields, estimates=True)
    statuses = [closed.get("/estimate", who).status for who in ("black", "spectator", closed.key)]
    assert statuses == [403, 403, 200]
    wanted = server.post("/v1/estimate", fields)
    got = opened.get("/estimate", "white")
    assert (got["lead"], got["ownership"]) == (wanted["lead"], wanted["ownership"])
    closed.do("black", "resign")
    earlier = server.post("/v1/estimate", {**fields, "moves": "E5"})
    assert closed.get("/estimate?move=1", "black")["ownership"] == earlier["ownership"]


def test_nothing_is_signed_but_the_result_that_is_expected(server):
    game = Game(server, **SETTLED, moves="pass pass")
    refused = game.send(game.key, "adjudicate", override={"dead": ["A3"]}, expect="B+2.5")
    assert (refused.status, refused["code"], refused["state"]["phase"]) == (409, "conflict", "marking")
    assert game.send(game.key, "end", reason="aborted", expect="Void").status == 409
    assert game.do(game.key, "adjudicate", override={"dead": ["A3"]}, expect="W+2.5")["phase"] == "finished"


@pytest.mark.parametrize("rules", ["japanese", "chinese", "aga", "new-zealand", "ing"])
@pytest.mark.parametrize("asker", ["black", "white"])
def test_one_player_cannot_have_the_game_ended_over_a_group_that_the_first_move_decides(server, rules, asker):
    game = Game(server, **KILLABLE, rules=rules, komi=0.5, moves="pass pass")
    state = game.do(asker, "adjudicate")
    assert (state["phase"], state["ruling"]) == ("playing", None)
    assert "A2" in state["unsettled"]
