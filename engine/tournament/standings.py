"""Works out the standings from a tally: means, their intervals, and differences between bots.

These structs are what `play tournament --json` prints. A field named `ci95` is half the width of
a 95% confidence interval, or None if there is none.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct

from playhall.engine.contract.registry import load_game
from playhall.engine.support.text import clean
from playhall.engine.tournament.intervals import MIN_DEALS, Verdict, deviation, half_width
from playhall.engine.tournament.schedule import ScheduledTable
from playhall.engine.tournament.tally import TableSums, Tally


class Standing(Struct, frozen=True):
    """One bot's results at one table. `best_game` and `worst_game` are games' numbers."""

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
    """The games of the complete deals, counted as `--games` counts them."""
    deals: int
    planned_deals: int
    rows: list[Standing]
    """The bots in the order in which they were entered, not by rank."""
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
    """How many faults of each kind a bot had, and its first one."""

    bot: str
    kinds: dict[str, int]
    first_game: int
    first_step: int
    first_message: str


class Standings(Struct, frozen=True):
    """The results of a whole tournament, or of as much as has been played."""

    game: str
    title: str
    seed: int
    lower_is_better: bool
    complete: bool
    played: int
    planned: int
    tables: list[TableStandings]
    overall: list[Overall]
    """Each bot's results over all tables. It is empty if there is only one table."""
    overall_differences: list[Difference]
    """The differences between the bots that sat at every table."""
    faults: list[BotFaults]


def standings_of(tally: Tally) -> Standings:
    schedule = tally.schedule
    lower_is_better = load_game(schedule.game).lower_is_better
    tables = [
        _table_standings(table, sums, lower_is_better)
        for table, sums in zip(schedule.tables, tally.tables, strict=True)
    ]
    overall = _overall(tables) if len(tables) > 1 else []
    faults = [
        BotFaults(
            bot=clean(schedule.members[member].name),
            kinds=dict(sorted(sums.kinds.items())),
            first_game=sums.game,
            first_step=sums.first.step,
            first_message=sums.first.message,
        )
        for member, sums in sorted(tally.faults.items())
    ]
    return Standings(
        game=schedule.game,
        title=clean(schedule.title),
        seed=schedule.seed,
        lower_is_better=lower_is_better,
        complete=tally.played == schedule.total,
        played=tally.played,
        planned=schedule.total,
        tables=tables,
        overall=overall,
        overall_differences=_overall_differences(overall, tables, tally, lower_is_better),
        faults=faults,
    )


def ranking(rows: Sequence[Standing | Overall], lower_is_better: bool) -> list[list[int]]:
    """For each role, the indexes of its rows in `rows`, best first."""
    sign = 1 if lower_is_better else -1
    order = sorted(range(len(rows)), key=lambda index: sign * (rows[index].mean or 0))
    roles = dict.fromkeys(row.role for row in rows)
    return [[index for index in order if rows[index].role == role] for role in roles]


def _table_standings(
    table: ScheduledTable, sums: TableSums, lower_is_better: bool
) -> TableStandings:
    rows = [_standing(table, sums, row, lower_is_better) for row in range(len(table.rows))]
    differences = []
    if sums.deals:
        for one, other in _pairs_to_compare(rows, lower_is_better):
            mean, ci95 = _paired_difference(sums, one, other)
            differences.append(_judge(rows[one].bot, rows[other].bot, sums.deals, mean, ci95))
    return TableStandings(
        label=clean(table.label),
        options=table.options,
        games=sums.deals * table.counted_games,
        deals=sums.deals,
        planned_deals=table.deals,
        rows=rows,
        differences=differences,
    )


def _standing(table: ScheduledTable, sums: TableSums, row: int, lower_is_better: bool) -> Standing:
    own = sums.rows[row]
    score_count = sums.deals * sums.seats[row]
    highest_game = -own.highest[1] if own.highest else None
    lowest_game = own.lowest[1] if own.lowest else None
    return Standing(
        bot=clean(table.rows[row].bot),
        role=clean(table.rows[row].role),
        games=sums.deals * sums.games[row],
        mean=own.total / score_count if sums.deals else None,
        sd=deviation(score_count, own.total, own.squares),
        ci95=half_width(sums.deals, own.total, sums.products[row][row], sums.seats[row]),
        faults=own.faults,
        ms_per_move=own.microseconds / own.moves / 1000 if own.moves else None,
        best_game=lowest_game if lower_is_better else highest_game,
        worst_game=highest_game if lower_is_better else lowest_game,
    )


def _pairs_to_compare(
    rows: Sequence[Standing | Overall], lower_is_better: bool
) -> Iterator[tuple[int, int]]:
    """Pair each row with the leader of its role, and with the row above it, as indexes."""
    for leader, *rest in ranking(rows, lower_is_better):
        yield from ((leader, other) for other in rest)
        yield from pairwise(rest)


def _paired_difference(sums: TableSums, one: int, other: int) -> tuple[float, float | None]:
    """The mean of one row's lead over another on the same deal, and half its 95% interval.

    A deal's lead is a difference of two means. Scaled by both rows' numbers of seats it is a
    whole number, so the sums stay exact.
    """
    seats = sums.seats[one]
    others_seats = sums.seats[other]
    scale = seats * others_seats
    products = sums.products
    total = sums.rows[one].total * others_seats - sums.rows[other].total * seats
    squares = (
        products[one][one] * others_seats**2
        - 2 * products[max(one, other)][min(one, other)] * scale
        + products[other][other] * seats**2
    )
    return total / (sums.deals * scale), half_width(sums.deals, total, squares, scale)


def _judge(bot: str, other: str, deals: int, mean: float, ci95: float | None) -> Difference:
    """A difference with its verdict."""
    if deals < MIN_DEALS:
        return Difference(bot, other, abs(mean), None, "too few deals")
    if not ci95:
        return Difference(bot, other, abs(mean), None, "constant")
    verdict: Verdict = "established" if abs(mean) > ci95 else "not established"
    return Difference(bot, other, abs(mean), ci95, verdict)


def _average(estimates: Sequence[tuple[float | None, float | None]]) -> tuple[float, float]:
    """The average of one (mean, ci95) from each table, as a (mean, ci95).

    Each table has its own deals, so their errors are independent.
    """
    means = [mean or 0 for mean, _ in estimates]
    intervals = [ci95 or 0 for _, ci95 in estimates]
    return math.fsum(means) / len(estimates), math.hypot(*intervals) / len(estimates)


def _overall(tables: Sequence[TableStandings]) -> list[Overall]:
    # For each bot and role: its standing at each table, with that table's number of deals.
    results_of: dict[tuple[str, str], list[tuple[Standing, int]]] = {}
    for table in tables:
        if table.deals:
            for row in table.rows:
                results_of.setdefault((row.bot, row.role), []).append((row, table.deals))
    overall = []
    for (bot, role), results in results_of.items():
        mean, ci95 = _average([(row.mean, row.ci95) for row, _ in results])
        has_interval = ci95 > 0 and all(deals >= MIN_DEALS for _, deals in results)
        faults = sum(row.faults for row, _ in results)
        overall.append(
            Overall(bot, role, len(results), mean, ci95 if has_interval else None, faults)
        )
    return overall


def _overall_differences(
    overall: Sequence[Overall],
    tables: Sequence[TableStandings],
    tally: Tally,
    lower_is_better: bool,
) -> list[Difference]:
    rows = [row for row in overall if row.tables == len(tables)]
    row_indexes = [{row.bot: index for index, row in enumerate(table.rows)} for table in tables]
    fewest_deals = min(table.deals for table in tables)
    differences = []
    for one, other in _pairs_to_compare(rows, lower_is_better):
        bot = rows[one].bot
        other_bot = rows[other].bot
        leads = [
            _paired_difference(sums, row_of[bot], row_of[other_bot])
            for sums, row_of in zip(tally.tables, row_indexes, strict=True)
        ]
        mean, ci95 = _average(leads)
        differences.append(_judge(bot, other_bot, fewest_deals, mean, ci95))
    return differences
