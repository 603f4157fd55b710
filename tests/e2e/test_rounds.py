"""A tournament's desk: finding a round or a player, one result a game, the CSV, and the players' link."""
import csv
import io
import shutil
import subprocess
import uuid
import xml.etree.ElementTree as xml
from pathlib import Path
from urllib.parse import quote

import pytest
from harness import POSTGRESQL, database_flags, shinpan
from stored import ENDED, appeal, assert_verifies, id_of, listed, new_key, read, rule, tamper

PAIR = {"black": "Ann Lee", "white": "Bo Kim"}


@pytest.fixture
def event():
    return uuid.uuid4().hex


def slip(server, reference, result="B+R", key=None, **fields):
    return rule(server, {"reference": reference, "result": result}, key, **fields)


def rows_of(server, query, delimiter=","):
    text = server.get(f"/v1/rulings?format=csv&{query}", key=server.admin_key).text
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def test_a_prefix_finds_just_the_references_that_start_with_it(server, event):
    deep = "/a/b/c/d/e/f/g/h/i"
    ends = ["", "/", "/r1", "/r1/", "/r1/t1", "/r1/t12", "/r10/t1", "/r2/t1", "x/r1/t1", "//é"]
    ends += [deep, deep + "j"]
    ids = {event + end: slip(server, event + end)["id"] for end in ends}
    for prefix in {reference[:length] for reference in ids for length in range(len(event) - 1, 60)}:
        wanted = [id for reference, id in ids.items() if reference.startswith(prefix)]
        assert listed(server, f"reference_prefix={quote(prefix)}") == wanted, prefix
        assert listed(server, f"reference={quote(prefix)}") == ([ids[prefix]] if prefix in ids else [])


def test_a_player_is_found_by_any_whole_words_of_the_name(server):
    key = new_key(server, "client")
    first = slip(server, None, key=key, players={"black": " Ishi,  Yuki ", "white": "René Groß"})["id"]
    second = slip(server, None, key=key, players={"black": "Ishida Yuki", "white": "Ｌｅｅ Se-dol"})["id"]
    for words, wanted in {
        "ishi": [first],
        "  YUKI ": [first, second],
        "yuki ISHI": [first],
        "RENE\u0301 GROSS": [first],
        "lee se dol": [second],
        "ish": [],
        "ishi rené": [],
        "?": [],
    }.items():
        assert listed(server, f"player_name={quote(words)}", key) == wanted, words
    server.post("/v1/erasures", {"player": "Ishida Yuki"}, key=server.admin_key)
    assert [listed(server, f"player_name={word}", key) for word in ("yuki", "dol")] == [[first], [second]]


def test_a_ruling_is_found_by_its_number_and_by_needing_a_person(server, event):
    plain, odd = slip(server, event), slip(server, event, "W+9.5", **ENDED)
    number = odd["sequence"]
    assert listed(server, f"sequence={number}") == [read(server, {"id": number})["id"]] == [odd["id"]]
    assert read(server, {"id": number}, new_key(server, "client")).status == 404
    assert read(server, {"id": number + 10**6}).status == 404
    assert listed(server, f"reference={event}&needs_person=true") == [odd["id"]]
    assert listed(server, f"reference={event}&needs_person=false") == [plain["id"]]
    assert listed(server, f"reference={event}&order=newest") == [odd["id"], plain["id"]]
    appeal(server, odd, override={"result": "B+4.5"})
    assert listed(server, f"reference={event}&needs_person&current") == []


@pytest.mark.parametrize(
    "other, contradicts",
    [
        ({"result": "W+3.5"}, True),
        ({"result": "B+4.5"}, True),
        ({"result": "0", "players": {"black": "ANN  LEE", "white": "bo kim"}}, True),
        ({"result": "B+3.5", "players": {"black": "Bo Kim", "white": "Ann Lee"}}, True),
        ({"result": "W+R", "players": {"black": {"id": "1"}, "white": {"id": "2"}}}, True),
        ({"result": "B+3.5"}, False),
        ({"result": "B+"}, False),
        ({"result": "W+R", "players": {"black": "Ann Lee", "white": "Cy Wu"}}, False),
        ({"result": "W+R", "players": None}, False),
        ({"result": "W+R", "reference": "another"}, False),
    ],
    ids=str,
)
def test_a_second_result_for_a_game_names_the_first(server, event, other, contradicts):
    players = {"black": {"name": "Ann Lee", "id": "1"}, "white": {"name": "Bo Kim", "id": "2"}}
    first = slip(server, event, "B+3.5", players=players)
    second = rule(server, {"reference": event, "players": PAIR, **other})
    assert (first["conflicts_with"], second["conflicts_with"]) == ([], [first["id"]] * contradicts)
    assert read(server, first)["conflicts_with"] == [second["id"]] * contradicts
    assert listed(server, f"reference={event}&conflicting=true") == [first["id"], second["id"]] * contradicts


def test_a_conflict_lasts_until_one_ruling_is_put_right(server, event):
    first, second = (slip(server, event, result, players=PAIR) for result in ("B+R", "W+R"))
    mended = appeal(server, second, komi=6.5)
    assert (mended["conflicts_with"], read(server, second)["conflicts_with"]) == ([first["id"]], [])
    assert rows_of(server, f"reference={event}&current=true")[1][-1] == mended["id"]
    assert appeal(server, mended, declared={"reason": "withdrawn"})["conflicts_with"] == []
    assert listed(server, f"reference={event}&conflicting=true") == []


def test_a_conflict_tells_a_client_nothing_of_anothers_rulings(server, event):
    clients = [new_key(server, "client") for _ in range(2)]
    first = slip(server, event, "B+R", clients[0], players=PAIR)
    second = slip(server, event, "0", clients[1], players=PAIR)
    assert second["conflicts_with"] == read(server, first, first["token"])["conflicts_with"] == []
    assert listed(server, "conflicting=true", clients[0]) == []
    assert read(server, second)["conflicts_with"] == [first["id"]]


def test_the_csv_has_what_a_pairing_program_needs(server, event):
    key = new_key(server, "client")
    slip(server, f"{event}/t1", "W+F", key, komi=-5.5, handicap=3)
    slip(server, f"{event}/t2", "W+9.5", **ENDED)
    header, default, odd = rows_of(server, f"reference_prefix={event}/")
    names = "opengotha pairgoth egf_black egf_white komi handicap needs_person issued_by conflicts_with"
    assert header[18:] == names.split() and len(default) == len(odd) == len(header)
    assert default[18:] == ["RESULT_WHITEWINS_BYDEF", "w", "-!", "+!", "-5.5", "3", "", id_of(key), ""]
    assert odd[header.index("needs_person")] == "the recorded winner differs"


@pytest.mark.parametrize("name", ["x;=1+1;", 'x;"=1+1', "x; @a;\t-1", "=1;+2", " =1", "x,=1"])
def test_a_name_stays_text_whichever_separator_a_spreadsheet_expects(server, event, name):
    slip(server, f"{event}/{name}", players={"black": name, "white": {"id": name}})
    for delimiter in ",;":
        cells = rows_of(server, f"reference_prefix={event}/", delimiter)[1][:18]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]


def test_a_token_reads_its_ruling_and_the_corrections_and_no_other(server):
    first = rule(server, ENDED)
    second = appeal(server, first).json
    third, other = appeal(server, second).json, rule(server, ENDED)
    statuses = [read(server, ruling, second["token"]).status for ruling in (first, second, third, other)]
    assert statuses == [404, 200, 200, 404]
    assert "token" not in read(server, third, first["token"]).json
    assert first["token"].rpartition("_")[2] not in second["receipt"] + server.log
    assert read(server, other, first["token"].replace(first["id"], other["id"])).status == 401


def scan(svg, path):
    """Draws the path's runs as a bitmap, and reads that as a phone would."""
    picture = xml.fromstring(svg)
    side, scale = int(picture.get("viewBox").split()[2]), 4
    pixels = [[255] * side for _ in range(side)]
    for run in picture[-1].get("d").split("M")[1:]:
        x, y, length = map(int, run.partition("v")[0].replace("h", " ").split())
        pixels[y][x : x + length] = [0] * length
    rows = b"".join(bytes(pixel for pixel in row for _ in range(scale)) * scale for row in pixels)
    path.write_bytes(b"P5 %d %d 255\n" % (side * scale, side * scale) + rows)
    return subprocess.check_output(["zbarimg", "--quiet", "--raw", "--nodbus", path], text=True).strip()


def test_the_qr_code_scans_as_the_link(server, tmp_path):
    ruling = rule(server)
    path = f"/v1/rulings/{ruling['id']}/link"
    assert server.get(path, key=server.admin_key)["url"] == f"{server.url}/#{ruling['token']}"
    svg = server.get(f"{path}?format=svg&page=https://go.example/referee/", key=server.admin_key).text
    assert scan(svg, tmp_path / "code.pgm") == f"https://go.example/referee/#{ruling['token']}"
    assert server.get(f"{path}?page=javascript:alert(1)", key=server.admin_key).status == 422


def test_the_rulings_of_the_first_release_are_found_by_the_new_filters(start_server, tmp_path):
    data = shutil.copytree(Path(__file__).with_name("frozen") / "1.0.0", tmp_path / "data")
    if POSTGRESQL:
        assert shinpan("migrate", "--data", data, *database_flags(data)).returncode == 0
    server = start_server()
    ids = listed(server, "")
    assert listed(server, "player_name=REN%C3%89") == [*ids[:3], ids[5]]
    assert listed(server, "reference_prefix=fro&current=true&since=2020-01-01") == [ids[2]]
    assert ids[0] in listed(server, "needs_person=true")
    assert [row[1] for row in rows_of(server, "")[1:]] == ids
    assert_verifies(*server.store_flags)


def test_times_are_right_again_after_a_clock_that_was_a_year_ahead(start_server):
    server, year = start_server(), 365 * 24 * 3600 * 1000
    before, ahead = rule(server), rule(server)
    tamper(
        server,
        f"UPDATE ruling SET issued_at = issued_at + {year} WHERE sequence = 2;"
        f"UPDATE ruling_summary SET issued_at = issued_at + {year} WHERE number = 2",
    )
    after, later = rule(server), rule(server)
    future = read(server, ahead)["issued_at"]
    assert before["issued_at"] <= after["issued_at"] <= later["issued_at"] < future
    assert listed(server, f"until={later['issued_at']}") == [before["id"], after["id"], later["id"]]
    assert listed(server, f"date={future[:10]}") == [ahead["id"]]
    server.stop()
    assert server.log.count("behind the time of ruling 2") == 1


def test_a_page_is_bounded_in_bytes(start_server):
    server = start_server()
    for _ in range(140):
        rule(server, {"size": 9, "moves": " ".join(["E5"] * 10000), "result": "B+R"})
    first = server.get("/v1/rulings?limit=1000", key=server.admin_key, check=False)
    assert len(first.body) < 17 << 20 and first["next"] == len(first["items"])
    assert len(first["items"]) + len(listed(server, f"after={first['next']}")) == 140
