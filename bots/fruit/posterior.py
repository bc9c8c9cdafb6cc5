"""Estimates the platter, and so the bowls still to come, from the bowls seen so far.

The platter is drawn from a *mix*, which is unknown in two ways: how many kinds of fruit it has, and
how even their shares are. Each pair of answers is a hypothesis with a Dirichlet prior. Bayes' rule
weighs the hypotheses by how well they explain the bowls.
"""

from collections.abc import Sequence
from math import comb, exp, fsum, lgamma, log
from operator import add, mul
from typing import NamedTuple

from playhall.bots.fruit.future_bowl import squared_clusters
from playhall.engine.games.fruit import Briefing, Counts
from playhall.engine.games.fruit.deal import ROUNDS
from playhall.engine.games.fruit.platter import KINDS

UNEVEN_ALPHAS = (0.4, 1.5, 6.0)
EVEN_ALPHA = 1e6
"""Dirichlet concentrations: the larger, the more alike the fruits' shares are."""


class Prior(NamedTuple):
    """What is believed about the mix before any bowl is seen."""

    even: float = 0.6
    """The chance that the fruits in the mix are all equally common."""
    complete: float = 0.6
    """The chance that all twelve are in it."""


class Guess(NamedTuple):
    """An estimate of each fruit's share, and of how uncertain the estimate is."""

    shares: list[float]
    doubt: float
    """The variance of the worth of the average piece, since the shares are only a guess."""


class Hypothesis(NamedTuple):
    """One answer to how even the mix is, and how many kinds of fruit it has."""

    log_weight: float
    alpha: float
    kinds: int


def mean_of(shares: Sequence[float], worths: Sequence[float]) -> float:
    return fsum(map(mul, shares, worths))


def variance_of(shares: Sequence[float], worths: Sequence[int]) -> float:
    mean = mean_of(shares, worths)
    return mean_of(shares, [(worth - mean) ** 2 for worth in worths])


def weigh_hypotheses(counts: Sequence[float], prior: Prior) -> list[Hypothesis]:
    """Those that are still possible, given how often each fruit came up in independent draws."""
    draws = fsum(counts)
    seen = [fruit for fruit in range(KINDS) if counts[fruit]]
    unseen = KINDS - len(seen)
    hypotheses = []
    for alpha in (*UNEVEN_ALPHAS, EVEN_ALPHA):
        chance = prior.even if alpha == EVEN_ALPHA else (1 - prior.even) / len(UNEVEN_ALPHAS)
        fit = fsum([lgamma(alpha + counts[fruit]) for fruit in seen]) - len(seen) * lgamma(alpha)
        for kinds in range(len(seen), KINDS + 1):
            chance_of_kinds = (
                prior.complete if kinds == KINDS else (1 - prior.complete) / (KINDS - 1)
            )
            includes_seen = comb(unseen, kinds - len(seen)) / comb(KINDS, kinds)
            likelihood = fit + lgamma(alpha * kinds) - lgamma(alpha * kinds + draws)
            hypotheses.append(
                Hypothesis(log(chance * chance_of_kinds * includes_seen) + likelihood, alpha, kinds)
            )
    return hypotheses


def guess_mix(counts: Sequence[float], preferences: Counts, prior: Prior) -> Guess:
    """The posterior of the mix, given how often each fruit came up in independent draws."""
    draws = fsum(counts)
    seen = [fruit for fruit in range(KINDS) if counts[fruit]]
    unseen = KINDS - len(seen)
    hypotheses = weigh_hypotheses(counts, prior)
    # Under each hypothesis, a fruit's share is a floor for being in the mix plus a part per draw.
    drawn_worth = mean_of(counts, preferences)
    seen_worth = sum(preferences[fruit] for fruit in seen)
    unseen_worth = (sum(preferences) - seen_worth) / max(unseen, 1)
    best = max(hypotheses).log_weight
    total = per_draw = seen_floor = unseen_floor = squares = spread_within = 0.0
    for score, alpha, kinds in hypotheses:
        weight = exp(score - best)
        size = alpha * kinds + draws
        hidden = kinds - len(seen)  # kinds that are in the mix but have not come up
        total += weight
        per_draw += weight / size
        seen_floor += weight * alpha / size
        unseen_floor += weight * alpha * hidden / size
        mean_worth = (drawn_worth + alpha * (seen_worth + hidden * unseen_worth)) / size
        squares += weight * mean_worth**2
        spread_within += weight / (size + 1)
    shares = []
    for count in counts:
        if count:
            shares.append((count * per_draw + seen_floor) / total)
        else:
            shares.append(unseen_floor / unseen / total)
    between_hypotheses = max(0.0, squares / total - mean_of(shares, preferences) ** 2)
    within_hypotheses = variance_of(shares, preferences) * spread_within / total
    return Guess(shares, between_hypotheses + within_hypotheses)


class SeenFruit:
    """The fruit that a seat has seen in each round. Both rounds are served from one platter."""

    def __init__(self, briefing: Briefing, prior: Prior) -> None:
        self.likes = briefing.preferences
        self.size = briefing.bowl_size
        self.pieces = briefing.players * self.size
        self.prior = prior
        self.seen = [[0] * KINDS for _ in range(ROUNDS)]

    def add(self, round_: int, bowl: Counts) -> None:
        self.seen[round_] = list(map(add, self.seen[round_], bowl))

    def unseen(self, round_: int) -> int:
        """How many of the platter's pieces the seat has not seen in this round."""
        return self.pieces - sum(self.seen[round_])

    def evidence(self) -> tuple[list[float], float, float]:
        """The shares seen, how many independent draws from the mix they are worth, and the
        part of the platter that they leave to the mix, which is 0 once all of it has gone by.
        """
        sample, noise = self._sample()
        draws = 1 / (noise + 1 / self.pieces)
        return sample, draws, noise * draws

    def platter(self) -> Guess:
        """Estimate the platter, by blending the fruit seen with the mix that probably made it."""
        sample, draws, mix_weight = self.evidence()
        mix = guess_mix([share * draws for share in sample], self.likes, self.prior)
        shares = [
            mix_weight * in_mix + (1 - mix_weight) * in_sample
            for in_mix, in_sample in zip(mix.shares, sample, strict=True)
        ]
        luck = variance_of(mix.shares, self.likes) * mix_weight / self.pieces
        return Guess(shares, mix_weight**2 * mix.doubt + luck)

    def rest(self, platter: Guess, round_: int) -> Guess:
        """The part of the platter that this seat has not seen this round."""
        fruits = zip(platter.shares, self.seen[round_], strict=True)
        left = [max(0.0, self.pieces * share - seen) for share, seen in fruits]
        total = fsum(left)
        scale = self.pieces / self.unseen(round_)
        return Guess([count / total for count in left], platter.doubt * scale**2)

    def _sample(self) -> tuple[list[float], float]:
        """The shares seen in both rounds, and their noise: 1 / the equivalent independent draws."""
        # The pieces of a cluster are all alike, so they give less evidence than separate pieces.
        clumping = squared_clusters(self.size) / self.size
        pooled = [0.0] * KINDS
        precision = 0.0
        for seen in self.seen:
            count = sum(seen)
            if count == self.pieces:
                return [each / count for each in seen], 0.0
            if count:
                weight = 1 / (clumping * (1 / count - 1 / self.pieces))
                pooled = [p + weight * s / count for p, s in zip(pooled, seen, strict=True)]
                precision += weight
        return [each / precision for each in pooled], 1 / precision
