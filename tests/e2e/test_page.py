"""The referee's page. What it does in a browser is in page.mjs."""
import os
import re
import shutil
import subprocess

from harness import PATIENCE, ROOT


def test_the_page_is_always_open_and_may_load_nothing_from_elsewhere(server):
    page = server.get("/", headers={"X-Forwarded-For": "203.0.113.9"})
    policy = dict(rule.split(" ", 1) for rule in page.headers["Content-Security-Policy"].split("; "))
    assert (page.status, page.media_type, policy["default-src"]) == (200, "text/html", "'none'")
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}
    for path in re.findall(r'(?:src|href)="([^#"]+)"', page.text):
        assert server.get(f"/{path}").status == 200
    assert server.get("/", headers={"If-None-Match": page.headers["ETag"]}).status == 304
    assert server.get("/page/missing.js").status == 404


def test_a_referee_s_work_in_chromium(start_server):
    server = start_server()
    settings = {
        "SHINPAN_URL": server.url,
        "SHINPAN_KEY": server.admin_key,
        "CHROMIUM": os.environ.get("CHROMIUM") or shutil.which("chromium"),
    }
    done = subprocess.run(
        ["node", "--test-reporter=spec", ROOT / "tests" / "e2e" / "page.mjs"],
        capture_output=True,
        text=True,
        env={**os.environ, **settings},
        timeout=10 * PATIENCE,
    )
    assert done.returncode == 0, done.stdout + done.stderr
