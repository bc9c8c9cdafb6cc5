"""Cops & Robbers for a learner. It chooses the moves, and the talk is filled in as for a person.

A turn is built up as a person builds it: the twist's choices first, then a step for each body.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from msgspec import structs
from numpy.typing import ArrayLike, NDArray

from playhall.bots.cops.dragnet import claims_by_seat
from playhall.bots.cops.signs import Signs
from playhall.bots.cops.spokesman import Spokesman
from playhall.engine.contract.game import AnyGame
from playhall.engine.games.cops.chase import OPENING_BALANCE
from playhall.engine.games.cops.legality import kinds_for, may_bribe, may_scheme, pushes
from playhall.engine.games.cops.moves import CAR, FOOT, LAST_WORLD, ROBBER, Action, Push, Stride
from playhall.engine.games.cops.views import (
    COPS,
    ROBBER_SEAT,
    SEATS,
    Briefing,
    CopsView,
    reachable,
)
from playhall.engine.rl.encoding import Encoding, Parts, flags
from playhall.maps.city import BANKS

ALL_MONEY = BANKS * OPENING_BALANCE


class CopsEncoding(Encoding[Briefing, CopsView]):
    def __init__(self, game: AnyGame, briefing: Briefing) -> None:
        super().__init__(game, briefing)
        self.numbers = {corner: at for at, corner in enumerate(briefing.city.corner)}
        self.draft = Action()
        self.signs = Signs(briefing.city)

    def actions(self) -> Sequence[str]:
        names = [f"{way} {corner}" for way in ("walk", "drive") for corner in self.numbers]
        if self.briefing.twist:
            names += ["bribe", "offer"]
            names += [f"{verb} {cop}" for verb in ("pick", "accuse") for cop in COPS]
            names += [f"push {cop} {corner}" for cop in COPS for corner in self.numbers]
        return names

    def see(self, view: CopsView) -> None:
        self.signs.see(view)

    def routine(self, view: CopsView) -> str | None:
        return Spokesman(self.briefing, view, self.signs.latest.corner).routine(own_say=False)

    def _unmoved(self, view: CopsView) -> list[int]:
        """Its own body comes last."""
        seat = self.briefing.seat
        bodies = sorted(view.bodies(seat), key=lambda body: body == seat)
        return bodies[len(self.draft.strides) :]

    def legal(self, view: CopsView) -> Iterator[str]:
        told, draft = self.briefing, self.draft
        if view.intrigue.must_push and not draft.push:
            yield from (f"push {push.body} {push.corner}" for push in pushes(told.city, view))
            return
        bodies = view.bodies(told.seat)
        piece = bodies[self._unmoved(view)[0]]
        for kind in kinds_for(told.city, piece):
            way = "drive" if kind == CAR else "walk"
            yield from (f"{way} {corner}" for corner in reachable(told.city, piece, kind))
        # No choice is open twice, so that every turn comes to an end.
        if may_bribe(told, view):
            yield "bribe"
        yield from (f"pick {cop}" for cop in view.intrigue.offers or () if cop not in draft.picked)
        if may_scheme(told, view):
            if not (view.intrigue.offered or draft.offer):
                yield "offer"
            yield from (f"accuse {cop}" for cop in COPS if cop not in (*bodies, *draft.accused))

    def move(self, view: CopsView, action: str) -> str | None:
        draft = self.draft
        match action.split():
            case ["bribe"]:
                return action
            case ["offer"]:
                draft = structs.replace(draft, offer=True)
            case ["pick", cop]:
                draft = structs.replace(draft, picked=(*draft.picked, int(cop)))
            case ["accuse", cop]:
                draft = structs.replace(draft, accused=(*draft.accused, int(cop)))
            case ["push", cop, corner]:
                draft = structs.replace(draft, push=Push(int(cop), corner))
            case [way, corner]:
                body = self._unmoved(view)[0]
                own = body == self.briefing.seat
                kind = ROBBER if body == ROBBER_SEAT else CAR if way == "drive" else FOOT
                stride = Stride(corner, kind, None if own else body)
                draft = structs.replace(draft, strides=(*draft.strides, stride))
                if own:
                    self.draft = Action()
                    return str(draft)
        self.draft = draft
        return None

    def _on_map(self, corners: Iterable[str]) -> NDArray[np.float32]:
        # A plan may name a corner that does not exist.
        return flags(len(self.numbers), (self.numbers[c] for c in corners if c in self.numbers))

    def observe(self, view: CopsView) -> Parts:
        told, draft, sign = self.briefing, self.draft, self.signs.latest
        places = {body: [piece.corner] for body, piece in enumerate(view.pieces) if piece}
        places |= {s.body: [s.corner] for s in draft.strides if s.body is not None}
        places |= {draft.push.body: [draft.push.corner]} if draft.push else {}
        moving = self._unmoved(view)[:1] if view.phase == "move" else []
        names = [view.names[body] for body in moving]
        claims = [c for _, c in claims_by_seat(told.city, view) if c.world == view.world]
        parts: dict[str, ArrayLike] = {
            "seat": flags(len(SEATS), [told.seat]),
            "moving": flags(len(SEATS), moving),
            "world": view.world / LAST_WORLD,
            "pieces": [self._on_map(places.get(body, ())) for body in SEATS],
            "driving": flags(len(SEATS), (b for b, cop in view.cops.items() if cop.kind == CAR)),
            "loot": view.loot / ALL_MONEY,
            "balances": [balance / ALL_MONEY for balance in view.balances],
            "smell": (view.smell == 1, view.smell == 2),
            "last_sign": self._on_map([sign.corner]),
            "sign_age": (view.world - sign.label) / LAST_WORLD,
            "suspected": self._on_map(claim.corner for claim in claims if claim.certainty > 0),
            "ruled_out": self._on_map(claim.corner for claim in claims if claim.certainty < 0),
            "ordered": self._on_map(o.corner for o in view.talk.orders if o.name in names),
        }
        return {**parts, **self._intrigue(view)} if told.twist else parts

    def _intrigue(self, view: CopsView) -> Parts:
        known, draft, n = view.intrigue, self.draft, len(SEATS)
        return {
            "controllers": [flags(n, [brain]) for brain in known.controllers],
            "dirty": flags(n, (*known.dirty, *draft.picked)),
            "false_accusers": flags(n, (accuser for accuser, _, _ in known.false_accusations)),
            "offered": known.offered or draft.offer,
            "offers": flags(n, known.offers or ()),
            "accusing": flags(n, draft.accused),
        }


ENCODING = CopsEncoding
