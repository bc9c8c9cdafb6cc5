"""A bot with a method for each phase of a turn. By default it says nothing and stays put."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Literal

from playhall.engine import Bot
from playhall.engine.contract.options import option
from playhall.engine.games.cops import (
    CAR,
    FOOT,
    ROBBER,
    ROBBER_SEAT,
    Action,
    Briefing,
    Claim,
    CopsView,
    Kind,
    Order,
    Stride,
    ballot,
    inform,
    plan,
    register,
)
from playhall.engine.games.cops.legality import kinds_for, pushes
from playhall.engine.games.cops.views import reachable, scent_rings

Transport = Annotated[
    Literal["foot", "car"] | None, option("Unset, foot in seats 1 to 3 and car in 4 and 5")
]


class Brain(Bot[Briefing, CopsView]):
    called: ClassVar[str]
    kind: Kind

    def act(self, view: CopsView) -> str:
        match view.phase:
            case "register":
                return register(self.called, self.kind)
            case "inform":
                return inform(self.claims(view))
            case "plan":
                return plan(self.orders(view))
            case "vote":
                return ballot(self.ranking(view))
        return str(self.move(view))

    def claims(self, view: CopsView) -> Iterable[Claim]:
        return ()

    def orders(self, view: CopsView) -> Iterable[Order]:
        return ()

    def ranking(self, view: CopsView) -> Sequence[int]:
        """Its own plan first."""
        return sorted(view.talk.voters, key=lambda seat: seat != self.briefing.seat)

    def move(self, view: CopsView) -> Action | str:
        self.note("I never move.")
        # A robber can take over just after somebody else's bribe, and then has to push.
        return Action(push=next(iter(pushes(self.briefing.city, view)), None))


class Robber(Brain):
    role = "robber"
    kind = ROBBER


class Cop(Brain):
    role = "cop"

    def __init__(self, transport: Transport = None) -> None:
        self.transport = transport

    def start(self) -> None:
        driving = self.transport == "car" if self.transport else self.briefing.seat > 3
        self.kind = CAR if driving else FOOT


def honest_claims(told: Briefing, view: CopsView) -> list[Claim]:
    """What a cop smells, sees and has found."""
    name, world = view.names[ROBBER_SEAT], view.world
    scents = [scent_rings(told.city, piece) for piece in view.bodies(told.seat).values()]
    if view.smell:
        rings = [ring for rings in scents for ring in rings[view.smell - 1 : view.smell]]
    else:
        rings = [ring for rings in scents for ring in rings]
    corners = sorted({corner for ring in rings for corner in ring})
    certainty = 100 // len(corners) if view.smell else -100
    claims = [Claim(name, corner, ROBBER, world, certainty) for corner in corners]
    if robber := view.pieces[ROBBER_SEAT]:
        claims.append(Claim(name, robber.corner, ROBBER, world, 100))
    claims += [Claim(name, found.corner, ROBBER, found.label, 100) for found in view.evidence]
    return claims[-1000:]


def obeying(told: Briefing, view: CopsView, orders: Iterable[Order]) -> Action:
    """For each of its bodies, the first order that bears its name, if that is legal."""
    orders, strides = list(orders), []
    for body, piece in view.bodies(told.seat).items():
        order = next((order for order in orders if order.name == view.names[body]), None)
        legal = order and order.kind in kinds_for(told.city, piece)
        if order and legal and order.corner in reachable(told.city, piece, order.kind):
            strides.append(Stride(order.corner, order.kind, None if body == told.seat else body))
    return Action(tuple(strides))
