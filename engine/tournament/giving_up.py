"""Gives up on a bot that hangs or dies in game after game, as each of those takes seconds."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from playhall.engine.contract.bot import AnyBot
from playhall.engine.players.entries import Entry
from playhall.engine.players.player import BotFailure

FEWEST_LOST_GAMES = 4
LOST_SHARE = 0.25
GAVE_UP = "It was not started, as it had timed out or died in too many of the games before."
"""Begins the message of the fault that such a bot gets in each later game."""


class _NotStarted(AnyBot):
    def act(self, view: Any) -> str:
        raise BotFailure("crash", GAVE_UP, fatal=True)


class LostGames:
    """Counts, for each member, the games of one job in which its process was lost."""

    def __init__(self) -> None:
        self._seated: Counter[int] = Counter()
        self._lost: Counter[int] = Counter()
        self.stand_ins: dict[int, Entry] = {}
        """For each member that has been given up on, an entry that fails at once."""

    def add(self, seated: Iterable[int], lost: Iterable[int]) -> None:
        """Count a game, given the members that were in it and those that were lost."""
        self._seated.update(set(seated))
        for member in set(lost):
            self._lost[member] += 1
            count = self._lost[member]
            if count >= FEWEST_LOST_GAMES and count > LOST_SHARE * self._seated[member]:
                self.stand_ins[member] = Entry("not started", _NotStarted)
