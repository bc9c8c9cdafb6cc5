"""What a game has to say for a learner to play it: its views as numbers, and its actions."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playhall.engine.contract.game import AnyGame, BriefingT, ViewT

Parts = Mapping[str, ArrayLike]


class Encoding(ABC, Generic[BriefingT, ViewT]):
    """One seat in one episode. Like a bot, it has a briefing and views, so it knows no secret.

    The subclass is registered in the entry-point group `playhall.encodings`.
    """

    def __init__(self, game: AnyGame, briefing: BriefingT) -> None:
        self.game = game
        self.briefing = briefing

    @abstractmethod
    def actions(self) -> Sequence[str]:
        """A name for each action. They depend on the options alone, not on the seat or the deal."""

    @abstractmethod
    def observe(self, view: ViewT) -> Parts:
        """Named arrays of numbers from 0 to 1, whose sizes depend on the options alone.

        It is also asked off turn, and must change nothing.
        """

    def see(self, view: ViewT) -> None:
        """Learn from a view. Called once at each of the seat's turns, and once at the end."""

    def routine(self, view: ViewT) -> str | None:
        """The move, if this is a turn that the learner is not asked about."""
        return None

    def legal(self, view: ViewT) -> Iterable[str]:
        """The actions that a mover may take."""
        return self.game.moves(self.briefing, view)

    def move(self, view: ViewT, action: str) -> str | None:
        """The move for a legal action, or None if it takes more actions to make one."""
        return action


AnyEncoding = Encoding[Any, Any]


def flags(size: int, raised: Iterable[int]) -> NDArray[np.float32]:
    """Zeros, with a 1 at each of those places."""
    found = np.zeros(size, np.float32)
    found[list(raised)] = 1
    return found
