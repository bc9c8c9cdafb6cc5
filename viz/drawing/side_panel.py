"""Draws the side panel: a presenter's panels, and then the log in whatever room is left."""

from collections.abc import Sequence

from pygame import FRect

from playhall.viz.drawing.cast import draw_cast
from playhall.viz.drawing.pen import Pen
from playhall.viz.drawing.seat_grid import draw_seat_grid
from playhall.viz.drawing.signs import draw_sign
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Gauge, Holding, Line, Options, PanelItem, SeatGrid
from playhall.viz.model.target import Target
from playhall.viz.model.theme import Tone, hue

LINE_HEIGHT = 22
_GAUGE_HEIGHT = 34
_HOLDING_HEIGHT = 27
_MIN_LOG_HEIGHT = 4 * LINE_HEIGHT + 14
_OPTION_PADDING = 8
_MOST_OPTIONS = 6
_MAX_CHIPS = 10
"""A Holding of more things than this is drawn as a bar, and not as a chip for each."""


class SidePanel:
    """Fills its area from the top down, and leaves out whatever does not fit."""

    def __init__(self, pen: Pen, area: FRect) -> None:
        self.pen = pen
        self.area = area.inflate(-32, -20)
        self.y = self.area.top
        """The top of the room that is still free."""
        pen.box(area, "panel", 12)

    def draw(self, frame: Frame) -> None:
        for panel in frame.panels:
            top = self.y
            is_gauge = bool(panel.items) and isinstance(panel.items[0], Gauge)
            if self._draw_heading(panel.title, _GAUGE_HEIGHT if is_gauge else LINE_HEIGHT):
                for item in panel.items:
                    self._draw_item(item, frame)
            self.y = max(self.y, top + LINE_HEIGHT * (1 + panel.least_lines)) + 14
        if frame.log and self._draw_heading("So far", self._height_of(frame.log[-1])):
            self._draw_log(frame.log)
        if frame.cast:
            spare = FRect(self.area.left, self.y, self.area.width, self.area.bottom - self.y)
            draw_cast(self.pen, spare, frame.cast)

    def _next_row(self, height: float) -> FRect | None:
        """Takes the next strip of the panel. Returns None when the panel is full."""
        self.y += height
        if self.y > self.area.bottom:
            return None
        return FRect(self.area.left, self.y - height, self.area.width, height)

    def _draw_heading(self, title: str, first_row: float) -> bool:
        """Draws a heading if there is room for a row under it, and returns whether there was."""
        if self.y + LINE_HEIGHT + first_row > self.area.bottom:
            return False
        if row := self._next_row(LINE_HEIGHT):
            self.pen.text(title.upper(), row.midleft, "dim", 13, bold=True, room=row.width)
        return True

    def _draw_item(self, item: PanelItem, frame: Frame) -> None:
        match item:
            case Line():
                for text in self._lines_of(item.text):
                    if row := self._next_row(LINE_HEIGHT):
                        self.pen.text(text, row.midleft, item.tone)
            case SeatGrid():
                # The grid leaves room for the log, unless that would make the grid too small.
                free = self.area.bottom - self.y
                height = max(free - _MIN_LOG_HEIGHT, min(free, 6 * LINE_HEIGHT))
                room = FRect(self.area.left, self.y, self.area.width, height)
                self.y += draw_seat_grid(self.pen, room, item, frame)
            case Gauge():
                if row := self._next_row(_GAUGE_HEIGHT):
                    self._draw_gauge(item, row)
            case Options():
                self._draw_options(item)
            case Holding():
                if row := self._next_row(_HOLDING_HEIGHT):
                    self._draw_holding(item, row)

    def _lines_of(self, text: str) -> list[str]:
        """Wrapped text. Two lines break after a colon if they can, which reads as a list."""
        lines = self.pen.wrap(text, self.area.width)
        head, colon, rest = text.partition(": ")
        at_colon = [f"{head}:", f"     {rest}"]
        fits = all(self.pen.width(line) <= self.area.width for line in at_colon)
        return at_colon if len(lines) == 2 and colon and fits and "." not in head else lines

    def _draw_options(self, options: Options) -> None:
        pen = self.pen
        fitting = int((self.area.bottom - self.y) // (LINE_HEIGHT + _OPTION_PADDING))
        for index in options.in_sight(min(fitting, _MOST_OPTIONS)):
            option = options.rows[index]
            room = self.area.width - 42 - pen.width(option.figure)
            texts = pen.wrap(option.text, room) if options.wraps else [option.in_full]
            row = self._next_row(LINE_HEIGHT * len(texts) + _OPTION_PADDING)
            if row is None:
                return
            face = row.inflate(12, -2)
            if pen.clickable(face, Target(key=option.key)) or index == options.chosen:
                pen.box(face, "line", 6)
            if index == options.chosen:
                pen.box(face, option.tone, 6, stroke=1.5)
            y = row.top + (LINE_HEIGHT + _OPTION_PADDING) / 2
            draw_sign(pen, (row.left + 12, y), option.sign, option.tone, 10)
            pen.text(option.figure, (row.right, y), align=1)
            for number, text in enumerate(texts):
                pen.text(text, (row.left + 32, y + number * LINE_HEIGHT), room=room + 1)

    def _draw_gauge(self, gauge: Gauge, row: FRect) -> None:
        y = row.top + 11
        reading_width = self.pen.text(gauge.reading, (row.right, y), align=1)
        self.pen.text(gauge.label, (row.left, y), room=row.width - reading_width - 10)
        self._draw_bar(FRect(row.left, row.top + 23, row.width, 5), gauge.share, gauge.tone)

    def _draw_bar(self, area: FRect, share: float, tone: Tone) -> None:
        self.pen.box(area, "line", 3)
        self.pen.box(FRect(area.topleft, (area.width * share, area.height)), tone, 3)

    def _draw_holding(self, holding: Holding, row: FRect) -> None:
        pen = self.pen
        seat = holding.seat
        y = row.centery
        pen.clickable(row, Target(place=f"seat {seat}"))
        pen.disc((row.left + 11, y), 11, hue(seat))
        size = 14 if seat < 100 else 11
        pen.text(str(seat), (row.left + 11, y), "background", size, bold=True, align=0.5)
        if holding.things > _MAX_CHIPS:
            left = row.right - 180
            share = len(holding.held) / holding.things
            self._draw_bar(FRect(left, y - 3, 140, 6), share, hue(seat))
            pen.text(str(len(holding.held)), row.midright, align=1)
        else:
            pitch = min(28.0, 205 / holding.things)
            left = row.right - pitch * holding.things + 3
            for thing in range(holding.things):
                chip = FRect(left + thing * pitch, y - 11, pitch - 3, 22)
                pen.box(chip, hue(thing) if thing in holding.held else "line", 5)
                if thing in holding.held:
                    pen.text(str(thing), chip.center, "background", 13, bold=True, align=0.5)
        pen.text(holding.name, (row.left + 30, y), "dim", room=left - row.left - 34)

    def _height_of(self, line: Line) -> float:
        room = self.area.width - self.pen.width(line.when) - 10
        return LINE_HEIGHT * len(self.pen.wrap(line.text, room))

    def _draw_log(self, log: Sequence[Line]) -> None:
        """Draws the newest line first, with the game's clock in the margin."""
        pen = self.pen
        margin = max((pen.width(line.when) + 10 for line in log[-20:] if line.when), default=0)
        for line in reversed(log):
            texts = pen.wrap(line.text, self.area.width - margin)
            rows = self._next_row(LINE_HEIGHT * len(texts))
            if not rows:
                return
            pen.text(line.when, (rows.left, rows.top + LINE_HEIGHT / 2), "dim")
            for index, text in enumerate(texts):
                y = rows.top + LINE_HEIGHT * (index + 0.5)
                pen.text(text, (rows.left + margin, y), line.tone)
