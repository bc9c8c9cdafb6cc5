"""A cop that keeps a probability for each corner, as the diary's team once tried."""

import math

from playhall.bots.cops.diary_cop import DiaryCop
from playhall.engine.games.cops import Claim, CopsView
from playhall.engine.games.cops.moves import CERTAIN
from playhall.engine.games.cops.views import robber_moves_between

DOUBT = 0.001
"""The weight left to a corner that a claim rules out, so that a lie cannot rule out everything."""
SUSPECT_RATIO = 100
"""A corner is no suspect if the likeliest one is this many times as likely."""


class BayesCop(DiaryCop):
    """The diary's dropped attempt: a probability for each corner, updated by the informs."""

    called = "BayesCop"

    def start(self) -> None:
        super().start()
        self.odds = {self.city.start: 1.0}
        """The chance that the robber is on each corner, in the world `odds_world`."""
        self.odds_world = 0

    def weigh(self, view: CopsView, claims: list[Claim]) -> None:
        if sighting := self.newest_sighting(view, claims):
            self.last_known = sighting
            self.odds_world, corner = sighting
            self.odds = {corner: 1.0}
        for _ in range(robber_moves_between(self.odds_world, view.world)):
            self._spread_one_move()
        self.odds_world = view.world
        self._apply_claims(view, claims)
        best = max(self.odds.values())
        self.suspects = {
            corner: chance for corner, chance in self.odds.items() if chance > best / SUSPECT_RATIO
        }
        likeliest = [corner for corner, chance in self.odds.items() if chance == best]
        self.quarry = self.rng.choice(likeliest)

    def _apply_claims(self, view: CopsView, claims: list[Claim]) -> None:
        """Weight each corner by the certainty claimed for it in this world, and normalise."""
        certainty = {claim.corner: claim.certainty for claim in claims if claim.world == view.world}
        certainty |= {cop.corner: -CERTAIN for cop in view.cops.values()}
        # Once a claim points to some corner, the corners that no claim mentions become unlikely.
        unmentioned = DOUBT if max(certainty.values()) > 0 else 1
        weights = {corner: max(DOUBT, value / CERTAIN) for corner, value in certainty.items()}
        odds = {
            corner: chance * weights.get(corner, unmentioned)
            for corner, chance in self.odds.items()
        }
        total = math.fsum(odds.values())
        self.odds = {corner: chance / total for corner, chance in odds.items()}

    def _spread_one_move(self) -> None:
        """Assume that the robber takes a street at random, or stays."""
        spread: dict[str, float] = {}
        for corner, chance in self.odds.items():
            onward = (corner, *self.city.foot.next[corner])
            for further in onward:
                spread[further] = spread.get(further, 0) + chance / len(onward)
        self.odds = spread
