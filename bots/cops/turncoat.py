from collections.abc import Iterable

from playhall.bots.cops.brain import Transport, obeying
from playhall.bots.cops.mcgruff import McGruff
from playhall.engine.games.cops import ROBBER, ROBBER_SEAT, Action, Claim, CopsView, Order
from playhall.engine.games.cops.events import Election


class Turncoat(McGruff):
    """A McGruff that offers itself at once. Once bribed, it lies and obeys the scoundrels."""

    def __init__(self, transport: Transport = None) -> None:
        super().__init__(transport, offer=1)
        self.plot: tuple[Order, ...] = ()

    def see(self, view: CopsView) -> None:
        for event in view.news:
            if isinstance(event, Election) and event.world % 2 == 0:
                self.plot = event.orders

    def claims(self, view: CopsView) -> Iterable[Claim]:
        robber, city = view.pieces[ROBBER_SEAT], self.briefing.city
        if not (self.is_dirty(view) and robber and view.world % 2):
            return super().claims(view)
        away = city.foot.steps_from(robber.corner)
        decoy = self.rng.choice(sorted(city.corner, key=away.__getitem__)[len(city.corner) // 2 :])
        name = view.names[ROBBER_SEAT]
        return [
            Claim(name, robber.corner, ROBBER, view.world, -100),
            Claim(name, decoy, ROBBER, view.world, 100),
        ]

    def move(self, view: CopsView) -> Action:
        if not self.is_dirty(view):
            return super().move(view)
        self.note("I am bribed: I lie to the cops, and follow the scoundrels' plan.")
        return obeying(self.briefing, view, self.plot)
