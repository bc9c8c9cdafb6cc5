"""Tells the map formats apart by their contents."""

import re

from playhall.maps.city import City, MapError
from playhall.maps.draft import shown
from playhall.maps.elements import elements
from playhall.maps.graphml import read_graph, tagged_city
from playhall.maps.osm import read_osm
from playhall.maps.repair import repaired
from playhall.maps.untagged import survey_of
from playhall.maps.wsk import read_wsk


def read_map(text: str, name: str) -> tuple[City, list[str]]:
    """A checked city, and sentences that say what was repaired."""
    first = re.match(r"[\s\ufeff]*(.{0,80})", text)
    start = first[1] if first else ""
    if not start:
        raise MapError("it is empty. Save or export the map again.")
    if start.startswith(("wsk", "nod")) or (name.lower().endswith(".wsk") and start[0] != "<"):
        return read_wsk(text, name), []
    root = next(elements(text)).tag if start[0] == "<" else None
    if root == "graphml":
        graph = read_graph(text)
        if graph.tagged:
            return tagged_city(graph, name), []
        return repaired(survey_of(graph), name)
    if root == "osm":
        return repaired(read_osm(text), name)
    found = f"is XML with the root {shown(root)}" if root else f"starts with {shown(start)}"
    raise MapError(f"it {found}, which is no map.\nUse a .wsk file, GraphML or OpenStreetMap XML.")
