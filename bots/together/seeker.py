"""Working out where a leader is, knowing only that it has always moved south-east."""

from functools import lru_cache
from itertools import count, product

from playhall.engine.games.together import STEPS, Board, Square, TogetherView

LEADER = 0
TIE_ORDER = ("nw", "n", "w", "ne", "sw", "e", "s", "se", "stay")


@lru_cache(maxsize=40_000)
def rounds_to_catch(board: Board, offset: Square) -> int:
    """For a leader at this offset, which keeps moving."""
    gaps = (board.offset((-rounds, -rounds), offset) for rounds in count())
    return next(rounds for rounds, (x, y) in enumerate(gaps) if max(abs(x), abs(y)) <= rounds)


class Seeker:
    """Squares are counted from the seeker's own start."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.at = (0, 0)
        self.starts = set(product(range(board.width), range(board.height)))
        """Where the leader may have started. Empty if friend 0 is not leading."""
        self.sighted = False

    def see(self, view: TogetherView) -> None:
        width, height, moves = self.board.width, self.board.height, view.round - 1
        self.at = self.board.moved(self.at, STEPS[view.last_move or "stay"])
        for step, players, trail in zip(STEPS.values(), view.players, view.trails, strict=True):
            x, y = self.board.moved(self.at, step)
            line = [((x - back) % width, (y - back) % height) for back in range(moves + 1)]
            self.sighted |= LEADER in trail
            for starts, fits in ((line, LEADER in trail), (line[-1:], LEADER in players)):
                if fits:
                    self.starts.intersection_update(starts)
                else:
                    self.starts.difference_update(starts)

    def offsets(self, moves: int) -> list[Square]:
        """From here, the squares on which the leader may be after so many moves."""
        behind = (self.at[0] - moves, self.at[1] - moves)
        return [self.board.offset(behind, start) for start in sorted(self.starts)]

    def intercept(self, round_: int) -> str:
        """The move that catches the leader soonest, on average."""
        offsets = self.offsets(round_)

        def delay(move: str) -> int:
            dx, dy = STEPS[move]
            return sum([rounds_to_catch(self.board, (x - dx, y - dy)) for x, y in offsets])

        return min(TIE_ORDER, key=delay)
