"""What a game adds to be drawn in the window."""

from abc import ABC, abstractmethod
from typing import Any

from msgspec import Struct
from pygame import FRect

from playhall.engine.registry import load, registers
from playhall.viz.frame import Frame
from playhall.viz.window.pen import Pen

LONGEST_GLIDE = 0.35
"""Seconds."""


class Motion(Struct, frozen=True):
    """How far the board has got from the last picture to this one."""

    before: Any = None
    """None when it is at rest."""
    progress: float = 1.0

    @property
    def eased(self) -> float:
        """The progress of something that starts and stops gently."""
        return self.progress**2 * (3 - 2 * self.progress)


class Board(ABC):
    """As registered in the entry-point group `playhall.window`."""

    @abstractmethod
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        """Fill `area`. Zoomed in, that is larger than the part on show, and the pen clips."""


def load_board(game: str) -> Board:
    if not registers("presenters", game):  # a board draws only its own presenter's picture
        from playhall.viz.generic.window import GenericBoard

        return GenericBoard()
    board: Board = load("window", game)()
    return board
