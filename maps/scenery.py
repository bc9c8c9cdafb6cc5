"""Trims parks and water to what is worth drawing."""

import math
from collections.abc import Iterable, Sequence

from playhall.maps.city import Area
from playhall.maps.survey import Point

MOST_AREAS = 40
_MOST_POINTS = 200


def trimmed(areas: Iterable[Area], width: float, height: float) -> tuple[Area, ...]:
    """The largest areas in or beside a city of this size, cut off a little outside it."""
    margin = 0.1 * max(width, height)
    kept = []
    for area in areas:
        outline = list(area.outline)
        for axis, size in enumerate((width, height)):
            outline = _cut(_cut(outline, axis, -margin, -1), axis, size + margin, 1)
        outline = outline[:: math.ceil(len(outline) / _MOST_POINTS) or 1]
        if _size(outline) > (margin / 8) ** 2:
            points = tuple((round(x, 1), round(y, 1)) for x, y in outline)
            kept.append(Area(area.kind, area.name, points))
    # Largest first, so that a pond is drawn over its park.
    return tuple(sorted(kept, key=lambda area: -_size(area.outline))[:MOST_AREAS])


def _cut(outline: Sequence[Point], axis: int, limit: float, side: int) -> list[Point]:
    """What is left of a polygon without its part beyond a straight line."""
    kept = []
    for a, b in zip(outline, [*outline[1:], *outline[:1]], strict=True):
        over_a, over_b = side * (a[axis] - limit), side * (b[axis] - limit)
        if over_a <= 0:
            kept.append(a)
        if over_a * over_b < 0:
            part = over_a / (over_a - over_b)
            kept.append((a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part))
    return kept


def _size(outline: Sequence[Point]) -> float:
    sides = zip(outline, [*outline[1:], *outline[:1]], strict=True)
    return abs(math.fsum(a[0] * b[1] - b[0] * a[1] for a, b in sides)) / 2
