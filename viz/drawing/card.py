"""A card over the board. Its middle scrolls when it is too long."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from pygame import FRect

from playhall.engine.support.text import clean
from playhall.viz.drawing.controls import buttons_width, draw_buttons
from playhall.viz.drawing.pen import Pen
from playhall.viz.model.bar_chart import Bar, BarChart
from playhall.viz.model.card import BACK, Card, CardRow
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Line
from playhall.viz.model.target import Target
from playhall.viz.model.theme import Tone

MARGIN, HEAD, FOOT = 36, 76, 76
SIZE, LARGE_SIZES = 19, (34, 32, 30, 28, 26, 24, 22, 20, 18)
LEADING = 1.37
WIDTH, WIDE = 800, 1140
MOST_IN_CELL = 30

Run = tuple[str, float, Tone, float]
"""Some text, with its offset from the left, its tone and its alignment."""


class _Strip(Struct):
    """One line of the card."""

    runs: Sequence[Run] = ()
    row: CardRow | None = None
    bar: Bar | None = None


def draw_card(pen: Pen, window: FRect, frame: Frame, scroll: int) -> int:
    """`scroll` is in lines. Returns the most that it can be."""
    card = frame.card
    assert card is not None
    width = min(WIDE if card.large or card.is_menu else WIDTH, window.width - 32)
    room, tall = width - 2 * MARGIN, window.height - 32 - HEAD - FOOT
    for size in LARGE_SIZES if card.large else [_menu_size(card) if card.is_menu else SIZE]:
        layout = _Layout(pen, room, size)
        strips = [*layout.prose(card.lines)]
        for part in (
            layout.table(card.table),
            layout.bars(card.chart),
            layout.prose(card.footnotes),
        ):
            if more := [*part]:
                strips += [_Strip(), *more] if strips else more
        if len(strips) * size * LEADING <= tall:
            break
    line = size * LEADING
    shown = int(tall // line) if card.is_menu else min(len(strips), int(tall // line))
    most = 0 if card.is_menu else len(strips) - shown
    scroll = max(0, min(scroll, most))
    # A lesson's cards are all one size, so that Next stays under the mouse.
    face = FRect(0, 0, width, HEAD + (tall if card.large or card.is_menu else shown * line) + FOOT)
    face.center = window.center
    pen.box(face.inflate(2, 2), "line", 17)
    pen.box(face, "panel", 16)
    left, spare = face.left + MARGIN, min(line, tall - shown * line) if card.large else 0
    pen.text(card.title, (left, face.top + 42), size=40 if card.large else 28, bold=True, room=room)
    for number, strip in enumerate(strips[scroll : scroll + shown]):
        layout.draw(
            strip, FRect(left, face.top + HEAD + spare + line * number, room, line), card.chart
        )
    if most:
        share = shown * line / len(strips)
        pen.box(
            FRect(face.right - 16, face.top + HEAD + scroll * share, 6, shown * share), "dim", 3
        )
    note = "↑ ↓ for more" if most else frame.status if card.large else ""
    pen.text(note, (left, face.bottom - 36), "dim", 15)
    start = left + room + 10 - buttons_width(pen, frame.keys)
    draw_buttons(pen, (start, face.bottom - 36), frame.keys)
    return most


def _menu_size(card: Card) -> int:
    return 24 if len(card.table) <= 10 else SIZE


class _Layout:
    def __init__(self, pen: Pen, room: float, size: float) -> None:
        self.pen, self.room, self.size = pen, room, size
        self._bar_span = (0.0, room)

    def prose(self, lines: Sequence[Line]) -> Iterator[_Strip]:
        for previous, line in zip([None, *lines], lines, strict=False):
            if previous and line.starts_paragraph_after(previous):
                yield _Strip()
            indent = self.size if line.is_bullet else 0
            texts = self.pen.wrap(line.text.removeprefix("- "), self.room - indent, self.size)
            for row, text in enumerate(texts):
                bullet: list[Run] = [("•", 2, "blue", 0)] if line.is_bullet and not row else []
                yield _Strip([*bullet, (text, indent, line.tone, 0)])

    def table(self, table: Sequence[CardRow]) -> Iterator[_Strip]:
        columns: list[tuple[float, float]] = []
        rows = [(*(clean(c, MOST_IN_CELL) for c in row.cells[:-1]), row.cells[-1]) for row in table]
        x = 0.0
        for cells in zip(*rows, strict=True):
            width = max(self.pen.width(cell, self.size) for cell in cells) + 6
            columns.append((x + width, 1) if CardRow.is_numbers(cells[1:]) else (x, 0))
            x += width + 22
        for row, texts in zip(table, rows, strict=True):
            tone: Tone = "dim" if row is table[0] else row.tone
            if any(texts) or row is not table[0]:
                runs = zip(texts, columns, strict=True)
                yield _Strip([(text, at, tone, align) for text, (at, align) in runs], row)

    def bars(self, chart: BarChart | None) -> Iterator[_Strip]:
        if chart is None:
            return
        labels = [clean(bar.label, MOST_IN_CELL) for bar in chart.bars]
        start = max(self.pen.width(label, self.size) for label in labels) + 16
        end = self.room - max(self.pen.width(bar.reading, self.size) for bar in chart.bars) - 16
        self._bar_span = (start, end - start)
        for label, bar in zip(labels, chart.bars, strict=True):
            yield _Strip([(label, 0, "text", 0), (bar.reading, self.room, "text", 1)], bar=bar)
        yield from self.prose([Line(chart.caption, "dim")] if chart.caption else [])

    def draw(self, strip: _Strip, area: FRect, chart: BarChart | None) -> None:
        pen, row = self.pen, strip.row
        if row and row.key:
            backing = area.inflate(24, 0)
            if pen.clickable(backing, Target(key=row.key)) or row.chosen:
                pen.box(backing, pen.faded("blue", 0.25 if row.chosen else 0.1, "panel"), 6)
            if row.chosen:
                pen.box(FRect(backing.topleft, (4, backing.height)), "blue", 2)
        if strip.bar and chart:
            self._draw_bar(strip.bar, area, chart)
        for text, offset, tone, align in strip.runs:
            room = None if align else self.room - offset + 1
            at = (area.left + offset, area.centery)
            pen.text(text, at, tone, self.size, align=align, room=room)
            if row and row.key and text.startswith(BACK):
                pen.clickable(
                    FRect(at[0] - 16, area.top, 30, area.height), Target(key=row.key + BACK)
                )

    def _draw_bar(self, bar: Bar, area: FRect, chart: BarChart) -> None:
        left, length = area.left + self._bar_span[0], self._bar_span[1]
        shares = chart.shares([bar.value - bar.margin, bar.value, bar.value + bar.margin])
        low, tip, high = (left + length * share for share in shares)
        thick, y = 0.62 * area.height, area.centery
        self.pen.box(FRect(left, y - thick / 2, max(2, tip - left), thick), bar.tone, 4)
        if bar.margin:
            self.pen.box(FRect(low, y - 1, high - low, 2), "text")
            for x in (low, high):
                self.pen.box(FRect(x - 1, y - thick / 4, 2, thick / 2), "text")
