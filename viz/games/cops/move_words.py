"""A step in plain words: `East on 5th St: a bank in 2, no cop within 5`."""

import math
from collections.abc import Mapping, Sequence

from msgspec import structs

from playhall.engine.games.cops import CAR, Action, Order, Piece, Stride
from playhall.engine.support.text import clean
from playhall.maps.city import City
from playhall.viz.games.cops.directions import compass
from playhall.viz.games.cops.routes import nearest_cop
from playhall.viz.games.cops.situation import GOOD_CHANCE, Situation
from playhall.viz.model.scene import Line

_LONGEST_NAME = 22
_LEAST_CHANCE_SHOWN = 0.01


def percent(chance: float) -> str:
    """It never rounds a chance to impossible or to certain."""
    if chance < _LEAST_CHANCE_SHOWN:
        return "under 1%"
    return f"{chance if chance > 1 - 1e-9 else min(chance, 0.99):.0%}"


def way_words(city: City, start: str, end: str, briefly: bool = False) -> str:
    """The direction and the street. A long road, or a street with no name, gives its far corner."""
    direction = compass(city, start, end)
    if briefly:
        return direction if end in city.foot.next[start] else f"{direction}, far"
    ends = (start, end)
    for street in city.streets:
        joins_them = street.source in ends and street.target in ends
        if joins_them and street.name and street.kind == "foot":
            name = street.name.replace(" Street", " St").replace(" Avenue", " Ave")
            return f"{direction} on {clean(name, _LONGEST_NAME)}"
    return f"{direction} to {clean(city.corner[end].title, _LONGEST_NAME)}"


def robbers_prospect(now: Situation, corner: str, cops: Mapping[int, Piece], briefly: bool) -> Line:
    """What a corner holds for the robber."""
    steps, cop = nearest_cop(now.city, cops, corner)
    if steps == 0:
        return Line(f"× cop {cop} is there", "red")
    if steps == 1:
        return Line(f"× cop {cop} can get there", "red")
    threat = ["a cop in 2"]
    if steps > 2:
        threat = [] if briefly else [f"no cop within {steps - 1}"]
    if corner in now.rich_banks:
        balance = now.view.balances[now.city.banks.index(corner)]
        return Line(", ".join([f"rob ${balance:,}", *threat]), "orange")
    from_here = now.city.foot.steps_from(corner)
    to_banks = [from_here[bank] for bank in now.rich_banks]
    money = [f"a bank in {min(to_banks)}"] if to_banks else []
    return Line(", ".join([*money, *threat]))


def cops_prospect(now: Situation, corner: str, body: int) -> Line:
    """What a corner holds for a cop. Often that is nothing."""
    chance = now.odds.get(corner, 0)
    if chance and now.is_bribed:
        return Line("× arrests your robber", "red")
    is_planned = body in now.planned and now.planned[body].corner == corner
    words = ["the plan"] if is_planned else []
    if chance >= _LEAST_CHANCE_SHOWN:
        words.append(f"{percent(chance)} for an arrest")
    if chance >= GOOD_CHANCE:
        return Line(", ".join(words), "orange")
    return Line(", ".join(words), "green" if is_planned else "text")


def action_words(now: Situation, action: Action) -> str:
    phrases = [_stride_words(now, stride) for stride in action.strides] or ["wait"]
    # An offer, accusations and picks read well as they are written, after the leading `stay`.
    _, *clauses = str(structs.replace(action, strides=(), push=None)).split("; ")
    phrases += clauses
    if action.push:
        phrases.append(f"push cop {action.push.body} to {now.title(action.push.corner)}")
    return ", ".join(phrases)


def _stride_words(now: Situation, stride: Stride) -> str:
    body = now.seat if stride.body is None else stride.body
    piece = now.bodies[body]
    way = compass(now.briefing.city, piece.corner, stride.corner).lower()
    phrase = "wait" if stride.corner == piece.corner else f"go {way} to {now.title(stride.corner)}"
    if stride.kind not in (None, piece.kind):
        phrase += " by car" if stride.kind == CAR else " on foot"
    return phrase if body == now.seat else f"piece {body}: {phrase}"


def plan_words(now: Situation, orders: Sequence[Order], own: Sequence[Order] = ()) -> str:
    """A plan's steps and its worth: `1 east, 2 waits; 30% for an arrest`.

    The steps that it shares with the person's `own` plan are left out.
    """
    steps, own_steps = _first_steps(now, orders), _first_steps(now, own)
    if not steps:
        return "no orders"
    parts = []
    for body, corner in sorted(steps.items()):
        here = now.view.cops[body].corner
        if corner != own_steps.get(body):
            way = "waits" if corner == here else compass(now.city, here, corner).lower()
            parts.append(f"{body} {way}")
    words = ", ".join(parts)
    if len(parts) < len(steps):
        words = f"as yours, but {words}" if parts else "as yours"
    chance = math.fsum(now.odds.get(corner, 0) for corner in set(steps.values()))
    return f"{words}; {percent(chance)} for an arrest" if chance >= _LEAST_CHANCE_SHOWN else words


def _first_steps(now: Situation, orders: Sequence[Order]) -> dict[int, str]:
    """By cop, the corner of its first order. A plan may name anybody and anywhere."""
    steps: dict[int, str] = {}
    for order in orders:
        if order.name in now.view.names[1:] and order.corner in now.city.corner:
            steps.setdefault(now.view.names.index(order.name), order.corner)
    return steps
