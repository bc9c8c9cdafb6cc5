"""What each seat scores at a tournament's first table, whoever sits in it."""

from collections import Counter

from playhall.engine.tournament.intervals import half_width
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import Schedule


class SeatTally:
    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._totals: list[Counter[int]] = [Counter() for _ in schedule.tables[0].roles]
        """By seat and then by deal, since the games of one deal are not independent."""

    def add(self, played: PlayedGame) -> None:
        table, deal, _ = self._schedule.locate(played.game)
        if table == 0:
            for totals, score in zip(self._totals, played.scores, strict=True):
                totals[deal] += score

    def by_seat(self) -> dict[str, tuple[float, float]]:
        """Each seat's mean, and half its 95% interval."""
        games, seats = self._schedule.tables[0].games_a_deal, {}
        for seat, totals in enumerate(self._totals):
            deals, total = len(totals), totals.total()
            squares = sum(score * score for score in totals.values())
            margin = half_width(deals, total, squares, games) or 0
            seats[f"seat {seat}"] = total / (max(1, deals) * games), margin
        return seats
