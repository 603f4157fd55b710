"""One caller takes all that it can, and another is served as before."""
import contextlib
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from games import Game
from harness import read_reply, readable, wait_until
from sockets import bearer, connect_many, head, paused, post, read_until
from stored import new_key
from traffic import hard_game

ENDLESS_BATCH = {"games": [hard_game()] * 1000}
RUNNING, QUEUED = (f'shinpan_{state}_jobs{{lane="compute"}}' for state in ("running", "queued"))
HELD = "shinpan_held_bytes"
BOARD = {"size": 5, "moves": "C3 pass pass"}  # with no dead list, so it needs a compute thread


def games_scored(server):
    return sum(server.metric(f'shinpan_scores_total{{certain="{word}"}}') for word in ("true", "false"))


def test_work_stops_when_its_client_leaves(start_server):
    server = start_server("--threads", 1)
    with contextlib.ExitStack() as stack:
        for connection in connect_many(stack, server, 8):
            connection.sendall(post("/v1/batch/score", ENDLESS_BATCH))
        wait_until(lambda: games_scored(server))
    wait_until(lambda: server.metric(RUNNING) + server.metric(QUEUED) + server.metric(HELD) == 0)
    assert games_scored(server) < 1000


def test_a_client_that_closes_its_side_after_sending_gets_its_answer(start_server):
    server = start_server("--threads", 1)
    game = server.post("/v1/games", {}, key=server.admin_key)  # its connection stays, on the same thread
    with server.connect() as connection:
        with paused(server):
            connection.sendall(head(f"/v1/games/{game['id']}/pause", bearer(server.admin_key)))
            connection.shutdown(socket.SHUT_WR)
        assert read_reply(connection).status == 200
        assert connection.recv(1) == b""


def test_one_caller_s_full_queue_is_its_own_trouble(start_server):
    server = start_server("--threads", 1, "--max-queue", 7)
    with contextlib.ExitStack() as stack:
        *admitted, refused = connect_many(stack, server, 5)
        for connection in admitted:
            connection.sendall(post("/v1/batch/score", ENDLESS_BATCH))
        wait_until(lambda: server.get("/readyz").status == 503)
        refused.sendall(post("/v1/score", BOARD))
        assert "this caller is at its share of 4 " in read_reply(refused)["detail"]

        assert server.post("/v1/rulings", BOARD, key=server.admin_key).status == 201
        assert server.get("/readyz", headers={"X-Forwarded-For": "192.0.2.1"}).status == 200
        assert not any(readable(connection, 0) for connection in admitted)
    wait_until(lambda: server.get("/readyz").status == 200)


def test_the_server_is_not_ready_when_many_callers_fill_its_queue(start_server):
    server = start_server("--threads", 1, "--max-queue", 2, "--open-scoring")
    with contextlib.ExitStack() as stack:
        for number, connection in enumerate(connect_many(stack, server, 3)):
            connection.sendall(post("/v1/batch/score", ENDLESS_BATCH, f"X-Forwarded-For: 192.0.2.{number}"))
        wait_until(lambda: server.get("/readyz", headers={"X-Forwarded-For": "192.0.2.9"}).status == 503)
        assert server.post("/v1/rulings", BOARD, key=server.admin_key).status == 503
        assert server.get("/healthz").status == 200


def test_a_caller_s_own_batches_do_not_hold_up_its_single_games(start_server):
    server = start_server("--threads", 1)
    with server.connect() as connection:
        connection.sendall(post("/v1/batch/score", ENDLESS_BATCH))
        wait_until(lambda: games_scored(server))
        assert server.post("/v1/score", BOARD).status == 200
        assert not readable(connection, 0)


def test_one_key_s_abandoned_markings_do_not_hold_up_another_s(start_server):
    server = start_server()
    greedy, ended = new_key(server, "client"), {"moves": "pass pass", "marking_time": 3}

    def paused_game(key, **fields):
        game = Game(server, key, **ended, **fields)
        game.send(key, "pause")
        return game

    def judged():
        items = server.get("/v1/events", key=server.admin_key, check=False)["items"]
        return [item["game"] for item in items if item["type"] in ("unsettled", "finished")]

    games = [paused_game(greedy, board=hard_game()["board"], rules="japanese") for _ in range(80)]
    other = paused_game(server.admin_key, size=5)
    with ThreadPoolExecutor(len(games)) as pool:
        list(pool.map(lambda game: server.delete(f"{game.path}/pause", key=greedy, check=False), games))
    other.send(other.key, "pause", "DELETE")
    wait_until(lambda: other.id in judged())
    assert judged().index(other.id) < 70


def watch_until_refused(stack, server, game, *headers, query=lambda: ""):
    """How many streams were opened."""
    for count in range(100):
        connection = stack.enter_context(server.connect())
        target = f"/v1/games/{game['id']}/events{query()}"
        connection.sendall(head(target, "Accept: text/event-stream", *headers, method="GET"))
        if connection.recv(12, socket.MSG_PEEK | socket.MSG_WAITALL) == b"HTTP/1.1 503":
            return count
        read_until(connection, b"data:")


def test_a_token_takes_half_of_the_streams_that_are_left_even_with_tickets(start_server):
    server = start_server("--max-watchers", 16)
    game = server.post("/v1/games", {}, key=server.admin_key).json
    tokens = game["tokens"]

    def ticket():
        bought = server.post(f"/v1/games/{game['id']}/tickets", {}, key=tokens["spectator"])
        return f"?ticket={bought['ticket']}"

    with contextlib.ExitStack() as stack:
        assert watch_until_refused(stack, server, game, bearer(tokens["spectator"])) == 8
        assert watch_until_refused(stack, server, game, query=ticket) == 0
        assert watch_until_refused(stack, server, game, bearer(tokens["black"])) == 4


def test_an_address_has_a_share_whatever_tokens_it_has(start_server):
    server = start_server("--max-watchers", 16)
    game = server.post("/v1/games", {}, key=server.admin_key).json
    with contextlib.ExitStack() as stack:
        counts = [
            watch_until_refused(stack, server, game, bearer(game["tokens"][seat]), f"X-Real-IP: {address}")
            for seat, address in [
                ("spectator", "192.0.2.1"),
                ("black", "192.0.2.1"),
                ("white", "192.0.2.1"),
                ("white", "192.0.2.2"),
            ]
        ]
    assert counts == [8, 4, 0, 2]


def test_an_address_at_its_share_of_connections_displaces_only_its_own(start_server):
    server = start_server("--threads", 1, "--max-connections", 12)
    with contextlib.ExitStack() as stack:
        other = stack.enter_context(server.connect("127.0.0.3"))
        greedy = [stack.enter_context(server.connect("127.0.0.2")) for _ in range(9)]

        def has_displaced_one():
            stack.enter_context(server.connect("127.0.0.2"))
            return readable(greedy[0], 0.1)

        wait_until(has_displaced_one)
        other.sendall(head("/healthz", method="GET"))
        assert read_reply(other).status == 200


def test_slow_readers_hold_only_their_caller_s_share_of_memory(start_server):
    server = start_server("--max-held", 64, "--open-scoring")
    large = {"games": [{"size": 25, "moves": "A1 " * 50, "on_illegal": "continue"}] * 1000}  # 9 MB of reply
    with contextlib.ExitStack() as stack:

        def status_for_a_slow_reader():
            connection = stack.enter_context(server.connect())
            connection.sendall(post("/v1/batch/validate", large))
            return int(connection.recv(12, socket.MSG_WAITALL)[9:])

        assert status_for_a_slow_reader() == 200
        wait_until(lambda: status_for_a_slow_reader() == 503)
        assert 16 << 20 < server.metric(HELD) <= 32 << 20
        other = server.post("/v1/batch/validate", large, headers={"X-Real-IP": "192.0.2.1"}, check=False)
        assert other.status == 200
    wait_until(lambda: server.metric(HELD) == 0)


def test_a_batch_stops_when_its_results_pass_the_share(start_server):
    server = start_server("--max-held", 1, "--threads", 1)
    refusal = server.post("/v1/batch/score", {"games": [{"size": 25, "dead": []}] * 1000})
    assert (refusal.status, "share" in refusal["detail"]) == (503, True)
    assert games_scored(server) < 1000


@pytest.mark.parametrize("sent", [100_000, (1 << 20) - 1])
def test_an_abandoned_upload_frees_its_share_at_once(start_server, sent):
    server = start_server("--timeout", 600)
    for _ in range(20):
        with server.connect() as connection:
            connection.sendall(head("/v1/validate", f"Content-Length: {1 << 20}") + b" " * sent)
    wait_until(lambda: (server.metric("shinpan_connections"), server.metric(HELD)) == (1, 0))
