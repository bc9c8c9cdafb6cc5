"""The `random` bot, the simplest one for Coin Triangle."""

from playhall.bots.coins.coins_bot import CoinsBot
from playhall.engine.games.coins import CoinsView, runs_in


class RandomTaker(CoinsBot):
    """Plays any legal move."""

    def act(self, view: CoinsView) -> str:
        return self.take(self.rng.choice(runs_in(view.position)), "I chose at random.")
