"""The route that the champions' leader walks, and the other champions' search for the leader."""

from bisect import bisect_left
from functools import lru_cache

from playhall.bots.together.beacon_search import LEADER, TIE_ORDER
from playhall.engine.games.together import STEPS, Board, Square, TogetherView


class Patrol:
    """The leader's route: south-east, one step aside, part of the way back, and south-east again.

    Whoever finds a trail is behind its maker, and both walk equally fast. So the leader lays only
    as much trail as it needs to be found, and then comes back to meet the finders.
    """

    def __init__(self, board: Board, further_out: int, further_back: int) -> None:
        self.board = board
        short, long = sorted((board.width, board.height))
        wide = board.width >= board.height
        self.crossing = "sw" if wide else "ne"
        """The heading of the *seekers*, the other friends. It is at right angles to the trail."""
        # Each step out cuts two of the seekers' diagonals, and they see two more on either side.
        # So half the long side blocks them all, and a seeker arrives within a lap of the short one.
        back = (short - 2) // 2
        out = max(0, max(back, (long - 3) // 2) + further_out)
        self.last_round = out + short + 3
        """By now every seeker has caught the leader, with time to spare for a detour."""
        aside = "e" if wide else "s"
        self.moves = ["se"] * out + [aside] + ["nw"] * (back + further_back)
        self.moves += ["se"] * (self.last_round + long - len(self.moves))
        self.route = [(0, 0)]
        """The leader's square after each number of moves, as an offset from its start."""
        for move in self.moves:
            self.route.append(board.moved(self.route[-1], STEPS[move]))


@lru_cache(maxsize=8)
def patrol_of(board: Board, further_out: int, further_back: int) -> Patrol:
    return Patrol(board, further_out, further_back)


@lru_cache(maxsize=50_000)
def rounds_to_catch(patrol: Patrol, moves: int, start: Square) -> int:
    """The fewest rounds in which to reach a leader that began at `start` and has made `moves`.

    `start` is an offset from the seeker's square.
    """
    width = patrol.board.width
    height = patrol.board.height

    def in_reach(rounds: int) -> bool:
        x, y = patrol.board.moved(start, patrol.route[moves + rounds])
        return min(x, width - x) <= rounds and min(y, height - y) <= rounds

    # A leader in reach stays in reach, since a seeker could walk with it. So bisection works.
    return bisect_left(range(max(width, height) // 2), True, key=in_reach)


class PatrolSearch:
    """One friend's search for the leader's start. Squares are counted from that friend's start.

    The leader and those with it search too. They find just one start, and so keep to the route.
    """

    def __init__(self, patrol: Patrol) -> None:
        self.patrol = patrol
        self.board = patrol.board
        self.ruled_out: set[Square] = set()
        self.starts: set[Square] | None = None
        """The possible starts: None until piece 0 is seen, and empty if no start fits."""

    @property
    def failed(self) -> bool:
        """Whether every start is ruled out, which means that friend 0 is not on patrol."""
        return self.starts == set() or len(self.ruled_out) == self.board.area

    def see(self, at: Square, view: TogetherView) -> None:
        """Rule out the starts that do not fit the nine squares in view from `at`."""
        width = self.board.width
        height = self.board.height
        so_far = self.patrol.route[: view.round]
        for step, players, trail in zip(STEPS.values(), view.players, view.trails, strict=True):
            x, y = self.board.moved(at, step)
            # A leader from any of these starts has crossed this square, and from the last is on it.
            starts = [((x - dx) % width, (y - dy) % height) for dx, dy in so_far]
            self._learn(starts, LEADER in trail)
            self._learn(starts[-1:], LEADER in players)

    def _learn(self, starts: list[Square], among: bool) -> None:
        """Record that the leader's start is among these starts, or that it is not."""
        if self.starts is not None:
            self.starts = self.starts & set(starts) if among else self.starts - set(starts)
        elif among:
            self.starts = set(starts) - self.ruled_out
        else:
            self.ruled_out.update(starts)

    def places(self, at: Square, moves: int) -> list[Square]:
        """Where the leader may be after `moves` moves, as offsets from the square `at`."""
        travelled = self.patrol.route[moves]
        starts = sorted(self.starts or ())
        return [self.board.offset(at, self.board.moved(start, travelled)) for start in starts]

    def intercept(self, at: Square, round_: int) -> str:
        """The move that catches the leader soonest, on average."""

        def delay(move: str) -> int:
            x, y = self.board.moved(at, STEPS[move])
            offsets = (self.board.moved(start, (-x, -y)) for start in self.starts or ())
            return sum(rounds_to_catch(self.patrol, round_, offset) for offset in offsets)

        return min(TIE_ORDER, key=delay)
