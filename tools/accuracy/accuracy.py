"""Prints the tables of accuracy that the docs give. docs/detection.md describes the files of games."""

import argparse
import collections
import gzip
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Iterator, Optional

from measures import MEASURES, Figures, Program, Row, counts, is_long_and_marked, results

FEWEST_GAMES = 40  # a source with fewer gets no line of its own


def read_rows(path: Path, ids: Optional[set[str]]) -> list[Row]:
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as lines:
        return [row for row in map(json.loads, lines) if ids is None or row["id"] in ids]


def by_source(name: str, rows: list[Row]) -> Iterator[tuple[str, list[Row]]]:
    kinds = collections.defaultdict(list)
    for row in rows:
        scoring = "territory" if row["game"].get("rules") in ("japanese", "korean") else "area"
        kinds[f"{name}: {row.get('source', 'all')}, by {scoring}"].append(row)
    if len(kinds) > 1:
        yield from ((kind, some) for kind, some in sorted(kinds.items()) if len(some) >= FEWEST_GAMES)


def table(title: str, lines: list[tuple[str, int, Figures]]) -> str:
    names = list(lines[0][2])
    cells = [
        ["Games", "Number", *(name.rstrip(" %") for name in names)],
        ["---"] + ["--:"] * (len(names) + 1),
    ]
    for label, number, figures in lines:
        cells.append([label, f"{number:,}"])
        for name, value in figures.items():
            cells[-1].append(
                "" if value is None else f"{value:.2f}%" if name.endswith("%") else f"{value:.3g}"
            )
    return f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in cells)


def disputes(bench: str, rows: list[Row]) -> str:
    """tests/bench/bench_rulings.c stages them, from the lists that players agreed."""
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as games:
        games.writelines(json.dumps({**row["game"], "dead": row["dead"]}) + "\n" for row in rows)
        games.flush()
        return "### Disputes\n\n" + subprocess.check_output([bench, games.name], text=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+", help="JSON Lines, gzipped or not")
    parser.add_argument("--binary", required=True)
    parser.add_argument("--rulings", required=True, help="the program bench_rulings")
    parser.add_argument("--ids", type=Path, help="measure only the games that this file lists")
    options = parser.parse_args()
    program, ids = Program(options.binary), set(options.ids.read_text().split()) if options.ids else None
    files = {path.name: read_rows(path, ids) for path in options.games}
    for measure, is_labelled in MEASURES.items():
        lines = []
        for name, rows in files.items():
            labelled = list(filter(is_labelled, rows))
            parts = [(name, labelled), *(by_source(name, labelled) if measure in (counts, results) else ())]
            lines += [(label, len(some), measure(program, some)) for label, some in parts if some]
        if lines:
            print(table(str(measure.__doc__), lines), flush=True)
    marked = [row for rows in files.values() for row in rows if is_long_and_marked(row)]
    if marked:
        print(disputes(options.rulings, marked))


if __name__ == "__main__":
    main()
