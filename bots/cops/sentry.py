"""A cop that guards the banks, and leaves the chasing to others."""

from collections.abc import Sequence
from typing import Annotated, Literal

from playhall.bots.cops.brain import Cop, Transport
from playhall.bots.cops.orders import obey, orders_toward
from playhall.engine.contract.options import option
from playhall.engine.games.cops import ROBBER_SEAT, Action, CopsView
from playhall.engine.games.cops.views import network, scent_rings

PACE = 2
"""How many steps from its bank a pacing sentry turns round."""
POUNCE_MOVES = 6
"""For how many moves it runs toward a sign of the robber, before it goes back to its beat."""

Beat = Annotated[
    Literal["pace", "on", "beside", "between"],
    option("Paces past its bank, stands on it or beside it, or walks between it and the next"),
]


class Sentry(Cop):
    """Paces near a bank. It neither informs nor obeys, and votes for low seats."""

    called = "SentryX"

    def __init__(
        self,
        transport: Transport = None,
        beat: Beat = "pace",
        pounce: Annotated[int, option("Runs at a robber that shows within these steps", 0, 99)] = 1,
    ) -> None:
        super().__init__(transport)
        self.beat = beat
        self.pounce = pounce

    def start(self) -> None:
        super().start()
        self.city = city = self.briefing.city
        # The sentries share out the banks that are nearest to the headquarters.
        banks = sorted(city.banks, key=city.foot.steps_from(city.hq).__getitem__)
        self.bank = banks[self.briefing.seat - 1]
        self.stops = self._stops()
        """The corners that it visits in turn, the next one first."""
        self.sign: tuple[int, str] | None = None
        """The world and the corner of the last sign of the robber that it ran at."""

    def _stops(self) -> list[str]:
        steps = self.city.foot.steps_from(self.bank)
        match self.beat:
            case "on":
                return [self.bank]
            case "beside":
                return [self.rng.choice(self.city.foot.next[self.bank])]
            case "between":
                return sorted(self.city.banks, key=steps.__getitem__)[:2]
        nearby = [corner for corner in self.city.corner if steps[corner] <= PACE]
        one_end = self.rng.choice([corner for corner in nearby if corner != self.bank])
        return [one_end, max(nearby, key=self.city.foot.steps_from(one_end).__getitem__)]

    def see(self, view: CopsView) -> None:
        if view.phase != "move":
            return
        me = view.cops[self.briefing.seat]
        if me.corner == self.stops[0]:
            self.stops = [*self.stops[1:], me.corner]
        rings = scent_rings(self.city, me)
        if robber := view.pieces[ROBBER_SEAT]:
            if network(self.city, me.kind).steps_from(me.corner)[robber.corner] <= self.pounce:
                self.sign = (view.world, robber.corner)
        elif 0 < view.smell <= min(self.pounce, len(rings)) and rings[view.smell - 1]:
            self.sign = (view.world, self.rng.choice(rings[view.smell - 1]))
        if self.sign:
            world, corner = self.sign
            if corner == me.corner or view.world - world >= 2 * POUNCE_MOVES:
                self.sign = None

    def ranking(self, view: CopsView) -> Sequence[int]:
        return view.talk.voters

    def move(self, view: CopsView) -> Action:
        if self.sign:
            _, goal = self.sign
            self.note(f"The robber has shown itself, so I run to {self.city.corner[goal].title}.")
        else:
            goal = self.stops[0]
            self.note(f"I guard the bank at {self.city.corner[self.bank].title}.")
        goals = dict.fromkeys(view.bodies(self.briefing.seat), (goal, 0))
        return obey(self.briefing, view, orders_toward(self.city, view, goals, self.rng))
