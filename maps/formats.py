"""Tells the map formats apart by their contents."""

import re

from playhall.maps.city import City, MapError
from playhall.maps.draft import shown
from playhall.maps.elements import elements
from playhall.maps.graphml import read_graph, tagged_city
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
    graph = read_graph(text) if root == "graphml" else None
    if graph and graph.tagged:
        return tagged_city(graph, name), []
    if graph or root == "osm":
        # Only now, as repairing needs networkx, which is slow to load.
        from playhall.maps import osm, repair, untagged

        return repair.repaired(untagged.survey_of(graph) if graph else osm.read_osm(text), name)
    found = f"is XML with the root {shown(root)}" if root else f"starts with {shown(start)}"
    raise MapError(f"it {found}, which is no map.\nUse a .wsk file, GraphML or OpenStreetMap XML.")
