"""A card over the board. Its middle scrolls when it is too long."""

from collections.abc import Iterator, Sequence

from pygame import FRect

from playhall.engine.text import clean
from playhall.viz.cards import Card, Row
from playhall.viz.keys import Hint
from playhall.viz.scene import Line
from playhall.viz.theme import Tone
from playhall.viz.window.chrome import buttons_width, draw_buttons
from playhall.viz.window.pen import Pen

SIZE, LINE = 19, 26
WIDTH, MARGIN, HEAD, FOOT = 800, 36, 76, 76

Run = tuple[str, float, Tone, float]
"""Some text, with its offset from the left, its tone and its alignment."""


def draw_card(pen: Pen, window: FRect, card: Card, buttons: Sequence[Hint], scroll: int) -> int:
    """`scroll` is in lines. Returns it, kept within what there is to see."""
    width = min(WIDTH, window.width - 32)
    room = width - 2 * MARGIN
    lines = [*_prose(pen, card.lines, room)]
    for part in (_table(pen, card.table), _prose(pen, card.footnotes, room)):
        if more := [*part]:
            lines += [[], *more]
    shown = min(len(lines), int((window.height - 32 - HEAD - FOOT) // LINE))
    scroll = max(0, min(scroll, len(lines) - shown))
    face = FRect(0, 0, width, HEAD + shown * LINE + FOOT)
    face.center = window.center
    pen.box(face.inflate(2, 2), "line", 17)
    pen.box(face, "panel", 16)
    left = face.left + MARGIN
    pen.text(card.title, (left, face.top + 42), size=28, bold=True, room=room)
    for row, runs in enumerate(lines[scroll : scroll + shown]):
        for text, offset, tone, align in runs:
            at = (left + offset, face.top + HEAD + LINE * (row + 0.5))
            pen.text(text, at, tone, SIZE, align=align, room=None if align else room - offset + 1)
    if shown < len(lines):
        share = shown * LINE / len(lines)
        pen.box(
            FRect(face.right - 16, face.top + HEAD + scroll * share, 6, shown * share), "dim", 3
        )
        pen.text("↑ ↓ for more", (left, face.bottom - 36), "dim", 15)
    draw_buttons(pen, (left + room + 10 - buttons_width(pen, buttons), face.bottom - 36), buttons)
    return scroll


def _prose(pen: Pen, lines: Sequence[Line], room: float) -> Iterator[list[Run]]:
    for previous, line in zip([None, *lines], lines, strict=False):
        if previous and line.starts_paragraph_after(previous):
            yield []
        indent = 20 if line.is_bullet else 0
        for row, text in enumerate(pen.wrap(line.text.removeprefix("- "), room - indent, SIZE)):
            bullet: list[Run] = [("•", 2, "blue", 0)] if line.is_bullet and not row else []
            yield [*bullet, (text, indent, line.tone, 0)]


def _table(pen: Pen, table: Sequence[Row]) -> Iterator[list[Run]]:
    columns: list[tuple[float, float]] = []
    x = 0.0
    for cells in zip(*(row.cells for row in table), strict=True):
        width = pen.width(max(cells, key=len)[:24], SIZE) + 6
        numbers = all(cell.lstrip("-").isdigit() for cell in cells[1:])
        columns.append((x + width, 1) if numbers else (x, 0))
        x += width + 22
    for row in table:
        tone: Tone = "dim" if row is table[0] else row.tone
        cells = (*(clean(cell, 24) for cell in row.cells[:-1]), row.cells[-1])
        yield [(cell, at, tone, align) for cell, (at, align) in zip(cells, columns, strict=True)]
