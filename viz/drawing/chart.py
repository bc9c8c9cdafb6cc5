"""Draws the chart of how the game stood. It lies along the timeline, and a click on it seeks."""

from itertools import groupby, pairwise

from pygame import FRect

from playhall.viz.drawing.pen import Paint, Pen
from playhall.viz.model.frame import Frame
from playhall.viz.model.target import Target
from playhall.viz.model.theme import hue

CHART_HEIGHT = 42
MAX_LINES = 12


def draw_chart(pen: Pen, area: FRect, frame: Frame) -> None:
    """Draws a stepped line for each leading seat, or one shaded line if there is one number."""
    timeline = frame.timeline
    chart = timeline.chart
    assert chart is not None
    pen.clickable(area, Target(moment=timeline.moment))
    pen.box(area, "board", 4)
    words = [chart.remark, chart.caption] if chart.remark else [chart.caption]
    for index, text in enumerate(words):
        y = area.centery + 18 * (index - (len(words) - 1) / 2)
        pen.text(text, (area.right + 16, y), size=15, room=222)
    for text, y in zip(chart.scale or (), (area.bottom - 8, area.top + 6), strict=False):
        pen.text(text, (area.left - 6, y), "dim", 13, align=1, room=50)
    plot = area.inflate(0, -8)
    highest = chart.top
    latest = chart.changes[-1][1]
    is_single = len(latest) == 1

    def x_of(moment: int) -> float:
        return plot.left + plot.width * moment / max(1, timeline.last)

    # Of the changes that fall within two points of one another, only the last can be seen.
    thinned = {round(x_of(moment) / 2): (x_of(moment), values) for moment, values in chart.changes}
    changes = [*thinned.values(), (x_of(chart.until), latest)]
    leaders = sorted(range(len(latest)), key=latest.__getitem__)[-MAX_LINES:]
    seats = [seat for seat in leaders if seat != frame.followed]
    seats.append(min(frame.followed, len(latest) - 1))  # last, so that its line is on top
    for seat in dict.fromkeys(seats):
        paint: Paint = "green" if is_single else hue(seat)
        colour = pen.faded(paint, 1 if is_single or seat == frame.followed else 0.45)
        points = [
            (x, plot.bottom - plot.height * max(0, values[seat]) / highest) for x, values in changes
        ]
        corners = [next(level) for _, level in groupby(points, key=lambda point: point[1])]
        for (x, y), (next_x, next_y) in pairwise([*corners, points[-1]]):
            if is_single:
                pen.box(FRect(x, y, next_x - x, area.bottom - y), pen.faded(paint, 0.2))
            horizontal = FRect(x, y, next_x - x, 0)
            vertical = FRect(next_x, min(y, next_y), 0, abs(next_y - y))
            pen.box(horizontal.inflate(2, 2), colour)
            pen.box(vertical.inflate(2, 2), colour)
    pen.box(FRect(x_of(timeline.moment) - 0.75, area.top, 1.5, area.height), "text")
