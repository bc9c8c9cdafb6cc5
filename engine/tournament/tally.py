"""Keeps running sums of a tournament's results. Memory grows by only one byte for each game."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from playhall.engine.contract.registry import load_game
from playhall.engine.match.records import Fault
from playhall.engine.support.text import clean
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import FIELD, Schedule
from playhall.engine.tournament.table_sums import TableSums


class FaultSums(Struct):
    """One bot's faults, and the first of them."""

    kinds: Counter[str]
    game: int
    """The number of the game that had the first fault."""
    first: Fault


class Tally:
    """Which of a schedule's games have been played, and the sums of their results."""

    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self.played = 0
        game = load_game(schedule.game)
        self.lower_is_better = game.lower_is_better
        self.tables = [TableSums(table, game) for table in schedule.tables]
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
        sums = self.tables[game.table_index]
        seating = game.seating
        for row, moves, microseconds in played.timings:
            sums.rows[row].moves += moves
            sums.rows[row].microseconds += microseconds
        for fault in played.faults:
            row = seating.rows[fault.seat]
            if row != FIELD:
                sums.rows[row].faults += 1
            self._add_fault(seating.members[fault.seat], played.game, fault)
        sums.add(game.deal, played, seating.rows)

    def _add_fault(self, member: int, game: int, fault: Fault) -> None:
        fault = Fault(fault.seat, fault.step, fault.kind, clean(fault.message))
        sums = self.faults.setdefault(member, FaultSums(Counter(), game, fault))
        sums.kinds[fault.kind] += 1
        if game < sums.game:
            sums.game = game
            sums.first = fault

    @property
    def deals_begun(self) -> int:
        """The number, from 1, of the furthest deal that has a game played, at any table."""
        furthest = 0
        for index, table in enumerate(self.schedule.tables):
            games = self.schedule.games_at(index)
            if (last := self._is_played.rfind(1, games.start, games.stop)) != -1:
                furthest = max(furthest, (last - games.start) // table.games_a_deal + 1)
        return furthest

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
