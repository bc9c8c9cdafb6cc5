"""The data that both boards draw. A place is a move, `seat 3`, or a note's offset like `2,-1`."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from playhall.engine.games.together import Board, Pieces, Square
from playhall.viz.model.frame import Frame

HERD_REACH = 3
"""A member of a herd is at most this many steps from another member."""
CROWD = 30
"""With more friends than this, glows, rings and herds would only be clutter."""


class Mark(Struct, frozen=True):
    """A square that has been walked on, or seen."""

    round: int
    """The latest round in which that happened."""
    owner: int | None
    """The friend or the piece whose colour it takes."""
    wanted: Pieces = ()
    """In a friend's view, the pieces in the square's trail that the friend lacks."""


class TogetherPicture(Struct, frozen=True, kw_only=True):
    """The board and who is on it. A friend's view counts squares from that friend's start."""

    board: Board
    round: int
    me: int | None
    """The seat whose view this is, or None for a spectator."""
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
        x, y = self.friends[self.me]
        board = self.board
        return board.moved(square, (board.width // 2 - x, board.height // 2 - y))


def heat_of(frame: Frame) -> dict[Square, float]:
    """The squares in the note on show, each with its share of the greatest heat."""
    picture: TogetherPicture = frame.picture
    note = frame.note
    if note is None or frame.followed not in picture.friends:
        return {}

    def hot_square(place: str) -> Square | None:
        if note.heat.get(place, 0) <= 0:
            return None
        try:
            dx, dy = map(int, place.split(","))
        except ValueError:
            return None
        return picture.board.moved(picture.friends[frame.followed], (dx, dy))

    heat, _ = note.on_board(hot_square)
    hottest = max(note.heat.values(), default=0)
    return {square: weight / hottest for square, weight in heat.items()}


def find_herds(
    board: Board, squares: Sequence[Square], held: Sequence[Pieces], recent_moves: Sequence[object]
) -> list[list[int]]:
    """The herds: groups of friends who have met somebody, are close together and move alike.

    A seat whose entry in `recent_moves` is None is in no herd.
    """
    herds: list[list[int]] = []
    for seat, moves in enumerate(recent_moves):
        if moves is None or len(held[seat]) < 2:
            continue

        def is_near(other: int, seat: int = seat) -> bool:
            return max(map(abs, board.offset(squares[seat], squares[other]))) <= HERD_REACH

        alike = [herd for herd in herds if recent_moves[herd[0]] == moves]
        joined = [herd for herd in alike if any(map(is_near, herd))]
        herds = [herd for herd in herds if herd not in joined]
        herds.append([*(other for herd in joined for other in herd), seat])
    return [herd for herd in herds if len(herd) > 1]
