"""Invents a lakeside city from a seed."""

import math
from itertools import pairwise
from random import Random

from playhall.maps.city import MAX_CORNERS, Area, City, MapError
from playhall.maps.grid import Cell, GridPlan, build
from playhall.maps.places import with_places

FEWEST = 20
_BLOCK = 50
"""The drawn width of a block."""
_LAKES = ("Lake Marlow", "Loon Lake", "Silver Bay", "Otter Lake", "Gull Bay")
_PARKS = ("Heron Park", "Linden Park", "The Common", "Poplar Green", "Kite Field")


def generate(corners: int, seed: int, name: str = "city") -> City:
    """Exactly this many corners. Only `random()` is drawn on, which no Python has changed."""
    if not FEWEST <= corners <= MAX_CORNERS:
        raise MapError(f"a new city has {FEWEST} to {MAX_CORNERS:,} corners, not {corners:,}.")
    random = Random(seed)
    city = build(name, _plan(corners, random), random)
    return with_places(city, police=[city.hq]).check()


def _plan(corners: int, random: Random) -> GridPlan:
    def between(least: int, most: int) -> int:
        return least + int(random.random() * (most - least + 1))

    rows = round(math.sqrt(corners * 0.72))
    # The park lies south of Main Street and west of High Street, and the lake to the north-east.
    main, side = rows // 2, min(max(rows // 4, 1), 6)
    columns = math.ceil((corners * (1.06 + 0.07 * random.random()) + (side - 1) ** 2) / rows)
    high = columns // 2
    left, top = between(0, high - side), between(main, rows - 1 - side)
    park = {(x, y) for x in range(left + 1, left + side) for y in range(top + 1, top + side)}
    land = [(x, y) for y in range(rows) for x in range(columns) if (x, y) not in park]

    stretch = 1 + 0.6 * random.random()

    def inland(cell: Cell) -> float:
        return math.hypot((columns - cell[0]) / stretch, cell[1] + 1)

    cells = sorted(sorted(land, key=inland)[-corners:], key=lambda cell: cell[::-1])
    avenues = {
        "Main Street": [cell for cell in cells if cell[1] == main],
        "High Street": [cell for cell in cells if cell[0] == high],
    }
    roads = {
        name: [cell for at, cell in enumerate(avenue) if (at - avenue.index((high, main))) % 3 == 0]
        for name, avenue in zip(
            ("Crosstown Expressway", "High Road"), avenues.values(), strict=True
        )
    }
    if rows < 7:  # too small for three blocks each way from the middle
        roads = {"Bypass": avenues["Main Street"][::2]}
    avenues["Shore Drive"] = _shore(cells, columns)

    radius = min(map(inland, cells)) - 0.55
    turns = [math.pi / 2 * step / 24 for step in range(25)]
    beach = [(columns - stretch * radius * math.cos(t), radius * math.sin(t) - 1) for t in turns]
    lake = (*beach, (columns + 2, radius - 1), (columns + 2, -3), (beach[0][0], -3))
    xs, ys = (left + 0.22, left + side - 0.22), (top + 0.22, top + side - 0.22)
    lawn = ((xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1]))
    areas = [Area("water", _LAKES[between(0, 4)], lake), Area("park", _PARKS[between(0, 4)], lawn)]

    waves = [2 * math.pi * random.random() for _ in range(4)]
    mirrored = random.random() < 0.5

    def place(x: float, y: float) -> tuple[float, float]:
        # The bends fade toward the two avenues, so that the fast roads lie along them.
        across = x + 0.15 * math.sin(1.3 * x + waves[0])
        across += 0.4 * math.tanh((x - high) / 5) * math.sin(y / 3 + waves[1])
        down = y + 0.12 * math.sin(1.6 * y + waves[2])
        down += 0.4 * math.tanh((y - main) / 5) * math.sin(x / 3 + waves[3])
        return _BLOCK * (1 + (columns - 1 - across if mirrored else across)), _BLOCK * (1 + down)

    return GridPlan(cells, place, avenues, roads, areas, {(high, main): "hq"})


def _shore(cells: list[Cell], columns: int) -> list[Cell]:
    """The corners along the lake, from the north edge to the east one."""
    east = {y: x for x, y in cells}
    shore = [(east[0], 0)]
    for above, y in pairwise(east):
        if east[above] < columns - 1:
            shore += [(x, y) for x in range(min(east[above] + 1, east[y]), east[y] + 1)]
    return shore
