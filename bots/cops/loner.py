"""A cop that is no team-mate."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from playhall.bots.cops.brain import Transport
from playhall.bots.cops.diary_cop import DiaryCop
from playhall.bots.cops.orders import obey, orders_toward
from playhall.engine.contract.options import option
from playhall.engine.games.cops import Action, Claim, CopsView, Order


class Loner(DiaryCop):
    """Hunts by its own senses. It neither informs nor obeys, and votes for low seats."""

    called = "LonerX"

    def __init__(
        self,
        transport: Transport = None,
        votes: Annotated[
            Literal["low", "self"], option("Whose plan heads its ballot: seat 1's, or its own")
        ] = "low",
    ) -> None:
        super().__init__(transport, informs=False)
        self.votes = votes

    def claims(self, view: CopsView) -> Iterable[Claim]:
        return ()

    def orders(self, view: CopsView) -> Iterable[Order]:
        return ()

    def ranking(self, view: CopsView) -> Sequence[int]:
        return super().ranking(view) if self.votes == "self" else view.talk.voters

    def move(self, view: CopsView) -> Action:
        if not self.quarry:
            self.note("No sign of the robber yet, so I walk from bank to bank.")
            return obey(self.briefing, view, self._patrol(view))
        title = self.city.corner[self.quarry].title
        self.note(f"I try {title}, and tell nobody.", heat=self.suspects, heat_scale=1)
        goals = dict.fromkeys(view.bodies(self.briefing.seat), (self.quarry, 0))
        return obey(self.briefing, view, orders_toward(self.city, view, goals, self.rng))
