"""The leader's route, which everybody knows, and working out where on the board it lies."""

from bisect import bisect_left
from functools import lru_cache

from playhall.engine.games.together import STEPS, Board, Square, TogetherView

LEADER = 0
TIE_ORDER = ("nw", "n", "w", "ne", "sw", "e", "s", "se", "stay")


class Patrol:
    """Out to the south-east, one step aside, part of the way back, and south-east again.

    Whoever finds a trail is behind its maker, and both walk equally fast. So the leader lays only
    as much trail as it needs to be found, and then comes back to meet the finders.
    """

    def __init__(self, board: Board, further_out: int, further_back: int) -> None:
        self.board = board
        short, long = sorted((board.width, board.height))
        wide = board.width >= board.height
        self.crossing = "sw" if wide else "ne"
        """The seekers' heading, square to the leader's."""
        # Each step out cuts two of the seekers' diagonals, and they see two more on either side.
        # So half the long side blocks them all, and a seeker arrives within a lap of the short one.
        back = (short - 2) // 2
        out = max(0, max(back, (long - 3) // 2) + further_out)
        self.last_round = out + short + 3
        """By now every seeker has caught the leader, with time to spare for a detour."""
        self.moves = ["se"] * out + ["e" if wide else "s"] + ["nw"] * (back + further_back)
        self.moves += ["se"] * (self.last_round + long - len(self.moves))
        self.route = [(0, 0)]
        """Where the leader stands after so many moves, counted from its start."""
        for move in self.moves:
            self.route.append(board.moved(self.route[-1], STEPS[move]))


@lru_cache(maxsize=8)
def patrol_of(board: Board, further_out: int, further_back: int) -> Patrol:
    return Patrol(board, further_out, further_back)


@lru_cache(maxsize=50_000)
def rounds_to_catch(patrol: Patrol, moves: int, start: Square) -> int:
    """For a leader that started at this offset from here, and has made so many moves."""
    width, height = patrol.board.width, patrol.board.height

    def in_reach(rounds: int) -> bool:
        x, y = patrol.board.moved(start, patrol.route[moves + rounds])
        return min(x, width - x) <= rounds and min(y, height - y) <= rounds

    # Once in reach it stays so, since one could walk along with it.
    return bisect_left(range(max(width, height) // 2), True, key=in_reach)


class Search:
    """Where the leader may have started, counted from the start of whoever is looking.

    The leader and its company search too. They are left with one start, and so keep to the route.
    """

    def __init__(self, patrol: Patrol) -> None:
        self.patrol, self.board = patrol, patrol.board
        self.ruled_out: set[Square] = set()
        self.starts: set[Square] | None = None
        """None until piece 0 is sighted, and empty if friend 0 is not on patrol."""

    @property
    def failed(self) -> bool:
        return self.starts == set() or len(self.ruled_out) == self.board.area

    def see(self, at: Square, view: TogetherView) -> None:
        width, height = self.board.width, self.board.height
        so_far = self.patrol.route[: view.round]
        for step, players, trail in zip(STEPS.values(), view.players, view.trails, strict=True):
            x, y = self.board.moved(at, step)
            crossers = [((x - dx) % width, (y - dy) % height) for dx, dy in so_far]
            self._learn(crossers, LEADER in trail)
            self._learn(crossers[-1:], LEADER in players)

    def _learn(self, starts: list[Square], among: bool) -> None:
        """The leader's start is among these, or else it is not."""
        if self.starts is not None:
            self.starts = self.starts & set(starts) if among else self.starts - set(starts)
        elif among:
            self.starts = set(starts) - self.ruled_out
        else:
            self.ruled_out.update(starts)

    def places(self, at: Square, moves: int) -> list[Square]:
        """From here, the squares on which the leader may be after so many moves."""
        gone = self.patrol.route[moves]
        starts = sorted(self.starts or ())
        return [self.board.offset(at, self.board.moved(start, gone)) for start in starts]

    def intercept(self, at: Square, round_: int) -> str:
        """The move that catches the leader soonest, on average."""

        def delay(move: str) -> int:
            x, y = self.board.moved(at, STEPS[move])
            offsets = (self.board.moved(start, (-x, -y)) for start in self.starts or ())
            return sum(rounds_to_catch(self.patrol, round_, offset) for offset in offsets)

        return min(TIE_ORDER, key=delay)
