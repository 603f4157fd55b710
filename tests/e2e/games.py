"""Stored games as an app plays and watches them."""
import json
from datetime import datetime

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"

# Both sides live unconditionally, and White's stone at A3 is dead.
SETTLED = {
    "board": [".XXXOOO", "XX.XO.O", "O.XXOOO", "XXXXO.O", ".XXXOOO"],
    "captures": {"black": 0, "white": 0},
}
# Black's corner lives or dies by B1, and the game with it.
KILLABLE = {
    "board": [
        "....OX.X.",
        ".O..OXXXX",
        "....OX.X.",
        ".O..OXXXX",
        "....OX...",
        "OOOOOX.X.",
        "XXXXOX...",
        "XXXXOX.X.",
        "...XOX...",
    ],
    "captures": {"black": 0, "white": 0},
}
KO = {"board": [".XO..", "XO.O.", ".XO..", "....."]}


def quiet_move(number):
    """Move `number` of a 19x19 game in which Black fills the top and White the bottom. Legal up to 340."""
    row, column = divmod((number - 1) // 2, 19)
    return f"{COLUMNS[column]}{19 - row if number % 2 else 1 + row}"


def mover(number):
    return "black" if number % 2 else "white"


def send_move(server, game, number, move):
    """`game` is the reply that created it. Checking the answer would take longer than the move."""
    body, token = {"move": move, "move_number": number}, game["tokens"][mover(number)]
    return server.post(f"/v1/games/{game['id']}/moves", body, key=token, check=False)


def moment(timestamp):
    return datetime.fromisoformat(timestamp.rstrip("Z"))


class Game:
    """`who` is a seat's name or any key. `state` is the last one that the server sent."""

    def __init__(self, server, key=None, **fields):
        self.server, self.key = server, key or server.admin_key
        created = server.post("/v1/games", fields, key=self.key)
        assert created.status == 201, created
        self.state, self.tokens = created.json, created["tokens"]
        self.id, self.path = created["id"], created.headers["Location"]

    def secret(self, who):
        return self.tokens.get(who, who)

    def send(self, who, route, method="POST", headers=None, **body):
        reply = self.server.request(
            method, f"{self.path}/{route}", body, key=self.secret(who), headers=headers
        )
        if reply.status == 200 and "phase" in reply.json:
            self.state = reply.json
        return reply

    def do(self, who, route, method="POST", **body):
        reply = self.send(who, route, method, **body)
        assert reply.status == 200, reply
        return reply.json

    def play(self, moves):
        for move in moves.split():
            position = self.state["position"]
            self.do(position["to_play"], "moves", move=move, move_number=position["move_number"] + 1)
        return self.state

    def get(self, suffix="", who="spectator", **options):
        return self.server.get(self.path + suffix, key=self.secret(who), **options)

    def events(self):
        return self.get("/events")["items"]


class Watcher:
    """One stream of Server-Sent Events. Iterating yields the events, and stops when the stream does."""

    def __init__(self, server, path, key=None, last_id=None):
        headers = {"Accept": "text/event-stream"}
        headers.update({"Authorization": f"Bearer {key}"} if key else {})
        headers.update({"Last-Event-ID": str(last_id)} if last_id is not None else {})
        self.connection = server.open()
        self.connection.request("GET", path, headers=headers)
        self.response = self.connection.getresponse()
        self.status = self.response.status

    def message(self):
        """The fields of the next whole message, where a comment has the name ""; None at the end."""
        fields = {}
        while (line := self.response.readline().decode()).endswith("\n"):
            if line == "\n":
                return fields
            name, _, value = line[:-1].partition(":")
            fields[name] = value.strip()
        return None

    def __iter__(self):
        return self

    def __next__(self):
        while (fields := self.message()) is not None:
            if "data" in fields:
                event = json.loads(fields["data"])
                assert fields["id"] == str(event.get("cursor") or event["version"])
                return event
        raise StopIteration

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.connection.close()
