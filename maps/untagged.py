"""Makes a survey from GraphML that lacks Playhall's tags: an OSMnx file, or any other graph."""

import math
import re
from collections import Counter
from collections.abc import Mapping

import networkx as nx

from playhall.maps.city import MAX_CORNERS, MapError
from playhall.maps.draft import MAX_COORDINATE, LineError, excerpt, read_number
from playhall.maps.graphml import Edge, Graph
from playhall.maps.survey import MAX_LATITUDE, MAX_LONGITUDE, MAX_NAME, Point, Survey, in_metres

_DEGREE_KEYS = [("lon", "lat"), ("longitude", "latitude"), ("lng", "lat")]
_PLAIN_KEYS = [("x", "y"), ("xcoord", "ycoord")]
_FIRST_OF_LIST = re.compile(r"""\[\s*(?:u?'((?:[^'\\]|\\.)*)'|u?"([^"]*)"|(\w+))\s*[,\]]""")


# The spiral on which corners with the same position are spread out. It turns by the golden angle.
_SPIRAL_SPACING = 1.2
_SPIRAL_ANGLE = 2.4


def survey_of(graph: Graph) -> Survey:
    has_osm_edges = any("osmid" in edge.data or "highway" in edge.data for edge in graph.edges)
    from_osm = "crs" in graph.data or has_osm_edges
    survey = _survey_of_points(graph, from_osm)
    for node in graph.nodes.values():
        survey.add_amenity(node.data, survey.points[node.id])
        label = node.data.get("label") or node.data.get("name")
        if not label and not from_osm and not re.fullmatch(r"n?[-\d]+", node.id):
            label = node.id  # an id that is more than a number was probably chosen as a name
        if label:
            survey.labels[node.id] = label[:MAX_NAME]
    for edge in graph.edges:
        _add_edge(survey, edge)
    return survey


def _add_edge(survey: Survey, edge: Edge) -> None:
    tags = {key: _first_value(value) for key, value in edge.data.items() if value != "nan"}
    if tags.get("kind") == "car":
        tags["foot"] = "no"
    ends = [edge.source, edge.target]
    oneway = tags.get("oneway", "").lower()
    both_ways = not edge.directed or oneway in ("false", "no")
    # OSMnx's undirected graphs remember each street's direction in `from` and `to`.
    drawn = [tags.get("from", ""), tags.get("to", "")]
    if not edge.directed and oneway == "true" and sorted(drawn) == sorted(ends):
        ends = drawn
        both_ways = False
    survey.add_way(ends, tags, both_ways)


def _first_value(value: str) -> str:
    """A tag's first value. OSMnx writes a Python list of them where it has joined several ways."""
    found = _FIRST_OF_LIST.match(value)
    if not found:
        return value
    return found[1] or found[2] or found[3] or ""


def _survey_of_points(graph: Graph, from_osm: bool) -> Survey:
    """A survey with each node's position, and no streets yet."""
    keys = {key for node in graph.nodes.values() for key in node.data}
    pair = next((pair for pair in _DEGREE_KEYS + _PLAIN_KEYS if keys.issuperset(pair)), None)
    if pair is None:
        return Survey(_laid_out(graph), notes=["Laid the corners out, as none had a position."])
    crs = graph.data.get("crs", "").lower()  # EPSG:4326 is longitude and latitude
    in_degrees = pair in _DEGREE_KEYS or "4326" in crs or "longlat" in crs
    x_key, y_key = pair
    max_x = MAX_LONGITUDE if in_degrees else MAX_COORDINATE
    max_y = MAX_LATITUDE if in_degrees else MAX_COORDINATE
    points = {}
    for node in graph.nodes.values():
        if not all(key in node.data for key in pair):
            raise LineError(
                node.line, f"{excerpt(node.id)} has no position. Give it {pair[0]} and {pair[1]}."
            )
        x = read_number(node.line, x_key, node.data[x_key], max_x)
        y = read_number(node.line, y_key, node.data[y_key], max_y)
        points[node.id] = x, y
    may_be_degrees = all(
        abs(x) <= MAX_LONGITUDE and abs(y) <= MAX_LATITUDE for x, y in points.values()
    )
    if in_degrees or (from_osm and may_be_degrees):
        return Survey(in_metres(points), real=True)
    if from_osm:  # already in metres, but with y growing to the north
        return Survey({name: (x, -y) for name, (x, y) in points.items()}, real=True)
    return Survey(points)


def _laid_out(graph: Graph) -> dict[str, Point]:
    """Positions for a graph that has none, from each node's steps to four far-apart nodes.

    Those four, a to d, stand for the corners of the drawing: a opposite b, and c opposite d. A
    node's position along a diagonal is its steps from one end less its steps from the other.
    """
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
            along_ab = a[name] - b[name]
            along_cd = c[name] - d[name]
            x = along_ab + along_cd
            y = along_ab - along_cd
            away = _SPIRAL_SPACING * math.sqrt(sharing[x, y])
            angle = _SPIRAL_ANGLE * sharing[x, y]
            points[name] = x + away * math.cos(angle), y + away * math.sin(angle)
            sharing[x, y] += 1
    return points


def _steps_from_farthest(
    graph: "nx.Graph[str]", names: list[str], distances: Mapping[str, int]
) -> dict[str, int]:
    """The steps to each node from the one that is farthest by `distances`."""
    farthest = max(names, key=lambda name: distances.get(name, 0))
    return dict(nx.single_source_shortest_path_length(graph, farthest))
