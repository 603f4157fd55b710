"""An appeal changes only what it names, and a ruling is about the game that was played."""
import pytest
from games import SETTLED, Game
from stored import ENDED, appeal, assert_verifies, new_key, payload_of, read, rule

PLAYERS = {"black": {"name": "Black", "id": "b1", "rank": "2d"}, "white": {"name": "White", "id": "w1"}}
UNMARKED = {**SETTLED, "komi": 0.5}
ILLEGAL = {"size": 5, "rules": "japanese", "moves": ["C3", "C3"]}


def ids(ruling):
    return [player["id"] for player in ruling["players"].values()]


@pytest.mark.parametrize(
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
        {**ILLEGAL, "illegal_move_penalty": "pass"},
    ],
    ids=lambda question: " ".join(list(question)[2:]),
)
def test_mending_a_name_asks_the_same_question_again(server, question):
    first = rule(server, question, players=PLAYERS)
    second = appeal(server, first, players={"black": {"name": "Mended"}})
    assert (second["outcome"], second["found"]) == (first["outcome"], first["found"])
    assert second["players"]["black"] == {"name": "Mended", "id": "b1", "rank": "2d"}
    before, after = payload_of(first["receipt"]), payload_of(second["receipt"])
    for member in ("game", "asked", "count", "override"):
        assert after[member] == before[member]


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
    swapped = appeal(server, rule(server, ENDED, players=PLAYERS), players={"black": "White", "white": "Black"})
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
