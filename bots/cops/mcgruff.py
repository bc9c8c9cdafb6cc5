from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import structs

from playhall.bots.cops.brain import Cop, Transport, honest_claims, obeying
from playhall.engine.contract.options import option
from playhall.engine.games.cops import LAST_WORLD, Action, Claim, CopsView
from playhall.engine.games.cops.legality import may_scheme


def mcgruffs_ranking(view: CopsView) -> list[int]:
    """Anyone but a McGruff first, and later seats before earlier ones."""
    return sorted(
        view.talk.voters, key=lambda seat: (view.names[seat].startswith("McGruff"), -seat)
    )


class McGruff(Cop):
    """The contest's stock cop: informs honestly, and does what the winning plan says."""

    called = "McGruffX"

    def __init__(
        self,
        transport: Transport = None,
        offer: Annotated[
            int | None, option("In the twist, the world in which it offers itself", 1, LAST_WORLD)
        ] = None,
    ) -> None:
        super().__init__(transport)
        self.offer = offer

    def is_dirty(self, view: CopsView) -> bool:
        return self.briefing.seat in view.intrigue.dirty

    def claims(self, view: CopsView) -> Iterable[Claim]:
        return () if self.is_dirty(view) else honest_claims(self.briefing, view)

    def ranking(self, view: CopsView) -> Sequence[int]:
        return mcgruffs_ranking(view)

    def move(self, view: CopsView) -> Action:
        orders = [order for order in view.talk.orders if order.world == view.world + 1]
        action = obeying(self.briefing, view, orders)
        if self.noting:
            obeys = f"I do as cop {view.talk.winner}'s plan says."
            self.note(obeys if action.strides else "No winning plan gives me a move, so I stay.")
        due = self.offer is not None and view.world >= self.offer and not view.intrigue.offered
        return structs.replace(action, offer=due and may_scheme(self.briefing, view))
