"""Stored games under races, crashes and watchers."""
import http.client
import itertools
import random
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

from games import SETTLED, Game, Watcher, mover, quiet_move
from harness import shinpan, wait_until

BROKEN = (OSError, http.client.HTTPException)


def at_once(*calls):
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_of_racing_moves_exactly_one_is_played(server):
    game = Game(server)
    for number in range(1, 11):
        points = [f"{column}{number}" for column in "ADGK"]
        replies = at_once(
            *(
                lambda point=point: game.send(mover(number), "moves", move=point, move_number=number)
                for point in points
            )
        )
        assert sorted(reply.status for reply in replies) == [200, 409, 409, 409]
        winner = next(point for point, reply in zip(points, replies) if reply.status == 200)
        assert game.get()["moves"][number - 1 :] == [[mover(number)[0].upper(), winner]]


def test_racing_duplicates_all_succeed_and_count_once(server):
    headers = {"Idempotency-Key": str(uuid.uuid4())}
    created = at_once(*[lambda: server.post("/v1/games", {}, key=server.admin_key, headers=headers)] * 4)
    assert len({reply["id"] for reply in created}) == 1

    game = Game(server, **SETTLED)
    passes = at_once(*[lambda: game.send("black", "moves", move="pass", move_number=1)] * 4)
    assert {(reply["version"], reply["phase"]) for reply in passes} == {(2, "playing")}
    game.play("pass")
    accepts = at_once(
        *(lambda who=who: game.send(who, "accept", dead=["A3"]) for who in ["black", "white"] * 3)
    )
    assert {reply.status for reply in accepts} == {200}
    assert [event["type"] for event in game.events()][4:] == ["accepted", "accepted", "finished"]
    assert len(server.get(f"/v1/rulings?game={game.id}", key=server.admin_key)["items"]) == 1


def random_command(chance, state):
    point = chance.choice("ABCD") + chance.choice("1234")
    number = state["position"]["move_number"]
    return chance.choice(
        [("moves", "POST", {"move": point, "move_number": number + 1})] * 5
        + [("moves", "POST", {"move": "pass", "move_number": number + 1})] * 3
        + [
            ("undo", "POST", {"to_move_number": max(0, number - 1)}),
            ("resume", "POST", {}),
            ("dead", "PUT", {"dead": [point]}),
            ("accept", "POST", {"dead": state["dead"]}),
        ]
    )


def test_after_random_racing_commands_the_state_is_the_fold_of_its_events(start_server):
    def send_commands(who, seed):
        chance = random.Random(seed)
        for _ in range(40):
            route, method, body = random_command(chance, game.state)
            for _ in range(chance.choice([1, 1, 2])):
                assert game.send(who, route, method, **body).status in (200, 409, 422)

    server = start_server()
    game = Game(server, size=4, rules="japanese")
    at_once(*(lambda seed=seed: send_commands(mover(seed), seed) for seed in range(4)))
    state, moves = game.get().json, []
    for event in game.events():
        if event["type"] == "moved":
            moves.append([event["actor"]["color"][0].upper(), event["move"]])
        moves = moves[: event["to_move_number"]] if event["type"] == "undone" else moves
    assert state["moves"] == moves and state["version"] > 5
    replay = server.post("/v1/validate", {"size": 4, "rules": "japanese", "moves": moves})
    assert replay["legal"] and replay["position"]["board"] == state["position"]["board"]

    server.stop()
    game.server = start_server()
    assert game.get().json == state


def test_a_watcher_gets_each_event_and_the_state_until_the_game_ends(server):
    game = Game(server, size=9)
    game.play("E5 C3")
    with Watcher(server, f"{game.path}/events?after=0", game.tokens["spectator"], last_id=1) as watcher:
        assert watcher.response.headers["Content-Type"].startswith("text/event-stream")
        caught_up = next(watcher), next(watcher)
        assert [event["move"] for event in caught_up] == ["E5", "C3"]
        assert "state" not in caught_up[0] and caught_up[1]["state"] == game.state
        state = game.play("G7")
        assert next(watcher)["state"] == state
        state = game.do("white", "resign")
        assert [event["state"] for event in watcher] == [state]
    with Watcher(server, f"{game.path}/events", game.key, last_id=state["version"]) as watcher:
        assert watcher.status == 204
    for last_id, status in (99, 409), ("soon", 422):
        with Watcher(server, f"{game.path}/events", game.key, last_id) as watcher:
            assert watcher.status == status


def test_a_watcher_catches_up_on_a_long_history(server):
    game = Game(server)
    for number in range(1, 301):
        server.post(
            f"{game.path}/moves",
            {"move": quiet_move(number), "move_number": number},
            key=game.tokens[mover(number)],
            check=False,
        )
    game.do("black", "resign")
    with Watcher(server, f"{game.path}/events", game.key) as watcher:
        assert [event["version"] for event in watcher] == list(range(1, 303))


def test_a_quiet_stream_has_heartbeats(start_server):
    server = start_server("--heartbeat", "1")
    game = Game(server, size=9)
    with Watcher(server, f"{game.path}/events?after=1", game.key) as watcher:
        assert watcher.message() == {"": ""}


def test_a_ticket_opens_one_game_s_events_and_nothing_else(server):
    game, other = Game(server, size=9), Game(server, size=9)
    ticket = game.send("spectator", "tickets")["ticket"]
    with Watcher(server, f"{game.path}/events?ticket={ticket}") as watcher:
        assert next(watcher)["type"] == "created"
    expiry, rest = ticket.split(".", 1)
    for path in (
        f"{other.path}/events?ticket={ticket}",
        f"{game.path}?ticket={ticket}",
        f"{game.path}/events?ticket={int(expiry) + 1}.{rest}",
        f"{game.path}/events?ticket=",
        f"{game.path}/events?ticket={game.tokens['spectator']}",
    ):
        assert server.get(path).status == 401
    assert game.get(who=ticket).status == 401
    assert rest not in server.log


def test_a_revoked_key_hears_no_more(server):
    made = server.post("/v1/keys", {"role": "auditor", "name": "leaving"}, key=server.admin_key)
    game = Game(server, size=9)
    ticket = game.send(made["key"], "tickets")["ticket"]
    with Watcher(server, f"{game.path}/events", made["key"]) as watcher:
        next(watcher)
        assert server.delete(f"/v1/keys/{made['id']}", key=server.admin_key).status < 300
        game.play("E5")
        assert list(watcher) == []
    assert server.get(f"{game.path}/events?ticket={ticket}").status == 401


def test_kill_9_loses_no_acknowledged_move_and_watchers_miss_nothing(start_server):
    def play(game):
        try:
            for number in itertools.count(acknowledged[game.id] + 1):
                reply = server.post(
                    f"{game.path}/moves",
                    {"move": quiet_move(number), "move_number": number},
                    key=game.tokens[mover(number)],
                    check=False,
                )
                assert reply.status == 200, reply
                acknowledged[game.id] = number
                if number == goal + 40:
                    return
        except BROKEN:
            pass

    def watch(game):
        try:
            last_id = seen[game.id][-1] if seen[game.id] else None
            with Watcher(server, f"{game.path}/events", game.tokens["spectator"], last_id) as watcher:
                for event in watcher:
                    seen[game.id].append(event["version"])
        except BROKEN:
            pass

    server = start_server()
    games = [Game(server) for _ in range(6)]
    acknowledged, seen = {game.id: 0 for game in games}, {game.id: [] for game in games}
    for _ in range(3):
        goal = max(acknowledged.values()) + 10
        with ThreadPoolExecutor(2 * len(games)) as pool:
            work = [pool.submit(job, game) for game in games for job in (watch, play)]
            wait_until(lambda: max(acknowledged.values()) >= goal)
            server.process.kill()
        server.kill()
        assert [job.result() for job in work]
        server = start_server()
        for game in games:
            game.server = server
            assert 0 <= len(game.get()["moves"]) - acknowledged[game.id] <= 1

    for game in games:
        version = game.do("black", "resign")["version"]
        watch(game)
        assert seen[game.id] == list(range(1, version + 1))
    assert shinpan("verify", *server.store_flags).returncode == 0
