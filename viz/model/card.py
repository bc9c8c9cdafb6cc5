"""Small things that games, menus and lessons all put on a screen: keys, cards and bars."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from playhall.viz.model.bar_chart import BarChart
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone

BACK = "‹"
"""In a row, what a click steps back on. That presses the row's key with this after it."""


class CardRow(Struct, frozen=True):
    cells: Sequence[str]
    tone: Tone = "text"
    key: str = ""
    """What a click on it presses."""
    chosen: bool = False

    @staticmethod
    def is_numbers(cells: Iterable[str]) -> bool:
        """Whether a column should line up on the right."""
        filled = [cell for cell in cells if cell]
        return bool(filled) and all(c.lstrip("-+").replace(".", "", 1).isdigit() for c in filled)


class Card(Struct, frozen=True):
    title: str
    lines: Sequence[Line]
    table: Sequence[CardRow] = ()
    """The first row holds the headings."""
    footnotes: Sequence[Line] = ()
    chart: BarChart | None = None
    large: bool = False
    """Whether it is to be read from the back of a room."""
    is_menu: bool = False
    """If so it holds still, never scrolls, and has a line for each row."""
