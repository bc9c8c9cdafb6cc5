"""The side panel: a presenter's panels, and the log in whatever room is left."""

from collections.abc import Sequence

from pygame import FRect

from playhall.viz.drawing.pen import Pen
from playhall.viz.drawing.seat_grid import draw_seat_grid
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Gauge, Holding, Line, PanelItem, SeatGrid
from playhall.viz.model.target import Target
from playhall.viz.model.theme import hue

LINE = 22
_HEIGHTS = {Gauge: 34, Holding: 27}
_MOST_CHIPS = 10
_LEAST_LOG = 4 * LINE + 14


class Side:
    def __init__(self, pen: Pen, area: FRect) -> None:
        self.pen = pen
        self.area = area.inflate(-32, -20)
        self.y = self.area.top
        pen.box(area, "panel", 12)

    def draw(self, frame: Frame) -> None:
        for panel in frame.panels:
            top = self.y
            if self._heading(panel.title):
                for item in panel.items:
                    self._item(item, frame)
            self.y = max(self.y, top + LINE * (1 + panel.least_lines)) + 14
        if frame.log and self._heading("So far"):
            self._log(frame.log)

    def _row(self, height: float) -> FRect | None:
        """The next strip of the panel, or None when it is full."""
        self.y += height
        fits = self.y <= self.area.bottom
        return FRect(self.area.left, self.y - height, self.area.width, height) if fits else None

    def _heading(self, title: str) -> bool:
        if self.y + 2 * LINE > self.area.bottom or not (row := self._row(LINE)):
            return False
        self.pen.text(title.upper(), row.midleft, "dim", 13, bold=True, room=row.width)
        return True

    def _item(self, item: PanelItem, frame: Frame) -> None:
        if isinstance(item, Line):
            for text in self.pen.wrap(item.text, self.area.width):
                if row := self._row(LINE):
                    self.pen.text(text, row.midleft, item.tone)
        elif isinstance(item, SeatGrid):
            height = self.area.bottom - self.y
            height = max(height - _LEAST_LOG, min(height, 6 * LINE))
            room = FRect(self.area.left, self.y, self.area.width, height)
            self.y += draw_seat_grid(self.pen, room, item, frame)
        elif row := self._row(_HEIGHTS.get(type(item), 0)):
            match item:
                case Gauge():
                    self._gauge(item, row)
                case Holding():
                    self._holding(item, row)

    def _gauge(self, gauge: Gauge, row: FRect) -> None:
        pen, y = self.pen, row.top + 11
        reading = pen.text(gauge.reading, (row.right, y), align=1)
        pen.text(gauge.label, (row.left, y), room=row.width - reading - 10)
        self._bar(FRect(row.left, row.top + 23, row.width, 5), gauge.share, gauge)

    def _bar(self, track: FRect, share: float, item: Gauge | Holding) -> None:
        self.pen.box(track, "line", 3)
        tone = item.tone if isinstance(item, Gauge) else hue(item.seat)
        self.pen.box(FRect(track.topleft, (track.width * share, track.height)), tone, 3)

    def _holding(self, holding: Holding, row: FRect) -> None:
        pen, seat, y = self.pen, holding.seat, row.centery
        pen.clickable(row, Target(place=f"seat {seat}"))
        pen.disc((row.left + 11, y), 11, hue(seat))
        size = 14 if seat < 100 else 11
        pen.text(str(seat), (row.left + 11, y), "background", size, bold=True, align=0.5)
        if holding.things > _MOST_CHIPS:
            left = row.right - 180
            self._bar(FRect(left, y - 3, 140, 6), len(holding.held) / holding.things, holding)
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

    def _log(self, log: Sequence[Line]) -> None:
        pen = self.pen
        margin = max((pen.width(line.when) + 10 for line in log[-20:] if line.when), default=0)
        for line in reversed(log):
            texts = pen.wrap(line.text, self.area.width - margin)
            if not (rows := self._row(LINE * len(texts))):
                return
            pen.text(line.when, (rows.left, rows.top + LINE / 2), "dim")
            for at, text in enumerate(texts):
                pen.text(text, (rows.left + margin, rows.top + LINE * (at + 0.5)), line.tone)
