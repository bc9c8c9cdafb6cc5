"""Holds a sampler's odds against real games. For the tests, and for benchmarks/calibration.py.

A *claim* is true or false of a match: "seats 2 and 5 are friends". Its chance is the share of
imagined worlds in which it is true. Of the claims given 30%, about 30% should be really true.
"""

from collections import defaultdict
from random import Random
from typing import NamedTuple

import numpy as np

from playhall.engine.match.imagination import Imagination

WORLDS = 8
BANDS = (0.1, 0.3, 0.5, 0.7, 0.9)
"""Claims are grouped by their chance, and these are the borders."""


class Band(NamedTuple):
    claims: int
    chance: float
    really: float
    luck: float
    """Two standard errors of the gap between those."""


class Calibration(NamedTuple):
    bands: list[Band]
    skill: float
    """The share of the squared error that the worlds remove, beside giving all one chance."""

    @property
    def error(self):
        """How far a claim's band is from the truth, on average."""
        return self._mean(abs(band.chance - band.really) for band in self.bands)

    @property
    def bias(self):
        """The part of the error that luck does not explain."""
        return self._mean(max(0, abs(each.chance - each.really) - each.luck) for each in self.bands)

    def _mean(self, by_band):
        return float(np.average(list(by_band), weights=[band.claims for band in self.bands]))


def calibrate(turns, claims_of, sampler=None):
    """A Calibration for each kind of claim.

    A turn is a finished match, a step, and a seat that moved in it. `claims_of` takes the same
    three, of the real match or of a world, and gives a list of truths for each kind. Half of the
    worlds choose a claim's band and the rest give its chance, so that their luck adds no error.
    """
    rng, rows = Random(0), defaultdict(list)
    for turn, (match, step, seat) in enumerate(turns):
        briefing = match.briefings[seat]
        imagination = Imagination(match.game, briefing, sampler and sampler(match.game, briefing))
        earlier = sum(seat in each.moves for each in match.steps[:step])
        for view in match.past_views()[seat][: earlier + 1]:
            imagination.see(view)
        worlds = [imagination.imagine(rng) for _ in range(WORLDS)]
        imagined = [claims_of(world, len(world.steps), seat) for world in worlds]
        for kind, truths in claims_of(match, step, seat).items():
            halves = np.array([each[kind] for each in imagined]).reshape(2, WORLDS // 2, -1)
            rows[kind].append(np.array([*halves.mean(1), truths, [turn] * len(truths)]))
    return {kind: _calibration(*np.concatenate(each, 1)) for kind, each in rows.items()}


def _calibration(first, second, truths, turns):
    indexes, bands = np.digitize(first, BANDS), []
    for index in np.unique(indexes):
        inside = indexes == index
        gaps = (second - truths)[inside]
        # The claims of one turn share their luck, so they are added up before they are squared.
        by_turn = np.bincount(turns[inside].astype(int), gaps - gaps.mean())
        luck = 2 * np.sqrt(np.sum(by_turn**2)) / len(gaps)
        bands.append(Band(len(gaps), second[inside].mean(), truths[inside].mean(), luck))
    squared_error = np.mean((first - truths) * (second - truths))  # the halves' luck cancels
    return Calibration(bands, float(1 - squared_error / truths.var()))
