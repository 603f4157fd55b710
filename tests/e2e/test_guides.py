"""What users start from: the commands in the guides, and a client generated from the OpenAPI file."""
import os
import re
import shutil

import pytest
from harness import BINARY, POSTGRESQL, ROOT
from programs import run

NODE_MODULES = ROOT / "tools" / "node" / "node_modules"
GUIDES = ["games", "auditing", "tournaments", "access", "operation", "rules", "counting", "adjudication"]


@pytest.mark.skipif(bool(POSTGRESQL), reason="the guides use the default store")
@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in GUIDES)])
def test_a_guide_s_commands_print_what_it_says(start_server, tmp_path, page):
    server = start_server()
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    guide = (ROOT / page).read_text().replace("127.0.0.1:8080", f"127.0.0.1:{server.port}")
    lines = "".join(re.findall(r"```console\n(.*?)```", guide, re.DOTALL)).splitlines()
    commands = [line.removeprefix("$ ") for line in lines if line.startswith(("$ ", " "))]
    printed = [line for line in lines if not line.startswith(("$ ", " "))]
    settings = {"PATH": os.path.dirname(BINARY) + os.pathsep + os.environ["PATH"]}
    output = run("bash", "-euo", "pipefail", "-c", "\n".join(commands), cwd=tmp_path, env=settings)
    assert printed and output.splitlines() == printed


def test_a_generated_client_type_checks_and_plays_a_game(server, tmp_path):
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    shutil.copy(ROOT / "tests" / "e2e" / "client.mts", tmp_path)
    tools = NODE_MODULES / ".bin"
    run(tools / "openapi-typescript", ROOT / "api" / "openapi.yaml", "-o", "api.d.ts", cwd=tmp_path)
    run(tools / "tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "client.mts", cwd=tmp_path)
    script = (
        "import('./client.mjs').then((client) => client.play(...process.argv.slice(1))).then(console.log)"
    )
    assert run("node", "-e", script, server.url, server.admin_key, cwd=tmp_path) == "W+2.5 after 22 events\n"
