"""The log and the metrics."""
import json
import os
import subprocess

import pytest
from harness import ROOT, wait_until

PROMTOOL = ROOT / "build" / "tools" / "promtool"


def test_one_line_a_request_and_no_secret(start_server):
    server = start_server()
    key = server.admin_key
    own = server.get(
        "/v1/rules", key=key, headers={"X-Request-Id": "round-3", "X-Forwarded-For": "192.0.2.7"}
    )
    made = server.post(f"/v1/score?ticket={key}", {}, headers={"X-Request-Id": 'no"good'})
    server.get(f"/v1/games/{key}", key=key)
    server.get(f"/{key}")
    server.stop()
    lines = [json.loads(line) for line in server.log.splitlines()]
    first, second, _, _ = (line for line in lines if "status" in line)
    assert (first["id"], own.headers["X-Request-Id"]) == ("round-3", "round-3")
    assert (first["address"], first["path"], first["bytes"]) == ("192.0.2.7", "/v1/rules", len(own.body))
    assert (second["id"], second["status"], second["code"]) == (
        made.headers["X-Request-Id"],
        422,
        "unknown_field",
    )
    assert first["key_id"] and key not in server.log and "good" not in server.log
    assert "admin.key" in lines[0]["message"]


def test_a_log_that_nobody_reads_stalls_nothing(start_server):
    reading_end, writing_end = os.pipe()
    server = start_server(log=writing_end)
    for _ in range(600):  # more than a pipe holds
        assert server.get("/healthz", check=False).status == 200
    os.close(reading_end)
    os.close(writing_end)


def test_metrics_count_what_happened(start_server):
    server = start_server("--quiet")
    certain = server.post("/v1/score", {"size": 5, "dead": []})["certain"]
    server.post("/v1/score", {"size": 0})
    server.get("/no-such-path")
    route = 'method="POST",route="/v1/score"'
    assert server.metric(f'shinpan_http_requests_total{{{route},status="200"}}') == 1
    assert server.metric(f'shinpan_http_requests_total{{{route},status="422"}}') == 1
    assert server.metric(f'shinpan_http_request_duration_seconds_bucket{{{route},le="+Inf"}}') == 2
    assert server.metric('shinpan_http_requests_total{method="other",route="other",status="404"}') == 1
    assert server.metric(f'shinpan_scores_total{{certain="{json.dumps(certain)}"}}') == 1
    wait_until(lambda: "started" in server.log)
    server.stop()
    assert '"status"' not in server.log


@pytest.mark.skipif(not PROMTOOL.exists(), reason="make could not get promtool")
def test_promtool_accepts_the_metrics(server):
    server.post("/v1/validate", {})
    checked = subprocess.run(
        [PROMTOOL, "check", "metrics"], input=server.get("/metrics").body, capture_output=True
    )
    assert (checked.returncode, checked.stderr) == (0, b"")
