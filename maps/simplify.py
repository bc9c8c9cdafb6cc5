"""Reduces surveyed streets to corners that can all be reached, on foot and by car."""

import heapq
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import networkx as nx

from playhall.maps.city import Street, Transport
from playhall.maps.survey import Point, middle

_EXITS = 3
"""How many of a motorway's next exits a car can reach in one step."""
_BEND = 0.3
"""A point stays if it is this far off the straight line, as a share of that line's length."""


class Web:
    """Points and the streets between them. Everything keeps the order in which it came."""

    def __init__(self, points: Mapping[str, Point], streets: Iterable[Street]) -> None:
        self.points = dict(points)
        self.near: dict[str, dict[str, None]] = {}
        """Each point's neighbours, whichever way the street runs."""
        self.ways: dict[tuple[str, str], dict[Transport, str]] = {}
        """The name of each kind of street from one point to another."""
        for street in streets:
            self.join(street.source, street.target, {street.kind: street.name})

    def join(self, source: str, target: str, kinds: Mapping[Transport, str]) -> None:
        if source != target and kinds:
            self.near.setdefault(source, {})[target] = None
            self.near.setdefault(target, {})[source] = None
            known = self.ways.setdefault((source, target), {})
            known.update({kind: known.get(kind) or name for kind, name in kinds.items()})

    def part(self, a: str, b: str) -> None:
        self.ways.pop((a, b), None)
        self.ways.pop((b, a), None)
        del self.near[a][b], self.near[b][a]

    def remove(self, point: str) -> None:
        for other in list(self.near[point]):
            self.part(point, other)
        del self.near[point]

    def kinds(self, source: str, target: str) -> dict[Transport, str]:
        return self.ways.get((source, target), {})

    def length(self, a: str, b: str) -> float:
        return math.dist(self.points[a], self.points[b])

    def streets(self) -> list[Street]:
        return [Street(*ends, *way) for ends, kinds in self.ways.items() for way in kinds.items()]


def link_motorways(web: Web) -> None:
    """Nobody can walk to a motorway's own junctions, so each trip along it becomes one street."""
    walkable = {end for ends, kinds in web.ways.items() if "foot" in kinds for end in ends}
    trips = [
        trip for point in web.near if point in walkable for trip in _trips(web, point, walkable)
    ]
    for point in [point for point in web.near if point not in walkable]:
        web.remove(point)
    for trip in trips:
        web.join(trip.source, trip.target, {"car": trip.name})


def _trips(web: Web, entrance: str, walkable: Collection[str]) -> Iterator[Street]:
    queue, seen, exits = [(0.0, entrance, "")], set(), 0
    while queue and exits < _EXITS:
        far, point, name = heapq.heappop(queue)
        if point in seen:
            continue
        seen.add(point)
        if point != entrance and point in walkable:
            exits += 1
            yield Street(entrance, point, "car", name)
            continue
        for onward in web.near[point]:
            if (road := web.kinds(point, onward).get("car")) is not None:
                heapq.heappush(queue, (far + web.length(point, onward), onward, name or road))


def straighten(web: Web, keep: Collection[str]) -> None:
    """Removes the points that only trace a street between its corners and sharp bends."""
    passing = {point for point in web.near if point not in keep and _is_passed_through(web, point)}
    for point in list(web.near):
        if point in passing:
            chain = _chain(web, point, passing)
            passing.difference_update(chain)
            _shorten(web, chain)


def _is_passed_through(web: Web, point: str) -> bool:
    if len(web.near[point]) != 2:
        return False
    a, b = web.near[point]
    ways = web.kinds(a, point), web.kinds(point, b), web.kinds(b, point), web.kinds(point, a)
    names = {name for kinds in ways for name in kinds.values() if name}
    return ways[0].keys() == ways[1].keys() and ways[2].keys() == ways[3].keys() and len(names) < 2


def _chain(web: Web, point: str, passing: Collection[str]) -> list[str]:
    halves = []
    for first in web.near[point]:
        half = [point, first]
        while half[-1] in passing and half[-1] != point:
            half.append(next(other for other in web.near[half[-1]] if other != half[-2]))
        if half[-1] == point:  # a ring
            return half
        halves.append(half)
    return halves[0][::-1] + halves[1][1:]


def _shorten(web: Web, whole: list[str]) -> None:
    chains = [whole]
    while chains:
        chain = chains.pop()
        a, *inner, b = chain
        if not inner:
            continue
        line, chord = (web.points[a], web.points[b]), web.length(a, b)
        off, _, at = max(
            (_off_line(web.points[point], *line), -abs(2 * at - len(chain) + 1), at)
            for at, point in enumerate(inner, start=1)
        )
        # A second street between the same corners keeps a point, or it would vanish.
        if a == b or b in web.near[a] or off > _BEND * chord:
            chains += [chain[: at + 1], chain[at:]]
            continue
        for route in (chain, chain[::-1]):
            for ends in pairwise(route):
                web.join(route[0], route[-1], web.kinds(*ends))
        for point in inner:
            web.remove(point)


def _off_line(point: Point, a: Point, b: Point) -> float:
    if a == b:
        return math.dist(point, a)
    twice_area = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return abs(twice_area) / math.dist(a, b)


def merge_close(web: Web, reach: float) -> int:
    """Makes one corner of a roundabout or a divided road's crossing. Returns how many went."""
    groups = {point: [point] for point in web.near}
    short = [(web.length(*ends), *ends) for ends, kinds in web.ways.items() if "foot" in kinds]
    for length, a, b in sorted(short):
        if length < reach and groups[a] is not groups[b]:
            both = groups[a] + groups[b]
            if all(web.length(end, point) < 2 * reach for end in (a, b) for point in both):
                groups.update(dict.fromkeys(both, both))
    before = len(web.near)
    for point, (kept, *others) in groups.items():
        if point == kept and others:
            web.points[kept] = middle([web.points[member] for member in (kept, *others)])
            for gone in others:
                for other in web.near[gone]:
                    web.join(kept, other, web.kinds(gone, other))
                    web.join(other, kept, web.kinds(other, gone))
                web.remove(gone)
    return before - len(web.near)


def keep_largest_part(web: Web) -> int:
    """The largest in which every corner reaches every other both ways. Returns how many went."""
    queue = [(-len(web.near), sorted(web.near))]
    while len(parts := _parts(web, best := heapq.heappop(queue)[1])) > 1:
        for part in parts:
            heapq.heappush(queue, (-len(part), sorted(part)))
    lost = web.near.keys() - set(best)
    for point in lost:
        web.remove(point)
    return len(lost)


def _parts(web: Web, points: Sequence[str]) -> list[set[str]]:
    car: nx.DiGraph[str] = nx.DiGraph()
    car.add_nodes_from(points)
    foot = nx.Graph(car)
    ways = [(a, b) for a in points for b in web.near[a] if b in car and (a, b) in web.ways]
    car.add_edges_from(ways)
    foot.add_edges_from(ends for ends in ways if "foot" in web.ways[ends])
    parts = list(nx.connected_components(foot))
    return parts if len(parts) > 1 else list(nx.strongly_connected_components(car))


def split_longest(web: Web) -> None:
    """Adds a corner half way along the longest street."""
    walks = [ends for ends, kinds in web.ways.items() if "foot" in kinds]
    a, b = max(walks, key=lambda ends: web.length(*ends))
    new = f"\0{len(web.points)}"  # no id in XML can be this
    web.points[new] = middle([web.points[a], web.points[b]])
    for source, target in ((a, b), (b, a)):
        web.join(source, new, web.kinds(source, target))
        web.join(new, target, web.kinds(source, target))
    web.part(a, b)
