"""How often the program is right about labelled games. Each measure takes the games that have its labels."""

import json
import subprocess
from dataclasses import dataclass
from statistics import mean
from typing import Any, Callable, Iterable, Optional

Row = dict[str, Any]
Figures = dict[str, Optional[float]]  # a name that ends in % is a percentage; None if nothing was counted

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
MOVES_BEFORE_THE_END = 30, 60, 120
LABEL_NOISE = 2  # points; a labelled lead that is against a winner by less does not overturn it
SAFE_LEAD = 5


@dataclass
class Program:
    binary: str

    def ask(self, command: str, games: Iterable[Row]) -> list[Row]:
        """One answer for each game; that of a refused game is a problem object."""
        lines = [json.dumps(game) + "\n" for game in games]
        words = [self.binary, command, "--jsonl", "--json", "-"]
        done = subprocess.run(words, input="".join(lines), capture_output=True, text=True, check=False)
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        if len(answers) != len(lines):
            raise RuntimeError(f"{len(answers)} answers to {len(lines)} games: {done.stderr}")
        return answers


def percent(outcomes: Iterable[float]) -> Optional[float]:
    listed = list(outcomes)
    return 100 * mean(listed) if listed else None


def lead_of(result: str) -> float:
    winner, _, margin = result.partition("+")
    return float(margin or 0) * (1 if winner == "B" else -1)


def has_trusted_list(row: Row) -> bool:
    return "dead" in row and not row.get("bot") and not row.get("doubtful")


def winners(answers: list[Row], rows: list[Row]) -> Figures:
    certain = [(answer, row) for answer, row in zip(answers, rows) if answer.get("certain")]
    return {
        "Certain %": 100 * len(certain) / len(rows),
        "Winner right when certain %": percent(
            answer["result"][0] == row["result"][0] for answer, row in certain
        ),
    }


def exact(answers: list[Row], rows: list[Row]) -> Optional[float]:
    return percent(answer.get("result") == row["result"] for answer, row in zip(answers, rows))


def lists(program: Program, rows: list[Row]) -> Figures:
    """Dead stones, found from the game alone"""
    answers = program.ask("score", (row["game"] for row in rows))
    return {
        "Whole list right %": percent(
            set(a.get("dead", "?")) == set(r["dead"]) for a, r in zip(answers, rows)
        )
    }


def counts(program: Program, rows: list[Row]) -> Figures:
    """Counts, with the dead stones given"""
    answers = program.ask("score", ({**row["game"], "dead": row["dead"], "finish": False} for row in rows))
    return {"Exact %": exact(answers, rows)}


def results(program: Program, rows: list[Row]) -> Figures:
    """Results, from the game alone"""
    answers = program.ask("score", (row["game"] for row in rows))
    unfinished = program.ask("score", ({**row["game"], "finish": False} for row in rows))
    return {
        "Exact with no finishing %": exact(unfinished, rows),
        "Exact %": exact(answers, rows),
        **winners(answers, rows),
    }


def boards(program: Program, rows: list[Row]) -> Figures:
    """Results, from the last board and the prisoners"""
    kept = "rules", "komi", "handicap"
    terms = [{name: row["game"][name] for name in kept if name in row["game"]} for row in rows]
    games = ({**some, "board": row["board"], "captures": row["captures"]} for some, row in zip(terms, rows))
    return winners(program.ask("score", games), rows)


def certainty(program: Program, rows: list[Row]) -> Figures:
    """Certainty, against the lead with each side to move"""
    sound, found = [], []
    for answer, row in zip(program.ask("score", (row["game"] for row in rows)), rows):
        worst = dict(black=min(row["lead"].values()), white=-max(row["lead"].values()))
        if answer.get("certain"):
            sound.append(worst.get(answer["winner"], min(worst.values())) > -LABEL_NOISE)
        if max(worst.values()) >= SAFE_LEAD:
            found.append(bool(answer.get("certain")))
    return {"Certain answers that stand %": percent(sound), "Safe leads called certain %": percent(found)}


def leads(program: Program, rows: list[Row]) -> Figures:
    """Estimates of a board, against the lead with each side to move"""
    asked = [(row, side) for row in rows for side in row["lead"]]
    answers = program.ask("estimate", ({**row["game"], "to_play": side} for row, side in asked))
    return {
        "Error of the lead": mean(
            abs(a["lead"] - row["lead"][side]) for a, (row, side) in zip(answers, asked)
        )
    }


def share_owned(answer: Row, row: Row) -> float:
    """Of the points that one side ended with, those that the estimate gave to that side."""
    territory, right = {color: set(points) for color, points in row["territory"].items()}, []
    for y, (stones, guesses) in enumerate(zip(row["board"], answer["ownership"])):
        for x, (stone, guess) in enumerate(zip(stones, guesses)):
            point = f"{COLUMNS[x]}{len(row['board']) - y}"
            owner = (point in territory["black"]) - (point in territory["white"])
            owner = owner or (point not in row["dead"]) * ((stone == "X") - (stone == "O"))
            right += [guess * owner > 0] * abs(owner)
    return mean(right)


def estimates(program: Program, rows: list[Row]) -> Figures:
    """Estimates 30, 60 and 120 moves before the end, against how the game ended"""
    asked = []
    for row in rows:
        moves = row["game"]["moves"]
        last = max(number for number, move in enumerate(moves, 1) if "pass" not in move)
        asked += [
            ({**row["game"], "moves": moves[: last - n]}, row) for n in MOVES_BEFORE_THE_END if last >= n + 20
        ]
    answered = list(zip(program.ask("estimate", (game for game, _ in asked)), (row for _, row in asked)))
    return {
        "Final owners %": percent(share_owned(answer, row) for answer, row in answered),
        "Error of the lead": mean(abs(answer["lead"] - lead_of(row["result"])) for answer, row in answered),
        "Brier score": mean(
            (answer["black_wins"] - (lead_of(row["result"]) > 0)) ** 2 for answer, row in answered
        ),
    }


def is_long_and_marked(row: Row) -> bool:
    return has_trusted_list(row) and "territory" in row and len(row["game"].get("moves", [])) > 100


MEASURES: dict[Callable[[Program, list[Row]], Figures], Callable[[Row], bool]] = {
    lists: has_trusted_list,
    counts: lambda row: "territory" in row and not row.get("bot"),
    results: lambda row: "result" in row and not row.get("bot"),
    boards: lambda row: "result" in row and "captures" in row and not row.get("bot"),
    certainty: lambda row: "lead" in row,
    leads: lambda row: "lead" in row and "board" in row["game"],
    estimates: is_long_and_marked,
}
