"""What an outsider can check, and what a data folder survives."""
import base64
import json
import shutil
import subprocess
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from games import Game
from harness import Server, shinpan
from stored import (
    ENDED,
    appeal,
    assert_verifies,
    export,
    only_on_sqlite,
    payload_of,
    read,
    refusal_to_start,
    rule,
    run_sql,
    tamper,
    without_token,
)


def write(path, lines):
    path.write_text("".join(line + "\n" for line in lines))
    return path


def save_jwks(server, folder):
    return write(folder / "jwks.json", [server.get("/.well-known/jwks.json").text])


def complaint(*flags):
    done = shinpan("verify", *flags)
    assert (done.returncode, done.stdout) == (1, ""), done
    return done.stderr


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """A log of five rulings, and a rival log that was signed with the same key."""
    folder = tmp_path_factory.mktemp("honest")
    server = Server(folder / "data")
    rulings = [rule(server, ENDED) for _ in range(5)]
    made = SimpleNamespace(rulings=rulings, log=export(server), jwks=save_jwks(server, folder))
    server.stop()
    tamper(server, "DELETE FROM ruling WHERE sequence > 2; DELETE FROM ruling_summary WHERE number > 2")
    (server.data / "last-signed.txt").unlink()
    server = Server(server.data)
    for _ in range(3):
        rule(server, ENDED, komi=9.5)
    made.rival = export(server)
    server.stop()
    return made


def with_other_result(receipt):
    header, _, signature = receipt.split(".")
    payload = json.dumps(payload_of(receipt)).replace("B+4.5", "W+4.5")
    return ".".join([header, base64.urlsafe_b64encode(payload.encode()).decode().rstrip("="), signature])


@pytest.mark.parametrize(
    "spoil, finding",
    [
        (lambda log, rival: [*log[:2], with_other_result(log[2]), *log[3:]], "ruling 3 was altered"),
        (lambda log, rival: [*log[:4], log[4][:-9]], "ruling 5 was altered"),
        (lambda log, rival: [*log[:2], *log[3:]], "ruling 3 was removed"),
        (lambda log, rival: [log[0], log[1][:-9], *log[2:]], "ruling 2 was altered"),
        (lambda log, rival: [with_other_result(log[3]), log[4]], "ruling 4 was altered, and stands in"),
        (lambda log, rival: log[1:], "ruling 1 was removed"),
        (lambda log, rival: [log[0], log[2], log[1], *log[3:]], "ruling 2 was reordered"),
        (lambda log, rival: [*log[:3], log[1], *log[3:]], "a second ruling 2 was inserted after ruling 3"),
        (lambda log, rival: [*log[:2], with_other_result(log[2]), *log[2:]], "inserted before ruling 3"),
        (lambda log, rival: [*log[:2], rival[2], *log[3:]], "ruling 3 or 4 was altered and signed again"),
        (lambda log, rival: [with_other_result(log[2])], "the receipt of ruling 3 was altered"),
    ],
)
def test_verify_names_the_first_fault_of_a_log(honest, tmp_path, spoil, finding):
    assert finding in complaint(
        "--jwks", honest.jwks, write(tmp_path / "log", spoil(honest.log, honest.rival))
    )


def test_only_a_kept_receipt_shows_a_log_that_was_cut_short_or_rewritten(honest, tmp_path):
    kept = ["--receipt", write(tmp_path / "kept", [honest.log[3]])]
    for lines, finding in (
        (honest.log[:3], "cut short"),
        ([], "cut short"),
        (honest.rival, "rewritten: its ruling 4"),
    ):
        flags = ["--jwks", honest.jwks, write(tmp_path / "log", lines)]
        assert_verifies(*flags)
        assert finding in complaint(*flags, *kept)
    assert "agrees with the kept" in assert_verifies(
        "--jwks", honest.jwks, write(tmp_path / "log", honest.log), *kept
    )


def test_an_audit_goes_on_from_where_the_last_one_stopped(honest, tmp_path):
    flags = ["--jwks", honest.jwks, "--after", 3, "--receipt", write(tmp_path / "kept", [honest.log[2]])]
    assert "Verified 2 rulings" in assert_verifies(*flags, write(tmp_path / "log", honest.log[3:]))
    assert "ruling 3 or 4 was altered" in complaint(*flags, write(tmp_path / "log", honest.rival[3:]))


def wrapped(text, width, gap="\n"):
    return gap.join(text[at : at + width] for at in range(0, len(text), width))


def test_verify_takes_a_receipt_however_it_was_saved(honest, tmp_path):
    ruling = honest.rulings[2]
    for text in (
        ruling["receipt"],
        f"\ufeff\"{ruling['receipt']}\"\r\n\r\n",
        *(wrapped(ruling["receipt"], width) for width in (7, 64, 76)),
        wrapped(ruling["receipt"], 60, "\r\n> "),
        wrapped(ruling["receipt"], 4, " "),
        json.dumps({**ruling, "receipt": wrapped(ruling["receipt"], 76)}),
        json.dumps(ruling),
        json.dumps(ruling, indent=2),
    ):
        done = shinpan("verify", "--jwks", honest.jwks, "-", stdin=text)
        assert (done.returncode, f"Ruling 3 ({ruling['id']}) is B+4.5" in done.stdout) == (0, True), done
    page = write(tmp_path / "page", [json.dumps({"items": honest.rulings})])
    assert "Verified 5 rulings" in assert_verifies("--jwks", honest.jwks, page)
    lines = write(tmp_path / "lines", [wrapped(receipt, 64) for receipt in honest.log])
    assert "Verified 5 rulings" in assert_verifies("--jwks", honest.jwks, lines)
    some = write(tmp_path / "some", [json.dumps(honest.rulings[1::2], indent=1)])
    assert "pass --each" in complaint("--jwks", honest.jwks, some)
    odd = write(tmp_path / "odd", [json.dumps({**honest.rulings[0], "outcome": ["B+4.5"]})])
    assert "its `outcome` is not" in complaint("--jwks", honest.jwks, odd)
    assert "Verified 2 receipts, each" in assert_verifies("--jwks", honest.jwks, "--each", some)


def edits_of(value):
    """Each copy of `value` that differs from it in one place. Of a list only the first item is changed."""
    if isinstance(value, dict):
        for name, member in value.items():
            yield from (([name, *path], {**value, name: other}) for path, other in edits_of(member))
    elif isinstance(value, list) and value:
        yield from ((path, [other, *value[1:]]) for path, other in edits_of(value[0]))
    else:
        yield [], not value if isinstance(value, bool) else 99.5 if isinstance(value, (int, float)) else "x"


@pytest.mark.parametrize("sort_keys", [False, True])
def test_each_edit_of_a_ruling_is_found_or_its_member_is_named_as_unchecked(server, tmp_path, sort_keys):
    ruling = appeal(server, rule(server, ENDED, reference="r"), komi=1.5).json
    flags = ["verify", "--jwks", save_jwks(server, tmp_path), "-"]
    intact = shinpan(*flags, stdin=json.dumps(ruling, sort_keys=sort_keys))
    unchecked = intact.stdout.partition("cannot show them: ")[2].rstrip(".\n").split(", ")
    assert intact.returncode == 0
    assert not {"outcome", "outcome.winner", "outcome.codes", "komi"} & {*unchecked}
    assert ("explanation" in unchecked, "players" in unchecked) == (sort_keys, True)
    sampled = {tuple(path[:2]): other for path, other in edits_of(ruling) if path != ["receipt"]}
    for path, other in sampled.items():
        done = shinpan(*flags, stdin=json.dumps(other, sort_keys=sort_keys))
        is_named = path[0] in unchecked or ".".join(path) in unchecked
        assert done.returncode == (0 if is_named else 1), path
        assert is_named or f"ruling {ruling['sequence']} was altered" in done.stderr


def test_a_ruling_that_lost_or_gained_members_is_not_called_altered(honest):
    ruling = honest.rulings[2]
    for kept, unchecked in (
        ({name: ruling[name] for name in ("receipt", "outcome", "explanation")}, "explanation"),
        ({**ruling, "table": 12}, "table"),
    ):
        done = shinpan("verify", "--jwks", honest.jwks, "-", stdin=json.dumps(kept))
        assert done.returncode == 0 and done.stdout.endswith(f"{unchecked}.\n"), done


def test_verify_tells_a_bad_question_from_a_bad_log(honest, server, tmp_path):
    log = write(tmp_path / "log", honest.log)
    assert "none of the trusted keys" in complaint("--jwks", save_jwks(server, tmp_path), log)
    for flags in (
        [log],
        ["--jwks", log, log],
        ["--jwks", honest.jwks, tmp_path / "missing"],
        ["--jwks", honest.jwks, log, "--receipt", write(tmp_path / "empty", [])],
    ):
        assert shinpan("verify", *flags, cwd=tmp_path).returncode == 2


def test_after_a_rotation_another_jose_library_verifies_old_and_new(start_server, tmp_path):
    server = start_server()
    rule(server, ENDED)
    old_key = (server.data / "signing.key").read_text()
    assert "signs from ruling 2" in shinpan("keys", "rotate", *server.store_flags).stdout
    rule(server)
    assert old_key not in (server.data / "signing.key").read_text()
    old, new = server.get("/.well-known/jwks.json")["keys"]
    jwks, log = save_jwks(server, tmp_path), write(tmp_path / "log", export(server))
    command = ["node", Path(__file__).with_name("check_receipts.mjs"), jwks, log]
    assert subprocess.check_output(command, text=True).split() == [
        "1",
        old["kid"],
        "B+4.5",
        "2",
        new["kid"],
        "B+R",
    ]
    assert_verifies("--jwks", jwks, log)
    write(jwks, [json.dumps({"keys": [old, {**new, "last_sequence": 1}]})])
    assert "ruling 2 was altered: its key was not in force" in complaint("--jwks", jwks, log)
    write(log, [with_other_result(export(server)[0])])
    assert "signature verification failed" in subprocess.run(command, capture_output=True, text=True).stderr


def test_verify_names_what_was_changed_in_a_store(start_server):
    """Each change comes before the last in the order of checking, so each is the first fault in its turn."""
    server = start_server()
    for _ in range(4):
        rule(server, "(;SZ[9]PB[B]RE[B+R];B[ee])")
    game, last = Game(server, size=9), Game(server, size=9)
    game.play("E5 C3")
    game.do("black", "resign")
    last.do("black", "resign")
    assert "events of 2 finished games" in assert_verifies(*server.store_flags)
    for sql, finding in (
        ("DELETE FROM ruling WHERE sequence = 6", f"ruling that ended game {last.id} was removed"),
        (
            "UPDATE game_event SET body = (SELECT body FROM game_event WHERE game = 1 AND sequence = 2) "
            "WHERE game = 1 AND sequence = 3",
            f"game {game.id} was altered: its events no longer match ruling 5",
        ),
        (
            "UPDATE ruling_summary SET cells = (SELECT cells FROM ruling_summary WHERE number = 5) "
            "WHERE number = 4",
            "ruling 4 was altered: its stored row of the CSV",
        ),
        (
            "UPDATE ruling SET report = stored_receipt WHERE sequence = 4",
            "ruling 4 was altered: its stored report",
        ),
        ("DELETE FROM ruling_summary WHERE number = 3", "ruling 3 was altered: its stored row of the CSV"),
        (
            "UPDATE ruling SET reference = 'x' WHERE sequence = 3",
            "ruling 3 was altered: its stored reference",
        ),
        (
            "UPDATE ruling_summary SET superseded_by = id WHERE number = 2",
            "ruling 2 was altered: its stored row of the CSV",
        ),
        ("UPDATE ruling SET stored_receipt = report WHERE sequence = 2", "ruling 2 was altered"),
        ("UPDATE ruling_personal SET players = original", "ruling 1 was altered: its stored pair of players"),
    ):
        tamper(server, sql)
        assert finding in complaint(*server.store_flags)


@only_on_sqlite
def test_a_backup_under_load_is_restored_and_verified(start_server, tmp_path):
    server = start_server()
    first, game = rule(server, players={"black": {"name": "B"}}), Game(server, size=9)
    stop = threading.Event()
    writer = threading.Thread(target=lambda: [rule(server) for _ in iter(stop.is_set, True)])
    writer.start()
    done = shinpan("backup", *server.store_flags, tmp_path / "backups" / "monday")
    stop.set()
    writer.join()
    assert done.returncode == 0, done.stderr
    assert shinpan("backup", *server.store_flags, tmp_path / "backups" / "monday").returncode == 2
    restored = start_server(data=tmp_path / "backups" / "monday")
    copied = export(restored)
    assert copied == export(server)[: len(copied)]
    assert read(restored, first, server.admin_key).json == without_token(first)
    game.server = restored
    game.do("white", "resign")
    assert f"Verified {len(copied) + 1} rulings" in assert_verifies(
        *restored.store_flags, "--jwks", save_jwks(restored, tmp_path)
    )


@pytest.mark.parametrize("name", ["signing.key", "secret.key"])
def test_a_missing_or_foreign_key_file_stops_the_start(server, start_server, name):
    stopped = start_server()
    stopped.stop()
    (stopped.data / name).unlink()
    assert f"{name} is missing" in refusal_to_start(stopped)
    assert not (stopped.data / name).exists()
    shutil.copy(server.data / name, stopped.data)
    assert f"{name} is " in refusal_to_start(stopped)


def test_a_lost_signing_key_is_replaced_by_rotation(start_server):
    server = start_server()
    rule(server)
    server.stop()
    (server.data / "signing.key").unlink()
    assert shinpan("keys", "rotate", *server.store_flags).returncode == 0
    rule(start_server())
    assert "Verified 2 rulings" in assert_verifies(*server.store_flags)


def test_a_newer_or_altered_schema_stops_the_start(start_server):
    server = start_server()
    server.stop()
    assert run_sql(server, "INSERT INTO migration VALUES (999, 'later', '')") == ""
    assert "newer than this program" in refusal_to_start(server)
    assert run_sql(server, "UPDATE migration SET checksum = ''") == ""
    assert "0001_store.sql is not the migration" in refusal_to_start(server)


@only_on_sqlite
def test_a_lost_database_does_not_start_a_second_log(start_server):
    server = start_server()
    server.stop()
    (server.data / "shinpan.db").unlink()
    assert "key files but no shinpan.db" in refusal_to_start(server)


@only_on_sqlite
def test_an_auditor_verifies_a_copy_without_the_key_files(start_server, tmp_path):
    server = start_server()
    appeal(server, rule(server, "(;SZ[9]PB[B]RE[B+R];B[ee])"))
    server.stop()
    copy = tmp_path / "odd name?#%"
    copy.mkdir()
    shutil.copy(server.data / "shinpan.db", copy)
    assert "Verified 2 rulings" in assert_verifies("--data", copy)
