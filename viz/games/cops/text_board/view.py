"""Chooses the part of a city that a terminal shows, and how large."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from playhall.engine.games.cops import ROBBER_SEAT
from playhall.viz.games.cops.picture import (
    CopsPicture,
    Intent,
    commanded,
    cop_to_push,
    in_mind,
    proposals,
    routes,
    suspected,
)
from playhall.viz.games.cops.text_board.grid import Cell
from playhall.viz.model.frame import Frame

_BLOCKS = ((10, 4), (8, 3), (7, 3), (6, 2), (5, 2), (4, 2))
"""Sizes for a city block, in columns and rows. The largest at which the whole city fits is used."""
_USUAL_BLOCK = (5, 2)
"""The size when only a part of the city fits."""
_MARGINS = (3, 1)
"""The columns and the rows that a corner's words need between it and the edge."""
_CLOSE = 3
"""A piece within this many steps of the one that is followed must be in view."""


class Sights(Struct, frozen=True):
    """Corners to keep in view, the most important first."""

    needed: Sequence[str]
    """The view moves when one of these leaves it."""
    wanted: Sequence[str]
    """When it does move, it takes in as many of these as it can."""
    here: str
    """The corner whose streets matter most."""


def worth_seeing(frame: Frame) -> Sights:
    picture: CopsPicture = frame.picture
    foot = picture.city.foot
    suspects = suspected(frame)
    likeliest = sorted(suspects, key=suspects.__getitem__)[-1:]
    if picture.me not in (None, *picture.mine) or commanded(frame):
        return _for_a_leader(frame, likeliest)
    # Whoever a spectator follows, the robber is where things happen.
    body = cop_to_push(frame) or (ROBBER_SEAT if picture.me is None else frame.followed)
    piece = picture.pieces.get(body)
    here = piece.corner if piece else picture.city.hq
    goals = [way[-1] for way in routes(frame).values()] if frame.my_turn else []
    if frame.my_turn and picture.is_talking:
        goals += [way[-1] for each in proposals(frame) for way in each.routes.values()]
    if (
        in_mind(frame)[0]
        and picture.me not in (None, ROBBER_SEAT)
        and not (frame.my_turn or frame.compared)
    ):
        goals = likeliest  # a cop's guess is often far from the cop
    choices = [*frame.places, here] if here not in frame.places else [here, *frame.places]
    steps = foot.steps_from(here)
    others = sorted((piece.corner for piece in picture.pieces.values()), key=steps.__getitem__)
    robber = [picture.pieces[ROBBER_SEAT].corner] if ROBBER_SEAT in picture.pieces else likeliest
    close = [corner for corner in (*robber, *others) if steps[corner] <= _CLOSE]
    onward = [far for near in foot.next[here] for far in foot.next[near]]
    return Sights([*goals, *choices, *foot.next[here], *close], [*onward, *robber, *others], here)


def _for_a_leader(frame: Frame, likeliest: Sequence[str]) -> Sights:
    """The cursor, the robber and its ways out, and then the cops, the nearest first."""
    picture: CopsPicture = frame.picture
    robber = picture.pieces.get(ROBBER_SEAT)
    middle = robber.corner if robber else next(iter(likeliest), picture.city.hq)
    cursor = frame.aim.cursor if isinstance(frame.aim, Intent) else None
    steps = picture.city.foot.steps_from(middle)
    near = [corner for corner in picture.city.corner if steps[corner] <= 2]
    cops = sorted((cop.corner for cop in picture.cops.values()), key=steps.__getitem__)
    needed = [cursor or middle, middle, *picture.city.foot.next[middle]]
    return Sights(needed, [*near, *cops], middle)


class Camera:
    """Stays where it is for as long as it can, so that a person keeps their bearings."""

    def __init__(self, grid: Mapping[str, Cell]) -> None:
        self._grid = grid
        self._last: dict[tuple[int, int], dict[str, Cell]] = {}
        """By the sheet's size, the last view. Only the latest size is kept."""

    def shows_all(self, width: int, height: int) -> bool:
        cells = _in_view(self._grid, list(self._grid)[:1], width, height)
        return all(0 <= x < width and 0 <= y < height for x, y in cells.values())

    def cells(self, sights: Sights, width: int, height: int) -> dict[str, Cell]:
        """Each corner's column and row on a sheet of this size."""

        def shows(cells: Mapping[str, Cell], corner: str) -> bool:
            x, y = cells[corner]
            return 1 <= x < width - 1 and 0 <= y < height

        fresh = _in_view(self._grid, [*sights.needed, *sights.wanted], width, height)
        last = self._last.get((width, height))
        if last and all(shows(last, c) for c in sights.needed if shows(fresh, c)):
            return last
        self._last = {(width, height): fresh}
        return fresh


def _in_view(
    grid: Mapping[str, Cell], sights: Sequence[str], width: int, height: int
) -> dict[str, Cell]:
    """Each corner's column and row on a sheet of this size, which shows all the sights that fit."""
    extent: list[tuple[int, int]] = [
        (min(line), max(line)) for line in zip(*grid.values(), strict=True)
    ]
    room = (width - 1 - 2 * _MARGINS[0], height - 1 - 2 * _MARGINS[1])

    def fits(block: Cell, box: Sequence[tuple[int, int]]) -> bool:
        return all((box[axis][1] - box[axis][0]) * block[axis] <= room[axis] for axis in (0, 1))

    block = next((block for block in _BLOCKS if fits(block, extent)), _USUAL_BLOCK)
    box = [(at, at) for at in grid[sights[0]]]
    for corner in sights:
        wider = [(min(a, at), max(b, at)) for (a, b), at in zip(box, grid[corner], strict=True)]
        if fits(block, wider):
            box = wider

    def shift(axis: int) -> int:
        """The sights go in the middle, but no room is spent on what lies beyond the city."""
        first, last = (at * block[axis] for at in extent[axis])
        spare = room[axis] - (last - first)
        if spare >= 0:
            return _MARGINS[axis] + spare // 2 - first
        start = (sum(box[axis]) * block[axis] - room[axis]) // 2
        return _MARGINS[axis] - min(max(start, first), last - room[axis])

    right, down = shift(0), shift(1)
    return {name: (x * block[0] + right, y * block[1] + down) for name, (x, y) in grid.items()}
