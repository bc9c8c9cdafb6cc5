"""Makes a playable city of a survey, and says what that took."""

import math
from collections.abc import Sequence
from itertools import product

from playhall.maps import simplify
from playhall.maps.city import BANKS, MAX_CORNERS, Area, City, Corner, MapError, Street
from playhall.maps.names import label_of, numbered, slug, tokens
from playhall.maps.places import FEWEST_CORNERS, with_places
from playhall.maps.scenery import trimmed
from playhall.maps.simplify import Web
from playhall.maps.survey import Point, Survey

MERGE_METRES = 25
NEAR_METRES = 250
"""A bank or a police station farther than this from every corner is outside the city."""
_ENOUGH = 30
"""With fewer corners than this, paths are tried as well."""
HOPELESS = 4 * MAX_CORNERS
"""Merging is unlikely to save a survey with more junctions, so it is refused at once."""
_SIZE = 1000
"""Of a drawing that is not in metres."""


def repaired(survey: Survey, name: str) -> tuple[City, list[str]]:
    web, notes = _corners(survey, survey.streets)
    if survey.paths:
        said = "Left out paths, pavements and service roads."
        if len(web.near) < _ENOUGH:
            with_paths = _corners(survey, survey.streets + survey.paths)
            if 2 * len(web.near) < len(with_paths[0].near):
                (web, notes), said = with_paths, "Used paths as streets, as the streets are few."
        notes.insert(0, said)
    if not web.ways:
        raise MapError(
            "it has no streets that lead from one corner to another and back.\n"
            "Export a larger area, with its roads and their nodes."
        )
    _check_size(len(web.near), MAX_CORNERS)
    if (missing := FEWEST_CORNERS - len(web.near)) > 0:
        for _ in range(missing):
            simplify.split_longest(web)
        notes.append(f"Added {_corner_count(missing)} along the streets, to hold every place.")
    city, names = _named(survey, web, name)
    banks, police = (
        [names[point] for point in _nearest(web, places)]
        for places in (survey.banks, survey.police)
    )
    city = with_places(city, banks, police).check()
    return city, [*survey.notes, *notes, *_about_places(city, banks, police)]


def _corners(survey: Survey, streets: Sequence[Street]) -> tuple[Web, list[str]]:
    web, notes = Web(survey.points, streets), []
    _check_size(sum(len(near) > 2 for near in web.near.values()), HOPELESS)
    points = len(web.near)
    simplify.link_motorways(web)
    simplify.straighten(web, survey.labels)
    if len(web.near) < points:
        notes.append(f"Simplified {points:,} points to {_corner_count(len(web.near))}.")
    if survey.real and (merged := simplify.merge_close(web, MERGE_METRES)):
        notes.append(f"Merged {_corner_count(merged)} into others within {MERGE_METRES} metres.")
    if lost := simplify.keep_largest_part(web):
        notes.append(
            f"Kept the largest connected part, without {_corner_count(lost)} that a walker "
            "or a car could not both reach and leave."
        )
    if not survey.real and (alone := len(survey.points) - points):
        notes.append(f"Left out {_corner_count(alone)} with no street.")
    return web, notes


def _check_size(corners: int, limit: int) -> None:
    if corners > limit:
        raise MapError(
            f"it has {corners:,} corners, over the limit of {MAX_CORNERS:,}. Use a smaller area."
        )


def _corner_count(count: int) -> str:
    return f"{count:,} corner{'s' * (count != 1)}"


def _named(survey: Survey, web: Web, name: str) -> tuple[City, dict[str, str]]:
    """The city with no places yet, and the name that each point has in it."""
    xs, ys = zip(*(web.points[point] for point in web.near), strict=True)
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    scale = 1 if survey.real else _SIZE / max(width, height, 1e-9)

    def moved(point: Point) -> Point:
        return round((point[0] - left) * scale, 1), round((point[1] - top) * scale, 1)

    def label(count: int, point: str) -> str:
        ways = [web.kinds(*ends) for o in web.near[point] for ends in ((point, o), (o, point))]
        streets = label_of(kinds.get("foot", "") for kinds in ways)
        return survey.labels.get(point) or streets or f"Corner {count}"

    labels = numbered(label(count, point) for count, point in enumerate(web.near, start=1))
    names = dict(zip(web.near, tokens([slug(label) for label in labels]), strict=True))
    corners = tuple(
        Corner(names[point], "ordinary", *moved(web.points[point]), label)
        for point, label in zip(web.near, labels, strict=True)
    )
    streets = tuple(Street(names[s.source], names[s.target], s.kind, s.name) for s in web.streets())
    areas = (Area(a.kind, a.name, tuple(map(moved, a.outline))) for a in survey.areas)
    return City(name, corners, streets, trimmed(areas, width, height)), names


def _nearest(web: Web, places: Sequence[Point]) -> list[str]:
    """The corner that stands for each place, once."""
    around: dict[Point, list[str]] = {}
    for point in web.near if places else ():
        x, y = _block(web.points[point])
        for block in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            around.setdefault(block, []).append(point)
    found: dict[str, None] = {}
    for place in places:
        if near := around.get(_block(place)):
            far, point = min((math.dist(place, web.points[point]), point) for point in near)
            if far <= NEAR_METRES:
                found[point] = None
    return list(found)


def _block(point: Point) -> Point:
    return point[0] // NEAR_METRES, point[1] // NEAR_METRES


def _about_places(city: City, banks: Sequence[str], police: Sequence[str]) -> list[str]:
    real = len(set(banks) & set(city.banks))
    if real == BANKS:
        about_banks = f"Used {BANKS} of the {len(banks):,} corners that have a real bank."
    elif real:
        about_banks = f"Used {real} real bank{'s' * (real > 1)}, and picked {BANKS - real} more."
    else:
        about_banks = f"Picked {BANKS} banks, as none is marked near these streets."
    hq, start = city.corner[city.hq].title, city.corner[city.start].title
    return [
        about_banks,
        f"Put the headquarters at {hq}, {'by a police station' if police else 'near the middle'}.",
        f"Put the robber's start at {start}.",
    ]
