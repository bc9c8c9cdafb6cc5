"""A person's part in the talk: filled in for them, unless they ask to plan and vote."""

from collections.abc import Sequence

from playhall.bots.cops.spokesman import Spokesman
from playhall.engine.games.cops import Order, plan
from playhall.engine.games.cops.moves import Plan
from playhall.engine.games.cops.views import reachable
from playhall.engine.support.text import listed
from playhall.viz.model.scene import Ask, Choice, Draft, Line, Panel


class Conference(Spokesman):
    def ask(self, aim: object) -> Ask:
        view = self.view
        if view.phase == "plan":
            corners = {
                c: c for b in self.commanded() for c in reachable(self.told.city, view.cops[b])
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
        for body in self.commanded():
            cop, name = view.cops[body], view.names[body]
            going = name in orders and orders[name].corner == corner
            if corner in reachable(self.told.city, cop) and not going:
                orders[name] = Order(name, corner, cop.kind, view.world + 1)
                break
        return Draft(plan(orders.values()))
