"""A robber and a cop that move at random."""

from playhall.bots.cops.brain import Cop, PhasedBot, Robber
from playhall.engine.games.cops import Action, CopsView, Stride
from playhall.engine.games.cops.legality import pushes
from playhall.engine.games.cops.views import reachable


class Wanderer(PhasedBot):
    def move(self, view: CopsView) -> Action:
        city = self.briefing.city
        self.note("I take a random street, or stay.")
        strides = [
            Stride(self.rng.choice(reachable(city, piece)), piece.kind, body)
            for body, piece in view.bodies(self.briefing.seat).items()
        ]
        return Action(tuple(strides), push=next(iter(pushes(city, view)), None))


class RandomRobber(Wanderer, Robber):
    """Wanders at random."""

    called = "Drifter"


class RandomCop(Wanderer, Cop):
    """Wanders at random, and says nothing."""

    called = "StrollerX"
