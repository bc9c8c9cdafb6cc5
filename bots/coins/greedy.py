"""The `greedy` bot, which takes as many coins as it can."""

from playhall.bots.coins.coins_bot import CoinsBot
from playhall.engine.games.coins import CoinsView, runs_in


class Greedy(CoinsBot):
    """Takes a longest run."""

    def act(self, view: CoinsView) -> str:
        return self.take(self.longest(runs_in(view.position)), "I take as many coins as I can.")
