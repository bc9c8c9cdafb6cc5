"""The facts about a tournament that a lesson's formulas can quote: scores by bot and by seat."""

from collections import Counter

from playhall.engine.support.errors import BadInput
from playhall.engine.tournament.intervals import half_width
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import Schedule
from playhall.engine.tournament.standings import Standings
from playhall.viz.lesson.formulas import Facts


def tournament_facts(standings: Standings, labels: list[str]) -> Facts:
    """Each row's mean and margin, under its label or else under a name made here.

    A row with no games yet gets a made-up mean, so that formulas can be checked before play.
    """
    rows = [row for table in standings.tables for row in table.rows]
    if labels and (len(set(labels)) != len(labels) or len(labels) != len(rows)):
        raise BadInput(f"labels must name each of the chart's {len(rows)} bars, all differently.")
    means = {}
    margins = {}
    for index, (name, row) in enumerate(zip(labels or _row_names(standings), rows, strict=True)):
        means[name] = index + 1.5 if row.mean is None else row.mean
        margins[name] = row.ci95 or 0
    ranked = sorted(means, key=means.__getitem__, reverse=not standings.lower_is_better)
    return {
        "mean": means,
        "margin": margins,
        "best": ranked[0],
        "worst": ranked[-1],
        "games": standings.planned,
    }


def _row_names(standings: Standings) -> list[str]:
    """Name each row by what tells it from the others: its bot, its table, or both."""
    rows = [(row.bot, table.label) for table in standings.tables for row in table.rows]
    if len(standings.tables) == 1:
        return [bot for bot, _ in rows]
    if len({bot for bot, _ in rows}) == 1:
        return [label for _, label in rows]
    return [f"{bot}, {label}" for bot, label in rows]


class SeatTally:
    """Sums what each seat scores at a tournament's first table, whoever sits in it."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._totals: list[Counter[int]] = [Counter() for _ in schedule.tables[0].roles]
        """Total scores by seat and then by deal, since a deal's games are not independent."""

    def add(self, played: PlayedGame) -> None:
        table_index, deal, _ = self._schedule.locate(played.game)
        if table_index == 0:
            for totals, score in zip(self._totals, played.scores, strict=True):
                totals[deal] += score

    def by_seat(self) -> dict[str, tuple[float, float]]:
        """Each seat's mean, and half its 95% interval."""
        games_a_deal = self._schedule.tables[0].games_a_deal
        seats = {}
        for seat, totals in enumerate(self._totals):
            deals = len(totals)
            total = totals.total()
            squares = sum(score * score for score in totals.values())
            mean = total / (max(1, deals) * games_a_deal)
            margin = half_width(deals, total, squares, games_a_deal) or 0
            seats[f"seat {seat}"] = (mean, margin)
        return seats
