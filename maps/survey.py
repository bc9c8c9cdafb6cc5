"""A survey: the streets of an imported file as they were read, before they are made playable."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from playhall.maps.city import Area, Street, Transport

Point = tuple[float, float]

MAX_LONGITUDE = 180
MAX_LATITUDE = 90
MAX_NAME = 200
_METRES_A_DEGREE = 111_195

# The values of OpenStreetMap's `highway` tag
_MOTORWAY_TYPES = {"motorway", "motorway_link"}
STREET_TYPES = {"residential", "unclassified", "living_street", "pedestrian", "road"} | {
    rank + link for rank in ("trunk", "primary", "secondary", "tertiary") for link in ("", "_link")
}
_PATH_TYPES = {"service", "footway", "path", "cycleway", "steps", "track", "bridleway"}

# The values of its `oneway` tag
_FORWARD = {"yes", "true", "1"}
_BACKWARD = {"-1", "reverse"}


class Survey(Struct):
    points: dict[str, Point] = {}
    """Each point's position by its id. x grows to the right, and y downward."""
    real: bool = False
    """Whether this is a map of the real world, with positions in metres."""
    streets: list[Street] = []
    paths: list[Street] = []
    """Pavements, driveways and the like, which are used only where streets are too few."""
    labels: dict[str, str] = {}
    banks: list[Point] = []
    police: list[Point] = []
    areas: list[Area] = []
    notes: list[str] = []
    """Sentences that say what was repaired while reading."""

    def add_way(self, ids: Sequence[str], tags: Mapping[str, str], both_ways: bool) -> None:
        """Add a line of points as streets or as paths, if its OpenStreetMap tags make it either."""
        highway = tags.get("highway", "road")
        fast = highway in _MOTORWAY_TYPES or "yes" in (
            tags.get("motorroad"),
            tags.get("expressway"),
        )
        no_walking = tags.get("foot") == "no"
        kind: Transport = "foot"
        if highway in _PATH_TYPES or (highway in STREET_TYPES and tags.get("area") == "yes"):
            if no_walking:
                return
            ways = self.paths
        elif highway in STREET_TYPES or highway in _MOTORWAY_TYPES:
            ways = self.streets
            if fast or no_walking:
                kind = "car"
        else:
            return
        name = " ".join(tags.get("name", tags.get("ref", "")).split())[:MAX_NAME]
        for a, b in pairwise(ids):
            if a != b and a in self.points and b in self.points:
                ways.append(Street(a, b, kind, name))
                if both_ways:
                    ways.append(Street(b, a, kind, name))

    def add_amenity(self, tags: Mapping[str, str], position: Point) -> None:
        """Add a bank or a police station, if the tags say that there is one."""
        kinds = [kind.strip() for kind in tags.get("amenity", "").split(";")]
        if "bank" in kinds:
            self.banks.append(position)
        if "police" in kinds:
            self.police.append(position)


def one_way_direction(tags: Mapping[str, str]) -> int:
    """1 if cars go only as the way is drawn, -1 if only against it, and 0 if both."""
    implied = tags.get("junction") in ("roundabout", "circular") or tags["highway"] == "motorway"
    oneway = tags.get("oneway", "yes" if implied else "no").lower()
    if oneway in _FORWARD:
        return 1
    if oneway in _BACKWARD:
        return -1
    return 0


def in_metres(degrees: Mapping[str, Point]) -> dict[str, Point]:
    """Project longitudes and latitudes onto a flat map in metres, with north at the top."""
    if not degrees:
        return {}
    # The origin is the median point, so that a stray point far away does not distort the rest.
    south_first = sorted(degrees.values(), key=lambda point: (point[1], point[0]))
    origin_lon, origin_lat = south_first[len(degrees) // 2]
    metres_a_degree_east = _METRES_A_DEGREE * math.cos(math.radians(origin_lat))
    metres = {}
    for name, (lon, lat) in degrees.items():
        east = (lon - origin_lon + 180) % 360 - 180  # the short way, even across the date line
        metres[name] = east * metres_a_degree_east, (origin_lat - lat) * _METRES_A_DEGREE
    return metres


def centre_of(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)
