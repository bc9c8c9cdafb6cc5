"""A robber and a cop that never move."""

from collections.abc import Iterable

from playhall.bots.cops.brain import Cop, Robber
from playhall.bots.cops.claims import honest_claims
from playhall.engine.games.cops import Claim, CopsView


class IdleRobber(Robber):
    """Never moves."""

    called = "NoOpRobber"


class IdleCop(Cop):
    """Informs honestly, plans nothing and never moves."""

    called = "NoOpCopX"

    def claims(self, view: CopsView) -> Iterable[Claim]:
        return honest_claims(self.briefing, view)
