"""Where the gunslingers stand in the window: evenly round an oval, staggered when it is full."""

import math
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, pairwise

from msgspec import Struct
from pygame import Vector2

LEAST_FIGURE = 40
LEAST_TOKEN = 25
"""Points. Below the first a seat is a token, and below the second the tokens are staggered."""
NAME_ROOM = 88
SIDES = 120


class Ring(Struct, frozen=True):
    """In points from its centre."""

    spots: list[Vector2]
    outwards: list[Vector2]
    edge: list[Vector2]
    size: float
    spacing: float

    @property
    def roomy(self) -> bool:
        """Whether there is room for figures and names."""
        return self.size >= LEAST_FIGURE


@lru_cache(maxsize=8)
def ring_of(count: int, bottom: int, width: float, height: float) -> Ring:
    """Seat `bottom` is nearest, and the next ones go up the right side."""
    size = min(height / 5.8, width / 9, 0.8 * (width + height) / count)
    run, rise = (width - size) / 2 - NAME_ROOM, height / 2 - 0.6 * size - 22
    if (ring := _oval(count, bottom, run, rise, size, 1)).roomy:
        return ring
    run, rise = width / 2 - 24, height / 2 - 22
    rings = [_oval(count, bottom, run, rise, LEAST_FIGURE - 6, files) for files in (1, 2, 3)]
    return max(rings, key=lambda ring: min(ring.size, LEAST_TOKEN))


def _oval(count: int, bottom: int, run: float, rise: float, largest: float, files: int) -> Ring:
    run = min(run, 1.7 * rise)
    angles = [math.tau * side / SIDES for side in range(SIDES + 1)]
    edge = [Vector2(run * math.sin(angle), rise * math.cos(angle)) for angle in angles]
    walked = [0, *accumulate(start.distance_to(end) for start, end in pairwise(edge))]
    spacing = walked[-1] / (files * math.ceil(count / files))
    size = min(largest, (0.76, 1.5, 1.95)[files - 1] * spacing)
    spots, outwards = [], []
    for seat in range(count):
        place = (seat - bottom) % count
        side = bisect_right(walked, place * spacing) - 1
        spot = edge[side].move_towards(edge[side + 1], place * spacing - walked[side])
        outwards.append(Vector2(spot.x / run**2, spot.y / rise**2).normalize())
        spots.append(spot - outwards[-1] * 0.95 * size * (place % files))
    # On a bend the inner file stands closer.
    gap = min(spot.distance_to(spots[seat - files]) for seat, spot in enumerate(spots))
    return Ring(spots, outwards, edge[:-1], min(size, 1.1 * gap), spacing)
