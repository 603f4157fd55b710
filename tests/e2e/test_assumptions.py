"""What the input leaves out or loses is a doubt, wherever it could change the winner."""
import json

import pytest
from stored import ENDED, appeal, rule

WALLS = "(;SZ[5]KM[0.5]RU[Chinese]AB[ca][cb][cc][cd][ce]AW[da][db][dc][dd][de]TB[aa]C[x%s;B[];W[])"


@pytest.mark.parametrize(
    "rules, certain", [("chinese", True), ({"preset": "chinese"}, True), ({"ko": "simple"}, False)]
)
def test_only_a_named_preset_chooses_its_komi(server, rules, certain):
    score = server.post("/v1/score", {"board": ENDED["board"], "dead": ENDED["dead"], "rules": rules})
    assert (score["result"], score["certain"]) == ("W+2.5", certain)


def doubted(answer):
    return {doubt["code"] for doubt in answer["doubts"]}


@pytest.mark.parametrize(
    "stated, rules, codes",
    [
        ("RU[Chinese]", '{"ko":"simple"}', {"komi"}),
        ("KM[0.5]", '{"ko":"simple"}', {"rules"}),
        ("KM[0.5]", '{"scoring":"area"}', set()),
        ("", '{"scoring":"area"}', {"komi"}),
        ("", '{"preset":"chinese","ko":"simple"}', set()),
    ],
)
def test_options_settle_only_themselves_and_an_appeal_remembers_that(server, stated, rules, codes):
    record = f"(;SZ[5]{stated}AB[ca:ce][ac][bc]AW[da:de]TB[aa];B[];W[])"
    ruling = rule(server, record, target=f"/v1/rulings?rules={rules}")
    assert doubted(ruling) == doubted(appeal(server, ruling, dead=[])) == codes
    assert ruling["rules"].items() >= json.loads(rules).items()


def test_a_komi_that_an_appeal_leaves_from_other_rules_is_doubted(server):
    first = rule(server, {"board": ENDED["board"], "dead": ENDED["dead"], "rules": "chinese"})
    second = appeal(server, first, rules="simple-area")
    assert (first["komi"], doubted(first)) == (7.5, set())
    assert (second["komi"], [doubt["result"] for doubt in second["doubts"]]) == (7.5, ["W+1.5"])


@pytest.mark.parametrize("closing, certain", [("]", True), (";W[bb]", False)])
def test_a_move_that_was_swallowed_leaves_the_count_in_doubt(server, closing, certain):
    assert server.post("/v1/score?dead=", WALLS % closing)["certain"] == certain
