"""Disputes and audits, as a tournament director asks for them."""
import pytest

WALLS = ["XXXXXXXX", ".X.X.XXX", "XXXXXXXX", "OOOOOOOO", ".O.O.OOO", "OOOOOOOO"]
SQUARE_FOUR = ["..OXXXXX", "..OXXXXX", "OOOXXXXX", *WALLS]
STRAIGHT_THREE = ["...OXXXX", "OOOOXXXX", "XXXXXXXX", *WALLS]


def dispute(board, rules, stone, **fields):
    claims = {"black": {"dead": [stone]}, "white": {"dead": []}}
    return {"rules": rules, "board": board, "captures": {"black": 0, "white": 0}, "claims": claims, **fields}


@pytest.mark.parametrize("rules", ["japanese", "chinese"])
def test_the_line_of_a_dead_group_replays_to_its_capture(server, rules):
    ruling = server.post("/v1/adjudicate", dispute(SQUARE_FOUR, rules, "C9"))
    [group] = ruling["disputes"]
    assert (group["status"], group["basis"], group["stones"]) == ("dead", "search", ruling["score"]["dead"])
    replayed = server.post("/v1/validate", {"rules": rules, "board": SQUARE_FOUR, "moves": group["line"]})
    assert replayed["legal"]
    assert replayed["position"]["board"][2] == "...XXXXX"


def test_an_unsettled_group_is_played_out_under_chinese_rules(server):
    ruling = server.post("/v1/adjudicate", dispute(STRAIGHT_THREE, "chinese", "D9"))
    outcome, [group] = ruling["outcome"], ruling["disputes"]
    assert (outcome["result"], outcome["reason"], outcome["to_play"]) == ("?", "play_on", "black")
    assert group["status"] == "unsettled"
    assert (group["line"][0], group["other_line"][0]) == (["B", "B9"], ["W", "B9"])


def test_a_result_counted_by_the_losing_list_is_explained(server):
    as_white_says = server.post("/v1/score", {"rules": "chinese", "board": SQUARE_FOUR, "dead": []})["result"]
    ruling = server.post("/v1/adjudicate", dispute(SQUARE_FOUR, "chinese", "C9", result=as_white_says))
    causes = {cause["code"]: cause for cause in ruling["recorded"]["likely_causes"]}
    assert ruling["recorded"]["verdict"] == "winner_differs"
    assert causes["group_marked_otherwise"]["points"] == ruling["disputes"][0]["stones"]
    assert "White's list" in causes["claim_counted"]["message"]


def test_a_doubt_has_its_result_and_a_line_that_replays(server):
    game = {"rules": "chinese", "komi": 9.5, "board": STRAIGHT_THREE}
    score = server.post("/v1/score", game)
    doubt = score["doubts"][0]
    assert not score["certain"] and doubt["decisive"] and doubt["code"] == "remaining_move"
    assert (score["result"], doubt["result"], doubt["line"]) == ("B+14.5", "W+1.5", [["W", "B9"]])
    assert {"B9", "D9"} <= set(doubt["points"])
    assert server.post("/v1/validate", {**game, "moves": doubt["line"]})["legal"]
    assert doubt["message"] in " ".join(server.post("/v1/adjudicate", game)["explanation"])


def test_an_unfinished_game_has_no_result_code(server):
    ruling = server.post("/v1/adjudicate", {"rules": "japanese", "moves": "Q16 D4 Q4 D16 R10"})
    assert (ruling["outcome"]["reason"], ruling["doubts"][0]["code"]) == ("play_on", "unfinished")
    assert {ruling[part]["codes"]["opengotha"] for part in ("outcome", "score")} == {"RESULT_UNKNOWN"}
