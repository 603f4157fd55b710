"""The stateless routes, as a user calls them."""
import json
import subprocess

import pytest

POSITION = {
    "rules": "japanese",
    "komi": 0.5,
    "board": ["..XO.", "O.XO.", "..XO.", "..XO.", "..XO."],
    "captures": {"black": 1},
    "dead": ["A4"],
}
KO = {
    "size": [4, 3],
    "setup": {"black": ["B3", "A2", "B1"], "white": ["C3", "B2", "D2", "C1"]},
    "moves": [["B", "C2"], ["W", "B2"]],
}
SGF = "(;SZ[3]KM[0.5]RU[Chinese]PB[René];B[bb];W[];B[])"


def test_a_position_is_counted_both_ways(server):
    score = server.post("/v1/score", POSITION)
    assert (score["result"], score["winner"], score["margin"]) == ("B+6.5", "black", 6.5)
    assert score["counts"]["territory"]["black"] == {
        "territory": 10,
        "prisoners": 1,
        "dead_stones": 1,
        "pass_stones": 0,
        "total": 12,
        "filled_in": 10,
    }
    assert score["counts"]["area"]["result"] == "B+4.5"
    assert score["counts"]["area"]["half_count"] == {"black": 15, "par": 12.75, "margin": 2.25}
    assert (score["board"], score["ownership"]) == (POSITION["board"], ["BBBWW"] * 5)
    assert (score["dead"], score["dead_source"], score["codes"]["pairgoth"]) == (["A4"], "given", "b")


def test_an_illegal_game_is_a_verdict_but_has_no_score(server):
    verdict = server.post("/v1/validate", KO)
    assert (verdict.status, verdict["legal"], verdict["violation"]["reason"]) == (200, False, "ko")
    assert verdict["position"] == {
        "board": [".XO.", "X.XO", ".XO."],
        "to_play": "white",
        "move_number": 1,
        "last_move": ["B", "C2"],
        "captures": {"black": 1, "white": 0},
        "forbidden": ["A3", "B2", "A1"],
    }
    refusal = server.post("/v1/score", KO)
    assert (refusal.status, refusal["code"], refusal["move_number"]) == (422, "illegal_move", 2)
    assert refusal["violation"] == verdict["violation"]


def test_adjudication_needs_no_store(server):
    ruling = server.post("/v1/adjudicate?result=W+0.5", POSITION)
    assert (ruling["outcome"]["result"], ruling["recorded"]["verdict"]) == ("B+6.5", "winner_differs")


def test_parameters_win_over_the_body(server):
    score = server.post("/v1/score?rules=New+Zealand&komi=5&dead=a4", {**POSITION, "dead": []})
    assert (score["rules"]["preset"], score["result"], score["winner"]) == ("new-zealand", "0", None)


@pytest.mark.parametrize(
    "text", [json.dumps(POSITION, indent=1), SGF.replace(";", "\n;")], ids=["json", "sgf"]
)
@pytest.mark.parametrize("option", ["--data-binary", "-d"])
def test_curl_with_a_file_as_windows_saves_it(server, tmp_path, text, option):
    saved = tmp_path / "game"
    saved.write_text(text, encoding="utf-8-sig", newline="\r\n")
    sent = subprocess.run(
        ["curl", "-s", "--noproxy", "*", option, f"@{saved}", f"{server.url}/v1/validate"],
        capture_output=True,
        check=True,
    )
    assert json.loads(sent.stdout) == server.post("/v1/validate", text).json


@pytest.mark.parametrize("text", [json.dumps(POSITION), SGF], ids=["json", "sgf"])
def test_utf16_is_read_by_its_byte_order_mark(server, text):
    for route in ("/v1/validate", "/v1/validate?charset=UTF-16"):
        assert server.post(route, text.encode("utf-16")).json == server.post("/v1/validate", text).json


@pytest.mark.parametrize(
    "name, media_type, mark",
    [
        ("text", "text/plain", "B+6.5"),
        ("svg", "image/svg+xml", "<svg"),
        ("sgf", "application/x-go-sgf", "RE[B+6.5]"),
    ],
)
def test_formats(server, name, media_type, mark):
    named = server.post(f"/v1/score?format={name}", POSITION, headers={"Accept": "application/json"})
    accepted = server.post("/v1/score", POSITION, headers={"Accept": media_type})
    assert (named.media_type, named.body) == (media_type, accepted.body)
    assert mark in named.text
    assert (named.headers["Vary"], named.headers["Content-Security-Policy"]) == (
        "Accept",
        "default-src 'none'",
    )


def test_a_format_that_is_not_offered(server):
    refusal = server.post("/v1/score?format=png", POSITION)
    assert (refusal.status, "json, text, svg, sgf" in refusal["detail"]) == (406, True)


def test_every_preset_reads_back(server):
    presets = server.get("/v1/rules")["presets"]
    assert len(presets) == 12
    for preset in presets:
        verdict = server.post("/v1/validate", {"rules": preset["rules"]})
        assert (verdict["rules"], verdict["komi"]) == (preset["rules"], preset["komi"])


def test_a_batch_keeps_its_order_and_survives_bad_games(server):
    games = [{**POSITION, "komi": komi} for komi in range(60)] + [KO, {"kom": 1}, 7, SGF]
    results = server.post("/v1/batch/score?finish=false", {"games": games})["results"]
    assert [result["komi"] for result in results[:60]] == list(range(60))
    assert [result.get("code") for result in results[60:]] == [
        "illegal_move",
        "unknown_field",
        "bad_record",
        None,
    ]
    assert results[-1] == server.post("/v1/score?finish=false", SGF).json
    assert server.post("/v1/batch/score", {"games": []}).json == {"results": []}


def test_a_collection_is_a_batch(server):
    collection = f"{SGF}\n(;SZ[99])\n{SGF}"
    results = server.post("/v1/batch/validate", collection)["results"]
    assert [result.get("line") for result in results] == [None, 2, None]
    assert server.post("/v1/validate", collection)["code"] == "several_games"


@pytest.mark.parametrize(
    "target, body, code, named",
    [
        ("/v1/validate", {"moves": "pass " * 10001}, "limit_exceeded", "10000"),
        ("/v1/validate", '{"moves":' + "[" * 100000, "limit_exceeded", "32"),
        ("/v1/validate", '{"moves":[' + "0," * 500000 + "0]}", "limit_exceeded", "200000"),
        ("/v1/batch/validate", {"games": [{}] * 1001}, "limit_exceeded", "1000"),
        ("/v1/batch/validate", "(;)" * 1001, "limit_exceeded", "1000"),
        ("/v1/batch/validate", {"games": [], "rules": "aga"}, "unknown_field", "rules"),
        ("/v1/batch/validate?kom=1", {"games": [{}]}, "unknown_field", "komi"),
        ("/v1/validate?komi=1&komi=2", {}, "bad_value", "twice"),
        ("/v1/validate?KOMI=1", {}, "unknown_field", "komi"),
        ("/v1/validate?" + "a&" * 65, {}, "limit_exceeded", "64"),
    ],
    ids=range(10),
)
def test_refusals_name_the_limit_or_the_field(server, target, body, code, named):
    refusal = server.post(target, body)
    assert (refusal.status, refusal["code"]) == (422, code)
    assert named in refusal["detail"]


def test_what_is_just_within_the_limits(server):
    assert server.post("/v1/validate", {"moves": "pass " * 10000})["position"]["move_number"] == 10000
    assert server.post("/v1/validate", "{}".ljust(8 << 20))["legal"]
    assert (
        len(server.post("/v1/batch/validate", {"games": [{"size": 1}] * 1000}, check=False)["results"])
        == 1000
    )
