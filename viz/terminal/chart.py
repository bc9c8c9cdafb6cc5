"""Draws the chart of how the game stood, above the timeline. A click goes to that moment."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from rich.text import Text

from playhall.viz.model.frame import Chart, Frame
from playhall.viz.model.theme import hue
from playhall.viz.terminal.controls import TRACK_LEFT, TRACK_RIGHT, track_length
from playhall.viz.terminal.ink import fit, ink

_BLOCKS = " ▁▂▃▄▅▆▇█"  # a cell filled to each number of eighths
_EIGHTHS = 8


def chart_lines(frame: Frame, width: int, height: int) -> Iterator[Text]:
    """The chart's lines, top first. If each seat has a number, the leader's is drawn."""
    timeline = frame.timeline
    chart = timeline.chart
    if chart is None:
        return
    top = chart.top
    last_column = track_length(width)
    moments = [round(timeline.last * x / last_column) for x in range(last_column + 1)]
    columns = [(moment, _values_at(chart, moment)) for moment in moments]
    captions = [chart.caption, chart.remark] if height > 1 else [chart.brief or chart.caption]
    for row in reversed(range(height)):
        line = Text(" " * TRACK_LEFT, no_wrap=True)
        for moment, values in columns:
            if moment > chart.until:
                line.append(" ", ink(frame.theme, "dim", moment=moment))
                continue
            best = max(values)
            column_eighths = max(1, round(_EIGHTHS * height * best / top))
            cell_eighths = max(0, min(_EIGHTHS, column_eighths - _EIGHTHS * row))
            tone = "green" if len(values) == 1 else hue(values.index(best))
            style = ink(frame.theme, tone if moment <= timeline.moment else "dim", moment=moment)
            line.append(_BLOCKS[cell_eighths], style)
        caption = fit(captions[row], TRACK_RIGHT - 1) if row < len(captions) else ""
        yield Text.assemble(line, " ", (caption, ink(frame.theme, "text")))


def _values_at(chart: Chart, moment: int) -> Sequence[float]:
    """The values of the latest change at or before `moment`."""
    index = bisect_right(chart.changes, moment, key=lambda change: change[0]) - 1
    _, values = chart.changes[index]
    return values
