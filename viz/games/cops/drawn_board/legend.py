"""Says what the marks on the map mean: in a row under it, or on a phone in a strip over it."""

from collections.abc import Iterator

from msgspec import Struct
from pygame import FRect, Vector2

from playhall.engine.games.cops import ROBBER_SEAT
from playhall.viz.drawing.board import SMALLEST_TEXT
from playhall.viz.drawing.pen import Pen
from playhall.viz.games.cops.drawn_board.marks import draw_crosses, draw_rings
from playhall.viz.games.cops.picture import CopsPicture, dangers, in_mind
from playhall.viz.model.frame import Frame

LEGEND_HEIGHT = 22
_TEXT = 14
_ROUND_WORDS = 30
"""On a phone, the width of a mark and of the gaps on each side of it."""


class _Entry(Struct, frozen=True):
    mark: str
    meaning: str
    briefly: str


def _entries(frame: Frame) -> Iterator[_Entry]:
    """One for each kind of mark that is on the map, the most important first."""
    picture: CopsPicture = frame.picture
    if dangers(frame):
        yield _Entry("cross", "a cop can get here next", "a cop can get here")
    if in_mind(frame)[0]:
        whose = "coach's" if frame.is_study else "bot's"
        yield _Entry("dot", f"on the {whose} mind", f"{whose} mind")
    elif picture.odds:
        yield _Entry("dot", "the robber may be here", "robber?")
    if picture.scent:
        smell = "your smell" if picture.me not in (None, ROBBER_SEAT) else "cops' smell"
        yield _Entry("ring", smell, smell)
    if picture.me != ROBBER_SEAT:
        yield _Entry("arrow", "the plan", "the plan")
    if picture.clues:
        yield _Entry("clue", "a clue", "clue")
    if any(street.kind == "car" for street in picture.city.streets):
        yield _Entry("road", "long road for cars", "car road")


def draw_legend(pen: Pen, row: FRect, frame: Frame) -> None:
    pen.box(row, "board")
    x = row.left + 16
    for entry in _entries(frame):
        if x + 16 + pen.width(entry.meaning, _TEXT) > row.right:
            return
        _draw_mark(pen, entry.mark, Vector2(x, row.centery))
        x += 46 + pen.text(entry.meaning, (x + 16, row.centery), "dim", _TEXT)


def draw_phone_legend(pen: Pen, sight: FRect, frame: Frame) -> None:
    """It is a piece, so that it glides with the part of the map that is in sight."""
    start = round(Vector2(sight.left, sight.bottom - LEGEND_HEIGHT / 2))
    placed, width = [], 0
    for entry in _entries(frame):
        wider = width + _ROUND_WORDS + round(pen.width(entry.briefly, SMALLEST_TEXT))
        if wider <= sight.width:
            placed.append((entry, start + Vector2(width + 14, 0)))
            width = wider
    with pen.piece("legend", start):
        strip = FRect(start - Vector2(0, LEGEND_HEIGHT / 2), (sight.width, LEGEND_HEIGHT))
        pen.box(strip, "board")
        for entry, at in placed:
            _draw_mark(pen, entry.mark, at)
            pen.text(entry.briefly, at + Vector2(12, 0), "dim", SMALLEST_TEXT)


def _draw_mark(pen: Pen, mark: str, at: Vector2) -> None:
    match mark:
        case "cross":
            draw_crosses(pen, [at], 5)
        case "dot":
            pen.disc(at, 6, "red")
        case "ring":
            draw_rings(pen, [at], 4)
        case "clue":
            pen.sprite("clue", at, 15, "pink")
        case "arrow":
            pen.arrow(at - (9, 0), at + Vector2(9, 0), "green", 2)
        case _:
            pen.line([at - (5, 0), at + Vector2(5, 0)], pen.faded("blue", 0.3), 9)
