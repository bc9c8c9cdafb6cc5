"""Reduces surveyed streets to corners that can all be reached, on foot and by car."""

import heapq
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import networkx as nx

from playhall.maps.city import Street, Transport
from playhall.maps.survey import Point, centre_of

_EXITS = 3
"""How many of a motorway's next exits a car can reach in one step."""
_SHARP_BEND = 0.3
"""A point stays if it is this far off the straight line, as a share of that line's length."""


class StreetGraph:
    """Points and the streets between them, for editing. Both keep the order they were added in."""

    def __init__(self, points: Mapping[str, Point], streets: Iterable[Street]) -> None:
        self.points = dict(points)
        self.neighbours: dict[str, dict[str, None]] = {}
        """Each point's neighbours, whichever way the street runs. The dicts are ordered sets."""
        self.ways: dict[tuple[str, str], dict[Transport, str]] = {}
        """By source and target, each kind of street that runs that way, with its name."""
        for street in streets:
            self.join(street.source, street.target, {street.kind: street.name})

    def join(self, source: str, target: str, kinds: Mapping[Transport, str]) -> None:
        """Add streets in one direction. A street that is there already keeps any name it has."""
        if source != target and kinds:
            self.neighbours.setdefault(source, {})[target] = None
            self.neighbours.setdefault(target, {})[source] = None
            known = self.ways.setdefault((source, target), {})
            known.update({kind: known.get(kind) or name for kind, name in kinds.items()})

    def disconnect(self, a: str, b: str) -> None:
        self.ways.pop((a, b), None)
        self.ways.pop((b, a), None)
        del self.neighbours[a][b], self.neighbours[b][a]

    def remove(self, point: str) -> None:
        for other in list(self.neighbours[point]):
            self.disconnect(point, other)
        del self.neighbours[point]

    def kinds(self, source: str, target: str) -> dict[Transport, str]:
        """Each kind of street from one point to another, with its name."""
        return self.ways.get((source, target), {})

    def length(self, a: str, b: str) -> float:
        return math.dist(self.points[a], self.points[b])

    def streets(self) -> list[Street]:
        return [
            Street(source, target, kind, name)
            for (source, target), kinds in self.ways.items()
            for kind, name in kinds.items()
        ]


def link_motorways(graph: StreetGraph) -> None:
    """Replace each trip along a motorway by one street, since nobody can walk to its junctions."""
    walkable = {end for ends, kinds in graph.ways.items() if "foot" in kinds for end in ends}
    trips = [
        trip
        for point in graph.neighbours
        if point in walkable
        for trip in _trips(graph, point, walkable)
    ]
    for point in [point for point in graph.neighbours if point not in walkable]:
        graph.remove(point)
    for trip in trips:
        graph.join(trip.source, trip.target, {"car": trip.name})


def _trips(graph: StreetGraph, entrance: str, walkable: Collection[str]) -> Iterator[Street]:
    """A car-only street from an entrance to each of the nearest exits."""
    queue = [(0.0, entrance, "")]
    seen = set()
    exits = 0
    while queue and exits < _EXITS:
        distance, point, name = heapq.heappop(queue)
        if point in seen:
            continue
        seen.add(point)
        if point != entrance and point in walkable:
            exits += 1
            yield Street(entrance, point, "car", name)
            continue
        for onward in graph.neighbours[point]:
            road = graph.kinds(point, onward).get("car")
            if road is not None:
                heapq.heappush(
                    queue, (distance + graph.length(point, onward), onward, name or road)
                )


def straighten(graph: StreetGraph, keep: Collection[str]) -> None:
    """Remove the points that only trace a street's course, except sharp bends and `keep`."""
    passing = {
        point
        for point in graph.neighbours
        if point not in keep and _is_passed_through(graph, point)
    }
    for point in list(graph.neighbours):
        if point in passing:
            chain = _chain(graph, point, passing)
            passing.difference_update(chain)
            _shorten(graph, chain)


def _is_passed_through(graph: StreetGraph, point: str) -> bool:
    """Whether one street runs through this point, with the same name and traffic on both sides."""
    if len(graph.neighbours[point]) != 2:
        return False
    a, b = graph.neighbours[point]
    from_a, to_b = graph.kinds(a, point), graph.kinds(point, b)
    from_b, to_a = graph.kinds(b, point), graph.kinds(point, a)
    names = {name for kinds in (from_a, to_b, from_b, to_a) for name in kinds.values() if name}
    return from_a.keys() == to_b.keys() and from_b.keys() == to_a.keys() and len(names) < 2


def _chain(graph: StreetGraph, point: str, passing: Collection[str]) -> list[str]:
    """The points along the street through this one, from the corner at one end to the other."""
    halves = []
    for first in graph.neighbours[point]:
        half = [point, first]
        while half[-1] in passing and half[-1] != point:
            half.append(next(other for other in graph.neighbours[half[-1]] if other != half[-2]))
        if half[-1] == point:  # a ring
            return half
        halves.append(half)
    return halves[0][::-1] + halves[1][1:]


def _shorten(graph: StreetGraph, whole: list[str]) -> None:
    """Replace a chain of points by straight streets, splitting it at each sharp bend."""
    chains = [whole]
    while chains:
        chain = chains.pop()
        a, *inner, b = chain
        if not inner:
            continue
        # Find the point farthest from the straight line. Among equals, take the most central.
        line = graph.points[a], graph.points[b]
        offset, _, bend = max(
            (
                _distance_from_line(graph.points[point], *line),
                -abs(2 * index - len(chain) + 1),
                index,
            )
            for index, point in enumerate(inner, start=1)
        )
        # A loop, or a second street between the same corners, would vanish without a point on it.
        needs_point = a == b or b in graph.neighbours[a]
        if needs_point or offset > _SHARP_BEND * graph.length(a, b):
            chains += [chain[: bend + 1], chain[bend:]]
            continue
        for route in (chain, chain[::-1]):
            for ends in pairwise(route):
                graph.join(route[0], route[-1], graph.kinds(*ends))
        for point in inner:
            graph.remove(point)


def _distance_from_line(point: Point, a: Point, b: Point) -> float:
    if a == b:
        return math.dist(point, a)
    twice_area = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return abs(twice_area) / math.dist(a, b)


def merge_close(graph: StreetGraph, reach: float) -> int:
    """Merge corners that lie within `reach`, as at a roundabout. Returns how many were removed."""
    groups = {point: [point] for point in graph.neighbours}
    lengths = [
        (graph.length(*ends), *ends) for ends, kinds in graph.ways.items() if "foot" in kinds
    ]
    for length, a, b in sorted(lengths):
        if length < reach and groups[a] is not groups[b]:
            both = groups[a] + groups[b]
            if all(graph.length(end, point) < 2 * reach for end in (a, b) for point in both):
                groups.update(dict.fromkeys(both, both))
    before = len(graph.neighbours)
    for point, (kept, *others) in groups.items():
        if point == kept and others:
            graph.points[kept] = centre_of([graph.points[member] for member in (kept, *others)])
            for gone in others:
                for other in graph.neighbours[gone]:
                    graph.join(kept, other, graph.kinds(gone, other))
                    graph.join(other, kept, graph.kinds(other, gone))
                graph.remove(gone)
    return before - len(graph.neighbours)


def keep_largest_part(graph: StreetGraph) -> int:
    """Keep only the largest part in which every corner reaches every other, on foot and by car.

    Returns how many corners were removed.
    """
    # Splitting for one transport can disconnect a part for the other, so split the largest again
    # until it holds together.
    largest_first = [(-len(graph.neighbours), sorted(graph.neighbours))]
    while True:
        _, largest = heapq.heappop(largest_first)
        parts = _parts(graph, largest)
        if len(parts) <= 1:
            break
        for part in parts:
            heapq.heappush(largest_first, (-len(part), sorted(part)))
    lost = graph.neighbours.keys() - set(largest)
    for point in lost:
        graph.remove(point)
    return len(lost)


def _parts(graph: StreetGraph, points: Sequence[str]) -> list[set[str]]:
    """These points split into connected parts: for walkers or, if they make one part, for cars."""
    car: nx.DiGraph[str] = nx.DiGraph()
    car.add_nodes_from(points)
    foot = nx.Graph(car)
    ways = [
        (a, b) for a in points for b in graph.neighbours[a] if b in car and (a, b) in graph.ways
    ]
    car.add_edges_from(ways)
    foot.add_edges_from(ends for ends in ways if "foot" in graph.ways[ends])
    parts = list(nx.connected_components(foot))
    return parts if len(parts) > 1 else list(nx.strongly_connected_components(car))


def split_longest(graph: StreetGraph) -> None:
    """Add a corner half way along the longest street."""
    walks = [ends for ends, kinds in graph.ways.items() if "foot" in kinds]
    a, b = max(walks, key=lambda ends: graph.length(*ends))
    new = f"\0{len(graph.points)}"  # no id in XML can be this
    graph.points[new] = centre_of([graph.points[a], graph.points[b]])
    for source, target in ((a, b), (b, a)):
        graph.join(source, new, graph.kinds(source, target))
        graph.join(new, target, graph.kinds(source, target))
    graph.disconnect(a, b)
