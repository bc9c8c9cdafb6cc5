"""Chooses a city's headquarters, its robber's start and its banks."""

import math
from collections.abc import Sequence

from msgspec import structs

from playhall.maps.city import BANKS, City, Tag
from playhall.maps.survey import middle

FEWEST_CORNERS = BANKS + 2
START_STEPS = 4


def with_places(city: City, banks: Sequence[str] = (), police: Sequence[str] = ()) -> City:
    """Tags a connected city of `FEWEST_CORNERS` or more, using these corners first."""
    foot = city.foot
    centre = middle([(corner.x, corner.y) for corner in city.corners])

    def centrality(name: str) -> tuple[bool, bool, float]:
        corner = city.corner[name]
        return name in banks, len(foot.next[name]) < 3, math.dist((corner.x, corner.y), centre)

    hq = min(police or list(city.corner), key=centrality)
    out = foot.steps_from(hq)
    tags: dict[str, Tag] = {hq: "hq"}
    # On the very edge, or at a dead end, a bank is a trap that no robber would enter.
    edge = 0.75 * max(out.steps)
    for _ in range(BANKS):
        others = [foot.steps_from(place) for place in tags]
        ranked = [
            (
                name in banks,
                len(foot.next[name]) > 1,
                out[name] <= edge,
                len(foot.next[name]) > 2,
                min(steps[name] for steps in others),
                name,
            )
            for name in city.corner
            if name not in tags
        ]
        tags[max(ranked)[-1]] = "bank"
    others = [foot.steps_from(place) for place in tags]
    start = max(
        (name for name in city.corner if name not in tags),
        key=lambda name: (
            -abs(out[name] - START_STEPS),
            len(foot.next[name]) > 1,
            min(steps[name] for steps in others),
        ),
    )
    tags[start] = "robber-start"
    corners = (structs.replace(c, tag=tags.get(c.name, "ordinary")) for c in city.corners)
    return structs.replace(city, corners=tuple(corners))
