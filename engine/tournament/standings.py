"""What a tally shows: means, intervals over deals, and paired differences. This is `--json`."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from msgspec import Struct

from playhall.engine.registry import load_game
from playhall.engine.text import clean
from playhall.engine.tournament.intervals import MIN_DEALS, deviation, half_width
from playhall.engine.tournament.schedule import Heat
from playhall.engine.tournament.tally import HeatSums, Tally

Verdict = Literal["established", "not established", "constant", "too few deals"]


class Standing(Struct, frozen=True):
    bot: str
    role: str
    games: int
    mean: float | None
    sd: float | None
    ci95: float | None
    faults: int
    ms_per_move: float | None
    best_game: int | None
    worst_game: int | None


class Difference(Struct, frozen=True):
    """By how much `bot` did better than `other` on the same deals. It is never negative."""

    bot: str
    other: str
    mean: float
    ci95: float | None
    verdict: Verdict


class TableStandings(Struct, frozen=True):
    label: str
    options: dict[str, Any]
    games: int
    """As `--games` counts them, in whole deals."""
    deals: int
    planned_deals: int
    rows: list[Standing]
    """In the order of entry."""
    differences: list[Difference]


class Overall(Struct, frozen=True):
    """The mean of a bot's means at the tables where it sat."""

    bot: str
    role: str
    tables: int
    mean: float
    ci95: float | None
    faults: int


class BotFaults(Struct, frozen=True):
    bot: str
    kinds: dict[str, int]
    first_game: int
    first_step: int
    first_message: str


class Standings(Struct, frozen=True):
    game: str
    title: str
    seed: int
    lower_is_better: bool
    complete: bool
    played: int
    planned: int
    tables: list[TableStandings]
    overall: list[Overall]
    """Empty if there is one table."""
    faults: list[BotFaults]


def standings_of(tally: Tally) -> Standings:
    schedule = tally.schedule
    lower = load_game(schedule.game).lower_is_better
    tables = [_table(*pair, lower) for pair in zip(schedule.heats, tally.heats, strict=True)]
    faults = [
        BotFaults(
            clean(schedule.members[member].name),
            dict(sorted(trouble.kinds.items())),
            trouble.game,
            trouble.first.step,
            trouble.first.message,
        )
        for member, trouble in sorted(tally.troubles.items())
    ]
    return Standings(
        schedule.game,
        clean(schedule.title),
        schedule.seed,
        lower,
        tally.played == schedule.total,
        tally.played,
        schedule.total,
        tables,
        _overall(tables) if len(tables) > 1 else [],
        faults,
    )


def ranking(rows: Sequence[Standing | Overall], lower_is_better: bool) -> list[list[int]]:
    """For each role, the places of its rows in `rows`, best first."""
    sign = 1 if lower_is_better else -1
    order = sorted(range(len(rows)), key=lambda at: sign * (rows[at].mean or 0))
    roles = dict.fromkeys(row.role for row in rows)
    return [[at for at in order if rows[at].role == role] for role in roles]


def _table(heat: Heat, sums: HeatSums, lower: bool) -> TableStandings:
    seats: Counter[int] = Counter()
    games: Counter[int] = Counter()
    for line_up in heat.line_ups:
        for row, count in Counter(line_up.rows).items():
            seats[row] += count * line_up.turns
            games[row] += line_up.turns
    rows, deals = [], sums.deals
    for at, (entered, own) in enumerate(zip(heat.rows, sums.rows, strict=True)):
        high = -own.highest[1] if own.highest else None
        low = own.lowest[1] if own.lowest else None
        rows.append(
            Standing(
                clean(entered.bot),
                clean(entered.role),
                deals * games[at],
                own.total / (deals * seats[at]) if deals else None,
                deviation(deals * seats[at], own.total, own.squares),
                half_width(deals, own.total, sums.products[at][at], seats[at]),
                own.faults,
                own.microseconds / own.moves / 1000 if own.moves else None,
                low if lower else high,
                high if lower else low,
            )
        )
    differences = []
    for order in ranking(rows, lower) if deals else ():
        # Each bot against the leader, and against the one above it.
        pairs = [(order[0], other) for other in order[1:]]
        for one, other in [*pairs, *pairwise(order[1:])]:
            mean, ci95 = _paired(sums, one, other, seats[one], seats[other])
            verdict = _verdict(deals, mean, ci95)
            differences.append(Difference(rows[one].bot, rows[other].bot, mean, ci95, verdict))
    label = clean(heat.label)
    return TableStandings(
        label, heat.options, deals * heat.unit, deals, heat.deals, rows, differences
    )


def _paired(
    sums: HeatSums, one: int, other: int, seats: int, others_seats: int
) -> tuple[float, float | None]:
    """Each deal gives one difference of means, kept whole by scaling with both seat counts."""
    products, scale = sums.products, seats * others_seats
    total = sums.rows[one].total * others_seats - sums.rows[other].total * seats
    squares = (
        products[one][one] * others_seats**2
        - 2 * products[max(one, other)][min(one, other)] * scale
        + products[other][other] * seats**2
    )
    return abs(total) / (sums.deals * scale), half_width(sums.deals, total, squares, scale)


def _verdict(deals: int, mean: float, ci95: float | None) -> Verdict:
    if deals < MIN_DEALS:
        return "too few deals"
    if ci95 is None:
        return "constant"
    return "established" if mean > ci95 else "not established"


def _overall(tables: Sequence[TableStandings]) -> list[Overall]:
    sittings: dict[tuple[str, str], list[tuple[Standing, int]]] = {}
    for table in tables:
        for row in table.rows if table.deals else ():
            sittings.setdefault((row.bot, row.role), []).append((row, table.deals))
    overall = []
    for (bot, role), sat in sittings.items():
        mean = math.fsum(row.mean or 0 for row, _ in sat) / len(sat)
        # Tables have their own deals, so their errors are independent.
        ci95 = math.hypot(*(row.ci95 or 0 for row, _ in sat)) / len(sat)
        known = ci95 and all(deals >= MIN_DEALS for _, deals in sat)
        faults = sum(row.faults for row, _ in sat)
        overall.append(Overall(bot, role, len(sat), mean, ci95 if known else None, faults))
    return overall
