"""How the server holds event streams. What is in the events is tested with the games."""
import contextlib
import socket

from games import Game, Watcher
from harness import read_reply, readable, wait_until
from sockets import bearer, head, read_until

WATCHERS = "shinpan_watchers"


def new_game(server, **game):
    return server.post("/v1/games", {"size": 9, **game}, key=server.admin_key, check=False)["id"]


def ask_to_watch(server, connection, game):
    headers = "Accept: text/event-stream", bearer(server.admin_key)
    connection.sendall(head(f"/v1/games/{game}/events", *headers, method="GET"))
    return connection


def test_heartbeats_keep_a_watcher_past_the_timeout_and_find_one_that_left(start_server):
    server = start_server("--heartbeat", 1, "--timeout", 1)
    game = new_game(server)
    with server.connect() as staying:
        with server.connect() as leaving:
            for connection in (staying, leaving):
                read_until(ask_to_watch(server, connection, game), b"data:")
        for _ in range(2):
            read_until(staying, b"\r\n:\n\n")
        wait_until(lambda: server.metric(WATCHERS) == 1)


def test_watchers_have_a_limit_of_their_own_and_all_hear_of_a_move(start_server):
    server = start_server("--threads", 1, "--max-connections", 3, "--max-watchers", 20, "--caller-share", 100)
    game = new_game(server)
    with contextlib.ExitStack() as stack:
        watchers = []
        for _ in range(20):
            watchers.append(ask_to_watch(server, stack.enter_context(server.connect()), game))
            read_until(watchers[-1], b"data:")
        refusal = read_reply(ask_to_watch(server, stack.enter_context(server.connect()), game))
        assert (refusal.status, "20 watchers" in refusal["detail"]) == (503, True)
        server.post(
            f"/v1/games/{game}/moves",
            {"move": "G7", "move_number": 1, "color": "black"},
            key=server.admin_key,
        )
        for watcher in watchers:
            read_until(watcher, b"G7")
        server.stop()
        for watcher in watchers:
            read_until(watcher, b"0\r\n\r\n")


def test_a_watcher_that_never_reads_is_dropped(start_server):
    server = start_server("--timeout", 1)
    game = new_game(server, moves="pass " * 3000 + "A1")
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        deaf.connect(("127.0.0.1", server.port))
        ask_to_watch(server, deaf, game)
        wait_until(lambda: server.metric("shinpan_dropped_connections_total") == 1)
        wait_until(lambda: server.metric(WATCHERS) == 0)


def test_a_crowd_on_one_key_hears_each_move_and_heartbeat_and_the_stop(start_server):
    server = start_server("--threads", 1, "--heartbeat", 1)
    game = new_game(server)
    with contextlib.ExitStack() as stack:
        crowd = [ask_to_watch(server, stack.enter_context(server.connect()), game) for _ in range(200)]

        def all_hear(mark):
            for watcher in crowd:
                read_until(watcher, mark)

        all_hear(b"data:")
        move = {"move": "G7", "move_number": 1, "color": "black"}
        server.post(f"/v1/games/{game}/moves", move, key=server.admin_key)
        all_hear(b"G7")
        all_hear(b"\r\n:\n\n")
        server.stop()
        all_hear(b"0\r\n\r\n")


def test_a_crowd_that_shares_its_reads_gets_each_event_once_until_its_token_is_replaced(start_server):
    server = start_server()
    game = Game(server, size=9)
    moves = iter("A1 B2 C3 D4 E5 F6 G7 H8".split())
    with contextlib.ExitStack() as stack:
        crowds = {"black": [], "spectator": []}
        for number in range(400):
            seat = ("black", "spectator")[number % 5 > 1]
            watcher = Watcher(server, f"{game.path}/events", game.tokens[seat])
            crowds[seat].append(stack.enter_context(watcher))
            if number % 100 == 99:
                game.play(next(moves))
        game.play(" ".join(moves))
        for watcher in crowds["black"] + crowds["spectator"]:
            assert [next(watcher)["version"] for _ in range(9)] == list(range(1, 10))
        game.do(game.key, "tokens", seat="spectator")
        game.play("J9")
        assert [next(watcher)["move"] for watcher in crowds["black"]] == ["J9"] * 160
        assert not any(list(watcher) for watcher in crowds["spectator"])


def test_events_that_are_not_read_count_against_the_caller_s_memory(start_server):
    server = start_server("--max-held", 1, "--timeout", 600)
    game = new_game(server, moves="pass " * 3000 + "A1")
    with contextlib.ExitStack() as stack:
        for _ in range(40):
            deaf = stack.enter_context(socket.socket())
            deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
            deaf.connect(("127.0.0.1", server.port))
            readable(ask_to_watch(server, deaf, game))
        wait_until(lambda: server.metric(WATCHERS) < 40)
        assert 0 < server.metric("shinpan_held_bytes") <= 1 << 19
    wait_until(lambda: server.metric("shinpan_held_bytes") == 0)
