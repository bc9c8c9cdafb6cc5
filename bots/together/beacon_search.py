"""Works out where the `beacon` bots' leader is, knowing only that it always moves south-east."""

from functools import lru_cache
from itertools import product

from playhall.engine.games.together import STEPS, Board, Square, TogetherView

LEADER = 0
"""The leader's seat, which is also the number of its piece."""
TIE_ORDER = ("nw", "n", "w", "ne", "sw", "e", "s", "se", "stay")
"""Among equally good moves, the first of these is played."""


@lru_cache(maxsize=40_000)
def rounds_to_catch(board: Board, offset: Square) -> int:
    """The fewest rounds in which to reach a leader that is at this offset, and keeps moving."""
    rounds = 0
    while True:
        x, y = board.offset((-rounds, -rounds), offset)
        if max(abs(x), abs(y)) <= rounds:
            return rounds
        rounds += 1


class BeaconSearch:
    """One friend's search for the leader. Squares are counted from that friend's own start."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.at = (0, 0)
        self.starts = set(product(range(board.width), range(board.height)))
        """Where the leader may have started. Empty if friend 0 is not leading."""
        self.sighted = False
        """Whether the leader's trail has been seen."""

    def see(self, view: TogetherView) -> None:
        """Rule out the starts that do not fit the nine squares in view."""
        width = self.board.width
        height = self.board.height
        self.at = self.board.moved(self.at, STEPS[view.last_move or "stay"])
        for step, players, trail in zip(STEPS.values(), view.players, view.trails, strict=True):
            x, y = self.board.moved(self.at, step)
            # A leader from any of these starts has crossed this square, and from the last is on it.
            starts = [((x - back) % width, (y - back) % height) for back in range(view.round)]
            if LEADER in trail:
                self.sighted = True
                self.starts.intersection_update(starts)
            else:
                self.starts.difference_update(starts)
            if LEADER in players:
                self.starts.intersection_update(starts[-1:])
            else:
                self.starts.discard(starts[-1])

    def offsets(self, moves: int) -> list[Square]:
        """Where the leader may be after `moves` moves, as offsets from this friend."""
        behind = (self.at[0] - moves, self.at[1] - moves)
        return [self.board.offset(behind, start) for start in sorted(self.starts)]

    def intercept(self, round_: int) -> str:
        """The move that catches the leader soonest, on average."""
        offsets = self.offsets(round_)

        def delay(move: str) -> int:
            dx, dy = STEPS[move]
            return sum([rounds_to_catch(self.board, (x - dx, y - dy)) for x, y in offsets])

        return min(TIE_ORDER, key=delay)
