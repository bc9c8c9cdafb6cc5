"""The chart of how the game stood, which lies along the timeline and seeks when clicked."""

from bisect import bisect_right
from collections.abc import Iterator

from rich.text import Text

from playhall.viz.model.frame import Frame
from playhall.viz.model.theme import hue
from playhall.viz.terminal.controls import TRACK_LEFT, TRACK_RIGHT, track_length
from playhall.viz.terminal.ink import fit, ink

_LEVELS = " ▁▂▃▄▅▆▇█"


def chart_lines(frame: Frame, width: int, height: int) -> Iterator[Text]:
    """Of a number for each seat it shows the greatest, in that seat's colour."""
    timeline, chart, end = frame.timeline, frame.timeline.chart, track_length(width)
    if chart is None:
        return
    moments, top = [round(timeline.last * x / end) for x in range(end + 1)], chart.top
    standings = [
        chart.changes[bisect_right(chart.changes, moment, key=lambda change: change[0]) - 1][1]
        for moment in moments
    ]
    for row in reversed(range(height)):
        line = Text(" " * TRACK_LEFT, no_wrap=True)
        for moment, values in zip(moments, standings, strict=True):
            best = max(values)
            eighths = max(1, round(8 * height * best / top)) - 8 * row
            tone = "green" if len(values) == 1 else hue(values.index(best))
            style = ink(frame.theme, tone if moment <= timeline.moment else "dim", moment=moment)
            line.append(_LEVELS[max(0, min(8, eighths))], style)
        caption = "" if row else fit(chart.caption, TRACK_RIGHT - 1)
        yield Text.assemble(line, " ", (caption, ink(frame.theme, "text")))
