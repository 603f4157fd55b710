"""More work, requests and connections than the server is allowed to take."""
import contextlib
import resource
import time

from harness import read_reply, readable, wait_until
from sockets import allow_most_open_files, connect_many, head, paused, post

HEALTH = head("/healthz", method="GET")


def test_a_full_queue_answers_503_and_plain_requests_pass_it(start_server):
    server = start_server("--threads", 1, "--max-queue", 1)
    with contextlib.ExitStack() as stack:
        *heavy, plain = connect_many(stack, server, 21)
        with paused(server):
            for connection in heavy:
                connection.sendall(post("/v1/batch/validate", {"games": [{}] * 300}))
            plain.sendall(post("/v1/score", {"size": 5, "dead": [], "finish": False}))
        assert read_reply(plain).status == 200
        replies = [read_reply(connection) for connection in heavy]
    assert {(reply.status, reply.headers["Retry-After"]) for reply in replies} == {(200, None), (503, "1")}


def test_plain_requests_that_overflow_the_network_thread_are_not_refused(start_server):
    server = start_server("--threads", 1, "--max-queue", 1)
    with contextlib.ExitStack() as stack:
        connections = connect_many(stack, server, 100)
        with paused(server):
            for connection in connections:
                connection.sendall(post("/v1/validate", {"moves": "A1 " * 1000, "on_illegal": "continue"}))
        assert {read_reply(connection).status for connection in connections} == {200}


def test_at_the_connection_limit_the_idle_make_way_and_the_rest_are_told(start_server):
    server = start_server("--threads", 1, "--max-connections", 4)
    with contextlib.ExitStack() as stack:
        with paused(server):
            connections = connect_many(stack, server, 40)
            connections[-1].sendall(HEALTH)
        refusals = [read_reply(connection) for connection in connections[4:8]]
        assert ("busy", "1") in [(reply["code"], reply.headers["Retry-After"]) for reply in refusals]
        time.sleep(0.3)
        assert server.get("/healthz").status == 200
        assert readable(connections[0]) and connections[0].recv(1) == b""


def test_more_connections_than_libmicrohttpd_takes_by_default(start_server):
    allow_most_open_files()
    server = start_server("--threads", 1)
    with contextlib.ExitStack() as stack:
        connect_many(stack, server, 1100)
        wait_until(lambda: server.metric("shinpan_connections") == 1101)


def test_connections_stop_short_of_the_limit_on_open_files(start_server):
    server = start_server(
        "--threads", 1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200))
    )
    with contextlib.ExitStack() as stack:
        connect_many(stack, server, 100)
        wait_until(lambda: server.get("/readyz").status == 200)
        assert wait_until(lambda: server.metric("shinpan_connections")) <= 51


def test_large_uploads_share_a_budget_that_small_requests_escape(start_server):
    server = start_server("--timeout", 600)
    with contextlib.ExitStack() as stack:
        for connection in connect_many(stack, server, 32):
            connection.sendall(head("/v1/validate", f"Content-Length: {8 << 20}") + b" " * ((8 << 20) - 1))
        wait_until(lambda: server.metric("shinpan_held_bytes") == 32 * ((8 << 20) - 1))
        assert server.post("/v1/validate", "{}".ljust(8 << 20)).status == 503
        assert server.post("/v1/validate", {}).status == 200
    wait_until(lambda: server.metric("shinpan_held_bytes") == 0)


def statuses(server, count, address, **options):
    return [
        server.get(
            "/v1/rules", headers={"X-Forwarded-For": f"10.0.0.1, {address}"}, check=False, **options
        ).status
        for _ in range(count)
    ]


def test_rate_limits_are_by_address_and_by_key(start_server):
    server = start_server("--address-rate", 1, "--key-rate", 2)
    guesses = statuses(server, 30, "192.0.2.1", key="guess")
    assert guesses[:5] == [401] * 5 and 429 in guesses
    assert statuses(server, 1, "192.0.2.2") == [401]
    keyed = statuses(server, 40, "192.0.2.1", key=server.admin_key)
    assert keyed[:10] == [200] * 10 and 429 in keyed
