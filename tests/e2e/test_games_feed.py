"""What an app's own server needs: one feed, lists of who is waited for, and keys that can be replaced."""
import itertools
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from games import SETTLED, Game, Watcher, quiet_move, send_move
from harness import POSTGRESQL, ROOT, environment, shinpan
from stored import appeal, assert_verifies, id_of, new_key, rule, tamper

PLAYERS = {"black": {"id": "u17", "name": "Ann"}, "white": {"id": "u42"}}


def read_feed(server, key, after=0, limit=1000):
    items = []
    while (page := server.get(f"/v1/events?after={after}&limit={limit}", key=key))["items"]:
        items, after = items + page["items"], page["next"]
    assert page["next"] == after
    return items


def ids(server, key, query):
    return [row["id"] for row in server.get(f"/v1/games?{query}", key=key)["items"]]


def test_the_feed_says_whose_move_it_is_and_who_won(server):
    key = new_key(server, "client")
    game, stranger = Game(server, key, size=9, players=PLAYERS), Game(server, size=9)
    game.play("E5")
    stranger.play("E5")
    slip = rule(server, key=key)
    game.do("white", "resign")
    items = read_feed(server, key, limit=2)
    assert [(item["type"], item["game"], item.get("waiting_for")) for item in items] == [
        ("created", game.id, ["black"]),
        ("moved", game.id, ["white"]),
        ("ruling", None, None),
        ("finished", game.id, []),
        ("ruling", game.id, None),
    ]
    assert (items[1]["move"], items[1]["players"]["white"]["id"]) == ("E5", "u42")
    assert items[2]["ruling"] == slip["id"]
    assert (items[4]["outcome"]["winner"], items[4]["players"]["black"]["id"]) == ("black", "u17")
    everything = read_feed(server, server.admin_key, items[0]["cursor"] - 1)
    assert len(everything) == 7 and all(item in everything for item in items)
    assert server.get(f"/v1/events?after={items[-1]['cursor'] + 1}", key=key)["code"] == "stale"


@pytest.mark.parametrize("role", ["client", "auditor"])
def test_a_stream_skips_and_repeats_nothing_under_load_and_across_a_restart(start_server, role):
    servers = [start_server() for _ in range(2 if POSTGRESQL else 1)]
    owner = new_key(servers[0], "client")
    key = owner if role == "client" else new_key(servers[0], role)

    def play(number):
        game = Game(servers[number % len(servers)], owner)
        for move in range(1, 50):
            send_move(game.server, game.state, move, quiet_move(move))

    with Watcher(servers[0], "/v1/events", key) as watcher, ThreadPoolExecutor(8) as pool:
        work = pool.map(play, range(16))
        seen = list(itertools.islice(watcher, 450))
        list(work)
    servers[0].kill()
    server = start_server()
    with Watcher(server, "/v1/events", key, last_id=seen[-1]["cursor"]) as watcher:
        seen += itertools.islice(watcher, 350)
        live = rule(server, key=owner)
        assert next(watcher)["ruling"] == live["id"]
    assert seen == server.get("/v1/events?limit=800", key=key, check=False)["items"]
    for game in {item["game"] for item in seen}:
        assert [item["version"] for item in seen if item["game"] == game] == list(range(1, 51))


def test_lists_find_the_games_that_wait_for_a_player(server):
    key = new_key(server, "client")
    first, second, third = (Game(server, key, **SETTLED, players=PLAYERS) for _ in range(3))
    second.play("pass")
    third.play("pass pass")
    assert ids(server, key, "waiting_for=u17") == ids(server, key, "waiting_for=Ann") == [first.id, third.id]
    assert ids(server, key, "waiting_for=u42&order=newest") == [third.id, second.id]
    third.do("white", "accept", dead=["A3"])
    second.do("black", "resign")
    assert ids(server, key, "waiting_for=u42") == []
    page = server.get("/v1/games?order=newest&limit=2", key=key)
    assert [row["waiting_for"] for row in page["items"]] == [["black"], []]
    assert ids(server, key, f"order=newest&after={page['next']}") == [first.id]


def test_both_players_accept_the_version_that_they_saw(server):
    game = Game(server, **SETTLED, moves="pass pass")
    version = game.state["version"]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda seat: game.do(seat, "accept", dead=["A3"], version=version), ["black", "white"]))
    assert game.get()["phase"] == "finished"


def overturned(server):
    game = Game(server, new_key(server, "client"), **SETTLED, komi=3.5, moves="pass pass")
    for seat in ("black", "white"):
        game.do(seat, "accept", dead=["A3"])
    assert game.state["outcome"]["result"] == "B+1.5"
    return game, appeal(server, game.state["ruling"], override={"result": "W+F"}).json


def assert_shows(game, correction):
    state, last = game.get(), game.events()[-1]
    assert (state["outcome"], state["ruling"]["id"]) == (correction["outcome"], correction["id"])
    assert game.server.get("/v1/games", key=game.key)["items"][0]["outcome"] == correction["outcome"]
    assert f"RE[{correction['outcome']['result']}]" in game.get(".sgf").text
    assert (last["type"], last["ruling"]) == ("corrected", correction["id"])
    assert last["outcome"] == correction["outcome"]
    assert_verifies(*game.server.store_flags)


def test_a_game_shows_the_result_that_stands_after_appeals(start_server):
    server = start_server()
    game, correction = overturned(server)
    assert_shows(game, correction)
    assert [item["type"] for item in read_feed(server, game.key)[-2:]] == ["corrected", "ruling"]
    assert_shows(game, appeal(server, correction, override={"dead": ["A3"]}).json)
    assert (game.get()["dead"], game.get()["score"]["result"]) == (["A3"], "B+1.5")


def test_games_that_a_migration_left_incomplete_are_completed_at_the_start(start_server):
    server = start_server()
    game, correction = overturned(server)
    playing = Game(server, size=9, players=PLAYERS)
    unclear = Game(server, size=9, moves="C3 G7 pass pass", marking_time=0.001)
    with Watcher(server, f"{unclear.path}/events?after=2", server.admin_key) as watcher:
        assert next(watcher)["type"] == "unsettled"
    server.stop()
    tamper(
        server,
        "DELETE FROM game_event WHERE game = 1 AND sequence = 6; DELETE FROM feed WHERE version = 6;"
        "UPDATE game SET version = 5 WHERE number = 1; UPDATE game SET waiting = 0, needs_referee = 0;"
        "UPDATE game_player SET seats = NULL; INSERT INTO game_incomplete SELECT number FROM game",
    )
    server = game.server = start_server()
    assert_shows(game, correction)
    assert ids(server, server.admin_key, "waiting_for=u17") == [playing.id]
    assert ids(server, server.admin_key, "needs_referee") == [unclear.id]


def test_a_replacement_owns_all_that_the_old_key_does(server):
    old = new_key(server, "client")
    game, slip = Game(server, old, size=9), rule(server, key=old)
    second = server.post("/v1/keys", {"role": "client", "replaces": id_of(old)}, key=server.admin_key)
    made = shinpan("keys", "create", *server.store_flags, "--role", "client", "--replaces", second["id"])
    third = made.stdout.strip()
    later = Game(server, third, size=9)
    assert ids(server, old, "") == ids(server, third, "") == [game.id, later.id]
    assert appeal(server, slip, third).status == 201
    with Watcher(server, "/v1/events", old) as feed, Watcher(server, f"{game.path}/events", old) as events:
        assert [next(feed)["type"] for _ in range(4)] == ["created", "ruling", "created", "ruling"]
        next(events)
        assert shinpan("keys", "revoke", *server.store_flags, id_of(old)).returncode == 0
        assert list(feed) == list(events) == []
    assert game.do(third, "end", reason="aborted") and len(read_feed(server, third)) == 5
    assert server.post("/v1/keys", {"role": "client", "replaces": "none"}, key=server.admin_key).status == 422


def test_a_replaced_token_opens_nothing(start_server):
    server = start_server()
    other = start_server() if POSTGRESQL else server
    game = Game(server, size=9)
    old, ticket = game.tokens["black"], game.do("black", "tickets")["ticket"]
    with Watcher(other, f"{game.path}/events?after=1", old) as watcher:
        new = game.send(game.key, "tokens", headers={"Idempotency-Key": "k"}, seat="black")["token"]
        assert list(watcher) == []
    assert game.send(game.key, "tokens", headers={"Idempotency-Key": "k"}, seat="black")["token"] == new
    assert other.get(game.path, key=old).status == 401
    assert other.get(f"{game.path}/events?ticket={ticket}").status == 401
    for played in game, Game(server, size=9):
        assert other.post(f"{played.path}/moves", {"move": "E5", "move_number": 1}, key=old).status == 401
    game.do(new, "moves", move="E5", move_number=1)
    game.do("white", "moves", move="C3", move_number=2)
    assert game.get(f"/events?ticket={game.do(new, 'tickets')['ticket']}", who=None).status == 200
    game.do(game.key, "tokens", seat="black")
    assert game.get(who=new).status == game.get(who=old).status == 401


def test_a_record_that_was_edited_between_moves_is_refused_with_the_cause(server):
    reply = server.post("/v1/games", "(;SZ[9];B[ee];AB[aa]AE[ee];W[cc])", key=server.admin_key)
    assert reply.status in (400, 422) and "between moves" in reply["detail"]


def test_the_back_end_in_the_guide_notifies_and_rates(server, tmp_path):
    key = new_key(server, "client")
    guide = (ROOT / "docs/games.md").read_text()
    source = re.search(r"## A whole back end\s+```js\n(.*?)```", guide, re.DOTALL)[1]
    (tmp_path / "app.mjs").write_text(
        source
        + """const game = await startGame("u17", "u42");
        await call(`/v1/games/${game.id}/resign`, { method: "POST", body: '{"color": "black"}' });
        const app = { notify: (id) => console.log(id), rate: (players, won) => console.log(players[won].id) };
        await readFeed(await readFeed(0, app), app);"""
    )
    settings = environment({"SHINPAN_KEY": key, "SHINPAN_URL": server.url})
    done = subprocess.run(["node", tmp_path / "app.mjs"], env=settings, capture_output=True, text=True)
    assert done.stdout.split() == ["u17", "u42"], done.stderr
