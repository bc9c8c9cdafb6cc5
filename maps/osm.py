"""OpenStreetMap XML, as the website, Overpass and JOSM save it."""

import re
from collections import defaultdict
from itertools import pairwise

from playhall.maps.city import MAX_CORNERS, Area, MapError
from playhall.maps.draft import LineError, number
from playhall.maps.elements import Element, elements
from playhall.maps.repair import HOPELESS
from playhall.maps.survey import STREETS, Point, Survey, direction, in_metres, middle

_Tags = dict[str, str]
_USEFUL = {"highway", "amenity", "leisure", "natural"}
_HIGHWAY = re.compile(r"k=.highway. v=.(\w+)")
_STOP = re.compile(r"""<nd ref=.([^"']+)""")
_DELETED = re.compile("action=.delete|visible=.false")


def read_osm(text: str) -> Survey:
    _refuse_if_hopeless(text)
    degrees: dict[str, Point] = {}
    shapes: list[tuple[list[str], _Tags]] = []
    outlines: dict[str, list[str]] = {}
    relations: list[tuple[list[str], _Tags]] = []
    for element in elements(text, ("node", "way", "relation", "remark")):
        given, inner = element.attributes, element.inner
        if given.get("action") == "delete" or given.get("visible") == "false":
            continue
        tags = {e.need("k"): e.need("v").strip() for e in inner if e.tag == "tag"}
        if element.tag == "node":
            degrees[element.need("id")] = _position(element)
            if "amenity" in tags:
                shapes.append(([given["id"]], tags))
        elif element.tag == "way":
            stops = [e for e in inner if e.tag == "nd"]
            # Overpass's `out geom` puts positions on the way itself.
            degrees.update((e.need("ref"), _position(e)) for e in stops if "lat" in e.attributes)
            ids = outlines[given.get("id", "")] = [e.need("ref") for e in stops]
            if not _USEFUL.isdisjoint(tags):
                shapes.append((ids, tags))
        elif element.tag == "relation" and tags.get("type") == "multipolygon":
            members = [e.attributes for e in inner if e.attributes.get("type") == "way"]
            relations.append(
                ([m.get("ref", "") for m in members if m.get("role") == "outer"], tags)
            )
        elif element.tag == "remark" and "error" in element.text:
            raise LineError(element.line, "the download stopped early. Export a smaller area.")
    for ways, tags in relations:
        tags.pop("highway", None)
        shapes += [(outlines[way], tags) for way in ways if way in outlines]
    return _survey(in_metres(degrees), shapes)


def _refuse_if_hopeless(text: str) -> None:
    """A skim, far quicker than parsing. Whatever it misses is counted properly later."""
    near: defaultdict[str, set[str]] = defaultdict(set)
    junctions: set[str] = set()
    for piece in text.split("</way>"):
        way = piece.rpartition("<way")[2]
        if (kind := _HIGHWAY.search(way)) and kind[1] in STREETS and not _DELETED.search(way):
            for a, b in pairwise(_STOP.findall(way)):
                near[a].add(b)
                near[b].add(a)
                junctions.update(end for end in (a, b) if len(near[end]) > 2)
        if len(junctions) > HOPELESS:
            raise MapError(
                f"it is far over the limit of {MAX_CORNERS:,} corners. Use a smaller area."
            )


def _position(element: Element) -> Point:
    line = element.line
    return number(line, "lon", element.need("lon"), 180), number(
        line, "lat", element.need("lat"), 90
    )


def _survey(points: dict[str, Point], shapes: list[tuple[list[str], _Tags]]) -> Survey:
    survey, broken = Survey(points, real=True), 0
    for ids, tags in shapes:
        known = [points[name] for name in ids if name in points]
        if "highway" in tags:
            broken += len(known) < len(ids)
            way = direction(tags)
            survey.add_way(ids[::-1] if way < 0 else ids, tags, both_ways=not way)
        if known and "amenity" in tags:
            survey.add_amenity(tags, middle(known))
        if len(known) == len(ids) > 3 and ids[0] == ids[-1]:
            if tags.get("natural") == "water":
                survey.areas.append(Area("water", tags.get("name", ""), tuple(known[1:])))
            elif tags.get("leisure") == "park":
                survey.areas.append(Area("park", tags.get("name", ""), tuple(known[1:])))
    if broken:
        survey.notes.append(f"Cut short {broken:,} of its roads, at points that the file lacks.")
    return survey
