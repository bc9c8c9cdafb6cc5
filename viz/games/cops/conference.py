"""A person's part in the talk: filled in for them, unless they ask to plan and vote."""

from collections.abc import Sequence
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
from playhall.engine.games.cops.moves import Plan
from playhall.engine.games.cops.views import reachable
from playhall.engine.text import listed
from playhall.viz.scene import Ask, Choice, Draft, Line, Panel


class Conference:
    def __init__(self, told: Briefing, view: CopsView, quarry: str | None) -> None:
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
            return closing_in(told.city, view, told.seat, self.quarry or told.city.start, rng)
        away = told.city.foot.steps_from(self.quarry or told.city.start)
        haven = max(told.city.corner, key=away.__getitem__)
        return steps_toward(told.city, view, dict.fromkeys(self._commanded(), (haven, 0)), rng)

    def _commanded(self) -> list[int]:
        view = self.view
        return [
            b
            for b in view.cops
            if view.world % 2 or view.intrigue.controllers[b] in view.intrigue.dirty
        ]

    def ballot_for(self, first: int) -> str:
        return ballot(sorted(self.view.talk.voters, key=lambda seat: seat != first))

    def ask(self, aim: object) -> Ask:
        view = self.view
        if view.phase == "plan":
            corners = {
                c: c for b in self._commanded() for c in reachable(self.told.city, view.cops[b])
            }
            send = [] if aim else [Choice("Send the plan", "p", plan(self.suggested()))]
            orders = aim.orders if isinstance(aim, Plan) else self.suggested()
            question = "Your plan. Click a ringed corner to send a cop there."
            return Ask(question, send, [Panel("Your plan", [self._summary(orders)])], list(corners))
        voters = view.talk.voters
        lines = [
            Line(f"{seat}: {self._summary(orders).text}")
            for seat, orders in zip(voters, view.talk.plans, strict=True)
        ]
        choices = [Choice(f"Seat {seat}", str(seat), self.ballot_for(seat)) for seat in voters]
        return Ask("Whose plan is best?", choices, [Panel("The plans", lines)])

    def _summary(self, orders: Sequence[Order]) -> Line:
        names, corners = self.view.names, self.told.city.corner
        moves = [
            f"{names.index(order.name)} to {corners[order.corner].title}"
            for order in orders
            if order.name in names and order.corner in corners
        ]
        return Line(listed(moves, 5) or "nothing")

    def pick(self, aim: object, corner: str) -> Draft | None:
        """Send a cop there who can reach it, and is not going there yet."""
        view = self.view
        if view.phase != "plan":
            return None
        orders = {o.name: o for o in (aim.orders if isinstance(aim, Plan) else self.suggested())}
        for body in self._commanded():
            cop, name = view.cops[body], view.names[body]
            going = name in orders and orders[name].corner == corner
            if corner in reachable(self.told.city, cop) and not going:
                orders[name] = Order(name, corner, cop.kind, view.world + 1)
                break
        return Draft(plan(orders.values()))
