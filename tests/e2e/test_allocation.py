"""Fails each allocation of a request in turn. Stopping the server then shows any leak."""
import itertools
import mmap

import pytest
from harness import BINARY, Server
from test_scoring import KO, POSITION, SGF

DISPUTE = {**POSITION, "dead": None, "claims": {"black": {"dead": ["A4"]}, "white": {"dead": []}}}


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    """A server, and a view whose first item is the number of the allocation that is to fail."""
    folder = tmp_path_factory.mktemp("failing")
    (folder / "countdown").write_bytes(bytes(8))
    with open(folder / "countdown", "r+b") as file:
        countdown = memoryview(mmap.mmap(file.fileno(), 8)).cast("q")
    server = Server(
        folder / "data", binary=f"{BINARY}-failing", env={"FAILING_COUNTDOWN": str(folder / "countdown")}
    )
    yield server, countdown
    server.stop()


def replies_as_each_allocation_fails(failing, send):
    """Ends with the reply to a request in which none failed."""
    server, countdown = failing
    for number in itertools.count(1):
        server.get("/healthz", check=False)  # the connection is made while nothing fails
        countdown[0] = number
        reply = send()
        has_failed, countdown[0] = countdown[0] <= 0, 0
        yield reply
        if not has_failed:
            return


@pytest.mark.parametrize(
    "target, body",
    [
        ("/v1/score?komi=3", {**POSITION, "dead": "auto"}),
        ("/v1/score", KO),
        ("/v1/score?format=svg", SGF),
        ("/v1/validate?format=sgf", SGF),
        ("/v1/adjudicate?format=text", DISPUTE),
        ("/v1/batch/validate", {"games": [SGF, {"kom": 1}]}),
        ("/v1/batch/score", SGF * 2),
    ],
    ids=range(7),
)
def test_an_answer_is_whole_or_a_500(failing, target, body):
    *replies, whole = replies_as_each_allocation_fails(
        failing, lambda: failing[0].post(target, body, check=False)
    )
    faults = [reply for reply in replies if reply.body != whole.body]
    assert {(reply.status, reply["code"]) for reply in faults} == {(500, "no_memory")}


@pytest.mark.parametrize(
    "path, body", [("/v1/rulings", POSITION), ("/v1/games", SGF)], ids=["ruling", "game"]
)
def test_what_is_acknowledged_can_be_read_back(failing, path, body):
    server, key = failing[0], failing[0].admin_key
    replies = list(
        replies_as_each_allocation_fails(failing, lambda: server.post(path, body, key=key, check=False))
    )
    assert {reply.status for reply in replies} == {201, 500}
    made = f"{path}/{replies[-1]['id']}"
    *reads, whole = replies_as_each_allocation_fails(failing, lambda: server.get(made, key=key, check=False))
    assert whole.status == 200
    assert {reply.status for reply in reads if reply.body != whole.body} == {500}
