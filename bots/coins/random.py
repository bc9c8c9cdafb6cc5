from playhall.bots.coins.taker import Taker
from playhall.engine.games.coins import CoinsView, runs_in


class RandomTaker(Taker):
    """Plays any legal move."""

    def act(self, view: CoinsView) -> str:
        return self.take(self.rng.choice(runs_in(view.position)), "I chose at random.")
