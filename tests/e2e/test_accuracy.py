"""The figures on generated hard boards (tools/train/make_guard.py) must not fall."""

import json
import sys

import pytest

from harness import BINARY, ROOT

sys.path.append(str(ROOT / "tools" / "accuracy"))
import measures  # noqa: E402

ROWS = [json.loads(line) for line in (ROOT / "tools" / "accuracy" / "generated.jsonl").open()]


def figures(measure):
    rows = list(filter(measures.MEASURES[measure], ROWS))
    assert len(rows) >= 100
    return measure(measures.Program(BINARY), rows)


def test_the_dead_stones_are_found():
    assert figures(measures.lists)["Whole list right %"] >= 99


@pytest.mark.parametrize(
    "name, least", [("Certain answers that stand %", 99), ("Safe leads called certain %", 89)]
)
def test_certainty_has_grounds(name, least):
    assert figures(measures.certainty)[name] >= least


def test_the_estimate_is_near_the_teachers():
    assert figures(measures.leads)["Error of the lead"] <= 1.4
