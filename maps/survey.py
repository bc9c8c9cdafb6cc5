"""Streets as a surveyor's file has them, before they are made fit for a game."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from playhall.maps.city import Area, Street, Transport

Point = tuple[float, float]

_METRES_A_DEGREE = 111_195
_MOTORWAYS = {"motorway", "motorway_link"}
STREETS = {"residential", "unclassified", "living_street", "pedestrian", "road"} | {
    rank + link for rank in ("trunk", "primary", "secondary", "tertiary") for link in ("", "_link")
}
_PATHS = {"service", "footway", "path", "cycleway", "steps", "track", "bridleway"}
_FORWARD, _BACKWARD = {"yes", "true", "1"}, {"-1", "reverse"}


class Survey(Struct):
    points: dict[str, Point] = {}
    """From the top left. In metres, if `real`."""
    real: bool = False
    streets: list[Street] = []
    paths: list[Street] = []
    """Pavements, driveways and the like, which are used only where streets are too few."""
    labels: dict[str, str] = {}
    banks: list[Point] = []
    police: list[Point] = []
    areas: list[Area] = []
    notes: list[str] = []

    def add_way(self, ids: Sequence[str], tags: Mapping[str, str], both_ways: bool) -> None:
        """A line of points with OpenStreetMap's tags, unless it is no road at all."""
        highway = tags.get("highway", "road")
        fast = highway in _MOTORWAYS or "yes" in (tags.get("motorroad"), tags.get("expressway"))
        no_walking = tags.get("foot") == "no"
        if highway in _PATHS or (highway in STREETS and tags.get("area") == "yes"):
            ways = [] if no_walking else self.paths
        elif highway in STREETS or highway in _MOTORWAYS:
            ways = self.streets
        else:
            return
        kind: Transport = "car" if ways is self.streets and (fast or no_walking) else "foot"
        name = " ".join(tags.get("name", tags.get("ref", "")).split())[:200]
        for a, b in pairwise(ids):
            if a != b and a in self.points and b in self.points:
                ways.append(Street(a, b, kind, name))
                if both_ways:
                    ways.append(Street(b, a, kind, name))

    def add_amenity(self, tags: Mapping[str, str], place: Point) -> None:
        kinds = [kind.strip() for kind in tags.get("amenity", "").split(";")]
        for kind, places in (("bank", self.banks), ("police", self.police)):
            if kind in kinds:
                places.append(place)


def direction(tags: Mapping[str, str]) -> int:
    """1 if cars go only as the way is drawn, -1 if only against it, and 0 if both."""
    implied = tags.get("junction") in ("roundabout", "circular") or tags["highway"] == "motorway"
    oneway = tags.get("oneway", "yes" if implied else "no").lower()
    return 1 if oneway in _FORWARD else -1 if oneway in _BACKWARD else 0


def in_metres(degrees: Mapping[str, Point]) -> dict[str, Point]:
    """Longitudes and latitudes, laid flat with north at the top."""
    if not degrees:
        return {}
    # The median, since a stray point far away must not squeeze the rest.
    lon, lat = sorted(degrees.values(), key=lambda point: point[::-1])[len(degrees) // 2]
    across = _METRES_A_DEGREE * math.cos(math.radians(lat))
    return {
        name: (((x - lon + 180) % 360 - 180) * across, (lat - y) * _METRES_A_DEGREE)
        for name, (x, y) in degrees.items()
    }


def middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)
