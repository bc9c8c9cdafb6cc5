"""What a game adds to be drawn in a terminal. Textual and plain mode show the same lines."""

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
    """As registered in the entry-point group `playhall.terminal`. Sizes exclude the border."""

    legible: ClassVar[bool] = True
    """Whether its lines make sense read aloud. If not, plain mode draws it only when asked."""

    @abstractmethod
    def draw(self, frame: Frame, width: int, height: int) -> Box: ...

    def banner(self, frame: Frame, width: int, height: int) -> Box | None:
        """A strip above the board and the side panel. `height` is for it and the board together."""
        return None


def load_text_board(game: str) -> TextBoard:
    board: TextBoard = load_board_class("terminal", game)()
    return board
