"""Works out 95% confidence intervals from exact sums, so the order of the games cannot matter.

One bot's mean gets Student's interval. Leads of one bot over another are judged more strictly,
all together. Between equal bots, each deal's lead was as likely to have had the other sign. So
the sum of the leads, divided by the root of the sum of their squares, is seldom large, however
skewed the scores or few the deals. That ratio is a lead's *strength*.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from statistics import NormalDist
from typing import Literal

from msgspec import Struct

from playhall.engine.support.student import t_95

Verdict = Literal["established", "not established", "constant", "too few deals"]
"""Whether a lead is more than chance. `constant` is a tie on every deal, or an established lead
that was the same on every deal."""

MIN_DEALS = 5
"""With fewer deals than this, no interval is given."""
_RISK = 0.05
"""The greatest share of runs among equal bots that may make any claim."""
_NORMAL = NormalDist()
_FOUR_IN_FIVE = _NORMAL.inv_cdf(0.8)
_SIGNS_TAIL = 3.18
"""A sum with random signs is at most this many times as likely as a normal one to pass any mark
(Bentkus and Dzindzalieva, 2015)."""
_MIXTURE_DEALS = 16
"""Makes the bar for repeated looks lowest between about 50 and 1,000 deals."""


def deviation(count: int, total: int, squares: int) -> float | None:
    """The sample deviation of `count` whole numbers, from their sum and sum of squares."""
    if count < 2:
        return None
    return math.sqrt(max(0, count * squares - total * total) / (count * (count - 1)))


def half_width(deals: int, total: int, squares: int, scale: int) -> float | None:
    """Half the width of the 95% interval of a mean over deals.

    Each deal gives one whole number, which stands for that number divided by `scale`. `total` and
    `squares` are their sum and sum of squares. Returns None if they are too few, or all equal.
    """
    spread = deviation(deals, total, squares)
    if deals < MIN_DEALS or not spread:
        return None
    return t_95(deals - 1) * spread / math.sqrt(deals) / scale


class Leads(Struct, frozen=True):
    """The exact sums of one bot's leads over another, with a lead for each deal.

    Each lead is a whole number, which stands for that number divided by `scale`.
    """

    deals: int
    total: int
    squares: int
    scale: int = 1
    least_variance: float = 0.0
    """The least that the variance of one deal's lead may be taken to be, if more is known."""

    @classmethod
    def of(cls, leads: Iterable[float | Fraction]) -> "Leads":
        exact = [Fraction(lead) for lead in leads]
        scale = math.lcm(*(lead.denominator for lead in exact))
        whole = [int(lead * scale) for lead in exact]
        return cls(len(whole), sum(whole), sum(lead * lead for lead in whole), scale)


class Judgement(Struct, frozen=True):
    """What one bot's leads over another show."""

    mean: float
    """The mean lead. It is negative if the other bot scored more."""
    ci95: float | None
    """Half the width of its interval. None if the verdict is `constant` or `too few deals`."""
    verdict: Verdict
    deals: int
    strength: float
    """From 0 up to the root of `deals`. The lead is established if this is over the bar."""

    @property
    def is_claim(self) -> bool:
        """Whether it says that one bot is better."""
        return self.verdict == "established" or (self.verdict == "constant" and self.mean != 0)

    @property
    def is_tie(self) -> bool:
        return self.verdict == "constant" and self.mean == 0


def judge_together(
    comparisons: Sequence[Leads | Iterable[float | Fraction]], any_time: bool = False
) -> list[Judgement]:
    """Judge several comparisons, so that between equal bots at most 1 call in 20 makes any claim.

    Give each comparison as its leads, one for each deal, or as their `Leads`. Comparisons may
    share deals and bots. Set `any_time` if the results had a say in how many deals were played.
    """
    bar = Bar(len(comparisons), any_time)
    return [
        bar.judge([each if isinstance(each, Leads) else Leads.of(each)]) for each in comparisons
    ]


class Bar:
    """How strong a lead must be to count, when it is one of so many `comparisons`.

    With `any_time` the bar is higher, so that it holds however often the leads are looked at.
    """

    def __init__(self, comparisons: int, any_time: bool = False) -> None:
        self._risk = _RISK / max(1, comparisons)
        self._any_time = any_time
        self._for_one_look = -_NORMAL.inv_cdf(self._risk / 2 / _SIGNS_TAIL)

    def height(self, deals: float) -> float:
        """The strength that a lead over this many deals must pass."""
        if not self._any_time:
            return self._for_one_look
        # Robbins's normal mixture boundary (1970).
        growth = 1 + deals / _MIXTURE_DEALS
        return math.sqrt((1 + _MIXTURE_DEALS / deals) * math.log(growth / self._risk**2))

    def deals_to_establish(self, lead: Judgement) -> float:
        """How many deals would establish a lead in 4 runs of 5, if it is as large as it seems."""
        if not lead.strength:
            return math.inf
        steadiness = min(1.0, lead.strength**2 / lead.deals)  # 1 if every deal gave the same lead
        margin = _FOUR_IN_FIVE * math.sqrt(1 - steadiness)
        deals = float(lead.deals)
        for _ in range(8):  # the bar depends a little on the answer
            deals = (deals + (self.height(deals) + margin) ** 2 / steadiness) / 2
        return deals + 1

    def judge(self, tables: Sequence[Leads]) -> Judgement:
        """Judge the mean of a bot's mean leads at one table or more, each with its own deals."""
        tables = [leads for leads in tables if leads.deals]
        if not tables:
            return Judgement(0.0, None, "too few deals", 0, 0.0)
        deals = sum(leads.deals for leads in tables)
        means = [leads.total / (leads.deals * leads.scale) for leads in tables]
        total = math.fsum(means)
        mean = total / len(tables)
        # Parts of the variance of `total`: from deal to deal, and from table to table.
        within = math.fsum(
            (leads.deals * leads.squares - leads.total**2) / (leads.deals**3 * leads.scale**2)
            for leads in tables
        )
        between = math.fsum(
            leads.deals * (own / leads.deals - total / deals) ** 2
            for leads, own in zip(tables, means, strict=True)
        )
        least = math.fsum(leads.least_variance / leads.deals for leads in tables)
        variance_if_equal = max(within + between + total**2 / deals, least)
        strength = abs(total) / math.sqrt(variance_if_equal) if total else 0.0
        height = self.height(deals)
        if deals >= MIN_DEALS and not within and (not total or strength > height):
            return Judgement(mean, None, "constant", deals, strength)
        if deals <= height**2 or not (within or least):
            return Judgement(mean, None, "too few deals", deals, strength)
        # The interval holds every lead that, taken off each deal, leaves the rest under the bar.
        variance = max((within + between) / (1 - height**2 / deals), least)
        ci95 = height * math.sqrt(variance) / len(tables)
        verdict: Verdict = "established" if strength > height else "not established"
        return Judgement(mean, ci95, verdict, deals, strength)
