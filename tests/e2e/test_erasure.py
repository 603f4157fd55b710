"""An erased name is gone from free text too, and nobody else's text goes with it."""
import pytest
from stored import appeal, assert_verifies, read, rule

OTHERS = "players=%7B%22black%22:%22P1%22,%22white%22:%22P2%22%7D"


def erase(server, name):
    return server.post("/v1/erasures", {"player": name}, key=server.admin_key).json


def has_file(server, ruling):
    return server.get(f"/v1/rulings/{ruling['id']}/original", key=server.admin_key).status == 200


@pytest.mark.parametrize(
    "name, root, charset",
    [
        ("Ann Overridden", "PB[Ann Overridden]", "utf-8"),
        ("Wu", "PW[wu]", "utf-8"),
        ("井山裕太", "CA[Shift_JIS]PB[井山裕太]", "shift_jis"),
        ("Bo Quoted", "RE[Bo Quoted won]", "utf-8"),
        ("古力", "CA[GB2312]KM[古力说的]", "gb2312"),
        ("Cy Twice", "PB[Someone]PB[Cy Twice]", "utf-8"),
        ("Di Comment", "C[di  comment: hello]", "utf-8"),
    ],
)
def test_a_name_that_only_the_file_has_is_erased(server, name, root, charset):
    ruling = rule(server, f"(;SZ[5]{root};B[cc];W[];B[])".encode(charset), target=f"/v1/rulings?{OTHERS}")
    assert name not in read(server, ruling).text and has_file(server, ruling)
    assert erase(server, name) == {"rulings": 1, "games": 0}
    assert not has_file(server, ruling) and read(server, ruling)["players"]["black"]["name"] == "P1"


def test_a_name_that_only_grounds_have_is_erased(server):
    first = rule(server, "(;SZ[5]PB[P1]RE[B+R];B[cc])")
    second = appeal(server, first, grounds="This was ED THIRD's slip.", sgf="(;SZ[5]PB[P1]RE[W+R];B[cc])")
    assert erase(server, "Ed Third")["rulings"] == 1
    assert read(server, second)["grounds"] is None and has_file(server, second)
    assert_verifies(*server.store_flags)


def test_a_chance_match_erases_nothing(start_server):
    server = start_server()
    first = rule(server, "(;SZ[19]PB[Lee Sedol]PW[Joanna]RE[B+R];B[cc]C[Lee is calm])")
    second = appeal(server, first, grounds="Lee resigned at move 19, said Joanna.")
    for name in ("Lee", "19", "B", "cc", "Anna"):
        assert erase(server, name) == {"rulings": 0, "games": 0}, name
    assert has_file(server, first) and read(server, second)["grounds"]
