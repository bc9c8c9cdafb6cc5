"""The chart of how the game stood, which lies along the timeline and seeks when clicked."""

from itertools import groupby, pairwise

from pygame import FRect

from playhall.viz.drawing.pen import Paint, Pen
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import hue

CHART_HEIGHT = 42
MOST_LINES = 12


def draw_chart(pen: Pen, area: FRect, frame: Frame) -> None:
    timeline, chart = frame.timeline, frame.timeline.chart
    assert chart is not None
    pen.clickable(area, Target(moment=timeline.moment))
    pen.box(area, "board", 4)
    pen.text(chart.caption, (area.right + 16, area.centery), size=15, room=222)
    plot, top, latest = area.inflate(0, -8), chart.top, chart.changes[-1][1]

    def along(moment: int) -> float:
        return plot.left + plot.width * moment / max(1, timeline.last)

    # One change for every two points across is as many as can be seen.
    changes = [*{round(along(m) / 2): (along(m), values) for m, values in chart.changes}.values()]
    changes.append((plot.right, latest))
    leaders = sorted(range(len(latest)), key=latest.__getitem__)[-MOST_LINES:]
    lines = [n for n in leaders if n != frame.followed] + [min(frame.followed, len(latest) - 1)]
    for line in dict.fromkeys(lines):
        paint: Paint = "green" if len(latest) == 1 else hue(line)
        strong = len(latest) == 1 or line == frame.followed
        colour = pen.faded(paint, 1 if strong else 0.45)
        heights = [(x, plot.bottom - plot.height * max(0, at[line]) / top) for x, at in changes]
        corners = [next(level) for _, level in groupby(heights, key=lambda point: point[1])]
        for (x, y), (u, v) in pairwise([*corners, heights[-1]]):
            if len(latest) == 1:
                pen.box(FRect(x, y, u - x, area.bottom - y), pen.faded(paint, 0.2))
            for stroke in (FRect(x, y, u - x, 0), FRect(u, min(y, v), 0, abs(v - y))):
                pen.box(stroke.inflate(2, 2), colour)
    pen.box(FRect(along(timeline.moment) - 0.75, area.top, 1.5, area.height), "text")
