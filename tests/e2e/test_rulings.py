"""Issuing, correcting, finding and erasing rulings."""
import csv
import hashlib
import io
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from games import Game
from stored import (
    ENDED,
    RESIGNED,
    appeal,
    assert_verifies,
    export,
    id_of,
    listed,
    new_key,
    only_on_sqlite,
    payload_of,
    read,
    rule,
    run_sql,
    without_token,
)

SGF = "(;SZ[5]KM[0.5]RU[Chinese]PB[{}]BR[3d]PW[{}]RE[{} resigned];B[cc];W[bb])"


def unique():
    return uuid.uuid4().hex


def test_a_ruling_is_read_back_after_a_restart(start_server):
    server = start_server()
    issued = server.post(
        "/v1/rulings",
        {**ENDED, "reference": "r1", "players": {"black": {"name": "René"}}},
        key=server.admin_key,
    )
    assert (issued.status, issued["sequence"], issued["outcome"]["result"]) == (201, 1, "B+4.5")
    assert (issued["players"]["black"]["name"], issued["current"]) == ("René", issued["id"])
    server.stop()
    server = start_server()
    assert server.get(issued.headers["Location"], key=server.admin_key).json == without_token(issued.json)
    second = payload_of(rule(server)["receipt"])
    assert (second["sequence"], second["prev"]) == (2, hashlib.sha256(issued["receipt"].encode()).hexdigest())


def test_a_dry_run_and_a_refusal_store_nothing(server):
    reference = unique()
    dry = server.post(
        "/v1/rulings?dry_run=true", {**ENDED, "reference": reference}, key=new_key(server, "auditor")
    )
    assert (dry.status, dry["outcome"]["result"], "receipt" in dry.json) == (200, "B+4.5", False)
    for body, code in (
        ({**ENDED, "dead": ["A1"]}, "bad_dead"),
        ({"komi": 7}, "bad_record"),
        ({**ENDED, "grounds": "why"}, "bad_value"),
        ({**ENDED, "supersedes": "x"}, "bad_value"),
        ({**ENDED, "supersedes": "x", "grounds": "why"}, "not_found"),
    ):
        assert (
            server.post("/v1/rulings", {**body, "reference": reference}, key=server.admin_key)["code"] == code
        )
    assert listed(server, f"reference={reference}") == []


def test_a_file_is_kept_byte_for_byte_and_only_its_hash_is_signed(server):
    name = unique()
    file = SGF.format(name, "White", name).encode() + b"\r\n"
    ruling = rule(server, file)
    assert ruling["players"]["black"] == {"name": name, "id": None, "rank": "3d"}
    assert server.get(f"/v1/rulings/{ruling['id']}/original", key=server.admin_key).body == file
    payload = payload_of(ruling["receipt"])
    assert (payload["original_sha256"], payload["game"]["moves"]) == (
        hashlib.sha256(file).hexdigest(),
        "B C3 W B4",
    )
    assert name not in str(payload)


def test_a_ruling_comes_back_as_a_record_that_scores_the_same(server):
    record = server.get(f"/v1/rulings/{rule(server, ENDED)['id']}?format=sgf", key=server.admin_key).text
    score = server.post("/v1/score", record)
    assert (score["result"], score["dead"], score["dead_source"]) == ("B+4.5", ["A3"], "record")


def test_a_retry_gets_the_first_answer_even_after_an_appeal(server):
    key, headers = new_key(server, "client"), {"Idempotency-Key": "round 1"}

    def send(_=None, body=RESIGNED, key=key):
        return server.post("/v1/rulings", body, key=key, headers=headers)

    with ThreadPoolExecutor(8) as pool:
        first, *others = pool.map(send, range(8))
    assert {(reply.status, reply.body) for reply in others} == {(201, first.body)}
    assert listed(server, "", key) == [first["id"]]
    appeal(server, first)
    assert send().body == first.body
    assert send(body=ENDED)["code"] == "idempotency_mismatch"
    assert send(key=new_key(server, "client"))["id"] != first["id"]


def test_a_retried_appeal_is_not_refused_as_superseded(server):
    body = {"supersedes": rule(server)["id"], "grounds": "sent twice"}
    headers = {"Idempotency-Key": unique()}
    with ThreadPoolExecutor(4) as pool:
        replies = list(
            pool.map(
                lambda _: server.post("/v1/rulings", body, key=server.admin_key, headers=headers), range(8)
            )
        )
    assert {(reply.status, reply.body) for reply in replies} == {(201, replies[0].body)}


def test_appeals_lead_to_the_current_ruling_and_change_no_receipt(server):
    client, referee = new_key(server, "client"), new_key(server, "referee")
    first = rule(server, ENDED, client, reference=unique(), players={"white": {"id": "w"}})
    second = appeal(server, first, client, komi=5.5, grounds="The komi was 5.5.")
    assert (second["outcome"]["result"], second["score"]["dead_source"]) == ("W+0.5", "given")
    assert (second["supersedes"], second["grounds"]) == (first["id"], "The komi was 5.5.")
    assert (second["reference"], second["players"]) == (first["reference"], first["players"])
    third = appeal(server, second, referee, override={"result": "B+F"}, players={"black": {"id": "b"}})
    assert [player["id"] for player in third["players"].values()] == ["b", "w"]
    assert (third["outcome"]["result"], third["found"]["outcome"]["result"]) == ("B+F", "W+0.5")
    assert (
        third["issued_by"]
        == payload_of(third["receipt"])["issued_by"]
        == {"key": id_of(referee), "role": "referee"}
    )
    old = read(server, first, client)
    assert (old["superseded_by"], old["current"], old["receipt"]) == (
        second["id"],
        third["id"],
        first["receipt"],
    )
    assert listed(server, "", client) == [first["id"], second["id"], third["id"]]
    assert listed(server, "current=true&limit=1", client) == [third["id"]]
    refusal = appeal(server, first, referee)
    assert (refusal["code"], third["id"] in refusal["detail"]) == ("superseded", True)


def test_a_referee_overrides_the_dead_list_and_a_client_cannot_undo_it(server):
    client = new_key(server, "client")
    first = rule(server, ENDED, client)
    assert appeal(server, first, client, override={"dead": []}).status == 403
    second = appeal(server, first, new_key(server, "referee"), override={"dead": []})
    assert (second["score"]["dead"], second["found"]["dead"], second["outcome"]["result"]) == (
        [],
        ["A3"],
        "B+1.5",
    )
    assert appeal(server, second, client).status == 403
    assert appeal(server, second, new_key(server, "client")).status == 404


def test_an_appeal_reads_points_on_the_appealed_board(server):
    first = rule(server, {"size": 25, "moves": ["Z25", "A1", "pass", "pass"], "rules": "tromp-taylor"})
    assert appeal(server, first, override={"dead": ["Z25"]})["outcome"]["result"] == "W+632.5"


def test_of_racing_appeals_exactly_one_is_issued(server):
    first = rule(server)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: appeal(server, first), range(8)))
    assert sorted(reply.status for reply in replies) == [201] + [409] * 7


def test_the_ruling_of_a_stored_game_is_corrected_only_by_a_referee(server):
    client = new_key(server, "client")
    game = Game(server, client, size=9, reference=unique(), players={"black": {"name": "B"}})
    game.play("E5")
    game.do("white", "resign")
    [ruling] = server.get(f"/v1/rulings?game={game.id}", key=client)["items"]
    assert (ruling["reference"], ruling["players"]["black"]["name"]) == (game.state["reference"], "B")
    assert appeal(server, ruling, client).status == 403
    correction = appeal(server, ruling, override={"result": "Void"})
    assert read(server, correction, game.tokens["spectator"])["game"] == game.id
    assert listed(server, f"game={game.id}") == [ruling["id"], correction["id"]]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE ruling SET reference = 'other'",
        "DELETE FROM ruling",
        "UPDATE game_event SET sequence = sequence + 9",
        "DELETE FROM game_event",
        "DELETE FROM signing_key",
        pytest.param("REPLACE INTO ruling SELECT * FROM ruling", marks=only_on_sqlite),
    ],
)
def test_the_schema_refuses_to_change_history(server, sql):
    Game(server, size=9).do("black", "resign")
    assert "append-only" in run_sql(server, sql)


def test_lists_filter_and_page(server):
    client, event, player = new_key(server, "client"), unique(), unique()
    made = []
    for number in range(7):
        players = (
            {("black", "white")[number % 2]: {("name", "id")[number // 2 % 2]: player}}
            if number < 5
            else None
        )
        made.append(rule(server, key=client, reference=event if number % 3 else None, players=players))
        time.sleep(0.002)
    other = rule(server, reference=event, players={"black": {"name": player}})["id"]
    ids = [ruling["id"] for ruling in made]
    pages, after = [], ""
    while after is not None:
        page = server.get(f"/v1/rulings?limit=3&reference=&after={after}", key=client)
        pages.append([item["id"] for item in page["items"]])
        after = page["next"]
    assert pages == [ids[:3], ids[3:6], ids[6:]]
    assert listed(server, f"player={player}", client) == ids[:5]
    assert listed(server, f"player={player}") == ids[:5] + [other]
    assert listed(server, f"player={player}&reference={event}", client) == [ids[1], ids[2], ids[4]]
    assert listed(server, f"since={made[2]['issued_at']}&until={made[4]['issued_at']}", client) == ids[2:5]
    assert ids[0] in listed(server, f"date={made[0]['issued_at'][:10]}", client)
    assert listed(server, "until=2001-01-01") == listed(server, "since=2999-01-01") == []


def test_a_tournament_is_exported_as_csv_with_its_text_kept_as_text(server):
    event = unique()
    first = rule(
        server, ENDED, reference=event, players={"black": {"name": 'Li, "Tiger"'}, "white": {"name": "=1+1"}}
    )
    second = appeal(server, first, komi=5.5)
    reply = server.get(f"/v1/rulings?reference={event}", key=server.admin_key, headers={"Accept": "text/csv"})
    old, new = csv.DictReader(io.StringIO(reply.text))
    assert (old["black_name"], old["white_name"], old["superseded_by"]) == (
        'Li, "Tiger"',
        "'=1+1",
        second["id"],
    )
    assert [new[name] for name in ("result", "winner", "margin", "reason")] == [
        "W+0.5",
        "white",
        "0.5",
        "count",
    ]
    cut = server.get(f"/v1/rulings?reference={event}&format=csv&limit=1", key=server.admin_key)
    assert (len(cut.text.splitlines()), cut.headers["Shinpan-Next"]) == (2, str(first["sequence"]))


def test_the_log_is_the_export(server):
    rule(server), rule(server)
    lines = export(server)
    after = len(lines) - 2
    page = server.get(f"/v1/log?after={after}&limit=1", key=server.admin_key)
    assert page.json == {"items": [{"sequence": after + 1, "receipt": lines[-2]}], "next": after + 1}
    assert (
        server.get(f"/v1/log?after={after}&format=text", key=server.admin_key).text.splitlines() == lines[-2:]
    )


def test_a_player_is_erased_from_every_answer_and_every_receipt_still_verifies(start_server):
    server, name = start_server(), "Erasable"
    key, players = server.admin_key, {"black": {"name": name, "id": "e-1"}, "white": {"name": "Stays"}}
    retries = [
        lambda: server.post(
            "/v1/rulings", SGF.format(name, "Stays", name), key=key, headers={"Idempotency-Key": "r"}
        ),
        lambda: server.post("/v1/games", {"players": players}, key=key, headers={"Idempotency-Key": "g"}),
    ]
    first, playing = (retry() for retry in retries)
    correction = appeal(server, first, grounds=f"{name} objected")
    finished = Game(server, size=9, players=players)
    finished.do("black", "resign")
    paths = [f"/v1/rulings/{first['id']}{end}" for end in ("", "/original", "?format=sgf")]
    paths += [
        f"/v1/rulings/{correction['id']}",
        "/v1/rulings",
        "/v1/rulings?format=csv",
        "/v1/games",
        finished.path,
        f"{finished.path}.sgf",
        f"/v1/games/{playing['id']}",
    ]

    def answers_with_name():
        return [
            name in reply.text
            for reply in [*(server.get(path, key=key) for path in paths), *(r() for r in retries)]
        ]

    assert all(answers_with_name())
    receipts = export(server)
    assert server.post("/v1/erasures", {"player": name}, key=key).json == {"rulings": 3, "games": 2}
    assert not any(answers_with_name())
    assert listed(server, f"player={name}") == listed(server, "player=e-1") == []
    assert len(listed(server, "player=Stays")) == 3 and export(server) == receipts
    ended = server.post(f"/v1/games/{playing['id']}/resign", {}, key=playing["tokens"]["black"])
    assert ended["ruling"]["players"]["black"] == {"name": None, "id": None, "rank": None}
    assert "Verified 4 rulings" in assert_verifies(*server.store_flags)
    assert (
        not any(name.encode() in file.read_bytes() for file in server.data.iterdir())
        and name not in server.log
    )
