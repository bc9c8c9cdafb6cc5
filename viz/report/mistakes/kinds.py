"""Adds up a bot's mistakes by kind, each with its cost a game and an interval."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from playhall.engine.support.student import t_95
from playhall.engine.tournament.intervals import MIN_DEALS
from playhall.viz.report.mistakes.finding import JudgedSeat, Slip


class Example(Struct, frozen=True):
    judged: JudgedSeat
    slip: Slip


class Kind(Struct, frozen=True):
    words: str
    unit: str | None
    """None if the coach cannot price these moves."""
    count: int
    """How many were found."""
    times: float
    """This and the rest are for one game, and allow for the decisions that were not judged."""
    cost: float | None
    ci95: float | None
    """Half the width of the cost's interval. None with too few deals."""
    severity: float
    worst: Example


def kinds_in(sample: Sequence[JudgedSeat]) -> list[Kind]:
    """The costliest first. Costs in different units are compared by their severity."""
    groups: dict[tuple[str, str | None], list[Example]] = defaultdict(list)
    for judged in sample:
        for slip in judged.slips:
            groups[slip.kind, slip.judgement.unit].append(Example(judged, slip))
    deals = Counter(judged.seed for judged in sample)
    kinds = [_kind(words, unit, examples, deals) for (words, unit), examples in groups.items()]
    has_one_unit = len({kind.unit for kind in kinds if kind.unit}) == 1

    def rank(kind: Kind) -> tuple[float, float, str]:
        return -((kind.cost or 0) if has_one_unit else kind.severity), -kind.times, kind.words

    return sorted(kinds, key=rank)


def _kind(words: str, unit: str | None, examples: Sequence[Example], deals: Counter[int]) -> Kind:
    """`deals` is the number of games on each deal."""
    games = deals.total()
    costs = dict.fromkeys(deals, 0.0)
    for each in examples:
        costs[each.judged.seed] += each.slip.weight * (each.slip.judgement.cost or 0)
    cost = math.fsum(costs.values()) / games
    ci95 = None
    if unit and len(deals) >= MIN_DEALS:
        squares = math.fsum((costs[seed] - cost * deals[seed]) ** 2 for seed in deals)
        freedom = len(deals) - 1
        ci95 = t_95(freedom) * math.sqrt(squares * len(deals) / freedom) / games
    severity = math.fsum(each.slip.weight * each.slip.judgement.severity for each in examples)
    return Kind(
        words=words,
        unit=unit,
        count=len(examples),
        times=math.fsum(each.slip.weight for each in examples) / games,
        cost=cost if unit else None,
        ci95=ci95,
        severity=severity / games,
        worst=max(examples, key=lambda each: each.slip.judgement.cost or 0),
    )
