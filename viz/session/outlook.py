"""The coach's chart: a seat's chance of winning, or its expected score, as the game went on."""

from bisect import bisect_right
from functools import partial
from operator import itemgetter

from playhall.engine.analysis.review import Chart as ReviewChart
from playhall.engine.analysis.review import Review
from playhall.viz.model.frame import Chart
from playhall.viz.session.playback import Playback


def chart_of(review: Review, playback: Playback, is_whole: bool) -> Chart | None:
    """As far as has been judged, and watched. None if the coach can tell neither."""
    drawn = review.chart
    if drawn is None:
        return None if is_whole else Chart([(0, (0,))], "The coach is thinking…", 0)
    track, last_step = playback.track, len(review.match.steps)
    points = [
        (track.moment_at(step), value)
        for step, value in drawn.points
        if is_whole or step < last_step
    ]
    points[0] = (0, points[0][1])
    until = min(playback.watched, track.last if is_whole else points[-1][0])
    points = points[: bisect_right(points, until, key=itemgetter(0))]
    figure = partial(_figure, drawn)
    values = [value for _, value in points]
    floor, top = (0, 1) if drawn.is_chance else (min(0, *values), max(1, *values))
    _, now = points[bisect_right(points, playback.moment, key=itemgetter(0)) - 1]
    caption = f"{drawn.label} {figure(now) if playback.moment <= until else '…'}"
    changes = [(moment, (value - floor,)) for moment, value in points]
    return Chart(changes, caption, until, (figure(floor), figure(top)))


def chart_words(chart: ReviewChart) -> str:
    """The chart for somebody who cannot see it."""
    values = [value for _, value in chart.points]
    first, high, low, last = (
        _figure(chart, v) for v in (values[0], max(values), min(values), values[-1])
    )
    return f"{chart.label}: {first} at first and {last} at the end, between {low} and {high}."


def _figure(chart: ReviewChart, value: float) -> str:
    if chart.is_chance:
        return f"{value:.0%}"
    return f"{value:,.0f}" if abs(value) >= 10 else f"{round(value, 1) + 0:g}"
