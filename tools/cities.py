"""Makes the cities in maps/ from their plans.

Run it as `.venv/bin/python tools/cities.py`. Changing a city changes every seeded game in it.
"""

import math
from itertools import pairwise
from pathlib import Path
from random import Random

from playhall.maps.city import Area
from playhall.maps.graphml import write_graphml
from playhall.maps.grid import GridPlan, build_city

MAPS = Path(__file__).parent.parent / "maps"


def through(*turns):
    """Every cell on the straight or diagonal lines that join these cells."""
    cells = [turns[0]]
    for (x, y), (to_x, to_y) in pairwise(turns):
        steps = max(abs(to_x - x), abs(to_y - y))
        for step in range(1, steps + 1):
            cells.append((x + (to_x - x) * step // steps, y + (to_y - y) * step // steps))
    return cells


def smoothed(points, cut=0.25):
    """The same line with its bends smoothed, by cutting each one off three times over."""
    for _ in range(3):
        cuts = [
            (x + (to_x - x) * part, y + (to_y - y) * part)
            for (x, y), (to_x, to_y) in pairwise(points)
            for part in (cut, 1 - cut)
        ]
        points = [points[0], *cuts, points[-1]]
    return points


def block_outline(left, top, right, bottom, inset=0.24):
    """The outline of the inside of a block, with rounded corners."""
    left += inset
    top += inset
    right -= inset
    bottom -= inset
    radius = 0.2
    centres = [
        (right - radius, bottom - radius),
        (left + radius, bottom - radius),
        (left + radius, top + radius),
        (right - radius, top + radius),
    ]
    outline = []
    for quarter, (x, y) in enumerate(centres):
        for step in range(4):
            angle = math.pi / 2 * (quarter + step / 3)
            outline.append((x + radius * math.cos(angle), y + radius * math.sin(angle)))
    return tuple(outline)


def landmarks(hq, start, banks):
    return {hq: "hq", start: "robber-start"} | dict.fromkeys(banks, "bank")


def lakeside():
    def project(x, y):
        # Main Street stays straight. The north leans to the bay, and the south follows a hill.
        south = max(y - 6, 0) / 6
        north = max(6 - y, 0) / 6
        across = x + 0.16 * math.sin(x * 1.3) + 0.75 * south**2 * math.sin((x - 9) / 4.2)
        across += 0.5 * north**2 * math.cos(x / 4.5)
        down = y + 0.1 * math.sin(y * 1.6 - 9.6) + 0.6 * south * math.sin(x / 2.7 - 2.6)
        down += 0.3 * north * math.cos(x / 2.6)
        return 60 + 51 * across, 50 + 47 * down

    shore = through((13, 0), (13, 1), (15, 3), (15, 4), (16, 5), (18, 5), (19, 6))
    last_column = {y: max(x for x, row in shore if row == y) for y in range(6)}
    left_out = {(4, 8), (5, 8), (4, 9), (5, 9), (0, 0), (0, 12), (19, 12)}
    land = [(x, y) for y in range(13) for x in range(last_column.get(y, 19) + 1)]
    cells = [cell for cell in land if cell not in left_out]
    beach = [(13.2, -3), (13.8, -0.8), (13.5, 0.7), (15.8, 2.6), (15.5, 3.7), (16.3, 4.55)]
    beach += [(18.3, 4.3), (19.8, 5.8), (20.4, 7.4), (23, 8)]
    return GridPlan(
        cells,
        project,
        avenues={
            "Main Street": through((0, 6), (19, 6)),
            "Court Street": through((9, 0), (9, 12)),
            "Shore Drive": shore,
            "Broadway": through((3, 0), (9, 6), (12, 9)),
            "Park Lane": through((3, 7), (6, 7)),
            "Heron Lane": through((3, 10), (6, 10)),
            "Cedar Street": through((3, 7), (3, 10)),
            "Orchard Street": through((6, 7), (6, 10)),
            "Ridge Road": [(0, 1), (1, 0)],
            "Hill Road": [(0, 11), (1, 12)],
            "Point Road": [(18, 12), (19, 11)],
        },
        roads={
            "Crosstown Expressway": [(0, 6), (3, 6), (6, 6), (9, 6), (12, 6), (16, 6), (19, 6)],
            "Court Expressway": [(9, 0), (9, 3), (9, 6), (9, 9), (9, 12)],
            "Broadway Flyover": [(3, 0), (6, 3), (9, 6), (12, 9)],
            "Quarry Road": [(0, 1), (0, 3), (0, 6), (0, 9), (0, 11)],
            "Harbour Road": [(19, 6), (19, 9), (19, 11)],
        },
        areas=[
            Area("water", "Lake Marlow", (*smoothed(beach), (23, -3))),
            Area("park", "Heron Park", block_outline(3, 7, 6, 10)),
        ],
        tags=landmarks((9, 6), (11, 4), [(2, 3), (7, 1), (14, 4), (2, 9), (8, 10), (16, 9)]),
    )


def town():
    def project(x, y):
        across = x + 0.07 * math.sin(x * 1.7) + 0.03 * (y - 2) ** 2 * math.sin((x - 3) / 2)
        return 70 + 135 * across, 70 + 108 * (y + 0.05 * (y - 2) * math.sin(x - 1))

    shore = [(4, 0), (5, 1), (6, 1), (7, 2)]
    cells = [(x, y) for y, width in enumerate([5, 7, 8, 8, 7, 6]) for x in range(width)]
    beach = [(4.2, -1.5), (4.3, -0.2), (5.2, 0.65), (6.3, 0.5), (7.3, 1.7), (7.7, 3), (9, 3.5)]
    return GridPlan(
        cells,
        project,
        avenues={
            "Main Street": through((0, 2), (7, 2)),
            "Shore Drive": shore,
            "Cedar Street": through((3, 0), (3, 5)),
            "Hill Road": through((7, 3), (5, 5)),
            "South Road": through((0, 5), (5, 5)),
            "Alder Street": through((1, 3), (1, 4)),
            "Birch Street": through((2, 3), (2, 4)),
            "4th Street": through((1, 3), (2, 3)),
            "5th Street": through((1, 4), (2, 4)),
        },
        roads={"Town Bypass": [(0, 2), (3, 2), (5, 2), (7, 2)]},
        areas=[
            Area("water", "Mill Pond", (*smoothed(beach), (9, -1.5))),
            Area("park", "The Green", block_outline(1, 3, 2, 4, inset=0.16)),
        ],
        tags=landmarks((3, 2), (5, 4), [(0, 1), (2, 0), (5, 1), (7, 3), (3, 5), (0, 4)]),
    )


def cities():
    return [
        build_city("lakeside", lakeside(), Random(1)).check(),
        build_city("town", town(), Random(1)).check(),
    ]


if __name__ == "__main__":
    for city in cities():
        (MAPS / f"{city.name}.graphml").write_bytes(write_graphml(city).encode())
