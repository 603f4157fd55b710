"""`shinpan validate`, `score` and `adjudicate`, and what all commands share."""
import csv
import io
import json
import os
import pty
import re
import subprocess

import pytest
from harness import BINARY, PATIENCE, ROOT, environment, shinpan

SAMPLES = ROOT / "tests/fuzz/seeds"
COUNTED = SAMPLES / "sgf/counted.sgf"
ILLEGAL = "(;SZ[5]KM[0]RU[aga];B[cc];W[cc])"


def rows_of(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


@pytest.fixture
def event(tmp_path):
    """A folder as a director has it."""
    sgf = COUNTED.read_text()
    files = {
        "board-1.sgf": sgf,
        "board-2.SGF": sgf.replace("W+6.5", "B+6.5"),
        "board-10.sgf": ILLEGAL,
        "late/board-3.sgf": "(;SZ[5]\n;B[?])",
        "late/two.sgf": sgf + sgf.replace("W+6.5", "W+12.5"),
        "notes.txt": "tea at four",
        "._board-1.sgf": "\0\5",
    }
    (tmp_path / "event/late").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "event" / name).write_text(text)
    (tmp_path / "event/late/again").symlink_to("..")
    return tmp_path


@pytest.mark.parametrize("command", ["validate", "score", "adjudicate"])
@pytest.mark.parametrize(
    "sample", ["sgf/counted.sgf", "gib/handicap.gib", "ngf/even.ngf", "ugf/handicap.ugf", "ogs/counted.json"]
)
def test_json_is_what_http_sends(server, command, sample):
    done = shinpan(command, "--json", "--komi", "-2.5", SAMPLES / sample)
    reply = server.post(f"/v1/{command}?komi=-2.5", (SAMPLES / sample).read_bytes())
    assert (reply.status, done.stdout) == (200, reply.text)


@pytest.mark.parametrize("sample", ["gib/handicap.gib", "ugf/handicap.ugf"])
def test_files_joined_end_to_end(sample):
    done = shinpan("validate", stdin=("\ufeff" + (SAMPLES / sample).read_text()) * 3)
    assert done.stdout.endswith("3 games: 3 legal.\n")


def test_a_score_as_text():
    done = shinpan("score", COUNTED)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(
        "White wins by 6.5 points (W+6.5).\nBlack: Kuro 3k, White: 白\njapanese rules, komi 0.5, 13 moves\n"
    )
    assert " 3 + X O - x 3\n" in done.stdout and "Dead stones as marked in the record: E3\n" in done.stdout
    assert re.search(
        r"Territory count \(decides\).*total +5 +11.5 .*Area count.*total +10 +15.5", done.stdout, re.S
    )


def test_a_record_cannot_write_to_the_terminal():
    assert "\x1b" not in shinpan("score", stdin="(;SZ[2]PB[\x1b[2J]KM[\x1b[2J])").stdout


def test_a_game_from_flags_alone():
    done = shinpan(
        "score", "--json", "--board", ".XO./.XO.", "--komi=0.5", "--dead", "none", "--finish", "false"
    )
    assert json.loads(done.stdout)["result"] == "W+0.5"


def test_claims_from_flags():
    ruling = json.loads(
        shinpan("adjudicate", "--json", COUNTED, "--black-claim=none", "--white-claim", "e3").stdout
    )
    assert [dispute["stones"] for dispute in ruling["disputes"]] == [["E3"]]


@pytest.mark.parametrize(
    "words, stdin, status, complaint",
    [
        (["validate"], ILLEGAL, 1, ""),
        (["score"], ILLEGAL, 1, "shinpan: -: Move 2 (White C3)"),
        (["adjudicate", COUNTED, "--result", "B+1"], "", 1, ""),
        (["adjudicate", COUNTED, "--result", "W+1"], "", 0, ""),
        (["score", "no-such.sgf"], "", 2, "no-such.sgf: cannot be read"),
        (["score"], "", 2, "the input is empty"),
        (["score", "--jsonl"], "\n", 2, "the input is empty"),
        (["score", "--format", "svg"], ILLEGAL * 2, 2, "an SVG shows one game"),
        (["score", "--json", "--csv"], "", 2, "only one of"),
        (["score", "--komi"], "", 2, "--komi needs a value"),
        (["score", "--komi", "1", "--komi", "2"], "", 2, "given twice"),
        (["score", "--jobs", "0", COUNTED], "", 2, "from 1 to 256"),
        (["score", "--kmoi", "1"], "", 2, "did you mean --komi?"),
        (["score", "--on_illegal=continue"], "", 2, "did you mean --on-illegal?"),
        (["score", "--rules", "japnese", COUNTED, COUNTED], "", 2, 'did you mean "japanese"?'),
        (["scoer"], "", 2, "did you mean `shinpan score`?"),
        (["gtp", "game.sgf"], "", 2, "takes only flags"),
        ([], "", 2, "Usage: shinpan COMMAND"),
    ],
)
def test_exit_statuses(words, stdin, status, complaint):
    done = shinpan(*words, stdin=stdin)
    assert done.returncode == status
    assert done.stderr.count(complaint) == 1 if complaint else not done.stderr


def test_a_failed_write_is_a_system_fault():
    with open("/dev/full", "w") as full:
        assert (
            subprocess.run([BINARY, "score", COUNTED], stdout=full, stderr=subprocess.DEVNULL).returncode == 3
        )


def test_every_command_has_help_with_examples():
    overview = shinpan("--help").stdout
    names = re.findall(r"^  (\w+(?: \w+)?)  +[A-Z]", overview.partition("Examples")[0], re.M)
    assert {"validate", "score", "adjudicate", "gtp", "serve"} <= set(names)
    for name in names:
        assert f"shinpan {name}" in shinpan(*name.split(), "--help").stdout.partition("Examples:")[2], name
    assert shinpan("help", "score").stdout == shinpan("score", "-h").stdout
    assert re.fullmatch(r"shinpan [\d.]+ \(model \S+\)\n", shinpan("--version").stdout)


def test_auditing_an_event(event):
    done = shinpan("adjudicate", "event/", cwd=event)
    games, summary = done.stdout.split("\n\n")
    assert [line.partition(": ")[0] for line in games.splitlines()] == [
        "event/board-1.sgf",
        "event/board-2.SGF",
        "event/board-10.sgf",
        "event/late/board-3.sgf",
        "event/late/two.sgf#1",
        "event/late/two.sgf#2",
    ]
    assert (
        "board-2.SGF: W+6.5, recorded as B+6.5 (likely cause: " in games and "error: line 2: move 1" in games
    )
    assert (
        summary.startswith("6 games: 4 won by White, ")
        and "2 as recorded" in summary
        and "Skipped 1 file" in summary
    )
    referred = re.findall(r"^  event/(\S+): \w", summary.partition("3 games need a person:")[2], re.M)
    assert referred == ["board-2.SGF", "late/board-3.sgf", "board-10.sgf"]
    assert "the recorded winner differs (B+6.5 recorded, W+6.5 found)" in summary
    assert done.returncode == 2


@pytest.mark.parametrize("least, priorities", [("0", "072300"), ("1", "723"), ("5", "7")])
def test_an_audit_is_filtered_by_priority(event, least, priorities):
    rows = rows_of(shinpan("adjudicate", "--csv", "--min-priority", least, "event", cwd=event))
    assert "".join(row["priority"] for row in rows) == priorities


def test_csv(event):
    done = shinpan("adjudicate", "--csv", "event", cwd=event)
    rows = rows_of(done)
    assert all(None not in row and None not in row.values() for row in rows)
    assert [row["verdict"] for row in rows] == [
        "agrees",
        "winner_differs",
        "not_checkable",
        "",
        "agrees",
        "margin_differs",
    ]
    assert (rows[2]["illegal_move"], rows[2]["illegal_reason"], rows[5]["game"]) == ("2", "occupied", "2")
    assert rows[3]["error"].startswith("line 2") and done.stderr.startswith("6 games")


def test_csv_holds_no_formula():
    names = ["=1+1", " @SUM(A1)", "\t-2", '+"a",b', "a;=1"]
    games = "\n".join(
        json.dumps({"size": 2, "komi": -1, "players": {"black": {"name": name}}}) for name in names
    )
    rows = rows_of(shinpan("validate", "--csv", "--jsonl", stdin=games))
    assert [row["black"].replace(" ", "") for row in rows] == [
        "'=1+1",
        "'@SUM(A1)",
        "'-2",
        '\'+"a",b',
        "a;'=1",
    ]
    assert rows[0]["komi"] == "-1"


def test_json_lines_come_back_in_order_whatever_each_costs(tmp_path):
    slow = " ".join(["pass"] * 5000)
    lines = [
        json.dumps({"size": 3, "komi": number, "moves": slow if number % 50 == 0 else ""})
        for number in range(600)
    ]
    lines[7] = '{"size": '
    (tmp_path / "games.jsonl").write_text("\ufeff" + "\r\n".join(lines) + "\r\n\r\n")
    done = shinpan("validate", "--json", "--source", "--jobs", "4", "games.jsonl", cwd=tmp_path)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer.get("komi", 7) for answer in answers] == list(range(600))
    assert (answers[7]["code"], answers[7]["line"], answers[7]["source"]) == ("bad_json", 8, "games.jsonl#8")
    assert (done.returncode, done.stderr) == (2, "600 games: 599 legal, 1 with an error.\n")


def test_each_line_is_answered_before_the_next_is_sent():
    with subprocess.Popen(
        [BINARY, "validate", "--json", "--jsonl"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env=environment(),
    ) as process:
        for size in (3, 4):
            print(json.dumps({"size": size}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["size"] == [size, size]
    assert process.returncode == 0


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    subprocess.run(
        [BINARY, "validate", COUNTED, COUNTED],
        stdout=subprocess.DEVNULL,
        stderr=theirs,
        timeout=PATIENCE,
        check=True,
    )
    shown = os.read(ours, 4096).decode()
    os.close(ours)
    os.close(theirs)
    assert re.match(r"\r\[#+\.+\] +\d+%", shown) and shown.endswith("\r\x1b[K")


def test_an_estimate_in_every_format(event):
    game = ["estimate", "--size", "9", "--komi", "0", "--moves", "E5 A1 C3 A9 G7"]
    answer = json.loads(shinpan(*game, "--json").stdout)
    words = f"An estimate, not a result: Black leads by about {answer['lead']:.1f} points"
    assert shinpan(*game).stdout.startswith(words)
    assert "An estimate" in shinpan(*game, "--format", "svg").stdout
    [row] = rows_of(shinpan(*game, "--csv"))
    assert (row["to_play"], float(row["lead"])) == ("white", answer["lead"])
    rows = rows_of(shinpan("estimate", "--csv", "event", cwd=event))
    assert len(rows) == 6 and all(None not in row and None not in row.values() for row in rows)
    assert re.search(r"board-1.sgf: (counted|estimated) W\+", shinpan("estimate", "event", cwd=event).stdout)
