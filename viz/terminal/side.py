"""Draws the side panel: a presenter's panels, and the log in whatever room is left."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Gauge, Holding, Line, Options, Panel, SeatGrid
from playhall.viz.model.theme import Theme, hue
from playhall.viz.terminal.board import Box
from playhall.viz.terminal.cast import cast_box
from playhall.viz.terminal.ink import bar, fit, ink, wrapped
from playhall.viz.terminal.options import option_lines

BORDER = 2
"""The lines, or the columns, that a box's border takes."""
_MIN_LOG_LINES = 3
_MIN_PANEL_LINES = 3
_MIN_GRID_LINES = 4
_HOLDING_WIDTH = 10  # a holding of more things than this is drawn as a bar
_MAX_SPACED_THINGS = 7


def side_boxes(frame: Frame, width: int, height: int) -> list[Box]:
    """The boxes of the side panel. Their lines are `width` wide, and they fill `height`."""
    boxes = []
    # While a person is choosing a place or studying, the panels may take the log's room.
    kept_for_log = 0 if frame.places or frame.is_study else _MIN_LOG_LINES + BORDER
    for panel in frame.panels:
        room = height - BORDER - kept_for_log
        if room >= _min_lines(panel):
            box = _panel_box(panel, frame, width, room)
            boxes.append(box)
            height -= len(box.lines) + BORDER
    if height <= BORDER or (frame.is_study and boxes and not frame.log):  # stretch the last box
        last = boxes.pop()
        return [*boxes, Box(last.title, [*last.lines, *_blank_lines(height)], last.caption)]
    room = height - BORDER
    log = _log_lines(frame.log, frame.theme, width)[:room]
    spare = room - len(log) - BORDER if log else room
    cast = cast_box(frame.cast, frame.theme, width, spare)
    if cast and not log:
        padded = [*cast.lines, *_blank_lines(room - len(cast.lines))]
        return [*boxes, Box(cast.title, padded, cast.caption)]
    if cast:
        return [*boxes, Box("So far", log + _blank_lines(spare - len(cast.lines))), cast]
    return [*boxes, Box("So far", log + _blank_lines(room - len(log)))]


def _blank_lines(count: int) -> list[Text]:
    return [Text()] * count


def _min_lines(panel: Panel) -> int:
    """The fewest lines in which the panel is worth showing."""
    if any(isinstance(item, SeatGrid) for item in panel.items):
        return _MIN_GRID_LINES
    return min(_MIN_PANEL_LINES, len(panel.items))


def _panel_box(panel: Panel, frame: Frame, width: int, height: int) -> Box:
    theme = frame.theme
    gauges = [item for item in panel.items if isinstance(item, Gauge)]
    reading_width = max((len(gauge.reading) for gauge in gauges), default=0)
    # Bars are for comparing, so a lone one gives way to its label.
    label_room = width - reading_width - 2 if len(gauges) == 1 else width // 2
    label_width = min(label_room, max((cell_len(gauge.label) for gauge in gauges), default=0))
    bar_width = width - label_width - reading_width - 2  # a space on each side
    lines: list[Text] = []
    caption = ""
    for item in panel.items:
        match item:
            case Line(text, tone):
                parts = wrapped(text, width)
                if lines and len(lines) + len(parts) > height:  # half a sentence says nothing
                    caption = "…"
                    break
                lines += [Text(part, ink(theme, tone)) for part in parts]
            case Gauge():
                lines.append(
                    Text.assemble(
                        (fit(item.label, label_width) + " ", ink(theme, "text")),
                        (bar(item.share, bar_width), ink(theme, item.tone)),
                        (item.reading.rjust(reading_width + 1), ink(theme, "text", bold=True)),
                    )
                )
            case Options():
                lines += option_lines(item, theme, width, height - len(lines))
            case Holding():
                lines.append(_holding_line(item, theme, width))
            case SeatGrid():
                headings, *rows = _grid_lines(item, frame, width, height - len(lines))
                lines += [headings, *rows]
                if len(rows) < len(item.seats):
                    caption = f"{len(rows)} of {len(item.seats)} seats"
    if len(lines) > height:
        caption = "…"
    return Box(fit(panel.title, width - 1).rstrip(), lines[:height], caption)


def _holding_line(holding: Holding, theme: Theme, width: int) -> Text:
    label = f"{holding.seat} {holding.name}"
    if holding.things > _HOLDING_WIDTH:
        count = f" {len(holding.held)}".rjust(4)
        share = len(holding.held) / holding.things
        things = Text(bar(share, _HOLDING_WIDTH) + count, ink(theme, "green"))
    else:
        gap = " " if holding.things <= _MAX_SPACED_THINGS else ""
        things = Text(gap).join(
            Text(str(thing), ink(theme, hue(thing), bold=True))
            if thing in holding.held
            else Text("·", ink(theme, "dim"))
            for thing in range(holding.things)
        )
    name = (fit(label, width - things.cell_len), ink(theme, hue(holding.seat)))
    return Text.assemble(name, things)


def _grid_lines(grid: SeatGrid, frame: Frame, width: int, height: int) -> list[Text]:
    """A line of headings, and then a line for each seat that fits."""
    theme = frame.theme
    cell_width = len(str(max(grid.seats))) + 1
    room = min(width // cell_width, height) - 1  # the headings take a row and a column
    seats = frame.seats_of(grid, max(0, room))
    if (len(seats) + 1) * (cell_width + 1) <= width:
        cell_width += 1

    def heading(seat: int) -> Text:
        style = ink(theme, grid.tones.get(seat, "text"), bold=True)
        return Text(str(seat).rjust(cell_width), style)

    def cell(actor: int, other: int) -> Text:
        times = grid.counts.get((actor, other), 0)
        if not times:
            return Text((" " if actor == other else "·").rjust(cell_width), ink(theme, "line"))
        mark = str(times) if len(str(times)) < cell_width else "+"
        is_latest = (actor, other) in grid.latest
        style = ink(theme, "orange", chip=True) if is_latest else ink(theme, "dim")
        return Text.assemble(" " * (cell_width - len(mark)), (mark, style))

    lines = [Text.assemble(" " * cell_width, *map(heading, seats))]
    for actor in seats:
        lines.append(Text.assemble(heading(actor), *(cell(actor, other) for other in seats)))
    return lines


def _log_lines(log: Sequence[Line], theme: Theme, width: int) -> list[Text]:
    """The log, newest first, with the game's clock in the margin."""
    margin = max((len(line.when) + 1 for line in log if line.when), default=0)
    lines = []
    for line in reversed(log):
        for row, part in enumerate(wrapped(line.text, width - margin)):
            when = fit(line.when if row == 0 else "", margin)
            lines.append(Text.assemble((when, ink(theme, "dim")), (part, ink(theme, line.tone))))
    return lines
