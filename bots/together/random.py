"""The `random` bot, the simplest one for Let's Get Together."""

from playhall.engine import Bot
from playhall.engine.games.together import MOVES, Briefing, TogetherView


class RandomWalker(Bot[Briefing, TogetherView]):
    """Draws one of the nine moves each round: the yardstick."""

    def act(self, view: TogetherView) -> str:
        self.note("Random: any of the nine moves.")
        return self.rng.choice(MOVES)
