"""Games that run by themselves. The arithmetic of clocks is tested with a fake one, in tests/match."""
import os
import signal
import sysconfig
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from games import SETTLED, Game, Watcher, moment
from harness import POSTGRESQL, wait_until
from sockets import head
from stored import assert_verifies, new_key, payload_of, run_sql

LONG = {"system": "byoyomi", "main": 600, "period": 30, "periods": 5}
BRIEF = {"system": "absolute", "main": 0.2}


def seconds_left(clock):
    return (moment(clock["deadline"]) - moment(clock["now"])).total_seconds()


def faked_time(offset):
    """The environment of a server whose time of day is as far off as the file `offset` says."""
    return {
        "LD_PRELOAD": f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/faketime/libfaketimeMT.so.1",
        "FAKETIME_TIMESTAMP_FILE": str(offset),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
    }


def end_of(game):
    return wait_until(lambda: (state := game.get().json)["phase"] == "finished" and state)


def test_the_state_and_the_events_have_what_draws_the_clocks(server):
    game = Game(server, size=9, time_control=LONG)
    fresh = {"main": 600, "period": 30, "periods": 5}
    assert [game.state[name] for name in ("time_control", "start_time", "marking_time")] == [LONG, 300, 300]
    assert (game.state["clock"]["running"], seconds_left(game.state["clock"])) == (None, 300)
    clock = game.play("E5")["clock"]
    assert (clock["running"], clock["black"], clock["white"]) == ("white", fresh, fresh)
    assert seconds_left(clock) == 750
    assert game.events()[-1]["clock"] == clock
    wait_until(lambda: game.get()["clock"]["white"]["main"] < 600)
    assert Game(server, size=9).state["clock"] is None


def test_a_running_clock_is_no_change_to_the_etag(server):
    game = Game(server, size=9, time_control=LONG)
    game.play("E5")
    wait_until(lambda: game.get(headers={"If-None-Match": game.get().headers["ETag"]}).status == 304)
    before = game.get().headers["ETag"]
    game.play("C3")
    assert game.get(headers={"If-None-Match": before}).status == 200


def test_a_flag_falls_with_nobody_asking_and_the_ruling_is_signed(start_server):
    server = start_server()
    game, unstarted = Game(server, size=9, time_control=BRIEF), Game(server, size=9, start_time=0.1)
    game.play("E5")
    with Watcher(server, f"{game.path}/events?after=2", game.tokens["white"]) as watcher:
        [end] = watcher
    assert (end["outcome"]["result"], end["actor"]["role"]) == ("B+T", "service")
    assert end["clock"]["white"] == {"main": 0}
    assert payload_of(end["state"]["ruling"]["receipt"])["issued_by"] == {"key": None, "role": "service"}
    assert game.send("white", "moves", move="C3", move_number=2).status == 409
    aborted = end_of(unstarted)
    assert (aborted["outcome"]["reason"], aborted["ruling"]) == ("aborted", None)
    assert unstarted.events()[-1]["ruling"] is None
    assert "Verified 1 ruling" in assert_verifies(*server.store_flags)


def test_a_key_aborts_a_game(server):
    game = Game(server, new_key(server, "client"), size=9)
    assert game.send(game.key, "end", reason="aborted", winner="black").status == 422
    outcome = game.do(game.key, "end", reason="aborted")["outcome"]
    assert [row["outcome"] for row in server.get("/v1/games", key=game.key)["items"]] == [outcome]
    assert (outcome["winner"], server.get("/v1/rulings", key=game.key)["items"]) == (None, [])


def test_abandoned_marking_is_judged_or_left_to_a_referee(server):
    key = new_key(server, "client")
    clear = Game(server, key, **SETTLED, moves="pass pass", marking_time=0.1)
    unclear = Game(server, key, size=9, moves="C3 G7 pass pass", marking_time=0.1)
    assert (end_of(clear)["outcome"]["result"], clear.get()["dead"]) == ("W+2.5", ["A3"])
    [row] = wait_until(lambda: server.get("/v1/games?needs_referee=true", key=key)["items"])
    assert (row["id"], row["needs_referee"], row["waiting_for"]) == (unclear.id, True, [])
    assert [row["id"] for row in server.get("/v1/games?needs_referee=false", key=key)["items"]] == [clear.id]
    unclear.do(server.admin_key, "adjudicate", override={"result": "Void"})
    assert server.get("/v1/games?needs_referee", key=key)["items"] == []


def test_a_paused_game_outlasts_one_that_is_not(server):
    paused, other = (Game(server, size=9, time_control={"system": "simple", "period": 2}) for _ in range(2))
    paused.play("E5")
    left = paused.do(paused.key, "pause")["clock"]["white"]
    other.play("E5")
    end_of(other)
    assert paused.send("white", "moves", move="C3", move_number=2).status == 409
    assert paused.do(paused.key, "pause", "DELETE")["clock"]["white"] == left
    assert end_of(paused)["outcome"]["result"] == "B+T"


@pytest.mark.parametrize("outage", ["stop", "kill", "freeze"])
def test_an_outage_longer_than_the_time_left_is_charged_to_nobody(start_server, outage):
    server = start_server()
    game = Game(server, size=9, time_control={"system": "absolute", "main": 3})
    game.play("E5")
    if outage == "freeze":
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(3.2)
        server.process.send_signal(signal.SIGCONT)
    else:
        getattr(server, outage)()
        time.sleep(3.2)
        game.server = start_server()
    assert game.play("C3")["phase"] == "playing"
    assert end_of(game)["outcome"]["result"] == "W+T"


def test_a_server_that_is_stopping_and_takes_no_moves_lets_no_flag_fall(start_server):
    server = start_server()
    game = Game(server, size=9, time_control={"system": "absolute", "main": 3})
    with server.connect() as slow:
        slow.sendall(head("/v1/score", "Content-Length: 2", "Expect: 100-continue"))
        slow.recv(4096)
        game.play("E5")
        server.process.send_signal(signal.SIGTERM)
        time.sleep(3.5)
    assert server.process.wait() == 0
    game.server = start_server()
    assert game.play("C3")["phase"] == "playing"


@pytest.mark.skipif(not POSTGRESQL, reason="needs PostgreSQL")
def test_a_disk_with_room_for_heartbeats_but_not_for_moves_costs_nobody_a_game(start_server):
    server = start_server()
    game = Game(server, size=9, time_control={"system": "absolute", "main": 3})
    assert not run_sql(
        server,
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER no_room BEFORE INSERT ON game_event FOR EACH ROW WHEN (NEW.sequence > 2) "
        "EXECUTE FUNCTION no_room()",
    )
    game.play("E5")
    assert game.send("white", "moves", move="C3", move_number=2)["code"] == "store_full"
    time.sleep(3.5)
    run_sql(server, "DROP TRIGGER no_room ON game_event")
    assert game.play("C3")["phase"] == "playing"
    assert end_of(game)["outcome"]["result"] == "W+T"


@pytest.mark.parametrize("jump", ["+400d", "-400d"])
def test_a_wall_clock_that_jumps_neither_fells_a_flag_nor_holds_one_up(start_server, tmp_path, jump):
    offset = tmp_path / "offset"
    offset.write_text("+0")
    server = start_server(env=faked_time(offset))
    long, brief = Game(server, size=9, time_control=LONG), Game(server, size=9, time_control=BRIEF)
    before = moment(long.play("E5")["clock"]["now"])
    (tmp_path / "next").write_text(jump)
    (tmp_path / "next").replace(offset)
    brief.play("E5")
    assert end_of(brief)["outcome"]["result"] == "B+T"
    clock = long.play("C3")["clock"]
    assert abs((moment(clock["now"]) - before).days) >= 399
    assert 500 < clock["white"]["main"] < 600 and seconds_left(clock) == 750


@pytest.mark.skipif(not POSTGRESQL, reason="needs PostgreSQL")
def test_replicas_rule_each_flag_once_and_outlive_each_other(start_server):
    servers = [start_server() for _ in range(3)]

    def start(number):
        game = Game(servers[number % len(servers)], size=9, time_control=BRIEF)
        game.play("E5")
        game.server = servers[0]
        return game

    with ThreadPoolExecutor(8) as pool:
        games = list(pool.map(start, range(30)))
    servers.pop().kill()
    games.append(start(1))
    assert {end_of(game)["version"] for game in games} == {3}
    assert f"Verified {len(games)} rulings" in assert_verifies(*servers[0].store_flags)


@pytest.mark.parametrize(
    "control, properties",
    [
        ({"system": "absolute", "main": 90.5}, ["TM[90.5]", ";B[ee]BL[90.5];W[cg]WL["]),
        ({"system": "fischer", "main": 60, "increment": 10, "max": 60}, ["OT[10 fischer]", "WL[60]"]),
        ({**LONG, "main": 0}, ["TM[0]", "OT[5x30 byo-yomi]", "BL[30]OB[5]", "WL[30]OW[5]"]),
        ({"system": "canadian", "main": 0, "period": 300, "stones": 25}, ["OT[25/300 Canadian]", "OW[24]"]),
    ],
)
def test_the_sgf_has_the_times(server, control, properties):
    game = Game(server, size=9, time_control=control)
    game.play("E5 C3")
    sgf = game.get(".sgf").text.replace("\n", "")
    assert [wanted for wanted in properties if wanted not in sgf] == [], sgf


@pytest.mark.parametrize(
    "control, cause",
    [
        ({"main": 60}, "needs a `system`"),
        ({"system": "fischer", "main": 60}, "needs `increment`"),
        ({"system": "absolute", "main": 60, "period": 5}, "no part of absolute time"),
        ({"system": "absolute", "main": 0}, "from 0.001"),
        ({"system": "fischer", "main": 60, "increment": 5, "max": 30}, "at least `main`"),
    ],
)
def test_a_bad_time_control_is_refused_with_its_cause(server, control, cause):
    reply = server.post("/v1/games", {"time_control": control}, key=server.admin_key)
    assert reply.status == 422 and cause in reply["detail"], reply
