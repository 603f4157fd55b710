"""What was acknowledged is kept. $SHINPAN_KILL_ROUNDS makes the first test longer."""
import http.client
import itertools
import os
import random
import resource
import time
from concurrent.futures import ThreadPoolExecutor

from harness import wait_until
from stored import RESIGNED, assert_verifies, export, only_on_sqlite, rule

WRITERS = 8


def test_kill_9_loses_no_acknowledged_ruling_and_a_retry_makes_no_second(start_server):
    chance = random.Random(9)
    acknowledged, numbers = {}, itertools.count()
    in_doubt = [next(numbers) for _ in range(WRITERS)]

    def send(server, number):
        reply = server.post(
            "/v1/rulings",
            {**RESIGNED, "players": {"black": {"id": str(number)}}},
            key=key,
            headers={"Idempotency-Key": str(number)},
            check=False,
        )
        assert reply.status == 201, reply
        acknowledged[number] = reply["receipt"]

    def write_until_killed(server, number):
        try:
            while True:
                send(server, number)
                number = next(numbers)
        except (OSError, http.client.HTTPException):
            return number

    for _ in range(int(os.environ.get("SHINPAN_KILL_ROUNDS", 4))):
        server = start_server("--quiet")
        key, before = server.admin_key, len(acknowledged)
        with ThreadPoolExecutor(WRITERS) as pool:
            writers = [pool.submit(write_until_killed, server, number) for number in in_doubt]
            wait_until(
                lambda: len(acknowledged) > before + WRITERS or any(writer.done() for writer in writers)
            )
            time.sleep(chance.uniform(0, 0.1))
            server.process.kill()
        in_doubt = [writer.result() for writer in writers]
        server.kill()
    assert set(acknowledged.values()) <= set(export(server))
    server = start_server()
    for number in in_doubt:
        send(server, number)
    assert sorted(acknowledged.values()) == sorted(export(server))
    assert f"Verified {len(acknowledged)} rulings" in assert_verifies(*server.store_flags)
    print(f"{len(acknowledged)} rulings were acknowledged")


@only_on_sqlite
def test_a_full_disk_fails_writes_loses_nothing_and_passes(start_server):
    server = start_server("--quiet")
    kept = [rule(server)]
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    room = (server.data / "shinpan.db-wal").stat().st_size + 200_000
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, limits[1]))
    with ThreadPoolExecutor(WRITERS) as pool:
        replies = list(
            pool.map(
                lambda _: server.post("/v1/rulings", RESIGNED, key=server.admin_key, check=False), range(100)
            )
        )
    assert {reply.status for reply in replies} == {201, 503}
    kept += [reply.json for reply in replies if reply.status == 201]
    assert len(server.get("/v1/rulings", key=server.admin_key, check=False)["items"]) == len(kept)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    kept.append(rule(server))
    assert sorted(export(server)) == sorted(ruling["receipt"] for ruling in kept)
    assert_verifies(*server.store_flags)
