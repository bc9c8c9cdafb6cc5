"""Styles, bars and a sheet of characters. No emoji, as terminals disagree on their widths."""

import textwrap
from functools import lru_cache
from itertools import groupby
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from playhall.viz.model.theme import Theme, Tone


def ink(theme: Theme, tone: Tone, *, bold: bool = False, chip: bool = False, **click: Any) -> Style:
    """A `chip` is reversed, which shows without colour too. A click sends `key` or `place`."""
    return _style(theme[tone], bold, chip, tuple(click.items()))


@lru_cache(maxsize=4096)
def _style(colour: str, bold: bool, chip: bool, click: tuple[tuple[str, Any], ...]) -> Style:
    return Style(color=colour, bold=bold or chip, reverse=chip, meta=dict(click) or None)


def fit(text: str, width: int) -> str:
    """Padded or cut to exactly `width` cells."""
    if cell_len(text) > width > 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, max(0, width))


def wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(1, width)) or [""]


def bar(share: float, width: int) -> str:
    halves = round(2 * width * min(1.0, max(0.0, share)))
    return fit("━" * (halves // 2) + "╸" * (halves % 2), width)


def around(focus: int, count: int, room: int) -> range:
    """The page of `room` things, out of `count`, on which `focus` lies."""
    room = max(1, room)
    start = max(0, min(focus // room * room, count - room))
    return range(start, min(count, start + room))


class Sheet:
    """A rectangle of characters to draw on. Whatever falls outside is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._rows = [[(" ", Style.null())] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: Style) -> None:
        if 0 <= y < self.height:
            for column, character in enumerate(text, x):
                if 0 <= column < self.width:
                    # A wide character would push the rest of its row out of line.
                    self._rows[y][column] = (character if cell_len(character) == 1 else "?", style)

    def restyle(self, x: int, y: int, width: int, style: Style) -> None:
        """Add a style to what is already drawn."""
        for column in range(max(0, x), min(self.width, x + width)) if 0 <= y < self.height else ():
            character, old = self._rows[y][column]
            self._rows[y][column] = (character, old + style)

    def lines(self) -> list[Text]:
        return [
            Text.assemble(
                *(
                    ("".join(character for character, _ in run), style)
                    for style, run in groupby(row, key=lambda cell: cell[1])
                )
            )
            for row in self._rows
        ]


def cells_between(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """A straight line of cells, both ends included."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    length = max(abs(dx), abs(dy), 1)
    return [(round(x + dx * i / length), round(y + dy * i / length)) for i in range(length + 1)]


def arrowhead(start: tuple[int, int], end: tuple[int, int]) -> str:
    dx, dy = end[0] - start[0], 2 * (end[1] - start[1])  # a cell is twice as tall as it is wide
    if abs(dx) >= abs(dy):
        return "►" if dx > 0 else "◄"
    return "▼" if dy > 0 else "▲"
