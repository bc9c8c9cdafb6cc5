"""g1-v0 with the other reading of the quadratic threshold: its largest step down comes first."""

from playhall.bots.fruit import g1_v0
from playhall.engine.games.fruit import FruitView


class EarlyDrop(g1_v0.G1V0):
    def patience(self, view: FruitView) -> float:
        return 0.5 ** (self.bowls - 1) if view.passes_left > 1 else 0
