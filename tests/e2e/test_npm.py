"""The packed npm package, installed outside the checkout. Its scripts are in tests/npm."""
import json
import os
import random
import re
import shutil
import sys
import tarfile
from urllib.parse import quote

import pytest
from harness import ROOT, shinpan
from programs import run

sys.path.append(str(ROOT / "tests" / "bench"))
from generator import finished_game  # noqa: E402

TASKS = ["validate", "score", "adjudicate", "estimate"]
BOARD = {"rules": "japanese", "board": ["..XO.", "O.XO.", "..XO.", "..XO.", "..XO."]}
NAMES = [
    ("GB2312", "gb18030", "聂卫平 李昌鎬 𠮷"),
    ("Big5", "big5", "周俊勳"),
    ("Shift_JIS", "cp932", "髙尾紳路 山﨑 ① ｲﾔﾏ 表"),
    ("EUC-JP", "euc-jp", "井山裕太"),
    ("EUC-KR", "cp949", "이세돌 똠"),
    ("ISO-8859-1", "latin-1", "René"),
    ("windows-1252", "cp1252", "Šimon"),
    ("windows-1251", "cp1251", "Илья"),
    ("Shift_JIS", "latin-1", "cut \x95"),
    ("EUC-KR", "latin-1", "no Hangul " + "\xc8\x41\xfd\x41" * 9),
    ("Klingon", "latin-1", "René"),
]


@pytest.fixture(scope="module")
def archive():
    version = re.search(r"\d+\.\d+\.\d+", shinpan("--version").stdout)[0]
    return ROOT / "build" / f"shinpan-{version}.tgz"


@pytest.fixture(scope="module")
def app(tmp_path_factory, archive):
    folder = shutil.copytree(ROOT / "tests" / "npm", tmp_path_factory.mktemp("npm") / "app")
    (folder / "package.json").write_text('{"private": true}')
    run("npm", "install", "--offline", "--no-audit", "--cache", folder / "cache", archive, cwd=folder)
    return folder


def games():
    """Each with its options. Those with no dead list, or cut short, are for the model and the searches."""
    chance = random.Random(1)
    for size in (9, 9, 13, 19, 19, 25):
        game = {**finished_game(chance, size), "dead": "auto"}
        yield game, {}
        yield game, {"until": len(game["moves"]) - 8}
        yield game, {"until": len(game["moves"]) // 2}
    for path in [*(ROOT / "tests/fuzz/seeds").glob("*/*"), *(ROOT / "docs/examples").glob("game.*")]:
        if path.parent.name not in ("gtp", "query", "receipt"):
            yield path.read_bytes(), {}
    record = (ROOT / "docs/examples/game.sgf").read_text()
    for options in ({"rules": "aga", "komi": 0.5}, {"format": "text"}, {"format": "svg"}, {"format": "sgf"}):
        yield record, options
    for until in range(253, 266, 3):  # finishing a real board is where a miscompiled module has shown
        yield record, {"until": until, "finish": "true"}
    yield "\n".join(BOARD["board"]), {"rules": "chinese"}
    yield {**BOARD, "claims": {"black": {"dead": ["A4"]}, "white": {"dead": []}}}, {}
    yield from (({"size": 5, "moves": ["A1", "A1"]}, {}), ({"kom": 6.5}, {}), ("{", {}), (BOARD, {"ko": 1}))
    for declared, codec, name in NAMES:
        yield f"(;SZ[3]CA[{declared}]PB[{name}];B[bb];W[];B[])".encode(codec), {}
    for mark, codec in (("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "utf-16-le")):
        yield f"{mark}(;SZ[3]PB[黑 𠮷];B[bb])".encode(codec), {"charset": "UTF-16"}


@pytest.fixture(scope="module")
def expected(server, app):
    """Leaves the questions for the package in the app, and returns each with the server's answer."""
    pairs = []
    for game, options in games():
        query = "&".join(f"{name}={quote(str(value))}" for name, value in options.items())
        for task in TASKS[:-1] if options.get("format") == "sgf" else TASKS:  # an estimate has no SGF
            reply = server.post(f"/v1/{task}?{query}", game)
            given = {"bytes": list(game)} if isinstance(game, bytes) else {"game": game}
            answer = reply.json if reply.media_type.endswith("json") else reply.text
            pairs.append(({"task": task, "options": options, **given}, answer))
    (app / "questions.json").write_text(json.dumps([question for question, _ in pairs]))
    seen = json.dumps([answer for _, answer in pairs], ensure_ascii=False)
    signs = '"confidence"', '"black_wins"', '"basis": "model"', '"code": "illegal_move"', "<svg", "髙尾紳路"
    for sign in signs:
        assert sign in seen, "the questions reach this"
    return pairs


@pytest.mark.parametrize("place", ["node", "page", "worker"])
def test_it_answers_as_the_server_does(app, expected, place):
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    settings = {"LAUNCHER": (ROOT / "tests/page/browser.mjs").as_uri(), "CHROMIUM": chromium}
    answers = json.loads(run("node", "answer.mjs", place, cwd=app, env=settings))
    for (question, wanted), answer in zip(expected, answers, strict=True):
        assert answer == wanted, str(question)[:300]


def test_the_loader(app):
    run("node", "--expose-gc", "--test-reporter=spec", "loader.mjs", cwd=app)


def test_its_types_are_the_api_s(app):
    flags = "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"
    run(ROOT / "tools/node/node_modules/.bin/tsc", *flags, "typed.mts", cwd=app)


def test_the_first_example_of_its_page_prints_what_it_says(app):
    example = re.search(r"```js\n(.*?)```", (ROOT / "docs/npm.md").read_text(), re.DOTALL)[1]
    printed = run("node", "--input-type=module", input=example, cwd=app).splitlines()
    assert printed == re.findall(r"^console\.log\(.*\); // (.*)", example, re.MULTILINE) != []


def test_it_is_small_stands_alone_and_carries_its_notices(archive):
    assert archive.stat().st_size <= 1_500_000
    with tarfile.open(archive) as packed:
        manifest = json.load(packed.extractfile("package/package.json"))
        notices = packed.extractfile("package/NOTICES").read().decode()
    assert not [name for name in manifest if "ependencies" in name or name == "scripts"]
    assert all(holder in notices for holder in ("Dave Gamble", "Rich Felker", "LLVM"))
