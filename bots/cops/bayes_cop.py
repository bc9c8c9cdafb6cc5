import math

from playhall.bots.cops.diary_cop import DiaryCop
from playhall.bots.cops.dragnet import robber_moves_between
from playhall.engine.games.cops import Claim, CopsView

DOUBT = 0.001
"""No claim is believed entirely, so that a lie cannot rule everything out."""


class BayesCop(DiaryCop):
    """The diary's dropped attempt: a probability for each corner, updated by the informs."""

    called = "BayesCop"

    def start(self) -> None:
        super().start()
        self.odds, self.odds_world = {self.city.start: 1.0}, 0

    def weigh(self, view: CopsView, claims: list[Claim]) -> None:
        if sighting := self.newest_sighting(view, claims):
            self.last_known = sighting
            self.odds, self.odds_world = {sighting[1]: 1.0}, sighting[0]
        for _ in range(robber_moves_between(self.odds_world, view.world)):
            self._wander()
        now = {claim.corner: claim.certainty for claim in claims if claim.world == view.world}
        now |= {cop.corner: -100 for cop in view.cops.values()}
        unmentioned = DOUBT if max(now.values()) > 0 else 1
        odds = {
            corner: chance * (max(DOUBT, now[corner] / 100) if corner in now else unmentioned)
            for corner, chance in self.odds.items()
        }
        total = math.fsum(odds.values())
        self.odds, self.odds_world = {at: chance / total for at, chance in odds.items()}, view.world
        best = max(self.odds.values())
        self.suspects = {at: chance for at, chance in self.odds.items() if chance > best / 100}
        self.quarry = self.rng.choice([at for at, chance in self.odds.items() if chance == best])

    def _wander(self) -> None:
        """The robber is taken to step at random, or stay."""
        spread: dict[str, float] = {}
        for corner, chance in self.odds.items():
            onward = (corner, *self.city.foot.next[corner])
            for further in onward:
                spread[further] = spread.get(further, 0) + chance / len(onward)
        self.odds = spread
