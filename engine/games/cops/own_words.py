"""Takes out of a move the words that its player was free to choose, which may name a person."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import structs

from playhall.engine.games.cops.moves import Claim, Inform, Move, Order, Plan, Register
from playhall.engine.games.cops.views import ROBBER_SEAT, Briefing, CopsView

LineT = TypeVar("LineT", Claim, Order)


def without_own_words(briefing: Briefing, view: CopsView, move: Move) -> Move:
    """Players are named for their seats. Talk of a player or a corner that does not exist goes."""
    match move:
        case Register(_, kind):
            return Register(_name_of(briefing.seat), kind)
        case Inform(claims):
            return Inform(_renamed(claims, briefing, view))
        case Plan(orders):
            return Plan(_renamed(orders, briefing, view))
    return move


def _name_of(seat: int) -> str:
    return "Robber" if seat == ROBBER_SEAT else f"Cop{seat}"


def _renamed(lines: Iterable[LineT], briefing: Briefing, view: CopsView) -> tuple[LineT, ...]:
    return tuple(
        structs.replace(line, name=_name_of(view.names.index(line.name)))
        for line in lines
        if line.name in view.names and line.corner in briefing.city.corner
    )
