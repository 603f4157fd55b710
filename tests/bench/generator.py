"""Seeded games for the benchmarks, legal under every ko rule.

A finished game is made backwards. The board is shared out into territories, their borders become walls, and
some stones are picked to die or be captured. The stones are then played in local exchanges, with ko fights.
"""
import cmath

from games import COLUMNS

BLACK, WHITE = 0, 1
SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
SMALLEST_TERRITORY = 9
SPARE_STONES = 0.3  # the share of a territory that its owner has played on


def part_with(point, points, neighbors):
    """The points that a path through `points` joins to `point`."""
    part, fresh = {point}, [point]
    while fresh:
        for neighbor in neighbors[fresh.pop()]:
            if neighbor in points and neighbor not in part:
                part.add(neighbor)
                fresh.append(neighbor)
    return part


class Game:
    """Points are numbered in reading order."""

    def __init__(self, size):
        self.size, self.points = size, range(size * size)
        self.neighbors = [self.within(point, SIDES) for point in self.points]
        self.stones, self.moves, self.seen = (set(), set()), [], set()

    def within(self, point, steps):
        y, x = divmod(point, self.size)
        sides = range(self.size)
        return [
            point + down * self.size + right
            for right, down in steps
            if x + right in sides and y + down in sides
        ]

    def distance(self, one, other):
        return abs(one % self.size - other % self.size) + abs(one // self.size - other // self.size)

    def name(self, point):
        return f"{COLUMNS[point % self.size]}{self.size - point // self.size}"

    @property
    def mover(self):
        return len(self.moves) % 2

    def is_empty(self, point):
        return point not in self.stones[BLACK] and point not in self.stones[WHITE]

    def smothered(self, point, own, other):
        """The chain of `own` at `point` if it has no liberty, else nothing."""
        chain, fresh = {point}, [point]
        while fresh:
            for neighbor in self.neighbors[fresh.pop()]:
                if neighbor not in other and neighbor not in chain:
                    if neighbor not in own:
                        return set()
                    chain.add(neighbor)
                    fresh.append(neighbor)
        return chain

    def play(self, point, keep=frozenset()):
        """Plays there unless that is illegal or takes a stone of `keep`."""
        if not self.is_empty(point):
            return False
        own, other = self.stones[self.mover] | {point}, self.stones[1 - self.mover]
        taken = set().union(
            *(self.smothered(near, other, own) for near in self.neighbors[point] if near in other)
        )
        stones = (own, other - taken) if self.mover == BLACK else (other - taken, own)
        board = hash((frozenset(stones[BLACK]), frozenset(stones[WHITE])))
        if taken & keep or self.smothered(point, own, other - taken) or board in self.seen:
            return False
        self.seen.add(board)
        self.stones = stones
        self.moves.append(self.name(point))
        return True

    def body(self, dead):
        marks = [self.name(point) for point in sorted(dead)]
        return {"rules": "japanese", "size": self.size, "komi": 6.5, "moves": self.moves, "dead": marks}


def grow_lands(chance, game):
    """Each side's share of the board, grown at random from seeds that alternate round the edge."""
    count, turned, middle = 2 * (game.size // 5) + game.size // 12 * 2, chance.random(), game.size // 2
    owners, front = {}, []
    for number in range(count):
        way = cmath.rect(1, (number + turned + chance.random() / 3) / count * cmath.tau)
        way *= middle / max(abs(way.real), abs(way.imag))
        front.append(((middle + round(way.imag)) * game.size + middle + round(way.real), number % 2))
    while front:
        point, color = front.pop(chance.randrange(len(front)))
        if point not in owners:
            owners[point] = color
            front += [(neighbor, color) for neighbor in game.neighbors[point]]
    return [{point for point in owners if owners[point] == color} for color in (BLACK, WHITE)]


def wall_of(land, game):
    return {point for point in land if not land.issuperset(game.neighbors[point])}


def cramped_part(land, game):
    """A part of `land` with too little room behind its wall to live, or nothing."""
    rest, wall = set(land), wall_of(land, game)
    while rest:
        part = part_with(min(rest), rest, game.neighbors)
        if len(part - wall) < SMALLEST_TERRITORY:
            return part
        rest -= part
    return set()


def share_out(chance, game):
    """Two lands of about one size, every part of which can live."""
    while True:
        lands = grow_lands(chance, game)
        while part := cramped_part(lands[BLACK], game) or cramped_part(lands[WHITE], game):
            lands = [land ^ part for land in lands]
        if abs(len(lands[BLACK]) - len(lands[WHITE])) <= game.size:
            return lands


class Plan:
    """Where each side will play."""

    def __init__(self, chance, game):
        self.chance, self.game = chance, game
        self.lands = share_out(chance, game)
        self.stones = [wall_of(land, game) for land in self.lands]
        self.kos, self.reserved, self.played = [], set(), set()
        for color in (BLACK, WHITE):
            self.connect(color)
        for _ in range(len(game.points) // 120):
            self.add_ko()
        for color in (BLACK, WHITE) * (len(game.points) // 40):
            self.add_intruders(color)
        for color in (BLACK, WHITE):
            self.thicken(color, round(len(self.room(color)) * SPARE_STONES))
            self.leave_neutral_points(color)

    def room(self, color):
        return self.lands[color] - self.stones[BLACK] - self.stones[WHITE] - self.reserved

    def living(self, color):
        return self.game.stones[color] & self.lands[color].union(*self.kos)

    def touching(self, points, others):
        return sorted(point for point in points if not others.isdisjoint(self.game.neighbors[point]))

    def connect(self, color):
        """Fills the cutting points, where the wall turns a corner round an enemy point."""
        for point in sorted(self.room(color)):
            corners = self.game.within(point, CORNERS)
            if not self.lands[color].issuperset(corners):
                self.stones[color].add(point)

    def add_ko(self):
        """Two points that face each other across a straight border make a ko once both are backed."""
        lands, neighbors = self.lands, self.game.neighbors
        across = {point: set(neighbors[point]) - land for land in lands for point in land}
        pairs = [(black, white) for black in sorted(lands[BLACK]) for white in across[black]]
        pairs = [
            pair
            for pair in pairs
            if all(len(across[point]) == 1 and point not in self.reserved for point in pair)
        ]
        if pairs:
            pair = self.chance.choice(pairs)
            for color, point in enumerate(pair):
                self.stones[color] |= lands[color] & set(neighbors[point])
                self.stones[color].remove(point)
                self.reserved |= {point, *neighbors[point]}
            self.kos.append(pair)

    def add_intruders(self, color):
        """A few stones behind the opponent's wall, either captured or left there dead."""
        room, walls = self.room(1 - color), self.stones[1 - color]
        starts = self.touching(room, walls)
        if not starts:
            return
        group = {self.chance.choice(starts)}
        space = part_with(min(group), room, self.game.neighbors)
        for _ in range(min(self.chance.choice((0, 0, 1, 1, 2, 4)), len(space) // 6)):
            group.add(self.chance.choice(self.touching(room, group) or sorted(group)))
        liberties = self.touching(room - group, group)
        left = self.chance.sample(liberties, min(len(liberties), self.chance.choice((0, 0, 1, 2, 2))))
        if len(space) >= len(group) + len(liberties) + SMALLEST_TERRITORY:
            self.stones[color] |= group
            walls |= set(liberties) - set(left)
            self.reserved |= set(left)

    def thicken(self, color, count):
        for _ in range(count):
            room = self.room(color)
            open_points = [
                point
                for point in self.touching(room, self.stones[color])
                if len(room.intersection(self.game.neighbors[point])) >= 2
            ]
            point = self.chance.choice(open_points) if open_points else None
            if open_points and len(part_with(point, room, self.game.neighbors)) >= SMALLEST_TERRITORY:
                self.stones[color].add(point)

    def is_needless(self, point, color):
        """Whether the wall stays closed and connected without this stone."""
        behind = self.lands[color].intersection(self.game.within(point, SIDES + CORNERS))
        return behind <= self.stones[color] and behind == part_with(min(behind), behind, self.game.neighbors)

    def leave_neutral_points(self, color):
        wall = sorted(wall_of(self.lands[color], self.game) - self.reserved)
        for point in self.chance.sample(wall, len(wall) // 6):
            if self.is_needless(point, color):
                self.stones[color].remove(point)


def play_planned(plan, focus):
    """Plays the mover's planned stone nearest to `focus`. Returns its point, or None if there is none."""
    game, color = plan.game, plan.game.mover
    for point in sorted(
        plan.stones[color] - plan.played, key=lambda point: (game.distance(point, focus), point)
    ):
        if game.play(point, keep=plan.lands[1 - color]):
            plan.played.add(point)
            return point
    return None


def fight_ko(plan, pair):
    """Stones played elsewhere stand for the threats and their answers. The last to take connects."""
    game = plan.game
    if not game.play(pair[1 - game.mover], keep=set(game.points)):
        return
    for _ in range(plan.chance.randrange(1, 9)):
        if not game.play(pair[1 - game.mover], keep=set(game.points) - set(pair)):
            break
        threat = play_planned(plan, plan.chance.choice(game.points))
        if threat is None or play_planned(plan, threat) is None:
            break
    for color, point in enumerate(pair):
        if game.is_empty(point):
            plan.stones[color].add(point)


def weak_chains(plan, color):
    """Living chains with under two liberties in their own territory, each with the points that connect it."""
    game = plan.game
    own, other = plan.living(color), plan.living(1 - color)
    rest = set(own)
    while rest:
        chain = part_with(min(rest), rest, game.neighbors)
        rest -= chain
        liberties = {near for stone in chain for near in game.neighbors[stone] if game.is_empty(near)}
        if len(liberties) - len(plan.touching(liberties, other)) < 2:
            yield plan.touching(liberties, own - chain)


def play_out(plan):
    game, chance, focus = plan.game, plan.chance, 0
    while game.moves[-2:] != ["pass", "pass"]:
        for pair in plan.kos:
            if {near for point in pair for near in game.neighbors[point] if game.is_empty(near)} == set(pair):
                fight_ko(plan, pair)
        if chance.random() < 0.15:
            focus = chance.choice(game.points)
        if plan.stones[game.mover] <= plan.played:
            plan.stones[game.mover].update(next(filter(None, weak_chains(plan, game.mover)), [])[:1])
        if plan.stones[game.mover] <= plan.played and not plan.stones[1 - game.mover] <= plan.played:
            plan.thicken(game.mover, 1)
        if play_planned(plan, focus) is None:
            game.moves.append("pass")


def finished_game(chance, size=19):
    """A request body with its dead stones. `chance` is a random.Random."""
    while True:
        game = Game(size)
        plan = Plan(chance, game)
        play_out(plan)
        if not [*weak_chains(plan, BLACK), *weak_chains(plan, WHITE)]:
            return game.body(dead=set().union(*game.stones) - plan.living(BLACK) - plan.living(WHITE))


def endless_game(chance, length):
    """Random legal moves on 19x19. Both sides fill their own eyes, so the board keeps being cleared."""
    game = Game(19)
    while len(game.moves) < length - 2:
        if not any(game.play(point) for point in chance.sample(game.points, len(game.points))):
            game.moves.append("pass")
    game.moves += ["pass", "pass"]
    return game.body(dead=())
