"""make install, and programs built outside the checkout against what it installs."""
import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from harness import BINARY, ROOT, shinpan
from programs import run

EXAMPLES = ROOT / "docs" / "examples"
FLAVOUR = {"build": "release"}.get(Path(BINARY).parent.name, Path(BINARY).parent.name)
SANITIZERS = {"asan": ["-fsanitize=address,undefined"], "tsan": ["-fsanitize=thread"]}.get(FLAVOUR, [])
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def make(target, destination, prefix):
    settings = f"FLAVOUR={FLAVOUR}", f"DESTDIR={destination}", f"PREFIX={prefix}"
    run("make", "-C", ROOT, target, *settings, env={"MAKEFLAGS": ""}, umask=0o077)


def files_under(folder):
    return {
        str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_symlink() or path.is_file()
    }


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Staged under DESTDIR and then moved into place, as a package is."""
    stage, home = tmp_path_factory.mktemp("stage"), tmp_path_factory.mktemp("home") / "go tools"
    make("install", stage, home)
    return shutil.move(stage / home.relative_to("/"), home)


def flags(prefix, *options):
    found = run("pkg-config", *options, "shinpan", env={"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")})
    return shlex.split(found)


def test_uninstall_removes_what_install_made_and_nothing_else(tmp_path):
    (tmp_path / "usr/lib").mkdir(parents=True)
    (tmp_path / "usr/lib/libother.so").touch()
    make("install", tmp_path, "/usr")
    made = files_under(tmp_path) - {"usr/lib/libother.so"}
    assert {"usr/bin/shinpan", "usr/share/man/man1/shinpan.1", "usr/lib/libshinpan.so.2"} <= made
    assert all((tmp_path / file).stat().st_mode & 0o044 == 0o044 for file in made), "whatever the umask"
    make("uninstall", tmp_path, "/usr")
    assert files_under(tmp_path) == {"usr/lib/libother.so"}


def test_the_program_stores_a_ruling_from_an_empty_folder(prefix, start_server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = start_server(binary=prefix / "bin/shinpan")
    ruling = first.post("/v1/rulings", (EXAMPLES / "game.json").read_bytes(), key=first.admin_key)
    first.stop()
    second = start_server(binary=prefix / "bin/shinpan")
    assert second.get(f"/v1/rulings/{ruling['id']}", key=second.admin_key)["receipt"] == ruling["receipt"]


@pytest.mark.parametrize("linking", ["shared", "static"])
def test_the_example_scores_a_game_as_the_program_does(prefix, tmp_path, linking):
    libraries = flags(prefix, "--libs", f"--{linking}")
    if linking == "static":
        libraries[libraries.index("-lshinpan")] = "-l:libshinpan.a"
    shutil.copy(EXAMPLES / "score.c", tmp_path)
    run(
        "cc",
        "-std=c11",
        *STRICT,
        *SANITIZERS,
        "score.c",
        *flags(prefix, "--cflags"),
        *libraries,
        cwd=tmp_path,
    )
    assert ("libshinpan.so.2" in run("readelf", "--dynamic", tmp_path / "a.out")) == (linking == "shared")

    record = (EXAMPLES / "game.sgf").read_text()
    lines = run(tmp_path / "a.out", input=record, env={"LD_LIBRARY_PATH": str(prefix / "lib")}).splitlines()
    score = json.loads(shinpan("score", "--json", stdin=record).stdout)
    area, territory = (score["counts"][method]["result"] for method in ("area", "territory"))
    assert lines[0].split()[0] == score["result"]
    assert lines[1] == f"by area {area}, by territory {territory}"
    assert set(lines[2].split()[1:]) == set(score["dead"]) != set()


def test_the_locale_of_the_program_changes_no_answer(prefix, tmp_path):
    """Turkish has a decimal comma, and its capital I is not that of i."""
    run("localedef", "-i", "tr_TR", "-f", "UTF-8", tmp_path / "tr_TR.UTF-8")
    source = ROOT / "tests/library/in_locale.c"
    run("cc", *SANITIZERS, source, *flags(prefix, "--cflags", "--libs"), cwd=tmp_path)
    settings = {"LD_LIBRARY_PATH": str(prefix / "lib"), "LOCPATH": str(tmp_path)}
    plain, turkish = (run(tmp_path / "a.out", name, env=settings) for name in ("C", "tr_TR.UTF-8"))
    assert turkish == plain
    assert all(part in plain for part in ("ing rules", "par of 4.75", "RE[W+R]", "TM[1.5]"))


@pytest.mark.parametrize(
    "compiler", [["cc", "-xc", "-std=c11"], ["c++", "-xc++", "-std=c++11"]], ids=["C", "C++"]
)
def test_each_header_compiles_alone(prefix, compiler):
    headers = sorted((prefix / "include/shinpan").glob("*.h"))
    assert [header.name for header in headers] == sorted(os.listdir(ROOT / "include/shinpan"))
    run(*compiler, *STRICT, "-fsyntax-only", *flags(prefix, "--cflags"), *headers)


def test_a_cpp_program_links(prefix, tmp_path):
    source = """#include <shinpan/shinpan.h>
    int main() {
        int named = 0;
        SP_EACH_COLOR (color) named += sp_color_name(color) != nullptr;
        return named - 2;
    }"""
    run("c++", *SANITIZERS, "-xc++", "-", *flags(prefix, "--cflags", "--libs"), input=source, cwd=tmp_path)
    run(tmp_path / "a.out", env={"LD_LIBRARY_PATH": str(prefix / "lib")})


@pytest.mark.parametrize(
    "library, table", [("libshinpan.so", "--dynamic"), ("libshinpan.a", "--extern-only")]
)
def test_the_library_offers_exactly_what_the_headers_declare(prefix, library, table):
    headers = "".join(header.read_text() for header in (prefix / "include/shinpan").glob("*.h"))
    declared = set(re.findall(r"^SP_API [^(]*\b(sp_\w+)\(", headers, re.MULTILINE))
    symbols = run("nm", "--defined-only", "--format=just-symbols", table, prefix / "lib" / library).split()
    assert {name for name in symbols if not name.startswith("__odr_asan")} == declared


def test_the_man_page_has_every_word_of_every_help(prefix):
    page = prefix / "share/man/man1/shinpan.1"
    assert run("mandoc", "-Tlint", "-Wwarning", page) == ""
    shown = " ".join(re.sub(".\b", "", run("mandoc", "-Tascii", "-Owidth=999", page)).split())
    commands = re.findall(r"^  (\w+(?: \w+)?)  ", shinpan("--help").stdout, re.MULTILINE)
    assert {"serve", "keys create"} <= set(commands)
    for command in commands:
        words = shinpan(*command.split(), "--help").stdout.replace("`", "").split()
        assert " ".join(word for word in words if word not in ("Usage:", "Flags:")) in shown
