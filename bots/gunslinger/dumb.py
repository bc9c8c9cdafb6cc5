"""The `dumb` bot, which shoots at random and sometimes holds its fire."""

from playhall.bots.gunslinger.dumb1 import Dumb1
from playhall.engine.games.gunslinger import HOLD, GunslingerView

HOLD_CHANCE = 0.2


class Dumb(Dumb1):
    """Holds one round in five, and otherwise plays as dumb1."""

    def act(self, view: GunslingerView) -> str:
        if self.rng.random() < HOLD_CHANCE:
            self.note("I hold one round in five, by chance. This is one of them.")
            return HOLD
        return super().act(view)
