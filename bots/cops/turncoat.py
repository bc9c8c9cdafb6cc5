"""A cop for the twist, who wants to be bribed."""

from collections.abc import Iterable

from playhall.bots.cops.brain import Transport
from playhall.bots.cops.mcgruff import McGruff
from playhall.bots.cops.orders import obey
from playhall.engine.games.cops import ROBBER, ROBBER_SEAT, Action, Claim, CopsView, Order
from playhall.engine.games.cops.events import Election
from playhall.engine.games.cops.moves import CERTAIN


class Turncoat(McGruff):
    """A McGruff that offers itself at once. Once bribed, it lies and obeys the scoundrels."""

    def __init__(self, transport: Transport = None) -> None:
        super().__init__(transport, offer=1)
        self.scoundrels_plan: tuple[Order, ...] = ()
        """The plan that won the scoundrels' last vote."""

    def see(self, view: CopsView) -> None:
        for event in view.news:
            if isinstance(event, Election) and event.world % 2 == 0:
                self.scoundrels_plan = event.orders

    def claims(self, view: CopsView) -> Iterable[Claim]:
        """A bribed turncoat denies the robber's real corner, and swears to a distant one."""
        robber = view.pieces[ROBBER_SEAT]
        is_cops_world = view.world % 2 == 1
        if not (self.is_dirty(view) and robber and is_cops_world):
            return super().claims(view)
        city = self.briefing.city
        steps = city.foot.steps_from(robber.corner)
        nearest_first = sorted(city.corner, key=lambda corner: steps[corner])
        decoy = self.rng.choice(nearest_first[len(nearest_first) // 2 :])
        name = view.names[ROBBER_SEAT]
        return [
            Claim(name, robber.corner, ROBBER, view.world, -CERTAIN),
            Claim(name, decoy, ROBBER, view.world, CERTAIN),
        ]

    def move(self, view: CopsView) -> Action:
        if not self.is_dirty(view):
            return super().move(view)
        self.note("I am bribed: I lie to the cops, and follow the scoundrels' plan.")
        return obey(self.briefing, view, self.scoundrels_plan)
