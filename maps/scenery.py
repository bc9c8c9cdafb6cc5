"""Trims parks and water to what is worth drawing."""

import math
from collections.abc import Iterable, Sequence

from playhall.maps.city import Area
from playhall.maps.survey import Point

MOST_AREAS = 40
_MOST_POINTS = 200
_MARGIN = 0.1
"""How far scenery may reach beyond the city, as a share of the city's longer side."""


def trim_areas(areas: Iterable[Area], width: float, height: float) -> tuple[Area, ...]:
    """The largest areas in or beside a city of this size, cut off a little outside it."""
    margin = _MARGIN * max(width, height)
    least_size = (margin / 8) ** 2
    kept = []
    for area in areas:
        outline = list(area.outline)
        for axis, size in enumerate((width, height)):
            outline = _cut(outline, axis, -margin, side=-1)
            outline = _cut(outline, axis, size + margin, side=1)
        keep_every = max(1, math.ceil(len(outline) / _MOST_POINTS))
        outline = outline[::keep_every]
        if _size(outline) > least_size:
            points = tuple((round(x, 1), round(y, 1)) for x, y in outline)
            kept.append(Area(area.kind, area.name, points))
    # Largest first, so that a pond is drawn over its park.
    return tuple(sorted(kept, key=lambda area: -_size(area.outline))[:MOST_AREAS])


def _cut(outline: Sequence[Point], axis: int, limit: float, side: int) -> list[Point]:
    """A polygon without its part beyond `limit`, on the x axis (0) or the y axis (1).

    `side` is 1 to cut off what is above the limit, and -1 to cut off what is below it.
    """
    kept = []
    for a, b in _sides(outline):
        over_a = side * (a[axis] - limit)
        over_b = side * (b[axis] - limit)
        if over_a <= 0:
            kept.append(a)
        if over_a * over_b < 0:  # this side crosses the limit
            part = over_a / (over_a - over_b)
            kept.append((a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part))
    return kept


def _size(outline: Sequence[Point]) -> float:
    """A polygon's area, by the shoelace formula."""
    return abs(math.fsum(a[0] * b[1] - b[0] * a[1] for a, b in _sides(outline))) / 2


def _sides(outline: Sequence[Point]) -> Iterable[tuple[Point, Point]]:
    return zip(outline, [*outline[1:], *outline[:1]], strict=True)
