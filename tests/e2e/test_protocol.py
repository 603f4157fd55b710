"""HTTP itself, and the ways in which libmicrohttpd would get it wrong if left to its defaults."""
import contextlib
import re
import shutil
import subprocess

import pytest
from harness import ROOT, read_reply, readable
from sockets import exchange, head, paused

TOO_LARGE = (8 << 20) + 1


@pytest.mark.parametrize("count", [128, 256])
def test_a_full_epoll_batch_is_served(start_server, count):
    server = start_server("--threads", 1)
    with contextlib.ExitStack() as stack:
        connections = [stack.enter_context(server.connect()) for _ in range(count)]
        for _ in range(2):  # the first round has them all accepted
            with paused(server):
                for connection in connections:
                    connection.sendall(head("/healthz", method="GET"))
            assert [read_reply(connection).status for connection in connections] == [200] * count


@pytest.mark.parametrize("expect", [(), ("Expect: 100-continue",)])
def test_too_large_a_body_is_refused_before_it_is_sent(server, expect):
    with server.connect() as connection:
        connection.sendall(head("/v1/score", f"Content-Length: {TOO_LARGE}", *expect))
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_client_that_sends_too_much_regardless_still_gets_the_refusal(server):
    refusal = server.post("/v1/score", b" " * TOO_LARGE)
    assert (refusal.status, str(8 << 20) in refusal["detail"]) == (413, True)


def test_chunked_bodies(server):
    assert server.post("/v1/validate", iter([b'{"size"', b":5}"]))["size"] == [5, 5]
    assert server.post("/v1/validate", iter([b" " * (1 << 20)] * 9)).status == 413


def test_a_chunked_body_without_end_is_cut_off(server):
    with pytest.raises(ConnectionError):
        server.post("/v1/validate", iter([b" " * (1 << 20)] * 100))


@pytest.mark.parametrize("key, first_line", [("wrong", b"HTTP/1.1 401"), (None, b"HTTP/1.1 100")])
def test_a_key_is_checked_before_the_upload_is_invited(server, key, first_line):
    with server.connect() as connection:
        connection.sendall(
            head(
                "/v1/validate",
                "Content-Length: 2",
                "Expect: 100-continue",
                "Via: 1.1 proxy",
                f"Authorization: Bearer {key or server.admin_key}",
            )
        )
        assert connection.recv(4096).startswith(first_line)
        if not key:
            connection.sendall(b"{}")
            assert read_reply(connection)["legal"]


def test_the_connection_outlives_answers_and_refusals(server):
    requests = [
        (head("/healthz", method="GET"), 200),
        (head("/nothing", "Content-Length: 2") + b"{}", 404),
        (head("/v1/batch/score", "Content-Length: 1") + b"{", 400),
        (head("/readyz", method="GET"), 200),
    ]
    with server.connect() as connection:
        for data, status in requests:
            connection.sendall(data)
            assert read_reply(connection).status == status


def test_pipelined_requests_are_answered_in_order(server):
    with server.connect() as connection:
        connection.sendall(
            head("/readyz", "X-Request-Id: first", method="GET")
            + head("/healthz", "X-Request-Id: second", "Connection: close", method="GET")
        )
        replies = connection.makefile("rb").read()
    assert 0 < replies.index(b"first") < replies.index(b"second")


@pytest.mark.parametrize(
    "path", ["/healthz%00/x", "/v1%2Frules", "/healthz%0A", "/v1/../healthz", "//healthz"]
)
def test_a_path_is_not_decoded_into_another(server, path):
    assert server.get(path).status == 404


def test_a_slip_in_the_path_or_method_is_explained(server):
    assert "/v1/score?" in server.post("/v1/scores", {})["detail"]
    refusal = server.get("/v1/score")
    assert (refusal.status, refusal.headers["Allow"]) == (405, "POST")


@pytest.mark.parametrize(
    "headers",
    [
        ("Content-Length : 5",),
        ("Content-Length: 5", "Content-Length: 3"),
        ("Content-Length: 5", "Transfer-Encoding: chunked"),
    ],
)
def test_an_ambiguous_length_ends_the_connection(server, headers):
    with server.connect() as connection:
        connection.sendall(head("/v1/validate", *headers) + b"0\r\n\r\n" + head("/healthz", method="GET"))
        replies = connection.makefile("rb").read()
    assert replies.startswith(b"HTTP/1.1 400") and b"200 OK" not in replies


@pytest.mark.parametrize(
    "data", [b"GET /healthz HTTP/1.1\r\n\r\n", head("/healthz", "X: " + "x" * 40000)], ids=["no host", "huge"]
)
def test_malformed_requests_are_refused(server, data):
    assert exchange(server, data).status in (400, 431)


@pytest.mark.parametrize(
    "codings, status", [(["gzip"], 415), (["x-new", "identity"], 415), (["Identity"], 200), ([""], 200)]
)
def test_an_encoded_body_is_refused(server, codings, status):
    lines = [f"Content-Encoding: {coding}" for coding in codings]
    reply = exchange(server, head("/v1/validate", *lines, "Content-Length: 2") + b"{}")
    assert (reply.status, reply.headers["Accept-Encoding"]) == (status, "identity" if status == 415 else None)


def test_every_accept_line_counts(server):
    lines = ["Accept: image/svg+xml", "Accept: text/plain;Q=0", "Accept: application/json;q=0.5"]
    for ordered in (lines, lines[::-1]):
        reply = exchange(server, head("/v1/validate", *ordered, "Content-Length: 2") + b"{}")
        assert reply.media_type == "image/svg+xml"


def test_a_304_has_the_length_of_the_200_and_no_body(server):
    whole = server.get("/page/icon.svg")
    with server.connect() as connection:
        connection.sendall(
            head("/page/icon.svg", f"If-None-Match: {whole.headers['ETag']}", method="GET")
            + head("/healthz", "Connection: close", method="GET")
        )
        unchanged, following, _ = connection.makefile("rb").read().split(b"\r\n\r\n")
    assert unchanged.startswith(b"HTTP/1.1 304") and following.startswith(b"HTTP/1.1 200")
    assert re.findall(rb"Content-Length: (\d+)", unchanged) == [b"%d" % len(whole.body)]


def test_curl_is_told_what_to_try_and_a_browser_gets_the_page(server, tmp_path):
    def shell(line):
        return subprocess.check_output(line, shell=True, cwd=tmp_path, text=True)

    shutil.copy(ROOT / "docs" / "examples" / "game.sgf", tmp_path)
    commands = re.findall(r"curl .*", shell(f"curl {server.url}"))
    score, verdict, routes = (shell(f"{command} --fail") for command in commands)
    assert "B+9.5" in score and '"legal":true' in verdict and "/v1/rulings" in routes
    page = server.get("/", headers={"Accept": "text/html,application/xml;q=0.9,*/*;q=0.8"})
    assert (page.media_type, page.headers["Vary"]) == ("text/html", "Accept")
    assert "$" not in server.get("/", headers={"Accept": "*/*", "Host": "$(x)"}, check=False).text


def test_head_is_get_without_the_body(server):
    headers_only, whole = server.request("HEAD", "/v1/rules"), server.get("/v1/rules")
    assert (headers_only.body, int(headers_only.headers["Content-Length"])) == (b"", len(whole.body))


def test_slow_clients_are_dropped_though_they_never_fall_silent(start_server):
    server = start_server("--timeout", 1)
    openings = [b"GET /", b"GET /healthz HTTP/1.1\r\nX: ", head("/v1/score", "Content-Length: 9999")]
    with contextlib.ExitStack() as stack:
        silent, *dripping = (stack.enter_context(server.connect()) for _ in range(4))
        for connection, opening in zip(dripping, openings):
            connection.sendall(opening)
        for _ in range(200):
            dripping = [connection for connection in dripping if not readable(connection, 0.05)]
            for connection in dripping:
                with contextlib.suppress(ConnectionError):
                    connection.send(b"x")
        assert dripping == [] and readable(silent)
    assert server.metric("shinpan_dropped_connections_total") == 4
