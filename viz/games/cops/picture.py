"""The data that both boards draw. In this game a place is a corner, given by its name."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from playhall.engine.games.cops import Action, Order, Piece
from playhall.engine.games.cops.moves import Plan
from playhall.engine.games.cops.views import Evidence
from playhall.maps.city import City
from playhall.viz.model.frame import Frame

Arrow = tuple[str, str]
"""The corners at an arrow's tail and at its head."""


class CopsPicture(Struct, frozen=True, kw_only=True):
    """The map at one moment. It holds only what the viewpoint may know."""

    city: City
    world: int
    me: int | None
    """The viewpoint's seat, or None for a spectator."""
    names: Sequence[str]
    pieces: Mapping[int, Piece]
    """The visible pieces, by body."""
    mine: Sequence[int]
    """The bodies that the viewpoint's seat moves."""
    balances: Sequence[int]
    clues: Sequence[Evidence]
    trail: Sequence[str]
    """Where the robber has lately been, oldest first."""
    last_seen: Evidence | None
    """Where and when a robber who is now hidden was last seen."""
    scent: Sequence[str]
    """The corners within the cops' range of smell."""
    smelt: Sequence[str]
    """If this cop smells the robber, the corners at the distance of the smell."""
    orders: Sequence[Order]
    """The plan on show."""
    dirty: Sequence[int]
    """The bodies of bribed cops."""
    arrest: str | None
    """The corner where the robber was caught."""

    def arrows(self, orders: Sequence[Order]) -> Iterator[Arrow]:
        """An arrow for each visible piece's first order to another corner of this city."""
        if not self.names:
            return
        without_arrow = {self.names[body]: piece.corner for body, piece in self.pieces.items()}
        for order in orders:
            start = without_arrow.get(order.name)
            if start is not None and start != order.corner and order.corner in self.city.corner:
                del without_arrow[order.name]
                yield start, order.corner


def planned(frame: Frame) -> list[Arrow]:
    """Arrows for the person's own plan while they draft one, and otherwise for the plan on show."""
    picture: CopsPicture = frame.picture
    orders = frame.aim.orders if isinstance(frame.aim, Plan) else picture.orders
    return list(picture.arrows(orders))


def aimed(frame: Frame) -> list[Arrow]:
    """Arrows for the steps and the push that the person has drafted."""
    picture: CopsPicture = frame.picture
    draft = frame.aim
    if not isinstance(draft, Action) or picture.me is None:
        return []
    arrows = []
    for stride in draft.strides:
        body = picture.me if stride.body is None else stride.body
        arrows.append((picture.pieces[body].corner, stride.corner))
    if draft.push:
        arrows.append((picture.pieces[draft.push.body].corner, draft.push.corner))
    return arrows


def in_mind(frame: Frame) -> tuple[dict[str, float], list[str]]:
    """The heat and the path of the note on show. Heat is scaled so that the note's hottest is 1."""
    if frame.note is None:
        return {}, []
    corners = frame.picture.city.corner
    heat, path = frame.note.on_board(lambda name: name if name in corners else None)
    hottest = max(frame.note.heat.values(), default=0)
    return {corner: weight / hottest for corner, weight in heat.items() if weight > 0}, path
