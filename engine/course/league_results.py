"""Keeps the little that a league needs of each game: a few bytes for each bot in it."""

import numpy as np
from numpy.typing import NDArray

from playhall.engine.contract.registry import load_game
from playhall.engine.course.faults import charged
from playhall.engine.course.league_schedule import LeagueSchedule
from playhall.engine.players.driver import SITS_OUT
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import FIELD


class LeagueResults:
    """Every bot plays every game of every heat, so most arrays go by heat, game and row."""

    def __init__(self, league: LeagueSchedule, fault_cost: int) -> None:
        self.league = league
        self._game = load_game(league.schedule.game)
        self._fault_cost = fault_cost
        self.lower_is_better = self._game.lower_is_better
        shape = league.heats, league.games, len(league.aliases)
        self.scores = np.zeros(shape, np.int64)
        """After what faults cost."""
        self.wins = np.zeros(shape, np.int8)
        self.faults = np.zeros(shape, np.int16)
        self.benched = np.zeros(shape, np.bool_)
        self.saw_fault = np.zeros(shape, np.bool_)
        """Whether any seat had a fault in the game."""
        self.table_of = np.zeros((league.heats, len(league.aliases)), np.int64)
        """By heat and row."""
        self._played = np.zeros((league.heats, league.tables, league.games), np.bool_)

    @property
    def merits(self) -> NDArray[np.int64]:
        """The scores, turned so that more is better."""
        return -self.scores if self.lower_is_better else self.scores

    @property
    def played(self) -> int:
        """How many games are in whole blocks."""
        return int(self._played.all(axis=2).sum()) * self.league.games

    def add(self, played: PlayedGame) -> None:
        """A game that is added again replaces the first, as when its block had been cut short."""
        heat, table, game = self.league.locate(played.game)
        self._played[heat, table, game] = True
        rows = self.league.schedule.game_at(played.game).seating.rows
        worst = max if self.lower_is_better else min
        for row in set(rows) - {FIELD}:
            # A bot that has several seats pays for a fault in any of them.
            seats = [seat for seat, seated in enumerate(rows) if seated == row]
            results = [charged(self._game, played, seat, self._fault_cost) for seat in seats]
            faults = [fault for fault in played.faults if fault.seat in seats]
            at = heat, game, row
            self.scores[at] = worst(score for score, _ in results)
            self.wins[at] = all(won for _, won in results)
            self.faults[at] = len(faults)
            self.benched[at] = any(fault.message.endswith(SITS_OUT) for fault in faults)
            self.saw_fault[at] = bool(played.faults)
            self.table_of[heat, row] = table

    def missing_blocks(self, heats: int) -> list[range]:
        """Those of the first so many heats that lack any game."""
        missing = np.argwhere(~self._played[:heats].all(axis=2))
        return [self.league.block(heat, table) for heat, table in missing.tolist()]

    def compared(self, heat: int) -> NDArray[np.bool_]:
        """By row and row, whether two bots shared a table in a heat, or if `apart`, its deals."""
        tables = self.table_of[heat]
        together: NDArray[np.bool_] = (tables[:, None] == tables) | self.league.apart
        np.fill_diagonal(together, False)
        return together
