"""GraphML: its nodes and edges, and cities kept in it with Playhall's tags."""

import re
from collections.abc import Iterator
from html import escape

import msgspec
from msgspec import Struct

from playhall.maps.city import MAX_CORNERS, Area, City, MapError
from playhall.maps.draft import TAGS, Draft, LineError, shown
from playhall.maps.elements import Element, elements
from playhall.maps.names import tokens

_KEYS = {
    "graph": {"areas": "string"},
    "node": {"tag": "string", "x": "double", "y": "double", "label": "string"},
    "edge": {"kind": "string", "name": "string"},
}
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Node(Struct, gc=False):
    line: int
    id: str
    data: dict[str, str]


class Edge(Struct, gc=False):
    line: int
    source: str
    target: str
    directed: bool
    data: dict[str, str]


class Graph(Struct):
    """Data is by the lower-case name of its key."""

    nodes: dict[str, Node] = {}
    edges: list[Edge] = []
    data: dict[str, str] = {}
    tagged: bool = False
    """Whether it has Playhall's tags, and so is a finished map."""


class _Keys:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}

    def declare(self, key: Element) -> None:
        name = key.attributes.get("attr.name", key.need("id")).strip().lower()
        self._names[key.need("id")] = name
        for owner, defaults in self._defaults.items():
            if key.attributes.get("for", "all") in (owner, "all"):
                defaults.update((name, e.text.strip()) for e in key.inner if e.tag == "default")

    def name(self, data: Element) -> str:
        return self._names.get(data.need("key"), data.need("key").lower())

    def data(self, owner: Element) -> dict[str, str]:
        found = dict(self._defaults[owner.tag])
        for element in owner.inner:
            if element.tag == "data" and element.text:
                found[self.name(element)] = element.text.strip()
            elif element.tag == "Geometry":  # yEd keeps positions and labels in its own elements
                found = {k: v for k, v in element.attributes.items() if k in ("x", "y")} | found
            elif element.tag == "NodeLabel":
                found.setdefault("label", element.text.strip())
            elif element.tag == "graph":
                raise LineError(element.line, "a graph inside a node. Ungroup it, and save again.")
        return found


def read_graph(text: str) -> Graph:
    graph, keys, directed = Graph(), _Keys(), None
    for element in elements(text, ("key", "data", "node", "edge")):
        line, given = element.line, element.attributes
        if element.tag == "key":
            keys.declare(element)
        elif element.tag == "data":
            graph.data[keys.name(element)] = element.text.strip()
        elif element.tag == "graph":
            if directed is not None:
                raise LineError(line, "a second graph. Keep one map in a file.")
            directed = given.get("edgedefault", "").lower() != "undirected"
        elif element.tag == "hyperedge":
            raise LineError(line, "a hyperedge is no street. Use edges, each with two ends.")
        elif element.tag == "node":
            _add_node(graph, Node(line, element.need("id"), keys.data(element)))
        elif element.tag == "edge":
            one_way = given["directed"] in ("true", "1") if "directed" in given else bool(directed)
            ends = element.need("source"), element.need("target")
            graph.edges.append(Edge(line, *ends, one_way, keys.data(element)))
    for edge in graph.edges:
        for end in (edge.source, edge.target):
            if end not in graph.nodes:
                raise LineError(
                    edge.line, f"there is no corner {shown(end)}. Add it, or mend the name."
                )
    return graph


def _add_node(graph: Graph, node: Node) -> None:
    if twin := graph.nodes.get(node.id):
        raise LineError(node.line, f"{shown(node.id)} is on line {twin.line} too. Rename one.")
    graph.nodes[node.id] = node
    graph.tagged |= node.data.get("tag", "").lower() in TAGS
    if graph.tagged and len(graph.nodes) > MAX_CORNERS:
        raise LineError(
            node.line, f"over the limit of {MAX_CORNERS:,} corners. Use a smaller area."
        )


def tagged_city(graph: Graph, name: str) -> City:
    draft = Draft()
    names = dict(zip(graph.nodes, tokens(list(graph.nodes)), strict=True))
    for node in graph.nodes.values():
        if "x" not in node.data or "y" not in node.data:
            raise LineError(node.line, f"{shown(node.id)} has no position. Give it an x and a y.")
        tag, x, y = node.data.get("tag", "ordinary"), node.data["x"], node.data["y"]
        label = node.data.get("label", "" if names[node.id] == node.id else node.id)
        draft.add_corner(node.line, names[node.id], tag, x, y, label)
    for edge in graph.edges:
        ends = names[edge.source], names[edge.target]
        kind, street = edge.data.get("kind", "foot"), edge.data.get("name", "")
        for source, target in [ends] if edge.directed else [ends, (ends[1], ends[0])]:
            draft.add_street(edge.line, source, target, kind, street)
    return draft.city(name, _areas(graph.data.get("areas") or "[]"))


def _areas(text: str) -> tuple[Area, ...]:
    try:
        return msgspec.json.decode(text, type=tuple[Area, ...])
    except (msgspec.DecodeError, RecursionError) as error:
        raise MapError(f"its areas cannot be read: {error}. Mend or remove that data.") from None


def write_graphml(city: City) -> str:
    """Written here, since networkx would regroup the edges and the wire repeats their order."""
    return "\n".join(_lines(city)) + "\n"


def _lines(city: City) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, keys in _KEYS.items():
        for key, kind in keys.items():
            yield f'  <key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>'
    yield '  <graph edgedefault="directed">'
    if city.areas:
        yield f"    {_data(areas=msgspec.json.encode(city.areas).decode())}"
    for c in city.corners:
        x, y = (repr(at).removesuffix(".0") for at in (c.x, c.y))
        yield f'    <node id="{escape(c.name)}">{_data(tag=c.tag, x=x, y=y, label=c.label)}</node>'
    for s in city.streets:
        ends = f'source="{escape(s.source)}" target="{escape(s.target)}"'
        yield f"    <edge {ends}>{_data(kind=s.kind, name=s.name)}</edge>"
    yield "  </graph>"
    yield "</graphml>"


def _data(**values: str) -> str:
    return "".join(
        f'<data key="{key}">{escape(_NOT_XML.sub(" ", value), quote=False)}</data>'
        for key, value in values.items()
        if value
    )
