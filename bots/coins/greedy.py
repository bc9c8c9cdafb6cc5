from playhall.bots.coins.taker import Taker
from playhall.engine.games.coins import CoinsView, runs_in


class Greedy(Taker):
    """Takes a longest run."""

    def act(self, view: CoinsView) -> str:
        return self.take(self.longest(runs_in(view.position)), "I take as many coins as I can.")
