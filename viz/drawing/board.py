"""What a game adds to be drawn in the window."""

from abc import ABC, abstractmethod
from typing import Any

from msgspec import Struct
from pygame import FRect

from playhall.engine.contract.registry import load_board_class
from playhall.viz.drawing.pen import Pen
from playhall.viz.model.frame import Frame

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


class DrawnBoard(ABC):
    """As registered in the entry-point group `playhall.window`."""

    @abstractmethod
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        """Fill `area`. Zoomed in, that is larger than the part on show, and the pen clips."""


def load_drawn_board(game: str) -> DrawnBoard:
    board: DrawnBoard = load_board_class("window", game)()
    return board
