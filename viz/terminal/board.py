"""The base class of a game's board in a terminal. Plain mode shows the same board."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct
from rich.text import Text

from playhall.engine.contract.registry import load_board_class
from playhall.viz.model.frame import Frame


class Box(Struct, frozen=True):
    """Lines of text. The shell puts the border round them."""

    title: str
    lines: Sequence[Text]
    caption: str = ""


class TextBoard(ABC):
    """Draws a game's picture as text. A game registers one in the group `playhall.terminal`.

    Widths and heights are in character cells, and do not include the border.
    """

    legible: ClassVar[bool] = True
    """Whether the lines make sense read aloud. If not, plain mode shows them only when asked."""

    @abstractmethod
    def draw(self, frame: Frame, width: int, height: int) -> Box:
        """The board for `frame.picture`, within that size."""

    def banner(self, frame: Frame, width: int, height: int) -> Box | None:
        """An optional strip above the board and side panel. It shares `height` with the board."""
        return None


def load_text_board(game: str) -> TextBoard:
    board: TextBoard = load_board_class("terminal", game)()
    return board
