"""An encoding turns a game's views into numbers, and a learning agent's actions into moves."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playhall.engine.contract.game import AnyGame, BriefingT, ViewT

Parts = Mapping[str, ArrayLike]
"""An observation as named arrays. The environment joins them into one."""


class Encoding(ABC, Generic[BriefingT, ViewT]):
    """Encodes one seat for one episode. Like a bot, it gets only the briefing and the views.

    A game registers its subclass in the entry-point group `playhall.encodings`.
    """

    def __init__(self, game: AnyGame, briefing: BriefingT) -> None:
        self.game = game
        self.briefing = briefing

    @abstractmethod
    def actions(self) -> Sequence[str]:
        """A name for each action. The list depends only on the options, not the seat or deal."""

    @abstractmethod
    def observe(self, view: ViewT) -> Parts:
        """The view as named arrays of numbers from 0 to 1. Their sizes depend only on the options.

        This is also called between the seat's turns, so it must change nothing.
        """

    def see(self, view: ViewT) -> None:
        """Learn from a view. Called once at each of the seat's turns, and once at the end."""

    def routine(self, view: ViewT) -> str | None:
        """A move to play without asking the agent, or None if the agent should choose."""
        return None

    def legal(self, view: ViewT) -> Iterable[str]:
        """The names of the actions that are allowed at this turn."""
        return self.game.moves(self.briefing, view)

    def move(self, view: ViewT, action: str) -> str | None:
        """The move for a legal action, or None if it takes more actions to make one."""
        return action


AnyEncoding = Encoding[Any, Any]


def flags(size: int, raised: Iterable[int]) -> NDArray[np.float32]:
    """An array of `size` zeros, with a 1 at each index in `raised`."""
    array = np.zeros(size, np.float32)
    array[list(raised)] = 1
    return array
