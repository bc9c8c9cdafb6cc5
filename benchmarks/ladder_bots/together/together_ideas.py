"""The handout's ideas for Let's Get Together, as a student might write them. Each adds one."""

from playhall.engine import Bot

HEADINGS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")


def step(move):
    if move == "stay":
        return 0, 0
    return ("e" in move) - ("w" in move), ("s" in move) - ("n" in move)


def ways_to_new(view, squares):
    pairs = zip(HEADINGS, squares, strict=False)
    return [move for move, numbers in pairs if set(numbers) - set(view.held)]


class Greet(Bot):
    def act(self, view):
        ways = ways_to_new(view, view.players)
        if not ways:
            return self.search(view)
        return next((way for way in ways if way in ("n", "nw", "w", "sw")), "stay")

    def search(self, view):
        return self.rng.choice(HEADINGS)


class Straight(Greet):
    heading = None
    turning = 0.1

    def search(self, view):
        if not self.heading or self.rng.random() < self.turning:
            self.heading = self.rng.choice(HEADINGS)
        return self.heading


class Follow(Straight):
    def start(self):
        self.here = (0, 0)
        self.visited = {}

    def see(self, view):
        self.here = self.square(view.last_move or "stay")
        self.visited[self.here] = view.round

    def square(self, move):
        board, (east, south) = self.briefing.board, step(move)
        return (self.here[0] + east) % board.width, (self.here[1] + south) % board.height

    def search(self, view):
        if ways := ways_to_new(view, view.trails):
            self.rng.shuffle(ways)
            self.heading = min(ways, key=lambda way: self.visited.get(self.square(way), 0))
            return self.heading
        return super().search(view)


class Plan(Follow):
    """Friend 0 circles a column, and the others cross it and walk up it."""

    def act(self, view):
        board = self.briefing.board
        is_late = view.round > 2 * (board.width + board.height)
        if is_late or self.briefing.players == 2:
            return super().act(view)
        if ways_to_new(view, view.players):
            return super().act(view)
        if 0 in view.held:
            return "s"
        return "n" if 0 in view.trails[8] else "e"


class HeadOff(Follow):
    """Squares are counted from this friend's own start."""

    def start(self):
        super().start()
        board = self.briefing.board
        self.starts = {(x, y) for x in range(board.width) for y in range(board.height)}
        self.has_seen_trail = False

    def leader(self, start, rounds):
        board = self.briefing.board
        return (start[0] + rounds) % board.width, (start[1] + rounds) % board.height

    def see(self, view):
        super().see(view)
        if 0 in view.held:
            return
        played = view.round - 1
        for move, trail, friends in zip(self.moves(view), view.trails, view.players, strict=True):
            square = self.square(move)
            came_by = {self.leader(square, -rounds) for rounds in range(played + 1)}
            self.starts = self.starts & came_by if 0 in trail else self.starts - came_by
            here_now = {self.leader(square, -played)}
            self.starts = self.starts & here_now if 0 in friends else self.starts - here_now
            self.has_seen_trail |= 0 in trail

    def act(self, view):
        if self.briefing.players == 2 or not self.starts:
            return super().act(view)
        if 0 in view.held:
            return "se"
        if not self.has_seen_trail:
            return "sw"
        return min(
            self.moves(view),
            key=lambda move: sum(self.wait(self.square(move), s, view.round) for s in self.starts),
        )

    def wait(self, square, start, round_):
        board = self.briefing.board
        for rounds in range(board.width + board.height):
            x, y = self.leader(start, round_ + rounds)
            east, south = (x - square[0]) % board.width, (y - square[1]) % board.height
            if max(min(east, board.width - east), min(south, board.height - south)) <= rounds:
                break
        return rounds
