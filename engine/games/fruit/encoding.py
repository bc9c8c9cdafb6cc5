"""Fruit Salad as numbers for reinforcement learning.

An observation includes all the fruit seen so far, which is evidence about the platter.
"""

from collections.abc import Sequence

import numpy as np

from playhall.engine.contract.game import AnyGame
from playhall.engine.games.fruit.deal import ROUNDS, WORTHS
from playhall.engine.games.fruit.platter import KINDS
from playhall.engine.games.fruit.views import PASS, TAKE, Briefing, FruitView
from playhall.engine.rl.encoding import Encoding, Parts, flags


class FruitEncoding(Encoding[Briefing, FruitView]):
    def __init__(self, game: AnyGame, briefing: Briefing) -> None:
        super().__init__(game, briefing)
        self.seen = np.zeros(KINDS)

    def actions(self) -> Sequence[str]:
        return PASS, TAKE

    def see(self, view: FruitView) -> None:
        for sighting in view.news:
            self.seen += sighting.bowl
        if view.bowl:
            self.seen += view.bowl

    def observe(self, view: FruitView) -> Parts:
        briefing = self.briefing
        pieces = self.seen.sum()
        best_value = max(WORTHS) * briefing.bowl_size
        return {
            "seat": flags(briefing.players, [briefing.seat]),
            "preferences": np.divide(briefing.preferences, max(WORTHS)),
            "bowl": np.divide(view.bowl or (0,) * KINDS, briefing.bowl_size),
            "value": view.value / best_value,
            "round": view.round,
            "number": (view.number or 0) / briefing.players,
            "passes_left": view.passes_left / briefing.players,
            "score": view.score / (ROUNDS * best_value),
            "mix": self.seen / max(1, pieces),
            "seen": pieces / (ROUNDS * briefing.players * briefing.bowl_size),
        }


ENCODING = FruitEncoding
