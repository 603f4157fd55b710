"""Every filter of rulings and every pair, and the CSV, on a large store; on PostgreSQL too if it is there.

$SHINPAN_RULINGS is the size of the store. One era of rulings is issued through the API, and SQL copies it
with short receipts. So every filter matches in every era, and the two halves below alternate, which is the
worst case for filters that exclude each other. Figures are CPU time, of the server and PostgreSQL together.
"""
import contextlib
import itertools
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

from harness import Server
from postgresql import Postgresql, program
from stored import RESIGNED, new_key, run_sql
from table import line, row
from traffic import cpu_seconds

LARGE = int(os.environ.get("SHINPAN_RULINGS", 1_000_000))
ERA, BLOCKS, TABLES, REPEATS = 8192, 2, 40, 3
NEEDS_PERSON = {"size": 9, "moves": ["E5", "E5", "C3"], "result": "W+R"}

FILTERS = {
    "reference": ["east/r3/t6", "none"],
    "reference_prefix": ["east/", "west/", "we", "east/r3/", "east/r3/t1", "east/r", "north-", "north-41"],
    "player": ["east-1", "west-1", "guest-8"],
    "player_name": ["ann", "west+bo", "guest+8"],
    "needs_person": ["true", "false"],
    "conflicting": ["true", "false"],
    "current": ["true"],
    "game": ["none"],
    "sequence": [LARGE // 2],
    "since": ["2001-01-01", "2999-01-01"],
    "until": ["2001-01-01", "2999-01-01"],
    "order": ["newest"],
    "after": [LARGE // 2],
}


def issue_an_era(server, keys):
    """One game in 500 has a second result, and one ruling in 50 is a correction.

    Half of the east's references have no folder.
    """

    def post(body, half):
        reply = server.post("/v1/rulings", body, key=keys[half], check=False)
        assert reply.status == 201, reply
        return reply

    def issue(number):
        half, game = number % 2, number - 2 * (number % 500 == 4)
        club, name = [("east", "Ann East"), ("west", "Bo West")][half]
        guest = {"name": f"Guest {game % 300}", "id": f"guest-{game % 300}", "rank": "3d"}
        labels = {"reference": f"{club}/r{game // TABLES}/t{game % TABLES}"}
        labels["players"] = {"black": {"name": name, "id": f"{club}-1", "rank": "1k"}, "white": guest}
        if half == 0 and game % 4 == 2 and number % 500 != 2 and game == number:
            labels["reference"] = f"north-{game}"
        reply = post({**(RESIGNED if half or game != number else NEEDS_PERSON), **labels}, half)
        if number % 50 == 0:
            post({"supersedes": reply["id"], "grounds": "mended"}, half)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(issue, range(ERA * 50 // 51 - 10)))
    while post(RESIGNED, 0)["sequence"] < ERA:
        pass


def copy_the_era(server):
    """Returns how many rulings there then are."""
    copies = -(-LARGE // ERA) - 1
    each = f"WITH RECURSIVE n(k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM n WHERE k < {copies})"
    tags = f"{each} INSERT INTO ruling_tag SELECT era + k, tag, block + {BLOCKS} * k, "
    tags += f"start + {ERA} * k, bits"
    later = "issued_at + k * 100000"
    statements = [
        f"{each} INSERT INTO ruling SELECT sequence + {ERA} * k, (1000 + k) || id, owner, {later}, "
        "reference, NULL, NULL, NULL, NULL, receipt, report FROM n CROSS JOIN seed",
        f"{each} INSERT INTO ruling_summary SELECT number + {ERA} * k, id, 0, {later}, cells, players, "
        f"superseded_by FROM n CROSS JOIN ruling_summary WHERE number <= {ERA} ORDER BY 1",
        f"{each} INSERT INTO ruling_conflict SELECT later + {ERA} * k, earlier + {ERA} * k, later_owner, "
        f"earlier_owner FROM n CROSS JOIN ruling_conflict WHERE later <= {ERA}",
        f"{tags} FROM n CROSS JOIN ruling_tag WHERE era = 0 "
        "ON CONFLICT (era, tag, block) DO UPDATE SET bits = excluded.bits",
    ]
    seed = (
        "CREATE TEMPORARY TABLE seed AS SELECT sequence, id, owner, issued_at, reference, "
        "substr(stored_receipt, 1, 9) AS receipt, substr(report, 1, 0) AS report FROM ruling"
    )
    failure = run_sql(server, ";".join([seed, *statements, "ANALYZE" * ("--database" in server.store_flags)]))
    assert not failure, failure
    return (copies + 1) * ERA


def cpu_of(server, database):
    pids = [server.process.pid]
    if database:
        postmaster = (database.folder / "data" / "postmaster.pid").read_text().split()[0]
        pids += map(int, Path(f"/proc/{postmaster}/task/{postmaster}/children").read_text().split())
    seconds = {}
    for pid in pids:
        with contextlib.suppress(OSError):  # a backend may have ended
            command = Path(f"/proc/{pid}/cmdline").read_bytes()
            if pid == pids[0] or command.startswith(b"postgres: shinpan"):  # and not a vacuum of the copies
                seconds[pid] = cpu_seconds(SimpleNamespace(pid=pid))
    return seconds


def cost(server, database, key, query):
    """The least CPU seconds of a few tries, and the size of the answer."""
    tries = []
    for _ in range(REPEATS):
        before = cpu_of(server, database)
        reply = server.get(f"/v1/rulings?{query}", key=key, check=False)
        tries.append(sum(now - before.get(pid, 0) for pid, now in cpu_of(server, database).items()))
        assert reply.status == 200, reply
    return min(tries), len(reply.body)


def time_lists(engine, server, database):
    keys = [new_key(server, "client") for _ in range(2)]
    issue_an_era(server, keys)
    size = copy_the_era(server)
    singles = [(name, f"{name}={value}") for name, values in FILTERS.items() for value in values]
    pairs = [f"{a}&{b}" for (one, a), (other, b) in itertools.combinations(singles, 2) if one != other]
    alone = ["", *(query for _, query in singles)]
    for kind, asked in (
        ("filter", [(server.admin_key, query) for query in alone]),
        ("filter of a client's own", [(key, query) for key in keys for query in alone]),
        ("pair of filters", [(server.admin_key, query) for query in pairs]),
    ):
        seconds, query = max((cost(server, database, key, query)[0], query) for key, query in asked)
        row(f"{engine}: slowest {kind}, of {size:,} rulings", seconds * 1e3, "ms", at_most=5)
        line(f"(that is {query})")
    seconds, length = cost(server, database, server.admin_key, f"format=csv&after={size // 2}")
    row(f"{engine}: CSV export", length / 1e6 / seconds, "MB/s a core", at_least=100)


def on_each_engine(measure):
    for engine in ["SQLite", *["PostgreSQL"] * bool(program("initdb"))]:
        with contextlib.ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            database = stack.enter_context(Postgresql()) if engine == "PostgreSQL" else None
            server = Server(folder / "data", "--quiet", "--database", database.url if database else "")
            stack.callback(server.kill)
            measure(engine, server, database)


if __name__ == "__main__":
    on_each_engine(time_lists)
