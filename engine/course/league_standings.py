"""Ranks a league's bots, with the tournament's statistics. A heat stands where a deal does there.

The games at one table share their opponents and their processes, so only heats are independent.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from playhall.engine.course.assignment import Measure
from playhall.engine.course.league_results import LeagueResults
from playhall.engine.course.records import LeagueRow
from playhall.engine.tournament.comparisons import Order
from playhall.engine.tournament.intervals import Bar, half_width
from playhall.engine.tournament.standings import CrossTable
from playhall.engine.tournament.table_sums import MeasureSums

_DECIMALS = 3  # a large class's cross-table is most of its round's file


def heat_sums(totals: Sequence[Sequence[int]], games: int) -> MeasureSums:
    """`totals` has, for each heat, each row's total over its `games`."""
    rows = range(len(totals[0]))
    sums = MeasureSums([games] * len(rows), [games] * len(rows))
    for heat in totals:
        sums.add_game(rows, heat)
        sums.end_deal()
    return sums


def order_of(sums: MeasureSums, lower_is_better: bool) -> Order:
    """The order of the rows, with rank ranges that hold for all of them at once."""
    count = len(sums.totals)
    rows = [[row] for row in range(count)]
    return Order([""] * count, rows, [sums], lower_is_better, _bar(count))


def fewest_heats(bots: int) -> int:
    """With fewer than this, even a lead in every heat could be luck."""
    return math.floor(_bar(bots).height(1) ** 2) + 1


def _bar(bots: int) -> Bar:
    return Bar(math.comb(bots, 2))


def ranked_rows(results: LeagueResults, measure: Measure) -> dict[int, LeagueRow]:
    """By row, best first. Bots with equal means are in the order of their aliases."""
    league = results.league
    values = results.wins if measure == "wins" else results.scores
    sums = heat_sums(values.sum(axis=1).tolist(), league.games)
    order = order_of(sums, measure == "score" and results.lower_is_better)
    games = league.heats * league.games
    aliases = league.aliases
    return {
        row: LeagueRow(
            alias=aliases[row],
            rank=order.rank(row),
            mean=sums.totals[row] / games,
            ci95=half_width(league.heats, sums.totals[row], sums.products[row][row], league.games),
            wins=int(results.wins[:, :, row].sum()) / games,
            games=games,
            faults=int(results.faults[:, :, row].sum()),
        )
        for row in order.by_role[0]
    }


def cross_table(results: LeagueResults, measure: Measure, rows: list[int]) -> CrossTable:
    """Over the games that compare a with b: a's mean score, and the share that it did better in.

    A tie counts as half. The table is in the order of `rows`.
    """
    merits = results.wins if measure == "wins" else results.merits
    shape = len(rows), len(rows)
    games, scores, lead = (np.zeros(shape, np.int64) for _ in range(3))
    for heat in range(results.league.heats):
        compared = results.compared(heat)
        games += compared * results.league.games
        scores += compared * results.scores[heat].sum(axis=0)[:, None]
        for game in merits[heat]:
            lead += compared * np.sign(game[:, None] - game)

    def means(totals: NDArray[np.int64], counts: NDArray[np.int64]) -> list[list[float | None]]:
        cells = np.ix_(rows, rows)
        return [
            [round(total / n, _DECIMALS) if n else None for total, n in zip(*line, strict=True)]
            for line in zip(totals[cells].tolist(), counts[cells].tolist(), strict=True)
        ]

    return CrossTable(means(scores, games), means(games + lead, 2 * games))
