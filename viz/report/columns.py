"""Lines up a grid of words and figures for the terminal."""

from collections.abc import Iterator, Sequence
from unicodedata import combining, east_asian_width


def aligned(grid: Sequence[Sequence[str]], ends_in_words: bool = False) -> Iterator[str]:
    """The grid's lines. The first column is aligned left, and so is a last one of words."""
    widths = [max(map(text_width, column)) for column in zip(*grid, strict=True)]
    for row in grid:
        gaps = [" " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = [gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True)]
        if ends_in_words:
            rest[-1] = row[-1]
        yield "  ".join(["", row[0] + gaps[0], *rest])


def text_width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    width = 0
    for character in text:
        if east_asian_width(character) in "WF":
            width += 2
        elif not combining(character):
            width += 1
    return width
