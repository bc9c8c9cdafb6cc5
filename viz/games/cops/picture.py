"""The data that both boards draw. In this game a place is a corner, given by its name."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from playhall.bots.cops.signatures import signed_in
from playhall.engine.games.cops import ROBBER_SEAT, Action, Order, Piece
from playhall.engine.games.cops.moves import Plan
from playhall.engine.games.cops.views import Evidence
from playhall.maps.city import City
from playhall.viz.games.cops.proposals import Proposal
from playhall.viz.games.cops.routes import Route, within_reach
from playhall.viz.model.frame import Frame

Arrow = tuple[str, str]
"""The corners at an arrow's tail and at its head."""


class Intent(Struct, frozen=True):
    """A person's draft, when there is more to it than a move."""

    move: Action | Plan
    routes: Mapping[int, Route] = {}
    """By body, the way to a far corner that the person is pointing at."""
    pushing: int | None = None
    """The cop for whom the robber is choosing a push."""
    chosen: int | None = None
    """The cop who is being given an order, or in a vote the seat whose plan is on show."""
    cursor: str | None = None
    """The corner that the arrow keys are on, while an order is being given."""
    latest: str | None = None
    """The corner that a cop has just been sent to."""


class CopsPicture(Struct, frozen=True, kw_only=True):
    """The map at one moment. It holds only what the viewpoint may know."""

    city: City
    world: int
    me: int | None
    """The viewpoint's seat, or None for a spectator."""
    you: int | None
    """The same, if a person has that seat."""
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
    odds: Mapping[str, float]
    """While the robber is hidden, the chance of each corner that it can be on."""
    orders: Sequence[Order]
    """The plan on show."""
    dirty: Sequence[int]
    """The bodies of bribed cops."""
    arrest: str | None
    """The corner where the robber was caught."""
    is_over: bool
    to_push: int | None = None
    """When the robber must push a cop, the one that is chosen to begin with."""
    routes: Mapping[int, Route] = {}
    """By body, the way to a far corner that the piece has been sent to."""
    commanded: Sequence[int] = ()
    """The cops that a person may now pick, to give them an order."""
    people: Mapping[int, str] = {}
    """By seat, the names of the other people."""
    proposals: Sequence[Proposal] = ()
    """The plans that people have put to the vote, and after it the one that won."""
    is_talking: bool = False
    """Whether `orders` is a plan that the person has yet to propose or to vote on."""

    @property
    def cops(self) -> dict[int, Piece]:
        return {body: piece for body, piece in self.pieces.items() if body != ROBBER_SEAT}

    def crowds(self) -> dict[str, list[int]]:
        """By corner, the bodies on it. The robber comes first, and then the viewpoint's own."""
        crowds: dict[str, list[int]] = {}
        first_to_last = sorted(
            self.pieces, key=lambda b: (b != ROBBER_SEAT, b != self.me, b not in self.mine)
        )
        for body in first_to_last:
            crowds.setdefault(self.pieces[body].corner, []).append(body)
        return crowds

    def arrows(self, orders: Sequence[Order]) -> Iterator[Arrow]:
        """An arrow for each visible piece whose first order is to another corner of this city."""
        if not self.names:
            return
        without_arrow = {self.names[body]: piece.corner for body, piece in self.pieces.items()}
        for order in orders if signed_in(self.names, orders) is None else orders[:-1]:
            start = without_arrow.pop(order.name, None)
            if start is not None and start != order.corner and order.corner in self.city.corner:
                yield start, order.corner


def place_of_cops(*bodies: int) -> str:
    """A made-up place. Each click on it picks the next of these cops."""
    return " ".join([":cop", *map(str, bodies)])


def place_of_plan(seat: int) -> str:
    """A made-up place. In a vote, a click on it shows that seat's plan."""
    return f":show {seat}"


def is_proposing(frame: Frame) -> bool:
    """Whether the person is making a plan during their move."""
    is_plan = isinstance(frame.aim, Intent) and isinstance(frame.aim.move, Plan)
    return is_plan and not frame.picture.is_talking


def commanded(frame: Frame) -> Sequence[int]:
    """The cops that a person may now pick, to give them an order."""
    picture: CopsPicture = frame.picture
    return list(picture.cops) if is_proposing(frame) else picture.commanded


def place_of(frame: Frame, *bodies: int) -> str:
    """What a click on these pieces, which share a corner, lands on."""
    picture: CopsPicture = frame.picture
    cops = [body for body in bodies if body in commanded(frame)]
    return place_of_cops(*cops) if cops else picture.pieces[bodies[0]].corner


def proposals(frame: Frame) -> Sequence[Proposal]:
    """People's plans to draw: all of them, or the one that a voter has asked to see."""
    picture: CopsPicture = frame.picture
    if is_proposing(frame):
        return ()
    shown = frame.aim.chosen if isinstance(frame.aim, Intent) else None
    return [each for each in picture.proposals if shown in (None, each.seat)]


def chosen_cop(frame: Frame) -> int | None:
    """The cop who is being given an order."""
    is_ordering = commanded(frame) and isinstance(frame.aim, Intent)
    return frame.aim.chosen if is_ordering else None


def in_hand(frame: Frame) -> Sequence[int]:
    """The pieces to pick out: the cop who is being ordered or pushed, or else the seat's own."""
    picture: CopsPicture = frame.picture
    chosen = chosen_cop(frame) or cop_to_push(frame)
    return [chosen] if chosen else picture.mine


def drafted(aim: object) -> object:
    """The move in a person's aim."""
    return aim.move if isinstance(aim, Intent) else aim


def being_pushed(aim: object) -> int | None:
    """The cop whom the robber has chosen to push, until it has chosen the corner too."""
    return aim.pushing if isinstance(aim, Intent) else None


def cop_to_push(frame: Frame) -> int | None:
    """The cop that the board's keys would push, while a person is choosing a push."""
    if not frame.my_turn:
        return None
    first_choice: int | None = frame.picture.to_push
    return first_choice if frame.aim is None else being_pushed(frame.aim)


def planned(frame: Frame) -> list[Arrow]:
    """Arrows for the person's own plan while they draft one, and otherwise for the plan on show."""
    picture: CopsPicture = frame.picture
    draft = drafted(frame.aim)
    # The talk of a person who is not asked passes in an instant, and its arrows would flicker.
    is_routine = picture.is_talking and not (frame.my_turn or frame.switched or not picture.mine)
    is_at_vote = picture.is_talking and proposals(frame) and not picture.commanded
    if is_routine or is_at_vote or is_proposing(frame) or frame.compared:
        return []
    orders = draft.orders if isinstance(draft, Plan) else picture.orders
    return list(picture.arrows(orders))


def planned_keys(frame: Frame) -> list[str]:
    """The corners that the plan sends the person's own pieces to, whose keys are green."""
    picture: CopsPicture = frame.picture
    here = [piece.corner for body, piece in picture.pieces.items() if body in picture.mine]
    return [head for tail, head in planned(frame) if tail in here and head in frame.places]


def aimed(frame: Frame) -> list[Arrow]:
    """Arrows for the steps and the push that the person has drafted."""
    picture: CopsPicture = frame.picture
    draft = drafted(frame.aim)
    if not isinstance(draft, Action) or picture.me is None or frame.compared:
        return []
    arrows = []
    for stride in draft.strides:
        body = picture.me if stride.body is None else stride.body
        if body not in routes(frame):
            arrows.append((picture.pieces[body].corner, stride.corner))
    if draft.push and being_pushed(frame.aim) is None:
        arrows.append((picture.pieces[draft.push.body].corner, draft.push.corner))
    return arrows


def routes(frame: Frame) -> dict[int, Route]:
    """What is left of each way to a far corner, in the person's aim or else in the picture."""
    picture: CopsPicture = frame.picture
    ways = frame.aim.routes if isinstance(frame.aim, Intent) else picture.routes
    if isinstance(frame.aim, Plan):  # a hint, which replaces the person's orders
        return {}
    ahead = {}
    for body, way in ways.items():
        here = picture.pieces[body].corner
        if here in way[:-1]:
            ahead[body] = way[way.index(here) :]
    return ahead


def after_push(cops: Mapping[int, Piece], aim: object) -> dict[int, Piece]:
    """The cops, as they will stand after any push that the person has chosen."""
    draft = drafted(aim)
    if not isinstance(draft, Action) or not draft.push or being_pushed(aim) is not None:
        return dict(cops)
    return {**cops, draft.push.body: Piece(draft.push.corner, cops[draft.push.body].kind)}


def dangers(frame: Frame) -> list[str]:
    """For the robber, the corners that a cop can reach next."""
    picture: CopsPicture = frame.picture
    if picture.me != ROBBER_SEAT or picture.is_over:
        return []
    return within_reach(picture.city, after_push(picture.cops, frame.aim).values())


def risky_keys(frame: Frame) -> list[str]:
    """The corners whose keys are warning signs: the robber's steps into danger."""
    return [] if cop_to_push(frame) else [c for c in dangers(frame) if c in frame.places]


def suspected(frame: Frame) -> dict[str, float]:
    """The corners to mark in red, with 1 for the likeliest: a bot's thoughts, or else the odds."""
    heat, _ = in_mind(frame)
    if heat:
        return heat
    odds: Mapping[str, float] = frame.picture.odds
    likeliest = max(odds.values(), default=0)
    return {corner: chance / likeliest for corner, chance in odds.items()}


def in_mind(frame: Frame) -> tuple[dict[str, float], list[str]]:
    """The heat and the path of the note on show. Heat is scaled so that the note's hottest is 1."""
    if frame.note is None:
        return {}, []
    corners = frame.picture.city.corner
    heat, path = frame.note.on_board(lambda name: name if name in corners else None)
    hottest = max(frame.note.heat.values(), default=0)
    return {corner: weight / hottest for corner, weight in heat.items() if weight > 0}, path
