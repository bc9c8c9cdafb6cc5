"""Running sums of a tournament's games. It keeps one byte a game, and no game."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

from playhall.engine.match.records import Fault
from playhall.engine.support.text import clean
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import FIELD, Schedule, ScheduledTable

Extreme: TypeAlias = tuple[int, int]
"""A score, and its game."""


class RowSums(Struct):
    total: int = 0
    squares: int = 0
    """Of the seat-games' scores."""
    moves: int = 0
    microseconds: int = 0
    faults: int = 0
    lowest: Extreme | None = None
    highest: Extreme | None = None
    """With its game negated, so that a tie goes to the earlier game."""


class FaultSums(Struct):
    """One bot's faults, and the first of them."""

    kinds: Counter[str]
    game: int
    first: Fault


class TableSums:
    """Scores count once their deal is whole: part of a deal favours whoever had the good seats."""

    def __init__(self, heat: ScheduledTable) -> None:
        self.deals = 0
        self.rows = [RowSums() for _ in heat.rows]
        self.products = [[0] * (row + 1) for row in range(len(heat.rows))]
        """Over deals, the sum of one row's total times that of each row up to it."""
        self.open: dict[int, list[tuple[PlayedGame, tuple[int, ...]]]] = {}
        self.seats: Counter[int] = Counter()
        self.games: Counter[int] = Counter()
        """Both by row, in one deal."""
        for line_up in heat.line_ups:
            for row, count in Counter(line_up.rows).items():
                self.seats[row] += count * line_up.turns
                self.games[row] += line_up.turns

    def close(self, deal: int) -> None:
        totals = [0] * len(self.rows)
        for played, rows in self.open.pop(deal):
            for row, score in zip(rows, played.scores, strict=True):
                if row != FIELD:
                    sums = self.rows[row]
                    totals[row] += score
                    sums.squares += score * score
                    if sums.lowest is None or (score, played.game) < sums.lowest:
                        sums.lowest = score, played.game
                    if sums.highest is None or (score, -played.game) > sums.highest:
                        sums.highest = score, -played.game
        self.deals += 1
        for total, sums, products in zip(totals, self.rows, self.products, strict=True):
            sums.total += total
            for other in range(len(products)):
                products[other] += total * totals[other]


class Tally:
    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self.played = 0
        self.tables = [TableSums(heat) for heat in schedule.tables]
        self.faults: dict[int, FaultSums] = {}
        """By member."""
        self._done = bytearray(schedule.total + 1)

    def fits(self, played: PlayedGame) -> bool:
        """Whether a result that was read from a file can be one of this schedule's."""
        if not 1 <= played.game <= self.schedule.total:
            return False
        heat = self.schedule.tables[self.schedule.locate(played.game)[0]]
        return (
            len(played.scores) == len(heat.roles)
            and all(abs(score) < 2**63 for score in played.scores)
            and all(0 <= row < len(heat.rows) for row, _, _ in played.work)
            and all(0 <= fault.seat < len(heat.roles) for fault in played.faults)
        )

    def add(self, played: PlayedGame) -> None:
        if self._done[played.game]:
            return
        self._done[played.game] = 1
        self.played += 1
        index, deal, place = self.schedule.locate(played.game)
        heat, sums = self.schedule.tables[index], self.tables[index]
        seating = heat.seating(place)
        for row, moves, microseconds in played.work:
            sums.rows[row].moves += moves
            sums.rows[row].microseconds += microseconds
        for fault in played.faults:
            if (row := seating.rows[fault.seat]) != FIELD:
                sums.rows[row].faults += 1
            self._blame(seating.members[fault.seat], played.game, fault)
        games = sums.open.setdefault(deal, [])
        games.append((PlayedGame(played.game, played.scores, ()), seating.rows))
        if len(games) == heat.games_a_deal:
            sums.close(deal)

    def _blame(self, member: int, game: int, fault: Fault) -> None:
        fault = Fault(fault.seat, fault.step, fault.kind, clean(fault.message))
        sums = self.faults.setdefault(member, FaultSums(Counter(), game, fault))
        sums.kinds[fault.kind] += 1
        if game < sums.game:
            sums.game, sums.first = game, fault

    def left(self) -> Iterator[range]:
        """The games not yet played, in runs."""
        end = 1
        while (start := self._done.find(0, end)) > 0:
            end = found if (found := self._done.find(1, start)) > 0 else len(self._done)
            yield range(start, end)
