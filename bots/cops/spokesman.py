"""The talk, filled in for a seat that only chooses its moves: a person's, or a learner's."""

from random import Random

from playhall.bots.cops.brain import honest_claims
from playhall.bots.cops.dragnet import closing_in, steps_toward
from playhall.engine.games.cops import (
    FOOT,
    ROBBER,
    ROBBER_SEAT,
    Briefing,
    CopsView,
    Order,
    ballot,
    inform,
    plan,
    register,
)


class Spokesman:
    """Talks for one seat in one view. `quarry` is the corner of the last sign of the robber."""

    def __init__(self, told: Briefing, view: CopsView, quarry: str) -> None:
        self.told, self.view, self.quarry = told, view, quarry

    def routine(self, own_say: bool) -> str | None:
        told, view = self.told, self.view
        alone = len(view.talk.voters) == 1
        match view.phase:
            case "register":
                return register("Player", ROBBER if told.seat == ROBBER_SEAT else FOOT)
            case "inform":
                clean = told.seat not in (ROBBER_SEAT, *view.intrigue.dirty)
                return inform(honest_claims(told, view) if clean else ())
            case "plan" if alone or not own_say:
                return plan(self.suggested())
            case "vote" if alone or not own_say:
                return self.ballot_for(told.seat)
        return None

    def suggested(self) -> list[Order]:
        """Close in on the last sign of the robber. A scoundrel has the bribed cops keep away."""
        told, view, rng = self.told, self.view, Random(self.view.world)
        if view.world % 2:
            return closing_in(told.city, view, told.seat, self.quarry, rng)
        away = told.city.foot.steps_from(self.quarry)
        haven = max(told.city.corner, key=away.__getitem__)
        return steps_toward(told.city, view, dict.fromkeys(self.commanded(), (haven, 0)), rng)

    def commanded(self) -> list[int]:
        view = self.view
        return [
            b
            for b in view.cops
            if view.world % 2 or view.intrigue.controllers[b] in view.intrigue.dirty
        ]

    def ballot_for(self, first: int) -> str:
        return ballot(sorted(self.view.talk.voters, key=lambda seat: seat != first))
