"""Compares the dead lists of Shinpan, KataGo and GNU Go with the labels of the games kept out of training."""
import argparse
import json
import resource
import subprocess
from pathlib import Path
from typing import Any, Callable

from engines import Engine, GnuGo, KataGo
from library import BLACK, WHITE, grid_of, is_held_out, names_of

Rows = list[dict[str, Any]]


def shinpan_lists(rows: Rows) -> list[list[str]]:
    games = "\n".join(json.dumps({**row["game"], "finish": False}) for row in rows)
    answers = subprocess.run(
        ["build/shinpan", "score", "--json", "--jsonl", "-"],
        input=games,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ).stdout
    return [json.loads(line)["dead"] for line in answers.splitlines()]


def stop(engine: Engine) -> None:
    """Waits for it, so that its CPU time is counted."""
    engine.process.communicate()


def katago_lists(rows: Rows, network: Path) -> list[list[str]]:
    katago, lists = KataGo(network, len(rows[0]["board"])), []
    for grid in (grid_of(row["board"]) for row in rows):
        black = katago.ownership(grid, BLACK) + katago.ownership(grid, WHITE)
        lists.append(names_of(((grid == BLACK) & (black < 0)) | ((grid == WHITE) & (black > 0))))
    stop(katago)
    return lists


def gnugo_lists(rows: Rows) -> list[list[str]]:
    gnugo, lists = GnuGo(level=10), []
    for row in rows:
        gnugo.command(f"boardsize {len(row['board'])}")
        gnugo.command("clear_board")
        for number, move in enumerate(row["game"]["moves"]):
            gnugo.command(f"play {'bw'[number % 2]} {move}")
        lists.append(gnugo.command("final_status_list dead").split())
    stop(gnugo)
    return lists


def report(name: str, rows: Rows, find: Callable[[Rows], list[list[str]]]) -> None:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    right = sum(set(found) == set(row["dead"]) for found, row in zip(find(rows), rows))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{name}: {right} of {len(rows)} ({right / len(rows):.1%}), {cpu / len(rows) * 1000:.2f} ms a game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path, help="a KataGo network file")
    parser.add_argument("games", type=Path, help="games of one size, from play_games.py")
    parser.add_argument("--all", action="store_true", help="none of these games was trained on")
    options = parser.parse_args()
    rows = [row for row in map(json.loads, options.games.open()) if options.all or is_held_out(row["id"])]
    report("Shinpan", rows, shinpan_lists)
    report("KataGo", rows, lambda some: katago_lists(some, options.network))
    report("GNU Go", rows, gnugo_lists)


if __name__ == "__main__":
    main()
