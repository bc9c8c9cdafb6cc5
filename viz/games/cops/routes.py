"""How near the cops are to a corner, and the way to a far one."""

from collections.abc import Iterable, Mapping
from heapq import heappop, heappush

from playhall.engine.games.cops import ROBBER, Piece
from playhall.engine.games.cops.legality import kinds_for
from playhall.engine.games.cops.views import network, reachable
from playhall.maps.city import City

Route = tuple[str, ...]
"""The corners of a trip, from where the piece stands to its goal."""

_DETOUR_FOR_COP = {0: 50, 1: 50, 2: 4}
"""The extra steps that a robber takes to miss a corner, by a cop's steps to that corner."""
_DETOUR_FOR_ARREST = 1_000_000
"""The same for a first step within a cop's reach. By a later step, the cop will have moved."""
_DETOUR_FOR_BANK = 3
"""The same for a bank on the way, where the robber would be seen."""


def steps_for(city: City, cop: Piece, corner: str) -> int:
    """The moves that a cop needs to reach a corner. At the headquarters it may change transport."""
    return min(network(city, kind).steps_from(cop.corner)[corner] for kind in kinds_for(city, cop))


def nearest_cop(city: City, cops: Mapping[int, Piece], corner: str) -> tuple[int, int]:
    """The fewest moves in which a cop can be on a corner, and that cop's body."""
    return min((steps_for(city, cop, corner), body) for body, cop in cops.items())


def within_reach(city: City, cops: Iterable[Piece]) -> list[str]:
    """The corners where a cop can be after one move."""
    ways = [(cop, kind) for cop in cops for kind in kinds_for(city, cop)]
    return sorted({corner for cop, kind in ways for corner in reachable(city, cop, kind)})


def room_to_run(city: City, corner: str, cops: Mapping[int, Piece], cops_lead: int) -> int:
    """How many other corners the robber can run to with no cop able to catch it on the way.

    `cops_lead` is 1 if the cops move next, and otherwise 0.
    """
    reached, edge, steps = {corner}, {corner}, cops_lead
    while edge:
        steps += 1
        onward = {way for each in edge for way in city.foot.next[each]} - reached
        edge = {way for way in onward if nearest_cop(city, cops, way)[0] > steps}
        reached |= edge
    return len(reached) - 1


def safe_steps(city: City, way: Route, cops: Mapping[int, Piece]) -> int:
    """How many steps of a way come before the first corner that a cop can reach next."""
    unsafe = within_reach(city, cops.values())
    return next((n for n, corner in enumerate(way[1:]) if corner in unsafe), len(way) - 1)


def route(city: City, piece: Piece, goal: str, cops: Mapping[int, Piece]) -> Route:
    """A cop's shortest way to a corner, or a robber's way round the cops and the other banks."""
    onward = network(city, piece.kind).next
    steps_left = network(city, piece.kind).steps_to(goal)

    def detour(corner: str, is_first: bool) -> int:
        if piece.kind != ROBBER:
            return 0
        steps, _ = nearest_cop(city, cops, corner)
        if is_first and steps <= 1:
            return _DETOUR_FOR_ARREST
        return _DETOUR_FOR_COP.get(steps, 0) + (_DETOUR_FOR_BANK if corner in city.banks else 0)

    # An A* search. Of two ways that are as promising, it takes the one that has got further.
    queue: list[tuple[int, int, int, Route]] = [(0, 0, 0, (piece.corner,))]
    visited = set()
    while True:
        _, _, cost, way = heappop(queue)
        if way[-1] == goal:
            return way
        if way[-1] in visited:
            continue
        visited.add(way[-1])
        for corner in onward[way[-1]]:
            so_far = cost + 1 + detour(corner, is_first=len(way) == 1)
            left = steps_left[corner]
            heappush(queue, (so_far + left, left, so_far, (*way, corner)))
