"""Fruit Salad for a learner. It remembers the fruit that went by, which hints at the platter."""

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
        for bowl in (*(sighting.bowl for sighting in view.news), view.bowl):
            if bowl:
                self.seen += bowl

    def observe(self, view: FruitView) -> Parts:
        told, pieces = self.briefing, self.seen.sum()
        best = max(WORTHS) * told.bowl_size
        return {
            "seat": flags(told.players, [told.seat]),
            "preferences": np.divide(told.preferences, max(WORTHS)),
            "bowl": np.divide(view.bowl or (0,) * KINDS, told.bowl_size),
            "value": view.value / best,
            "round": view.round,
            "number": (view.number or 0) / told.players,
            "passes_left": view.passes_left / told.players,
            "score": view.score / (ROUNDS * best),
            "mix": self.seen / max(1, pieces),
            "seen": pieces / (ROUNDS * told.players * told.bowl_size),
        }


ENCODING = FruitEncoding
