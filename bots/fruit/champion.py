"""Take a bowl when it is worth at least what waiting is, and work that out from the last bowl back.

The last bowl is worth its mean. With one more to come first, waiting is worth the mean of the
better of that bowl and waiting again; and so on. `posterior.py` says what those bowls may hold.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import erfc, exp, fsum, pi, sqrt
from typing import Annotated

from msgspec import structs

from playhall.bots.fruit.future_bowl import squared_clusters
from playhall.bots.fruit.posterior import Guess, Prior, Tally, mean_of, variance_of
from playhall.engine import Bot
from playhall.engine.contract.bot import Appraisal
from playhall.engine.contract.options import option
from playhall.engine.games.fruit import FRUITS, PASS, TAKE, Briefing, Counts, FruitView

SINGLE_STEPS = 24
"""Further off than this, bowls are reckoned several at a time, which bounds the work."""

Excess = Callable[[float], float]
"""By how much a bowl beats a bar, on average, counting a miss as 0. All in SDs from the mean."""


def bell_excess(skew: float, bar: float) -> float:
    """For a bowl of many pieces: a bell curve, leaning by `skew`."""
    height = exp(-bar * bar / 2) / sqrt(2 * pi)
    return max(0.0, height * (1 + skew * bar / 6) - bar * erfc(bar / sqrt(2)) / 2)


def piece_excess(shares: Sequence[float], worths: Sequence[float], bar: float) -> float:
    return fsum([p * (worth - bar) for p, worth in zip(shares, worths, strict=True) if worth > bar])


def gain_of_choosing(bowls: int, excess: Excess, kinship: float) -> float:
    """How many SDs above the mean a seat ends up, if it chooses well among so many bowls.

    `kinship` is the correlation of two of them. It is positive while the platter is in doubt, as
    a good bowl then promises more, and negative once it is known, as a good bowl leaves less.
    Either way, only the part of a bowl's luck that the later ones do not share is worth choosing.
    """
    gain, later = 0.0, 1
    while later < bowls:
        earlier = bowls - later - 1
        shared = kinship / (1 + earlier * kinship)
        spread = sqrt((1 - kinship) * (1 - shared))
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
        self.tally = Tally(self.briefing, self.prior)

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
            heat=heat,
        )
        return TAKE if take else PASS

    def appraise(self, view: FruitView, moves: Sequence[str]) -> Appraisal:
        """The points of this round's bowl. Neither move changes anything in the other round."""
        worth, platter = {TAKE: float(view.value)}, self.tally.platter()
        if not view.must_take:
            worth[PASS] = self.worth_of_waiting(view, platter)
        # The order is reversed in the second round, so seat N then has N + 1 bowls to choose from.
        ahead = structs.replace(view, round=1, passes_left=self.briefing.seat + 1)
        besides = view.score if view.round else self.worth_of_waiting(ahead, platter)
        return Appraisal({move: worth[move] for move in moves}, "points", "expected", besides)

    def worth_of_waiting(self, view: FruitView, platter: Guess) -> float:
        likes, size = self.briefing.preferences, self.briefing.bowl_size
        shares, doubt = self.tally.rest(platter, view.round)
        mean, variance = mean_of(shares, likes), variance_of(shares, likes)
        if view.passes_left == 1 or variance < 1e-9:
            return round(size * mean, 6)
        # The unseen bowls differ among themselves, and their common mean is in doubt as well.
        pieces = self.tally.unseen(view.round)
        doubt = min(doubt, variance / 2)
        apart = squared_clusters(size) * (variance - doubt) * pieces / (pieces - 1)
        together = size * size * doubt - apart * size / pieces
        sd, kinship = sqrt(apart + together), together / (apart + together)
        gain = gain_of_choosing(view.passes_left, self._excess(shares, likes), kinship)
        best = max(like for like, share in zip(likes, shares, strict=True) if share)
        # Rounded, so that the last digits of a machine's exp() cannot settle a tie.
        return round(min(size * mean + self.patience * gain * sd, size * best), 6)

    def _excess(self, shares: Sequence[float], likes: Counts) -> Excess:
        size = self.briefing.bowl_size
        mean, sd = mean_of(shares, likes), sqrt(variance_of(shares, likes))
        worths = [(like - mean) / sd for like in likes]
        if size == 1:
            return partial(piece_excess, shares, worths)
        clusters = size * size / squared_clusters(size)
        skew = mean_of(shares, [worth**3 for worth in worths]) / sqrt(clusters)
        return partial(bell_excess, max(-2.0, min(skew, 2.0)))
