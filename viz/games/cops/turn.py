"""A person's turn on the map: what they may choose, and what each click adds to their move."""

import math
from collections.abc import Iterator, Sequence

from msgspec import structs

from playhall.engine.games.cops import (
    CAR,
    COPS,
    Action,
    Briefing,
    CopsView,
    Kind,
    Piece,
    Stride,
)
from playhall.engine.games.cops.legality import kinds_for, may_bribe, may_scheme, pushes
from playhall.engine.games.cops.views import BRIBE, network, reachable
from playhall.engine.support.text import clean, listed
from playhall.viz.model.scene import Ask, Choice, Draft, Line, Panel

MOVE_KEYS = "123456789defgjklmn"
OFFER_KEYS = "prsyx"
_COMPASS = ("E", "SE", "S", "SW", "W", "NW", "N", "NE")


class Turn:
    """Places that are not corners start with a colon, which no corner's name can."""

    def __init__(self, told: Briefing, view: CopsView, aim: Action | None) -> None:
        self.told, self.view, self.city = told, view, told.city
        self.aim = aim or Action()
        self.bodies = view.bodies(told.seat)
        self.strides = {told.seat if s.body is None else s.body: s for s in self.aim.strides}
        # Taken-over pieces come first. Its own is last, and stays open until the move is played.
        others = [body for body in self.bodies if body != told.seat and body not in self.strides]
        self.body = others[0] if others else told.seat
        self.piece = self.bodies[self.body]
        stride = self.strides.get(self.body)
        self.kind: Kind = (stride and stride.kind) or self.piece.kind
        self.pushes = [] if self.aim.push else pushes(self.city, view)

    @property
    def corners(self) -> Sequence[str]:
        if self.pushes:
            return list(dict.fromkeys(push.corner for push in self.pushes))
        return reachable(self.city, self.piece, self.kind)

    def pick(self, place: str, final: bool = True) -> Draft:
        aim = self.aim
        match place.split():
            case [":transport"]:
                kind = next(k for k in kinds_for(self.city, self.piece) if k != self.kind)
                aim = self._with(self.piece.corner, kind)
            case [":offer"]:
                aim = structs.replace(aim, offer=not aim.offer)
            case [":accuse"]:
                later = [
                    b for b in COPS if b not in self.bodies and b > max(aim.accused, default=0)
                ]
                aim = structs.replace(aim, accused=tuple(later[:1]))
            case [":pick", seat]:
                aim = structs.replace(aim, picked=tuple(sorted({*aim.picked} ^ {int(seat)})))
            case _ if self.pushes:
                push = next((push for push in self.pushes if push.corner == place), None)
                aim = structs.replace(aim, push=push)
            case _:
                return Draft(
                    str(self._with(place, self.kind)), final and self.body == self.told.seat
                )
        return Draft(str(aim))

    def _with(self, corner: str, kind: Kind) -> Action:
        stride = Stride(corner, kind, None if self.body == self.told.seat else self.body)
        return structs.replace(
            self.aim, strides=tuple((self.strides | {self.body: stride}).values())
        )

    def steer(self, east: int, south: int) -> Draft | None:
        """The nearest corner that way. Pressed again, the next."""
        if self.pushes or self.body != self.told.seat:
            return None

        def turn(corner: str) -> float:
            return abs(math.remainder(self._bearing(corner) - math.atan2(south, east), math.tau))

        ways = sorted(
            (c for c in self.corners[1:] if turn(c) < 1.2), key=lambda c: round(turn(c), 1)
        )
        stride = self.strides.get(self.body)
        at = ways.index(stride.corner) + 1 if stride and stride.corner in ways else 0
        return self.pick(ways[at % len(ways)], final=False) if ways else None

    def _bearing(self, corner: str) -> float:
        here, there = self.city.corner[self.piece.corner], self.city.corner[corner]
        return math.atan2(there.y - here.y, there.x - here.x)

    def ask(self) -> Ask:
        if self.pushes:
            return self._ask_push()
        keyed = list(zip(MOVE_KEYS, self.corners[1:], strict=False))
        choices = [Choice("", key, corner, picks=True) for key, corner in keyed]
        choices += [Choice("Wait", "w", self.piece.corner, picks=True), *self._extras()]
        name = self.view.names[self.body]
        ordered = next(
            (order.corner for order in self.view.talk.orders if order.name == name), None
        )
        lines = [
            Line(
                f"{key}{'*' if at == ordered else ')'} {self._way_to(at)}",
                "green" if at == ordered else "text",
            )
            for key, at in keyed
        ]
        lines += [Line("* is the plan's move.", "dim")] * (ordered in self.corners[1:])
        return Ask(
            self._question(), choices, [Panel("Steps to a bank / a cop", lines)], self.corners
        )

    def _ask_push(self) -> Ask:
        steps = self.city.foot.steps_from(self.piece.corner)
        nearest = sorted(self.pushes, key=lambda push: steps[self.view.cops[push.body].corner])
        keyed = list(zip(MOVE_KEYS, nearest, strict=False))
        lines = [Line(f"{k}) cop {p.body} to {self.city.corner[p.corner].title}") for k, p in keyed]
        choices = [Choice("", key, push.corner, picks=True) for key, push in keyed]
        question = f"No cop is on offer. Choose a corner to push one to, for ${BRIBE}."
        return Ask(question, choices, [Panel("Pushes", lines)], self.corners)

    def _extras(self) -> Iterator[Choice]:
        told, view = self.told, self.view
        if len(kinds_for(self.city, self.piece)) > 1 and self.body == told.seat:
            yield Choice("Walk" if self.kind == CAR else "Drive", "s", ":transport", picks=True)
        if may_bribe(told, view):
            yield Choice("Bribe", "o", "bribe")
        for key, seat in zip(OFFER_KEYS, view.intrigue.offers or (), strict=False):
            yield Choice(f"Buy cop {seat}", key, f":pick {seat}", picks=True)
        if may_scheme(told, view):
            if not view.intrigue.offered:
                yield Choice("Offer", "o", ":offer", picks=True)
            silenced = any(by == told.seat for by, _, _ in view.intrigue.false_accusations)
            if len(self.bodies) < len(COPS) and not silenced:
                yield Choice("Accuse", "x", ":accuse", picks=True)

    def _question(self) -> str:
        aim, stride = self.aim, self.strides.get(self.body)
        also = [f"take the {'car' if self.kind == CAR else 'footpath'}"] * (
            self.kind != self.piece.kind
        )
        also += ["offer yourself"] * aim.offer + [
            f"accuse cop {body} (half your score if wrong)" for body in aim.accused
        ]
        also += [f"buy cop {seat}" for seat in aim.picked]
        also += [f"push cop {aim.push.body}"] if aim.push else []
        if stride and stride.corner != self.piece.corner:
            return f"{listed([f'Go to {self.city.corner[stride.corner].title}', *also])}?"
        if self.body != self.told.seat:
            return f"Move piece {self.body} first."
        if also:
            return f"You {listed(also)}. Now your own move."
        offers = self.view.intrigue.offers
        return "Buy any cop on offer, and then move." if offers else "Your move. Choose a corner."

    def _way_to(self, corner: str) -> str:
        city, view, ends = self.city, self.view, {self.piece.corner, corner}
        streets = (s.name for s in city.streets if s.name and s.source in ends and s.target in ends)
        street = next(streets, city.corner[corner].title)
        short = street.replace(" Street", " St").replace(" Avenue", " Ave")
        compass = _COMPASS[round(self._bearing(corner) / math.tau * 8) % 8]
        steps = network(city, self.kind).steps_from(corner)
        rich = [steps[bank] for bank, money in zip(city.banks, view.balances, strict=True) if money]
        cops = [self._steps(cop, corner) for body, cop in view.cops.items() if body != self.body]
        return f"{compass} {clean(short, 24)} {min(rich, default='-')}/{min(cops)}"

    def _steps(self, cop: Piece, corner: str) -> int:
        return network(self.city, cop.kind).steps_from(cop.corner)[corner]
