"""g1-v0 with one slip of the 2013 code: the second round keeps the first's count of bowls due."""

from playhall.bots.fruit import g1_v0
from playhall.engine.games.fruit import FruitView


class StaleCount(g1_v0.G1V0):
    def patience(self, view: FruitView) -> float:
        due = self.briefing.bowls_due(0)
        return (due - self.bowls - 1) / due
