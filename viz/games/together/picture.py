"""What both boards draw. A place is a move, `seat 3`, or in a note an offset such as `2,-1`."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from playhall.engine.games.together import Board, Pieces, Square
from playhall.viz.model.frame import Frame

HERD_REACH = 3
CROWD = 30
"""With more friends than this, glows, rings and herds would only be clutter."""


class Mark(Struct, frozen=True):
    """A square that has been walked on, or seen."""

    round: int
    owner: int | None
    """The friend or the piece whose colour it takes."""
    wanted: Pieces = ()
    """Through a friend's eyes: pieces in its trail that the friend lacks."""


class TogetherPicture(Struct, frozen=True, kw_only=True):
    """Through a friend's eyes, squares are counted from that friend's start."""

    board: Board
    round: int
    me: int | None
    friends: Mapping[int, Square]
    ghosts: Mapping[int, Square] = {}
    """Friends out of sight, where they were last seen."""
    marks: Mapping[Square, Mark]
    meetings: Sequence[Square]
    herds: Sequence[Sequence[int]] = ()

    def shown(self, square: Square) -> Square:
        """Where a square is drawn: a friend's own board is centred on that friend."""
        if self.me is None:
            return square
        (x, y), board = self.friends[self.me], self.board
        return board.moved(square, (board.width // 2 - x, board.height // 2 - y))


def heat_of(frame: Frame) -> dict[Square, float]:
    """The squares in the note on show, each with its share of the greatest heat."""
    picture: TogetherPicture = frame.picture
    heat = frame.note.heat if frame.note and frame.followed in picture.friends else {}
    hottest, squares = max(heat.values(), default=0), {}
    for place, weight in heat.items():
        try:
            dx, dy = map(int, place.split(","))
        except ValueError:  # a bot may name anything
            continue
        if weight > 0:
            squares[picture.board.moved(picture.friends[frame.followed], (dx, dy))] = (
                weight / hottest
            )
    return squares


def find_herds(
    board: Board, squares: Sequence[Square], held: Sequence[Pieces], gaits: Sequence[object]
) -> list[list[int]]:
    """Groups that have met, are close together, and have the same gait. None is no gait."""
    herds: list[list[int]] = []
    for seat, gait in enumerate(gaits):
        if gait is None or len(held[seat]) < 2:
            continue

        def is_near(other: int, seat: int = seat) -> bool:
            return max(map(abs, board.offset(squares[seat], squares[other]))) <= HERD_REACH

        joined = [herd for herd in herds if gaits[herd[0]] == gait and any(map(is_near, herd))]
        herds = [herd for herd in herds if herd not in joined]
        herds.append([*(other for herd in joined for other in herd), seat])
    return [herd for herd in herds if len(herd) > 1]
