"""Reads a map in any of the three formats, which it tells apart by their contents."""

import re

from playhall.maps.city import City, MapError
from playhall.maps.draft import excerpt
from playhall.maps.elements import read_elements
from playhall.maps.graphml import read_graph, tagged_city
from playhall.maps.wsk import read_wsk


def read_map(text: str, name: str) -> tuple[City, list[str]]:
    """A checked city, and sentences that say what was repaired."""
    first = re.match(r"[\s\ufeff]*(.{0,80})", text)
    start = first[1] if first else ""
    if not start:
        raise MapError("it is empty. Save or export the map again.")
    is_xml = start.startswith("<")
    if start.startswith(("wsk", "nod")) or (name.lower().endswith(".wsk") and not is_xml):
        return read_wsk(text, name), []
    root = next(read_elements(text)).tag if is_xml else None
    if root not in ("graphml", "osm"):
        found = f"is XML with the root {excerpt(root)}" if root else f"starts with {excerpt(start)}"
        raise MapError(
            f"it {found}, which is no map.\nUse a .wsk file, GraphML or OpenStreetMap XML."
        )
    graph = read_graph(text) if root == "graphml" else None
    if graph and graph.tagged:
        return tagged_city(graph, name), []
    # These are imported late because repairing needs networkx, which is slow to load.
    from playhall.maps import osm, repair, untagged

    survey = untagged.survey_of(graph) if graph else osm.read_osm(text)
    return repair.playable_city(survey, name)
