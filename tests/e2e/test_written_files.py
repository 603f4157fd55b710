"""The SGF and SVG that Shinpan writes, as other programs read them."""
import json
import subprocess
from xml.etree import ElementTree

import pytest
from games import COLUMNS
from gtp import gnugo
from harness import ROOT, shinpan

NAME = '碁]\\ <script>&";B[aa]'
WALLS = "B3 C3 B4 C4 B2 C2 B5 C5 B1 C1"
GAMES = {
    "captures and passes": {
        "size": 5,
        "rules": "japanese",
        "moves": WALLS + " E5 D5 pass E4 E2 pass pass",
        "dead": ["E2"],
    },
    "a fixed handicap": {"size": 9, "handicap": 3, "moves": "E5 E4 pass pass", "dead": ["E5"]},
    "a free handicap": {
        "size": 9,
        "rules": "aga",
        "handicap": 2,
        "placement": "free",
        "moves": "C3 D7 E5 pass pass",
        "dead": [],
    },
    "a position": {
        "board": [".XO..", ".XO.X", ".XO..", ".XO..", ".XO.."],
        "to_play": "white",
        "komi": -3,
        "captures": {"black": 2},
        "rules": {"preset": "korean", "ko": "positional"},
        "dead": ["E4"],
    },
}
EACH_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
SABAKI = "console.log(JSON.stringify(require('@sabaki/sgf').parse(require('fs').readFileSync(0, 'utf8'))))"


def written(command, game, *flags):
    done = shinpan(command, *flags, stdin=game if isinstance(game, str) else json.dumps(game))
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def points(rows, mark):
    return {
        f"{COLUMNS[x]}{len(rows) - y}"
        for y, row in enumerate(rows)
        for x, found in enumerate(row)
        if found == mark
    }


@EACH_GAME
def test_it_scores_its_own_sgf_the_same(game):
    first = json.loads(written("score", game, "--json"))
    again = json.loads(written("score", written("score", game, "--format", "sgf"), "--json"))
    # The file states the komi and rules that the request may have left to be assumed.
    assert again == {**first, "dead_source": "record", "doubts": again["doubts"]}
    assert again["doubts"] == [doubt for doubt in first["doubts"] if doubt["code"] not in ("komi", "rules")]


@EACH_GAME
def test_gnu_go_reads_the_sgf_back(game, tmp_path):
    score = json.loads(written("score", game, "--json"))
    (tmp_path / "game.sgf").write_text(
        written("score", {**game, "players": {"black": {"name": NAME}}}, "--format", "sgf")
    )
    with gnugo() as gtp:
        gtp(f"loadsgf {tmp_path / 'game.sgf'}")
        assert set(gtp("list_stones black").split()) == points(score["board"], "X")
        assert set(gtp("list_stones white").split()) == points(score["board"], "O")
        assert float(gtp("get_komi")) == score["komi"]


def test_sabaki_reads_the_sgf_back():
    game = GAMES["captures and passes"]
    score = json.loads(written("score", game, "--json"))
    sgf = written("score", {**game, "players": {"white": {"name": NAME}}}, "--format", "sgf")
    parsed = subprocess.run(
        ["node", "-e", SABAKI], input=sgf, cwd=ROOT / "tools/node", text=True, capture_output=True, check=True
    )
    nodes = json.loads(parsed.stdout)
    while nodes[-1]["children"]:
        nodes += nodes[-1]["children"]
    root, *moves = [node["data"] for node in nodes]

    def name(letters):
        return f"{COLUMNS[ord(letters[0]) - 97]}{5 + 97 - ord(letters[1])}" if letters else "pass"

    assert [root[key] for key in ("FF", "SZ", "KM", "RU", "RE", "PW")] == [
        ["4"],
        ["5"],
        ["6.5"],
        ["Japanese"],
        [score["result"]],
        [NAME],
    ]
    assert [name(move["BW"[number % 2]][0]) for number, move in enumerate(moves)] == game["moves"].split()
    assert set(map(name, moves[-1]["TB"])) == points(score["ownership"], "B") - points(score["board"], "X")
    assert set(map(name, moves[-1]["TW"])) == points(score["ownership"], "W") - points(score["board"], "O")


def test_an_illegal_game_keeps_its_later_moves():
    assert ";B[bb];W[bb];B[aa])" in written("validate", {"size": 3, "moves": "B2 B2 A3"}, "--format", "sgf")


def drawn(command, game):
    """The picture's elements by name, without the key under the board."""
    svg = ElementTree.fromstring(written(command, game, "--format", "svg"))
    board = svg.find("{*}g")
    return {
        "headings": [text.text for text in svg.findall("{*}text")],
        **{tag: board.findall("{*}" + tag) for tag in ("circle", "rect", "path", "text")},
    }


def test_the_svg_shows_the_count_and_keeps_names_as_text():
    svg = drawn("score", {**GAMES["a position"], "players": {"black": {"name": NAME + "\x07"}}})
    assert svg["headings"][0].startswith("White wins by 1 point") and NAME in svg["headings"][1]
    assert [stone.get("opacity") for stone in svg["circle"]].count(None) == 10 == len(svg["circle"]) - 1
    assert [[square.get("fill") for square in svg["rect"]].count(fill) for fill in ("#111", "#fff")] == [
        5,
        10,
    ]


def test_the_svg_shows_the_illegal_move():
    svg = drawn("validate", {"size": 3, "moves": "B2 B2"})
    assert "Move 2 (White B2)" in svg["headings"][0]
    assert [path.get("d") for path in svg["path"] if path.get("stroke") == "#c4161c"] == [
        "M66 66l16 16m0-16l-16 16"
    ]


def test_the_svg_shows_a_disputed_group_and_its_line():
    game = {
        "rules": "japanese",
        "captures": {"black": 0},
        "board": ["..XO.O.", "XXXO.OO", "OOOO.O.", ".....OO", "......."],
        "claims": {"black": {"dead": []}, "white": {"dead": ["A4"]}},
    }
    (dispute,) = json.loads(written("adjudicate", game, "--json"))["disputes"]
    svg = drawn("adjudicate", game)
    assert sum(path.get("fill") == "#0b63ce" for path in svg["path"]) == len(dispute["stones"]) == 4
    assert dispute["line"] and svg["text"][0].text == "1"
