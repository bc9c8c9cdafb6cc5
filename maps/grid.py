"""Turns a plan drawn on a grid into a city, with uneven blocks, one-way streets and fast roads."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from random import Random

from msgspec import Struct

from playhall.maps.city import Area, City, Corner, Street, Tag
from playhall.maps.names import label_of, ordinal, slug

Cell = tuple[int, int]
"""A column and a row."""
Projection = Callable[[float, float], tuple[float, float]]
"""Turns a column and a row, which may be fractions, into the x and y at which they are drawn."""
_Links = dict[Cell, list[Cell]]
"""By cell, the cells that a street leads to."""

MEAN_NEIGHBOURS = 3.1
"""The average corner's, as in the contest's city. A full grid's four would favour the robber."""
_CLOSING_PASSES = ((8, 3), (8, 5), (7, 5), (7, 7))
"""For each pass, the fewest streets at a closed street's two ends, and the longest detour left."""
_ONE_WAY_DETOUR = 9
_COLUMN_NAMES = (
    "Quarry Alder Birch Cedar Maple Elm Orchard Chapel Market Court Union Mint Foundry Mill Cooper "
    "Ferry Dock Anchor Pilot Beacon Aspen Baker Canal Dover Fern Garnet Hazel Iris Juniper Kiln"
)
_SUFFIXES = (" Street", "wood Street", "field Street", "gate Street")


class GridPlan(Struct, frozen=True):
    """The outline of a city, from which `build_city` makes its side streets and its names."""

    cells: Sequence[Cell]
    """The corners. Each must be next to another."""
    projection: Projection
    avenues: Mapping[str, Sequence[Cell]]
    """Unbroken two-way streets, corner by corner. They may run diagonally."""
    roads: Mapping[str, Sequence[Cell]]
    """Car-only roads, by the corners at which they stop."""
    areas: Sequence[Area]
    tags: Mapping[Cell, Tag] = {}


def build_city(name: str, plan: GridPlan, random: Random) -> City:
    """The city of a plan. Every corner can reach every other, on foot and by car."""
    avenue_names = {}
    for avenue, cells in plan.avenues.items():
        for a, b in pairwise(cells):
            avenue_names[a, b] = avenue_names[b, a] = avenue
    links: _Links = {cell: [] for cell in plan.cells}
    for x, y in plan.cells:
        links[x, y] = [c for c in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if c in links]
    for a, b in avenue_names:
        if b not in links[a]:
            links[a].append(b)
    side_streets = [(a, b) for a in links for b in links[a] if a < b and (a, b) not in avenue_names]
    side_streets.sort(key=lambda _: random.random())  # `shuffle` may differ between Pythons
    closable = [(a, b) for a, b in side_streets if a not in plan.tags and b not in plan.tags]
    _close_streets(links, closable)
    _make_one_way(links, side_streets)

    labels = _labels(plan.cells, avenue_names)
    names = {cell: slug(label) for cell, label in labels.items()}
    corners = [
        Corner(names[cell], plan.tags.get(cell, "ordinary"), *_position(plan, *cell), labels[cell])
        for cell in plan.cells
    ]
    streets = [
        Street(names[a], names[b], "foot", avenue_names.get((a, b)) or _street_name(a, b))
        for a in links
        for b in links[a]
    ]
    for road, stops in plan.roads.items():
        for a, b in pairwise(stops):
            streets.append(Street(names[a], names[b], "car", road))
            streets.append(Street(names[b], names[a], "car", road))
    areas = [
        Area(area.kind, area.name, tuple(_position(plan, *point) for point in area.outline))
        for area in plan.areas
    ]
    return City(name, tuple(corners), tuple(streets), tuple(areas))


def _position(plan: GridPlan, column: float, row: float) -> tuple[float, float]:
    x, y = plan.projection(column, row)
    return float(round(x)), float(round(y))


def _labels(
    cells: Sequence[Cell], avenue_names: Mapping[tuple[Cell, Cell], str]
) -> dict[Cell, str]:
    """Label each corner by its avenues or, if that label is taken, by its column and row."""
    across = {a: avenue for (a, b), avenue in avenue_names.items() if a[1] == b[1]}
    down = {a: avenue for (a, b), avenue in avenue_names.items() if a[1] != b[1]}
    # An avenue that runs straight down takes precedence over a diagonal one.
    down |= {a: avenue for (a, b), avenue in avenue_names.items() if a[0] == b[0]}
    labelled: dict[str, Cell] = {}
    for cell in cells:
        row = across.get(cell, _row_name(cell))
        column = _column_name(cell)
        pairs = [(down.get(cell, column), row), (column, row), (column, _row_name(cell))]
        labels = (label_of(pair) for pair in pairs if pair[0] != pair[1])
        labelled[next(label for label in labels if label not in labelled)] = cell
    return {cell: label for label, cell in labelled.items()}


def _column_name(cell: Cell) -> str:
    names = _COLUMN_NAMES.split()
    suffix, name = divmod(cell[0], len(names))
    return names[name] + _SUFFIXES[suffix]


def _row_name(cell: Cell) -> str:
    return f"{ordinal(cell[1] + 1)} Street"


def _street_name(a: Cell, b: Cell) -> str:
    return _column_name(a) if a[0] == b[0] else _row_name(a)


def _close_streets(links: _Links, streets: Sequence[tuple[Cell, Cell]]) -> None:
    """Close streets until corners have MEAN_NEIGHBOURS: at crossroads first, with no dead ends."""
    surplus = (sum(map(len, links.values())) - MEAN_NEIGHBOURS * len(links)) / 2
    for least_streets, longest_detour in _CLOSING_PASSES:
        for a, b in streets:
            if (
                surplus > 0
                and b in links[a]
                and len(links[a]) + len(links[b]) >= least_streets
                and _still_a_corner(links, a, b)
                and _still_a_corner(links, b, a)
                and _has_detour(links, a, b, longest_detour)
            ):
                links[a].remove(b)
                links[b].remove(a)
                surplus -= 1


def _still_a_corner(links: _Links, cell: Cell, without: Cell) -> bool:
    """Whether streets would still meet at an angle here, without the one to that neighbour."""
    rest = [other for other in links[cell] if other != without]
    leaves_column = any(x != cell[0] for x, _ in rest)
    leaves_row = any(y != cell[1] for _, y in rest)
    return len(rest) > 1 and leaves_column and leaves_row


def _make_one_way(links: _Links, streets: Sequence[tuple[Cell, Cell]]) -> None:
    """Make every third row and column one-way, in alternate directions, where cars can get back."""
    for a, b in streets:
        line = a[0] if a[0] == b[0] else a[1]
        source, target = (a, b) if line % 2 else (b, a)
        if line % 3 == 2 and b in links[a] and _has_detour(links, target, source, _ONE_WAY_DETOUR):
            links[target].remove(source)


def _has_detour(links: _Links, source: Cell, target: Cell, steps: int) -> bool:
    """Whether the target can be reached within so many steps, other than by the direct street."""
    frontier = set(links[source]) - {target}
    seen = frontier | {source}
    for _ in range(steps - 1):
        frontier = {onward for cell in frontier for onward in links[cell]} - seen
        if target in frontier:
            return True
        seen |= frontier
    return False
