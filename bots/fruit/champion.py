"""The `champion` bot, which takes a bowl that is worth at least as much as waiting.

The worth of waiting is worked out backwards. Waiting for the last bowl is worth that bowl's mean.
One bowl earlier, waiting is worth the mean of the better of that bowl and waiting again, and so on.
`posterior.py` estimates what those bowls hold. SD stands for standard deviation.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import erfc, exp, fsum, pi, sqrt
from typing import Annotated, NamedTuple

from msgspec import structs

from playhall.bots.fruit.future_bowl import squared_clusters
from playhall.bots.fruit.posterior import Guess, Prior, SeenFruit, mean_of, variance_of
from playhall.engine import Bot
from playhall.engine.contract.bot import Appraisal
from playhall.engine.contract.options import option
from playhall.engine.games.fruit import FRUITS, PASS, TAKE, Briefing, Counts, FruitView
from playhall.engine.games.fruit.views import MAX_WORTH

SINGLE_STEPS = 24
"""Bowls further off than this are counted several at a time, to limit the work."""

MARGIN = 0.1
"""In SDs of a bowl, how far the worth of waiting may be from its mean in imagined worlds."""

Excess = Callable[[float], float]
"""Given a bar, the mean amount by which a bowl beats it, counting a lesser bowl as 0.

Both numbers are in SDs, and the bar is measured from the mean bowl.
"""


class Spread(NamedTuple):
    """How the values of the unseen bowls vary."""

    sd: float
    correlation: float
    """Between any two of them."""


def bell_excess(skew: float, bar: float) -> float:
    """The `Excess` of a bowl of many pieces, whose value follows a skewed bell curve."""
    height = exp(-bar * bar / 2) / sqrt(2 * pi)
    return max(0.0, height * (1 + skew * bar / 6) - bar * erfc(bar / sqrt(2)) / 2)


def piece_excess(shares: Sequence[float], worths: Sequence[float], bar: float) -> float:
    """The `Excess` of a bowl of one piece."""
    fruits = zip(shares, worths, strict=True)
    return fsum([share * (worth - bar) for share, worth in fruits if worth > bar])


def gain_of_choosing(bowls: int, excess: Excess, correlation: float) -> float:
    """How many SDs above the mean a seat ends up, if it chooses well among so many bowls.

    `correlation` is between any two of the bowls. It is positive while the platter is in doubt,
    since a good bowl then suggests a good platter. It is negative once the platter is known, since
    a good bowl leaves less for the rest. Either way, choosing gains only from the part of a bowl's
    luck that the later bowls do not share.
    """
    gain = 0.0
    later = 1  # how many bowls, counted from the last, `gain` covers so far
    while later < bowls:
        earlier = bowls - later - 1
        shared = correlation / (1 + earlier * correlation)
        spread = sqrt((1 - correlation) * (1 - shared))
        stride = min(1 + later // SINGLE_STEPS, bowls - later)
        gain += stride * spread * excess(gain / spread)
        later += stride
    return gain


class Champion(Bot[Briefing, FruitView]):
    """Infers the platter, and takes a bowl when waiting is expected to bring no more."""

    def __init__(
        self,
        even: Annotated[float, option("Prior chance that the mix is even", 0.01, 0.99)] = 0.6,
        complete: Annotated[float, option("Prior chance of all 12 fruits", 0.01, 0.99)] = 0.6,
        patience: Annotated[float, option("Scales what choosing is thought to gain", 0, 2)] = 1.0,
    ) -> None:
        self.prior = Prior(even, complete)
        self.patience = patience

    def start(self) -> None:
        self.tally = SeenFruit(self.briefing, self.prior)

    def see(self, view: FruitView) -> None:
        for sighting in view.news:
            self.tally.add(sighting.round, sighting.bowl)
        if view.bowl:
            self.tally.add(view.round, view.bowl)

    def act(self, view: FruitView) -> str:
        platter = self.tally.platter()
        heat = dict(zip(FRUITS, platter.shares, strict=True))
        if view.must_take:
            self.note("No choice: this is the last bowl of the round to come this way.", heat=heat)
            return TAKE
        waiting = self.worth_of_waiting(view, platter)
        take = view.value >= waiting
        later = f"one of the {view.passes_left} to come" if view.passes_left > 1 else "the last one"
        self.note(
            f"{'Take it' if take else 'Pass'}: this bowl is worth {view.value}, "
            f"and waiting for {later} should bring about {waiting:.1f}.",
            gauges={"bowl": view.value, "waiting": waiting},
            scale=MAX_WORTH * self.briefing.bowl_size,
            heat=heat,
        )
        return TAKE if take else PASS

    def appraise(self, view: FruitView, moves: Sequence[str]) -> Appraisal:
        """Price each move in this round's points. Neither move affects the other round."""
        platter = self.tally.platter()
        worth = {TAKE: float(view.value)}
        margin = 0.0
        if not view.must_take:
            worth[PASS] = self.worth_of_waiting(view, platter)
            margin = MARGIN * self._spread(self.tally.rest(platter, view.round), view.round).sd
        other_round: float
        if view.round == 0:
            # The order is reversed in the second round, so seat N then has N + 1 bowls to come.
            next_round = structs.replace(view, round=1, passes_left=self.briefing.seat + 1)
            other_round = self.worth_of_waiting(next_round, platter)
        else:
            other_round = view.score
        worth = {move: worth[move] for move in moves}
        return Appraisal(worth, "points", "expected", other_round, dict.fromkeys(moves, margin))

    def worth_of_waiting(self, view: FruitView, platter: Guess) -> float:
        """The points to expect this round from passing now and then choosing well."""
        preferences = self.briefing.preferences
        size = self.briefing.bowl_size
        rest = self.tally.rest(platter, view.round)
        shares = rest.shares
        mean = mean_of(shares, preferences)
        sd, correlation = self._spread(rest, view.round)
        if view.passes_left == 1 or not sd:
            return round(size * mean, 6)
        gain = gain_of_choosing(view.passes_left, self._excess(shares, preferences), correlation)
        best = max(worth for worth, share in zip(preferences, shares, strict=True) if share)
        # Rounded, so that the last digits of a machine's exp() cannot settle a tie.
        return round(min(size * mean + self.patience * gain * sd, size * best), 6)

    def _spread(self, rest: Guess, round_: int) -> Spread:
        """Of the bowls that are filled from the rest of the platter."""
        size = self.briefing.bowl_size
        pieces = self.tally.unseen(round_)
        variance = variance_of(rest.shares, self.briefing.preferences)
        if variance < 1e-9:
            return Spread(0.0, 0.0)
        if pieces == size:  # one bowl holds all of it
            return Spread(size * sqrt(rest.doubt), 0.0)
        # A bowl's variance has two parts: its own luck, and the luck that all unseen bowls share.
        doubt = min(rest.doubt, variance / 2)
        own_variance = squared_clusters(size) * (variance - doubt) * pieces / (pieces - 1)
        covariance = size * size * doubt - own_variance * size / pieces
        return Spread(sqrt(own_variance + covariance), covariance / (own_variance + covariance))

    def _excess(self, shares: Sequence[float], preferences: Counts) -> Excess:
        """The `Excess` function for a bowl that is filled from these shares."""
        size = self.briefing.bowl_size
        mean = mean_of(shares, preferences)
        sd = sqrt(variance_of(shares, preferences))
        worths = [(worth - mean) / sd for worth in preferences]
        if size == 1:
            return partial(piece_excess, shares, worths)
        clusters = size * size / squared_clusters(size)
        skew = mean_of(shares, [worth**3 for worth in worths]) / sqrt(clusters)
        return partial(bell_excess, max(-2.0, min(skew, 2.0)))
