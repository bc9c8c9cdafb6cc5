"""The coach's chart: a seat's chance of winning, or its expected score, as the game went on."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter

from playhall.engine.analysis.review import Review
from playhall.viz.model.frame import Chart
from playhall.viz.session.playback import Playback

SCORE = "Expected score"


def chart_of(review: Review, playback: Playback, is_whole: bool, whose: str = "") -> Chart | None:
    """As far as has been judged, and watched. None if the coach can tell neither."""
    found = review.chart
    if found is None:
        return None if is_whole else Chart([(0, (0,))], "The coach is thinking…", 0)
    track, end = playback.track, len(review.match.steps)
    points = [(track.moment_at(at), value) for at, value in found.points if is_whole or at < end]
    points[0] = (0, points[0][1])
    until = min(playback.watched, track.last if is_whole else points[-1][0])
    return drawn_chart(found.label, found.is_chance, points, playback, until, whose)


def drawn_chart(
    label: str,
    is_chance: bool,
    points: Sequence[tuple[int, float]],
    playback: Playback,
    until: int,
    whose: str,
) -> Chart:
    """`points` are by moment, from 0. The caption reads the chart at the moment on show."""
    moment = playback.moment
    points = points[: bisect_right(points, until, key=itemgetter(0))]
    values = [value for _, value in points]
    foot, top = (0, 1) if is_chance else _range_of(values)
    _, value = points[bisect_right(points, moment, key=itemgetter(0)) - 1]
    reading = _figure(value, is_chance) if moment <= until else "…"
    remark, brief = whose, whose and f"{whose}: {reading} {'to win' if is_chance else 'expected'}"
    if playback.match.game.lower_is_better and not is_chance:
        remark = f"{whose} (low is best)" if whose else "Low is best"
        brief = f"Expected {reading}, low is best"
    return Chart(
        [(at, (value - foot,)) for at, value in points],
        f"{label} {reading}",
        until,
        (_figure(foot, is_chance), _figure(top, is_chance)),
        remark,
        brief,
    )


def _range_of(scores: Sequence[float]) -> tuple[float, float]:
    """A little more than the scores cover. From 0, a fall from 176 to 152 would hardly show."""
    low, high = min(scores), max(scores)
    foot = math.floor(low - max(1, (high - low) / 4, abs(low) / 20))
    if low >= 0:
        foot = max(0, foot)
    return foot, max(high, foot + 1)


def chart_words(review: Review) -> str:
    """The chart for somebody who cannot see it. Empty if there is none."""
    if (chart := review.chart) is None:
        return ""
    values = [value for _, value in chart.points]
    telling = (values[0], values[-1], max(values), min(values))
    first, last, high, low = (_figure(value, chart.is_chance) for value in telling)
    return f"{chart.label}: {first} at first, {last} at the end; highest {high}, lowest {low}."


def _figure(value: float, is_chance: bool) -> str:
    if is_chance:
        return f"{value:.0%}"
    return f"{value:,.0f}" if abs(value) >= 10 else f"{round(value, 1) + 0:g}"
