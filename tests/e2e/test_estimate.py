"""Who is ahead, over HTTP."""
from games import SETTLED

OPENING = {"size": 9, "moves": ["E5", "C3", "G3"], "rules": "japanese"}


def test_an_opening_is_estimated_and_says_so(server):
    estimate = server.post("/v1/estimate", OPENING).json
    assert (estimate["counted"], estimate["note"]) == (False, "This is an estimate, not a result.")
    assert abs(estimate["lead"]) < 15 and 0 < estimate["black_wins"] < 1
    assert [len(row) for row in estimate["ownership"]] == [9] * 9


def test_ownership_has_the_rows_of_the_board_and_blacks_sign(server):
    estimate = server.post("/v1/estimate", {**SETTLED, "komi": 0.5}).json
    assert [[owner > 0 for owner in row] for row in estimate["ownership"]] == [[True] * 4 + [False] * 3] * 5
    assert estimate["dead"] == ["A3"] and estimate["lead"] > 0


def test_komi_moves_the_lead_less_what_a_clear_leader_gives_up_to_be_safe(server):
    leads = [server.post("/v1/estimate", {**OPENING, "komi": komi})["lead"] for komi in (0.5, 20.5)]
    assert 15 < leads[0] - leads[1] <= 20


def test_in_a_close_game_komi_moves_the_lead_point_for_point(server):
    leads = [server.post("/v1/estimate", {**OPENING, "komi": komi + 0.5})["lead"] for komi in range(12)]
    before, after = min(zip(leads, leads[1:]), key=lambda pair: abs(sum(pair)))
    assert 0.85 < before - after < 1.15


def test_more_komi_never_favours_black(server):
    games = [{**OPENING, "size": 19, "komi": komi + 0.5} for komi in range(-60, 60, 2)]
    leads = [answer["lead"] for answer in server.post("/v1/batch/estimate", {"games": games})["results"]]
    assert all(before > after for before, after in zip(leads, leads[1:]))


def test_a_game_that_is_over_gets_its_count(server):
    estimate = server.post("/v1/estimate", {**SETTLED, "komi": 0.5, "moves": "pass pass"})
    assert (estimate["counted"], estimate["lead"], estimate["black_wins"]) == (True, 4.5, 1)


def test_a_batch_answers_each_game_as_the_route_does(server):
    illegal = {"size": 9, "moves": ["E5", "E5"]}
    first, second = server.post("/v1/batch/estimate", {"games": [OPENING, illegal]})["results"]
    assert first == server.post("/v1/estimate", OPENING).json
    assert second["violation"] == server.post("/v1/estimate", illegal)["violation"]
