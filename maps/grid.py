"""Turns a plan on squared paper into streets: uneven blocks, one-way streets and fast roads."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from random import Random

from msgspec import Struct

from playhall.maps.city import Area, City, Corner, Street, Tag
from playhall.maps.names import label_of, ordinal, slug

Cell = tuple[int, int]
"""A column and a row."""
_Links = dict[Cell, list[Cell]]

NEIGHBOURS = 3.1
"""Of the average corner. As in the contest's city; a full grid's four would favour the robber."""
_COLUMNS = (
    "Quarry Alder Birch Cedar Maple Elm Orchard Chapel Market Court Union Mint Foundry Mill Cooper "
    "Ferry Dock Anchor Pilot Beacon Aspen Baker Canal Dover Fern Garnet Hazel Iris Juniper Kiln"
)
_SUFFIXES = (" Street", "wood Street", "field Street", "gate Street")


class GridPlan(Struct, frozen=True):
    cells: Sequence[Cell]
    """The corners. Each touches another."""
    place: Callable[[float, float], tuple[float, float]]
    """Where a point of the squared paper is drawn."""
    avenues: Mapping[str, Sequence[Cell]]
    """Unbroken two-way streets, corner by corner. They may run diagonally."""
    roads: Mapping[str, Sequence[Cell]]
    """Car-only roads, by the corners at which they stop."""
    areas: Sequence[Area]
    tags: Mapping[Cell, Tag] = {}


def build(name: str, plan: GridPlan, random: Random) -> City:
    """Every corner reaches every other, on foot and by car."""
    named = {
        way: avenue
        for avenue, cells in plan.avenues.items()
        for a, b in pairwise(cells)
        for way in ((a, b), (b, a))
    }
    links: _Links = {cell: [] for cell in plan.cells}
    for x, y in plan.cells:
        links[x, y] = [c for c in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if c in links]
    for a, b in named:
        if b not in links[a]:
            links[a].append(b)
    side_streets = [(a, b) for a in links for b in links[a] if a < b and (a, b) not in named]
    side_streets.sort(key=lambda _: random.random())  # `shuffle` may differ between Pythons
    _thin(links, [ends for ends in side_streets if not any(end in plan.tags for end in ends)])
    _make_one_way(links, side_streets)

    labels = _labels(plan.cells, named)
    names = {cell: slug(label) for cell, label in labels.items()}
    corners = [
        Corner(names[cell], plan.tags.get(cell, "ordinary"), *_at(plan, *cell), labels[cell])
        for cell in plan.cells
    ]
    streets = [
        Street(names[a], names[b], "foot", named.get((a, b)) or _street(a, b))
        for a in links
        for b in links[a]
    ]
    for road, stops in plan.roads.items():
        for a, b in pairwise(stops):
            streets += [Street(names[s], names[t], "car", road) for s, t in ((a, b), (b, a))]
    areas = [Area(a.kind, a.name, tuple(_at(plan, *p) for p in a.outline)) for a in plan.areas]
    return City(name, tuple(corners), tuple(streets), tuple(areas))


def _at(plan: GridPlan, column: float, row: float) -> tuple[float, float]:
    x, y = plan.place(column, row)
    return float(round(x)), float(round(y))


def _labels(cells: Sequence[Cell], named: Mapping[tuple[Cell, Cell], str]) -> dict[Cell, str]:
    """By the avenues that cross there, or by column and row where that would be a repeat."""
    across = {a: avenue for (a, b), avenue in named.items() if a[1] == b[1]}
    down = {a: avenue for (a, b), avenue in named.items() if a[1] != b[1]}
    down |= {a: avenue for (a, b), avenue in named.items() if a[0] == b[0]}
    labelled: dict[str, Cell] = {}
    for cell in cells:
        row, column = across.get(cell, _row(cell)), _column(cell)
        pairs = (down.get(cell, column), row), (column, row), (column, _row(cell))
        labels = (label_of(pair) for pair in pairs if pair[0] != pair[1])
        labelled[next(label for label in labels if label not in labelled)] = cell
    return {cell: label for label, cell in labelled.items()}


def _column(cell: Cell) -> str:
    names = _COLUMNS.split()
    lap, at = divmod(cell[0], len(names))
    return names[at] + _SUFFIXES[lap]


def _row(cell: Cell) -> str:
    return f"{ordinal(cell[1] + 1)} Street"


def _street(a: Cell, b: Cell) -> str:
    return _column(a) if a[0] == b[0] else _row(a)


def _thin(links: _Links, streets: Sequence[tuple[Cell, Cell]]) -> None:
    """Joins blocks by closing streets, at crossroads first, and never leaves a dead end."""
    spare = (sum(map(len, links.values())) - NEIGHBOURS * len(links)) / 2
    for busy, detour in ((8, 3), (8, 5), (7, 5), (7, 7)):
        for a, b in streets:
            if (
                spare > 0
                and b in links[a]
                and len(links[a]) + len(links[b]) >= busy
                and _still_a_corner(links, a, b)
                and _still_a_corner(links, b, a)
                and _has_detour(links, a, b, detour)
            ):
                links[a].remove(b)
                links[b].remove(a)
                spare -= 1


def _still_a_corner(links: _Links, cell: Cell, without: Cell) -> bool:
    rest = [other for other in links[cell] if other != without]
    return len(rest) > 1 and all(any(o[axis] != cell[axis] for o in rest) for axis in (0, 1))


def _make_one_way(links: _Links, streets: Sequence[tuple[Cell, Cell]]) -> None:
    """Every third street, in alternate directions, wherever a car has another way back."""
    for a, b in streets:
        line = a[0] if a[0] == b[0] else a[1]
        source, target = (a, b) if line % 2 else (b, a)
        if line % 3 == 2 and b in links[a] and _has_detour(links, target, source, 9):
            links[target].remove(source)


def _has_detour(links: _Links, source: Cell, target: Cell, steps: int) -> bool:
    edge = set(links[source]) - {target}
    seen = edge | {source}
    for _ in range(steps - 1):
        edge = {onward for cell in edge for onward in links[cell]} - seen
        if target in edge:
            return True
        seen |= edge
    return False
