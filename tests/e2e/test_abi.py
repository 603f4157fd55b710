"""The shared library keeps its ABI and its small stack, and the check of the first notices a break."""
import re
import shutil
import subprocess

import pytest
from harness import ROOT
from programs import run

ABI = ROOT / "tools" / "abi" / "abi.sh"
HEADERS = ROOT / "include" / "shinpan"
# Between them these reach a query, a score and an error, and they compile in a moment.
SOURCES = [ROOT / "src/referee/score.c", ROOT / "src/base/error.c"]

# Small values that are written by position, and lists. Every other struct keeps room to grow.
FIXED = """text buf board points name move edit edits time_left warnings result judgement half_count cycle
line doubts sentence dead_list outcome player rule_option result_codes"""


def in_spare_word(field):
    return "error.h", "sp_spare spare1,", f"union {{ sp_spare spare1; {field}; }}; sp_spare"


BREAKS = {
    "a field is added": ("referee.h", "} sp_query;", "int depth; } sp_query;"),
    "a field is added to a nested struct": ("rules.h", "} sp_rules;", "int depth; } sp_rules;"),
    "fields change places": ("error.h", "int line;\n    int move_number;", "int move_number, line;"),
    "a field changes its type": ("error.h", "int line;", "float line;"),
    "a code is renumbered": ("error.h", "SP_E_BAD_DEAD = 3", "SP_E_BAD_DEAD = 33"),
    "an enum gains a value in the middle": ("rules.h", "SP_KO_SIMPLE,", "SP_KO_SIMPLE, SP_KO_NEW,"),
    "a function is hidden": ("error.h", "SP_API void sp_error_set", "void sp_error_set"),
    "a field outgrows its spare word": in_spare_word("char text[9]"),
}
GROWTH = {
    "a field takes a spare word": in_spare_word("int column"),
    "a code is added": ("error.h", "} sp_code;", "SP_E_NEW = 99 } sp_code;"),
}


def build(folder, change=None):
    headers = shutil.copytree(HEADERS, folder / "shinpan")
    if change:
        name, old, new = change
        text = (headers / name).read_text()
        assert text.count(old) == 1
        (headers / name).write_text(text.replace(old, new))
    flags = "-g", "-shared", "-fPIC", "-fvisibility=hidden", "-I", folder, "-I", ROOT / "src"
    run("gcc", *flags, *SOURCES, "-o", folder / "part.so")
    return folder / "part.so", headers


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    folder = tmp_path_factory.mktemp("abi")
    run(ABI, "record", *build(folder), folder / "baseline")
    return folder / "baseline"


def test_the_library_runs_the_programs_built_for_its_soname():
    run("make", "-C", ROOT, "abi", env={"MAKEFLAGS": ""})


@pytest.mark.parametrize("change", BREAKS.values(), ids=BREAKS)
def test_a_break_is_noticed_and_cannot_be_recorded(baseline, tmp_path, change):
    built, before = build(tmp_path, change), baseline.read_bytes()
    for command in ("check", "record"):
        done = subprocess.run([ABI, command, *built, baseline], capture_output=True, text=True)
        assert done.returncode == 1 and "changes summary" in done.stderr, done.stderr
    assert baseline.read_bytes() == before


@pytest.mark.parametrize("change", GROWTH.values(), ids=GROWTH)
def test_growth_is_no_break(baseline, tmp_path, change):
    run(ABI, "check", *build(tmp_path, change), baseline)


def test_every_struct_is_fixed_for_good_or_can_grow():
    text = "".join(header.read_text() for header in HEADERS.glob("*.h"))
    structs = re.findall(r"^typedef struct sp_(\w+) \{(.*?)^\}", text, re.MULTILINE | re.DOTALL)
    assert {name for name, body in structs if "sp_spare" not in body} == set(FIXED.split())


def test_what_inline_functions_compile_into_a_program_stays(tmp_path):
    """abidiff cannot see these, since they are in no signature."""
    facts = "SP_PASS == 0 && SP_OFF_BOARD == 0x8000 && SP_STRIDE == 32 && SP_MARGIN_UNKNOWN == -1"
    source = f"""#include <shinpan/shinpan.h>
    int main(void) {{ return !({facts} && sp_point_at(1, 2) == 98); }}"""
    run("cc", "-I", HEADERS.parent, "-xc", "-", input=source, cwd=tmp_path)
    run(tmp_path / "a.out")


def test_every_call_fits_the_stated_stack():
    used = dict(line.split() for line in run(ROOT / "build/abi/stack").splitlines())
    assert int(used["adjudicate"]) > int(used["validate"]) > 0, "the searches ran"
