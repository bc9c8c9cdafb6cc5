"""What a tally shows: means, intervals over deals, and paired differences. This is `--json`."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal

from msgspec import Struct

from playhall.engine.contract.registry import load_game
from playhall.engine.support.text import clean
from playhall.engine.tournament.intervals import MIN_DEALS, deviation, half_width
from playhall.engine.tournament.schedule import ScheduledTable
from playhall.engine.tournament.tally import TableSums, Tally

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
    overall_differences: list[Difference]
    """Between bots that sat at every table."""
    faults: list[BotFaults]


def standings_of(tally: Tally) -> Standings:
    schedule = tally.schedule
    lower = load_game(schedule.game).lower_is_better
    tables = [_table(*pair, lower) for pair in zip(schedule.tables, tally.tables, strict=True)]
    overall = _overall(tables) if len(tables) > 1 else []
    faults = [
        BotFaults(
            clean(schedule.members[member].name),
            dict(sorted(sums.kinds.items())),
            sums.game,
            sums.first.step,
            sums.first.message,
        )
        for member, sums in sorted(tally.faults.items())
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
        overall,
        _overall_differences(overall, tables, tally, lower),
        faults,
    )


def ranking(rows: Sequence[Standing | Overall], lower_is_better: bool) -> list[list[int]]:
    """For each role, the places of its rows in `rows`, best first."""
    sign = 1 if lower_is_better else -1
    order = sorted(range(len(rows)), key=lambda at: sign * (rows[at].mean or 0))
    roles = dict.fromkeys(row.role for row in rows)
    return [[at for at in order if rows[at].role == role] for role in roles]


def _table(heat: ScheduledTable, sums: TableSums, lower: bool) -> TableStandings:
    seats, games = sums.seats, sums.games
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
    for one, other in _pairs(rows, lower) if deals else ():
        mean, ci95 = _paired(sums, one, other)
        differences.append(_difference(rows[one].bot, rows[other].bot, deals, mean, ci95))
    label = clean(heat.label)
    return TableStandings(
        label, heat.options, deals * heat.unit, deals, heat.deals, rows, differences
    )


def _pairs(rows: Sequence[Standing | Overall], lower: bool) -> Iterator[tuple[int, int]]:
    """Each bot against the leader of its role, and against the one above it."""
    for leader, *rest in ranking(rows, lower):
        yield from ((leader, other) for other in rest)
        yield from pairwise(rest)


def _paired(sums: TableSums, one: int, other: int) -> tuple[float, float | None]:
    """Each deal gives one difference of means, kept whole by scaling with both seat counts."""
    seats, others_seats = sums.seats[one], sums.seats[other]
    products, scale = sums.products, seats * others_seats
    total = sums.rows[one].total * others_seats - sums.rows[other].total * seats
    squares = (
        products[one][one] * others_seats**2
        - 2 * products[max(one, other)][min(one, other)] * scale
        + products[other][other] * seats**2
    )
    return total / (sums.deals * scale), half_width(sums.deals, total, squares, scale)


def _difference(bot: str, other: str, deals: int, mean: float, ci95: float | None) -> Difference:
    if deals < MIN_DEALS:
        return Difference(bot, other, abs(mean), None, "too few deals")
    if not ci95:
        return Difference(bot, other, abs(mean), None, "constant")
    verdict: Verdict = "established" if abs(mean) > ci95 else "not established"
    return Difference(bot, other, abs(mean), ci95, verdict)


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


def _overall_differences(
    overall: Sequence[Overall], tables: Sequence[TableStandings], tally: Tally, lower: bool
) -> list[Difference]:
    rows = [row for row in overall if row.tables == len(tables)]
    places = [{row.bot: at for at, row in enumerate(table.rows)} for table in tables]
    deals, differences = min(table.deals for table in tables), []
    for one, other in ((rows[a].bot, rows[b].bot) for a, b in _pairs(rows, lower)):
        gaps = [
            _paired(sums, at[one], at[other]) for sums, at in zip(tally.tables, places, strict=True)
        ]
        mean = math.fsum(mean for mean, _ in gaps) / len(gaps)
        ci95 = math.hypot(*(ci95 or 0 for _, ci95 in gaps)) / len(gaps)
        differences.append(_difference(one, other, deals, mean, ci95))
    return differences
