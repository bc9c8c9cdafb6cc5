"""GraphML without Playhall's tags: as OSMnx saves it, or any other graph."""

import math
import re
from collections import Counter
from collections.abc import Mapping

import networkx as nx

from playhall.maps.city import MAX_CORNERS, MapError
from playhall.maps.draft import LineError, number, shown
from playhall.maps.graphml import Edge, Graph
from playhall.maps.survey import Point, Survey, in_metres

_DEGREES = [("lon", "lat"), ("longitude", "latitude"), ("lng", "lat")]
_PLAIN = [("x", "y"), ("xcoord", "ycoord")]
_FIRST_OF_LIST = re.compile(r"""\[\s*(?:u?'((?:[^'\\]|\\.)*)'|u?"([^"]*)"|(\w+))\s*[,\]]""")


def survey_of(graph: Graph) -> Survey:
    osm = "crs" in graph.data or any({"osmid", "highway"} & e.data.keys() for e in graph.edges)
    survey = _placed(graph, osm)
    for node in graph.nodes.values():
        survey.add_amenity(node.data, survey.points[node.id])
        own = "" if osm or re.fullmatch(r"n?[-\d]+", node.id) else node.id
        if label := node.data.get("label") or node.data.get("name") or own:
            survey.labels[node.id] = label[:200]
    for edge in graph.edges:
        _add_edge(survey, edge)
    return survey


def _add_edge(survey: Survey, edge: Edge) -> None:
    tags = {key: _first(value) for key, value in edge.data.items() if value != "nan"}
    if tags.get("kind") == "car":
        tags["foot"] = "no"
    ends, oneway = [edge.source, edge.target], tags.get("oneway", "").lower()
    both_ways = not edge.directed or oneway in ("false", "no")
    # OSMnx's undirected graphs remember each street's direction in `from` and `to`.
    drawn = [tags.get("from", ""), tags.get("to", "")]
    if not edge.directed and oneway == "true" and sorted(drawn) == sorted(ends):
        ends, both_ways = drawn, False
    survey.add_way(ends, tags, both_ways)


def _first(value: str) -> str:
    """Where OSMnx has joined ways that differ, it writes a Python list of their values."""
    found = _FIRST_OF_LIST.match(value)
    return (found[1] or found[2] or found[3] or "") if found else value


def _placed(graph: Graph, osm: bool) -> Survey:
    keys = {key for node in graph.nodes.values() for key in node.data}
    pair = next((pair for pair in _DEGREES + _PLAIN if keys.issuperset(pair)), None)
    if pair is None:
        return Survey(_laid_out(graph), notes=["Laid the corners out, as none had a position."])
    crs = graph.data.get("crs", "").lower()
    degrees = pair in _DEGREES or "4326" in crs or "longlat" in crs
    points = {}
    for node in graph.nodes.values():
        if not all(key in node.data for key in pair):
            raise LineError(
                node.line, f"{shown(node.id)} has no position. Give it {pair[0]} and {pair[1]}."
            )
        x, y = (
            number(node.line, key, node.data[key], most if degrees else 1e8)
            for key, most in zip(pair, (180, 90), strict=True)
        )
        points[node.id] = x, y
    if degrees or (osm and all(abs(x) <= 180 and abs(y) <= 90 for x, y in points.values())):
        return Survey(in_metres(points), real=True)
    if osm:  # projected, with north at the top
        return Survey({name: (x, -y) for name, (x, y) in points.items()}, real=True)
    return Survey(points)


def _laid_out(graph: Graph) -> dict[str, Point]:
    """Each diagonal is the steps from one far corner less those from its opposite."""
    if len(graph.nodes) > MAX_CORNERS:
        raise MapError(f"it is over the limit of {MAX_CORNERS:,} corners. Use a smaller area.")
    whole: nx.Graph[str] = nx.Graph()
    whole.add_nodes_from(graph.nodes)
    whole.add_edges_from((edge.source, edge.target) for edge in graph.edges)
    points: dict[str, Point] = {}
    for part in nx.connected_components(whole):
        names = sorted(part)
        a = _steps_from_farthest(whole, names, _steps_from_farthest(whole, names, {}))
        b = _steps_from_farthest(whole, names, a)
        between = _steps_from_farthest(whole, names, {n: min(a[n], b[n]) for n in names})
        c = _steps_from_farthest(whole, names, between)
        d = _steps_from_farthest(whole, names, c)
        sharing: Counter[Point] = Counter()
        for name in names:
            one, other = a[name] - b[name], c[name] - d[name]
            x, y = one + other, one - other
            # Corners that share a spot wind outward from it, as a sunflower's seeds do.
            away, angle = 1.2 * math.sqrt(sharing[x, y]), 2.4 * sharing[x, y]
            points[name] = x + away * math.cos(angle), y + away * math.sin(angle)
            sharing[x, y] += 1
    return points


def _steps_from_farthest(
    graph: "nx.Graph[str]", names: list[str], by: Mapping[str, int]
) -> dict[str, int]:
    far = max(names, key=lambda name: by.get(name, 0))
    return dict(nx.single_source_shortest_path_length(graph, far))
