"""Results that come with no game to count, penalties, withdrawals, and signing only what was seen."""
import pytest
from stored import ENDED, appeal, assert_verifies, export, new_key, payload_of, read, rule

BLACK_BY_3_5 = {"reason": "count", "winner": "black", "margin": 3.5}


def summary(ruling):
    outcome = ruling["outcome"]
    parts = [outcome[name] for name in ("result", "winner", "margin", "reason")]
    return [*parts, outcome["codes"]["opengotha"]]


def post(server, body, key=None):
    return server.post("/v1/rulings", body, key=key or server.admin_key)


@pytest.mark.parametrize(
    "declared, result, signed",
    [
        (BLACK_BY_3_5, "B+3.5", ["B+3.5", "black", 3.5, "count", "RESULT_BLACKWINS"]),
        ({"reason": "count", "winner": "white"}, "W+", ["W+", "white", None, "count", "RESULT_WHITEWINS"]),
        ({"reason": "draw"}, "0", ["0", None, None, "draw", "RESULT_EQUAL"]),
    ],
)
def test_a_slip_is_signed_as_reported_however_it_is_written(server, declared, result, signed):
    for slip in (
        {"declared": declared},
        {"result": result},
        {"size": 19, "result": result, "handicap": 4, "moves": []},
        f"(;SZ[19]HA[2]AB[dp][pd]RE[{result}])",
    ):
        ruling = rule(server, slip)
        assert (summary(ruling), ruling["score"], ruling["needs_person"]) == (signed, None, None)
        assert ruling["outcome"]["certain"] and "Nothing was counted" in " ".join(ruling["explanation"])
        assert summary(appeal(server, ruling, players={"black": "Mended"})) == signed
    assert_verifies(*server.store_flags)


def test_a_slip_is_corrected_by_another_slip_or_by_the_game(server):
    second = appeal(server, rule(server, {"result": "B+3.5"}), result="W+R")
    third = appeal(server, second, result="W+1.5")
    assert [ruling["outcome"]["result"] for ruling in (second, third)] == ["W+R", "W+1.5"]
    assert appeal(server, third, **ENDED)["score"]["result"] == "B+4.5"


@pytest.mark.parametrize(
    "declared",
    [
        {"reason": "count"},
        {**BLACK_BY_3_5, "margin": 0},
        {**BLACK_BY_3_5, "margin": -0.5},
        {**BLACK_BY_3_5, "margin": 3.25},
        {**BLACK_BY_3_5, "reason": "time"},
        {"reason": "draw", "winner": "black"},
        {"reason": "withdrawn"},
    ],
    ids=str,
)
def test_a_slip_that_contradicts_itself_is_refused(server, declared):
    assert post(server, {"declared": declared})["code"] == "bad_value"


def test_a_no_show_is_marked_as_a_default(server):
    one = rule(server, {"declared": {"reason": "forfeit", "winner": "white"}})["outcome"]["codes"]
    both = rule(server, {"declared": {"reason": "both_absent"}})["outcome"]["codes"]
    assert (one["opengotha"], one["egf"]) == ("RESULT_WHITEWINS_BYDEF", {"black": "-!", "white": "+!"})
    assert (both["opengotha"], both["egf"]) == ("RESULT_BOTHLOSE_BYDEF", {"black": "-!", "white": "-!"})


@pytest.mark.parametrize(
    "game, points, result",
    [
        (ENDED, {"black": 2}, "B+2.5"),
        ({**ENDED, "rules": "japanese", "captures": {}}, {"black": 5, "white": 1}, "W+0.5"),
        ({"result": "B+1.5"}, {"black": 2}, "W+0.5"),
        ({"result": "B+2"}, {"black": 2}, "0"),
        ({"result": "0"}, {"white": 2}, "B+2"),
        ({"result": "B+R"}, {"black": 2}, "B+R"),
    ],
)
def test_a_penalty_is_taken_off_once_and_stays_through_an_appeal(server, game, points, result):
    penalised = appeal(server, rule(server, game), penalty_points=points, grounds="Prisoners not in the lid.")
    assert (penalised["outcome"]["result"], penalised["grounds"]) == (result, "Prisoners not in the lid.")
    mended = appeal(server, penalised, players={"black": "Mended"})
    resent = appeal(server, mended, **game, moves=[])
    assert mended["outcome"]["result"] == resent["outcome"]["result"] == result
    assert_verifies(*server.store_flags)


def test_a_penalty_needs_a_referee_a_reason_and_a_margin(server):
    penalised = {**ENDED, "penalty_points": {"black": 2}}
    assert post(server, {**penalised, "grounds": "late"}, new_key(server, "client")).status == 403
    assert post(server, penalised)["pointer"] == "/grounds"
    assert post(server, {"result": "B+", "penalty_points": {"black": 2}, "grounds": "late"}).status == 422
    ruling = rule(server, penalised, new_key(server, "referee"), grounds="late")
    assert (ruling["supersedes"], ruling["grounds"], ruling["komi"]) == (None, "late", 0.5)
    assert appeal(server, ruling, penalty_points={"black": 0})["outcome"]["result"] == "B+4.5"


def test_a_ruling_is_withdrawn_by_a_correction(server):
    client = new_key(server, "client")
    first = rule(server, ENDED, client)
    withdrawal = appeal(server, first, client, declared={"reason": "withdrawn"})
    assert summary(withdrawal) == ["?", None, None, "withdrawn", "RESULT_UNKNOWN"]
    assert (read(server, first)["current"], withdrawal["needs_person"]) == (withdrawal["id"], None)
    assert_verifies(*server.store_flags)


def test_only_the_result_that_was_seen_is_signed(server):
    before = export(server)
    refusal = post(server, {**ENDED, "expect": "B+3.5"})
    assert (refusal.status, "would be B+4.5" in refusal["detail"], export(server)) == (409, True, before)
    assert post(server, {**ENDED, "expect": "soon"}).status == 422
    assert rule(server, ENDED, target="/v1/rulings?expect=B+4.5")["outcome"]["result"] == "B+4.5"


def test_what_was_assumed_stays_assumed_and_stays_as_it_was(server):
    first = rule(server, "(;SZ[5]AB[ca:ce]AW[da:de];W[];B[])")
    mended = appeal(server, first, players={"black": "Mended"})
    for member in ("outcome", "warnings", "rules", "komi"):
        assert mended[member] == first[member]
    stated = appeal(server, mended, komi=7.5)
    assert stated["rules"] == first["rules"]
    assert payload_of(stated["receipt"])["asked"]["assumed"] == {"rules": True, "from_file": True}


def test_what_is_stored_is_in_proportion_to_what_was_sent(server):
    body = '{"size": 9, "moves": "%s", "result": "B+R"}' % " ".join(["E5"] * 10000)
    reply = post(server, body)
    assert (len(reply["violations"]), reply["unlisted"]["violations"]) == (20, 9979)
    assert len(payload_of(reply["receipt"])["illegal_moves"]) == 9999 and len(reply.body) < 5 * len(body)
