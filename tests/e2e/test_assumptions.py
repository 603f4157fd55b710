"""What the input leaves out or loses is a doubt, wherever it could change the winner."""
import pytest
from stored import ENDED

WALLS = "(;SZ[5]KM[0.5]RU[Chinese]AB[ca][cb][cc][cd][ce]AW[da][db][dc][dd][de]TB[aa]C[x%s;B[];W[])"


@pytest.mark.parametrize(
    "rules, certain", [("chinese", True), ({"preset": "chinese"}, True), ({"ko": "simple"}, False)]
)
def test_only_a_named_preset_chooses_its_komi(server, rules, certain):
    score = server.post("/v1/score", {"board": ENDED["board"], "dead": ENDED["dead"], "rules": rules})
    assert (score["result"], score["certain"]) == ("W+2.5", certain)


@pytest.mark.parametrize("closing, certain", [("]", True), (";W[bb]", False)])
def test_a_move_that_was_swallowed_leaves_the_count_in_doubt(server, closing, certain):
    assert server.post("/v1/score?dead=", WALLS % closing)["certain"] == certain
