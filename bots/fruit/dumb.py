"""The `dumb` bot, the simplest one for Fruit Salad."""

from playhall.engine import Bot
from playhall.engine.games.fruit import PASS, TAKE, Briefing, FruitView


class Dumb(Bot[Briefing, FruitView]):
    """Tosses a coin for every bowl."""

    def act(self, view: FruitView) -> str:
        if view.must_take:
            self.note("No choice: this is my last bowl.")
            return TAKE
        if self.rng.random() < 0.5:
            self.note("I tossed a coin: heads, so I take.")
            return TAKE
        self.note("I tossed a coin: tails.")
        return PASS
