"""Asks a person for a plan and a vote, if they have chosen to make those themselves."""

from collections.abc import Sequence

from playhall.bots.cops.auto_talk import AutoTalk
from playhall.engine.games.cops import Order, plan
from playhall.engine.games.cops.moves import Plan
from playhall.engine.games.cops.views import reachable
from playhall.engine.support.text import listed
from playhall.viz.model.scene import Ask, Choice, Draft, Line, Panel

_ORDERS_LISTED = 5


class TalkInput(AutoTalk):
    """The questions of the `plan` and `vote` phases. A draft starts as the suggested plan."""

    def ask(self, draft: object) -> Ask:
        return self._ask_plan(draft) if self.view.phase == "plan" else self._ask_vote()

    def _ask_plan(self, draft: object) -> Ask:
        corners: list[str] = []
        for body in self.commanded():
            corners += reachable(self.briefing.city, self.view.cops[body])
        return Ask(
            "Your plan. Click a ringed corner to send a cop there.",
            [] if draft else [Choice("Send the plan", "p", plan(self.suggested()))],
            [Panel("Your plan", [Line(self._summary(self._orders(draft)))])],
            list(dict.fromkeys(corners)),
        )

    def _ask_vote(self) -> Ask:
        voters = self.view.talk.voters
        lines = [
            Line(f"{seat}: {self._summary(orders)}")
            for seat, orders in zip(voters, self.view.talk.plans, strict=True)
        ]
        choices = [Choice(f"Seat {seat}", str(seat), self.ballot_for(seat)) for seat in voters]
        return Ask("Whose plan is best?", choices, [Panel("The plans", lines)])

    def _orders(self, draft: object) -> Sequence[Order]:
        return draft.orders if isinstance(draft, Plan) else self.suggested()

    def _summary(self, orders: Sequence[Order]) -> str:
        names = self.view.names
        corners = self.briefing.city.corner
        moves = [
            f"{names.index(order.name)} to {corners[order.corner].title}"
            for order in orders
            if order.name in names and order.corner in corners
        ]
        return listed(moves, _ORDERS_LISTED) or "nothing"

    def pick(self, draft: object, corner: str) -> Draft | None:
        """Order to this corner the first cop who can reach it and is not going there already."""
        view = self.view
        if view.phase != "plan":
            return None
        orders = {order.name: order for order in self._orders(draft)}
        for body in self.commanded():
            cop = view.cops[body]
            name = view.names[body]
            is_going = name in orders and orders[name].corner == corner
            if corner in reachable(self.briefing.city, cop) and not is_going:
                orders[name] = Order(name, corner, cop.kind, view.world + 1)
                break
        return Draft(plan(orders.values()))
