"""An erasure among rulings that each came with a file, and what a game's moves wait meanwhile."""
import itertools
import re
import time
from concurrent.futures import ThreadPoolExecutor

from bench_lists import cpu_of, on_each_engine
from games import Game, quiet_move, send_move
from table import row
from workload import as_sgf
from workload import games as workload_games

RULINGS, PLAYERS = 10_000, 10


def issue(server):
    """The games are resigned, since counting them would be most of the work."""
    records = [re.sub(r"(RE|PB|PW)\[.*?\]", "", record) for record in as_sgf(workload_games(19))]

    def post(number):
        file = f"(;RE[B+R]PB[Player {number % PLAYERS}]PW[Guest]{records[number % len(records)][2:]}"
        assert server.post("/v1/rulings", file, key=server.admin_key, check=False).status == 201

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(post, range(RULINGS)))


def slowest_move(server, is_over):
    """In milliseconds, of one every 10."""
    game, waits = Game(server), []
    for number in range(1, 341):
        start = time.perf_counter()
        reply = send_move(server, game.state, number, quiet_move(number))
        assert reply.status == 200, reply
        waits.append(time.perf_counter() - start)
        if is_over():
            break
        time.sleep(0.01)
    return max(waits) * 1e3


def time_erasures(engine, server, database):
    def erase(player):
        return server.post("/v1/erasures", {"player": player}, key=server.admin_key)["rulings"]

    issue(server)
    before = cpu_of(server, database)
    assert erase("Nobody") == 0
    seconds = sum(now - before.get(pid, 0) for pid, now in cpu_of(server, database).items())
    row(f"{engine}: searching {RULINGS:,} rulings with files", seconds / RULINGS * 1e6, "CPU µs a ruling")
    moves = itertools.count()
    row(f"{engine}: slowest move with no erasure", slowest_move(server, lambda: next(moves) > 50), "ms")
    with ThreadPoolExecutor(1) as pool:
        erased = pool.submit(erase, "Player 1")
        row(f"{engine}: slowest move while a tenth are erased", slowest_move(server, erased.done), "ms")
    assert erased.result() == RULINGS // PLAYERS


if __name__ == "__main__":
    on_each_engine(time_erasures)
