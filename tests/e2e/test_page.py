"""The referee's page. What it does in a browser is in tests/page."""
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

from harness import PATIENCE, ROOT

BROWSERS = {"chrome": "chromium", "firefox": "firefox-esr"}


def test_the_page_is_always_open_and_may_load_nothing_from_elsewhere(server):
    page = server.get("/", headers={"X-Forwarded-For": "203.0.113.9"})
    policy = dict(rule.split(" ", 1) for rule in page.headers["Content-Security-Policy"].split("; "))
    assert (page.status, page.media_type, policy["default-src"]) == (200, "text/html", "'none'")
    assert set(policy.values()) == {"'none'", "'self'", "'self' data:", "'script'"}
    for path in re.findall(r'(?:src|href)="([^#"]+)"', page.text):
        assert server.get(f"/{path}").status == 200
    assert server.get("/", headers={"If-None-Match": page.headers["ETag"]}).status == 304
    assert server.get("/page/missing.js").status == 404


def run_scenarios(server, browser, program):
    settings = {
        "SHINPAN_URL": server.url,
        "SHINPAN_KEY": server.admin_key,
        "BROWSER": browser,
        "BROWSER_PATH": os.environ.get(program.removesuffix("-esr").upper()) or shutil.which(program),
    }
    return subprocess.run(
        ["node", "--test-reporter=spec", ROOT / "tests" / "page" / "all.mjs"],
        capture_output=True,
        text=True,
        env={**os.environ, **settings},
        timeout=20 * PATIENCE,
    )


def test_a_referee_s_work_in_both_browsers(start_server, tmp_path):
    """They run side by side, since each spends much of its time waiting."""
    servers = [start_server(data=tmp_path / browser) for browser in BROWSERS]
    with ThreadPoolExecutor() as pool:
        for done in pool.map(run_scenarios, servers, BROWSERS, BROWSERS.values()):
            assert done.returncode == 0, done.stdout + done.stderr
