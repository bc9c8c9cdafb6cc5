"""What a game implements to have a drawn board, for the window and for exported pictures."""

from abc import ABC, abstractmethod
from typing import Any

from msgspec import Struct
from pygame import FRect

from playhall.engine.contract.registry import load_board_class
from playhall.viz.drawing.pen import Pen
from playhall.viz.model.frame import Frame

LONGEST_GLIDE = 0.35
"""The most seconds that pieces take to glide from one moment to the next."""
FINGER = 44
"""The size of a place that is easy to tap, in points."""
SMALLEST_TEXT = 12
"""Smaller text cannot be read on a phone."""
WIDEST_PHONE = 440
"""A board that is no wider than this is small, however tall it is."""


def is_small(size: tuple[float, float]) -> bool:
    """Whether a board of this size needs the layout that it has for a phone."""
    width, height = size
    return width <= WIDEST_PHONE or width * height < 230_000


class Motion(Struct, frozen=True):
    """How far a board's animation has got, from the previous picture to the frame's picture."""

    before: Any = None
    """The previous picture, or None when nothing is moving."""
    progress: float = 1.0
    """It runs from 0 to 1."""
    frame_before: Frame | None = None
    """The whole frame that the previous picture came from."""

    @property
    def eased(self) -> float:
        """The progress of something that starts and stops gently."""
        return self.progress**2 * (3 - 2 * self.progress)


class DrawnBoard(ABC):
    """Draws a game's picture. Register a subclass in the entry-point group `playhall.window`.

    A board draws only through the pen, and takes only FRect, Vector2 and Color from pygame.
    """

    study_zoom = 1.0
    """How close a review starts, for a board whose moves are small. It must set `pen.followed`."""

    @abstractmethod
    def draw(self, pen: Pen, area: FRect, frame: Frame, motion: Motion) -> None:
        """Draws the whole board in `area`. When zoomed in, only `pen.visible` of it shows."""

    def size_in(self, room: tuple[float, float], frame: Frame) -> tuple[float, float]:
        """The size to be drawn at, in a browser that has `room` for the board.

        A board whose places would be too small for a finger asks for more, and sets `pen.followed`.
        """
        return room

    def words_must_wait(self, frame: Frame, motion: Motion) -> bool:
        """Whether the frame's words tell of something that the animation has yet to show."""
        return False


def load_drawn_board(game: str) -> DrawnBoard:
    board: DrawnBoard = load_board_class("window", game)()
    return board
