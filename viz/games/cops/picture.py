"""What both boards draw. A place is a corner's name."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from playhall.engine.games.cops import Action, Order, Piece
from playhall.engine.games.cops.moves import Plan
from playhall.engine.games.cops.views import Evidence
from playhall.maps.city import City
from playhall.viz.model.frame import Frame

Arrow = tuple[str, str]


class CopsPicture(Struct, frozen=True, kw_only=True):
    """It holds only what the eyes on show may know."""

    city: City
    world: int
    me: int | None
    names: Sequence[str]
    pieces: Mapping[int, Piece]
    mine: Sequence[int]
    balances: Sequence[int]
    clues: Sequence[Evidence]
    trail: Sequence[str]
    """Where the robber has lately been, oldest first."""
    last_seen: Evidence | None
    scent: Sequence[str]
    """The corners within the cops' range of smell."""
    smelt: Sequence[str]
    """The corners at the very distance that this cop smells."""
    orders: Sequence[Order]
    dirty: Sequence[int]
    """The bodies of bribed cops."""
    arrest: str | None

    def arrows(self, orders: Sequence[Order]) -> Iterator[Arrow]:
        """Orders that name a piece on show and another corner of this city."""
        at = {self.names[body]: piece.corner for body, piece in self.pieces.items() if self.names}
        for order in orders:
            if (
                order.corner in self.city.corner
                and at.get(order.name, order.corner) != order.corner
            ):
                yield at.pop(order.name), order.corner


def planned(frame: Frame) -> list[Arrow]:
    """The person's own plan while they draft one, and otherwise the plan on show."""
    picture: CopsPicture = frame.picture
    return list(picture.arrows(frame.aim.orders if isinstance(frame.aim, Plan) else picture.orders))


def aimed(frame: Frame) -> list[Arrow]:
    """The moves that the person has drafted."""
    picture: CopsPicture = frame.picture
    if not isinstance(frame.aim, Action) or picture.me is None:
        return []
    moves = [(picture.me if s.body is None else s.body, s.corner) for s in frame.aim.strides]
    moves += [(frame.aim.push.body, frame.aim.push.corner)] if frame.aim.push else []
    return [(picture.pieces[body].corner, corner) for body, corner in moves]


def in_mind(frame: Frame) -> tuple[dict[str, float], list[str]]:
    """From the note on show: corners with their share of the greatest heat, and a path."""
    if frame.note is None:
        return {}, []
    corners, hottest = frame.picture.city.corner, max(frame.note.heat.values(), default=0)
    heat = {at: warmth / hottest for at, warmth in frame.note.heat.items() if warmth > 0}
    return {at: heat[at] for at in heat if at in corners}, [
        c for c in frame.note.path if c in corners
    ]
