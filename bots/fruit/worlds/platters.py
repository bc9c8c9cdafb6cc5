"""Draws platters from the posterior whose mean the champion plays by."""

from itertools import accumulate
from math import exp
from random import Random

from playhall.bots.fruit.posterior import SeenFruit, weigh_hypotheses
from playhall.engine.games.fruit import Counts
from playhall.engine.games.fruit.platter import KINDS

ALL_FRUITS = range(KINDS)


class Platters:
    """The platters that could have served the fruit that a seat has seen."""

    def __init__(self, seen: SeenFruit) -> None:
        self.pieces = seen.pieces
        self.least = [max(counts) for counts in zip(*seen.seen, strict=True)]
        """Each round is served from a whole copy, so the platter holds what either has shown."""
        sample, draws, mix_weight = seen.evidence()
        self.counts = [share * draws for share in sample]
        self.settled = [share * self.pieces * (1 - mix_weight) for share in sample]
        """The pieces that go by the bowls seen. The rest are drawn from the mix."""
        self.hypotheses = weigh_hypotheses(self.counts, seen.prior)
        best = max(self.hypotheses).log_weight
        self.odds = list(accumulate(exp(each.log_weight - best) for each in self.hypotheses))

    def draw_mix(self, rng: Random) -> tuple[float, ...]:
        """A weight for each fruit."""
        ((_, alpha, kinds),) = rng.choices(self.hypotheses, cum_weights=self.odds)
        unseen = [fruit for fruit in ALL_FRUITS if not self.counts[fruit]]
        absent = rng.sample(unseen, KINDS - kinds)
        return tuple(
            0.0 if fruit in absent else rng.gammavariate(alpha + count, 1)
            for fruit, count in enumerate(self.counts)
        )

    def draw(self, mix: tuple[float, ...], rng: Random) -> Counts:
        """How many pieces of each fruit there are."""
        platter = [int(pieces + rng.random()) for pieces in self.settled]
        for fruit in rng.choices(ALL_FRUITS, mix, k=self.pieces - sum(platter)):
            platter[fruit] += 1
        # Make up any fruit that falls short of what was seen, at the cost of the others.
        spare = [max(0, count - least) for count, least in zip(platter, self.least, strict=True)]
        if excess := sum(spare) + sum(self.least) - self.pieces:
            for fruit in rng.sample(ALL_FRUITS, excess, counts=spare):
                spare[fruit] -= 1
        return tuple([least + more for least, more in zip(self.least, spare, strict=True)])
