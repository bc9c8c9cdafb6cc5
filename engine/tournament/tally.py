"""Keeps running sums of a tournament's results. Memory grows by only one byte for each game."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

from playhall.engine.match.records import Fault
from playhall.engine.support.text import clean
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import FIELD, Schedule, ScheduledTable

ScoreAndGame: TypeAlias = tuple[int, int]
"""A score, and the number of the game in which it was made."""


class RowSums(Struct):
    """The sums for one row of the standings."""

    total: int = 0
    """The sum of the row's scores. It gets one score for each of its seats in each game."""
    squares: int = 0
    """The sum of the squares of those scores."""
    moves: int = 0
    microseconds: int = 0
    faults: int = 0
    lowest: ScoreAndGame | None = None
    highest: ScoreAndGame | None = None
    """The game's number is negated here, so that a tie goes to the earlier game."""


class FaultSums(Struct):
    """One bot's faults, and the first of them."""

    kinds: Counter[str]
    game: int
    """The number of the game that had the first fault."""
    first: Fault


class TableSums:
    """The sums for one table.

    Scores count only when every game of their deal has been played, since part of a deal favours
    whoever had the good seats.
    """

    def __init__(self, table: ScheduledTable) -> None:
        self.deals = 0
        """How many deals are complete."""
        self.rows = [RowSums() for _ in table.rows]
        self.products = [[0] * (row + 1) for row in range(len(table.rows))]
        """`products[a][b]`, for b <= a, sums over deals row a's total times row b's total."""
        self.partial_deals: dict[int, list[tuple[PlayedGame, tuple[int, ...]]]] = {}
        """For each deal that is not complete: its games so far, each with its seats' rows."""
        self.seats: Counter[int] = Counter()
        """By row, how many scores it gets in one deal."""
        self.games: Counter[int] = Counter()
        """By row, how many games it plays in one deal."""
        for line_up in table.line_ups:
            for row, count in Counter(line_up.rows).items():
                self.seats[row] += count * table.games_of(line_up)
                self.games[row] += table.games_of(line_up)

    def count_deal(self, deal: int) -> None:
        """Add the scores of a deal whose games have all been played."""
        totals = [0] * len(self.rows)
        for played, rows in self.partial_deals.pop(deal):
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
    """Which of a schedule's games have been played, and the sums of their results."""

    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self.played = 0
        self.tables = [TableSums(table) for table in schedule.tables]
        self.faults: dict[int, FaultSums] = {}
        """The faults of each member that has any."""
        self._is_played = bytearray(schedule.total + 1)

    def fits(self, played: PlayedGame) -> bool:
        """Whether a result that was read from a file can be one of this schedule's."""
        if not 1 <= played.game <= self.schedule.total:
            return False
        table_index, _, _ = self.schedule.locate(played.game)
        table = self.schedule.tables[table_index]
        return (
            len(played.scores) == len(table.roles)
            and all(abs(score) < 2**63 for score in played.scores)
            and all(0 <= row < len(table.rows) for row, _, _ in played.timings)
            and all(0 <= seat < len(table.roles) for seat in played.winners or ())
            and all(0 <= fault.seat < len(table.roles) for fault in played.faults)
        )

    def add(self, played: PlayedGame) -> None:
        """Count a game, unless it has been counted before."""
        if self._is_played[played.game]:
            return
        self._is_played[played.game] = 1
        self.played += 1
        game = self.schedule.game_at(played.game)
        table = self.schedule.tables[game.table_index]
        sums = self.tables[game.table_index]
        deal, seating = game.deal, game.seating
        for row, moves, microseconds in played.timings:
            sums.rows[row].moves += moves
            sums.rows[row].microseconds += microseconds
        for fault in played.faults:
            row = seating.rows[fault.seat]
            if row != FIELD:
                sums.rows[row].faults += 1
            self._add_fault(seating.members[fault.seat], played.game, fault)
        games = sums.partial_deals.setdefault(deal, [])
        games.append((PlayedGame(played.game, played.scores, ()), seating.rows))
        if len(games) == table.games_a_deal:
            sums.count_deal(deal)

    def _add_fault(self, member: int, game: int, fault: Fault) -> None:
        fault = Fault(fault.seat, fault.step, fault.kind, clean(fault.message))
        sums = self.faults.setdefault(member, FaultSums(Counter(), game, fault))
        sums.kinds[fault.kind] += 1
        if game < sums.game:
            sums.game = game
            sums.first = fault

    def unplayed(self, among: range | None = None) -> Iterator[range]:
        """The numbers of the games not yet played, as ranges. `among` narrows them."""
        if among is None:
            among = range(1, len(self._is_played))
        is_played = self._is_played[among.start : among.stop : among.step]
        end = 0
        while (start := is_played.find(0, end)) != -1:
            end = is_played.find(1, start)
            if end == -1:
                end = len(is_played)
            yield among[start:end]
