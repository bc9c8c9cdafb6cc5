"""Chooses a city's landmarks: its headquarters, its banks and the robber's start."""

import math
from collections.abc import Collection, Sequence

from msgspec import structs

from playhall.maps.city import BANKS, City, Tag
from playhall.maps.survey import centre_of

LANDMARKS = BANKS + 2
START_STEPS = 4
"""How far from the headquarters the robber should start."""
_OUTSKIRTS = 0.75
"""Corners beyond this share of the greatest distance from the headquarters are on the edge."""


def with_landmarks(city: City, banks: Sequence[str] = (), police: Sequence[str] = ()) -> City:
    """The city with its landmarks tagged. It must be connected, and have a corner for each.

    Corners in `banks` are preferred for the banks, and those in `police` for the headquarters.
    """
    hq = _choose_hq(city, banks, police)
    tags: dict[str, Tag] = {hq: "hq"}
    for _ in range(BANKS):
        tags[_choose_bank(city, hq, tags, banks)] = "bank"
    tags[_choose_start(city, hq, tags)] = "robber-start"
    corners = (structs.replace(c, tag=tags.get(c.name, "ordinary")) for c in city.corners)
    return structs.replace(city, corners=tuple(corners))


def _choose_hq(city: City, banks: Sequence[str], police: Sequence[str]) -> str:
    """The junction nearest the centre that is not wanted for a bank."""
    centre = centre_of([(corner.x, corner.y) for corner in city.corners])

    def drawbacks(name: str) -> tuple[bool, bool, float]:
        corner = city.corner[name]
        is_junction = len(city.foot.next[name]) > 2
        return name in banks, not is_junction, math.dist((corner.x, corner.y), centre)

    return min(police or list(city.corner), key=drawbacks)


def _choose_bank(city: City, hq: str, taken: Collection[str], banks: Sequence[str]) -> str:
    """A corner far from the other landmarks.

    Dead ends and the city's edge are avoided, since a bank there is a trap that no robber enters.
    """
    from_hq = city.foot.steps_from(hq)
    edge = _OUTSKIRTS * max(from_hq.steps)
    from_landmarks = [city.foot.steps_from(landmark) for landmark in taken]

    def merits(name: str) -> tuple[bool, bool, bool, bool, int, str]:
        streets = len(city.foot.next[name])
        clearance = min(steps[name] for steps in from_landmarks)
        return name in banks, streets > 1, from_hq[name] <= edge, streets > 2, clearance, name

    return max((name for name in city.corner if name not in taken), key=merits)


def _choose_start(city: City, hq: str, taken: Collection[str]) -> str:
    """A corner about START_STEPS from the headquarters, and if possible no dead end."""
    from_hq = city.foot.steps_from(hq)
    from_landmarks = [city.foot.steps_from(landmark) for landmark in taken]

    def merits(name: str) -> tuple[int, bool, int]:
        clearance = min(steps[name] for steps in from_landmarks)
        return -abs(from_hq[name] - START_STEPS), len(city.foot.next[name]) > 1, clearance

    return max((name for name in city.corner if name not in taken), key=merits)
