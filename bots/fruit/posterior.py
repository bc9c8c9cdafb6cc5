"""What the bowls seen so far say about the platter, and so about the bowls still to come.

A mix is unknown in two ways: how many kinds of fruit it has, and how even they are. Each pair of
answers is a Dirichlet prior, and Bayes' rule weighs the pairs by how well they explain the bowls.
"""

from collections.abc import Sequence
from math import comb, exp, fsum, lgamma, log
from operator import add, mul
from typing import NamedTuple

from playhall.bots.fruit.future_bowl import squared_clusters
from playhall.engine.games.fruit import Briefing, Counts
from playhall.engine.games.fruit.deal import ROUNDS
from playhall.engine.games.fruit.platter import KINDS

LOPSIDED = (0.4, 1.5, 6.0)
EVEN = 1e6
"""Dirichlet concentrations: the larger, the more alike the fruits' shares are."""


class Prior(NamedTuple):
    even: float
    """The chance that the fruits in the mix are all equally common."""
    complete: float
    """The chance that all twelve are in it."""


class Guess(NamedTuple):
    shares: list[float]
    doubt: float
    """The variance of the worth of the average piece, since the shares are only a guess."""


def mean_of(shares: Sequence[float], worths: Sequence[float]) -> float:
    return fsum(map(mul, shares, worths))


def variance_of(shares: Sequence[float], worths: Sequence[int]) -> float:
    mean = mean_of(shares, worths)
    return mean_of(shares, [(worth - mean) ** 2 for worth in worths])


def guess_mix(counts: Sequence[float], likes: Counts, prior: Prior) -> Guess:
    """The posterior of the mix, given how often each fruit came up in independent draws."""
    draws, met = fsum(counts), [fruit for fruit in range(KINDS) if counts[fruit]]
    unmet = KINDS - len(met)
    stories = []  # (log of the weight, concentration, kinds of fruit)
    for alpha in (*LOPSIDED, EVEN):
        chance = prior.even if alpha == EVEN else (1 - prior.even) / len(LOPSIDED)
        fit = fsum([lgamma(alpha + counts[fruit]) for fruit in met]) - len(met) * lgamma(alpha)
        for kinds in range(len(met), KINDS + 1):
            so_many = prior.complete if kinds == KINDS else (1 - prior.complete) / (KINDS - 1)
            has_those_met = comb(unmet, kinds - len(met)) / comb(KINDS, kinds)
            likelihood = fit + lgamma(alpha * kinds) - lgamma(alpha * kinds + draws)
            stories.append((log(chance * so_many * has_those_met) + likelihood, alpha, kinds))

    # In every story a share is so much for each draw, plus a floor for being in the mix at all.
    drawn_worth, met_worth = mean_of(counts, likes), sum(likes[fruit] for fruit in met)
    unmet_worth = (sum(likes) - met_worth) / max(unmet, 1)
    best = max(stories)[0]
    total = per_draw = met_floor = unmet_floor = squares = looseness = 0.0
    for score, alpha, kinds in stories:
        weight, size, hidden = exp(score - best), alpha * kinds + draws, kinds - len(met)
        total += weight
        per_draw += weight / size
        met_floor += weight * alpha / size
        unmet_floor += weight * alpha * hidden / size
        squares += weight * ((drawn_worth + alpha * (met_worth + hidden * unmet_worth)) / size) ** 2
        looseness += weight / (size + 1)
    shares = [
        (count * per_draw + met_floor if count else unmet_floor / unmet) / total for count in counts
    ]
    between_stories = max(0.0, squares / total - mean_of(shares, likes) ** 2)
    return Guess(shares, between_stories + variance_of(shares, likes) * looseness / total)


class Tally:
    """The fruit that a seat has seen in each round. Both rounds are served from one platter."""

    def __init__(self, briefing: Briefing, prior: Prior) -> None:
        self.likes, self.size = briefing.preferences, briefing.bowl_size
        self.pieces = briefing.players * self.size
        self.prior = prior
        self.seen = [[0] * KINDS for _ in range(ROUNDS)]

    def add(self, round_: int, bowl: Counts) -> None:
        self.seen[round_] = list(map(add, self.seen[round_], bowl))

    def unseen(self, round_: int) -> int:
        return self.pieces - sum(self.seen[round_])

    def platter(self) -> Guess:
        """Between what was seen of it, and the mix that it was probably drawn from."""
        sample, noise = self._sample()
        draws = 1 / (noise + 1 / self.pieces)
        mix = guess_mix([share * draws for share in sample], self.likes, self.prior)
        unseen = noise * draws  # 0 once the whole platter has gone by
        shares = [unseen * m + (1 - unseen) * s for m, s in zip(mix.shares, sample, strict=True)]
        luck = variance_of(mix.shares, self.likes) * unseen / self.pieces
        return Guess(shares, unseen**2 * mix.doubt + luck)

    def rest(self, platter: Guess, round_: int) -> Guess:
        """The part of the platter that this seat has not seen this round."""
        seen = self.seen[round_]
        left = [max(0.0, self.pieces * p - s) for p, s in zip(platter.shares, seen, strict=True)]
        total, scale = fsum(left), self.pieces / self.unseen(round_)
        return Guess([count / total for count in left], platter.doubt * scale**2)

    def _sample(self) -> tuple[list[float], float]:
        """The shares seen, and how far they stray from the platter's, as 1 / independent draws."""
        clumping = squared_clusters(self.size) / self.size  # pieces in a cluster say the same thing
        pooled, precision = [0.0] * KINDS, 0.0
        for seen in self.seen:
            if (count := sum(seen)) == self.pieces:
                return [each / count for each in seen], 0.0
            if count:
                weight = 1 / (clumping * (1 / count - 1 / self.pieces))
                pooled = [p + weight * s / count for p, s in zip(pooled, seen, strict=True)]
                precision += weight
        return [each / precision for each in pooled], 1 / precision
