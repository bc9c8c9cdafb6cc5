"""The side panel: a presenter's panels, and the log in whatever room is left."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Gauge, Holding, Line, Panel, SeatGrid
from playhall.viz.model.theme import Theme, hue
from playhall.viz.terminal.board import Box
from playhall.viz.terminal.ink import bar, fit, ink, wrapped

BORDER = 2
LEAST_LOG = 3
LEAST_TALLY = 4


def side_boxes(frame: Frame, width: int, height: int) -> list[Box]:
    """Boxes with lines of `width`, which fill `height` with their borders."""
    boxes = []
    # What a person is choosing between comes before the log.
    kept = 0 if frame.places else LEAST_LOG + BORDER
    for panel in frame.panels:
        room = height - BORDER - kept
        tallies = any(isinstance(item, SeatGrid) for item in panel.items)
        if room >= (LEAST_TALLY if tallies else min(3, len(panel.items))):
            boxes.append(_panel_box(panel, frame, width, room))
            height -= len(boxes[-1].lines) + BORDER
    if height <= BORDER:
        last = boxes.pop()
        return [*boxes, Box(last.title, [*last.lines, *[Text()] * height], last.caption)]
    log = _log_lines(frame.log, frame.theme, width)[: height - BORDER]
    return [*boxes, Box("So far", log + [Text()] * (height - BORDER - len(log)))]


def _panel_box(panel: Panel, frame: Frame, width: int, height: int) -> Box:
    theme = frame.theme
    gauges = [item for item in panel.items if isinstance(item, Gauge)]
    label = min(width // 2, max((cell_len(gauge.label) for gauge in gauges), default=0))
    digits = max((len(gauge.reading) for gauge in gauges), default=0)
    lines: list[Text] = []
    caption = ""
    for item in panel.items:
        match item:
            case Line(text, tone):
                lines += [Text(part, ink(theme, tone)) for part in wrapped(text, width)]
            case Gauge():
                lines.append(
                    Text.assemble(
                        (fit(item.label, label) + " ", ink(theme, "text")),
                        (bar(item.share, width - label - digits - 2), ink(theme, item.tone)),
                        (item.reading.rjust(digits + 1), ink(theme, "text", bold=True)),
                    )
                )
            case Holding():
                lines.append(_holding_line(item, theme, width))
            case SeatGrid():
                grid = _tally_lines(item, frame, width, height - len(lines))
                lines += grid
                if len(grid) - 1 < len(item.seats):
                    caption = f"{len(grid) - 1} of {len(item.seats)} seats"
    return Box(
        fit(panel.title, width - 1).rstrip(),
        lines[:height],
        "…" if len(lines) > height else caption,
    )


def _holding_line(holding: Holding, theme: Theme, width: int) -> Text:
    label = f"{holding.seat} {holding.name}"
    if holding.things > 10:
        count = f" {len(holding.held)}".rjust(4)
        things = Text(bar(len(holding.held) / holding.things, 10) + count, ink(theme, "green"))
    else:
        things = Text(" " if holding.things < 8 else "").join(
            Text(str(thing), ink(theme, hue(thing), bold=True))
            if thing in holding.held
            else Text("·", ink(theme, "dim"))
            for thing in range(holding.things)
        )
    name = (fit(label, width - things.cell_len), ink(theme, hue(holding.seat)))
    return Text.assemble(name, things)


def _tally_lines(tally: SeatGrid, frame: Frame, width: int, height: int) -> list[Text]:
    theme, cell = frame.theme, len(str(max(tally.seats))) + 1
    seats = frame.seats_of(tally, max(0, min(width // cell - 1, height - 1)))
    if (len(seats) + 1) * (cell + 1) <= width:
        cell += 1

    def heading(seat: int) -> Text:
        return Text(str(seat).rjust(cell), ink(theme, tally.tones.get(seat, "text"), bold=True))

    def count(actor: int, other: int) -> Text:
        times = tally.counts.get((actor, other), 0)
        if not times:
            return Text((" " if actor == other else "·").rjust(cell), ink(theme, "line"))
        mark = str(times) if times < 10 ** (cell - 1) else "+"
        fresh = (actor, other) in tally.latest
        style = ink(theme, "orange", chip=True) if fresh else ink(theme, "dim")
        return Text.assemble(" " * (cell - len(mark)), (mark, style))

    rows = [Text.assemble(heading(a), *(count(a, other) for other in seats)) for a in seats]
    return [Text.assemble(" " * cell, *map(heading, seats)), *rows]


def _log_lines(log: Sequence[Line], theme: Theme, width: int) -> list[Text]:
    """Newest first."""
    margin = max((len(line.when) + 1 for line in log if line.when), default=0)
    return [
        Text.assemble(
            (fit("" if row else line.when, margin), ink(theme, "dim")),
            (part, ink(theme, line.tone)),
        )
        for line in reversed(log)
        for row, part in enumerate(wrapped(line.text, width - margin))
    ]
