"""Works out which grudge a seat will act on, when it is uncertain which grudges it holds."""

import numpy as np
from numpy.typing import NDArray

from playhall.bots.gunslinger.arrays import Array

RUNGS = 48


class GrudgeRanking:
    """Each seat's possible grudges, ranked by weight. A seat acts on the heaviest that it holds.

    Instead of sorting, the grudges are put in buckets of similar weight, which are called *rungs*.
    `chances` and `weights` have a row for each seat and a column for each possible grudge.
    """

    def __init__(self, chances: Array, weights: Array) -> None:
        rows = chances.size // chances.shape[-1]
        # The rungs of all the rows lie end to end in one flat array.
        self._row_starts = RUNGS * np.arange(rows).reshape(*chances.shape[:-1], 1)
        self._rungs = self.rung(weights)
        self.hazards = -np.log1p(-0.995 * chances)
        """-log(1 - chance) for each grudge. Hazards add up where chances would multiply."""
        self._on_rung = np.bincount(self._rungs.ravel(), self.hazards.ravel(), rows * RUNGS) + 1e-12
        self._on_or_above = self._on_rung.reshape(rows, RUNGS).cumsum(-1).ravel()

    def rung(self, weights: Array) -> NDArray[np.int_]:
        """Each weight's rung. The heaviest come first, and weights within about 15% share one."""
        rungs = np.maximum(RUNGS - 7 * np.log1p(weights) - 1, 0).astype(int)
        return np.asarray(rungs + self._row_starts)

    def heaviest(self) -> Array:
        """The chance that each grudge is held, and is the one acted on."""
        on_rung = self._on_rung[self._rungs]
        none_above = np.exp(on_rung - self._on_or_above[self._rungs])
        any_on_rung = -np.expm1(-on_rung)
        return np.asarray(none_above * any_on_rung * self.hazards / on_rung)

    def chance_if_added(self, weights: Array) -> Array:
        """The chance that a new grudge of this weight would be the one acted on."""
        rungs = self.rung(weights)
        on_rung = self._on_rung[rungs]
        none_above = np.exp(on_rung - self._on_or_above[rungs])
        return np.asarray(none_above / (1 + on_rung / 2))
