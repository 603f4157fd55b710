"""Starting, stopping, TLS, and who may use the stateless routes."""
import json
import re
import signal
import socket
import subprocess

import pytest
from harness import read_reply, shinpan, wait_until
from sockets import exchange, head

KEYED_PATHS = ["/v1/rules", "/metrics"]


def is_refused(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_sigterm_finishes_what_has_begun(start_server):
    server = start_server()
    body = json.dumps({"games": [{"size": 5}] * 200}).encode()
    with server.connect() as idle, server.connect() as uploading:
        uploading.sendall(head("/v1/batch/validate", f"Content-Length: {len(body)}", "Expect: 100-continue"))
        assert uploading.recv(4096).startswith(b"HTTP/1.1 100")
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: is_refused(server.port))
        assert idle.recv(1) == b""
        uploading.sendall(body)
        reply = read_reply(uploading)
    assert (len(reply["results"]), reply.headers["Connection"]) == (200, "close")
    assert server.process.wait() == 0


def test_a_second_signal_stops_waiting_for_a_stalled_client(start_server):
    server = start_server("--timeout", 3600)
    with server.connect() as stalled:
        stalled.sendall(head("/v1/score", "Content-Length: 9", "Expect: 100-continue"))
        stalled.recv(4096)
        server.process.send_signal(signal.SIGINT)
        wait_until(lambda: "stopping" in server.log)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(15) == 0


def test_a_second_server_on_the_port_refuses_to_start(server, tmp_path):
    second = shinpan("serve", "--data", tmp_path / "other", "--port", server.port)
    assert (second.returncode, second.stdout) == (3, "")
    assert "--port" in second.stderr and not (tmp_path / "other").exists()


def test_a_restart_gets_the_same_port_at_once(start_server):
    first = start_server()
    first.get("/healthz", headers={"Connection": "close"})
    first.stop()
    assert start_server("--port", first.port).get("/readyz").status == 200


@pytest.mark.parametrize(
    "flags, named",
    [
        (["--port", "http"], "--port"),
        (["--tls-cert", "c.pem"], "--tls-key"),
        (["--tls-cert", "c.pem", "--tls-key", "k.pem"], "c.pem"),
        (["--tls-cert", __file__, "--tls-key", __file__], "PEM"),
        (["--cors-origins", "go.example"], "https://"),
    ],
)
def test_bad_settings_are_named(tmp_path, flags, named):
    refused = shinpan("serve", *flags, cwd=tmp_path, env={"SHINPAN_PORT": "0"})
    assert (refused.returncode, named in refused.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_tls(start_server, tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test".split()
    make += ["-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run(make, check=True, capture_output=True)
    server = start_server("--tls-cert", cert, "--tls-key", key)
    assert server.url.startswith("https://")
    assert (
        len(server.post("/v1/batch/validate", {"games": [{"size": 25}] * 300}, check=False)["results"]) == 300
    )
    assert server.post("/v1/validate", "{}".ljust(1 << 20))["legal"]
    assert server.post("/v1/validate", "{}".ljust(9 << 20)).status == 413
    with server.connect() as plain:
        plain.sendall(head("/healthz", method="GET"))
        assert not plain.recv(4096).startswith(b"HTTP")


@pytest.mark.parametrize(
    "header", "Forwarded X-Forwarded-For x-forwarded-server X-Real-IP Via CF-Connecting-IP X-Envoy-Ip".split()
)
def test_a_forwarded_request_needs_a_key(server, header):
    for path in KEYED_PATHS:
        assert server.get(path).status == 200
        refusal = server.get(path, headers={header: "192.0.2.1"})
        assert (refusal.status, refusal.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert server.get(path, headers={header: "192.0.2.1"}, key=server.admin_key).status == 200


@pytest.mark.parametrize(
    "headers, cause",
    [
        ({"Origin": "https://go.example"}, "--cors-origins"),
        ({"Origin": "null"}, "--cors-origins"),
        ({"Origin": "http://127.0.0.1:1"}, "--cors-origins"),
        ({"Sec-Fetch-Site": "cross-site"}, "--cors-origins"),
        ({"Sec-Fetch-Site": "same-site"}, "--cors-origins"),
        ({"Host": "go.example", "Origin": "http://go.example", "Sec-Fetch-Site": "same-origin"}, "Host"),
        ({"Host": "localhost.go.example"}, "Host"),
        ({"Host": "127.0.0.1.go.example:8080"}, "Host"),
        ({"Host": "golocalhost"}, "Host"),
    ],
)
def test_another_site_s_page_is_not_local(server, headers, cause):
    for method, path in ("GET", "/metrics"), ("POST", "/v1/batch/score"):
        refusal = server.request(method, path, headers=headers)
        assert (refusal.status, cause in refusal["detail"]) == (401, True)


@pytest.mark.parametrize("host", ["localhost", "LocalHost:80", "go.localhost", "127.0.0.2:1", "[::1]:80"])
def test_the_server_s_own_page_is_local(server, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert server.post("/v1/validate", {}, headers=headers).status == 200


def test_open_scoring_on_loopback_is_not_open_to_other_sites(start_server):
    server = start_server("--open-scoring")
    assert server.post("/v1/validate", {}, headers={"Origin": "https://go.example"}).status == 401
    public = {"Host": "go.example", "Origin": "https://app.example"}
    assert server.post("/v1/validate", {}, headers=public).status == 200


def test_a_proxy_that_adds_no_header_is_known_by_its_version(server):
    refusal = exchange(server, f"GET /metrics HTTP/1.0\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode())
    assert (refusal.status, "HTTP/1.0" in refusal["detail"]) == (401, True)


def test_behind_a_proxy_that_leaves_no_sign_nothing_is_direct(start_server):
    server = start_server("--behind-proxy")
    for path in KEYED_PATHS:
        assert "--behind-proxy" in server.get(path)["detail"]
        assert server.get(path, key=server.admin_key).status == 200
    own_id = server.get("/healthz", headers={"X-Real-IP": "192.0.2.1"}).headers["X-Request-Id"]
    assert '"address":"127.0.0.1"' in wait_until(lambda: re.search(f"{own_id}.*\n", server.log))[0]


@pytest.mark.parametrize(
    "headers, address",
    [
        ({"X-Real-IP": "192.0.2.1"}, "192.0.2.1"),
        ({"X-Real-IP": "192.0.2.1", "X-Forwarded-For": "192.0.2.7, 192.0.2.1"}, "192.0.2.1"),
        ({"X-Real-IP": "192.0.2.1", "X-Forwarded-For": "192.0.2.7"}, "::"),
        ({"X-Real-IP": "192.0.2.1", "X-Forwarded-For": "unknown"}, "::"),
    ],
)
def test_a_client_cannot_pick_its_address_with_the_other_header(server, headers, address):
    own_id = server.get("/healthz", headers=headers).headers["X-Request-Id"]
    assert f'"address":"{address}"' in wait_until(lambda: re.search(f"{own_id}.*\n", server.log))[0]


@pytest.mark.parametrize("settings, wanted", [({}, [401, 401]), ({"SHINPAN_OPEN_SCORING": "1"}, [200, 401])])
def test_off_loopback_only_what_is_opened_is_open(start_server, settings, wanted):
    server = start_server("--host", "0.0.0.0", env=settings)
    assert [server.get(path).status for path in KEYED_PATHS] == wanted
    assert [server.get(path).status for path in ("/healthz", "/readyz", "/openapi.yaml")] == [200] * 3


def test_only_listed_origins_may_call(start_server, server):
    listed = {"Origin": "https://go.example"}
    assert "Access-Control-Allow-Origin" not in server.get("/v1/rules", headers=listed).headers
    server = start_server("--cors-origins", "https://app.example, https://go.example/")
    preflight = server.request("OPTIONS", "/v1/games", headers=listed)
    assert (preflight.status, preflight.headers["Access-Control-Allow-Origin"]) == (204, "https://go.example")
    assert "POST" in preflight.headers["Access-Control-Allow-Methods"]
    assert "Idempotency-Key" in preflight.headers["Access-Control-Allow-Headers"]
    assert server.post("/v1/validate", {}, headers={**listed, "Sec-Fetch-Site": "cross-site"}).status == 200
    refusal = server.get("/v1/games", headers=listed)
    assert (refusal.status, refusal.headers["Access-Control-Allow-Origin"]) == (401, "https://go.example")
    stranger = server.get("/v1/rules", headers={"Origin": "https://go.example.test"})
    assert ("Access-Control-Allow-Origin" in stranger.headers, stranger.headers["Vary"]) == (False, "Origin")


def test_another_origin_can_read_the_headers_of_a_page_of_rulings(start_server):
    server = start_server("--cors-origins", "*")
    for _ in range(2):
        server.post("/v1/rulings", {"size": 5, "dead": []}, key=server.admin_key)
    page = server.get(
        "/v1/rulings?format=csv&limit=1", key=server.admin_key, headers={"Origin": "https://go.example"}
    )
    exposed = set(page.headers["Access-Control-Expose-Headers"].split(", "))
    assert {"Shinpan-Next", "X-Request-Id"} <= exposed <= set(page.headers)
