"""`shinpan gtp`, as a match controller uses it."""
import pytest
from gtp import gnugo, referee
from harness import ROOT, shinpan

COUNTED = ROOT / "tests/fuzz/seeds/sgf/counted.sgf"
KO = [
    "boardsize 4",
    "play b B4",
    "play w C4",
    "play b A3",
    "play w D3",
    "play b B2",
    "play w C2",
    "play b C3",
    "play w B3",
]


def test_framing():
    lines = "\ufeff7 protocol_version # why\r\n\r\n# a comment\n8\tna\x01me\nfly\n9 play b\nquit\nname\n"
    done = shinpan("gtp", stdin=lines)
    assert done.stdout == "=7 2\n\n=8 Shinpan\n\n? unknown command\n\n?9 syntax error\n\n= \n\n"
    assert done.returncode == 0


def test_knows_what_gogui_twogtp_sends():
    wanted = """protocol_version name version list_commands boardsize clear_board play final_score quit
        komi undo set_free_handicap time_settings scoring_system fixed_handicap final_status
        final_status_list"""
    with referee() as gtp:
        assert set(wanted.split()) <= set(gtp("list_commands").splitlines())
        assert (gtp("known_command captures"), gtp("known_command fly")) == ("true", "false")


def test_a_ko_is_refused_and_undo_restores_it():
    with referee() as gtp:
        gtp(*KO)
        assert (gtp("is_legal b C3"), gtp("shinpan-legality b C3"), gtp("captures white")) == ("0", "ko", "1")
        assert gtp.send("play b C3") == "? illegal move"
        assert gtp("play b A1", "play w D1", "is_legal b C3") == "1"
        assert gtp("undo", "undo", "is_legal b C3") == "0"
        assert gtp("undo", "captures white") == "0"
        assert " 3 X . X)O 3" in gtp("showboard")


def test_one_colour_may_move_twice():
    with referee() as gtp:
        assert ";W[aa];W[ba]" in gtp("boardsize 3", "play w A3", "play WHITE b3", "printsgf")


@pytest.mark.parametrize(
    "rules, legal", [("chinese", "0"), ("nz", "1"), ('{"preset": "aga", "suicide": true}', "1")]
)
def test_the_rules_decide(rules, legal):
    with referee("--rules", rules) as gtp:
        assert (
            gtp("boardsize 3", "play b A1", "play w A2", "play w B2", "play w C1", "is_legal b B1") == legal
        )


@pytest.mark.parametrize(
    "commands, refusal",
    [
        (["boardsize 26"], "unacceptable size"),
        (["undo"], "cannot undo"),
        (["fixed_handicap 2", "undo"], "cannot undo"),
        (["fixed_handicap 10"], "invalid number of stones"),
        (["play b D4", "fixed_handicap 2"], "board not empty"),
        (["set_free_handicap D4 D4"], "bad vertex list"),
        (["set_free_handicap D4 pass Q16"], "bad vertex list"),
        (["play b Z25"], "illegal move"),
        (["komi nan"], "syntax error"),
        (["final_status_list asleep"], "syntax error"),
        (["loadsgf no-such-file.sgf"], "cannot load file"),
        (["play b " + "D" * 10000], "syntax error"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(commands, refusal):
    with referee() as gtp:
        gtp("clear_board", *commands[:-1])
        before = gtp("printsgf")
        assert gtp.send(commands[-1]).startswith(f"? {refusal}")
        assert gtp("printsgf") == before


def test_fixed_handicaps_are_those_of_gnu_go():
    with referee() as ours, gnugo() as theirs:
        for size in (7, 8, 9, 13, 19):
            for stones in range(1, 11):
                answers = []
                for gtp in (ours, theirs):
                    gtp(f"boardsize {size}", "clear_board")
                    response = gtp.send(f"fixed_handicap {stones}")
                    answers.append(response[0] == "=" and sorted(response.split()))
                assert answers[0] == answers[1], (size, stones)


def test_a_loaded_game_is_counted_as_marked():
    with referee() as gtp:
        assert gtp(f"loadsgf {COUNTED}", "final_score") == "W+6.5"
        assert gtp("final_status_list dead") == "E3"
        assert gtp("final_status_list alive") == "B5 B4 B3 B2 B1\nC5 C4 C3 C2 C1"
        assert [gtp(f"final_status {point}") for point in ("A1", "D1", "E3")] == [
            "black_territory",
            "white_territory",
            "dead",
        ]
        assert [gtp(f"komi {komi}", "final_score") for komi in (6.25, -6.1, 5000)] == [
            "W+12.25",
            "B+0.1",
            "W+5006",
        ]
        assert gtp("komi -6", "final_score") == "0"
        assert gtp("scoring_system area", "final_score") == "B+1"
        assert gtp(f"loadsgf {COUNTED} 3", "printsgf").endswith("\n;B[bc];W[cc])")


def test_an_unfinished_game_is_estimated_and_a_finished_one_counted():
    with referee() as gtp:
        first = gtp("boardsize 19", "komi 7.5", "play b Q16", "final_score")
        assert abs(float(first[2:] or 0)) < 10
        assert gtp("estimate_score").startswith(f"{first} (an estimate; Black wins ")
        assert gtp("komi -40", "final_score").startswith("B+4")

        gtp("boardsize 9", "komi 6.5")
        for row in range(1, 10):
            gtp(f"play b E{row}", f"play w F{row}")
        assert gtp("final_score") == "B+2.5"
        assert gtp("play b pass", "play w pass", "final_score") == "B+2.5"


def test_undo_takes_back_an_edit_with_its_move(tmp_path):
    (tmp_path / "edited.sgf").write_text("(;SZ[3];B[aa];W[cc];AB[ba];B[bb])")
    with referee() as gtp:
        assert "AB[ba];B[bb]" in gtp(f"loadsgf {tmp_path / 'edited.sgf'}", "komi 1", "printsgf")
        assert gtp("undo", "is_legal w B3") == "0"
        assert gtp("undo", "play w A1", "komi 2", "is_legal w B3") == "1"


@pytest.mark.parametrize("seed, rules, handicap", [(1, "chinese", 0), (2, "japanese", 0), (3, "chinese", 2)])
def test_referees_gnu_go_against_itself(seed, rules, handicap):
    with referee("--rules", rules) as judge, gnugo(
        "--level", "1", "--seed", str(seed), f"--{rules}-rules"
    ) as player:
        for gtp in (judge, player):
            gtp("boardsize 9", "clear_board", "komi 6.5", "time_settings 0 1 0")
        if handicap:
            judge("set_free_handicap " + player(f"fixed_handicap {handicap}"))
        color, passes = "white" if handicap else "black", 0
        while passes < 2:
            move = player(f"reg_genmove {color}")
            for gtp in (judge, player):
                gtp(f"play {color} {move}")
            color, passes = "white" if color == "black" else "black", passes + 1 if move == "PASS" else 0
        for question in ("captures black", "captures white", "final_score"):
            assert judge(question) == player(question).removesuffix(".0"), judge("showboard")
        assert sorted(judge("final_status_list dead").split()) == sorted(
            player("final_status_list dead").split()
        )
